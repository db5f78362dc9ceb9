"""What an explorer shows: the cases, the slider's stops, and the counts and words at each."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from html import escape
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator
from numpy.typing import ArrayLike

from helpers.inputs import Flags, Floats, is_probability
from helpers.metrics import curve_table, lists_at, shortened
from helpers.plots.parts import MOST_DOTS
from helpers.plots.style import CELL_WORDS, CELLS, NAMES

_TEXTS_EACH_SIDE = 2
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


def _middle(scores: Floats) -> float:
    return 0.5 if is_probability(scores) else shortened(float(str(np.median(scores))), scores, digits=3)


@dataclass
class Scene:
    """The slider moves over budgets if `budget` is given, otherwise over thresholds. Inputs are already checked."""

    labels: Flags
    scores: Floats
    threshold: float | None = None
    budget: int | None = None
    by_quantile: bool = False
    names: Sequence[str] = NAMES
    unit: str = "명"
    costs: dict[str, float] = field(default_factory=dict)
    texts: Sequence[str] = ()  # one for each case, or none

    def __post_init__(self) -> None:
        if self.budget is None:
            self.start = _middle(self.scores) if self.threshold is None else self.threshold
            self.scale = threshold_scale(self.labels, self.scores, self.start, self.by_quantile)
            fine = self.scale.between(500)
        else:
            self.start = self.budget
            self.scale = budget_scale(len(self.scores), self.start, self.unit)
            fine = self.scale.between(500).round()
        self.table = self._table_at(self.scale.stops)
        self.rows: list[Any] = list(self.table.itertuples())
        self.sweep = self._table_at(np.union1d(fine, self.scale.stops))  # for curves whose x axis is the slider's

    def _table_at(self, stops: Any) -> pd.DataFrame:
        """A row for each stop: the threshold table's columns, `size`, `share`, `lift`, and `x` on the scale."""
        return lists_at(self.labels, self.scores, stops, self.budget is not None).assign(x=self.scale.place(stops))

    @cached_property
    def curve(self) -> pd.DataFrame:
        return curve_table(self.labels, self.scores)

    def sentence(self, i: int) -> str:
        row, tick, unit = self.rows[i], self.scale.ticks[i], self.unit
        where = f"임곗값 {tick}에서" if self.budget is None else f"예산 {tick}{unit} 안에서"
        positive = "양성" if self.names == NAMES else f"양성({self.names[1]})"
        text = (
            f"{where} 고른 대상은 {len(self.scores):,}{unit} 가운데 {row.size:,}{unit}입니다. "
            f"그중 실제 {positive}은 {row.tp:,}{unit}이고, 고르지 않아 놓친 양성은 {row.fn:,}{unit}입니다."
        )
        if self.budget is not None and row.tied:
            text += f" 경계의 동점 {row.tied:,}{unit}까지 넣으면 예산을 넘어, 동점은 함께 뺐습니다."
        return text

    @cached_property
    def _ranked(self) -> np.ndarray:
        return np.argsort(-self.scores, kind="stable")

    def _listed(self, title: str, cases: np.ndarray, chosen: bool) -> str:
        items = ""
        for case in cases:
            cell = CELLS[int(self.labels[case])][chosen]
            verdict = f"<b class='clf-{cell.lower()}'>{CELL_WORDS[cell]}</b>"
            items += f"<li>{verdict} <small>점수 {self.scores[case]:.3g}</small> {escape(self.texts[case])}</li>"
        return f"<div><b>{title}</b><ul>{items or '<li>없습니다.</li>'}</ul></div>"

    def nearest(self, i: int) -> str:
        """The texts on either side of the cut as HTML, so that a false alarm is a sentence that one can read."""
        if not self.texts:
            return ""
        chosen, left_out = np.split(self._ranked, [self.rows[i].size])
        inside = self._listed("가까스로 고른 글", chosen[-_TEXTS_EACH_SIDE:], chosen=True)
        outside = self._listed("가까스로 빠진 글", left_out[:_TEXTS_EACH_SIDE], chosen=False)
        return f"<div class='clf-nearest tex2jax_ignore mathjax_ignore'>{outside}{inside}</div>"
