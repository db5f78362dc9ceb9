"""Which rows under the header are customers."""

import re
import unicodedata

import numpy as np

from helpers.errors import InputError
from helpers.inputs import Flags

from .column import Column, Numbers
from .names import likeliest_id, tidy

_HINTS = ("계", "합", "전체", "평균", "total", "sum", "average", "mean")
_TOTAL = re.compile(
    r"\W*((.*[ _])?([합총소] ?계|총합계?|(sub|grand)?totals?)|계|전체|평균|sum|average|mean)\W*([(:].*)?"
)
_ALSO_A_SEGMENT = ("전체", "평균", "average", "mean")
_FOOTNOTE = re.compile(r"\s*($|※|[*#]+ |(주|출처|자료|참고|source|note)\s*[:)])", re.IGNORECASE)


def listed(rows: Numbers) -> str:
    return f"{len(rows):,}개({', '.join(map(str, rows[:5]))}행{' 등' if len(rows) > 5 else ''})"


def _captions(columns: list[Column]) -> Column:
    """Each row's id or, having none, its first filled cell."""
    ids = columns[likeliest_id([column.name for column in columns]) or 0]
    blank = ids.blank()
    if not blank.any():
        return ids
    cells = np.fromiter(ids, object, len(ids))
    others = zip(*(column.where(blank) for column in columns), strict=True)
    cells[blank] = [next(filter(str.strip, row), "") for row in others]
    return Column(ids.name, ids.rows, "\0".join(cells))


def _totals(captions: Column) -> Flags:
    everything = unicodedata.normalize("NFC", captions.packed).lower()
    if not any(hint in everything for hint in _HINTS):
        return np.zeros(len(captions), dtype=bool)
    words = [tidy(caption[:80]).lower() for caption in captions]
    for word in _ALSO_A_SEGMENT:
        if words.count(word) > 1:
            where = listed(captions.rows[[word == other for other in words]])
            raise InputError(f"'{word}'인 행이 {where} 있습니다. 합계라면 지우고, 고객이라면 ID 열을 넣어 주세요.")
    return np.array([_TOTAL.fullmatch(word) is not None for word in words])


def _remarks(columns: list[Column], captions: Column) -> Flags:
    """Rows with nothing in them, or with nothing but a footnote."""
    filled = np.zeros(len(captions), dtype=np.int32)
    for column in columns:
        filled += ~column.blank()
        if (filled > 1).all():
            break
    found: Flags = filled <= 1
    if found.any():
        found[found] = [_FOOTNOTE.match(caption) is not None for caption in captions.where(found)]
    return found


def _headers(columns: list[Column]) -> Flags:
    found = np.ones(len(columns[0]), dtype=bool)
    for column in columns:
        if column.name and found.any():
            found &= column.name.split()[0] in unicodedata.normalize("NFC", column.packed)
        if column.name and found.any():
            found[found] = [tidy(cell).lstrip("\ufeff") == column.name for cell in column.where(found)]
    return found & any(column.name for column in columns)


def other_rows(columns: list[Column]) -> dict[str, Flags]:
    """The rows that are no customers, by what they are instead."""
    captions = _captions(columns)
    return {
        "빈 행이나 주석 행": _remarks(columns, captions),
        "열 이름이 되풀이된 행": _headers(columns),
        "합계나 평균 행": _totals(captions),
    }
