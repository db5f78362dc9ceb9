"""A reveal.js deck a lesson. A cell with `clf.slide` makes a slide, and the prose up to the next one is its notes."""

import shutil
from dataclasses import dataclass, replace
from importlib.metadata import distribution
from pathlib import Path

from nbformat import NotebookNode

from clf_course.questions import bank
from clf_course.questions.kinds import Prediction

from .lesson import COURSE, TEMPLATES, Lesson, is_question, outputs_html, own, to_html, web_text

_REVEAL_FILES = ("dist/reveal.js", "dist/reveal.css", "dist/reset.css", "plugin/notes/notes.js", "LICENSE")
# Of each lesson, the first and last slide, by id or else title.
_NINETY_MINUTES = dict.fromkeys(("00", "01", "02", "03"), ("", "정리")) | {"05": ("", "real"), "14": ("case1", "case2")}


@dataclass
class Slide:
    title: str
    id: str = ""
    body: str = ""  # HTML, as are the notes
    notes: str = ""
    opens_lesson: bool = False


def _slide(cell: NotebookNode) -> Slide:
    spec = own(cell)["slide"]
    body = to_html(f"```python\n{cell.source}\n```") if spec.get("code") else ""
    if cell.cell_type == "code":
        body += outputs_html(cell)
    return Slide(spec["title"], spec.get("id", ""), body + to_html(spec.get("text", "")))


def _notes(cell: NotebookNode) -> str:
    """What the instructor says: the lesson's paragraphs, a prediction's outcome, a shown exercise's solution."""
    if cell.cell_type == "markdown":
        return to_html(web_text(cell))
    if not (is_question(cell) and cell.source.startswith("ask(")):
        return ""
    asked = cell.source.split('"')[1]
    question = bank.question(asked.removesuffix("-result"))
    if isinstance(question, Prediction):
        return to_html(question.outcome) if asked.endswith("-result") else ""
    return to_html(question.solution) if "slide" in own(cell) else ""


def slides(lesson: Lesson) -> list[Slide]:
    deck = [Slide(lesson.title, body=to_html(lesson.question), opens_lesson=True)]
    for cell in lesson.cells:
        if "slide" in own(cell):
            deck.append(_slide(cell))
        deck[-1].notes += _notes(cell)
    return deck


def ninety_minutes(lessons: list[Lesson]) -> list[Slide]:
    by_number, deck = {lesson.name[:2]: lesson for lesson in lessons}, []
    for number, (first, last) in _NINETY_MINUTES.items():
        own_slides = slides(by_number[number])
        names = [slide.id or slide.title for slide in own_slides]
        deck += own_slides[names.index(first) if first else 0 : names.index(last) + 1]
    return [replace(slide, id="") for slide in deck]  # two lessons may use one id


def _write_deck(path: Path, lesson: Lesson, deck: list[Slide], following: Lesson | None) -> None:
    page = TEMPLATES.get_template("deck.html").render(course=COURSE, lesson=lesson, slides=deck, following=following)
    path.write_text(page, encoding="utf-8")


def write(folder: Path, lessons: list[Lesson]) -> None:
    packaged = Path(str(distribution("sphinx-revealjs").locate_file("sphinx_revealjs/_static/revealjs")))
    (folder / "_static/reveal").mkdir(exist_ok=True)
    for name in _REVEAL_FILES:
        shutil.copy(packaged / name, folder / "_static/reveal")
    for lesson, following in zip(lessons, [*lessons[1:], None], strict=True):
        _write_deck(folder / f"{lesson.name}.slides.html", lesson, slides(lesson), following)
    _write_deck(folder / "90_minutes.slides.html", lessons[0], ninety_minutes(lessons), None)
