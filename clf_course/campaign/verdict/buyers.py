"""Who bought and for how much, or who left: from a list of ids, a raw export, or the experiment's own table."""

import re
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from clf_course.campaign.orders import columns as roles
from clf_course.campaign.orders.cells import amounts_in, customer_ids, same_person
from clf_course.campaign.orders.columns import Columns
from clf_course.campaign.orders.lines import read_log
from clf_course.campaign.orders.period import ask_about_the_period, given_period, require_the_whole_period, span
from clf_course.campaign.orders.statuses import ask_about_statuses, excluded_rows, exclusions
from clf_course.campaign.reader import headers
from clf_course.campaign.reader.dates import date_columns
from clf_course.campaign.reader.headers import is_on, key, on_list
from clf_course.campaign.reader.inquiry import Doubt, Inquiry, quoted
from clf_course.campaign.reader.outcomes import read_outcomes, require_both, unknown_rows
from clf_course.campaign.reader.people import repeats
from clf_course.campaign.reader.roles import free_columns, settle, settle_outcome, settle_repeating_id, two_valued
from clf_course.campaign.reader.source import File
from clf_course.campaign.reader.table import Table, read_table, without
from helpers.errors import InputError

_SUMMARY_ROWS = 12


@dataclass(frozen=True)
class Buyers:
    paid: pd.Series  # by id
    has_amounts: bool
    churn: bool
    last_day: pd.Timestamp | None  # that was counted
    account: list[str]  # which file, and which of its rows


def who_is_counted(churn: object) -> str:
    return "이탈자" if churn else "구매자"


def _is_churn(label: str | None, names: list[str], inquiry: Inquiry) -> bool:
    """The wrong direction turns a gain into a loss, so a mere hint among `names` gets a question."""
    if inquiry["churn"] is not None:
        return bool(inquiry["churn"])
    if label and is_on(label, headers.CHURN) and inquiry["positive"] is None:
        return True
    hints = [name for name in names if headers.ABOUT_CHURN.search(key(name)) or re.search("[미비]구매", name)]
    if label and inquiry["label"] is None and not is_on(label, headers.OUTCOME):
        hints.append(label)
    if hints and (label or inquiry["margin"] is None):
        doubt = f"'{hints[0]}'(이)라는 이름만으로는 늘어야 좋은 결과인지 알 수 없습니다. 센 사람은 누구인가요?"
        inquiry.ask(Doubt("churn", doubt, {"떠난 고객(줄어야 이익)": True, "사거나 남은 고객(늘어야 이익)": False}))
    return False


def _date_column(table: Table, rows: pd.DataFrame, dates: list[str], inquiry: Inquiry) -> str | None:
    """With no period to apply, a date is not worth a question."""
    if inquiry["date"] is None and not dates and inquiry["period"]:
        raise InputError(f"'{table.name}'에서 날짜 열을 찾지 못했습니다. date에 그 이름을 적거나 period를 빼 주세요.")
    if inquiry["date"] is None and (not dates or (inquiry["period"] is False and len(dates) > 1)):
        return next(iter(on_list(dates, roles.ORDERED_AT)), None)
    column = roles.date_column(table, dates, inquiry)
    ask_about_the_period(rows[column or dates[0]], table.name, inquiry)
    return column


def _counted(table: Table, rows: pd.DataFrame, columns: Columns, place: str, churn: bool, inquiry: Inquiry) -> Buyers:
    period = given_period(inquiry)
    inquiry.require_answers()
    log = read_log(table, rows, columns, inquiry)
    inquiry.require_answers()
    orders, days = log.orders, log.days
    when = f"기간을 가리지 않고({span(days)})" if len(days) else "기간을 가리지 않고"
    if period:  # rule 5
        require_the_whole_period(days, period)
        orders, days = orders[orders["ordered_at"].between(*period)], days[days.between(*period)]
        when = f"'{columns.date}' 열이 {period.first:%Y-%m-%d}부터 {period.last:%Y-%m-%d}까지인 것만"
        when += "" if (days.min(), days.max()) == period else f"(파일에 든 것은 {span(days)})"
    if orders.empty:
        raise InputError(" ".join([f"{place}에 셀 ID가 하나도 없습니다. 파일과 조건을 확인해 주세요.", *log.account]))
    paid = orders["amount"].groupby(orders["customer_id"].to_numpy(), sort=False).sum()
    if again := len(orders) - len(paid):
        inquiry.notes.append(f"{table.name}: 같은 ID가 다시 나온 {again:,}건은 한 사람으로 세었습니다.")
    has_amounts = bool(columns.amount) and inquiry["amount"] is not False and not churn and paid.any()
    account = [f"{who_is_counted(churn)}는 {place}에서 {when} 세었습니다.", *log.account]
    return Buyers(paid, bool(has_amounts), churn, days.max() if len(days) else None, account)


def _table_of(source: object, inquiry: Inquiry) -> Table:
    if isinstance(source, File) or not isinstance(source, list | tuple | set | np.ndarray | pd.Series | pd.Index):
        return read_table(source, inquiry, roles.HEADERS)
    if not len(source):
        raise InputError(f"buyers가 비어 있습니다. {who_is_counted(inquiry['churn'])}의 ID를 확인해 주세요.")
    return replace(read_table(pd.DataFrame({"id": pd.Series(list(source), dtype=object)}), inquiry), name="buyers")


def _about_cancelling(table: Table, names: list[str]) -> list[str]:
    return [name for name in names if headers.ABOUT_CANCELLING.search(" ".join([name, *(table.kinds(name) or ())]))]


def _label(table: Table, free: list[str], is_log: bool, inquiry: Inquiry) -> str | None:
    """A file may hold everyone, with a column that says who. In a log of orders, each row is one."""
    of_an_order = [*roles.listed_amounts(free), *exclusions(table, inquiry)]
    if not inquiry["churn"]:
        of_an_order += _about_cancelling(table, free)
    maybe = [] if is_log else two_valued(table, [name for name in free if name not in of_an_order])
    known, who = on_list(free, headers.DID_BUY | headers.CHURN), who_is_counted(inquiry["churn"])
    question = f"'{table.name}'에 {who}인지 아닌지를 적은 열이 있나요?"
    return settle("label", question, table, inquiry, known, maybe, none=f"없음(파일의 모두가 {who})")


def _with_known_outcome(rows: pd.DataFrame, label: str, inquiry: Inquiry) -> pd.DataFrame:
    return without(rows, unknown_rows(rows[label]), "결과가 빈 행", inquiry) if inquiry["blank"] == "skip" else rows


def _positive_rows(table: Table, label: str, inquiry: Inquiry) -> pd.DataFrame:
    rows = _with_known_outcome(table.frame, label, inquiry)
    outcomes = read_outcomes(rows[label], inquiry)
    has_nobody = not outcomes.is_positive.any() if outcomes else rows[label].nunique() == 1
    if has_nobody:
        who = who_is_counted(inquiry["churn"])
        raise InputError(f"'{label}' 열에 {who}가 없습니다. 결과가 한 가지뿐입니다({quoted(rows[label].unique(), 3)}).")
    return rows if outcomes is None else rows[outcomes.is_positive]


def _orders_matter(rows: pd.DataFrame, who: str, amount: tuple[str, ...], inquiry: Inquiry) -> bool:
    """To a count of people it is all one which rows make an order, unless some undo others or leave their id blank."""
    may_exclude = inquiry["exclude"] or inquiry.doubt_about("exclude")
    has_refunds = any((amounts_in(rows[name]) < 0).any() for name in amount)
    return bool(may_exclude or has_refunds or (rows[who] == "").any() or inquiry["margin"])


def from_a_file(source: object, listed_ids: pd.Series, score_name: str, inquiry: Inquiry) -> Buyers:
    table = _table_of(source, inquiry)
    who = roles.id_column(table, inquiry, str(listed_ids.name))
    dates = [name for name in date_columns(table) if name != who]
    free = [name for name in table.header if name not in (who, *dates)]
    is_log = bool(dates or on_list(free, roles.ORDER)) or (who is not None and repeats(table.frame[who]))

    # Which rows to count, and whether more of them is better. In a file of orders, "cancel" is an order's.
    label = _label(table, free, is_log, inquiry)
    rows = _positive_rows(table, label, inquiry) if label else table.frame
    names = [table.name.rpartition(".")[0], *([label] if label else dates), score_name]
    is_of_orders = on_list(table.header, roles.ORDER | roles.ORDERED_AT)
    churn = _is_churn(label, roles.not_of_cancelling(names) if is_of_orders else names, inquiry)

    # What the other columns say of each order.
    about_label = inquiry.doubt_about("label")
    free = [name for name in free if name not in (about_label.columns if about_label else [label])]
    amount = roles.amount_columns(table, free, inquiry, is_wanted=not churn)
    free = [name for name in free if name not in amount]
    if is_log or not label:
        statuses = [name for name in free + dates if not is_on(name, roles.ORDER) and name != inquiry["order"]]
        ask_about_statuses(table, statuses, dates, Columns(who, None, None, amount), inquiry)
    matters = is_log and who is not None and _orders_matter(rows, who, amount, inquiry)
    free = [name for name in free if name not in exclusions(table, inquiry)]
    order = roles.order_column(table, free, inquiry, matters=matters)
    date = _date_column(table, rows, dates if churn else roles.not_of_cancelling(dates), inquiry)

    place = f"'{table.name}'의 '{label}' 열" if label else f"'{table.name}'"
    buyers = _counted(table, rows, Columns(who, order, date, amount), place, churn, inquiry)
    if len(table.header) == 1 and (first := same_person(table.header[0])) in set(listed_ids):
        buyers.paid[first] = 0  # a file with no header has its first id there
    return buyers


def _refuse_a_summary(table: Table, free: list[str]) -> None:
    for name in free if len(table.frame) <= _SUMMARY_ROWS else []:
        if not is_on(name, headers.ID) and (table.numbers(name) > len(table.frame)).any():
            raise InputError(f"'{name}' 열로 보아 인원을 합쳐 적은 표 같습니다. 한 사람이 한 행인 표를 넣어 주세요.")


def _own_outcomes(table: Table, rows: pd.DataFrame, inquiry: Inquiry) -> tuple[pd.Series, bool]:
    """For each row whose outcome is known, whether it is positive, named by its column; and whether that is churn."""
    if inquiry["margin"] and inquiry["label"] is None and not on_list(table.header, headers.OUTCOME):
        amount = roles.amount_columns(table, free_columns(table, inquiry), inquiry)
        inquiry.require_answers()
        if amount:  # whoever paid something bought
            return amounts_in(rows[amount[0]]).fillna(0) != 0, False
    settle_outcome(table, inquiry)
    if (label := inquiry.column("label")) is None:
        raise inquiry.error()
    cells = _with_known_outcome(rows, label, inquiry)[label]
    outcomes = read_outcomes(cells, inquiry)
    churn = _is_churn(label, [label, *(outcomes.positives if outcomes else [])], inquiry)
    if outcomes is None:
        raise inquiry.error()
    return pd.Series(outcomes.is_positive, cells.index, name=label), churn


def from_own_column(table: Table, rows: pd.DataFrame, inquiry: Inquiry) -> tuple[pd.Series, Buyers]:
    """The ids of the rows whose outcome is known, and the buyers among them. `exclude` takes nobody out of a group."""
    _refuse_a_summary(table, free_columns(table, inquiry))
    who = settle_repeating_id(table, free_columns(table, inquiry), inquiry.settled["group"], inquiry)
    is_positive, churn = _own_outcomes(table, rows, inquiry)
    rows = rows.loc[is_positive.index]
    require_both(is_positive.to_numpy(), rows[str(is_positive.name)])
    positives, others = rows[is_positive], rows[~is_positive]

    dates = [name for name in date_columns(table) if name != who]
    free = [name for name in free_columns(table, inquiry) if name != who]
    statuses = _about_cancelling(table, free)
    ask_about_statuses(table, statuses, dates, Columns(who, None, None, ()), inquiry)
    reasons, _ = excluded_rows(table, others.index.to_series(), inquiry)
    if (reasons != "").any() and not set(exclusions(table, inquiry)) <= set(statuses):
        raise InputError("exclude는 취소된 구매를 세지 않을 뿐입니다. 집단에서 뺄 사람은 파일에서 지워 주세요.")

    # A column of the outcome is blank or 0 for all who did not buy. Any other tells of the time before the campaign.
    about_it = [name for name in free if ((others[name] == "") | (amounts_in(others[name]) == 0)).all()]
    about_it = [name for name in about_it if name not in statuses]
    its_dates = [name for name in dates if name in about_it] or (dates if inquiry["period"] else [])
    date = _date_column(table, positives, its_dates, inquiry)
    amount = roles.amount_columns(table, [name for name in about_it if name not in dates], inquiry, is_wanted=not churn)
    columns = Columns(who, roles.order_column(table, free, inquiry, matters=False), date, amount)
    place = f"'{table.name}'의 '{is_positive.name}' 열"
    return customer_ids(rows, who), _counted(table, positives, columns, place, churn, inquiry)
