"""Everything that a report says, as numbers. No drawing, no sentences."""

import math
import re
from functools import cached_property
from typing import Any, Literal

import numpy as np
import pandas as pd

from helpers.inputs import Flags, Floats, is_probability
from helpers.intervals import Estimate, auc_difference, auc_with_interval, wilson, z_value
from helpers.metrics import lists_at

from .recommend import Goal, Recommendation, list_at, might_pay, recommend

_MOST_SEGMENTS = 30
_SUSPICIOUS_AUC = 0.98
Verdict = Literal["contact", "nobody", "unclear"]


class Evaluation:
    """One score and its list, in the whole file or in one segment of it."""

    ENOUGH_IN_A_FILE = 30  # with fewer positives or negatives than this, a file is only a hint
    ENOUGH_IN_A_SEGMENT = 10

    def __init__(self, labels: Flags, scores: Floats, goal: Goal, chosen: Recommendation) -> None:
        self.labels, self.scores, self.goal, self.chosen = labels, scores, goal, chosen
        self.everyone = list_at(labels, scores, -math.inf, goal)
        self.hope: Recommendation | None = None  # where no list is expected to pay, one that still might
        self.segments: dict[str | None, Evaluation] = {}
        self.auc = auc_with_interval(labels, scores)
        self.rarer_class = int(min(labels.sum(), (~labels).sum()))
        self.is_too_good = self.auc.value >= _SUSPICIOUS_AUC
        self.is_chance = self.rarer_class >= self.ENOUGH_IN_A_SEGMENT and self.auc.low <= 0.5

    @property
    def doubt(self) -> Literal["leak", "loss", "small", "chance"] | None:
        """Why the list can't be advised firmly. Among the many lists of a useless score, one often looks good."""
        goal, beats_chance = self.goal, self.auc.low > 0.5
        if self.is_too_good:
            return "leak"
        if goal.costs and self.chosen.merit(goal).low <= 0:
            return "loss"
        if self.rarer_class < self.ENOUGH_IN_A_FILE:
            return None if goal.costs and beats_chance else "small"
        return None if beats_chance or (goal.costs and self.everyone.merit(goal).low > 0) else "chance"

    @property
    def verdict(self) -> Verdict:
        """Firm advice, either way, needs an interval wholly on one side of zero."""
        if self.chosen.counted.size:
            return "unclear" if self.doubt else "contact"
        return "unclear" if self.hope else "nobody"

    @cached_property
    def deciles(self) -> pd.DataFrame:
        """The top 10%, 20%, ... as cumulative lists, and the band that each adds. Equal scores stay together."""
        table = lists_at(self.labels, self.scores, np.arange(1, 11) * len(self.labels) // 10, by_budget=True)
        table = table.query("size > 0").drop_duplicates("size")
        band_size, band_tp = (np.diff(table[column], prepend=0) for column in ("size", "tp"))
        score_sums = np.add.reduceat(np.sort(self.scores)[::-1], band_size.cumsum() - band_size)
        return table.assign(band_size=band_size, band_tp=band_tp, band_score=score_sums / band_size)

    @cached_property
    def mean_score(self) -> float | None:
        """None where the scores can't be read as chances."""
        if self.goal.is_weighted or not is_probability(self.scores):
            return None
        return float(np.average(self.deciles["band_score"], weights=self.deciles["band_size"]))

    @property
    def is_miscalibrated(self) -> bool:
        """Whether the scores miss the positives by more than chance explains, and by enough to matter."""
        size, actual = self.deciles["band_size"].to_numpy(), self.deciles["band_tp"].to_numpy()
        promised = self.deciles["band_score"].to_numpy() * size
        # Each band, then the whole file: eleven looks, so each must be strict.
        looks = zip([*actual, actual.sum()], [*size, size.sum()], [*promised, promised.sum()], strict=True)
        ranges = [(wilson(hits, rows, 0.999), total / rows) for hits, rows, total in looks]
        beyond_chance = any(not real.low <= mean <= real.high for real, mean in ranges)
        return bool(beyond_chance and np.abs(promised - actual).sum() > 0.25 * self.rarer_class)


def _natural_order(name: str) -> list[Any]:
    """2월 before 10월."""
    return [int(part) if k % 2 else part for k, part in enumerate(re.split(r"([0-9]{1,18})", name))]


def _members(by: pd.Series) -> dict[str | None, pd.Series]:
    """Each segment's rows. Among very many, small ones go together, unnamed: their names may be customers' ids."""
    by = by.astype("category")  # in order of name, and quick to compare
    sizes = by.value_counts(sort=False)
    if len(sizes) > _MOST_SEGMENTS:
        sizes = sizes[sizes >= 2 * Evaluation.ENOUGH_IN_A_SEGMENT].nlargest(_MOST_SEGMENTS)
    members = {name: by == name for name in sorted(sizes.index, key=_natural_order)} | {None: ~by.isin(sizes.index)}
    return {name: rows for name, rows in members.items() if rows.any()}


def evaluate(labels: Flags, scores: Floats, goal: Goal, by: pd.Series | None = None) -> Evaluation:
    found = Evaluation(labels, scores, goal, recommend(labels, scores, goal))
    if goal.costs and not found.chosen.counted.size:
        found.hope = might_pay(labels, scores, goal)
    if by is not None:
        for name, rows in _members(by).items():
            cases = labels[rows], scores[rows]
            found.segments[name] = Evaluation(*cases, goal, list_at(*cases, found.chosen.threshold, goal))
    return found


def _places(found: Evaluation) -> Floats:
    """Each row's chance of a place on the list, once a lot among equal scores has spent what is left of the budget.

    Without the lot a score with few grades would lose a comparison just for leaving places empty.
    """
    labels, scores, goal = found.labels, found.scores, found.goal
    listed = scores >= found.chosen.threshold
    next_in_line = scores == scores[~listed].max(initial=-math.inf)
    room = 0 if goal.is_weighted else (goal.budget or 0) - listed.sum()
    if 0 < room < next_in_line.sum() and goal.merit(labels[next_in_line].sum(), next_in_line.sum()) >= 0:
        return np.asarray(listed + next_in_line * room / next_in_line.sum())
    return listed.astype(float)


def paired_lead(labels: Flags, first: Floats, second: Floats, goal: Goal, luck: int = 0) -> Estimate:
    """The first list's merit less the second's. Only people on one list and not the other can make a difference."""
    differ = first != second
    edge, is_positive = (first - second)[differ], labels[differ]
    # fsum is exact, so the rows' order cannot move a last digit.
    lead = goal.merit(math.fsum(edge[is_positive]) - luck, math.fsum(edge))
    # One more person of each outcome keeps a handful of rows from looking certain.
    positives, negatives = (math.fsum(edge[rows] ** 2) + 1 for rows in (is_positive, ~is_positive))
    if goal.budget is not None and not goal.is_weighted and min(first.sum(), second.sum()) >= 0.95 * goal.budget:
        # The budget fixes both lengths, so all that varies is how many of those who differ are positive.
        variance = goal.merit(1, 0) ** 2 * positives * negatives / (positives + negatives)
    else:
        variance = positives * goal.merit(1, 1) ** 2 + negatives * goal.merit(0, 1) ** 2
    margin = z_value() * math.sqrt(variance)
    return Estimate(lead, lead - margin, lead + margin)


def compare(first: Evaluation, second: Evaluation) -> tuple[Estimate, bool]:
    """The first score's lead, in profit, in positives reached or else in AUC; and whether a lot plays a part in it."""
    if not first.goal.costs and first.goal.budget is None:
        return auc_difference(first.labels, first.scores, second.scores), False
    own, rival = _places(first), _places(second)
    lead = paired_lead(first.labels, own, rival, first.goal, first.chosen.luck - second.chosen.luck)
    return lead, bool((own % 1).any() or (rival % 1).any())
