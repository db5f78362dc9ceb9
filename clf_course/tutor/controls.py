"""Plain ipywidgets, so that one code serves JupyterLab, Colab's 7.7 and VS Code.

Nothing is ever disabled or hidden under the learner's hand: that would drop the keyboard's focus.
"""

import asyncio
import re
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

import ipywidgets as widgets

from clf_course.questions import ranges
from clf_course.questions.kinds import Choice, Number, Prediction

Submit = Callable[[Any], bool]  # Takes a raw answer, and says whether the learner is done with the question.
EXAMPLES = {"비율": "예: 0.41, 41%, 41/100", "%p": "예: 1.5%p", "원": "예: 35,000 또는 3만 5천 원"}


def button(text: str, action: Callable[[], object], style: str = "") -> widgets.Button:
    made = widgets.Button(description=text, button_style=style)
    made.on_click(lambda _: action())
    return made


def row(*children: widgets.Widget) -> widgets.HBox:
    return widgets.HBox(children).add_class("clf-row")


def text_box(label: str, example: str, action: Callable[[], object]) -> widgets.Text:
    """Calls `action` on Enter, with the whole text.

    The browser reports Enter just before the text, and the text only if it changed: wait a moment for it.
    (Text sent key by key can lag behind Enter on a slow line, and half an answer would be marked.)
    """
    box = widgets.Text(description=label, placeholder=example, continuous_update=False)
    waiting: list[asyncio.TimerHandle] = []

    def finish(*_: object) -> None:
        if waiting:
            waiting.pop().cancel()
            action()

    def on_enter(_: object, content: dict[str, str], __: object) -> None:
        if content.get("event") == "submit" and not waiting:
            waiting.append(asyncio.get_running_loop().call_later(0.4, finish))

    box.on_msg(on_enter)
    box.observe(finish, "value")
    return box


def plain(markdown: str) -> str:
    return re.sub(r"\*\*|`", "", markdown)


class Options:
    """A button for each option. A click answers."""

    def __init__(self, options: Mapping[str, str], submit: Submit) -> None:
        self.buttons = {
            letter: button(f"{letter}. {plain(text)}", partial(submit, letter)).add_class("clf-option")
            for letter, text in options.items()
        }
        self.above, self.beside = list(self.buttons.values()), list[widgets.Widget]()

    def show(self, answer: Any) -> None:
        for letter, option in self.buttons.items():
            option.button_style = "primary" if letter == answer else ""


class Boxes:
    """A box for each number. Enter or the button answers."""

    def __init__(self, labels: Sequence[str], unit: str, verb: str, submit: Submit) -> None:
        self.unit, self.submit = unit, submit
        suffix = f"({unit})" if unit not in ("", "비율") else ""
        self.boxes = [text_box(label + suffix, EXAMPLES.get(unit, "숫자나 식"), self._on_enter) for label in labels]
        self.confirm = button(verb, lambda: submit(self.texts()), "primary")
        self.above, self.beside = list[widgets.Widget](), [*self.boxes, self.confirm]

    def texts(self) -> list[str]:
        return [box.value.strip() for box in self.boxes]

    def _on_enter(self) -> None:
        """A box swallows Shift+Enter and a button does not, so leave the box when done. A wrong answer stays in it."""
        if self.submit(self.texts()) and hasattr(self.confirm, "focus"):  # ipywidgets 7 has none.
            self.confirm.focus()

    def show(self, answer: Any) -> None:
        for box, part in zip(self.boxes, [answer] if isinstance(answer, str) else answer, strict=True):
            if not isinstance(part, str):
                part = f"{part * 100:.6g}%p" if self.unit == "%p" else f"{part:.10g}"
            box.value = part


def labels(question: Prediction | Number) -> Sequence[str]:
    if isinstance(question, Prediction):
        return ["내 예상"]
    size = len(ranges.values(question.answer))
    return question.labels or (["답"] if size == 1 else [f"{place + 1}번째" for place in range(size)])


def inputs(question: Prediction | Number | Choice, verb: str, submit: Submit) -> Options | Boxes:
    if isinstance(question, Choice) or (isinstance(question, Prediction) and question.options):
        return Options(question.options, submit)
    return Boxes(labels(question), question.unit, verb, submit)
