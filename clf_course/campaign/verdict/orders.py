"""Who bought, or who left, from a list of ids or a raw export of orders."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from clf_course.campaign.reader import headers
from clf_course.campaign.reader.dates import date_columns, days
from clf_course.campaign.reader.headers import is_on, named, on_list, quoted, tidy
from clf_course.campaign.reader.outcomes import read_outcomes, unknown_rows
from clf_course.campaign.reader.people import read_ids, repeats
from clf_course.campaign.reader.questions import Inquiry, Question
from clf_course.campaign.reader.roles import settle_id, two_valued
from clf_course.campaign.reader.rows import listed
from clf_course.campaign.reader.scores import numbers_in, read_scores
from clf_course.campaign.reader.source import File, load
from clf_course.campaign.reader.table import Table, read_table, without
from helpers.errors import InputError

NEGATIVE = "음수"  # in `exclude`: cancellations are rows with a negative amount


@dataclass(frozen=True)
class Buyers:
    people: set[str]
    label: str | None  # the column that said who, if one did
    names: list[str]  # the file's and its outcome's, which may tell churn from purchase
    counted: str  # which file and which of its rows, in a sentence


def buyers_table(buyers: object, who: str, inquiry: Inquiry) -> Table:
    if isinstance(buyers, File) or not isinstance(buyers, list | tuple | set | np.ndarray | pd.Series | pd.Index):
        return read_table(buyers if isinstance(buyers, pd.DataFrame) else load(buyers), inquiry)
    if not len(buyers):
        raise InputError(f"buyers가 비어 있습니다. {who}의 ID를 제대로 뽑았는지 확인해 주세요.")
    table = read_table(pd.DataFrame({"id": pd.Series(list(buyers), dtype=object)}), inquiry)
    table.name = "buyers"
    return table


def _as_period(period: object) -> tuple[pd.Timestamp, pd.Timestamp]:
    ends = days(pd.Series(list(map(str, period)) if isinstance(period, list | tuple) else [""], dtype=object))
    if len(ends) != 2 or ends.isna().any() or ends[0] > ends[1]:
        raise InputError(
            f'period에는 ("2026-04-01", "2026-04-30")처럼 첫날과 마지막 날을 적어 주세요. 받은 값: {period!r}'
        )
    return ends[0], ends[1]


def within_period(table: Table, rows: pd.DataFrame, columns: list[str], inquiry: Inquiry) -> tuple[pd.DataFrame, str]:
    """The rows of the period, and the period in words. `columns` are those that hold dates."""
    columns = columns if inquiry["date"] is None else [table.column(inquiry["date"])]
    if inquiry["period"] is False or (inquiry["period"] is None and not columns):
        return rows, "기간을 가리지 않고"
    if inquiry["period"] is None:
        found = days(rows[columns[0]])
        if len(columns) == 1 and found.nunique(dropna=False) == 1 and found.notna().all():
            return rows, f"{found.iloc[0]:%Y-%m-%d} 하루의 기록으로"
        span = f"({found.min():%Y-%m-%d} ~ {found.max():%Y-%m-%d})" if found.notna().any() else ""
        doubt = f"'{table.name}'의 '{columns[0]}' 열에 날짜가 있습니다{span}. 캠페인의 결과를 셀 기간은 언제인가요?"
        how = '첫날과 마지막 날을 period=("연-월-일", "연-월-일") 꼴로 적습니다.'
        inquiry.ask(Question("period", doubt, {"날짜를 가리지 않고 모두 세기": False}, how=how))
    if len(columns) != 1:
        doubt = "어느 열의 날짜로 기간을 가릴지 알 수 없습니다."
        inquiry.ask(Question("date", doubt, columns=table.describe(columns or table.header)))
    if inquiry["period"] is None or len(columns) != 1:
        return rows, ""
    (first, last), found = _as_period(inquiry["period"]), days(rows[columns[0]])
    if len(unread := rows.index[found.isna()]):
        raise InputError(
            f"'{columns[0]}' 열에서 날짜를 읽을 수 없는 행이 {listed(unread)} 있습니다. 첫 값은 "
            f"'{rows.loc[unread[0], columns[0]]}'입니다. 2026-04-01처럼 네 자리 연도부터 적어 주세요."
        )
    if not (inside := found.between(first, last)).any():
        raise InputError(
            "그 기간에 든 행이 없습니다. "
            f"'{columns[0]}' 열은 {found.min():%Y-%m-%d}부터 {found.max():%Y-%m-%d}까지입니다."
        )
    inquiry.notes.append(f"'{columns[0]}' 열의 날짜가 기간 밖인 {(~inside).sum():,}행은 세지 않았습니다.")
    return rows[inside], f"{first:%Y-%m-%d}부터 {last:%Y-%m-%d}까지"


def _amounts(cells: pd.Series) -> pd.Series:
    return cells.str.replace(r"[원₩,\s]", "", regex=True)


def _ask_about_statuses(table: Table, columns: list[str], inquiry: Inquiry) -> None:
    """Any column of a few kinds may be a status, and a negative number a cancellation."""
    found = []
    for name in columns:
        kinds, numbers = table.kinds(name) or [], numbers_in(_amounts(table.sample(name)))
        if len(numbers) and table.frame[name].str.startswith("-").any():
            found.append(f"'{name}' 열에는 음수가 있습니다(그 취소를 빼려면 값 자리에 \"{NEGATIVE}\").")
        elif len(kinds) > 1 and not (numbers >= 100).any() and not is_on(name, headers.BYSTANDERS | {"재구매여부"}):
            found.append(f"'{name}' 열의 값은 {quoted(kind or '(빈칸)' for kind in kinds)}입니다.")
    if found:
        doubt = f"'{table.name}'에 취소나 반품처럼 세지 말아야 할 행이 있나요? {' '.join(found[:8])}"
        how = '뺄 것을 exclude={"열 이름": ["값1", "값2"]} 꼴로 적습니다.'
        inquiry.ask(Question("exclude", doubt, {"모든 행을 세기": {}}, how=how))


def without_excluded(table: Table, rows: pd.DataFrame, id_column: str | None, inquiry: Inquiry) -> pd.DataFrame:
    exclude = inquiry["exclude"] or {}
    if not isinstance(exclude, dict):
        raise InputError(
            f'exclude에는 {{"주문상태": ["취소", "반품"]}}처럼 열과 뺄 값을 적어 주세요. 받은 값: {exclude!r}'
        )
    for wanted, given in exclude.items():
        name = table.column(wanted)
        values = [tidy(value) for value in (given if isinstance(given, list | tuple | set) else [given])]
        if values == [NEGATIVE] and id_column:
            amounts = pd.Series(read_scores(_amounts(rows[name]), inquiry), rows.index)
            dropped = amounts.groupby(rows[id_column].str.strip()).transform("sum") <= 0
            inquiry.notes.append(f"'{name}' 열의 합이 0 이하인 고객의 {dropped.sum():,}행은 세지 않았습니다.")
        else:
            cells = table.frame[name].map(tidy).replace("", "(빈칸)")
            values = [value or "(빈칸)" for value in values]
            if not cells.isin(values).any() and values:
                raise InputError(
                    f"'{name}' 열에 {quoted(values)} 값이 없습니다. 있는 값은 {quoted(cells.unique())}입니다."
                )
            dropped = cells[rows.index].isin(values)
            inquiry.notes.append(f"'{name}' 열이 {quoted(values)}인 {dropped.sum():,}행은 세지 않았습니다.")
        rows = rows[~dropped]
    return rows


def _label(table: Table, free: list[str], is_log: bool, who: str, inquiry: Inquiry) -> str | None:
    """A file may hold everyone, with a column that says who. In a log of orders, each row is one."""
    if inquiry["label"] is not None:
        return None if inquiry["label"] is False else table.column(inquiry["label"])
    known = on_list(free, headers.DID_BUY | headers.CHURN)
    if len(known) == 1:
        return known[0]
    if found := known or ([] if is_log else two_valued(table, free)):
        doubt = f"'{table.name}'에 {who}인지 아닌지를 적은 열이 있나요?"
        inquiry.ask(Question("label", doubt, {f"없음(파일의 모두가 {who})": False}, table.describe(found)))
    return None


def _positive_rows(rows: pd.DataFrame, label: str, who: str, inquiry: Inquiry) -> pd.DataFrame:
    if inquiry["blank"] == "skip":
        rows = without(rows, unknown_rows(rows[label]), "결과가 빈 행", inquiry)
    outcomes = read_outcomes(rows[label], inquiry)
    has_nobody = not outcomes[0].any() if outcomes else rows[label].nunique() == 1
    if has_nobody:
        raise InputError(f"'{label}' 열에 {who}가 없습니다. 결과가 한 가지뿐입니다({quoted(rows[label].unique(), 3)}).")
    return rows if outcomes is None else rows[outcomes[0]]


def read_buyers(table: Table, id_name: str, on_the_list: set[str], who: str, inquiry: Inquiry) -> Buyers:
    """Leaves its questions in `inquiry`; until they are answered, what it returns means nothing."""
    given = named(table.header, inquiry["id"]) if inquiry["id"] else []
    id_column = next(iter(given or named(table.header, id_name)), None) or settle_id(table, table.header, inquiry)
    dates = [name for name in date_columns(table) if name != id_column]
    free = [name for name in table.header if name not in (id_column, *dates)]
    is_log = bool(dates) or (id_column is not None and repeats(table.frame[id_column]))
    label = _label(table, free, is_log, who, inquiry)
    if inquiry["exclude"] is None and (is_log or not label):
        asked = [] if is_log or inquiry["label"] is False else two_valued(table, free)
        _ask_about_statuses(table, [name for name in free if name not in (label, *asked)], inquiry)

    rows = _positive_rows(table.frame, label, who, inquiry) if label else table.frame
    rows = without_excluded(table, rows, id_column, inquiry)
    rows, period = within_period(table, rows, dates, inquiry)
    if id_column is None:
        raise inquiry.error()
    ids = read_ids(rows[id_column])
    people = set(ids) - {""} | ({id_column} & on_the_list)  # a file with no header has its first id there
    if not people:
        raise InputError(f"'{table.name}'의 '{id_column}' 열에 셀 ID가 하나도 없습니다. 파일과 조건을 확인해 주세요.")
    if len(blank := ids.index[ids == ""]):
        inquiry.notes.append(f"{table.name}: ID가 빈 행 {listed(blank)}는 세지 않았습니다.")
    if again := ids[ids != ""].duplicated().sum():
        inquiry.notes.append(f"{table.name}: 같은 ID가 다시 나온 {again:,}행은 한 사람으로 세었습니다.")
    column = f"의 '{label}' 열" if label else ""
    names = [table.name.rpartition(".")[0], *([label] if label else dates)]
    return Buyers(people, label, names, f"{who}는 '{table.name}'{column}에서 {period} 세었습니다.")
