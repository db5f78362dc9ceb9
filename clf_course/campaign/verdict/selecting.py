"""Which orders count: those of the period, and not those that were cancelled."""

import pandas as pd

from clf_course.campaign.reader import headers
from clf_course.campaign.reader.dates import readings
from clf_course.campaign.reader.headers import is_on, quoted, tidy
from clf_course.campaign.reader.questions import Inquiry, Question
from clf_course.campaign.reader.rows import listed
from clf_course.campaign.reader.table import Table
from helpers.errors import InputError

# What `exclude` takes besides a column's own values.
BLANK, FILLED, NEGATIVE = "(빈칸)", "(값 있음)", "음수"
_AMOUNT = headers.words("금액 주문금액 결제금액 구매금액 판매가 단가 amount price revenue")
_MOST_STATUSES = 40


def _as_period(period: object) -> tuple[pd.Timestamp, pd.Timestamp]:
    ends, *others = readings(
        pd.Series(list(map(str, period)) if isinstance(period, list | tuple) else [""], dtype=object)
    )
    if others or len(ends) != 2 or ends.isna().any() or ends[0] > ends[1]:
        raise InputError(
            f'period에는 ("2026-04-01", "2026-04-30")처럼 첫날과 마지막 날을 적어 주세요. 받은 값: {period!r}'
        )
    return ends[0], ends[1]


def _span(days: pd.Series) -> str:
    return f"{days.min():%Y-%m-%d} ~ {days.max():%Y-%m-%d}"


def _days_around(cells: pd.Series, first: pd.Timestamp, last: pd.Timestamp) -> pd.Series:
    """26.04.03 could be in 2003 too, but only one reading falls near the period."""
    ways = readings(cells)
    if len(unread := cells[ways[0].isna()]):
        blank = f'날짜가 없는 주문을 빼려면 exclude에 "{cells.name}": "{BLANK}" 항목을 더해 주세요.'
        advice = (
            f"첫 값은 '{unread.iloc[0]}'입니다. 2026-04-01처럼 네 자리 연도부터 적어 주세요."
            if unread.iloc[0]
            else blank
        )
        raise InputError(f"'{cells.name}' 열에서 날짜를 읽을 수 없는 행이 {listed(unread.index)} 있습니다. {advice}")
    touching = [days for days in ways if days.between(first, last).any()]
    if not touching:
        raise InputError(f"그 기간에 든 행이 없습니다. '{cells.name}' 열의 날짜는 {_span(ways[0])}입니다.")
    if any(not days.between(first, last).equals(touching[0].between(first, last)) for days in touching):
        raise InputError(
            f"'{cells.name}' 열의 '{cells.iloc[0]}'에서 연, 월, 일의 순서를 알 수 없습니다. "
            "네 자리 연도부터 적어 주세요."
        )
    return touching[0]


def within_period(table: Table, rows: pd.DataFrame, columns: list[str], inquiry: Inquiry) -> tuple[pd.DataFrame, str]:
    """The rows of the period, and the period in words. `columns` are those that hold dates."""
    columns = columns if inquiry["date"] is None else [table.column(inquiry["date"])]
    if inquiry["period"] is False or (inquiry["period"] is None and not columns):
        return rows, "기간을 가리지 않고"
    if not columns:
        raise InputError(
            f"'{table.name}'에서 날짜 열을 찾지 못했습니다. 있다면 date에 그 이름을 적고, "
            "이미 그 기간만 든 파일이라면 period를 빼 주세요."
        )
    if inquiry["period"] is None:
        days, *others = readings(rows[columns[0]])
        if len(columns) == 1 and not others and days.notna().all() and days.nunique() == 1:
            return rows, f"{days.iloc[0]:%Y-%m-%d} 하루의 기록으로"
        span = f"({_span(days)})" if days.notna().any() and not others else ""
        doubt = f"'{table.name}'의 '{columns[0]}' 열에 날짜가 있습니다{span}. 캠페인의 결과를 셀 기간은 언제인가요?"
        how = '첫날과 마지막 날을 period=("연-월-일", "연-월-일") 꼴로 적습니다.'
        inquiry.ask(Question("period", doubt, {"날짜를 가리지 않고 모두 세기": False}, how=how))
    if len(columns) > 1:
        inquiry.ask(Question("date", "어느 열의 날짜로 기간을 가릴지 알 수 없습니다.", columns=table.describe(columns)))
    if inquiry["period"] is None or len(columns) > 1 or rows.empty:
        return rows, ""
    first, last = _as_period(inquiry["period"])
    days = _days_around(rows[columns[0]], first, last)
    inside = days.between(first, last)
    inquiry.notes.append(f"'{columns[0]}' 열의 날짜가 기간 밖인 {(~inside).sum():,}행은 세지 않았습니다.")
    short = (
        "" if (days[inside].min(), days[inside].max()) == (first, last) else f"(파일에 든 것은 {_span(days[inside])})"
    )
    return rows[inside], f"'{columns[0]}' 열이 {first:%Y-%m-%d}부터 {last:%Y-%m-%d}까지인 행만{short}"


def _amounts(cells: pd.Series) -> pd.Series:
    """NaN where a cell is no amount. An accountant writes (35,000) for a negative one."""
    plain = cells.str.replace(r"[원₩$,\s]", "", regex=True).str.replace(r"^\((.*)\)$", r"-\1", regex=True)
    return pd.to_numeric(plain.str.replace("−", "-"), errors="coerce")


def _could_cancel(cells: pd.Series, is_date: bool) -> str:
    """How a column might mark an order that should not count; nothing if it cannot."""
    name, kinds = str(cells.name), cells.unique()
    if len(kinds) == 1 or is_on(name, headers.BYSTANDERS | {"재구매여부"}):
        return ""
    amounts = _amounts(pd.Series(kinds, dtype=object))
    if not is_date and (amounts < 0).any():
        return f"'{name}' 열에는 음수가 있습니다(그렇게 취소한 고객을 빼려면 값 자리에 \"{NEGATIVE}\")."
    if not is_date and len(kinds) <= _MOST_STATUSES and not (is_on(name, _AMOUNT) and (amounts > 0).all()):
        is_each_row_its_own = len(kinds) == len(cells) and not any(map(headers.ABOUT_CANCELLING.search, kinds))
        return (
            ""
            if is_each_row_its_own
            else f"'{name}' 열의 값은 {quoted((tidy(kind) or BLANK for kind in kinds), _MOST_STATUSES)}입니다."
        )
    if "" in kinds or ((amounts == 0).any() and len(kinds) < len(cells)):
        return f'\'{name}\' 열은 일부만 비어 있거나 0입니다(값 자리에 "{BLANK}", "0" 또는 "{FILLED}").'
    return ""


def ask_about_statuses(table: Table, columns: list[str], dates: list[str], inquiry: Inquiry) -> None:
    found = list(filter(None, (_could_cancel(table.frame[name], name in dates) for name in columns)))
    if found and inquiry["exclude"] is None:
        doubt = "\n    ".join([f"'{table.name}'에 취소나 반품처럼 세지 말아야 할 행이 있나요?", *found[:20]])
        inquiry.ask(
            Question(
                "exclude",
                doubt,
                {"모든 행을 세기": {}},
                how='뺄 것을 exclude={"열 이름": ["값1", "값2"]} 꼴로 적습니다.',
            )
        )


def exclusions(table: Table, inquiry: Inquiry) -> dict[str, list[str]]:
    exclude = inquiry["exclude"] or {}
    if not isinstance(exclude, dict):
        raise InputError(
            f'exclude에는 {{"주문상태": ["취소", "반품"]}}처럼 열과 뺄 값을 적어 주세요. 받은 값: {exclude!r}'
        )
    as_lists = {name: given if isinstance(given, list | tuple | set) else [given] for name, given in exclude.items()}
    return {table.column(name): [tidy(value) or BLANK for value in values] for name, values in as_lists.items()}


def _matching(cells: pd.Series, values: list[str]) -> pd.Series:
    texts = cells.map(tidy).replace("", BLANK)
    if values == [FILLED]:
        return (texts != BLANK) & (_amounts(cells) != 0)
    kinds = [kind for kind in texts.unique() if kind not in values]
    mistyped = [value for value in values if not (texts == value).any() and any(value in kind for kind in kinds)]
    if mistyped or (values and not texts.isin(values).any()):
        raise InputError(
            f"'{cells.name}' 열에 {quoted(mistyped or values)} 값이 없습니다. "
            f"있는 값은 {quoted(texts.unique(), _MOST_STATUSES)}입니다."
        )
    return texts.isin(values)


def excluded_rows(table: Table, inquiry: Inquiry) -> pd.Series:
    dropped = pd.Series(False, table.frame.index)
    for name, values in exclusions(table, inquiry).items():
        if values != [NEGATIVE]:
            dropped |= (matching := _matching(table.frame[name], values))
            inquiry.notes.append(f"'{name}' 열이 {quoted(values)}인 {matching.sum():,}행은 세지 않았습니다.")
    return dropped


def without_refunded(table: Table, rows: pd.DataFrame, people: pd.Series, inquiry: Inquiry) -> pd.DataFrame:
    """Someone whose orders in `rows` add up to nothing has not bought."""
    for name in (name for name, values in exclusions(table, inquiry).items() if values == [NEGATIVE]):
        amounts = _amounts(rows[name])
        if len(unread := rows.index[amounts.isna()]):
            raise InputError(f"'{name}' 열에서 금액을 읽을 수 없는 행이 {listed(unread)} 있습니다.")
        refunded = amounts.groupby(people[rows.index]).transform("sum") <= 0
        inquiry.notes.append(f"'{name}' 열의 합이 0 이하인 고객의 {refunded.sum():,}행은 세지 않았습니다.")
        rows = rows[~refunded]
    return rows
