"""Who bought, or who left, from a list of ids or a raw export of orders."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from clf_course.campaign.reader import headers
from clf_course.campaign.reader.dates import date_columns
from clf_course.campaign.reader.headers import named, on_list, quoted
from clf_course.campaign.reader.outcomes import read_outcomes, unknown_rows
from clf_course.campaign.reader.people import read_ids, repeats
from clf_course.campaign.reader.questions import Inquiry, Question
from clf_course.campaign.reader.roles import given_id, settle_id, two_valued
from clf_course.campaign.reader.rows import listed
from clf_course.campaign.reader.source import File, load
from clf_course.campaign.reader.table import Table, read_table, without
from helpers.errors import InputError

from .selecting import ask_about_statuses, excluded_rows, within_period, without_refunded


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
    id_column = (
        given_id(table, inquiry)
        or next(iter(named(table.header, id_name)), None)
        or settle_id(table, table.header, inquiry)
    )
    dates = [name for name in date_columns(table) if name != id_column]
    free = [name for name in table.header if name not in (id_column, *dates)]
    is_log = bool(dates) or (id_column is not None and repeats(table.frame[id_column]))
    label = _label(table, free, is_log, who, inquiry)
    if is_log or not label:
        asked = [] if is_log or inquiry["label"] is False else two_valued(table, free)
        ask_about_statuses(table, [name for name in free + dates if name not in (label, *asked)], dates, inquiry)

    rows = _positive_rows(table.frame, label, who, inquiry) if label else table.frame
    rows = rows[~excluded_rows(table, inquiry)[rows.index]]
    rows, period = within_period(table, rows, dates, inquiry)
    if id_column is None:
        raise inquiry.error()
    ids = read_ids(rows[id_column])
    ids = ids[without_refunded(table, rows, ids, inquiry).index]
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
