"""What an explorer shows: the cases, the slider's stops, and the counts and words at each."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from html import escape
from typing import Any

import numpy as np
import pandas as pd

from helpers.inputs import Flags, Floats, is_probability
from helpers.metrics import curve_table, lists_at, shortened
from helpers.plots.style import CELL_WORDS, CELLS, NAMES

from .stops import budget_scale, threshold_scale

_TEXTS_EACH_SIDE = 2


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
