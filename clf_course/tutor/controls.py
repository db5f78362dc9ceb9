"""Plain ipywidgets, so that one code serves JupyterLab, Colab's 7.7 and VS Code.

Nothing is ever disabled or hidden under the learner's hand: that would drop the keyboard's focus.
"""

import asyncio
import re
import unicodedata
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import ipywidgets as widgets

from clf_course.questions import ranges
from clf_course.questions.kinds import Choice, Number, Prediction

from .marking import Status
from .output import notice

EXAMPLES = {"비율": "예: 0.41, 41%, 41/100", "%p": "예: 1.5%p", "원": "예: 35,000 또는 3만 5천 원"}


def button(text: str, action: Callable[[], object], style: str = "") -> widgets.Button:
    made = widgets.Button(description=text, button_style=style)
    made.on_click(lambda _: action())
    return made


def row(*children: widgets.Widget) -> widgets.HBox:
    return widgets.HBox(children).add_class("clf-row")


def _text_box(label: str, example: str, action: Callable[[], object]) -> widgets.Text:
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


def name_row(name: str, verb: str, action: Callable[[str], None], style: str = "") -> widgets.HBox:
    def submit() -> None:
        action(unicodedata.normalize("NFC", box.value).strip())

    box = _text_box("이름", "내 이름", submit)
    box.value = name
    return row(box, button(verb, submit, style))


def plain(markdown: str) -> str:
    return re.sub(r"\*\*|`", "", markdown)


def labels(question: Prediction | Number) -> Sequence[str]:
    if isinstance(question, Prediction):
        return ["내 예상"]
    size = len(ranges.values(question.answer))
    return question.labels or (["답"] if size == 1 else [f"{place + 1}번째" for place in range(size)])


class AnswerBox:
    """A button for each option, or a box for each number, and under them a message.

    `submit` takes an option's letter or the text of each box, and says whether the learner is done with the question.
    """

    def __init__(self, question: Prediction | Number | Choice, verb: str, submit: Callable[[Any], bool]) -> None:
        self._submit, self.unit = submit, getattr(question, "unit", "")
        self.options = {
            letter: button(f"{letter}. {plain(text)}", partial(submit, letter)).add_class("clf-option")
            for letter, text in getattr(question, "options", {}).items()
        }
        self.boxes, self.row, self._message = [], row(), widgets.HTML()
        if not isinstance(question, Choice) and not self.options:
            suffix = f"({self.unit})" if self.unit not in ("", "비율") else ""
            example = EXAMPLES.get(self.unit, "숫자나 식")
            self.boxes = [_text_box(label + suffix, example, self._on_enter) for label in labels(question)]
            self._confirm = button(verb, lambda: submit(self.texts()), "primary")
            self.row.children = [*self.boxes, self._confirm]
        self.widget = widgets.VBox([*self.options.values(), self.row, self._message])

    def texts(self) -> list[str]:
        return [box.value.strip() for box in self.boxes]

    def _on_enter(self) -> None:
        """A box swallows Shift+Enter and a button does not, so leave the box when done. A wrong answer stays in it."""
        if self._submit(self.texts()) and hasattr(self._confirm, "focus"):  # ipywidgets 7 has none.
            self._confirm.focus()

    def show(self, answer: Any) -> None:
        for letter, option in self.options.items():
            option.button_style = "primary" if letter == answer else ""
        for box, part in zip(self.boxes, [answer] if isinstance(answer, str) else answer, strict=False):
            if not isinstance(part, str):
                part = f"{part * 100:.6g}%p" if self.unit == "%p" else f"{part:.10g}"
            box.value = part

    def say(self, message: str, status: Status | None = None) -> None:
        self._message.value = notice(message, status)
