"""`practice` and `quiz`: which generated questions to put, and the boxes that put them."""

import hashlib
import random
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from html import escape
from itertools import cycle, islice
from numbers import Integral
from typing import Any

import ipywidgets as widgets

from .._errors import InputError
from . import bank, record
from .asking import ExerciseBox, earlier, save
from .controls import button, inputs, row
from .history import History, answer_text, replay
from .marking import Status, question_back
from .output import notice, on_page, show_controls, show_placeholder, to_html
from .questions import Choice, Number
from .record import Item, Paper, same_name
from .standing import hand_in_box

Lessons = int | str | Iterable[int | str] | None
_CORE_LESSONS = range(1, 6)
_MOST = 50


def _lessons(lessons: Lessons) -> list[int]:
    offered = [lesson for lesson in bank.lessons() if bank.generators(lesson)]
    if lessons is None:
        return offered
    given = list(lessons) if isinstance(lessons, Iterable) and not isinstance(lessons, str) else [lessons]
    numbers = [int(str(lesson)) if str(lesson).strip().isdecimal() else -1 for lesson in given]
    chosen = [lesson for lesson in offered if lesson in numbers]
    if not chosen or not set(numbers) <= set(bank.lessons()):
        raise InputError(
            f"lessons에는 3이나 [1, 2, 3]처럼 강의 번호를 넣어 주세요. "
            f"새 문제가 있는 강의: {', '.join(map(str, offered))}. 받은 값: {lessons!r}"
        )
    return chosen


def _count(n: object) -> int:
    if not isinstance(n, Integral) or not 1 <= int(n) <= _MOST:
        raise InputError(f"n에는 문제 수를 1부터 {_MOST}까지의 정수로 넣어 주세요. 받은 값: {n!r}")
    return int(n)


def _number(*parts: object) -> int:
    """The same number for the same parts, on every machine and Python."""
    return int.from_bytes(hashlib.sha256("\n".join(map(str, parts)).encode()).digest()[:6])


def _spread(lessons: Iterable[int], salt: object) -> list[str]:
    """The lessons' generators, shuffled by `salt` and dealt so that the lessons take turns."""
    turns: dict[str, tuple[int, int]] = {}
    for lesson in lessons:
        shuffled = sorted(bank.generators(lesson), key=lambda name: _number(salt, name))
        turns |= {name: (turn, _number(salt, name)) for turn, name in enumerate(shuffled)}
    return sorted(turns, key=turns.__getitem__)


def _weak_first(history: History, salt: object) -> list[str]:
    """One generator for each weak topic, then those of the lessons that the learner has begun."""
    weak, shuffled = [], _spread(bank.lessons(), salt)
    for topic in history.to_review():
        on_topic = [name for name in shuffled if bank.topic_of_generator(name) == topic]
        weak += (on_topic or _spread([bank.lesson_of_topic(topic)], salt))[:1]
    begun = [lesson for lesson in bank.lessons() if history.in_lesson(lesson)]
    return list(dict.fromkeys(weak + (_spread(begun, salt) or _spread(_CORE_LESSONS, salt))))


def practice_items(lessons: Lessons, n: int, seed: int | None) -> list[Item]:
    salt = random.SystemRandom().getrandbits(64) if seed is None else seed
    names = _weak_first(replay(record.read().entries), salt) if lessons is None else _spread(_lessons(lessons), salt)
    dealt = enumerate(islice(cycle(names), _count(n)))
    return [Item(generator=name, seed=_number("practice", salt, place)) for place, name in dealt]


def quiz_items(code: str, name: str, lessons: Lessons, n: int) -> list[Item]:
    for label, value in (("code에는 강사가 알려 준 퀴즈 코드를", code), ("name에는 내 이름을", name)):
        if not isinstance(value, str | int) or not str(value).strip():
            raise InputError(f'{label} 넣어 주세요. 예: quiz("1주차", "김하나"). 받은 값: {value!r}')
    chosen = _lessons(lessons)
    paper = Paper(same_name(str(code)), same_name(str(name)), _count(n), ",".join(map(str, chosen)))
    names = islice(cycle(_spread(chosen, paper.code)), paper.size)
    items, repeats = [], Counter[str]()
    for generator in sorted(names, key=list(bank.generators()).index):
        repeats[generator] += 1
        seed = _number("quiz", paper.code, paper.name, generator, repeats[generator])
        items.append(Item(generator=generator, seed=seed, quiz=paper))
    return items


def _wording(heading: str, question: Number | Choice) -> widgets.HTML:
    return widgets.HTML(f"<p><b>{escape(heading)}. {escape(question.title)}</b></p>{to_html(question.text)}")


class Practice:
    """One question at a time. After the last, the score; then a new round."""

    def __init__(self, lessons: Lessons, n: int, seed: int | None) -> None:
        self.lessons, self.items, self.place = lessons, practice_items(lessons, n, seed), 0
        self.stage, self.onward = widgets.VBox(), button("", self.advance)
        self.widget = widgets.VBox([self.stage, row(self.onward)])
        self.show()

    def advance(self) -> None:
        self.place += 1
        if self.place > len(self.items):
            self.items, self.place = practice_items(self.lessons, len(self.items), None), 0
        self.show()

    def show(self) -> None:
        total = len(self.items)
        if self.place == total:
            tried = [tries for item in self.items if (tries := earlier(item))]
            right = sum(tries.first_right for tries in tried)
            score = f"{total}문제 가운데 {len(tried)}문제에 답했고, {right}문제를 첫 시도에 맞혔습니다."
            self.stage.children, self.onward.description = [widgets.HTML(notice(score))], "새 문제로 한 번 더"
            return
        item = self.items[self.place]
        question = bank.variant(item.generator, item.seed)
        self.stage.children = [_wording(f"연습 {self.place + 1}/{total}", question), ExerciseBox(item, question).widget]
        self.onward.description = "다음 문제" if self.place + 1 < total else "결과 보기"


def _quiz_box(item: Item, heading: str) -> widgets.Widget:
    question, message = bank.variant(item.generator, item.seed), widgets.HTML()

    def show_saved(problem: str = "") -> None:
        if tries := earlier(item):
            controls.show(tries.answers[-1])
            message.value = notice(f"저장한 답: {answer_text(tries.answers[-1])}{problem}")

    def submit(answer: Any) -> bool:
        if isinstance(question, Number) and (unclear := question_back(answer, question.unit)):
            message.value = notice(f"{unclear} 이 답은 저장하지 않았습니다.", Status.UNCLEAR)
            return False
        show_saved(save(item, answer))
        return True

    controls = inputs(question, "답 저장", submit)
    show_saved()
    parts = [_wording(heading, question), *controls.above, row(*controls.beside), message]
    return widgets.VBox(parts, layout={"margin": "0 0 14px"})


def _quiz_sheet(items: Sequence[Item], code: str, name: str) -> widgets.Widget:
    rules = (
        f"퀴즈 {code}, {name}. 문제마다 답을 저장하세요. 고쳐서 다시 저장하면 마지막 답으로 채점합니다. "
        "정답 여부는 보여 주지 않습니다. 나누어떨어지지 않으면 식을 그대로 적거나 소수 셋째 자리까지 적으세요."
    )
    boxes = [_quiz_box(item, f"{place}번") for place, item in enumerate(items, 1)]
    return widgets.VBox([widgets.HTML(notice(rules)), *boxes, hand_in_box(name, items)])


def practice(lessons: Lessons = None, n: int = 5, *, seed: int | None = None) -> None:
    """숫자가 매번 바뀌는 문제를 n개 냅니다.

    lessons는 3이나 [1, 2, 3] 같은 강의 번호입니다. 생략하면 내가 틀린 주제부터 냅니다.
    lessons와 seed가 같으면 누구에게나 같은 문제가 나옵니다.
    """
    chosen = None if lessons is None else _lessons(lessons)
    if on_page():
        show_placeholder("practice", lessons=",".join(map(str, chosen or [])), n=_count(n))
    else:
        show_controls(Practice(chosen, n, seed).widget, "숫자가 매번 바뀌는 연습 문제가")


def quiz(code: str, name: str, *, lessons: Lessons = None, n: int = 10) -> None:
    """퀴즈를 냅니다. code가 같으면 주제가 같고, 숫자는 name마다 다릅니다. 정답은 알려 주지 않습니다."""
    items = quiz_items(code, name, lessons, n)
    show_controls(_quiz_sheet(items, code, unicodedata.normalize("NFC", str(name)).strip()), "퀴즈와 저장한 답이")
