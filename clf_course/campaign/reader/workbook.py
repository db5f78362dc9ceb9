"""The cells of an Excel file, as Excel shows them."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO, NamedTuple

import pandas as pd
from python_calamine import CalamineWorkbook, PasswordError, SheetTypeEnum, SheetVisibleEnum

from helpers.errors import InputError

from .source import MAX_CELLS, require_within

MAX_UNPACKED_BYTES = 1000 * 10**6
_SMALL_SHEET = 2 * 10**6  # cells; a larger sheet must have a value in one cell of every _SPARSEST
_SPARSEST = 100
_FILLED_CELL = re.compile(rb'<(?:\w+:)?c [^>]*?\br="([A-Z]{1,3})(\d+)"[^>]*(?<!/)>(?!</)')
# Signs of what calamine does not show: a hidden row, an error, a formula with no result, a format that pads with zeros.
_UNSEEN = re.compile(
    rb'<(?:\w+:)?row [^>]*hidden="(?:1|true)"| t="e"|</f>(?:<v ?/>|<v></v>|</c>)|formatCode="[^".#]*00'
)
_PADDING = re.compile(r'(?:0|-| |\\.|"[^"]*")*')
_NOT_CALCULATED = "#계산전!"


class Sheet(NamedTuple):
    cells: pd.DataFrame  # of text; position (0, 0) is A1
    hidden: list[int]  # row numbers


def _scan(sheet: IO[bytes]) -> bool:
    """Calamine allocates the rectangle around a sheet's values, so one stray value far away would end the kernel.

    The sheet's own <dimension> won't do: it counts cells that are only formatted, and some programs leave it out.
    Returns whether the part holds anything that calamine does not show.
    """
    filled, right, bottom, rest, unseen = 0, b"A", 0, b"", False
    while chunk := sheet.read(2**20):
        unseen = unseen or bool(_UNSEEN.search(rest + chunk))
        whole, mark, tail = (rest + chunk).rpartition(b"row>")
        rest = tail[-(2**20) :]
        if cells := _FILLED_CELL.findall(whole + mark):
            filled += len(cells)
            right = max({right, *(letters for letters, _ in cells)}, key=lambda letters: (len(letters), letters))
            bottom = max(bottom, int(cells[-1][1]))
    area = bottom * sum((letter - 64) * 26**place for place, letter in enumerate(right[::-1]))
    corner = f"{right.decode()}{bottom}"
    if area > max(_SMALL_SHEET, filled * _SPARSEST):
        raise InputError(
            f"값이 든 칸은 {filled:,}개인데 시트의 범위가 {corner} 칸까지입니다. "
            "표에서 멀리 떨어진 칸의 값을 지우거나, 표만 새 파일에 옮겨 저장해 주세요."
        )
    require_within(area, MAX_CELLS, f"{corner} 칸까지 쓴 시트가", "칸")
    return unseen


def _has_unseen(raw: bytes) -> bool:
    """Checks the limits on the way."""
    with zipfile.ZipFile(io.BytesIO(raw)) as archive:
        parts = archive.infolist()
        require_within(sum(part.file_size for part in parts), MAX_UNPACKED_BYTES, "압축을 푼 크기가", "바이트")
        found = [_scan(archive.open(part)) for part in parts]
    return any(found)


@contextmanager
def _explained(raw: bytes) -> Iterator[None]:
    try:
        yield
    except InputError:
        raise
    except Exception as error:  # zipfile alone raises five kinds on damaged input
        if isinstance(error, PasswordError) or "EncryptedPackage".encode("utf-16-le") in raw:
            raise InputError("암호가 걸린 엑셀 파일입니다. 암호를 푼 사본을 저장해 주세요.") from None
        if raw.startswith(b"\xd0\xcf\x11\xe0"):  # calamine reports both alike for an .xls in memory
            raise InputError("엑셀 파일이 손상되었거나 암호가 걸려 있습니다. 암호 없이 새로 저장해 주세요.") from None
        if raw.startswith(b"PK"):
            raise InputError("엑셀 파일이 손상되었습니다. 다시 내려받거나 엑셀에서 새로 저장해 주세요.") from None
        raise InputError(
            "이름과 달리 엑셀 통합 문서가 아닙니다. 내용이 CSV라면 확장자를 .csv로 바꾸고, "
            "회사의 문서 보안(DRM)이 걸려 있다면 해제한 사본을 넣어 주세요."
        ) from None


def cell_text(cell: object) -> str:
    """A whole number loses its ".0", unless it has more digits than the fifteen that a spreadsheet keeps."""
    if isinstance(cell, float):
        return str(cell).removesuffix(".0") if abs(cell) < 1e15 else f"{cell:.16e}"
    return str(cell).replace("\0", "\ufffd")


def _padded(value: object, number_format: str) -> str | None:
    """7 in the format 00000 is 00007. None for any other kind of format."""
    digits = cell_text(value)
    if not (isinstance(value, int | float) and digits.isdecimal() and _PADDING.fullmatch(number_format)):
        return None
    pieces = re.findall(r'\\.|"[^"]*"|.', number_format)
    if (places := pieces.count("0")) < 2:
        return None
    digits = digits.zfill(places)
    fillers = iter([digits[: len(digits) - places + 1], *digits[len(digits) - places + 1 :]])
    return "".join(next(fillers) if piece == "0" else piece.strip('"').removeprefix("\\") for piece in pieces)


Seen = dict[str, tuple[dict[tuple[int, int], str], list[int]]]  # by sheet: cells that show otherwise, hidden rows


def _seen_in_xlsx(raw: bytes) -> Seen:
    """Many times slower than calamine, so only for a file that needs it."""
    from openpyxl import load_workbook

    with warnings.catch_warnings(action="ignore"):
        values, formulas = (load_workbook(io.BytesIO(raw), data_only=it, read_only=not it) for it in (True, False))
        seen: Seen = {}
        for sheet in values.worksheets:
            shown = {}
            formulas[sheet.title].reset_dimensions()
            for written in (cell for row in formulas[sheet.title] for cell in row if cell.value is not None):
                cell, place = sheet.cell(written.row, written.column), (written.row - 1, written.column - 1)
                if cell.data_type == "e":
                    shown[place] = cell.value
                elif cell.value is None and cell.data_type == "n":
                    shown[place] = _NOT_CALCULATED
                elif padded := _padded(cell.value, cell.number_format):
                    shown[place] = padded
            seen[sheet.title] = shown, [number for number, row in sheet.row_dimensions.items() if row.hidden]
    return seen


def _seen_in_xls(raw: bytes) -> Seen:
    import xlrd

    book, seen = xlrd.open_workbook(file_contents=raw, formatting_info=True, logfile=io.StringIO()), {}
    for sheet in book.sheets():
        shown = {}
        for y, row in enumerate(sheet.get_rows()):
            for x, cell in enumerate(row):
                number_format = book.format_map[book.xf_list[cell.xf_index].format_key].format_str or ""
                if cell.ctype == xlrd.XL_CELL_ERROR:
                    shown[y, x] = xlrd.error_text_from_code[cell.value]
                elif padded := _padded(cell.value, number_format):
                    shown[y, x] = padded
        seen[sheet.name] = shown, [y + 1 for y, row in sheet.rowinfo_map.items() if row.hidden]
    return seen


def workbook_sheets(raw: bytes) -> dict[str, Sheet]:
    """Each visible sheet."""
    sheets = {}
    with _explained(raw):
        is_zipped = raw.startswith(b"PK")
        has_unseen = _has_unseen(raw) if is_zipped else True
        book = CalamineWorkbook.from_filelike(io.BytesIO(raw))
        seen = (_seen_in_xlsx if is_zipped else _seen_in_xls)(raw) if has_unseen else {}
        for about in book.sheets_metadata:
            if about.typ == SheetTypeEnum.WorkSheet and about.visible == SheetVisibleEnum.Visible:
                rows = book.get_sheet_by_name(about.name).to_python(skip_empty_area=False)
                texts = [list(map(cell_text, row)) for row in rows]
                shown, hidden = seen.get(about.name, ({}, []))
                for (y, x), text in shown.items():
                    texts += [[] for _ in range(y + 1 - len(texts))]
                    texts[y] += [""] * (x + 1 - len(texts[y]))
                    texts[y][x] = text
                cells = pd.DataFrame(texts, dtype=object)
                sheets[about.name] = Sheet(cells.where(cells.notna(), ""), hidden)
    return sheets
