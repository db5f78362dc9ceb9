"""The contact list as an Excel file. This is a stored format: see docs/campaign.md before changing it."""

import hashlib
import io
from collections.abc import Iterable
from datetime import date
from typing import NamedTuple

import numpy as np
import xlsxwriter

from clf_course.campaign.reader.column import Texts
from clf_course.campaign.reader.source import WORKBOOKS, File, Rows
from clf_course.campaign.reader.workbook import workbook_rows
from helpers.errors import InputError
from helpers.inputs import Floats

FORMAT, VERSION = "clf-contact-list", 1
CONTACT, CONTROL = "연락", "대조군"
MAX_PEOPLE = 2**20 - 1  # a sheet's rows, less the header
_SHEETS = {CONTACT: "연락", CONTROL: "대조군(연락 금지)"}
_RECORD, _ID, _SCORE = "기록", "고객ID", "점수"


class People(NamedTuple):
    ids: Texts
    scores: Floats


class StoredList(NamedTuple):
    groups: dict[str, Texts]
    record: dict[str, str]


def _fingerprint(ids: Iterable[str]) -> str:
    return hashlib.sha256("\n".join(sorted(ids)).encode()).hexdigest()[:16]


def seal(groups: dict[str, Texts]) -> dict[str, str]:
    """The part of the record that shows, a month later, whether the groups are still those that were drawn."""
    sealed: dict[str, str] = {}
    for group, ids in groups.items():
        sealed |= {f"{group} 인원": str(len(ids)), f"{group} 확인 코드": _fingerprint(ids)}
    return sealed


def workbook_bytes(groups: dict[str, People], record: dict[str, str]) -> bytes:
    """Every id is written as a string into a text cell, so none becomes a number or a formula."""
    buffer = io.BytesIO()
    with xlsxwriter.Workbook(buffer, {"in_memory": True}) as book:
        text, bold = book.add_format({"num_format": "@"}), book.add_format({"bold": True})
        for group, (ids, scores) in groups.items():
            sheet = book.add_worksheet(_SHEETS[group])
            sheet.set_column(0, 0, 26, text)
            sheet.set_column(1, 1, 12)
            sheet.freeze_panes(1, 0)
            sheet.write_row(0, 0, [_ID, _SCORE], bold)
            for row, (person, score) in enumerate(zip(ids, scores.tolist(), strict=True), 1):
                sheet.write_string(row, 0, person, text)
                sheet.write_number(row, 1, score)
        book.get_worksheet_by_name(_SHEETS[CONTROL]).set_tab_color("red")
        sheet = book.add_worksheet(_RECORD)
        sheet.set_column(0, 0, 20)
        sheet.set_column(1, 1, 70)
        lines = {"형식": FORMAT, "형식 버전": str(VERSION), "만든 날": date.today().isoformat(), **record}
        for row, (name, value) in enumerate(lines.items()):
            sheet.write_string(row, 0, name, bold)
            sheet.write_string(row, 1, value, text)
    return buffer.getvalue()


def _sheet_ids(rows: Rows) -> Texts:
    """The CRM team may sort the rows and add columns."""
    header = next(rows, [])
    at = header.index(_ID) if _ID in header else 0
    return np.array([row[at] for row in rows if row[at]], dtype=object)


def read_list(file: File) -> StoredList | None:
    """None if the file is no contact list."""
    sheets = workbook_rows(file.content) if file.name.lower().endswith(WORKBOOKS) else {}
    record = {row[0]: row[1] for row in sheets.get(_RECORD, ()) if len(row) > 1}
    if record.get("형식") != FORMAT:
        if _SHEETS[CONTROL] in sheets:
            raise InputError(
                f"'{file.name}' 파일의 '{_RECORD}' 시트가 없거나 바뀌었습니다. 고치지 않은 명단을 넣어 주세요."
            )
        return None
    if record.get("형식 버전") != str(VERSION):
        raise InputError(f"'{file.name}' 파일은 더 새로운 판에서 만든 명단입니다. 강의를 최신판으로 바꿔 주세요.")
    groups = {group: _sheet_ids(sheets.get(name, iter(()))) for group, name in _SHEETS.items()}
    for group, ids in groups.items():
        if not seal({group: ids}).items() <= record.items():
            raise InputError(
                f"'{file.name}' 파일의 '{_SHEETS[group]}' 시트가 추첨한 때와 다릅니다(그때 "
                f"{record.get(f'{group} 인원', '?')}명, 지금 {len(ids)}명). 사람이 빠지거나 ID가 바뀌면 두 집단을 "
                f"견줄 수 없습니다. "
                f"고치지 않은 명단을 넣거나, '{_RECORD}' 시트의 조건과 추첨 번호로 명단을 다시 만들어 주세요."
            )
    return StoredList(groups, record)
