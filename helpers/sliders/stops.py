"""Where an explorer's slider can stop, and where each stop lies on an axis."""

import math
from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator
from numpy.typing import ArrayLike

from helpers.inputs import Flags, Floats, is_probability
from helpers.metrics import shortened
from helpers.plots.parts import MOST_DOTS

STOPS = 100
GRID = [step / STOPS for step in range(STOPS + 1)]


def _grid_serves(labels: Flags, scores: Floats) -> bool:
    """Whether steps of 0.01 tell these cases apart: no step passes most of them, or a fifth of the positives."""
    if not is_probability(scores):
        return False
    steps = np.searchsorted(np.array(GRID, scores.dtype), scores, side="right")
    if len(scores) <= MOST_DOTS or len(np.unique(steps)) == len(np.unique(scores)):
        return True
    cases_passed = np.bincount(steps).max()
    positives_passed = np.bincount(steps[labels], minlength=1).max()
    return bool(cases_passed <= 0.8 * len(scores) and positives_passed <= max(0.2 * labels.sum(), 10))


def _score_stops(labels: Flags, scores: Floats) -> list[float]:
    """Stops that pass about equal shares of the cases, and a last one that selects nobody.

    Each class weighs half, or rare positives would all be passed in the last step or two.
    """
    stops = np.unique(scores)
    if len(stops) > STOPS:
        weights = 1 / np.bincount(labels)[labels.astype(int)]
        inner = np.quantile(scores, np.linspace(0, 1, STOPS)[1:-1], weights=weights, method="inverted_cdf")
        stops = np.union1d(inner.astype(scores.dtype), stops[[0, -1]])
    return [*(shortened(stop, stops, digits=3) for stop in stops), _above_all(scores)]


def _above_all(scores: Floats) -> float:
    top = float(str(scores.max()))  # a float32 as it is written
    if is_probability(scores) and top < 1:
        return 1.0
    span = top - float(scores.min()) or abs(top) or 1
    magnitude = 10.0 ** math.floor(math.log10(span))
    return round(top + magnitude / 10, 12)


def written(stop: float) -> str:
    """Without an exponent, unless that would be very long."""
    return f"{stop:.12g}" if 0 < abs(stop) < 1e-9 else np.format_float_positional(stop, trim="-")


class Scale:
    """The slider's stops on an x axis: at their own values, or evenly spaced where they would bunch up."""

    def __init__(self, label: str, stops: list[float], ticks: list[str]) -> None:
        self.label, self.stops, self.ticks = label, stops, ticks  # a tick is a stop as the slider shows it
        half = len(stops) // 2
        tightest_half = np.subtract(stops[half:], stops[:-half]).min()
        self.stretched = tightest_half < np.ptp(stops) / 5
        self.xs: Sequence[float] = range(len(stops)) if self.stretched else stops

    def place(self, values: ArrayLike) -> Floats:
        return np.interp(np.asarray(values), self.stops, self.xs) if self.stretched else np.asarray(values)

    def between(self, count: int) -> Floats:
        """Values that lie evenly along the axis."""
        return np.interp(np.linspace(self.xs[0], self.xs[-1], count), self.xs, self.stops)

    def mark_ticks(self, ax: Axes) -> None:
        """On a stretched axis, as many stops as there is room to write."""
        letters = np.median([len(tick) for tick in self.ticks]) + 2
        room = int(np.clip(28 // letters, 2, 5))
        chosen = [int(part[len(part) // 2]) for part in np.array_split(self.xs, min(room, len(self.xs)))]
        ax.set_xticks(chosen, [self.ticks[i] for i in chosen])

    def draw(self, ax: Axes) -> None:
        ax.set(xlabel=self.label, xlim=(self.xs[0], self.xs[-1]))
        ax.xaxis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10]))
        ax.grid()
        if self.stretched:
            ax.set_xlabel(f"{self.label} (눈금이 고르지 않음)")
            self.mark_ticks(ax)


def threshold_scale(labels: Flags, scores: Floats, start: float, by_quantile: bool) -> Scale:
    on_grid = not by_quantile and _grid_serves(labels, scores)
    stops = sorted({*(GRID if on_grid else _score_stops(labels, scores)), start})
    return Scale("임곗값", stops, [f"{stop:.2f}" if stops == GRID else written(stop) for stop in stops])


def budget_scale(total: int, start: float, unit: str) -> Scale:
    sizes = (first * 10**power for power in range(12) for first in (1, 2, 5))
    step = next(size for size in sizes if size * STOPS >= total)
    stops = sorted({*range(0, total, step), total, start})
    return Scale(f"예산({unit})", stops, [f"{stop:,}" for stop in stops])
