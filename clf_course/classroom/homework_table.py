"""An instructor's table, made fit for a beginner's first model or refused by row and cause."""

import re
from dataclasses import dataclass
from typing import Any

import pandas as pd

from clf_course.campaign.reader import headers
from clf_course.campaign.reader.headers import on_list, quoted, tidy
from clf_course.campaign.reader.outcomes import read_outcomes, require_both, spelling, unknown_rows
from clf_course.campaign.reader.questions import Inquiry
from clf_course.campaign.reader.rows import listed
from clf_course.campaign.reader.source import Source
from helpers.errors import InputError

from .tables import plain_table

MOST_ROWS, MOST_COLUMNS, MOST_FEATURES = 20_000, 50, 200  # so that a step is marked in seconds on a laptop
MOST_KINDS = 20  # of a text column: with more, it is a name, a date or a memo
FEWEST_CASES = 30  # of each outcome: six in a fifth
_NUMBER = re.compile(r"₩?([-+]?(?:0|[1-9]\d{0,2}(?:,\d{3})+|[1-9]\d*)(?:\.\d+)?(?:[eE][-+]?\d\d?)?)\s*([원%]?)")


@dataclass(frozen=True)
class HomeworkTable:
    frame: pd.DataFrame
    label: str
    positive: Any
    left_out: list[str]  # each column, with why


def _outcomes(column: pd.Series, positive: str | None) -> tuple[pd.Series, Any]:
    """The column with one spelling for each outcome, and the positive one."""
    if len(blank := unknown_rows(column)):
        raise InputError(f"'{column.name}' 열이 빈 행이 {listed(blank)} 있습니다. 값을 채우거나 그 행을 지워 주세요.")
    inquiry = Inquiry("", positive=positive)
    found = read_outcomes(column, inquiry)
    if found is None:
        options = " 또는 ".join(f'--positive "{value}"' for value in dict.fromkeys(map(tidy, column)))
        raise InputError(f"'{column.name}' 열에서 찾으려는 쪽을 알 수 없습니다. 명령에 덧붙여 주세요: {options}")
    flags = found[0]
    require_both(flags, column)
    if (fewer := min(flags.sum(), (~flags).sum())) < FEWEST_CASES:
        raise InputError(
            f"'{column.name}' 열에서 드문 쪽이 {fewer}행뿐입니다. 셋으로 나누려면 {FEWEST_CASES}행은 있어야 합니다."
        )
    yes, no = (tidy(column[rows].iloc[0]) for rows in (flags, ~flags))
    values: list[Any] = [int(yes), int(no)] if {yes, no} == {"0", "1"} else [yes, no]
    return pd.Series(flags, column.index).map({True: values[0], False: values[1]}), values[0]


def _feature(column: pd.Series) -> pd.Series:
    """Numbers, or else text. A blank stays blank."""
    texts = {cell: tidy(cell) for cell in column.unique() if spelling(cell)}
    matches = {cell: found for cell, text in texts.items() if (found := _NUMBER.fullmatch(text))}
    words = column.index[column.isin(texts.keys() - matches.keys())]
    if len(words) > column.isin(matches).sum() / 10:
        return column.map(texts)
    if len(words) and not column[words].str.fullmatch(r"0\d+").all():
        raise InputError(
            f"'{column.name}' 열은 숫자인데, 숫자가 아닌 행이 {listed(words)} 있습니다"
            f"({quoted(column[words].unique(), 3)}). 고치거나 빈칸으로 두세요."
        )
    if len(words):  # a code with a leading zero
        return column.map(texts)
    if len({found[2] == "%" for found in matches.values()}) > 1:
        raise InputError(f"'{column.name}' 열에 %가 붙은 값과 안 붙은 값이 섞여 있습니다. 한쪽으로 맞춰 주세요.")
    return pd.to_numeric(column.map({cell: found[1].replace(",", "") for cell, found in matches.items()}))


def _why_useless(values: pd.Series) -> str:
    if values.nunique() < 2:
        return "값이 한 가지뿐"
    is_text = not pd.api.types.is_numeric_dtype(values)
    return f"글자 값이 {MOST_KINDS}가지를 넘음" if is_text and values.nunique() > MOST_KINDS else ""


def _require_usable(features: pd.DataFrame, y: pd.Series) -> None:
    if not len(features.columns):
        raise InputError("특성으로 쓸 열이 없습니다. 숫자 열이나, 값이 몇 가지뿐인 글자 열이 있어야 합니다.")
    numbers = pd.get_dummies(features, dtype=int)
    if len(numbers.columns) > MOST_FEATURES:
        raise InputError(f"글자를 숫자로 바꾸면 열이 {MOST_FEATURES}개를 넘습니다. 글자 열을 줄여 주세요.")
    for name, values in numbers.items():
        if values.nunique() == 2 and abs(values.corr(y)) > 0.999:
            raise InputError(f"'{name}' 열이 정답과 같은 내용입니다. 그 열을 지워 주세요.")
        if values.count() < FEWEST_CASES:
            raise InputError(f"'{name}' 열은 {values.count()}행에만 값이 있습니다. 채우거나 그 열을 지워 주세요.")


def read_homework_table(source: Source, label: str, positive: str | None) -> HomeworkTable:
    table = plain_table(source, known=[label])
    cells, label = table.frame, table.column(label)
    if len(cells) > MOST_ROWS or len(cells.columns) > MOST_COLUMNS:
        raise InputError(
            f"표가 {len(cells):,}행 {len(cells.columns)}열입니다. "
            f"숙제에는 {MOST_ROWS:,}행 {MOST_COLUMNS}열까지 넣습니다."
        )
    outcomes, yes = _outcomes(cells[label], positive)
    ids = [name for name in on_list(table.header, headers.ID) if name != label]
    if ids and len(again := cells.index[cells[ids].duplicated() & (cells[ids] != "").all(axis=1)]):
        raise InputError(
            f"{quoted(ids)} 열이 앞의 행과 같은 행이 {listed(again)} 있습니다. 한 사람은 한 행이어야 합니다."
        )
    features = {name: _feature(cells[name]) for name in table.header if name not in (label, *ids)}
    useless = dict.fromkeys(ids, "ID") | {name: why for name, each in features.items() if (why := _why_useless(each))}
    kept = pd.DataFrame({name: values for name, values in features.items() if name not in useless})
    _require_usable(kept, (outcomes == yes).astype(int))
    kept[label] = outcomes
    return HomeworkTable(kept.reset_index(drop=True), label, yes, [f"{name}({why})" for name, why in useless.items()])
