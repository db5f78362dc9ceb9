"""A learner's whole way in JupyterLab: predict, answer, restart, see progress, hand in. Then the instructor's."""

import re

import pytest
from nbformat import v4
from playwright.sync_api import expect

from clf_course.classroom.quiz import quiz_items
from clf_course.questions import bank, ranges
from clf_course.questions.kinds import Choice, Prediction
from clf_course.tutor import record
from clf_course.tutor.entries import parse
from helpers import class_summary
from tools.browser import command, run_all
from tools.lessons import lesson_paths, read, write

PREDICTION = next(key for key, each in bank.questions(3).items() if isinstance(each, Prediction) and each.options)
SETUP = "from helpers import ask, check, practice, progress, quiz"


@pytest.fixture
def folder(lab, request):
    """A folder of its own, since the record lies beside the notebook."""
    (lab.folder / request.node.name).mkdir()
    return lab.folder / request.node.name


def open_cells(lab, page, folder, *sources):
    notebook = read(lesson_paths(["03"])[0])
    write(notebook, folder / "03_precision_recall.ipynb")
    notebook.cells = [v4.new_code_cell(source) for source in (SETUP, *sources)]
    write(notebook, folder / "mine.ipynb")
    lab.open(page, f"{folder.name}/mine.ipynb")
    return [page.locator(".jp-CodeCell", has_text=source.splitlines()[-1]).last for source in sources]


def click(cell, name):
    cell.get_by_role("button", name=re.compile(f"^{name}")).first.click()


def hand_in(page, cell, inbox):
    click(cell, "제출할 기록 파일 만들기")
    with page.expect_download() as download:
        cell.get_by_role("link", name="내려받기").click()
    download.value.save_as(inbox / download.value.suggested_filename)


def test_from_a_prediction_to_the_class_summary(lab, page, folder, tmp_path):
    code = 'check("03-2", lambda y, score, threshold: y[score >= threshold].mean())'
    sources = [f'ask("{PREDICTION}")', f'ask("{PREDICTION}-result")', 'ask("03-1")', 'ask("03-4")', code, "progress()"]
    predicted, outcome, number, choice, _, progress = open_cells(lab, page, folder, *sources)
    run_all(page)

    expect(outcome).to_contain_text("답하면 여기에")
    click(predicted, "B")
    expect(predicted).to_contain_text("내 예상: B.")
    expect(outcome).to_contain_text("실제로는")

    number.get_by_role("textbox", name="답").fill("50/80")
    for _ in range(2):
        page.keyboard.press("Enter")
        expect(number).to_contain_text("[다시 보기]")
        expect(number.get_by_role("textbox", name="답")).to_be_focused()
    for typed, said in [("25", "25%라는 뜻인가요"), ("25%", "[정답]")]:
        number.get_by_role("textbox", name="답").fill(typed)
        page.keyboard.press("Enter")
        expect(number).to_contain_text(said)
    click(number, "풀이")
    expect(number.locator(".clf-panel")).to_be_visible()
    choice.get_by_role("button", name="B.").focus()
    page.keyboard.press("Shift+Tab")
    page.keyboard.press("Enter")
    expect(choice).to_contain_text("[정답]")
    expect(progress).to_contain_text("고쳐서 맞힘")  # Follows each answer without being run again.

    before = (folder / record.FILE_NAME).read_bytes()
    assert [entry.answer for entry in parse(before).entries][1:] == ["B", ["50/80"], ["25%"], "A"]
    page.evaluate("jupyterapp.shell.currentWidget.sessionContext.restartKernel()")
    run_all(page)
    expect(number).to_contain_text("[정답] 앞서 낸 답입니다")
    expect(number.get_by_role("textbox", name="답")).to_have_value("25%")
    expect(predicted).to_contain_text("앞서 남긴 예상")
    assert (folder / record.FILE_NAME).read_bytes() == before

    progress.get_by_role("textbox", name="이름").fill("김하나")
    hand_in(page, progress, tmp_path)
    progress.locator("li a").first.click()
    section = bank.topics()[bank.question("03-1").topic].section
    expect(page.get_by_role("heading", name=section).first).to_be_in_viewport()

    summary = class_summary(tmp_path)
    page.goto(summary.path.as_uri(), wait_until="load")
    expect(page.locator("#learners tbody tr")).to_contain_text(["김하나"])
    assert list(summary.table.loc[0, ["03-1", "03-2", "03-4", "남긴 예상"]]) == ["X→O", "X", "O", 1]


def test_a_quiz_on_a_phone(lab, page, folder, tmp_path):
    choice, sheet = open_cells(lab, page, folder, 'ask("01-4")', 'quiz("1주차", "이 두리", lessons=1, n=2)')
    command(page, "application:toggle-left-area")
    page.set_viewport_size({"width": 390, "height": 720})
    run_all(page)
    expect(sheet).to_contain_text("2번")
    cut_off = (
        "all => all.filter(e => e.scrollWidth > e.clientWidth + 1 || e.getBoundingClientRect().right > 390).length"
    )
    expect(choice.locator(".clf-option")).to_have_count(3)
    assert page.locator(".clf-box button, .clf-box input, .clf-box").evaluate_all(cut_off) == 0

    question = next(
        each for item in quiz_items("1주차", "이두리", 1, 2) if not isinstance(each := item.look_up(), Choice)
    )
    sheet.locator(".clf-box input").first.fill(str(ranges.values(question.answer)[0]))
    click(sheet, "답 저장")
    expect(sheet).to_contain_text("저장한 답:")
    expect(sheet).not_to_contain_text("[정답]")
    hand_in(page, sheet, tmp_path)
    assert class_summary(tmp_path).table[["이름", "퀴즈 1주차"]].values.tolist() == [["이 두리", 1]]


def test_shift_enter_steps_on_after_answering(lab, page, folder):
    choice, number, _, practice = open_cells(lab, page, folder, 'ask("03-4")', 'ask("03-1")', "1 + 1", "practice(1)")
    page.locator(".jp-CodeCell .cm-content").first.click()
    for _ in range(2):
        page.keyboard.press("Shift+Enter")
    click(choice, "A")
    expect(choice).to_contain_text("[정답]")
    for _ in range(2):
        page.keyboard.press("Shift+Enter")
    number.get_by_role("textbox", name="답").click()
    page.keyboard.type("0.25")
    page.keyboard.press("Shift+Enter")
    expect(number).to_contain_text("[정답]")
    expect(number.get_by_role("button", name="확인")).to_be_focused()
    for _ in range(3):
        page.keyboard.press("Shift+Enter")
    click(practice, "다음 문제")
    expect(practice).to_contain_text("연습 2/5")
