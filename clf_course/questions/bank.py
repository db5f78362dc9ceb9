"""Every question, topic and practice generator, by id."""

import difflib
import json
import pkgutil
import random
import re
from functools import cache
from importlib import import_module
from types import ModuleType
from typing import Any

from clf_course.lessons import lesson_files
from helpers.errors import InputError

from . import ranges
from .kinds import Choice, Exercise, Generator, Number, Question, Topic

_LESSONS, _PRACTICE = "clf_course.questions", "clf_course.questions.practice"
INSTRUCTORS: dict[str, Exercise] = {}  # of the homework that has been met: see homework.py


@cache
def _modules(package: str) -> dict[int, ModuleType]:
    """lesson03 and the like, by their number."""
    names = sorted(found.name for found in pkgutil.iter_modules(import_module(package).__path__))
    return {int(name[-2:]): import_module(f"{package}.{name}") for name in names if re.fullmatch(r"lesson\d\d", name)}


def _collect(package: str, name: str, lesson: int | None) -> dict[str, Any]:
    collected: dict[str, Any] = {}
    for number, module in _modules(package).items():
        if lesson in (None, number):
            collected |= getattr(module, name)
    return collected


def lessons() -> list[int]:
    return list(_modules(_LESSONS))


@cache
def questions(lesson: int | None = None) -> dict[str, Question]:
    """The questions that one lesson asks, or that all do, in their order."""
    return _collect(_LESSONS, "QUESTIONS", lesson)


@cache
def topics(lesson: int | None = None) -> dict[str, Topic]:
    return _collect(_LESSONS, "TOPICS", lesson)


@cache
def generators(lesson: int | None = None) -> dict[str, Generator]:
    return _collect(_PRACTICE, "GENERATORS", lesson)


@cache
def lesson_of_question(question_id: str) -> int:
    """The lesson that asks it, which its id need not name."""
    return next(lesson for lesson in lessons() if question_id in questions(lesson))


@cache
def lesson_of_topic(topic: str) -> int:
    return next(lesson for lesson in lessons() if topic in topics(lesson))


@cache
def notebook(lesson: int) -> tuple[str, str]:
    """A lesson's file name and its title, such as "03. 정밀도와 재현율"."""
    for path in lesson_files():
        if int(path.name[:2]) == lesson:
            opening = "".join(json.loads(path.read_bytes())["cells"][0]["source"])
            return path.name, re.findall(r"^# (.+)", opening, re.MULTILINE)[0]
    return "", f"{lesson:02}강"


def question(question_id: str) -> Question:
    if question_id in INSTRUCTORS:
        return INSTRUCTORS[question_id]
    if question_id not in questions():
        close = difflib.get_close_matches(re.sub(r"^(?=\d\b)", "0", question_id), questions(), 1) or ["01-1"]
        raise InputError(
            f'문제 번호 {question_id!r}에 해당하는 문제가 없습니다. "{close[0]}"처럼 따옴표와 함께 적어 주세요.'
        )
    return questions()[question_id]


@cache
def variant(name: str, seed: int) -> Number | Choice:
    """The generator's question for this seed, drawn again until no mistake could pass for the key or for another.

    Records keep only the name and the seed, so what this returns must never change.
    """
    rng = random.Random(f"{name}:{seed}")
    for _ in range(100):
        drawn = generators()[name](rng)
        if isinstance(drawn, Choice):
            return drawn
        key = ranges.values(drawn.answer)
        wrong = [ranges.values(mistake) for mistake in drawn.mistakes]
        distinct = len({tuple(round(value, 9) for value in mistake) for mistake in wrong}) == len(wrong)
        if distinct and not any(ranges.overlap(key, mistake) for mistake in wrong):
            return drawn
    raise ValueError(f"{name}: a mistake always equals the key")


@cache
def topic_of_generator(name: str) -> str:
    return variant(name, 0).topic
