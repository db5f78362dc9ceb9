"""`read_orders`: a raw export as one row a purchase."""

from collections.abc import Mapping

import pandas as pd

from clf_course.campaign.reader.dates import date_columns
from clf_course.campaign.reader.inquiry import Doubt, Inquiry, quoted
from clf_course.campaign.reader.source import Source
from clf_course.campaign.reader.table import Table, read_table
from helpers.errors import InputError

from .columns import HEADERS, Columns, amount_columns, date_column, id_column, not_of_cancelling, order_column
from .lines import read_log
from .period import require_a_full_end, require_no_gap, span
from .statuses import ask_about_statuses

_FORMULA = r"[=@]|[+-](?![\d -]*$)"


def _settle(table: Table, inquiry: Inquiry) -> Columns:
    who = id_column(table, inquiry)
    dates = [name for name in date_columns(table) if name != who]
    when = date_column(table, not_of_cancelling(dates), inquiry)
    free = [name for name in table.header if name not in (who, when, *dates)]
    amount = amount_columns(table, free, inquiry)
    columns = Columns(who, order_column(table, [name for name in free if name not in amount], inquiry), when, amount)
    others = [name for name in table.header if name not in (who, when, columns.order, *amount)]
    ask_about_statuses(table, others, dates, columns, inquiry)
    return columns


def _ask_about_guests(customers: pd.Series, inquiry: Inquiry) -> None:
    """All who bought without an account may share one id, which would pass for the best customer."""
    counts = customers.value_counts()
    fifth_best = counts.head(5).min()
    unusually_many = max(20, 3 * fifth_best, len(customers) / 50)
    crowded = counts.index[counts >= unusually_many].tolist()
    if crowded and inquiry["guests"] is None:
        doubt = f"주문이 유난히 많은 ID가 있습니다({quoted(crowded)}, 많게는 {counts.max():,}건). 한 사람인가요?"
        inquiry.ask(Doubt("guests", doubt, {"비회원이 함께 쓰는 ID(뺍니다)": crowded, "저마다 한 사람": []}))


def _refuse_formulas(customers: pd.Series) -> None:
    """These ids are on their way into a CSV, which has no way to keep them text."""
    distinct = pd.Series(customers.unique(), dtype=object)
    if len(risky := distinct[distinct.str.match(_FORMULA)]):
        raise InputError(f"'{risky.iloc[0][:40]}' 같은 ID는 엑셀이 수식으로 실행합니다. 다른 열을 id=에 적어 주세요.")


def read_orders(
    source: Source,
    id: str | None = None,
    order: str | bool | None = None,
    date: str | None = None,
    amount: str | list[str] | dict[str, str] | bool | None = None,
    exclude: Mapping[str, object] | None = None,
    reversal: bool | None = None,
    guests: list[str] | None = None,
    sheet: str | None = None,
    hidden: str | None = None,
) -> pd.DataFrame:
    """쇼핑몰에서 내려받은 주문 내역을 구매 한 건이 한 행인 표로 읽고, 무엇을 왜 뺐는지 출력합니다.

    열은 customer_id, order_id, ordered_at(날짜), amount(환불하고 남은 금액)입니다. 옵션은 물음이 나올 때만 적습니다.

    id, order, date, amount: 고객 ID, 주문 번호, 주문한 날, 금액의 열. 주문 번호가 없으면 order=False
    exclude: 구매가 아닌 행. {"주문상태": ["취소완료"]}처럼 적고, {}이면 모두 셉니다.
    reversal: 그 행이 앞의 구매를 되돌린 기록이면 True, 취소된 상품 그 자체이면 False
    guests: 비회원이 함께 쓰는 ID의 리스트
    sheet, hidden: 읽을 시트와, 숨긴 행을 읽을지("read") 건너뛸지("skip")
    """
    inquiry = Inquiry.of(read_orders, locals())
    table = read_table(source, inquiry, HEADERS)
    columns = _settle(table, inquiry)
    inquiry.require_answers()

    log = read_log(table, table.frame, columns, inquiry)
    if log.orders.empty:
        raise InputError(" ".join(["구매로 남은 주문이 없습니다.", *log.account]))
    _ask_about_guests(log.orders["customer_id"], inquiry)
    inquiry.require_answers()
    _refuse_formulas(log.orders["customer_id"])
    require_no_gap(log.days)
    require_a_full_end(log.days)

    orders = log.orders.sort_values("ordered_at", kind="stable", ignore_index=True)
    people, days = orders["customer_id"].nunique(), span(orders["ordered_at"])
    total = f", 금액은 모두 {orders['amount'].sum():,.0f}" if columns.amount else ""
    used = [name for name in (columns.id, columns.order, columns.date, *columns.amount) if name]
    opening = f"{len(table.frame):,}행을 {quoted(used)} 열로 읽었습니다."
    closing = f"남은 구매는 고객 {people:,}명의 {len(orders):,}건({days}){total}입니다."
    print(opening, *inquiry.notes, *log.account, closing, sep="\n")
    return orders
