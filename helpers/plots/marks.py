"""Lines, dots, boxes and text, each of which can be painted by matplotlib or written as SVG.

Positions are in data units, and a single x or y serves every point. Sizes are in screen pixels.
"""

from dataclasses import dataclass
from html import escape
from typing import Literal

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.patches import Rectangle
from numpy.typing import ArrayLike

from helpers.inputs import Floats

from .style import INK, PIXELS_PER_INCH

Align = Literal["left", "center", "right"]
Pixels = list[list[float]]  # where a mark's points are in the picture
_POINTS_PER_PIXEL = 72 / PIXELS_PER_INCH


@dataclass
class _Placed:
    x: ArrayLike
    y: ArrayLike

    @property
    def points(self) -> Floats:
        """A row for each point that is defined."""
        points: Floats = np.column_stack(np.broadcast_arrays(self.x, self.y)).astype(float)
        return points[np.isfinite(points).all(axis=1)]


@dataclass
class Line(_Placed):
    color: str = INK
    width: float = 2

    def paint(self, ax: Axes) -> Artist:
        return ax.add_line(Line2D(*self.points.T, color=self.color, lw=self.width * _POINTS_PER_PIXEL, zorder=4))

    def svg(self, pixels: Pixels) -> str:
        path = " ".join(f"{x:g} {y:g}" for x, y in pixels)
        return f"<path d='M{path}' stroke='{self.color}' stroke-width='{self.width:g}' stroke-linecap='round'/>"


class Handle(Line):
    """An upright line at a slider's value. A panel that has one at every position can be dragged."""


@dataclass
class Dots(_Placed):
    color: str = INK
    size: float = 12
    square: bool = False

    def paint(self, ax: Axes) -> Artist:
        marker, size = "s" if self.square else "o", self.size * _POINTS_PER_PIXEL
        dots = Line2D(*self.points.T, ls="", marker=marker, color=self.color, ms=size, mew=0, clip_on=False, zorder=5)
        return ax.add_line(dots)

    def svg(self, pixels: Pixels) -> str:
        path = "".join(f"M{x:g} {y:g}h.01" for x, y in pixels)
        cap = "square" if self.square else "round"
        return f"<path d='{path}' stroke='{self.color}' stroke-width='{self.size:g}' stroke-linecap='{cap}'/>"


@dataclass
class Box(_Placed):
    """Its points are two opposite corners."""

    color: str
    alpha: float = 1

    def paint(self, ax: Axes) -> Artist:
        (x0, y0), (x1, y1) = self.points
        return ax.add_artist(Rectangle((x0, y0), x1 - x0, y1 - y0, color=self.color, alpha=self.alpha, lw=0, zorder=3))

    def svg(self, pixels: Pixels) -> str:
        (x0, y0), (x1, y1) = pixels
        return f"<path d='M{x0:g} {y0:g}H{x1:g}V{y1:g}H{x0:g}z' style='fill:{self.color}' opacity='{self.alpha:g}'/>"


@dataclass
class Text(_Placed):
    text: str
    size: float = 15
    align: Align = "center"
    name: str = ""  # the element's data-name

    def paint(self, ax: Axes) -> Artist:
        ((x, y),) = self.points
        size = self.size * _POINTS_PER_PIXEL
        return ax.text(x, y, self.text, size=size, ha=self.align, va="center", weight="bold", zorder=6)

    def svg(self, pixels: Pixels) -> str:
        ((x, y),) = pixels
        anchor = {"left": "start", "center": "middle", "right": "end"}[self.align]
        look = f"font-size='{self.size:g}' text-anchor='{anchor}'" + (f" data-name='{self.name}'" if self.name else "")
        return f"<text x='{x:g}' y='{y:g}' {look}>{escape(self.text)}</text>"


Mark = Line | Dots | Box | Text
