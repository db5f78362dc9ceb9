"""`practice`: which generated questions to put, and the box that puts them."""

import hashlib
import random
import re
from collections.abc import Iterable, Iterator
from html import escape
from itertools import cycle, islice
from numbers import Integral

import ipywidgets as widgets

from clf_course.questions import bank
from clf_course.questions.kinds import Choice, Number
from helpers import frontend
from helpers.errors import InputError

from . import record
from .asking import exercise_box
from .controls import button, row
from .entries import Item
from .history import earlier, replay
from .keeping import show_carrying
from .output import notice, show_controls, show_placeholder, to_html

Lessons = int | str | Iterable[int | str] | None
_CORE_LESSONS = range(1, 6)
_MOST = 50


def named_lessons(lessons: Lessons) -> list[int]:
    parts = lessons if isinstance(lessons, Iterable) and not isinstance(lessons, str) else str(lessons).split(",")
    spans = [re.fullmatch(r"\s*(\d\d?)\s*(?:[-~]\s*(\d\d?))?\s*", str(part)) for part in parts]
    numbers = [range(int(span[1]), int(span[2] or span[1]) + 1) if span else () for span in spans]
    if not numbers or not all(each and set(each) <= set(bank.lessons()) for each in numbers):
        raise InputError(f'lessons에는 3, "1-3", [1, 2, 15]처럼 있는 강의 번호를 적어 주세요. 받은 값: {lessons!r}')
    return sorted({number for each in numbers for number in each})


def drilled_lessons(lessons: Lessons) -> list[int]:
    """Of the named lessons, or of all, those that have generators."""
    offered = [lesson for lesson in bank.lessons() if bank.generators(lesson)]
    chosen = offered if lessons is None else [lesson for lesson in named_lessons(lessons) if lesson in offered]
    if not chosen:
        raise InputError(f"새 문제가 있는 강의 번호는 {', '.join(map(str, offered))}입니다. 받은 값: {lessons!r}")
    return chosen


def as_count(n: object) -> int:
    if not isinstance(n, Integral) or not 1 <= int(n) <= _MOST:
        raise InputError(f"n에는 문제 수를 1부터 {_MOST}까지의 정수로 넣어 주세요. 받은 값: {n!r}")
    return int(n)


def stable_number(*parts: object) -> int:
    """The same number for the same parts, on every machine and Python."""
    return int.from_bytes(hashlib.sha256("\n".join(map(str, parts)).encode()).digest()[:6])


def spread(lessons: Iterable[int], salt: object) -> list[str]:
    """The lessons' generators, shuffled by `salt` and dealt so that the lessons take turns."""
    turns: dict[str, tuple[int, int]] = {}
    for lesson in lessons:
        shuffled = sorted(bank.generators(lesson), key=lambda name: stable_number(salt, name))
        turns |= {name: (turn, stable_number(salt, name)) for turn, name in enumerate(shuffled)}
    return sorted(turns, key=turns.__getitem__)


def _weak_first(salt: object) -> list[str]:
    """One generator for each weak topic, then those of the lessons that the learner has begun."""
    history = replay(record.read().entries)
    weak, shuffled = [], spread(bank.lessons(), salt)
    for topic in history.to_review():
        on_topic = [name for name in shuffled if bank.topic_of_generator(name) == topic]
        weak += (on_topic or spread([bank.lesson_of_topic(topic)], salt))[:1]
    return list(dict.fromkeys(weak + (spread(set(history.begun()), salt) or spread(_CORE_LESSONS, salt))))


def practice_items(lessons: Lessons, n: int, seed: int | None) -> list[Item]:
    salt = random.SystemRandom().getrandbits(64) if seed is None else seed
    names = _weak_first(salt) if lessons is None else spread(drilled_lessons(lessons), salt)
    dealt = enumerate(islice(cycle(names), as_count(n)))
    return [Item(generator=name, seed=stable_number("practice", salt, place)) for place, name in dealt]


def wording(heading: str, question: Number | Choice) -> widgets.HTML:
    return widgets.HTML(f"<p><b>{escape(heading)}. {escape(question.title)}</b></p>{to_html(question.text)}")


def _screens(lessons: Lessons, n: int, seed: int | None) -> Iterator[tuple[list[widgets.Widget], str]]:
    """Each question, then the score, then a new round: what is shown, and the words of the button that leads on."""
    while True:
        items = practice_items(lessons, n, seed)
        for place, item in enumerate(items, 1):
            question = bank.variant(item.generator, item.seed)
            shown = [wording(f"연습 {place}/{n}", question), exercise_box(item, question)]
            yield shown, "다음 문제" if place < n else "결과 보기"
        tried = [tries for item in items if (tries := earlier(item))]
        right = sum(tries.first_right for tries in tried)
        score = f"{n}문제 가운데 {len(tried)}문제에 답했고, {right}문제를 첫 시도에 맞혔습니다."
        yield [widgets.HTML(notice(score))], "새 문제로 한 번 더"
        seed = None


def practice(lessons: Lessons = None, n: int = 5, *, seed: int | None = None) -> None:
    """숫자가 매번 바뀌는 문제를 n개 냅니다.

    lessons는 3이나 [1, 2, 3] 같은 강의 번호입니다. 생략하면 내가 틀린 주제부터 냅니다.
    lessons와 seed가 같으면 누구에게나 같은 문제가 나옵니다.
    """
    chosen = None if lessons is None else drilled_lessons(lessons)
    if not frontend.current().is_live:
        show_placeholder("practice", lessons=",".join(map(str, chosen or [])), n=as_count(n))
        return

    def advance() -> None:
        stage.children, onward.description = next(screens)

    screens, stage, onward = _screens(chosen, as_count(n), seed), widgets.VBox(), button("", advance)
    advance()
    beside = show_carrying("**새 문제 연습**", "practice", lambda item: bool(item.generator) and not item.quiz)
    show_controls([stage, row(onward), *beside], "숫자가 매번 바뀌는 연습 문제가")
