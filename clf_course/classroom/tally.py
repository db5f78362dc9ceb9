"""What a class found hard, and what it expected."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from clf_course.questions import bank, homework
from clf_course.questions.kinds import Prediction
from clf_course.tutor.controls import plain
from clf_course.tutor.entries import Item
from clf_course.tutor.history import Tries, answer_text
from clf_course.tutor.marking import UNNAMED, Status
from helpers.errors import InputError
from helpers.typed import read_number

from .learners import Learner


@dataclass
class Difficulty:
    """A lesson's question, or all the variants of one generator."""

    label: str
    topic: str
    tried: set[str] = field(default_factory=set)
    missed: defaultdict[str, set[str]] = field(default_factory=lambda: defaultdict(set))  # each one's mistakes

    def commonest(self) -> list[tuple[str, int]]:
        return Counter(mistake for made in self.missed.values() for mistake in sorted(made)).most_common(3)


def name_of(question_id: str) -> str:
    return homework.NAMES.get(question_id, question_id)


def label(tries: Tries) -> str:
    item = tries.entries[0].item
    source = item.question or (f"퀴즈 {item.quiz.code}:" if item.quiz else "연습:")
    return homework.NAMES.get(item.question) or f"{source} {getattr(tries.question, 'title', '')}"


def difficulties(learners: Sequence[Learner]) -> list[Difficulty]:
    """Most learners wrong first. A quiz counts the last answer and all else the first, made before any feedback."""
    found: dict[object, Difficulty] = {}
    for learner in learners:
        for item, tries in learner.history.tries.items():
            if isinstance(tries.question, Prediction):
                continue
            key = item.question, item.generator, item.quiz and item.quiz.code
            difficulty = found.setdefault(key, Difficulty(label(tries), tries.question.topic))
            difficulty.tried.add(learner.name)
            counted = -1 if item.quiz else 0
            verdict = tries.verdicts[counted]
            if verdict.status is not Status.RIGHT:
                unnamed = f"적은 답: {answer_text(tries.answers[counted])}" if item.question else "그 밖의 오답"
                difficulty.missed[learner.name].add(unnamed if verdict is UNNAMED else verdict.message)
    return sorted((each for each in found.values() if each.missed), key=lambda each: -len(each.missed))


def _distribution(question: Prediction, answers: list[str]) -> Counter[str]:
    """Numbers in their order, and written by us: what a learner typed is never put on a shared screen."""
    if question.options:
        return Counter({f"{letter}. {plain(text)}": answers.count(letter) for letter, text in question.options.items()})
    values = []
    for typed in answers:
        with suppress(InputError):
            values.append(float(f"{read_number(typed, question.unit):.3g}"))
    scale, unit = {"비율": (100, "%"), "%p": (100, "%p")}.get(question.unit, (1, question.unit))
    return Counter(f"{value * scale:,.10g}{unit}" for value in sorted(values))


def predictions(learners: Sequence[Learner]) -> dict[str, Counter[str]]:
    """How many expected what, for each prediction that anyone made. The one that was made last comes first."""
    asked = {key: question for key, question in bank.questions().items() if isinstance(question, Prediction)}
    firsts = [tries.entries[0] for learner in learners for tries in learner.history.answered(map(Item, asked))]
    answers = defaultdict(list)
    for entry in sorted(firsts, key=lambda entry: entry.time, reverse=True):
        answers[entry.item.question].append(entry.answer)
    return {key: _distribution(asked[key], said) for key, said in answers.items()}
