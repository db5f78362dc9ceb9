"""Questions as JSON, for pages that mark without a kernel. See docs/maintaining.md."""

from dataclasses import asdict
from typing import Any

from clf_course.questions import bank
from clf_course.questions.kinds import Choice, Exercise, Number, Prediction, Question, Task
from clf_course.tutor.asking import worked_solution
from clf_course.tutor.controls import EXAMPLES, labels, plain
from clf_course.tutor.entries import VERSION
from clf_course.tutor.marking import ABOVE_ONE, COUNTED_UNITS, UNNAMED, bands, mark_choice
from clf_course.tutor.output import to_html
from clf_course.tutor.tasks import shuffled_lines

from ..lessons import recipes


def _solution(question: Exercise) -> str:
    """A task's code runs anywhere, after the page's examples. Any other needs the notebook."""
    if not isinstance(question, Task):
        return to_html(worked_solution(question))
    code = f"```python\n{recipes.plain(question.code)}\n```"
    return f"{to_html(question.solution)}<div class='tag-copyable'>{to_html(code)}</div>"


def export_question(question: Question) -> dict[str, Any]:
    """`text`, `hint`, `solution` and `outcome` are HTML; every other string is plain text."""
    exported: dict[str, Any] = {"kind": type(question).__name__.lower(), "topic": question.topic}
    exported["optional"] = question.optional
    exported["text"] = to_html(question.text)
    if isinstance(question, Prediction):
        exported |= {"outcome": to_html(question.outcome), "most": question.most}
    else:
        exported |= {"title": question.title, "hint": to_html(question.hint), "solution": _solution(question)}
    if isinstance(question, Task):
        exported["lines"] = to_html(shuffled_lines(question))
    if isinstance(question, Prediction | Choice):
        exported["options"] = {letter: plain(text) for letter, text in question.options.items()}
    if isinstance(question, Prediction | Number):
        exported |= {"unit": question.unit, "labels": labels(question), "example": EXAMPLES.get(question.unit, "")}
    if isinstance(question, Choice):
        exported["verdicts"] = {letter: asdict(mark_choice(question, letter)) for letter in question.options}
    if isinstance(question, Number):
        exported["bands"] = [{"ranges": spans, "verdict": asdict(verdict)} for spans, verdict in bands(question)]
        exported["otherwise"] = asdict(UNNAMED)
    return exported


def export(variants: int = 0) -> dict[str, Any]:
    """Everything that a page needs, with the seeds below `variants` of each generator."""
    course: dict[str, Any] = {"clf_record": VERSION, "questions": {}, "topics": {}, "practice": {}}
    course |= {"above_one": ABOVE_ONE, "counted_units": COUNTED_UNITS}
    for lesson in bank.lessons():
        for key, question in bank.questions(lesson).items():
            course["questions"][key] = {"lesson": lesson, **export_question(question)}
        for key, topic in bank.topics(lesson).items():
            course["topics"][key] = {"lesson": lesson, **asdict(topic)}
        for name in bank.generators(lesson):
            drawn = [export_question(bank.variant(name, seed)) for seed in range(variants)]
            course["practice"][name] = {"lesson": lesson, "topic": bank.topic_of_generator(name), "variants": drawn}
    return course
