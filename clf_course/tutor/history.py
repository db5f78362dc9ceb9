"""A record marked afresh from its raw answers: what was tried, and which topics are still weak."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from clf_course.questions import bank, ranges
from clf_course.questions.kinds import Choice, Function, Number, Prediction, Question, Task

from . import record
from .entries import Entry, Item
from .functions import mark_function, shown
from .marking import Status, Verdict, mark_choice, mark_number
from .tasks import mark_task

# A class gives the same few answers over and over, and a learner's record is marked again after each answer.
_verdicts: dict[tuple[Item, str], Verdict] = {}


def _is_list_of(answer: Any, size: int, *types: type) -> bool:
    return isinstance(answer, list) and len(answer) == size and all(type(part) in types for part in answer)


def mark(question: Question, answer: Any) -> Verdict:
    """Raises ValueError for an answer of a shape that this question never records."""
    match question, answer:
        case Prediction(), str() if not question.options or answer in question.options:
            return Verdict(Status.BLANK, "")
        case Choice(), str():
            return mark_choice(question, answer)
        case Number(), _ if _is_list_of(answer, len(ranges.values(question.answer)), str, int, float):
            return mark_number(question, answer)
        case Function(), {"results": results} if _is_list_of(results, len(question.trials), str, list):
            return mark_function(question, results)
        case Task(), {"finding": str(finding)}:
            return mark_task(question, finding)
    raise ValueError(answer)


def answer_text(answer: Any) -> str:
    if isinstance(answer, dict):
        return "코드"
    return answer if isinstance(answer, str) else ", ".join(map(shown, answer))


@dataclass(slots=True)
class Tries:
    """Every answer to one question, oldest first."""

    question: Question
    entries: list[Entry]
    verdicts: list[Verdict]

    @property
    def answers(self) -> list[Any]:
        return [entry.answer for entry in self.entries]

    @property
    def first_right(self) -> bool:
        return self.verdicts[0].status is Status.RIGHT

    @property
    def last_right(self) -> bool:
        return self.verdicts[-1].status is Status.RIGHT


@dataclass
class History:
    tries: dict[Item, Tries] = field(default_factory=dict)  # In the order of first tries.
    unknown: int = 0  # Answers that fit no question of this release.

    def exercises(self) -> dict[Item, Tries]:
        """Lessons' exercises and practice. Never quizzes, whose verdicts a learner must not be able to infer."""
        marked = self.tries.items()
        return {item: tries for item, tries in marked if not item.quiz and not isinstance(tries.question, Prediction)}

    def practised(self) -> list[Tries]:
        return [tries for item, tries in self.exercises().items() if item.generator]

    def answered(self, items: Iterable[Item]) -> list[Tries]:
        return [self.tries[item] for item in items if item in self.tries]

    def begun(self) -> list[int]:
        """The lesson of each question that has an answer, oldest first."""
        return [bank.lesson_of_question(item.question) for item in self.tries if item.question in bank.questions()]

    def to_review(self) -> dict[str, Tries]:
        """Topics missed at a first try, newest first, until a fresh question on each is right at the first try.

        A topic with no fresh questions is cleared by mending the answer.
        """
        drilled = set(map(bank.topic_of_generator, bank.generators()))
        weak: dict[str, Tries] = {}
        for item, tries in self.exercises().items():
            topic = tries.question.topic
            if topic not in bank.topics():  # an instructor's own question
                continue
            missed = not (tries.first_right if topic in drilled else tries.last_right)
            if missed or item.generator:
                weak.pop(topic, None)
            if missed:
                weak[topic] = tries
        return dict(reversed(weak.items()))


def replay(entries: Iterable[Entry]) -> History:
    history = History()
    for entry in entries:
        key = entry.item, repr(entry.answer)
        try:
            tries = history.tries.get(entry.item) or Tries(entry.item.look_up(), [], [])
            verdict = _verdicts.get(key) or _verdicts.setdefault(key, mark(tries.question, entry.answer))
        except (ValueError, TypeError, KeyError, OverflowError):
            history.unknown += 1
        else:
            tries.entries.append(entry)
            tries.verdicts.append(verdict)
            history.tries[entry.item] = tries
    return history


def earlier(item: Item) -> Tries | None:
    """The learner's own."""
    return replay(record.answers(item)).tries.get(item)


def save(item: Item, answer: Any) -> str:
    """Record an answer unless it repeats the last one. Returns a sentence if saving failed."""
    tries = earlier(item)
    return "" if tries and tries.answers[-1] == answer else record.add(item, answer)
