"""Any source as a table of text, one customer to a row. Nothing is known yet of outcomes or scores."""

import csv
import re
from dataclasses import dataclass, replace
from itertools import chain, islice

import numpy as np
import pandas as pd

from helpers.errors import InputError
from helpers.inputs import Flags

from .column import Column, Numbers
from .names import Needs, find_header, has_all, named, quoted, tidy
from .questions import Question, UnclearInputError
from .rows import listed, other_rows
from .source import HEAD_ROWS, WORKBOOKS, File, Rows, Source, load
from .text import split_loosely, text_rows
from .workbook import cell_text, workbook_rows

_BLOCK = 200  # rows transposed at a time: more would wake the garbage collector


@dataclass(frozen=True, eq=False)
class Table:
    name: str
    sheet: str  # "" unless it is from a workbook
    sheets: list[str]  # those that were there to choose from
    notes: list[str]
    _columns: list[Column]
    _kept: Flags  # applied when a column is asked for, since most never are

    @property
    def header(self) -> list[str]:
        return [column.name for column in self._columns]

    @property
    def rows(self) -> Numbers:
        return self._columns[0].rows[self._kept]

    def __len__(self) -> int:
        return int(self._kept.sum())

    def column(self, at: int) -> Column:
        return self._columns[at].where(self._kept)

    def where(self, keep: Flags) -> "Table":
        kept = self._kept.copy()
        kept[kept] = keep
        return replace(self, _kept=kept)

    def head(self, count: int) -> list[list[str]]:
        places = np.flatnonzero(self._kept)[:count]
        tops = [list(islice(column, places[-1] + 1)) for column in self._columns]
        return [[top[place] for top in tops] for place in places]


def _broken_quote(row: int) -> InputError:
    return InputError(f'{row}행의 큰따옴표(") 짝이 맞지 않거나 칸이 너무 깁니다. 그 행을 고쳐 주세요.')


def _take(rows: Rows, count: int, before: int) -> list[list[str]]:
    taken: list[list[str]] = []
    try:
        taken.extend(islice(rows, count))
    except csv.Error:
        raise _broken_quote(before + len(taken) + 1) from None
    return taken


def _sheets(file: File, needs: Needs) -> dict[str, Rows]:
    if file.content and file.name.lower().endswith(WORKBOOKS):
        return workbook_rows(file.content)
    return {"": text_rows(file.content, lambda rows: find_header(rows, needs))}


def _require_header_in_reach(head: list[list[str]], rest: Rows, needs: Needs) -> None:
    """Looks further down only to name the cause, and leaves what it has read in `head`."""
    below = _take(rest, 10 * HEAD_ROWS, len(head))
    cells = [split_loosely("\t".join(row)) for row in below]  # the delimiter was judged on other lines
    if len(needs) > 1 and below and has_all(cells[top := find_header(cells, needs)], needs):
        raise InputError(
            f"열 이름이 {len(head) + top + 1}행에 있습니다. 처음 {HEAD_ROWS}행 안에 오도록 그 위의 행을 지워 주세요."
        )
    head += below


def _choose_sheet(sheets: dict[str, Rows], wanted: str | None, needs: Needs) -> tuple[str, list[list[str]]]:
    """The one sheet that holds the table, and its first rows."""
    names = list(sheets)
    if wanted is not None and not (names := [names[at] for at in named(names, wanted)]):
        raise InputError(f"sheet={wanted!r}에 해당하는 시트가 없습니다. 보이는 시트: {quoted(sheets) or '없음(CSV)'}")
    heads = {name: _take(sheets[name], HEAD_ROWS, 0) for name in names}
    filled = [name for name, head in heads.items() if any(map(str.strip, chain(*head)))]
    names = [name for name in filled if has_all(heads[name][find_header(heads[name], needs)], needs)]
    if not names:
        for name, head in heads.items():
            _require_header_in_reach(head, sheets[name], needs)
    if not (names := names or filled):
        raise InputError(f"파일이나 시트가 비어 있습니다. 열 이름이 처음 {HEAD_ROWS}행 안에 오도록 표를 저장해 주세요.")
    if len(names) > 1:
        doubt = f"어느 시트를 읽을지 알 수 없습니다: {quoted(names)}."
        choices: dict[str, object] = {name: name for name in names}
        raise UnclearInputError(Question("sheet", doubt, 'sheet="시트 이름"으로 골라 주세요.', choices))
    return names[0], heads[names[0]]


def _bare_list(head: list[list[str]], top: int, needs: Needs) -> bool:
    """Whether these are ids with no name above them, as when one column is pasted into a new file."""
    if needs != {"id": None} or any(sum(map(bool, row)) > 1 for row in head):
        return False
    *above, name = ("".join(row).strip() for row in head[: top + 1])
    if re.fullmatch(r"[!-~]*[\d@][!-~]*", name):  # no column is called that
        return True
    return any(re.fullmatch(r"[!-~]*[A-Za-z0-9]", cell) for cell in above)  # above "david", "kim" is no title


def _columns(header: list[str], body: Rows, top: int) -> list[Column]:
    """`top` is the number of the row above the body."""
    width, last = len(header), top
    pieces: list[list[str]] = [[] for _ in header]
    while block := _take(body, _BLOCK, last):
        if set(map(len, block)) != {width}:
            for number, row in enumerate(block, last + 1):
                if "".join(row[width:]).strip():
                    raise InputError(f"{number}행은 열 이름보다 칸이 많습니다. 값 안의 쉼표로 밀렸는지 확인해 주세요.")
            block = [row[:width] + [""] * (width - len(row)) for row in block]
        for column, cells in zip(pieces, zip(*block, strict=True), strict=True):
            column.append("\0".join(cells))
        last += len(block)
    rows = np.arange(top + 1, last + 1)
    return [Column(tidy(name), rows, "\0".join(cells)) for name, cells in zip(header, pieces, strict=True)]


def _sheet_columns(head: list[list[str]], rest: Rows, needs: Needs, notes: list[str]) -> list[Column]:
    top = find_header(head[:HEAD_ROWS], needs)
    if _bare_list(head, top, needs):
        notes.append("열 이름이 없어 첫 행부터 ID로 읽었습니다.")
        return _columns([""] * max(map(len, head)), chain(head, rest), 0)
    if top:
        notes.append(f"열 이름 위의 행 {listed(np.arange(1, top + 1))}를 건너뛰었습니다.")
    return _columns(head[top], chain(head[top + 1 :], rest), top + 1)


def _frame_columns(frame: pd.DataFrame) -> list[Column]:
    """Rows are numbered from 1. A named index is a column like the others."""
    if any(name is not None and name not in frame.columns for name in frame.index.names):
        frame = frame.reset_index(allow_duplicates=True)
    rows, columns = np.arange(1, len(frame) + 1), []
    for name, values in frame.items():
        # float32 is written by NumPy, whose 0.7 is "0.7"; a nullable integer must not pass through float.
        cells = values.to_numpy() if values.dtype == np.float32 else values.tolist()
        texts = ("" if missing else cell_text(cell) for cell, missing in zip(cells, values.isna(), strict=True))
        columns.append(Column(tidy(name), rows, "\0".join(texts)))
    return columns


def read_table(source: Source, *, sheet: str | None = None, needs: Needs) -> Table:
    """`needs` gives the roles that will be looked for. They tell the header from a title, and the data from a cover."""
    notes: list[str] = []
    sheets: dict[str, Rows]
    if isinstance(source, pd.DataFrame):
        if sheet is not None:
            raise InputError("DataFrame에는 시트가 없습니다. sheet를 빼 주세요.")
        name, sheet, sheets, columns = "DataFrame", "", {}, _frame_columns(source)
    else:
        file = load(source)
        name, sheets = tidy(file.name), _sheets(file, needs)
        sheet, head = _choose_sheet(sheets, sheet, needs)
        if sheet:
            notes.append(f"'{sheet}' 시트를 읽었습니다.")
        columns = _sheet_columns(head, sheets[sheet], needs, notes)
    if columns and len(columns[0]):
        skipped = {kind: found for kind, found in other_rows(columns).items() if found.any()}
        notes += [f"{kind} {listed(columns[0].rows[found])}를 건너뛰었습니다." for kind, found in skipped.items()]
        kept = ~np.any([np.zeros(len(columns[0]), dtype=bool), *skipped.values()], axis=0)
        if kept.any():
            return Table(name, sheet, list(sheets), notes, columns, kept)
    raise InputError("열 이름만 있고 그 아래가 비어 있습니다. 한 행에 한 사람씩 넣어 주세요.")
