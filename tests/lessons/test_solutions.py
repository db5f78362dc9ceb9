"""Every question stands in its lesson, and every model solution passes when run there."""

import re

import pytest
from running import run_solved

from clf_course.questions import bank
from clf_course.questions.kinds import Prediction, Task
from tools.lessons import lesson_paths, read

pytestmark = pytest.mark.parametrize("path", lesson_paths(), ids=lambda path: path.stem)
# What the words of each model solution promise that its code prints.
PRINTS = {
    "00-4": "740",
    "01-3": "0.949",
    "02-2": "103",
    "02-3": "[[4463    9]\n [ 226   16]]",
    "03-2": "0.603",
    "04-2": "0.667",
    "05-3": "FPR 0.2 TPR 1.0",
    "06-3": "1198000 원",
    "07-2": "3.0 배",
    "08-3": "실제 구매율 0.6",
    "09-2": "0.446 0.737",
    "09-3": "900 명",
    "10-3": "0.778",
    "11-3": "2041 명",
    "12-2": "500000 원",
    "12-4": "5249 명",
    "13-2": "0.25",
    "14-4": "0.21",
}


def test_each_question_is_asked_once(path):
    asked = re.findall(r'^ask\("([^"]+)"\)', "\n".join(cell.source for cell in read(path).cells), re.MULTILINE)
    questions = bank.questions(int(path.name[:2]))
    results = [f"{key}-result" for key, question in questions.items() if isinstance(question, Prediction)]
    assert sorted(asked) == sorted([*questions, *results])


def test_each_topic_links_to_a_heading(path):
    prose = "\n".join(cell.source for cell in read(path).cells if cell.cell_type == "markdown")
    headings = re.findall(r"^#+ (.+)", prose, re.MULTILINE)
    assert [topic for topic in bank.topics(int(path.name[:2])).values() if topic.section not in headings] == []


def test_only_what_follows_the_summary_is_optional(path):
    sources = [cell.source for cell in read(path).cells]
    extras = "\n".join(sources[sources.index("progress()") :])
    for key, question in bank.questions(int(path.name[:2])).items():
        assert question.optional == (f'ask("{key}")' in extras), key


@pytest.mark.filterwarnings("error:Glyph .* missing from font")
def test_model_solutions_pass_in_the_learners_cell(path):
    lesson, questions = run_solved(path.name[:2]), bank.questions(int(path.name[:2]))
    assert lesson.solved.keys() == {key for key, question in questions.items() if getattr(question, "code", "")}
    for key, printed in lesson.solved.items():
        assert re.findall(r"\[(정답|다시 보기|풀기 전|확인 필요)\]", printed) == ["정답"], (key, printed)
        assert isinstance(questions[key], Task) or f"\n{PRINTS[key]}\n" in f"\n{printed}\n", key
