"""A curve of won over the slider's positions, scaled to the part where the choice is made."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes

from helpers.inputs import Floats
from helpers.plots.pen import Align, Pen
from helpers.plots.style import MODEL, short_won

from .frames import Overlay

_LOSS_SHOWN = 0.6  # how far the axis goes on the losing side of doing nothing, as a share of the best gain


def money_curve(ax: Axes, xs: Sequence[float], amounts: Floats, idle: float = 0, is_cost: bool = False) -> Overlay:
    """`idle` is the amount when nobody is chosen. The overlay marks position i, at the edge if it is off the scale."""
    better = -1 if is_cost else 1
    gains = better * (amounts - idle)
    best = int(gains.argmax())
    top, bottom = max(gains[best], 0), min(gains.min(), 0)
    if top > 0:
        bottom = max(bottom, -_LOSS_SHOWN * top)
    span = top - bottom or 1
    low, high = sorted([idle + better * (bottom - 0.14 * span), idle + better * (top + 0.2 * span)])
    ax.plot(xs, amounts, color=MODEL, label="_amounts")
    ax.set_ylim(low, high)
    ax.yaxis.set_major_formatter(short_won)

    def beside(i: int) -> tuple[float, Align]:
        """Where to write next to position i's line: on the side with more room."""
        gap = (xs[-1] - xs[0]) * 0.04
        return (xs[i] + gap, "left") if xs[i] < (xs[0] + xs[-1]) / 2 else (xs[i] - gap, "right")

    if top > 0:
        above_best = amounts[best] + better * 0.1 * span
        x, align = beside(best)
        ax.plot(xs[best], above_best, "^" if is_cost else "v", color=MODEL, ms=7, clip_on=False, label="_best")
        ax.text(x, above_best, "최저" if is_cost else "최고", color=MODEL, size=11, ha=align, va="center")

    def overlay(pen: Pen, i: int) -> None:
        pen.line([xs[i], xs[i]], [low, high], width=1)
        if low <= amounts[i] <= high:
            pen.dots(xs[i], amounts[i], size=14)
            return
        x, align = beside(i)
        edge = float(np.clip(amounts[i], low + 0.1 * span, high - 0.1 * span))
        words = ["↑" if is_cost else "↓", short_won(amounts[i])]  # the arrow goes next to the line
        pen.text(x, edge, " ".join(words if align == "left" else words[::-1]), 14, align, name="beyond")

    return overlay
