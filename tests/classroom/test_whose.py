"""Whose a file is, and that nobody's marks depend on a classmate's file."""

import json
from pathlib import Path, PurePosixPath

import openpyxl
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from clf_course.classroom.gradebook import Gradebook
from clf_course.classroom.learners import Student, by_roster, named_in, without_roster
from clf_course.classroom.lists import read_roster
from clf_course.classroom.quiz import quiz_items
from clf_course.questions import homework, ranges
from clf_course.questions.kinds import Choice
from clf_course.tutor.entries import Item, parse

ROSTER = [
    Student("김가온", "20260001"),
    Student("김가", "1"),
    Student("이나래", "2"),
    Student("이나래", "3"),
    Student("Tran Thi Mot", "20260101"),
    Student("O'Brien, Ann-Marie", "2026-0005"),
    Student("최종훈", "A20260006"),
]


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("김가온숙제.ipynb", [0]),
        ("숙제1김가온_ipynb의_사본.ipynb", [0]),
        ("김가온.ipynb의 사본", [0]),
        ("가온 김_20260101_assignsubmission_file_", [0]),
        ("Tran Thi Mot_5501_assignsubmission_file_", [4]),
        ("mottranthi_LATE_123_4567_hw.ipynb", [4]),
        ("obrienannmarie_12_345_hw.ipynb", [5]),
        ("20260005.ipynb", [5]),
        ("최종훈최종.ipynb", [6]),
        ("a20260006", [6]),
        ("이나래 3", [3]),
        ("이나래_02번_숙제3.ipynb", [2]),
        ("이나래숙제2.ipynb", [2, 3]),
        ("이나래 (2).ipynb", [2, 3]),
        ("이나래_3주차.ipynb", [2, 3]),
        ("이나래_2_4567_hw.ipynb", [2, 3]),
        ("이나래-2.ipynb", [2, 3]),
        ("이나래_2-1.ipynb", [2]),
        ("김가온님.ipynb", [0]),
        ("김가온_20260099.ipynb", []),
        ("2026-0099 김가온", []),
        ("김가온_20260001_20260302.ipynb", [0]),
        ("김가온_LATE_12345678_87654321_hw-1.ipynb", [0]),
        ("숙제1.ipynb", []),
        ("김가은.ipynb", []),
        ("2026-01-01", []),
        ("김가온_20260101.ipynb", [0, 4]),
    ],
)
def test_a_file_name_names(text, rows):
    assert set(named_in([text], ROSTER)) == {ROSTER[row] for row in rows}


@pytest.mark.parametrize(
    "text",
    [
        "학생 이름,학번\n김가온,20260001\n전체,2",
        "1반 명렬\n학번,성명(한글),성명(영문)\n20260001,김가온,Kim\n\n2,전체,All",
        "이름,성,ID 번호\n가온,김,20260001\n전체,,2",
        "Student,ID,SIS User ID\n    Points Possible,,\n김가온,77,20260001\n전체,78,2",
    ],
)
def test_rosters_as_they_are_exported(text):
    Path("명렬.csv").write_text(text, encoding="cp949")
    assert read_roster("명렬.csv") == [Student("김가온", "20260001"), Student("전체", "2")]


def test_a_student_number_keeps_the_zeros_that_excel_shows():
    book = openpyxl.Workbook()
    book.active.append(["이름", "학번"])
    book.active.append(["김가온", 260001])
    book.active["B2"].number_format = "00000000"
    book.save("명렬.xlsx")
    assert read_roster("명렬.xlsx") == [Student("김가온", "00260001")]


CLASS = [Student(name, str(number)) for number, name in enumerate(["김가온", "김가", "박다솜", "Tran Thi Mot"], 1)]
PLACES = ["{}.ipynb", "{}숙제1.ipynb", "1반/{}.ipynb", "{}/my_record.jsonl", "{}_2_assignsubmission_file_/hw.ipynb"]
QUESTION = {"text": "몇?", "options": [], "answer": 3, "unit": "", "hint": "", "solution": ""}
TABLE = {"label": "y", "positive": 1, "blanks": False}
SPEC = {"title": "숙제1", "quiz": "", "table": TABLE, "questions": [QUESTION]}


@st.composite
def files_of(draw, student, maybe=("01강", "03강", "퀴즈 1주차", "숙제1"), surely=()):
    """A file, and how many answers are right in each assignment. Times are few, so that classmates share lines."""
    quiz = quiz_items("1주차", student.name, 1, draw(st.sampled_from([2, 3])))
    sets = {"01강": [Item("01-1")], "03강": [Item("03-1"), Item("03-4")], "퀴즈 1주차": quiz}
    sets["숙제1"] = [Item(homework.register(SPEC).questions[0])]
    lines, rights = [{"name": student.name}] * draw(st.booleans()), {}
    for name in [*surely, *draw(st.lists(st.sampled_from(maybe), min_size=0 if surely else 1, unique=True))]:
        verdicts = draw(st.lists(st.booleans(), min_size=1, max_size=len(sets[name])))
        rights[name] = sum(verdicts)
        for item, is_right in zip(sets[name], verdicts, strict=False):
            key = item.look_up().answer
            answer = [value if is_right else -7 for value in ranges.values(key)] if not isinstance(key, str) else key
            answer = answer if is_right or not isinstance(item.look_up(), Choice) else "AB"[key == "A"]
            lines.append({"time": f"2026-03-02T01:0{draw(st.integers(0, 1))}:00Z", **item.fields(), "answer": answer})
    content = "\n".join(json.dumps({"clf_record": 1, **line}) for line in lines)
    return PurePosixPath(draw(st.sampled_from(PLACES)).format(student.name)), parse(content.encode()), rights


ONE_STRAYS = st.tuples(
    files_of(CLASS[0], surely=["01강"], maybe=["숙제1", "퀴즈 1주차", "03강"]),
    *(files_of(each, ["01강"]) for each in CLASS[1:]),
)


def marks(files, roster, **named):
    """By each row's first file: the marks, and the grade where there is one."""
    learners = by_roster(files, CLASS) if roster else without_roster(files)
    book = Gradebook(learners, named.get("lessons"), None)
    table = book.table()
    if book.graded:
        assert list(table["점수"].isna()) == [works.keys().isdisjoint(book.graded) for _, works in book.rows]
        assert table.loc[table["제출"] == "냄", "점수"].notna().all()
    grades = table.filter(["점수", "만점"]).fillna(-1).to_numpy().tolist()
    return {
        min(learner.files): ({str(each): (work.right, work.size) for each, work in works.items()}, grade)
        for (learner, works), grade in zip(book.rows, grades, strict=True)
        if learner.files
    }


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    st.tuples(*map(files_of, CLASS)) | ONE_STRAYS, st.booleans(), st.sampled_from([{}, {"lessons": "1-3"}]), st.data()
)
def test_adding_removing_or_renaming_one_persons_file_changes_nobody_elses_marks(class_, roster, named, data):
    files = {place: record for place, record, _ in class_}
    whole = marks(files, roster, **named)
    for place, _, rights in class_:
        assert {name: right for name, (right, _) in whole[place][0].items()} == rights
    moved = data.draw(st.sampled_from(list(files)))
    others = {place: record for place, record in files.items() if place != moved}
    elsewhere = PurePosixPath(
        data.draw(st.sampled_from(["숙제1.ipynb", "1반/my_record.jsonl", "2.ipynb", "손님/a.jsonl"]))
    )
    for changed in (others, {**others, elsewhere: files[moved]}):
        after = marks(changed, roster, **named)
        for place in others:
            (marks_before, grade_before), (marks_after, grade_after) = whole[place], after[place]
            assert marks_after == marks_before
            # Unless the assignment is named, a total may come or go. It never becomes another.
            assert grade_after == grade_before or (not named and [] in (grade_after, grade_before))


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.tuples(*(files_of(student, ["01강", "03강"], ["숙제1"]) for student in CLASS)))
def test_a_homework_is_graded_whatever_lessons_the_records_also_hold(class_):
    whole = marks({place: record for place, record, _ in class_}, roster=True)
    assert all(whole[place][1] == [rights["숙제1"], 9] for place, _, rights in class_)
