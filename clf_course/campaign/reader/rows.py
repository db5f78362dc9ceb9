"""Which rows under the header are no customers."""

import re
import unicodedata

import numpy as np
import pandas as pd

from helpers.errors import InputError

from .headers import ID, on_list, tidy
from .inquiry import listed

REMARKS = "빈 행이나 주석 행"
_LONGEST_CAPTION = 80
_TOTAL = re.compile(
    r"\W*((.*[ _])?([합총소] ?계|총합계?|(sub|grand)?totals?)|계|전체|평균|sum|average|mean)\W*([(:].*)?"
)
_ALSO_A_SEGMENT = ("전체", "평균", "average", "mean")
_LOGIN = re.compile(r"\w+", re.ASCII)  # "sum", in a full row among the customers, is one of them
_FOOTNOTE = re.compile(r"$|※|[*#]+ |(주|출처|자료|참고|source|note)\s*[:)]")
# Every caption that is looked for holds one of these, and searching for them costs far less than reading each row.
_SIGNS = ("계", "합", "전체", "평균", "total", "sum", "average", "mean", "※", "*", "#", ":", ")")


def joined(cells: pd.Series) -> str:
    """A column as one text, with NUL around each cell: far quicker to search than a cell at a time."""
    return "\0" + "\0".join(cells.to_numpy().tolist()) + "\0"


def _captions(frame: pd.DataFrame, column: str) -> pd.Series:
    """A row's cell in `column` or, where that is blank, its first filled cell."""
    captions = frame[column].to_numpy(copy=True)
    blank = np.flatnonzero(captions == "")
    for name in frame.columns:
        captions[blank] = frame[name].to_numpy()[blank]
        blank = blank[captions[blank] == ""]
    return pd.Series(captions, frame.index, dtype=object, name=column)


def _suspects(captions: pd.Series) -> pd.Index:
    """The rows worth a look: their caption is blank, repeats the header, or holds a sign."""
    signs = [*_SIGNS, str(captions.name).lower()]
    everything = unicodedata.normalize("NFC", joined(captions)).lower()
    # One letter is found many times faster than a word.
    if not any(sign[:1] in everything and sign in everything for sign in (*signs, "\0\0", " \0")):
        return captions.index[:0]
    pattern = re.compile("|".join([r"^\s*$", *map(re.escape, signs)]))
    return captions.index[[pattern.search(caption) is not None for caption in everything.split("\0")[1:-1]]]


def captioned(frame: pd.DataFrame, header: list[str]) -> dict[str, list[int]]:
    """Rows that say what they are instead, in place of an id."""
    ids = on_list(frame.columns, ID)
    column = ids[0] if ids else frame.columns[0]
    place, inner_rows = list(frame.columns).index(column), frame.index[1:-3]
    remarks, headers, totals = [], [], {}
    for number, *row in frame.loc[_suspects(_captions(frame, column))].itertuples():
        cells = [tidy(cell).lstrip("\ufeff") for cell in row]
        filled = list(filter(None, cells))
        caption = (cells[place] or next(iter(filled), ""))[:_LONGEST_CAPTION].lower()
        is_login = ids and all(cells) and _LOGIN.fullmatch(caption) and number in inner_rows
        if len(filled) <= 1 and _FOOTNOTE.match(caption):
            remarks.append(number)
        elif cells == header:
            headers.append(number)
        elif _TOTAL.fullmatch(caption) and not is_login:
            totals[number] = caption
    _refuse_segments(totals)
    return {REMARKS: remarks, "열 이름이 되풀이된 행": headers, "합계나 평균 행": list(totals)}


def _refuse_segments(totals: dict[int, str]) -> None:
    """A caption such as 전체 that comes more than once may name a kind of customer."""
    segments = [caption for caption in totals.values() if caption in _ALSO_A_SEGMENT]
    if len(segments) > len(set(segments)):
        raise InputError(
            f"'{segments[0]}' 같은 행이 {listed(totals)} 있습니다. 합계라면 지우고, 고객이라면 ID 열을 넣어 주세요."
        )


def _numbers(cells: pd.Series) -> pd.Series:
    return pd.to_numeric(cells.str.replace(r"[,%원₩\s]", "", regex=True), errors="coerce")


def _is_already_exceeded(values: pd.Series, others: pd.DataFrame) -> bool:
    """Whether a column's first rows add up to more. That is the usual case, and needs no whole column parsed."""
    top = others[values.index].head(1_000).apply(_numbers)
    return bool(((top.min() >= 0) & (top.sum() > 1.01 * values + 0.01)).any())


def _sums_up(row: pd.Series, others: pd.DataFrame) -> bool:
    """Whether each number in `row` is the sum of its column. With a blank for a caption, the mean will do too."""
    values, has_blank = _numbers(row).dropna(), (row == "").any()
    fewest_others = 3 if has_blank else 4
    if values.empty or len(row) < 2 or len(others) < fewest_others:
        return False
    if not has_blank and _is_already_exceeded(values, others):
        return False
    columns = others[values.index].apply(_numbers)
    decimals = row[values.index].str.partition(".")[2].str.len().astype(float)
    rounding = 0.501 / 10.0**decimals
    totals = [columns.sum(), columns.mean()] if has_blank and len(values) > 1 else [columns.sum()]
    adds_up = any(np.all((total - values).abs() <= rounding) for total in totals)
    is_varied = (columns.nunique() > 2).any()  # a column of 0 and 1 can add up by chance
    return adds_up and bool(is_varied)


def bare_totals(frame: pd.DataFrame) -> list[int]:
    """A first or last row that only its numbers show to be a total."""
    ends = {0: frame.iloc[1:], -1: frame.iloc[:-1]} if len(frame) else {}
    return [frame.index[at] for at, others in ends.items() if _sums_up(frame.iloc[at], others)]
