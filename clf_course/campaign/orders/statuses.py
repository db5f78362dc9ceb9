"""`exclude`: the rows that the user says are no sale, and the question that asks for them."""

import re

import pandas as pd

from clf_course.campaign.reader import headers
from clf_course.campaign.reader.headers import is_on, key, tidy, words
from clf_course.campaign.reader.inquiry import Doubt, Inquiry, quoted
from clf_course.campaign.reader.table import Table
from helpers.errors import InputError

from .cells import amounts_in, for_each_text
from .columns import Columns

# What `exclude` takes besides a column's own values.
BLANK, FILLED, NEGATIVE, REFUNDED = "(빈칸)", "(값 있음)", "음수", "(환불액)"
QUANTITY = words("수량 주문수량 quantity qty")
_A_PRICE = re.compile("(가|금액|수량|price|total|quantity)$")
_MOST_STATUSES = 40


def _how_it_could_cancel(cells: pd.Series, is_date: bool) -> str:
    """Nothing if the column could not mark an order as no sale."""
    name, kinds = str(cells.name), cells.unique()
    if len(kinds) == 1 or is_on(name, headers.BYSTANDERS | QUANTITY | {"재구매여부"}):
        return ""
    numbers = amounts_in(pd.Series(kinds[:10_000], dtype=object))
    if headers.ABOUT_CANCELLING.search(name) and numbers.abs().max() > 1 and not is_date:
        return f"'{name}' 열이 환불한 금액이고 주문 금액에서 아직 빼지 않았다면 값 자리에 \"{REFUNDED}\"를 적습니다."
    if _A_PRICE.search(key(name)) and (numbers > 0).all():
        return ""
    if (numbers < 0).any():
        return f"'{name}' 열에는 음수가 있습니다(그 행이 환불이면 값 자리에 \"{NEGATIVE}\")."
    is_a_few_words = len(kinds) <= _MOST_STATUSES and len(kinds) < len(cells) and not is_date
    if is_a_few_words or (len(cells) <= _MOST_STATUSES and any(map(headers.ABOUT_CANCELLING.search, kinds))):
        return f"'{name}' 열의 값은 {quoted((tidy(kind) or BLANK for kind in kinds), _MOST_STATUSES)}입니다."
    if "" in kinds or ((numbers == 0).any() and len(kinds) < len(cells)):
        return f'\'{name}\' 열은 일부만 비어 있거나 0입니다(값 자리에 "{BLANK}", "0" 또는 "{FILLED}").'
    return ""


def _zeroed(table: Table, columns: Columns) -> list[str]:
    """Some shops cancel by setting the amount to 0. A stray free order is no sign of that."""
    rows = table.frame[table.frame[columns.id] != ""] if columns.id else table.frame[:0]
    names = [name for name in columns.amount if (amounts_in(rows[name]) == 0).mean() > 0.01]
    return [f"'{name}' 열에는 0이 있습니다(취소한 주문이면 값 자리에 \"0\")." for name in names]


def ask_about_statuses(table: Table, free: list[str], dates: list[str], columns: Columns, inquiry: Inquiry) -> None:
    if inquiry["exclude"] is not None:
        return
    found = [how for name in free if (how := _how_it_could_cancel(table.frame[name], name in dates))]
    found += _zeroed(table, columns)
    if found:
        doubt = "\n    ".join([f"'{table.name}'에 취소나 반품처럼 세지 말아야 할 행이 있나요?", *found[:20]])
        how = '뺄 것을 exclude={"열 이름": ["값1", "값2"]} 꼴로 적습니다.'
        inquiry.ask(Doubt("exclude", doubt, {"모든 행을 세기": {}}, how=how))


def exclusions(table: Table, inquiry: Inquiry) -> dict[str, list[str]]:
    exclude = inquiry["exclude"] or {}
    if not isinstance(exclude, dict):
        raise InputError(f'exclude에는 {{"주문상태": ["취소"]}}처럼 열과 뺄 값을 적어 주세요. 받은 값: {exclude!r}')
    as_lists = {name: given if isinstance(given, list | tuple | set) else [given] for name, given in exclude.items()}
    return {table.column(name): [tidy(value) or BLANK for value in values] for name, values in as_lists.items()}


def marked(table: Table, mark: str, inquiry: Inquiry) -> list[str]:
    return [name for name, values in exclusions(table, inquiry).items() if mark in values]


def _statuses(cells: pd.Series, orders: pd.Series) -> pd.Series:
    """A blank takes its order's own status, except in a column such as 취소일, which most orders leave blank."""
    statuses = for_each_text(cells, lambda texts: texts.map(tidy).astype(object))
    is_blank = statuses == ""
    if is_blank.any() and orders[~is_blank].nunique() > orders.nunique() / 2:
        statuses = statuses.mask(is_blank).groupby(orders).ffill().groupby(orders).bfill()
    return statuses.where(statuses.notna() & (statuses != ""), BLANK)


def _is_among(statuses: pd.Series, values: list[str]) -> pd.Series:
    is_filled = (statuses != BLANK) & (amounts_in(statuses) != 0) if FILLED in values else False
    return statuses.isin(values) | is_filled


def _require_present(cells: pd.Series, values: list[str]) -> None:
    kinds = list(dict.fromkeys(tidy(kind) or BLANK for kind in cells.unique()))
    if lacking := [value for value in values if value not in (*kinds, FILLED, NEGATIVE, REFUNDED)]:
        raise InputError(
            f"'{cells.name}' 열에 {quoted(lacking)} 값이 없습니다. 있는 값은 {quoted(kinds, _MOST_STATUSES)}입니다. "
            "exclude에는 파일에 있는 값만 그대로 적어 주세요."
        )


def _account(statuses: pd.Series, is_left_out: pd.Series) -> str:
    def tallied(rows: pd.Series) -> str:
        return ", ".join(f"'{str(value)[:40]}' {count:,}행" for value, count in rows.value_counts().items()) or "없음"

    counted, left_out = tallied(statuses[~is_left_out]), tallied(statuses[is_left_out])
    return f"'{statuses.name}' 열에서 센 값은 {counted}, 뺀 값은 {left_out}입니다."


def excluded_rows(table: Table, orders: pd.Series, inquiry: Inquiry) -> tuple[pd.Series, list[str]]:
    """Why each row that `orders` numbers is excluded ("" if it is not), and what was and was not, in words."""
    reasons, account = pd.Series("", orders.index, dtype=object), []
    of_a_status = [name for name in table.header if key(name).endswith(("상태", "status"))]
    for name, values in (dict.fromkeys(of_a_status, list[str]()) | exclusions(table, inquiry)).items():
        _require_present(table.frame[name], values)
        statuses = _statuses(table.frame.loc[orders.index, name], orders)
        is_left_out = _is_among(statuses, values)
        reasons = reasons.mask(is_left_out, FILLED if FILLED in values else statuses)
        is_a_few_words = FILLED not in values and statuses.nunique() <= min(_MOST_STATUSES, len(statuses) / 4)
        if REFUNDED in values:
            account.append(f"'{name}' 열의 금액을 환불로 세었습니다.")
        elif name in of_a_status or is_a_few_words:
            account.append(_account(statuses, is_left_out))
        else:  # they may be ids, which no report prints
            account.append(f"'{name}' 열의 값에 따라 {is_left_out.sum():,}행을 뺐습니다.")
    return reasons, account
