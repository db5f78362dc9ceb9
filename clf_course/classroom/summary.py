"""`class_summary`: what a class handed in, as a page and a workbook."""

import io
import os
from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from clf_course.files import numbered, saving, write_whole
from clf_course.pages import Saved, render
from clf_course.questions import bank
from clf_course.tutor.controls import plain
from clf_course.tutor.drills import Lessons
from clf_course.tutor.output import to_html
from helpers.errors import InputError

from . import tally
from .gradebook import Gradebook
from .learners import by_roster, notes_on_owners, without_roster
from .lists import read_roster
from .submissions import OUTPUT_STEM, Submissions


@dataclass(frozen=True, repr=False, eq=False)
class ClassSummary(Saved):
    """table은 학습자마다 한 행인 표, path는 요약 페이지입니다. Excel 파일은 그 옆에 같은 이름으로 있습니다."""

    table: pd.DataFrame


def _workbook(sheets: dict[str, pd.DataFrame]) -> bytes:
    from xlsxwriter.workbook import Workbook, Worksheet  # Here, so that `from helpers import *` works without it.

    buffer = io.BytesIO()
    with Workbook(buffer, {"in_memory": True}) as book:
        for title, table in sheets.items():
            sheet = book.add_worksheet(title)
            sheet.freeze_panes(1, 1)
            sheet.set_column(0, table.shape[1], 15)
            sheet.add_write_handler(str, Worksheet.write_string)  # never a formula
            for row, values in enumerate([table.columns, *table.to_numpy(dtype=object).tolist()]):
                sheet.write_row(row, 0, [None if value is pd.NA or value == "" else value for value in values])
    return buffer.getvalue()


def _save(folder: Path, page: str, workbook: bytes) -> Path:
    """Under a new name each time: the instructor may have written grades into the last workbook."""
    names = numbered(folder / f"{OUTPUT_STEM}.html")
    path = next(path for path in names if not path.exists() and not path.with_suffix(".xlsx").exists())
    with saving(f"'{folder}'에 요약을"):
        write_whole(path.with_suffix(".xlsx"), workbook)
        write_whole(path, page.encode())
    return path


def class_summary(
    folder: str | os.PathLike[str],
    roster: str | os.PathLike[str] | None = None,
    lessons: Lessons = None,
    homework: str | None = None,
) -> ClassSummary:
    """폴더나 zip에 든 학습 기록과 노트북을 다시 채점해 학급 요약(HTML과 Excel)을 그 폴더에 만듭니다.

    표는 .table, 페이지는 .path입니다.
    roster에 '이름' 열(동명이인이 있으면 '학번' 열도)이 든 명렬 파일을 적으면, 내지 않은 사람까지 한 행씩 나옵니다.
    채점할 것은 lessons="1-3"이나 homework="숙제1"(퀴즈 코드도 됩니다)로 정합니다. 낸 것이 하나뿐이면 생략합니다.
    """
    root = Path(os.path.expanduser(str(folder)))
    found = Submissions(root)
    others = [f"{place}: 학습 기록이 아니어서 건너뛰었습니다." for place in found.others]
    if not found.records:
        missing = f"'{folder}'에 학습 기록이 없습니다. progress()로 만든 파일이나 노트북을 넣어 주세요."
        raise InputError("\n".join([missing, *found.notes(), *others]))
    if roster is None:
        learners = without_roster(found.records)
    else:
        learners = by_roster(found.records, read_roster(roster), [*found.faults, *found.others])
    book = Gradebook(learners, lessons, homework)
    notes = [*book.notes(), *notes_on_owners(learners), *found.notes()]
    table, reports = book.table(), book.reports(found.reports)
    tools = {"bank": bank, "tally": tally, "to_html": to_html, "plain": plain}
    page = render("summary.html", **tools, book=book, table=table, reports=reports, notes=notes, others=others)
    workbook = _workbook({"학급": table, "답": book.answers(), "코드": book.code(), "보고": reports})
    path = _save(root if root.is_dir() else root.parent, page, workbook)
    gathered = f"학습자 {(table['낸 때'] != '').sum()}명의 기록을 모았습니다."
    sentences = [gathered, f"저장한 폴더: {path.parent}", f"Excel: {path.stem}.xlsx"]
    return ClassSummary(path, sentences, notes + others, table)
