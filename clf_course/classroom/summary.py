"""학습자들이 낸 기록을 모아 학급 요약(HTML)과 같은 표(Excel)를 그 폴더에 만듭니다."""

import argparse
import gc
import io
import os
import sys
from collections import Counter
from dataclasses import dataclass
from functools import cache
from html import escape
from pathlib import Path

import pandas as pd

from clf_course.files import cause, numbered, write_whole
from clf_course.questions import bank
from clf_course.templates import environment
from clf_course.tutor.controls import plain
from clf_course.tutor.history import Tries, answer_text, replay
from clf_course.tutor.marking import Status
from clf_course.tutor.output import to_html
from helpers.errors import InputError

from . import tally
from .learners import Learner, learners_of
from .roster import assign, read_roster
from .submissions import OUTPUT_STEM, read_submissions


@dataclass(repr=False)
class ClassSummary:
    """table은 학습자마다 한 행인 표, path는 요약 페이지입니다. Excel 파일은 그 옆에 같은 이름으로 있습니다."""

    table: pd.DataFrame
    path: Path
    _notes: list[str]

    def __repr__(self) -> str:
        saved = [f"학습자 {(self.table['제출'] != '안 냄').sum()}명의 기록을 모았습니다.", f"요약: {self.path}"]
        return "\n".join([*saved, f"Excel: {self.path.with_suffix('.xlsx')}", *self._notes])

    def _repr_html_(self) -> str:
        return "<br>".join(map(escape, repr(self).splitlines()))


def _answers(class_: tally.Class) -> pd.DataFrame:
    """What the table's O does not tell: each answer, in order, to a question that was missed or is a quiz's."""
    rows = []
    for name, history in class_.items():
        row, places = {"이름": name}, Counter[str]()
        for item, tries in history.tries.items():
            if item.quiz:
                places[item.quiz.code] += 1
                row[f"퀴즈 {item.quiz.code} ({places[item.quiz.code]})"] = _in_order(tries)
            elif item.question and any(verdict.status is Status.WRONG for verdict in tries.verdicts):
                row[item.question] = _in_order(tries)
        rows.append(row)
    columns = ["이름", *sorted({key for row in rows for key in row} - {"이름"})]
    return pd.DataFrame([[row.get(key, "") for key in columns] for row in rows], columns=columns, dtype=object)


def _in_order(tries: Tries) -> str:
    return " → ".join(map(answer_text, tries.answers))


def _code(class_: tally.Class) -> pd.DataFrame:
    rows = [
        (name, item.question, tally.symbol(tries), tries.entries[-1].code)
        for name, history in class_.items()
        for item, tries in history.tries.items()
        if tries.entries[-1].code
    ]
    return pd.DataFrame(rows, columns=["이름", "문제", "채점", "코드"])


def _workbook(sheets: dict[str, pd.DataFrame]) -> bytes:
    import xlsxwriter  # Here, so that `from helpers import *` works without it.

    buffer = io.BytesIO()
    with xlsxwriter.Workbook(buffer, {"in_memory": True}) as book:
        for title, table in sheets.items():
            sheet = book.add_worksheet(title)
            sheet.freeze_panes(1, 1)
            sheet.set_column(0, table.shape[1], 15)
            for row, values in enumerate([table.columns, *table.to_numpy(dtype=object).tolist()]):
                for column, value in enumerate(values):
                    if value is pd.NA or value == "":
                        continue
                    write = sheet.write_string if isinstance(value, str) else sheet.write_number  # never a formula
                    write(row, column, value)
    return buffer.getvalue()


@cache
def _cell(value: object) -> str:
    text = "" if value is pd.NA else escape(str(value))
    return f'<td data-mark="{text}">{text}</td>' if isinstance(value, str) else f"<td>{text}</td>"


def _page(**values: object) -> bytes:
    templates = environment(__package__, "", markdown=to_html, plain=plain, cells=lambda row: "".join(map(_cell, row)))
    return templates.get_template("summary.html").render(values, bank=bank).encode()


def _save(folder: Path, page: bytes, workbook: bytes) -> Path:
    """Under a new name each time: the instructor may have written grades into the last workbook."""
    names = numbered(folder / f"{OUTPUT_STEM}.html")
    path = next(path for path in names if not path.exists() and not path.with_suffix(".xlsx").exists())
    try:
        write_whole(path.with_suffix(".xlsx"), workbook)
        write_whole(path, page)
    except OSError as error:
        raise InputError(f"'{folder}'에 요약을 저장하지 못했습니다. {cause(error)}") from None
    return path


def _seats(
    learners: list[Learner], roster: str | os.PathLike[str] | None, notes: list[str]
) -> dict[str, tuple[str, Learner | None]]:
    """Each row's name, whether it was handed in, and its record."""
    rows: list[tuple[str, str, Learner | None]] = [(learner.name, "냄", learner) for learner in learners]
    if roster is not None:
        assigned, strangers = assign(learners, read_roster(roster), notes)
        rows = []
        for student, found in assigned.items():
            state = "냄" if len(found) == 1 else f"확인 필요(기록 {len(found)}개)"
            rows += [(str(student), state, learner) for learner in found] or [(str(student), "안 냄", None)]
        rows += [(learner.name, "명렬에서 못 찾음", learner) for learner in strangers]
    seats, seen = {}, Counter[str]()
    for name, state, learner in rows:
        seen[name] += 1
        seats[name if seen[name] == 1 else f"{name} ({seen[name]})"] = state, learner
    return seats


def _when(learner: Learner | None) -> str:
    return f"{learner.handed_in.astimezone():%Y-%m-%d %H:%M %Z}" if learner and learner.handed_in else ""


def class_summary(folder: str | os.PathLike[str], roster: str | os.PathLike[str] | None = None) -> ClassSummary:
    """폴더나 zip에 든 학습 기록과 노트북을 다시 채점해 학급 요약을 만듭니다. 표는 .table, 페이지는 .path입니다.

    roster에 '이름' 열(동명이인이 있으면 '학번' 열도)이 든 명렬 파일을 적으면, 내지 않은 사람까지 한 행씩 나옵니다.
    """
    gc.disable()  # it would walk a class's answers again and again, and find nothing
    try:
        return _summarise(folder, roster)
    finally:
        gc.enable()


def _summarise(folder: str | os.PathLike[str], roster: str | os.PathLike[str] | None) -> ClassSummary:
    root = Path(os.path.expanduser(str(folder)))
    found = read_submissions(root)
    notes = found.notes
    if not found.records:
        raise InputError(
            "\n".join([f"'{folder}'에 학습 기록이 없습니다. progress()로 만든 파일이나 노트북을 넣어 주세요.", *notes])
        )

    seats = _seats(learners_of(found.records, notes), roster, notes)
    class_ = {name: replay(learner.entries if learner else ()) for name, (_, learner) in seats.items()}
    for name, history in class_.items():
        if history.unknown:
            notes.append(f"{name}: 이 판의 문제와 맞지 않는 답 {history.unknown}개를 건너뛰었습니다.")
    quizzes = tally.quiz_scores(class_)
    for code, scores in quizzes.items():
        notes += [f"{name}의 퀴즈 {code}: {' '.join(score.doubts)}" for name, score in scores.items() if score.doubts]
    table = tally.table(class_, quizzes)
    table.insert(1, "제출", [state for state, _ in seats.values()])
    table.insert(2, "낸 때", [_when(learner) for _, learner in seats.values()])
    difficulties, predictions = tally.difficulties(class_), tally.predictions(class_)
    page = _page(table=table, quizzes=quizzes, difficulties=difficulties, predictions=predictions, notes=notes)
    return ClassSummary(
        table,
        _save(
            root if root.is_dir() else root.parent,
            page,
            _workbook({"학급": table, "답": _answers(class_), "코드": _code(class_)}),
        ),
        notes,
    )


def main() -> None:
    parser = argparse.ArgumentParser(prog="python start.py summary", description=__doc__)
    parser.add_argument("folder", metavar="폴더", help="학습자들이 낸 파일을 모아 둔 폴더, 또는 LMS에서 받은 zip 파일")
    parser.add_argument("--roster", metavar="명렬", help="'이름' 열이 든 CSV나 엑셀 파일")
    options = parser.parse_args()
    try:
        print(class_summary(options.folder, options.roster))
    except InputError as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()
