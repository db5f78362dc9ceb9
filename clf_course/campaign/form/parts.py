"""The small widgets that the form is built of."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

import ipywidgets

from clf_course.pages import TEMPLATES
from helpers.errors import InputError

TEXTS: Any = TEMPLATES.get_template("form.html").module


class Choice(ipywidgets.Dropdown):  # type: ignore[misc]  # ipywidgets has no types
    """A list that calls `chosen(value)` for the learner's choices, and not when it is filled again."""

    def __init__(self, title: str, chosen: Callable[[Any], None]) -> None:
        super().__init__(description=title)
        self._tell = lambda change: chosen(change["new"])
        self.observe(self._tell, "value")

    def offer(self, choices: Mapping[str, object], value: object = None, nothing: str = "골라 주세요") -> None:
        values = [None, *choices.values()]
        self.unobserve(self._tell, "value")
        self.options = [(nothing, None), *choices.items()]
        self.index = values.index(value) if value in values else 0  # value = None would show nothing
        self.observe(self._tell, "value")


def button(title: str, clicked: Callable[[], None], style: str = "") -> Any:
    widget = ipywidgets.Button(description=title, button_style=style)
    widget.on_click(lambda _button: clicked())
    return widget


def row(*children: Any) -> Any:
    return ipywidgets.Box(children).add_class("clf-form-row")


def show(widget: Any, shown: bool) -> None:
    widget.layout.display = None if shown else "none"


@contextmanager
def working(place: Any, doing: str) -> Iterator[None]:
    """Say in `place` what is going on, and then what went wrong, if anything did."""
    place.value = busy = TEXTS.hint(doing)
    try:
        yield
    except InputError as error:
        place.value = TEXTS.alert(error)
    except Exception as error:  # a callback's traceback goes to a log that no learner opens
        place.value = TEXTS.alert(f"예상하지 못한 문제로 멈췄습니다({type(error).__name__}: {error}).")
    if place.value == busy:
        place.value = ""
