"""`quiz`: the same topics for a class, with other numbers for each learner."""

import unicodedata
from collections import Counter
from collections.abc import Sequence
from itertools import cycle, islice
from typing import Any

import ipywidgets as widgets

from clf_course.questions import bank
from clf_course.questions.kinds import Number
from clf_course.tutor.asking import earlier, save
from clf_course.tutor.controls import inputs, row
from clf_course.tutor.drills import Lessons, as_count, as_lessons, spread, stable_number, wording
from clf_course.tutor.history import answer_text
from clf_course.tutor.marking import Status, question_back
from clf_course.tutor.output import notice, show_controls
from clf_course.tutor.record import Item, Paper, same_name
from clf_course.tutor.standing import hand_in_box
from helpers.errors import InputError


def quiz_items(code: str, name: str, lessons: Lessons, n: int) -> list[Item]:
    for label, value in (("code에는 강사가 알려 준 퀴즈 코드를", code), ("name에는 내 이름을", name)):
        if not isinstance(value, str | int) or not str(value).strip():
            raise InputError(f'{label} 넣어 주세요. 예: quiz("1주차", "김하나"). 받은 값: {value!r}')
    chosen = as_lessons(lessons)
    paper = Paper(same_name(str(code)), same_name(str(name)), as_count(n), ",".join(map(str, chosen)))
    names = islice(cycle(spread(chosen, paper.code)), paper.size)
    items, repeats = [], Counter[str]()
    for generator in sorted(names, key=list(bank.generators()).index):
        repeats[generator] += 1
        seed = stable_number("quiz", paper.code, paper.name, generator, repeats[generator])
        items.append(Item(generator=generator, seed=seed, quiz=paper))
    return items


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
    parts = [wording(heading, question), *controls.above, row(*controls.beside), message]
    return widgets.VBox(parts, layout={"margin": "0 0 14px"})


def _quiz_sheet(items: Sequence[Item], code: str, name: str) -> widgets.Widget:
    rules = (
        f"퀴즈 {code}, {name}. 문제마다 답을 저장하세요. 고쳐서 다시 저장하면 마지막 답으로 채점합니다. "
        "정답 여부는 보여 주지 않습니다. 나누어떨어지지 않으면 식을 그대로 적거나 소수 셋째 자리까지 적으세요."
    )
    boxes = [_quiz_box(item, f"{place}번") for place, item in enumerate(items, 1)]
    return widgets.VBox([widgets.HTML(notice(rules)), *boxes, hand_in_box(name, items)])


def quiz(code: str, name: str, *, lessons: Lessons = None, n: int = 10) -> None:
    """퀴즈를 냅니다. code가 같으면 주제가 같고, 숫자는 name마다 다릅니다. 정답은 알려 주지 않습니다."""
    items = quiz_items(code, name, lessons, n)
    show_controls(_quiz_sheet(items, code, unicodedata.normalize("NFC", str(name)).strip()), "퀴즈와 저장한 답이")
