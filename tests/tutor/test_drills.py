import unicodedata
from pathlib import Path

import ipywidgets as widgets
import pytest
from boxes import Cell

from clf_course.classroom.quiz import quiz_items
from clf_course.questions import bank, ranges
from clf_course.questions.kinds import Choice
from clf_course.tutor import record
from clf_course.tutor.drills import practice_items
from helpers import InputError, check, practice, progress, quiz


def raw(item, right=True):
    question = item.look_up()
    if isinstance(question, Choice):
        return next(letter for letter in question.options if (letter == question.answer) == right)
    return ranges.values(question.answer if right else next(iter(question.mistakes)))


def test_practice_starts_with_what_was_wrong_until_a_fresh_question_is_right():
    topic = bank.question("03-1").topic
    check("01-1", 0.9)
    check("03-1", 0.625)
    check("03-1", 0.25)
    assert {practice_items(None, 5, seed)[0].look_up().topic for seed in range(10)} == {topic}
    fresh = practice_items(None, 5, None)[0]
    record.add(fresh, raw(fresh))
    assert len({practice_items(None, 5, seed)[0].look_up().topic for seed in range(10)}) > 1


def test_practice_keeps_to_its_lessons_and_is_fresh_unless_seeded():
    assert {item.generator for item in practice_items(["03"], 20, None)} == set(bank.generators(3))
    assert practice_items(3, 5, 7) == practice_items([3], 5, 7) != practice_items(3, 5, 8)
    assert practice_items("1-3", 9, 7) == practice_items([1, 2, 3], 9, 7)
    assert practice_items(None, 5, None) != practice_items(None, 5, None)
    assert Cell(practice).saved == Cell(practice).saved


def test_a_round_of_practice_ends_in_its_score():
    first, _ = practice_items(1, 2, 0)
    cell = Cell(practice, 1, 2, seed=0)
    assert "연습 1/2" in cell.text
    answer = raw(first)
    shown = cell.click(answer) if isinstance(answer, str) else cell.type(*map(str, answer)).click("확인")
    assert "[정답]" in shown and "연습 2/2" in cell.click("다음 문제")
    assert "1문제에 답했고, 1문제를 첫 시도에" in cell.click("결과 보기")
    assert "연습 1/2" in cell.click("새 문제로") and "앞서 낸" not in cell.text


def test_a_class_gets_the_same_topics_with_numbers_of_their_own():
    papers = [quiz_items("1주차", f"학생{number}", range(1, 6), 10) for number in range(35)]
    assert len({tuple(item.generator for item in paper) for paper in papers}) == 1
    assert len({tuple(item.look_up().answer for item in paper) for paper in papers}) == 35
    assert {lesson for lesson in range(1, 6) for item in papers[0] if item.generator in bank.generators(lesson)} == {
        *range(1, 6)
    }


def test_a_quiz_does_not_depend_on_spelling_or_on_the_python():
    paper = quiz_items("Week 1", "김하나", [3], 50)
    assert paper == quiz_items("week１", unicodedata.normalize("NFD", " 김 하나 "), 3, 50) and len(set(paper)) == 50
    assert next(item.seed for item in paper if item.generator == "precision") == 223_350_976_095_611


@pytest.mark.parametrize("right", [True, False])
def test_nothing_shows_a_quizs_verdicts(right):
    for item in quiz_items("1주차", "김하나", 3, 4):
        record.add(item, raw(item, right))
    cell, shown = Cell(quiz, "1주차", "김하나", lessons=3, n=4), Cell(progress).saved
    assert cell.text.count("저장한 답:") == 4 and "[정답]" not in cell.text and "[다시" not in cell.text
    assert not {"힌트", "풀이"} & {button.description for button in cell.all(widgets.Button)}
    assert "4문제 가운데 4문제에 답했습니다" in shown and "다시 볼 것" not in shown and "첫 시도" not in shown
    with_quiz = practice_items(None, 5, 0)
    Path(record.FILE_NAME).unlink()
    assert practice_items(None, 5, 0) == with_quiz


def test_a_quiz_saves_only_what_it_can_read_and_names_what_is_missing():
    cell = Cell(quiz, "1주차", "김하나", lessons=1, n=4)
    assert "저장하지 않았습니다" in cell.type("1,5").click("답 저장") and record.read().entries == []
    assert "저장한 답: 1/2" in cell.type("1/2").click("답 저장")
    assert cell.click("제출할").split("답하지 않은 문제가 있습니다: ")[1].split("record")[0].count("번") == 3


def test_a_quiz_asks_for_the_name_and_hands_in_what_is_on_the_screen():
    cell = Cell(quiz, "1주차", lessons=1, n=4)
    assert "1번" not in cell.click("시작")
    assert "퀴즈 1주차, 이두리" in cell.type("이두리").click("시작")
    cell.type("1/2").click("답 저장")
    assert "먼저 고쳐" in cell.type("1,5").click("제출할") and not list(Path().glob("record_*"))
    cell.type("1/4").click("제출할")
    (handed_in,) = Path().glob("record_이두리_*")
    assert record.parse(handed_in.read_bytes()).entries[-1].answer == ["1/4"]


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: practice(99), "강의 번호"),
        (lambda: practice(15), "새 문제가 있는 강의"),
        (lambda: practice([]), "강의 번호"),
        (lambda: practice([1, "정밀도"]), "강의 번호"),
        (lambda: practice(n=0), "문제 수"),
        (lambda: practice(n=2.5), "문제 수"),
        (lambda: quiz("1주차", " "), "내 이름"),
        (lambda: quiz("1주차", ...), "내 이름"),
        (lambda: quiz("", "김하나"), "퀴즈 코드"),
    ],
)
def test_bad_arguments_are_named(call, words):
    with pytest.raises(InputError, match=words):
        call()
