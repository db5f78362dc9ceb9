import re
import shutil
import subprocess
import sys
import unicodedata
import zipfile
from functools import partial
from pathlib import Path

import openpyxl
import pandas as pd
import pytest

from clf_course.classroom import submissions
from clf_course.classroom.grades import lesson_work
from clf_course.classroom.quiz import quiz_items
from clf_course.questions import bank, homework
from clf_course.questions.kinds import Choice
from clf_course.tutor import record
from clf_course.tutor.entries import Item, as_line
from clf_course.tutor.history import History
from helpers import InputError, check, class_summary
from tools.benchmarks.classroom import write_class
from tools.lessons import ROOT

FOLDER = Path("낸 것")
read_sheet = partial(pd.read_excel, engine="openpyxl")


def hand_in(place, name="", *, keep=False):
    """Move the record made so far into the instructor's folder."""
    path = FOLDER / place
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(record.store().content() + as_line(name=name) if name else Path(record.FILE_NAME).read_bytes())
    if not keep:
        Path(record.FILE_NAME).unlink()
    return path


def sit_quiz(name, right, n=4):
    for place, item in enumerate(quiz_items("1주차", name, 1, n)):
        question = item.look_up()
        wrong = "?" if isinstance(question, Choice) else ["-7/3"]
        record.add(item, wrong)
        if place < right:
            record.add(item, question.answer if isinstance(question, Choice) else [question.answer])


def test_first_try_last_try_and_what_to_teach_again():
    for name, answers in {"가": [0.625, 0.25], "나": [0.625], "다": [0.25], "라": [0.25, 0.3]}.items():
        for answer in answers:
            check("03-1", answer)
        check("03-2", lambda y, s, t, name=name: (s >= t)[y == 1].mean() if name != "가" else 0.0)
        hand_in(f"{name}.txt", name)
    summary, question = class_summary(FOLDER), bank.question("03-1")
    table = summary.table.set_index("이름")
    assert list(table["03-1"]) == ["X→O", "X", "O", "O→X"] and list(table["03-2"]) == ["X", "O", "O", "O"]
    assert list(table["첫 시도 정답"]) == [0, 1, 2, 2] and list(table["마지막 정답"]) == [1, 1, 2, 1]
    assert set(table["03-3"]) == {""} and "01-1" not in table
    first = summary.path.read_text(encoding="utf-8").split('id="reteach"')[1].split("</ul>")[0]
    assert "4명 가운데 2명이 틀림" in first and f"2명: {question.mistakes[0.625]}" in first
    assert bank.topics()[question.topic].name in first
    sheet = read_sheet(summary.path.with_suffix(".xlsx"), keep_default_na=False)
    pd.testing.assert_frame_equal(sheet, summary.table, check_dtype=False)


def test_one_learners_files_merge_without_double_counting():
    check("01-1", 0.6)
    hand_in("b/early.jsonl", "김하나", keep=True)
    hand_in("b/my_record.jsonl", keep=True)
    check("01-1", 0.9)
    hand_in("a/late (1).jsonl", unicodedata.normalize("NFD", "김하나"))
    check("01-2", 0.97)
    hand_in("colab.jsonl", "김 하나")
    summary = class_summary(FOLDER)
    assert summary.table[["이름", "푼 문제", "01-1", "01-2"]].values.tolist() == [["김하나", 2, "X→O", "O"]]
    assert summary.warnings == []
    assert read_sheet(summary.path.with_suffix(".xlsx"), "답").values.tolist() == [["김하나", "0.6 → 0.9"]]


def test_a_learner_without_a_name_is_the_files_place():
    for number, place in enumerate(
        ["kim/my_record.jsonl", "kim/my_record (1).jsonl", "1반/lee.jsonl", "1반/park.jsonl"]
    ):
        check(f"01-{number % 2 + 1}", number / 10)
        hand_in(place)
    assert list(class_summary(FOLDER).table["이름"]) == ["1반/lee", "1반/park", "kim"]


def test_quizzes_are_marked_from_the_last_raw_answers_and_odd_papers_named():
    for name, sat_as, right, n in [("가", "가", 3, 4), ("나", "나", 0, 4), ("다", "가", 4, 4), ("라", "라", 1, 1)]:
        sit_quiz(sat_as, right, n)
        hand_in(name, name)
    check("01-1", 0.9)
    hand_in("마", "마")
    summary = class_summary(FOLDER, homework="1주차")
    assert list(summary.table["만점"].fillna(-1)) == [4, 4, 4, 1, -1] and summary.table["제출"][4] == "다른 것만 냄"
    assert list(summary.table["퀴즈 1주차"].fillna(-1)) == [3, 0, 4, 1, -1]
    assert "다의 퀴즈 1주차: 다른 이름(가)" in repr(summary) and "라의 퀴즈 1주차: 받은 문제가" in repr(summary)
    assert "가의 퀴즈" not in repr(summary)


def test_damaged_and_foreign_files_are_named_and_skipped():
    check("01-1", 0.9)
    check("01-2", 0.97)
    torn = hand_in("torn.jsonl")
    torn.write_bytes(b"\xef\xbb\xbf" + torn.read_bytes().replace(b"\n", b"\r\n")[:-20])
    foreign = {"photo.png": b"\x89PNG\x00\xff", "empty.jsonl": b"", "other.jsonl": b'{"a": 1}', "all.zip": b"PK"}
    for name, content in {**foreign, "next.jsonl": b'{"clf_record": 2}', ".DS_Store": b"\0"}.items():
        (FOLDER / name).write_bytes(content)
    first, second = class_summary(FOLDER), class_summary(FOLDER)
    assert first.table[["이름", "푼 문제"]].values.tolist() == [["torn", 1]]
    assert sorted(note.split(":")[0] for note in second.warnings) == sorted([*foreign, "next.jsonl", "torn.jsonl"])
    assert "photo.png" in first.path.read_text(encoding="utf-8") and second.path != first.path


def test_names_and_answers_stay_text():
    record.add(Item("03-1"), ["=1/8"])
    hand_in("a.jsonl", "=1+1<i>님</i>")
    summary = class_summary(FOLDER)
    assert "<i>" not in summary.path.read_text(encoding="utf-8")
    book = openpyxl.load_workbook(summary.path.with_suffix(".xlsx"))
    cells = [book["학급"]["A2"], book["답"]["B2"]]
    assert [(cell.value, cell.data_type) for cell in cells] == [("=1+1<i>님</i>", "s"), ("=1/8", "s")]


@pytest.mark.parametrize(
    ("folder", "words"), [("없는 곳", "찾지 못했습니다"), (3, "찾지 못했습니다"), (".", "기록이 없습니다")]
)
def test_a_wrong_folder_is_named(folder, words):
    with pytest.raises(InputError, match=words):
        class_summary(folder)


def test_the_command_summarises_a_class_that_did_the_whole_course(tmp_path):
    write_class(tmp_path, 2)
    command = [sys.executable, "-X", "utf8", "-m", "clf_course.classroom", "summary", str(tmp_path)]
    printed = subprocess.run(command, cwd=ROOT, capture_output=True, encoding="utf-8", check=True).stdout
    assert "학습자 2명" in printed and "건너뛰" not in printed
    table = read_sheet(tmp_path / "class_summary.xlsx")
    assert list(table["퀴즈 중간"]) == [10, 10] and list(table["마지막 정답"]) == list(table["푼 문제"])


def test_two_sets_of_answers_under_one_name_are_pointed_out():
    for place, right in (("a.jsonl", 4), ("b.jsonl", 1)):
        sit_quiz("홍길동", right)
        hand_in(place, "홍길동")
    assert "한 사람인지 확인하세요" in class_summary(FOLDER).warnings[0]


def test_the_paper_in_ones_own_name_counts_and_its_answers_keep_their_numbers():
    Path("명렬.csv").write_text("학번,학생 이름\n20260001,김가온\n", encoding="utf-8")
    items = quiz_items("1주차", "김가온", 1, 4)
    record.add(items[3], "A" if isinstance(items[3].look_up(), Choice) else ["1/7"])
    sit_quiz("김가온", 4)
    sit_quiz("테스트", 1)
    sit_quiz("김가온", 1, n=1)
    hand_in("a.jsonl", "김가온")
    summary = class_summary(FOLDER, "명렬.csv")
    assert summary.table[["점수", "만점"]].values.tolist() == [[4, 4]]
    assert [note.partition("뺀 것은 ")[2] for note in summary.warnings] == [
        "'테스트' 이름으로 받은 4문제(답 4개, 1점)입니다.",
        "'김가온' 이름으로 받은 1문제(답 1개, 1점)입니다.",
    ]
    answers = read_sheet(summary.path.with_suffix(".xlsx"), "답").iloc[0, 1:]
    assert [(name[-3:], text.count("→")) for name, text in answers.items()][2:] == [("(3)", 1), ("(4)", 2)]


def test_a_score_is_for_one_assignment():
    check("03-1", 0.25)
    hand_in("김가온.jsonl", keep=True)
    check("01-1", 0.9)
    hand_in("이나래.jsonl")
    size, both = lesson_work(3, History()).size, sum(lesson_work(each, History()).size for each in (1, 3))
    summary = class_summary(FOLDER)
    assert "점수" not in summary.table and list(summary.table[f"03강 (만점 {size})"]) == [1, 1]
    assert "--lessons" in summary.warnings[0] and "김가온, 이나래: 답 1개가" in summary.warnings[1]
    assert class_summary(FOLDER, lessons=3).table[["점수", "만점"]].values.tolist() == [[1, size]] * 2
    assert class_summary(FOLDER, lessons="1,3-3").table[["점수", "만점"]].values.tolist() == [[1, both], [2, both]]
    for wrong in ({"lessons": "3-1"}, {"lessons": 99}, {"lessons": []}, {"homework": "숙제9"}):
        with pytest.raises(InputError, match="번호를 적어|숙제나 퀴즈가 없습니다"):
            class_summary(FOLDER, **wrong)


def do_homework(size, right):
    questions = [{"text": "몇?", "options": [], "answer": 3, "unit": "", "hint": "", "solution": ""}] * size
    table = {"label": "y", "positive": 1, "blanks": False}
    for key in homework.register({"title": "숙제1", "quiz": "", "table": table, "questions": questions}).questions[
        :right
    ]:
        check(key, 3)


def test_a_classmates_homework_answer_does_not_turn_a_lesson_into_a_nought():
    for name in ("김가온", "박다솜"):
        check("03-1", 0.25)
        do_homework(1, right=name == "박다솜")
        hand_in(f"{name}.jsonl")
    summary = class_summary(FOLDER)
    assert "점수" not in summary.table and "--homework" in summary.warnings[0]
    assert summary.table.filter(like="만점").fillna(-1).values.tolist() == [[1, -1], [1, 1]]


def test_each_version_of_a_homework_keeps_its_own_maximum():
    for name, versions in {"가": [(1, 1)], "나": [(1, 1)], "다": [(12, 12), (1, 1)]}.items():
        for size, right in versions:
            do_homework(size, right)
        hand_in(f"{name}.jsonl")
    summary = class_summary(FOLDER)
    assert summary.table[["만점", "숙제1 (만점 9 또는 20)"]].values.tolist() == [[9, 1], [9, 1], [20, 12]]
    assert "뺀 것은 9문제(답 1개, 1점)" in summary.warnings[0] and "남들(9문제)과 다른 판" in summary.warnings[1]
    page = summary.path.read_text(encoding="utf-8")
    assert "숙제1(9문제)</b>: 2명" in page and not re.search("H[0-9a-f]{6}", page)


@pytest.mark.parametrize("sizes", [(1, 12), (1, 12, 12), (1, 1, 12)])
def test_who_skipped_a_homework_of_several_sizes_gets_no_classmates_maximum(sizes):
    check("03-1", 0.25)
    hand_in("가.jsonl")
    for number, size in enumerate(sizes):
        do_homework(size, right=1)
        hand_in(f"나{number}.jsonl")
    table = class_summary(FOLDER, lessons=3, homework="숙제1").table
    assert table["점수"].tolist() == [1] * len(table)
    assert table[["만점", "백분율"]].isna().all(axis=1).tolist() == [True, *[False] * len(sizes)]


def test_a_file_that_gave_no_answer_or_is_in_another_name_says_what_to_do():
    Path("명렬.csv").write_text("이름\n김가온\n이나래\n정마루\n최라온\n", encoding="utf-8")
    check("01-1", 0.9)
    hand_in("김가온.jsonl", "이나래")
    for name in ("정마루.html", "최라온.ipynb", "안내.pdf"):
        (FOLDER / name).write_bytes(b"{}")
    summary = class_summary(FOLDER, "명렬.csv")
    assert list(summary.table["제출"]) == ["안 냄", "안 냄", "읽지 못함", "읽지 못함", "명렬에서 못 찾음"]
    assert [note[:3] for note in summary.warnings if "다시 받으세요" in note] == ["이나래", "정마루", "최라온"]


def test_what_was_handed_in_on_the_first_release_is_graded():
    FOLDER.mkdir()
    shutil.copy(Path(__file__).with_name("format1") / "homework.json", FOLDER / "김가온_숙제1.ipynb")
    shutil.copy(Path(__file__).with_name("format1") / "quiz.jsonl", FOLDER)
    summary = class_summary(FOLDER, homework="숙제1")
    assert summary.table[["점수", "만점"]].fillna(-1).values.tolist() == [[9, 11], [-1, -1]] and summary.warnings == []
    assert summary.table.loc[1, "퀴즈 1주차"] == 3
    (words,) = read_sheet(summary.path.with_suffix(".xlsx"), "보고")["세 문장"]
    assert words.startswith("명단의 이탈률은") and words.endswith("열은 없었습니다.")


def test_a_damaged_or_oversized_member_costs_only_itself(monkeypatch):
    monkeypatch.setattr(submissions, "LARGEST_FILE", 1_000)
    monkeypatch.setattr(submissions, "LARGEST_ZIP", 2_000)
    check("01-1", 0.9)
    with zipfile.ZipFile("lms.zip", "w") as archive:
        for name, content in {
            "가.jsonl": b"to be damaged",
            "나.jsonl": bytes(5_000),
            "다.jsonl": record.store().content(),
        }.items():
            archive.writestr(name, content)
    Path("lms.zip").write_bytes(Path("lms.zip").read_bytes().replace(b"to be", b"it is"))
    summary = class_summary("lms.zip")
    assert list(summary.table["이름"]) == ["다"] and [note[0] for note in summary.warnings] == ["가", "나"]


def test_an_lms_zip_against_a_roster():
    for place, name, answer in [("20261_a", "김하나", 0.9), ("20262_b", "김하나", 0.5), ("c", "손님", 0.9)]:
        check("01-1", answer)
        hand_in(f"{place}/my_record.jsonl", name)
    archive = shutil.make_archive("lms", "zip", FOLDER)
    Path("명렬.csv").write_text("학번,성명\n20261,김하나\n20262,김하나\n20263,이두리\n", encoding="cp949")
    summary = class_summary(archive, roster="명렬.csv")
    assert summary.table[["이름", "제출", "점수"]].fillna(-1).values.tolist() == [
        ["김하나 20261", "냄", 1],
        ["김하나 20262", "냄", 0],
        ["이두리 20263", "안 냄", -1],
        ["손님 (c/my_record.jsonl)", "명렬에서 못 찾음", 1],
    ]
    assert list(summary.table["낸 때"] != "") == [True, True, False, True] and summary.warnings[0].startswith("손님")


def test_a_zip_past_the_limits_is_not_unpacked(monkeypatch):
    check("01-1", 0.9)
    hand_in("a.jsonl", "가")
    monkeypatch.setattr(submissions, "LARGEST_ZIP", 10)
    with pytest.raises(InputError, match="한도"):
        class_summary(shutil.make_archive("lms", "zip", FOLDER))
