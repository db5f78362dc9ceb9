"""Pieces of drawing that still plots and slider panels share."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Rectangle
from matplotlib.ticker import MaxNLocator, PercentFormatter

from helpers.inputs import Flags, Floats, is_probability

from .marks import Box, Dots, Line, Mark
from .style import BASELINE, CELL_WORDS, CELLS, NEGATIVE, POSITIVE, SELECTED

MOST_DOTS = 40  # up to this many cases, each is a dot
CHOSEN_ZONE = "점수 (노란 구역: 양성으로 예측)"
ROC_AXES = ("FPR (잘못 고른 음성의 비율)", "TPR (찾아낸 양성의 비율)")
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


def _stacked(ordered: Floats, dot_width: float) -> Floats:
    """How far from the axis each score's dot goes: one that would cover another moves a row outward."""
    rows: list[int] = []
    for k, score in enumerate(ordered):
        taken = {rows[j] for j in range(k) if score - ordered[j] <= dot_width}
        rows.append(min(set(range(k + 1)) - taken))
    row_height = min(0.16, 0.75 / max([1, *rows]))
    return np.array([0.25 + row * row_height for row in rows])


def score_rows(ax: Axes, labels: Flags, scores: Floats, names: Sequence[str], reach: Sequence[float]) -> None:
    """Negatives' scores above the axis and positives' below. The axis also takes in the thresholds in `reach`."""
    ends = [scores.min(), scores.max(), *reach, *([0, 1] if is_probability(scores) else [])]
    low, high = min(ends), max(ends)
    margin = (high - low or 1) / 25
    ax.set(xlim=(low - margin, high + margin), ylim=(-1.1, 1.1))
    ax.set_yticks([0.55, -0.55], [f"실제 {name}" for name in names], rotation=90, va="center")
    ax.xaxis.set_major_locator(MaxNLocator(6, steps=[1, 2, 5, 10]))
    ax.tick_params(axis="y", length=0)
    ax.axhline(0, color=BASELINE, lw=0.8)
    for label, direction, color in SIDES:
        own = np.sort(scores[labels == label])
        if len(scores) <= MOST_DOTS:
            heights = direction * _stacked(own, (high - low) * 0.049)
            Dots(own, heights, color, 11 if label else 12, square=label).paint(ax)
        else:  # Each class on its own scale: with 5% positives a shared one would hide them.
            counts, edges = np.histogram(own.astype(float), 50, (low, high))
            ax.stairs(direction * counts / max(counts.max(), 1), edges, fill=True, color=color)
            ax.set_ylabel("높이는 위아래 따로 맞춤", size=10, labelpad=8)


def chosen_zone(ax: Axes, threshold: float, edge: type[Line] = Line) -> list[Mark]:
    """Over `score_rows`: a shade from the threshold rightward, and a line at its edge."""
    left, right = ax.get_xlim()
    cut = np.clip(threshold, left, right)
    return [Box([cut, right], [-1.1, 1.1], SELECTED, 0.22), edge(cut, [-1.1, 1.1])]
