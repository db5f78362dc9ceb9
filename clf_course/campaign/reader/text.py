"""The cells of a CSV file."""

import csv
import io
import re
from collections import Counter, deque
from collections.abc import Iterator

import charset_normalizer
import numpy as np
import pandas as pd

from helpers.errors import InputError

from .source import HEAD_ROWS, MAX_CELLS, require_within

MAX_LINES = 5 * 10**6
_DELIMITERS = "\t;|,"  # the comma last, as it is the likeliest to be part of a name
_OTHER_FORMATS = {
    b"PAR1": "Parquet 파일은 바로 읽지 못합니다. pd.read_parquet으로 읽은 DataFrame을 넣거나 CSV로 내보내 주세요.",
    b"PK\x03\x04": "zip 압축 파일입니다. 압축을 풀어 넣어 주세요. 엑셀 파일이라면 확장자를 .xlsx로 고쳐 주세요.",
    b"\x1f\x8b": "gzip 압축 파일입니다. 압축을 풀어 그 안의 파일을 넣어 주세요.",
    b"\xd0\xcf\x11\xe0": "CSV가 아니라 오피스 문서입니다. 엑셀 파일이라면 확장자를 .xls로 고쳐 주세요.",
    b"%PDF-": "PDF 파일은 읽지 못합니다. 표를 CSV나 엑셀 파일로 내보내 주세요.",
}


def _plain_rectangle(text: str, delimiter: str) -> pd.DataFrame | None:
    """The usual file, a row to a line and no titles, read several times faster. None for any other."""
    if text.count('"') % 2 or f"{delimiter} " in "".join(text.split('"')[::2]):  # outside the quotes
        return None
    try:
        cells = np.loadtxt(io.BytesIO(text.encode()), object, None, delimiter, ndmin=2, encoding="utf-8", quotechar='"')
    except ValueError:
        return None
    lines = text.count("\n") + (not text.endswith("\n"))
    return pd.DataFrame(cells, dtype=object, copy=False) if len(cells) == lines else None


def _rows(text: str, delimiter: str) -> Iterator[list[str]]:
    """Strictly, where pandas would let a stray quote swallow the rows that follow it."""
    lines, number, width = io.TextIOWrapper(io.BytesIO(text.encode()), "utf-8", newline=""), 0, 0
    try:
        for number, row in enumerate(csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True), 1):
            width = max(width, len(row))
            require_within(width * number, MAX_CELLS, "표가", "칸")
            yield row
    except csv.Error:
        raise InputError(f'{number + 1}행의 큰따옴표(") 짝이 맞지 않거나 칸이 너무 깁니다.') from None


def _delimiter(text: str) -> str:
    """The one that cuts the most lines into the same number of cells. csv.Sniffer is misled by title lines."""
    lines = re.sub(r'"[^"]*"', "", text[:100_000]).splitlines()[:HEAD_ROWS]

    def lines_alike(mark: str) -> int:
        return max(Counter(line.count(mark) for line in lines if mark in line).values(), default=0)

    return max(_DELIMITERS, key=lines_alike)


def text_cells(raw: bytes) -> pd.DataFrame:
    """Every cell as text, title rows and all."""
    for signature, advice in _OTHER_FORMATS.items():
        if raw.startswith(signature):
            raise InputError(advice)
    lines = raw.count(b"\n") or raw.count(b"\r")
    require_within(lines, MAX_LINES, "줄 수가", "줄")
    decoded = charset_normalizer.from_bytes(raw, cp_isolation=["utf_8", "utf_16", "cp949"], threshold=1.0).best()
    if decoded is None:
        raise InputError("글자를 읽을 수 없습니다. 확장자를 확인하고, 엑셀에서 'CSV UTF-8'로 다시 저장해 주세요.")
    text = str(decoded).lstrip("\ufeff").replace("\0", "\ufffd")
    if not text or text.isspace():
        return pd.DataFrame()
    delimiter = _delimiter(text)
    if text.count(delimiter) + lines >= MAX_CELLS:  # some may be inside quotes: count the cells, keeping none
        deque(_rows(text, delimiter), maxlen=0)
    if (cells := _plain_rectangle(text, delimiter)) is not None:
        return cells
    rows = list(map(tuple, _rows(text, delimiter)))  # the garbage collector would go over a million lists many times
    blanks = ("",) * max(map(len, rows))
    return pd.DataFrame([row + blanks[len(row) :] for row in rows], dtype=object)
