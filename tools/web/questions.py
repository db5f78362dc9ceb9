"""The questions as a script, since a page opened from file:// may not fetch JSON."""

import json
import re
from itertools import pairwise
from pathlib import Path
from typing import Any

from nbformat import NotebookNode, v4

from clf_course.questions import bank
from clf_course.questions.kinds import Function, Number, Task

from .export import export
from .lesson import Lesson, outputs_html

VARIANTS = 12  # of each practice generator


def _code_exercise(cell: NotebookNode) -> str | None:
    """The id of the question that the learner answers in this cell."""
    checked = re.search(r'check\("(.+?)"', cell.source)
    return checked[1] if checked and "exercise" in cell.metadata.get("tags", []) else None


def _solution_cell(key: str) -> NotebookNode:
    """As a learner who has solved it would leave the lesson, so that a later step can build on it."""
    question = bank.questions()[key]
    assert isinstance(question, Function | Number | Task)
    source = re.sub(r"(?m)^check\(.*", "", question.code)
    own = {"alt": f"풀이가 그린 그림: {question.title}"}
    return v4.new_code_cell(source, metadata={"tags": ["solution"], "clf": own})  # type: ignore[no-any-return]


def add_solutions(notebook: NotebookNode) -> NotebookNode:
    """Follow each code exercise with its model solution, for the page to show what that prints and draws."""
    cells = []
    for cell in notebook.cells:
        key = _code_exercise(cell)
        cells += [cell, _solution_cell(key)] if key else [cell]
    notebook.cells = cells
    return notebook


def _describe_code_exercises(questions: dict[str, Any], lesson: Lesson) -> None:
    for cell, solution in pairwise(lesson.notebook.cells):
        if key := _code_exercise(cell):
            question = questions[key]
            question["needs_code"] = True
            if printed := outputs_html(solution):
                question["solution"] += f"<div class='clf-result'><b>실행 결과</b>{printed}</div>"
            if question["kind"] != "number":
                question["starter"] = cell.source.partition("check(")[0].rstrip()


def write(path: Path, lessons: list[Lesson]) -> None:
    course = export(VARIANTS)
    course["lessons"] = {
        int(lesson.name[:2]): {"page": f"{lesson.name}.html", "title": lesson.title} for lesson in lessons
    }
    for lesson in lessons:
        _describe_code_exercises(course["questions"], lesson)
    path.write_text(f"var clfCourse = {json.dumps(course, ensure_ascii=False)};\n", encoding="utf-8")
