"""The contact list as files. The workbook is a stored format: see docs/formats.md before changing it."""

import hashlib
import io
from collections.abc import Iterable
from datetime import date
from pathlib import Path
from typing import NamedTuple

import pandas as pd
import xlsxwriter

from clf_course.campaign.reader.source import WORKBOOKS, File, load
from clf_course.campaign.reader.workbook import workbook_sheets
from clf_course.files import write_whole
from helpers.errors import InputError

FORMAT, VERSION = "clf-contact-list", 1
CONTACT, CONTROL = "연락", "대조군"
MAX_PEOPLE = 2**20 - 1  # a sheet's rows, less the header
_SHEETS = {CONTACT: "연락", CONTROL: "대조군(연락 금지)"}
_RECORD, ID, SCORE, KEPT = "기록", "고객ID", "점수", "함께 담은 열"


class StoredList(NamedTuple):
    groups: dict[str, list[str]]
    record: dict[str, str]


def seal(group: str, ids: list[str]) -> dict[str, str]:
    """The part of the record that shows, a month later, whether a group is still the one that was drawn."""
    fingerprint = hashlib.sha256("\n".join(sorted(ids)).encode()).hexdigest()[:16]
    return {f"{group} 인원": str(len(ids)), f"{group} 확인 코드": fingerprint}


def _workbook_bytes(groups: dict[str, pd.DataFrame], record: dict[str, str]) -> bytes:
    """Every id is written as a string into a text cell, so none becomes a number or a formula."""
    buffer = io.BytesIO()
    with xlsxwriter.Workbook(buffer, {"in_memory": True}) as book:
        text, bold = book.add_format({"num_format": "@"}), book.add_format({"bold": True})
        for group, people in groups.items():
            sheet = book.add_worksheet(_SHEETS[group])
            sheet.set_column(0, 0, 26, text)
            sheet.set_column(1, 1, 12)
            sheet.freeze_panes(1, 0)
            sheet.set_column(2, people.shape[1] + 1, 20, text)
            for column, (title, values) in enumerate(people.items()):
                sheet.write_string(0, column, title, bold)
                for row, value in enumerate(values.tolist(), 1):
                    write = sheet.write_string if isinstance(value, str) else sheet.write_number
                    write(row, column, value)  # in its column's format
        book.get_worksheet_by_name(_SHEETS[CONTROL]).set_tab_color("red")
        sheet = book.add_worksheet(_RECORD)
        sheet.set_column(0, 0, 20)
        sheet.set_column(1, 1, 70)
        lines = {"형식": FORMAT, "형식 버전": str(VERSION), "만든 날": date.today().isoformat(), **record}
        for row, (name, value) in enumerate(lines.items()):
            sheet.write_string(row, 0, name, bold)
            sheet.write_string(row, 1, value, text)
    return buffer.getvalue()


def _csv_bytes(people: pd.DataFrame) -> bytes:
    """A CSV has no text cells: to keep a spreadsheet from running a value, the value would have to be changed."""
    for title, values in people.items():
        texts = [str(title), *(value for value in values if isinstance(value, str))]
        if risky := next((text for text in texts if text.lstrip().startswith(("=", "+", "-", "@"))), None):
            raise InputError(
                f"'{title}' 열의 '{risky[:40]}' 같은 값은 CSV를 엑셀로 열 때 수식으로 실행되고, "
                "이를 막으려면 값을 바꿔야 합니다. "
                "파일 이름을 .xlsx로 적으면 값을 그대로, 글자로 저장합니다."
            )
    return people.to_csv(index=False, lineterminator="\r\n").encode("utf-8-sig")


def _sheet_ids(rows: list[list[str]]) -> list[str]:
    """The CRM team may sort or filter the rows, and add columns."""
    at = rows[0].index(ID) if rows and ID in rows[0] else 0
    return [row[at] for row in rows[1:] if row[at]]


def read_list(file: File) -> StoredList | None:
    """None if the file is no contact list."""
    book = workbook_sheets(file.content) if file.name.lower().endswith(WORKBOOKS) else {}
    sheets = {name: sheet.cells.to_numpy().tolist() for name, sheet in book.items()}
    record = {row[0]: row[1] for row in sheets.get(_RECORD, ()) if len(row) > 1}
    if record.get("형식") != FORMAT:
        if _SHEETS[CONTROL] in sheets:
            raise InputError(
                f"'{file.name}' 파일의 '{_RECORD}' 시트가 없거나 바뀌었습니다. 고치지 않은 명단을 넣어 주세요."
            )
        return None
    if record.get("형식 버전") != str(VERSION):
        raise InputError(f"'{file.name}' 파일은 더 새로운 판에서 만든 명단입니다. 강의를 최신판으로 바꿔 주세요.")
    groups = {group: _sheet_ids(sheets.get(name, [])) for group, name in _SHEETS.items()}
    for group, ids in groups.items():
        if not seal(group, ids).items() <= record.items():
            raise InputError(
                f"'{file.name}' 파일의 '{_SHEETS[group]}' 시트가 추첨한 때와 다릅니다(그때 "
                f"{record.get(f'{group} 인원', '?')}명, 지금 {len(ids)}명). 사람이 빠지거나 ID가 바뀌면 두 집단을 "
                f"비교할 수 없습니다. 고치지 않은 명단을 넣거나, "
                f"'{_RECORD}' 시트의 조건과 추첨 번호로 명단을 다시 만들어 주세요."
            )
    return StoredList(groups, record)


def _holds(workbook: Path, record: dict[str, str], *, same_columns: bool) -> bool:
    try:
        stored = read_list(load(workbook))
    except InputError:  # some other file, or a list that has been edited
        return False
    names = record.keys() | {KEPT} if same_columns else record.keys() - {KEPT}
    return stored is not None and all(stored.record.get(name) == record.get(name) for name in names)


def save(groups: dict[str, pd.DataFrame], record: dict[str, str], paths: Iterable[Path]) -> Path:
    """Write to the first free path. A file that holds this very list is left as it is."""
    for target in paths:
        workbook = target.with_suffix(".xlsx")
        upload = _csv_bytes(groups[CONTACT]) if target.suffix.lower() == ".csv" else None
        if workbook.exists() and not _holds(workbook, record, same_columns=upload is None):
            continue
        if upload and target.exists() and target.read_bytes() != upload:
            continue
        if not workbook.exists():
            write_whole(workbook, _workbook_bytes(groups, record))
        if upload and not target.exists():
            write_whole(target, upload)
        return target
    raise InputError(
        f"'{target if target.exists() else workbook}' 파일이 이미 있고, 지금의 점수와 조건으로 만든 명단이 아닙니다. "
        "이미 보낸 명단일 수 있어 덮어쓰지 않습니다. 새 명단에는 다른 파일 이름을 적어 주세요."
    )
