"""Time of class_summary on 200 simulated learners who did the whole course, beside only parsing their files."""

import json
import random
import tempfile
import timeit
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Any

from clf_course.classroom.quiz import quiz_items
from clf_course.classroom.summary import class_summary
from clf_course.questions import bank, ranges
from clf_course.questions.kinds import Choice, Function, Number, Question, Task
from clf_course.tutor.drills import practice_items
from clf_course.tutor.entries import VERSION, Item
from clf_course.tutor.functions import run

LEARNERS = 200


def _tries(question: Question, rng: random.Random) -> list[Any]:
    """The right answer, after a named mistake four times in ten."""
    answers: list[Any]
    if isinstance(question, Number):
        numbers = [rng.choice(list(question.mistakes)), question.answer]
        answers = [[f"{value * 10:f}/10" for value in ranges.values(number)] for number in numbers]
    elif isinstance(question, Choice):
        answers = [rng.choice(list(question.options)), question.answer]
    elif isinstance(question, Function):
        functions = rng.choice(question.mistakes)[0], question.answer
        answers = [{"results": run(question, function)} for function in functions]
    elif isinstance(question, Task):
        answers = [{"finding": rng.choice([*question.mistakes, "other"])}, {"finding": "right"}]
    else:
        return [rng.choice(list(question.options) or ["50%"])]
    return answers if rng.random() < 0.4 else answers[1:]


def write_class(folder: Path, learners: int) -> int:
    """Each learner answers every question, 20 practice questions and a quiz of 10. Returns the number of answers."""
    rng, time, total = random.Random(0), datetime(2026, 3, 2, tzinfo=UTC), 0
    for number in range(learners):
        name, lines = f"학습자 {number + 1:03}", []
        items = [*map(Item, bank.questions()), *practice_items(bank.lessons(), 20, number)]
        for item in items + quiz_items("중간", name, None, 10):
            for answer in _tries(item.look_up(), rng):
                time += timedelta(seconds=1)
                lines.append({"time": time.isoformat(), **item.fields(), "answer": answer})
        total += len(lines)
        text = "\n".join(json.dumps({"clf_record": VERSION, **line}) for line in [*lines, {"name": name}])
        (folder / f"{number}.jsonl").write_text(text, encoding="utf-8")
    return total


def measure() -> list[tuple[str, str]]:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        answers, files = write_class(folder, LEARNERS), list(folder.iterdir())
        parsing = timeit.timeit(
            lambda: [list(map(json.loads, file.read_bytes().splitlines())) for file in files], number=1
        )
        ours = timeit.timeit(lambda: class_summary(folder), setup="gc.enable()", number=1)
    return [(f"class_summary, {LEARNERS}명의 답 {answers:,}개", f"{ours:.1f}초 (JSON 읽기만의 {ours / parsing:.0f}배)")]
