"""Frames as HTML, and the styles and scripts that go with them."""

import base64
import hashlib
from collections.abc import Sequence
from html import escape
from importlib.resources import files

from matplotlib.axes import Axes

from helpers.plots.marks import Handle, Mark
from helpers.plots.style import SHARPNESS

WIDTH, HEIGHT = 340, 320  # of a panel, in pixels
_WIDEST, _NARROWEST = 390, 228  # a panel on screen; any narrower and its labels fall under 10 pixels
HINT = "세로선이 있는 그림은 끌거나 눌러도 움직입니다."


def asset(name: str) -> str:
    return files(__package__).joinpath("assets", name).read_text(encoding="utf-8")


STYLE = f"<style>{asset('frames.css')}</style>"


def background(png: bytes, count: int) -> tuple[str, str]:
    """The classes for `count` panels with this background, and the <style> that puts a slice of it behind each."""
    # Named after its content: two explorers share the rule only if they share the picture.
    name = "clf-" + hashlib.sha256(png).hexdigest()[:12]
    image = f"url(data:image/png;base64,{base64.b64encode(png).decode()})"
    rules = [
        f".clf-panels.{name}{{max-width:{_WIDEST * count}px}}",
        f".{name} svg{{background-image:{image};background-size:{count}00% 100%}}",
        *(f".{name} svg:nth-child({k + 1}){{background-position:{k / (count - 1):.3%}}}" for k in range(1, count)),
    ]
    return f"{name} clf-of-{count}", f"<style>{''.join(rules)}</style>"


def _element(mark: Mark, ax: Axes) -> str:
    """SVG that lies exactly over the rendered figure. Its pixels are counted from the top left."""
    pixels = ax.transData.transform(mark.points)
    pixels[:, 1] = ax.figure.bbox.height - pixels[:, 1]
    return mark.svg((pixels / SHARPNESS).round(1).tolist()) if len(pixels) else ""


def frame(value: float, classes: str, axes: Sequence[Axes], marks: Sequence[list[Mark]], words: str) -> str:
    """One position of the slider: the marks over each panel, and under them `words`, which is HTML."""
    pictures = ""
    for k, (ax, over) in enumerate(zip(axes, marks, strict=True)):
        grip = f" data-grip='{k}'" if any(isinstance(mark, Handle) for mark in over) else ""
        elements = "".join(_element(mark, ax) for mark in over)
        pictures += f"<svg viewBox='{k * WIDTH} 0 {WIDTH} {HEIGHT}'{grip}>{elements}</svg>"
    panels = f"<div class='clf-panels {classes}' role='img' aria-label='슬라이더를 따라 바뀌는 그림'>{pictures}</div>"
    return f"<div class='clf-frame' data-threshold='{value}'>{panels}{words}</div>"


def tabs(titles: Sequence[str], chosen: int) -> str:
    """Where the panels do not fit side by side, one shows at a time. CSS alone does it, so every outlet can."""
    count = len(titles)
    if count == 1:
        return ""
    rules = [f".clf-tabs.clf-of-{count}{{display:flex}}.clf-panels.clf-of-{count}{{max-width:{_WIDEST}px!important}}"]
    buttons = []
    for k, title in enumerate(titles):
        unchosen = f".clf-explorer:has(.clf-tabs [value='{k}']:not(:checked))"
        rules.append(f"{unchosen} .clf-of-{count} svg:nth-child({k + 1}){{display:none}}")
        checked = " checked" if k == chosen else ""
        buttons.append(f"<label><input type='radio' name='panel' value='{k}'{checked}>{escape(title)}</label>")
    too_narrow = min(count, 3) * _NARROWEST + 18  # with the frame's padding and border
    return (
        f"<style>@media screen{{@container clf (width < {too_narrow}px){{{''.join(rules)}}}}}</style>"
        f"<form class='clf-choice clf-tabs clf-of-{count}' aria-label='볼 그림'>{''.join(buttons)}</form>"
    )
