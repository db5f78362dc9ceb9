"""The one primitive under every slider: a background drawn once, and a few marks over it for each value."""

import base64
import hashlib
from collections.abc import Callable, Iterable, Sequence
from html import escape

from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure

from helpers.plots.marks import Handle, Mark
from helpers.plots.style import PIXELS_PER_INCH, SHARPNESS, course_style, encode

from .still import FOOTER, still_picture

# For each position of the slider: the marks to draw over a panel, and any sentence to add to the caption.
Overlays = Iterable[Sequence[Mark | str]]
# Draws what never moves, fixes the axis limits, and yields the overlays.
Panel = Callable[[Axes], Overlays]

WIDTH, HEIGHT = 340, 320  # of a panel, in pixels
_WIDEST, _NARROWEST = 390, 228  # a panel on screen; any narrower and its labels fall under 10 pixels
_LEFT, _RIGHT, _TOP, _BOTTOM = 74, 18, 36, 54


def _side_by_side(count: int) -> tuple[Figure, list[Axes]]:
    width, height = WIDTH * count, HEIGHT + FOOTER
    figure = Figure((width / PIXELS_PER_INCH, height / PIXELS_PER_INCH))
    size = (WIDTH - _LEFT - _RIGHT) / width, (HEIGHT - _TOP - _BOTTOM) / height
    corners = [((k * WIDTH + _LEFT) / width, (FOOTER + _BOTTOM) / height) for k in range(count)]
    return figure, [figure.add_axes((*corner, *size)) for corner in corners]


def _background(png: bytes, count: int) -> tuple[str, str]:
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


def _frame(value: float, classes: str, axes: Sequence[Axes], marks: Sequence[list[Mark]], words: str) -> str:
    """One position of the slider: the marks over each panel, and under them `words`, which is HTML."""
    pictures = ""
    for k, (ax, over) in enumerate(zip(axes, marks, strict=True)):
        grip = f" data-grip='{k}'" if any(isinstance(mark, Handle) for mark in over) else ""
        elements = "".join(_element(mark, ax) for mark in over)
        pictures += f"<svg viewBox='{k * WIDTH} 0 {WIDTH} {HEIGHT}'{grip}>{elements}</svg>"
    panels = f"<div class='clf-panels {classes}' role='img' aria-label='슬라이더를 따라 바뀌는 그림'>{pictures}</div>"
    return f"<div class='clf-frame' data-threshold='{value}'>{panels}{words}</div>"


def _tabs(titles: Sequence[str], chosen: int) -> str:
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


class Frames:
    """A slider over `values` as HTML for each position, and as a still picture of position `start`.

    Position i's caption is `lead(i)` and then the panels' sentences; `below(i)` is HTML to go under it.
    `ticks` are the values as the slider shows them. A narrow screen opens on panel `opening`.
    """

    def __init__(
        self,
        label: str,
        values: Sequence[float],
        start: int,
        panels: Sequence[Panel],
        lead: Callable[[int], str],
        ticks: Sequence[str] = (),
        opening: int = -1,
        below: Callable[[int], str] = lambda _: "",
    ) -> None:
        self.label, self.values, self.start = label, values, start
        self.ticks = ticks or [f"{value:g}" for value in values]
        self.marks: list[list[list[Mark]]] = []  # what position i draws over panel k
        self.html: list[str] = []
        with course_style():
            figure, self.axes = _side_by_side(len(panels))
            by_panel = [list(panel(ax)) for panel, ax in zip(panels, self.axes, strict=True)]
            FigureCanvasAgg(figure).draw()  # type: ignore[no-untyped-call]
            classes, self.style = _background(encode(figure, HEIGHT * SHARPNESS), len(panels))
            for i, (value, *overlays) in enumerate(zip(values, *by_panel, strict=True)):
                sentences = [part for overlay in overlays for part in overlay if isinstance(part, str)]
                caption = " ".join([lead(i), *sentences])
                marks = [[part for part in overlay if not isinstance(part, str)] for overlay in overlays]
                self.marks.append(marks)
                self.html.append(_frame(value, classes, self.axes, marks, f"<p>{escape(caption)}</p>{below(i)}"))
                if i == start:
                    self.still = still_picture(figure, marks, caption)
        self.grips = [self._grip(k) for k in range(len(panels))]
        titles = [str(ax.get_label()) or ax.get_title().partition(" (")[0] for ax in self.axes]
        self.tabs = _tabs(titles, opening % len(panels))

    def _grip(self, k: int) -> list[float] | None:
        """Where panel k's handle is at each position, as a share of the panel's width."""
        handles = [mark.points[0] for marks in self.marks for mark in marks[k] if isinstance(mark, Handle)]
        pixels = [self.axes[k].transData.transform(point)[0] / SHARPNESS for point in handles]
        return [round(float(pixel) % WIDTH / WIDTH, 4) for pixel in pixels] or None
