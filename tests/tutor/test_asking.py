import ipywidgets as widgets
import pytest
from boxes import Cell

from clf_course.questions import bank
from clf_course.questions.kinds import Prediction
from clf_course.tutor import record
from clf_course.tutor.output import to_html
from helpers import InputError, ask, check, practice, progress


def recorded():
    return [entry.answer for entry in record.read().entries]


@pytest.fixture
def predictions(monkeypatch):
    common = {"topic": bank.question("03-1").topic, "text": "어떻게 될까요?", "outcome": "**내려갑니다**."}
    monkeypatch.setitem(bank.questions(), "03-p8", Prediction(**common, options={"A": "오른다", "B": "내린다"}))
    monkeypatch.setitem(bank.questions(), "03-p9", Prediction(**common, unit="비율"))


def test_a_number_is_asked_back_then_wrong_then_right_and_remembered():
    cell, question = Cell(ask, "03-1"), bank.question("03-1")
    assert "[풀기 전]" in cell.click("확인")
    assert "25%라는 뜻인가요" in cell.type("25").click("확인") and recorded() == []
    assert question.mistakes[50 / 80] in cell.type("50/80").click("확인")
    assert "[정답]" in cell.type("２５％").click("확인")
    cell.click("확인")
    assert recorded() == [["50/80"], ["２５％"]]
    again = Cell(ask, "03-1")
    assert "[정답] 앞서" in again.text and again.all(widgets.Text)[0].value == "２５％"


def test_a_tuple_has_a_box_for_each_part():
    cell = Cell(ask, "02-1")
    assert "[풀기 전]" in cell.type("4", "3").click("확인")
    assert "[정답]" in cell.type("4명", "3", "1", "2").click("확인")


def test_a_choice_is_a_click():
    cell = Cell(ask, "01-4")
    assert "[다시 보기]" in cell.click("A.") and "[정답]" in cell.click("C.")
    assert [button.description[0] for button in Cell(ask, "01-4").all(widgets.Button) if button.button_style] == ["C"]


def test_the_hint_opens_on_request_and_the_solution_after_a_try_in_the_code_cell():
    cell, question = Cell(ask, "01-3"), bank.question("01-3")
    assert cell.text.strip() == ""
    cell.click("힌트")
    assert to_html(question.hint) in cell.html
    check("01-3", lambda y: ...)
    assert "def " not in cell.click("풀이")
    check("01-3", lambda y: y.mean())
    assert question.code.strip() in cell.click("풀이")


def test_a_prediction_is_committed_once_and_opened_beside_the_outcome(predictions):
    made, result = Cell(ask, "03-p8"), Cell(ask, "03-p8-result")
    assert "내려갑니다" not in result.text
    made.click("A.")
    assert "A. 오른다" in result.text and "내려갑니다" in result.text, "one press, and no second"
    assert "내 예상: A. 오른다" in made.click("B.") and "다시 보기" not in made.text
    assert "내려갑니다" in Cell(ask, "03-p8-result").text and recorded() == ["A"]


def test_a_guessed_number_must_be_readable(predictions):
    cell = Cell(ask, "03-p9")
    assert "[확인 필요]" in cell.type("<b>30").click("예상 남기기") and recorded() == []
    assert "내 예상: 30%" in cell.type("30%").click("예상 남기기")


@pytest.mark.parametrize(
    "key, typed, kept",
    [("01-p2", "30", "30%"), ("01-p2", "0.3", "30%"), ("01-p1", "90", "90명"), ("13-p3", "5만", "5만")],
)
def test_a_bare_guess_takes_the_questions_unit(key, typed, kept):
    assert f"내 예상: {kept} —" in Cell(ask, key).type(typed).click("예상 남기기")


def test_a_saved_notebook_keeps_the_wording_and_gives_nothing_away():
    for key, question in bank.questions().items():
        saved = Cell(ask, key).saved + (Cell(ask, f"{key}-result").saved if isinstance(question, Prediction) else "")
        assert question.text in saved and "실행하면" not in saved  # no learner is at this kernel
        assert all(option in saved for option in getattr(question, "options", {}).values())
        assert not any(getattr(question, secret, "\0") in saved for secret in ("hint", "solution", "outcome"))
    assert recorded() == []


def test_a_mistyped_id_is_named():
    with pytest.raises(InputError, match='"03-1"처럼'):
        ask("3-1")
    with pytest.raises(InputError, match="예상 문제에만"):
        ask("03-1-result")


def test_a_page_gets_placeholders(monkeypatch, predictions):
    monkeypatch.setenv("CLF_OUTLET", "page")
    assert '<div class="clf-question" data-id="03-1"></div>' in Cell(ask, "03-1").saved
    assert '<div class="clf-outcome" data-id="03-p8"></div>' in Cell(ask, "03-p8-result").saved
    assert '<div class="clf-practice" data-lessons="1,2" data-n="3"></div>' in Cell(practice, [1, 2], 3).saved
    assert '<div class="clf-progress"></div>' in Cell(progress).saved


@pytest.mark.parametrize(
    ("key", "typed"),
    [("01-p2", "950%"), ("01-p2", "950"), ("01-p2", "1"), ("01-p2", "-3%"), ("01-p1", "-5"), ("01-p1", "950")],
)
def test_an_impossible_guess_is_asked_back_and_not_locked(key, typed):
    assert "[확인 필요]" in Cell(ask, key).type(typed).click("예상 남기기") and recorded() == []


@pytest.mark.parametrize(
    ("typed", "words"),
    [("0.25%", "100분의 1"), ("30+420/500", "30.84입니다"), ("130%", "1(100%)을 넘을"), ("200/50", "분자와 분모")],
)
def test_a_slip_of_notation_is_asked_back_and_not_recorded(typed, words):
    shown = Cell(ask, "03-1").type(typed).click("확인")
    assert "[확인 필요]" in shown and words in shown and recorded() == []
