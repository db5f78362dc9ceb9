"""What an explorer shows: the cases, the slider's stops, and the counts and words at each."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from html import escape
from typing import Any

import numpy as np
import pandas as pd

from helpers.inputs import Flags, Floats, is_probability
from helpers.metrics import curve_table, lists_at, shortened, with_reach
from helpers.plots.style import CELL_WORDS, CELLS, NAMES

from .stops import GRID, Scale, budget_stops, grid_serves, score_stops, written

_TEXTS_EACH_SIDE = 2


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

    @cached_property
    def start(self) -> float:
        if self.budget is not None:
            return self.budget
        if self.threshold is not None:
            return self.threshold
        if is_probability(self.scores):
            return 0.5
        return shortened(float(str(np.median(self.scores))), self.scores, digits=3)

    @cached_property
    def scale(self) -> Scale:
        if self.budget is not None:
            stops = sorted({*budget_stops(len(self.scores)), self.start})
            return Scale(stops, [f"{stop:,}" for stop in stops])
        on_grid = not self.by_quantile and grid_serves(self.labels, self.scores)
        stops = sorted({*(GRID if on_grid else score_stops(self.labels, self.scores)), self.start})
        return Scale(stops, [f"{stop:.2f}" if stops == GRID else written(stop) for stop in stops])

    @cached_property
    def table(self) -> pd.DataFrame:
        """A row for each stop: the threshold table's columns, `size`, `share`, `lift`, and `x` on the scale."""
        return self._table_at(self.scale.stops)

    @cached_property
    def rows(self) -> list[Any]:
        return list(self.table.itertuples())

    @cached_property
    def sweep(self) -> pd.DataFrame:
        """A finer table over the slider's range, for curves whose x axis is the slider's."""
        fine = self.scale.between(500)
        return self._table_at(np.union1d(fine if self.budget is None else fine.round(), self.scale.stops))

    @cached_property
    def curve(self) -> pd.DataFrame:
        return with_reach(curve_table(self.labels, self.scores))

    def _table_at(self, stops: Any) -> pd.DataFrame:
        return lists_at(self.labels, self.scores, stops, self.budget is not None).assign(x=self.scale.place(stops))

    @property
    def label(self) -> str:
        return "임곗값" if self.budget is None else f"예산({self.unit})"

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
