"""The one primitive under every slider: a background drawn once, and a few marks over it for each value."""

from collections.abc import Callable, Iterable, Sequence
from html import escape

from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure

from helpers.plots.marks import Handle, Mark
from helpers.plots.style import PIXELS_PER_INCH, SHARPNESS, course_style, encode

from . import markup
from .markup import HEIGHT, WIDTH
from .still import FOOTER, still_picture

# For each position of the slider: the marks to draw over a panel, and any sentence to add to the caption.
Overlays = Iterable[Sequence[Mark | str]]
# Draws what never moves, fixes the axis limits, and yields the overlays.
Panel = Callable[[Axes], Overlays]

_LEFT, _RIGHT, _TOP, _BOTTOM = 74, 18, 36, 54


def _side_by_side(count: int) -> tuple[Figure, list[Axes]]:
    width, height = WIDTH * count, HEIGHT + FOOTER
    figure = Figure((width / PIXELS_PER_INCH, height / PIXELS_PER_INCH))
    size = (WIDTH - _LEFT - _RIGHT) / width, (HEIGHT - _TOP - _BOTTOM) / height
    corners = [((k * WIDTH + _LEFT) / width, (FOOTER + _BOTTOM) / height) for k in range(count)]
    return figure, [figure.add_axes((*corner, *size)) for corner in corners]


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
            classes, self.style = markup.background(encode(figure, HEIGHT * SHARPNESS), len(panels))
            for i, (value, *overlays) in enumerate(zip(values, *by_panel, strict=True)):
                sentences = [part for overlay in overlays for part in overlay if isinstance(part, str)]
                caption = " ".join([lead(i), *sentences])
                marks = [[part for part in overlay if not isinstance(part, str)] for overlay in overlays]
                self.marks.append(marks)
                self.html.append(markup.frame(value, classes, self.axes, marks, f"<p>{escape(caption)}</p>{below(i)}"))
                if i == start:
                    self.still = still_picture(figure, marks, caption)
        self.grips = [self._grip(k) for k in range(len(panels))]
        titles = [str(ax.get_label()) or ax.get_title().partition(" (")[0] for ax in self.axes]
        self.tabs = markup.tabs(titles, opening % len(panels))

    def _grip(self, k: int) -> list[float] | None:
        """Where panel k's handle is at each position, as a share of the panel's width."""
        handles = [mark.points[0] for marks in self.marks for mark in marks[k] if isinstance(mark, Handle)]
        pixels = [self.axes[k].transData.transform(point)[0] / SHARPNESS for point in handles]
        return [round(float(pixel) % WIDTH / WIDTH, 4) for pixel in pixels] or None
