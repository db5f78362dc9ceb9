"""How text and controls reach the notebook, and what stays in their place when it is saved."""

from collections.abc import Sequence
from dataclasses import dataclass
from html import escape
from pathlib import Path
from typing import Any

import ipywidgets as widgets
from IPython.core.getipython import get_ipython
from IPython.display import display

from helpers.frontend import widget_view

from .marking import Status

_WAKE = "맨 위의 준비 셀과 이 셀을 실행하면(Shift+Enter)"
_COLORS = {Status.RIGHT: "#2e9e5b", Status.WRONG: "#d9a400"}
_STYLE = Path(__file__).with_name("box.css").read_text(encoding="utf-8")


@dataclass(repr=False)
class Shown:
    """Plain text, and by MIME type the richer forms that a notebook shows in its place."""

    text: str
    richer: dict[str, Any]

    def __repr__(self) -> str:
        return self.text

    def _repr_mimebundle_(self, **_: object) -> dict[str, Any]:
        return self.richer


def as_markdown(text: str, live: widgets.Widget | None = None, unseen: str = "") -> Shown:
    """A running notebook shows the `live` widget in its place. A saved one also keeps what is `unseen`."""
    view = widget_view(live) if live else {}
    return Shown(f"{text}\n{unseen}" if unseen else text, {"text/markdown": text, **view})


def to_html(markdown: str) -> str:
    import mistune  # Here, to keep it out of every lesson's first cell.

    return str(mistune.markdown(markdown, plugins=("table",)))


def notice(message: str, status: Status | None = None) -> str:
    """What follows the message's first line is code."""
    words, _, code = message.partition("\n")
    quoted = f'<pre style="margin:6px 0;white-space:pre-wrap">{escape(code)}</pre>' if code else ""
    color = _COLORS.get(status or Status.BLANK, "#808080")
    style = f"border-left:5px solid {color};background:{color}1a;padding:6px 12px"
    label = f"<b>[{status}]</b> " if status else ""
    return f'<div class="clf-notice" role="status" style="{style}">{label}{escape(words)}{quoted}</div>'


def show_placeholder(kind: str, **data: object) -> None:
    """An empty element for the web edition's script to fill."""
    attributes = "".join(f' data-{name}="{escape(str(value))}"' for name, value in data.items())
    display({"text/html": f'<div class="clf-{kind}"{attributes}></div>', "text/plain": ""}, raw=True)


def boxed(controls: Sequence[widgets.Widget]) -> Any:
    style = widgets.HTML(f"<style>{_STYLE}</style>", layout={"display": "none"})
    return widgets.VBox([style, *controls]).add_class("clf-box")


def is_watched() -> bool:
    """A front end with a person at it allows input(). nbval and nbclient, which store outputs, do not."""
    kernel = getattr(get_ipython(), "kernel", None)
    return bool(kernel and kernel.get_parent("shell").get("content", {}).get("allow_stdin"))


def show_controls(controls: Sequence[widgets.Widget], what: str, still: str = "") -> None:
    """A saved notebook keeps only `still` and, for a learner who will come back to it, how to wake the controls."""
    wake = f"*{_WAKE} {what} 나타납니다.*" if is_watched() else ""
    display(as_markdown(f"{still}\n\n{wake}".strip(), boxed(controls)))
