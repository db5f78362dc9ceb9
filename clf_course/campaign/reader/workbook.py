"""The cells of an Excel file, as Excel shows them."""

import io
import posixpath
import re
import zipfile
from collections.abc import Callable
from functools import cache
from typing import IO, NamedTuple
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import xlrd
from python_calamine import CalamineSheet, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from helpers.errors import InputError

from .source import MAX_CELLS, require_within

MAX_UNPACKED_BYTES = 1000 * 10**6
_SMALL_BOOK = 10 * 10**6  # cells; a larger one must have a value in one cell of every _SPARSEST
_SPARSEST = 5
_FILLED_CELL = re.compile(rb'<(?:\w+:)?c [^>]*?\br="([A-Z]{1,3})(\d+)"[^>]*(?<!/)>(?!</)')
# Signs of what calamine does not show: a hidden row, an error, a formula with no result, a format that pads with zeros.
_UNSEEN = re.compile(
    rb'<(?:\w+:)?row [^>]*hidden="(?:1|true)"| t="e"|</f>(?:<v ?/>|<v></v>|</c>)|formatCode="[^".#]*00'
)
_PIECE = re.compile(r'[-0 ]|\\.|"[^"]*"')  # of a format that pads: a digit's place, or text
_NOT_CALCULATED = "#계산전!"
Show = Callable[[float, str], str | None]  # writes a number by its cell's format; None leaves it as it is


class Sheet(NamedTuple):
    cells: pd.DataFrame  # of text; position (0, 0) is A1
    hidden: list[int]  # row numbers


class _Unseen(NamedTuple):
    """What calamine does not show of a sheet."""

    texts: dict[tuple[int, int], str]  # by position
    hidden: list[int]


class _Survey(NamedTuple):
    filled: int
    area: int  # from A1 to the corner
    corner: str
    has_unseen: bool


@cache
def _column_number(letters: str) -> int:
    return sum((ord(letter) - 64) * 26**place for place, letter in enumerate(reversed(letters)))


def _survey(part: IO[bytes]) -> _Survey:
    """The sheet's own <dimension> won't do: it counts cells that are only formatted, and some programs leave it out."""
    filled, columns, bottom, rest, has_unseen = 0, {b"A"}, 0, b"", False
    while chunk := part.read(2**20):
        has_unseen = has_unseen or bool(_UNSEEN.search(rest + chunk))
        whole, mark, tail = (rest + chunk).rpartition(b"row>")
        rest = tail[-(2**20) :]
        if cells := _FILLED_CELL.findall(whole + mark):
            filled, bottom = filled + len(cells), max(bottom, int(cells[-1][1]))
            columns.update(letters for letters, _ in cells)
    right = max(map(bytes.decode, columns), key=_column_number)
    return _Survey(filled, bottom * _column_number(right), f"{right}{bottom}", has_unseen)


def _require_room(parts: list[_Survey]) -> None:
    """Calamine allocates the rectangle around a sheet's values, so one stray value far away would end the kernel."""
    largest = max(parts, key=lambda part: part.area)
    filled, area = sum(part.filled for part in parts), sum(part.area for part in parts)
    if area > max(_SMALL_BOOK, filled * _SPARSEST):
        raise InputError(
            f"값이 든 칸은 {filled:,}개인데 시트의 범위가 {largest.corner} 칸까지입니다. "
            "표에서 멀리 떨어진 칸의 값을 지우거나, 필요한 열만 새 파일에 옮겨 저장해 주세요."
        )
    require_within(area, MAX_CELLS, "시트의 범위가", "칸")


def cell_text(cell: object) -> str:
    """A whole number loses its ".0", unless it has more digits than the fifteen that a spreadsheet keeps."""
    if isinstance(cell, float):
        return str(cell).removesuffix(".0") if abs(cell) < 1e15 else f"{cell:.16e}"
    return str(cell).replace("\0", "\ufffd")


@cache
def _template(number_format: str) -> list[str]:
    """The pieces of a format that pads with zeros, such as 000-0000. Any other format has none."""
    pieces = _PIECE.findall(number_format)
    return pieces if "".join(pieces) == number_format and pieces.count("0") > 1 else []


def padded(number: float, number_format: str) -> str | None:
    """7 in the format 00000 is 00007. Digits beyond the format's places go in front."""
    template, digits = _template(number_format), cell_text(number)
    if not template or not digits.isdecimal():
        return None
    places = template.count("0")
    digits = digits.zfill(places)
    if places == len(template):
        return digits
    fillers = iter([digits[: 1 - places], *digits[1 - places :]])
    return "".join(next(fillers) if piece == "0" else piece.strip('"').removeprefix("\\") for piece in template)


def _formats_by_style(archive: zipfile.ZipFile) -> dict[str, str]:
    if "xl/styles.xml" not in archive.namelist():
        return {}
    styles = ElementTree.fromstring(archive.read("xl/styles.xml"))
    own = {int(it.attrib["numFmtId"]): it.get("formatCode", "") for it in styles.iterfind("{*}numFmts/*")}
    formats, used = xlrd.formatting.std_format_strings | own, styles.iterfind("{*}cellXfs/*")
    return {str(number): formats.get(int(style.get("numFmtId", 0)), "") for number, style in enumerate(used)}


def _shown(cell: ElementTree.Element, namespace: str, number_format: str, show: Show) -> str | None:
    """None for a cell that calamine reads as Excel shows it."""
    kind, value = cell.get("t", "n"), cell.findtext(namespace + "v")
    if kind == "n" and value:
        return show(float(value), number_format) if "0" in number_format else None
    if kind == "n" and cell.find(namespace + "f") is not None:
        return _NOT_CALCULATED
    return value if kind == "e" else None


def _unseen_in_sheet(part: IO[bytes], formats: dict[str, str], show: Show) -> _Unseen:
    unseen, number = _Unseen({}, []), 0
    for _, row in ElementTree.iterparse(part):
        if not row.tag.endswith("}row"):
            continue
        namespace, number, column = row.tag.removesuffix("row"), int(row.get("r", number + 1)), 0
        if row.get("hidden") in ("1", "true"):
            unseen.hidden.append(number)
        for cell in row:
            column = _column_number(cell.get("r", "").rstrip("0123456789")) or column + 1
            if text := _shown(cell, namespace, formats.get(cell.get("s", "0"), ""), show):
                unseen.texts[number - 1, column - 1] = text
        row.clear()
    return unseen


def _unseen_in_xlsx(raw: bytes, show: Show) -> dict[str, _Unseen]:
    """Checks the limits on the way. openpyxl would tell the same, in ten times the time."""
    with zipfile.ZipFile(io.BytesIO(raw)) as archive:
        unpacked = sum(part.file_size for part in archive.infolist())
        require_within(unpacked, MAX_UNPACKED_BYTES, "압축을 푼 크기가", "바이트")
        parts = [_survey(archive.open(name)) for name in archive.namelist()]
        _require_room(parts)
        if show is padded and not any(part.has_unseen for part in parts):
            return {}
        links = ElementTree.fromstring(archive.read("xl/_rels/workbook.xml.rels"))
        paths = {link.get("Id"): posixpath.join("/xl", link.attrib["Target"]).lstrip("/") for link in links}
        formats, unseen = _formats_by_style(archive), {}
        for sheet in ElementTree.fromstring(archive.read("xl/workbook.xml")).iterfind("{*}sheets/*"):
            link = next(value for name, value in sheet.items() if name.endswith("}id"))
            if link in paths:
                unseen[sheet.attrib["name"]] = _unseen_in_sheet(archive.open(paths[link]), formats, show)
        return unseen


def _unseen_in_xls(raw: bytes, show: Show) -> dict[str, _Unseen]:
    book = xlrd.open_workbook(file_contents=raw, formatting_info=True, ragged_rows=True, logfile=io.StringIO())
    formats, unseen = [book.format_map[style.format_key].format_str or "" for style in book.xf_list], {}
    for sheet in book.sheets():
        texts = {}
        for y, row in enumerate(sheet.get_rows()):
            for x, cell in enumerate(row):
                if cell.ctype == xlrd.XL_CELL_ERROR:
                    texts[y, x] = xlrd.error_text_from_code[cell.value]
                elif cell.ctype == xlrd.XL_CELL_NUMBER and (text := show(cell.value, formats[cell.xf_index])):
                    texts[y, x] = text
        unseen[sheet.name] = _Unseen(texts, [y + 1 for y, row in sheet.rowinfo_map.items() if row.hidden])
    return unseen


def _as_shown(sheet: CalamineSheet, unseen: _Unseen) -> Sheet:
    rows = sheet.to_python(skip_empty_area=False)
    width = max((x + 1 for _, x in unseen.texts), default=0)
    height = max((y + 1 for y, _ in unseen.texts), default=0)
    cells = np.empty((max(height, len(rows)), max([width, *map(len, rows[:1])])), dtype=object)
    cells.fill("")
    for y, row in enumerate(rows):
        cells[y, : len(row)] = list(map(cell_text, row))
    for place, text in unseen.texts.items():
        cells[place] = text
    return Sheet(pd.DataFrame(cells, dtype=object, copy=False), unseen.hidden)


def workbook_sheets(raw: bytes, show: Show = padded) -> dict[str, Sheet]:
    """Each visible sheet."""
    try:
        unseen = _unseen_in_xlsx(raw, show) if raw.startswith(b"PK") else _unseen_in_xls(raw, show)
        book = CalamineWorkbook.from_filelike(io.BytesIO(raw))
        return {
            about.name: _as_shown(book.get_sheet_by_name(about.name), unseen.get(about.name, _Unseen({}, [])))
            for about in book.sheets_metadata
            if about.typ == SheetTypeEnum.WorkSheet and about.visible == SheetVisibleEnum.Visible
        }
    except InputError:
        raise
    except Exception:  # zipfile alone raises five kinds on damaged input
        if raw.startswith((b"PK", b"\xd0\xcf\x11\xe0")):  # a password puts even an .xlsx in the older container
            raise InputError("엑셀 파일이 손상되었거나 암호가 걸려 있습니다. 암호 없이 새로 저장해 주세요.") from None
        raise InputError(
            "이름과 달리 엑셀 통합 문서가 아닙니다. 내용이 CSV라면 확장자를 .csv로 바꾸고, "
            "회사의 문서 보안(DRM)이 걸려 있다면 해제한 사본을 넣어 주세요."
        ) from None
