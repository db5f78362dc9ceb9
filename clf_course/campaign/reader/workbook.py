"""The rows of each sheet of an Excel file."""

import io
import re
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO

from python_calamine import CalamineWorkbook, PasswordError, SheetTypeEnum, SheetVisibleEnum

from helpers.errors import InputError

from .source import Rows, require_within

MAX_UNPACKED_BYTES = 1000 * 10**6
MAX_CELLS = 50 * 10**6
_SMALL_SHEET = 2 * 10**6  # cells; a larger sheet must have a value in one cell of every _SPARSEST
_SPARSEST = 100
_FILLED_CELL = re.compile(rb'<(?:\w+:)?c [^>]*?\br="([A-Z]{1,3})(\d+)"[^>]*(?<!/)>(?!</)')


def _check_extent(sheet: IO[bytes]) -> None:
    """Calamine allocates the rectangle around a sheet's values, so one stray value far away would end the kernel.

    The sheet's own <dimension> won't do: it counts cells that are only formatted, and some programs leave it out.
    """
    filled, right, bottom, rest = 0, b"A", 0, b""
    while chunk := sheet.read(2**20):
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


def _check_unpacked(raw: bytes) -> None:
    with zipfile.ZipFile(io.BytesIO(raw)) as archive:
        parts = archive.infolist()
        require_within(sum(part.file_size for part in parts), MAX_UNPACKED_BYTES, "압축을 푼 크기가", "바이트")
        for part in parts:
            with archive.open(part) as stream:
                _check_extent(stream)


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


def _sheet_rows(book: CalamineWorkbook, name: str, raw: bytes) -> Rows:
    with _explained(raw):
        sheet = book.get_sheet_by_name(name)
    for row in sheet.iter_rows() if sheet.height else ():
        yield list(map(cell_text, row))


def workbook_rows(raw: bytes) -> dict[str, Rows]:
    """Each visible sheet's rows, read on demand and starting at Excel's row 1."""
    with _explained(raw):
        if raw.startswith(b"PK"):
            _check_unpacked(raw)
        book = CalamineWorkbook.from_filelike(io.BytesIO(raw))
    return {
        sheet.name: _sheet_rows(book, sheet.name, raw)
        for sheet in book.sheets_metadata
        if sheet.typ == SheetTypeEnum.WorkSheet and sheet.visible == SheetVisibleEnum.Visible
    }
