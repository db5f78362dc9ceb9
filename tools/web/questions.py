"""The questions as a script, since a page opened from file:// may not fetch JSON."""

import json
import re
from html import escape
from pathlib import Path

import numpy as np

from helpers._learning import bank
from helpers._learning.questions import Function, Number
from helpers._learning.web import export

from .lesson import Lesson

VARIANTS = 12  # of each practice generator


def _written(value: object) -> str:
    return ", ".join(f"{round(float(number), 3):,.10g}" for number in np.ravel(np.asarray(value)))


def result_of_solution(question: Function | Number) -> str:
    """What the model solution gives. The lesson tests run that code and find these values."""
    if isinstance(question, Number):
        return _written(question.answer)
    (name,) = re.findall(r"check\(.+, (\w+)\)", question.code)
    trial = question.trials[0]
    value = question.answer(*(np.array(part) if isinstance(part, list) else part for part in trial))
    return f"{name}({', '.join(map(str, trial))}) → {_written(value)}"


def _starters(lessons: list[Lesson]) -> dict[str, str]:
    """By question, the unfinished function that the notebook gives the learner."""
    cells = [
        cell for lesson in lessons for cell in lesson.notebook.cells if "exercise" in cell.metadata.get("tags", [])
    ]
    found = (re.fullmatch(r'(def .+?)\s+check\("(.+?)".*', cell.source, re.S) for cell in cells)
    return {match[2]: match[1] for match in found if match}


def write(path: Path, lessons: list[Lesson]) -> None:
    course = export(VARIANTS)
    course["lessons"] = {
        int(lesson.name[:2]): {"page": f"{lesson.name}.html", "title": lesson.title} for lesson in lessons
    }
    for key, question in bank.questions().items():
        if isinstance(question, Function | Number) and question.code:
            result = f"<p class='clf-result'>실행 결과: <code>{escape(result_of_solution(question))}</code></p>"
            course["questions"][key]["solution"] += result
            course["questions"][key]["needs_code"] = True
    for key, starter in _starters(lessons).items():
        course["questions"][key]["starter"] = starter
    path.write_text(f"var clfCourse = {json.dumps(course, ensure_ascii=False)};\n", encoding="utf-8")
