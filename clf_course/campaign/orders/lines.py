"""From an export's rows to its purchases: fill in each row, apply the rules, and give the ids back."""

import re
from dataclasses import dataclass

import numpy as np
import pandas as pd

from clf_course.campaign.reader.headers import on_list, tidy
from clf_course.campaign.reader.inquiry import Doubt, Inquiry, listed, refuse
from clf_course.campaign.reader.people import EXPORT_AGAIN
from clf_course.campaign.reader.table import Table
from helpers.errors import InputError

from . import rules
from .cells import amounts_in, customer_ids, exact_ids, require_amounts, same_person
from .columns import Columns
from .period import days_in, given_period
from .statuses import BLANK, NEGATIVE, QUANTITY, REFUNDED, excluded_rows, marked

_GUEST = re.compile(r"|-|비회원.*|guest|null|nan|#?n/a|\\n", re.I)
_UNDATED = pd.Timestamp("2000-01-01")


@dataclass(frozen=True)
class Log:
    orders: pd.DataFrame  # a row a purchase: customer_id, order_id, ordered_at, amount
    days: pd.Series  # of every order in the file, a guest's or a cancelled one too
    account: list[str]  # what was counted and what was left out; none holds an id


def _codes(texts: pd.Series) -> tuple[pd.Series, np.ndarray]:
    """Whole numbers group many times faster than text."""
    codes, distinct = pd.factorize(texts.to_numpy())
    return pd.Series(codes, texts.index), distinct


def _order_numbers(rows: pd.DataFrame, columns: Columns) -> pd.Series:
    """A row with no number is an order of its own, named by its place."""
    numbers = exact_ids(rows[columns.order]) if columns.order else pd.Series("", rows.index, dtype=object)
    unnumbered = rows.index[numbers.to_numpy() == ""]
    return numbers.mask(numbers == "", pd.Series([f"{row}행" for row in unnumbered], unnumbered, dtype=object))


def _customers(ids: pd.Series, orders: pd.Series, inquiry: Inquiry) -> tuple[pd.Series, np.ndarray]:
    """Each row's customer as a code, NaN for a guest. A blank id takes its order's own."""
    codes, distinct = _codes(ids)
    guests = {same_person(tidy(guest)) for guest in inquiry.each("guests") if guest}
    if lacking := sorted(guests.difference(distinct)):
        raise InputError(f"'{ids.name}' 열에 '{lacking[0]}' 값이 없습니다. guests에는 파일에 적힌 그대로 적어 주세요.")
    is_guest = np.array([text in guests or _GUEST.fullmatch(text) is not None for text in distinct], dtype=bool)
    members = codes.mask(is_guest[codes]).groupby(orders)
    customers = members.transform("min")
    advice = "한 주문 번호에 서로 다른 고객이 적혀 있습니다. 주문 번호의 열을 order=에, 없으면 order=False를 적습니다."
    refuse(ids, customers < members.transform("max"), advice)
    return customers, distinct


def _require_one_spelling(ids: pd.Series, distinct: set[str]) -> None:
    """Where Excel took the zeros off a part of the file, one customer would be two."""
    if twins := [text for text in distinct if text[:1] == "0" and (text.lstrip("0") or "?") in distinct]:
        refuse(ids, ids.isin(twins), f"그 앞의 0이 없는 ID도 함께 있습니다. {EXPORT_AGAIN}")


def _days(cells: pd.Series, orders: pd.Series, is_excluded: pd.Series, inquiry: Inquiry) -> pd.Series:
    days = days_in(cells, given_period(inquiry))
    days = days.fillna(days.groupby(orders).transform("min"))
    advice = (
        "주문한 날이 있어야 합니다. 합계 줄이면 지우고, 병합한 칸이면 풀어서 주문 번호를 채워 주세요. "
        f'구매가 아닌 주문이면 exclude에 "{cells.name}": "{BLANK}" 항목을 더합니다.'
    )
    refuse(cells, days.isna() & ~is_excluded, advice)
    return days


def _amounts(table: Table, rows: pd.DataFrame, columns: Columns, inquiry: Inquiry) -> pd.Series:
    """NaN where there is none. A refund's is negative, whichever column says so."""
    marks = marked(table, NEGATIVE, inquiry) + on_list(table.header, QUANTITY)
    amounts = pd.Series(1.0 if columns.amount else np.nan, rows.index)
    for name in columns.amount:
        factor = amounts_in(rows[name])
        amounts *= factor
        if inquiry["amount"] is not False:
            require_amounts(rows[name], factor)
    for name in marks:
        numbers = amounts_in(rows[name])
        amounts = amounts.mask(numbers < 0, -amounts.abs()) if columns.amount else numbers
    return amounts


def _without_repeats(rows: pd.DataFrame, columns: Columns, inquiry: Inquiry) -> pd.DataFrame:
    """With no order numbers, a row that a join or a second download repeats would be paid for twice."""
    if columns.order or not columns.id or not _needs_amounts(columns, inquiry):
        return rows
    is_repeat = rows.duplicated() & (rows[columns.id] != "")
    if isinstance(inquiry["amount"], dict):
        return rows[~is_repeat] if "once" in inquiry["amount"].values() else rows
    if is_repeat.any():
        doubt = f"모든 칸이 앞의 행과 똑같은 행이 {listed(rows.index[is_repeat])} 있습니다. 같은 주문인가요?"
        choices = {"같은 주문(한 번만 셉니다)": {columns.amount[0]: "once"}, "다른 주문": {columns.amount[0]: "sum"}}
        inquiry.ask(Doubt("amount", doubt, choices))
    return rows


def _needs_amounts(columns: Columns, inquiry: Inquiry) -> bool:
    return bool(columns.amount) and inquiry["amount"] is not False and inquiry["purchase_value"] is None


def _with_refund_columns(lines: pd.DataFrame, table: Table, inquiry: Inquiry) -> pd.DataFrame:
    """What a column such as 환불금액 states is a refund like any other."""
    given_back = [amounts_in(table.frame.loc[lines.index, name]).abs() for name in marked(table, REFUNDED, inquiry)]
    if not given_back:
        return lines
    refunds = pd.concat([lines.assign(amount=-amounts)[amounts > 0] for amounts in given_back])
    unused_row_numbers = -1 - np.arange(len(refunds))
    return pd.concat([lines, refunds.set_axis(unused_row_numbers)])


def read_log(table: Table, rows: pd.DataFrame, columns: Columns, inquiry: Inquiry) -> Log:
    """The purchases among `rows`. Leaves its questions in `inquiry`; until they are answered it means nothing."""
    rows = _without_repeats(rows, columns, inquiry)
    orders, numbers = _codes(_order_numbers(rows, columns))
    ids = customer_ids(rows, columns.id)
    customers, people = _customers(ids, orders, inquiry)
    if columns.date:
        _require_one_spelling(ids, set(people))
    reasons, account = excluded_rows(table, orders, inquiry)
    is_excluded = reasons != ""
    days = _days(rows[columns.date], orders, is_excluded, inquiry) if columns.date else pd.Series(pd.NaT, rows.index)
    amounts = _amounts(table, rows, columns, inquiry)
    is_member = customers.notna()
    if _needs_amounts(columns, inquiry):
        is_unpriced = ~amounts.notna().groupby(orders).transform("any")
        advice = "주문의 금액을 채워 넣거나, 금액을 보지 않으려면 amount=False를 적어 주세요."
        refuse(rows[columns.amount[0]], is_unpriced & is_member & ~is_excluded, advice)

    lines = pd.DataFrame(
        {
            "order": orders,
            "customer": customers,
            "day": days.fillna(_UNDATED),
            "written": rows[columns.date] if columns.date else "",
            "amount": amounts.fillna(0),
            "excluded": is_excluded,
            "reason": _codes(reasons)[0],
        }
    )
    if not is_member.all():
        account.append(f"ID가 비었거나 비회원인 행 {listed(rows.index[~is_member])}는 세지 않았습니다.")
    members_lines = _with_refund_columns(lines[is_member], table, inquiry)
    bought = rules.purchases(members_lines, columns.amount[0] if columns.amount else "", inquiry)
    purchases = pd.DataFrame(
        {
            "customer_id": pd.Series(people[bought.orders["customer"].to_numpy(int)], dtype=object),
            "order_id": pd.Series(numbers[bought.orders.index], dtype=object),
            "ordered_at": bought.orders["day"].to_numpy() if columns.date else pd.NaT,
            "amount": bought.orders["amount"].to_numpy() if columns.amount else np.nan,
        }
    )
    is_sale = (lines["amount"] >= 0) & days.notna()
    return Log(purchases, days[is_sale].groupby(orders[is_sale]).min(), account + bought.account)
