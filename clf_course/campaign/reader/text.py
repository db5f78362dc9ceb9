"""The rows of a CSV file."""

import csv
import io
import re

import charset_normalizer

from helpers.errors import InputError

from .source import HEAD_ROWS, HeaderFinder, Rows, require_within

MAX_LINES = 5 * 10**6
_DELIMITERS = "\t;|,"  # the comma last, as it is the likeliest to be part of a name
_OTHER_FORMATS = {
    b"PAR1": "Parquet 파일은 바로 읽지 못합니다. pd.read_parquet으로 읽은 DataFrame을 넣거나 CSV로 내보내 주세요.",
    b"PK\x03\x04": "zip 압축 파일입니다. 압축을 풀어 넣어 주세요. 엑셀 파일이라면 확장자를 .xlsx로 고쳐 주세요.",
    b"\x1f\x8b": "gzip 압축 파일입니다. 압축을 풀어 그 안의 파일을 넣어 주세요.",
    b"\xd0\xcf\x11\xe0": "CSV가 아니라 오피스 문서입니다. 엑셀 파일이라면 확장자를 .xls로 고쳐 주세요.",
    b"%PDF-": "PDF 파일은 읽지 못합니다. 표를 CSV나 엑셀 파일로 내보내 주세요.",
}


def split_loosely(line: str) -> list[str]:
    """At any delimiter, to find the header before the delimiter is known."""
    return re.split(f"[{_DELIMITERS}]", line.replace('"', ""))


def _delimiter(text: str, find_header: HeaderFinder) -> str:
    """The commonest in the header. csv.Sniffer is misled by title lines, and in a lone line takes any comma."""
    lines = text[:100_000].splitlines()[:HEAD_ROWS]
    header = lines[find_header(list(map(split_loosely, lines)))]
    return max((mark for mark in _DELIMITERS if mark in header), key=header.count, default=",")


def text_rows(raw: bytes, find_header: HeaderFinder) -> Rows:
    """Raises csv.Error on reaching a broken row."""
    for signature, advice in _OTHER_FORMATS.items():
        if raw.startswith(signature):
            raise InputError(advice)
    require_within(max(raw.count(b"\n"), raw.count(b"\r")), MAX_LINES, "줄 수가", "줄")
    decoded = charset_normalizer.from_bytes(raw, cp_isolation=["utf_8", "utf_16", "cp949"], threshold=1.0).best()
    if decoded is None:
        raise InputError(
            "글자를 읽을 수 없습니다. 확장자가 맞는지 확인하고, 엑셀에서 'CSV UTF-8'로 다시 저장해 주세요."
        )
    text = str(decoded).lstrip("\ufeff").replace("\0", "\ufffd")
    if not text or text.isspace():
        return iter(())
    stream = io.TextIOWrapper(io.BytesIO(text.encode()), "utf-8", newline="")  # StringIO takes four bytes a character
    return csv.reader(stream, delimiter=_delimiter(text, find_header), skipinitialspace=True, strict=True)
