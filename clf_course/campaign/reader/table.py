"""Any source as a table of text, one customer to a row. Nothing is known yet of outcomes or scores."""

import re
from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from itertools import islice

import numpy as np
import pandas as pd

from helpers.errors import InputError
from helpers.inputs import Floats

from . import headers
from .headers import key, named, tidy
from .inquiry import Doubt, Inquiry, listed, quoted
from .rows import REMARKS, bare_totals, captioned
from .scores import numbers_in
from .source import HEAD_ROWS, WORKBOOKS, File, load
from .text import text_cells
from .workbook import Sheet, Show, cell_text, padded, workbook_sheets

FEW_KINDS = 12  # a column with more values than this is no set of kinds
_COVER_ROWS = 12  # a sheet this short, with no known headers, is a cover or a memo
_NUMBER = re.compile(r"[-+−]?[\d.,]*\d([eE][-+]?\d+)?\s*[%％]?")
_KNOWN = (headers.ID | headers.OUTCOME | headers.SCORE | headers.GROUP) - {"y"}  # "Y" is also a value


@dataclass(eq=False)
class Table:
    name: str
    sheet: str  # "" unless it is from a workbook
    frame: pd.DataFrame  # of text; the index numbers rows as Excel does
    rows_in_file: int  # under the header and not blank, with those that were skipped
    _kinds: dict[str, list[str] | None] = field(default_factory=dict)

    @property
    def header(self) -> list[str]:
        return list(self.frame.columns)

    def sample(self, column: str) -> pd.Series:
        """About a thousand cells, spread over the file."""
        return self.frame[column].iloc[:: max(len(self.frame) // 1_000, 1)]

    def numbers(self, column: str) -> Floats:
        """Those in the sample of a column that is mostly numbers, and else none."""
        return numbers_in(self.sample(column))

    def has_fractions(self, column: str) -> bool:
        return bool((self.numbers(column) % 1).any())

    def kinds(self, column: str) -> list[str] | None:
        """The column's different texts, the blank one too, if there are only a few."""
        if column not in self._kinds:
            written = self.sample(column).unique()
            if len(written) <= FEW_KINDS:  # only then is the whole column worth reading
                written = self.frame[column].unique()
            self._kinds[column] = list(dict.fromkeys(map(tidy, written))) if len(written) <= FEW_KINDS else None
        return self._kinds[column]

    def describe(self, columns: Iterable[str]) -> dict[str, str]:
        """Candidates for a question, each with a few of its values."""
        return {
            name: quoted(self.kinds(name) or self.sample(name).unique(), 4) or "빈칸" for name in islice(columns, 20)
        }

    def column(self, wanted: object) -> str:
        """The column that the user means."""
        found = named(self.header, wanted)
        if len(found) != 1:
            raise InputError(f"'{self.name}'에 {wanted!r} 열이 없습니다. 있는 열은 {quoted(self.header, 40)}입니다.")
        return found[0]


def without(frame: pd.DataFrame, rows: Collection[int], kind: str, inquiry: Inquiry) -> pd.DataFrame:
    if not len(rows):
        return frame
    if len(rows) == len(frame):
        raise InputError(f"{kind}을 빼면 남는 행이 없습니다. 열 이름 아래에 한 행에 한 사람씩 넣어 주세요.")
    inquiry.notes.append(f"{kind} {listed(rows)}를 건너뛰었습니다.")
    return frame.drop(index=list(rows))


def _header_place(cells: pd.DataFrame, known: Collection[str]) -> tuple[int, int]:
    """The first row with the most words, preferring one with known headers; and how many, up to two."""

    def rank(row: list[str]) -> tuple[int, int, bool]:
        words = [cell for cell in map(str.strip, row) if cell and not _NUMBER.fullmatch(cell)]
        return min(len(headers.on_list(words, known)), 2), len(words), any(map(str.strip, row))

    ranks = list(map(rank, cells.iloc[:HEAD_ROWS, :100].to_numpy().tolist()))
    top = ranks.index(max(ranks))
    return top, ranks[top][0]


def _is_a_cover(cells: pd.DataFrame, known: Collection[str]) -> bool:
    return len(cells) <= _COVER_ROWS and _header_place(cells, known)[1] < 2


def _choose_sheet(sheets: dict[str, Sheet], known: Collection[str], inquiry: Inquiry) -> str:
    filled = [name for name, sheet in sheets.items() if (sheet.cells.head(HEAD_ROWS) != "").any(axis=None)]
    if not filled:
        raise InputError(f"파일이나 시트가 비어 있습니다. 표는 처음 {HEAD_ROWS:,}행 안에서 시작해야 합니다.")
    # A call that reads two files names the sheet of each in a list.
    if found := [name for each in inquiry.each("sheet") for name in named(filled, each)]:
        return found[0]
    if isinstance(inquiry["sheet"], str) and inquiry["buyers"] is None:
        raise InputError(f"{inquiry['sheet']!r} 시트가 없습니다. 값이 든 시트: {quoted(filled) or '없음(CSV)'}")
    tables = [name for name in filled if not _is_a_cover(sheets[name].cells, known)]
    if len(names := tables or filled) > 1:
        how = '두 파일의 시트를 함께 고를 때는 sheet=["시트1", "시트2"]처럼 적습니다.' if inquiry["sheet"] else ""
        doubt = f"어느 시트를 읽을지 알 수 없습니다: {quoted(names)}."
        inquiry.ask(Doubt("sheet", doubt, {name: name for name in names}, how=how))
        raise inquiry.error()
    return names[0]


def _is_bare_list(cells: pd.DataFrame, top: int) -> bool:
    """Whether these are ids with no name above them, as when one column is pasted into a new file."""
    if ((cells.head(HEAD_ROWS) != "").sum(axis=1) > 1).any():
        return False
    *above, name = ("".join(row).strip() for row in cells.head(top + 1).to_numpy().tolist())
    # No column is called "1001" or "a@b.kr". Whether "kim" is a name or an id shows when it is matched with the list.
    return any(re.fullmatch(r"[!-~]*[\d@][!-~]*", cell) for cell in [*above, name])


def _unique_names(header: list[str]) -> list[str]:
    seen, names = Counter[str](), []
    for place, name in enumerate(header, 1):
        seen[name] += 1
        names.append(f"{place}번째 열" if not name else name if seen[name] == 1 else f"{name} ({seen[name]})")
    return names


def _under_the_header(
    cells: pd.DataFrame, known: Collection[str], is_csv: bool, inquiry: Inquiry
) -> tuple[list[str], pd.DataFrame]:
    cells = cells.set_axis(pd.RangeIndex(1, len(cells) + 1))
    top, is_known = _header_place(cells, known)
    if not is_known and _is_bare_list(cells, top):
        inquiry.notes.append("열 이름이 없어 첫 행부터 읽었습니다.")
        return [""] * cells.shape[1], cells
    header, body = list(map(tidy, cells.iloc[top])), cells.iloc[top + 1 :]
    numbers = [name for name in header if _NUMBER.fullmatch(name)]
    if not is_known and (set(numbers) - {"0", "1"} or len(numbers) == len(header)):
        raise InputError(f"열 이름이 없는 것 같습니다({top + 1}행: {quoted(header, 4)}). 첫 행에 적어 주세요.")
    beyond = body.iloc[:, max(place for place, name in enumerate(header, 1) if name) :]
    if is_csv and (beyond != "").any(axis=None):
        row = (beyond != "").any(axis=1).idxmax()
        raise InputError(f"{row}행은 열 이름보다 칸이 많습니다. 값 안의 쉼표로 밀렸는지 확인해 주세요.")
    if top:
        inquiry.notes.append(f"열 이름 위의 행 {listed(range(1, top + 1))}를 건너뛰었습니다.")
    return header, body


def _from_frame(frame: pd.DataFrame) -> tuple[list[str], pd.DataFrame]:
    """Rows are numbered from 1. A named index is a column like the others."""
    if any(name is not None and name not in frame.columns for name in frame.index.names):
        frame = frame.reset_index(allow_duplicates=True)
    columns = {}
    for place, (_, values) in enumerate(frame.items()):
        # float32 is written by NumPy, whose 0.7 is "0.7"; a nullable integer must not pass through float.
        cells = values.to_numpy() if values.dtype == np.float32 else values.tolist()
        columns[place] = [
            "" if missing else cell_text(cell) for cell, missing in zip(cells, values.isna(), strict=True)
        ]
    return list(map(tidy, frame.columns)), pd.DataFrame(columns, pd.RangeIndex(1, len(frame) + 1), dtype=object)


def _without_hidden(frame: pd.DataFrame, hidden: list[int], name: str, inquiry: Inquiry) -> pd.DataFrame:
    rows = frame.index.intersection(pd.Index(hidden))
    if len(rows) and inquiry["hidden"] is None:
        doubt = f"'{name}'에 필터로 가리거나 숨긴 행이 {listed(rows)} 있습니다."
        inquiry.ask(Doubt("hidden", doubt, {"화면에 보이는 행만 읽기": "skip", "가린 행도 읽기": "read"}))
    return frame if inquiry["hidden"] == "read" else without(frame, rows, "숨긴 행", inquiry)


def sheets_of(file: File, show: Show = padded) -> dict[str, Sheet]:
    if file.content and file.name.lower().endswith(WORKBOOKS):
        return workbook_sheets(file.content, show)
    return {"": Sheet(text_cells(file.content), [])}


def read_table(source: object, inquiry: Inquiry, more_headers: Collection[str] = ()) -> Table:
    """Headers that are known, or that the user has named, tell the header row from a title."""
    hidden: list[int] = []
    if isinstance(source, pd.DataFrame):
        name, sheet, (header, body) = "DataFrame", "", _from_frame(source)
    else:
        file = load(source)
        name, sheets = tidy(file.name), sheets_of(file)
        given = [inquiry[role] for role in ("id", "label", "score", "group") if inquiry[role]]
        known = _KNOWN | set(map(key, [*more_headers, *given]))
        sheet = _choose_sheet(sheets, known, inquiry)
        if sheet:
            inquiry.notes.append(f"'{sheet}' 시트를 읽었습니다.")
        header, body = _under_the_header(sheets[sheet].cells, known, not sheet, inquiry)
        hidden = sheets[sheet].hidden
    used = [place for place, title in enumerate(header) if title or (body.iloc[:, place] != "").any()]
    if body.empty or not used:
        raise InputError("열 이름만 있고 그 아래가 비어 있습니다. 한 행에 한 사람씩 넣어 주세요.")
    frame = body.set_axis(_unique_names(header), axis=1)
    frame = frame if len(used) == len(header) else frame.iloc[:, used]
    others = captioned(frame, [header[place] for place in used])
    rows_in_file = len(frame) - len(others[REMARKS])
    for kind, rows in others.items():
        frame = without(frame, rows, kind, inquiry)
    frame = without(frame, bare_totals(frame), "이름 없는 합계 행", inquiry)
    return Table(name, sheet, _without_hidden(frame, hidden, name, inquiry), rows_in_file)
