"""The class list, and who on it each record belongs to."""

import re
from collections import defaultdict
from dataclasses import dataclass

from clf_course.campaign.reader.headers import on_list, quoted, words
from clf_course.campaign.reader.source import Source
from clf_course.tutor.entries import same_name
from helpers.errors import InputError

from .learners import Learner, merge
from .tables import plain_table

_NAME, _NUMBER = words("이름 성명 학생 학생명 수강생 name"), words("학번 수강번호 id studentid")


@dataclass(frozen=True)
class Student:
    name: str
    number: str = ""

    def __str__(self) -> str:
        return f"{self.name} {self.number}".strip()


def read_roster(source: Source) -> list[Student]:
    table = plain_table(source, known=[*_NAME, *_NUMBER])
    names, numbers = on_list(table.header, _NAME), on_list(table.header, _NUMBER)
    if len(names) != 1:
        raise InputError(
            f"명렬 '{table.name}'의 첫 행에 '이름' 열이 하나 있어야 합니다. 있는 열: {quoted(table.header)}"
        )
    students: dict[tuple[str, str], Student] = {}
    for row, cells in table.frame.iterrows():
        student = Student(cells[names[0]].strip(), cells[numbers[0]].strip() if numbers else "")
        if not student.name:
            raise InputError(f"명렬 '{table.name}'의 {row}행에 이름이 없습니다.")
        if students.setdefault((same_name(student.name), student.number), student) is not student:
            raise InputError(
                f"명렬 '{table.name}'의 {row}행: '{student}'이(가) 두 번 나옵니다. '학번' 열로 구별해 주세요."
            )
    return list(students.values())


def _words_of(text: str) -> set[str]:
    """Its words, and each two neighbours joined: 김 하나_20261234 holds 김하나 and 20261234."""
    parts = [same_name(part) for part in re.findall(r"[^\W\d_]+|\d+", text)]
    return {same_name(text), *parts, *(a + b for a, b in zip(parts, parts[1:], strict=False))}


def _matches(text: str, students: list[Student]) -> list[Student]:
    found = _words_of(text)
    by_name = [student for student in students if same_name(student.name) in found]
    return [student for student in by_name or students if same_name(student.number) in found - {""}] or by_name


def assign(
    learners: list[Learner], students: list[Student], notes: list[str]
) -> tuple[dict[Student, list[Learner]], list[Learner]]:
    """Each student's records, and those that are nobody's. A written name comes first, then the file's place."""
    assigned: defaultdict[Student, list[Learner]] = defaultdict(list)
    strangers = []
    for learner in learners:
        by_name, by_place = _matches(learner.name, students), _matches(" ".join(map(str, learner.places)), students)
        found = [student for student in by_name if student in by_place] or by_name or by_place
        is_contradicted = len(by_place) == 1 and by_place[0] not in found
        if len(found) == 1 and not is_contradicted:
            assigned[found[0]].append(learner)
        else:
            strangers.append(learner)
    if strangers:
        listed = ", ".join(f"{learner.name}({learner.places[0]})" for learner in strangers)
        notes.append(f"명렬의 한 사람으로 정할 수 없는 기록: {listed}")
    return {student: merge(assigned[student], notes) for student in students}, strangers
