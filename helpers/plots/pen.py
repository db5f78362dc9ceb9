"""Marks sized in screen pixels. A slider draws its moving part with the same calls, as SVG."""

from typing import Literal

from matplotlib.axes import Axes
from matplotlib.patches import Rectangle
from numpy.typing import ArrayLike

from .style import INK, PIXELS_PER_INCH

Align = Literal["left", "center", "right"]
_POINTS_PER_PIXEL = 72 / PIXELS_PER_INCH


class Pen:
    """Draws on matplotlib axes. Positions are in data units, sizes in screen pixels; NaN points are left out."""

    def __init__(self, ax: Axes) -> None:
        self.ax = ax

    def line(self, x: ArrayLike, y: ArrayLike, color: str = INK, width: float = 2) -> None:
        self.ax.plot(x, y, color=color, lw=width * _POINTS_PER_PIXEL, scalex=False, scaley=False, zorder=4)

    def dots(self, x: ArrayLike, y: ArrayLike, color: str = INK, size: float = 12, square: bool = False) -> None:
        marker, points = "s" if square else "o", size * _POINTS_PER_PIXEL
        self.ax.plot(x, y, marker, color=color, ms=points, mew=0, scalex=False, scaley=False, clip_on=False, zorder=5)

    def box(self, x0: float, y0: float, x1: float, y1: float, color: str, alpha: float = 1) -> None:
        self.ax.add_artist(Rectangle((x0, y0), x1 - x0, y1 - y0, color=color, alpha=alpha, lw=0, zorder=3))

    def text(self, x: float, y: float, text: str, size: float = 15, align: Align = "center", name: str = "") -> None:
        """`name` becomes the live text's data-name."""
        self.ax.text(x, y, text, size=size * _POINTS_PER_PIXEL, ha=align, va="center", weight="bold", zorder=6)
