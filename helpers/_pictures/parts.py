"""Pieces of drawing that still plots and slider panels share."""

from collections.abc import Callable, Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Rectangle
from matplotlib.ticker import PercentFormatter

from .._input.arrays import Flags, Floats
from .frames import Overlay, Panel
from .pens import Pen
from .style import BASELINE, CELL_WORDS, CELLS, NEGATIVE, POSITIVE, colors_for, percent

SIDES = ((False, 1, NEGATIVE), (True, -1, POSITIVE))  # label, direction, colour; negatives on top, as in the matrix


def unit_square(ax: Axes, title: str, xlabel: str, ylabel: str, diagonal: bool = False) -> None:
    ax.set(title=title, xlabel=xlabel, ylabel=ylabel, xlim=(-0.04, 1.04), ylim=(-0.04, 1.04))
    for axis in (ax.xaxis, ax.yaxis):
        axis.set_ticks([0, 0.25, 0.5, 0.75, 1])
        axis.set_major_formatter(PercentFormatter(1))
    ax.yaxis.labelpad = -3
    ax.grid()
    if diagonal:
        ax.plot([0, 1], [0, 1], "--", color=BASELINE, lw=1.2)


def cell_grid(ax: Axes, names: Sequence[str]) -> None:
    """The four named cells, each a unit square, with TN at the top left."""
    for y, x in np.ndindex(2, 2):
        cell, color = CELLS[y][x], (NEGATIVE, POSITIVE)[y]
        ax.add_artist(Rectangle((x, y), 1, 1, fc=(color, 0.2 if x == y else 0.07), ec="white", lw=3))
        ax.text(x + 0.5, y + 0.16, f"{cell} {CELL_WORDS[cell]}", ha="center", va="center", size=11)
    ax.set(xlim=(0, 2), ylim=(2, 0), xlabel="예측", ylabel="실제", frame_on=False)
    ax.set_xticks([0.5, 1.5], names)
    ax.set_yticks([0.5, 1.5], names, rotation=90, va="center")
    ax.tick_params(length=0)


def score_dots(ax: Axes, labels: Flags, scores: Floats, low: float, high: float) -> None:
    """Each case a dot; one that would cover another moves a row outward."""
    for label, direction, color in SIDES:
        ordered = np.sort(scores[labels == label])
        rows: list[int] = []
        for k, score in enumerate(ordered):
            taken = {rows[j] for j in range(k) if score - ordered[j] <= (high - low) * 0.049}
            rows.append(min(set(range(k + 1)) - taken))
        heights = 0.25 + np.array(rows) * min(0.16, 0.75 / max([1, *rows]))
        Pen(ax).dots(ordered, direction * heights, color, 11 if label else 12, square=label)


def score_histograms(ax: Axes, labels: Flags, scores: Floats, low: float, high: float) -> None:
    """Each class on its own scale: with 5% positives a shared one would hide them."""
    for label, direction, color in SIDES:
        counts, edges = np.histogram(scores[labels == label].astype(float), 50, (low, high))
        ax.stairs(direction * counts / max(counts.max(), 1), edges, fill=True, color=color)
    ax.set_ylabel("높이는 위아래 따로 맞춤", size=10, labelpad=8)


def bar_panel(
    title: str, names: list[str], values: Callable[[int], Sequence[float]], show: Callable[[float], str] = percent
) -> Panel:
    """A slider panel of bars between 0 and 1; `values(i)` gives their heights at position i."""

    def panel(ax: Axes) -> Overlay:
        ax.set(title=title, xlim=(-0.6, len(names) - 0.4), ylim=(0, 1.12), yticks=[0, 0.25, 0.5, 0.75, 1])
        ax.set_xticks(range(len(names)), names)
        if show is percent:
            ax.yaxis.set_major_formatter(PercentFormatter(1))
        ax.grid(axis="y")

        def overlay(pen: Pen, i: int) -> None:
            for x, (value, color) in enumerate(zip(values(i), colors_for(names), strict=True)):
                top = float(np.nan_to_num(value))
                pen.box(x - 0.3, 0, x + 0.3, top, color)
                pen.text(x, top + 0.06, show(value), 13 if np.isnan(value) else 15)

        return overlay

    return panel
