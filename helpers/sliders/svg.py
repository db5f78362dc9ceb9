"""The pen that draws a live frame."""

from html import escape
from typing import Any, NamedTuple

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from helpers.inputs import Floats
from helpers.plots.pen import Align, Pen
from helpers.plots.style import INK, SHARPNESS

_ANCHORS = {"left": "start", "center": "middle", "right": "end"}


class Mark(NamedTuple):
    """One thing that a frame draws, in data units. A box is two opposite corners."""

    kind: str  # line, dots, squares, box or text
    x: Floats
    y: Floats
    color: str
    text: str = ""


class SvgPen(Pen):
    """Collects SVG elements that lie exactly over the rendered figure, and the mark that each stands for."""

    def __init__(self, ax: Axes) -> None:
        self.parts: list[str] = []
        self.marks: list[Mark] = []
        self._transform: Any = ax.transData.frozen()
        self._top = ax.figure.bbox.height

    def _place(self, kind: str, x: ArrayLike, y: ArrayLike, color: str, text: str = "") -> Any:
        """Keep the mark, and give its points in pixels from the figure's top left."""
        points = np.column_stack([np.ravel(x), np.ravel(y)]).astype(float)
        points = points[np.isfinite(points).all(axis=1)]
        if len(points):
            self.marks.append(Mark(kind, points[:, 0], points[:, 1], color, text))
        pixels = self._transform.transform(points)
        pixels[:, 1] = self._top - pixels[:, 1]
        return (pixels / SHARPNESS).round(1).tolist()

    def _path(self, moves: str, color: str, width: float, cap: str = "round") -> None:
        self.parts.append(f"<path d='{moves}' stroke='{color}' stroke-width='{width:g}' stroke-linecap='{cap}'/>")

    def line(self, x: ArrayLike, y: ArrayLike, color: str = INK, width: float = 2) -> None:
        if points := self._place("line", x, y, color):
            self._path("M" + " ".join(f"{a:g} {b:g}" for a, b in points), color, width)

    def dots(self, x: ArrayLike, y: ArrayLike, color: str = INK, size: float = 12, square: bool = False) -> None:
        if points := self._place("squares" if square else "dots", x, y, color):
            self._path("".join(f"M{a:g} {b:g}h.01" for a, b in points), color, size, "square" if square else "round")

    def box(self, x0: float, y0: float, x1: float, y1: float, color: str, alpha: float = 1) -> None:
        (a, b), (c, d) = self._place("box", [x0, x1], [y0, y1], color)
        self.parts.append(f"<path d='M{a:g} {b:g}H{c:g}V{d:g}H{a:g}z' style='fill:{color}' opacity='{alpha:g}'/>")

    def text(self, x: float, y: float, text: str, size: float = 15, align: Align = "center", name: str = "") -> None:
        ((a, b),) = self._place("text", x, y, INK, text)
        look = f"font-size='{size:g}' text-anchor='{_ANCHORS[align]}'" + (f" data-name='{name}'" if name else "")
        self.parts.append(f"<text x='{a:g}' y='{b:g}' {look}>{escape(text)}</text>")
