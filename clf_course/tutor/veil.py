"""Hides what lies between a prediction and its outcome until the prediction is made, so that Run All spoils nothing."""

import sys
from base64 import b64encode
from contextlib import ExitStack
from typing import Any

import ipywidgets as widgets
from IPython.core.getipython import get_ipython
from IPython.display import display
from IPython.utils.capture import capture_output

from . import record
from .controls import button, row
from .entries import Item
from .output import as_markdown, boxed, is_watched, notice

awaited: set[Item] = set()  # predictions that have been asked, and whose outcome's cell has not been run since
_behind: dict[str, list[Item]] = {}  # the predictions that each cell was veiled by, for when it is run again by itself
_running: list[ExitStack] = []  # one for each cell under way, veiled or not: a cell can run another, as %%capture does


def _before_cell(info: Any) -> None:
    shell: Any = get_ipython()
    stack = ExitStack()
    _running.append(stack)
    cell = getattr(info, "cell_id", None) or info.raw_cell  # Colab's IPython tells no id
    unmade = [item for item in awaited.union(_behind.get(cell, ())) if not record.answers(item)]
    if not unmade or not is_watched() or any(f"{name}(" in info.raw_cell for name in ("ask", "check", "progress")):
        return
    _behind[cell] = unmade
    stack.callback(lambda: _show_veiled(captured, cell))  # last of all, when the capture has ended
    captured = stack.enter_context(capture_output(stderr=False))
    stack.callback(setattr, shell.display_trap, "hook", shell.display_trap.hook)
    shell.display_trap.hook = sys.displayhook  # or the cell's last value would get past


def _after_cell(_result: Any) -> None:
    if _running:
        _running.pop().close()


def _as_output(shown: Any) -> dict[str, Any]:
    data = {mime: b64encode(it).decode() if isinstance(it, bytes) else it for mime, it in shown.data.items()}
    return {"output_type": "display_data", "data": data, "metadata": shown.metadata}


def _show_veiled(captured: Any, cell: str) -> None:
    outputs = [{"output_type": "stream", "name": "stdout", "text": captured.stdout}] if captured.stdout else []
    outputs += map(_as_output, captured.outputs)
    if not outputs:
        return
    place, unmade = widgets.Output(), _behind[cell]

    def lift() -> None:
        _behind.pop(cell, None)
        record.watchers.pop(place.model_id, None)
        place.outputs, cover.layout.display = tuple(outputs), "none"

    def lift_if_predicted() -> None:
        if all(map(record.answers, unmade)):
            lift()

    waiting = widgets.HTML(notice("위에서 예상을 남기면 결과가 나타납니다."))
    cover = widgets.VBox([waiting, row(button("예상 없이 보기", lift))])
    root = widgets.VBox([boxed([cover]).add_class("clf-veil"), place])
    display(as_markdown("*예상을 남기기 전이라 가려 둔 결과입니다. 위에서 예상을 남기고 이 셀을 실행하세요.*", root))
    record.watch(place.model_id, lift_if_predicted)


if _shell := get_ipython():
    _shell.events.register("pre_run_cell", _before_cell)
    _shell.events.register("post_run_cell", _after_cell)
