"""What the values of a table say about its columns."""

import math
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

import numpy as np
import pandas as pd

from helpers.errors import InputError
from helpers.inputs import Floats

from .labels import classes, positive_spellings, spelling
from .names import is_id, is_prediction, says_score
from .scores import parse_scores
from .table import Table

_SAMPLE_ROWS = 10_000
_CLEAR = 3.3  # standard errors: chance goes this far once in a thousand columns


class Fit(NamedTuple):
    """How well a score orders a yes-or-no column."""

    auc: float
    error: float  # the standard error that the AUC would have by chance

    @property
    def strength(self) -> float:
        return max(self.auc, 1 - self.auc)

    @property
    def clear(self) -> bool:
        return self.strength - 0.5 > _CLEAR * self.error

    @property
    def weak(self) -> bool:
        return self.strength < 0.6 or not self.clear

    def far_above(self, other: "Fit") -> bool:
        return self.clear and self.strength - other.strength > max(0.1, 2 * math.hypot(self.error, other.error))


def _both(sides: Floats, scores: Floats) -> tuple[Floats, Floats]:
    """The scores of the rows that say yes (1), and of those that say no (0). NaN is unknown in either."""
    known = ~np.isnan(scores)
    return scores[known & (sides == 1)], scores[known & (sides == 0)]


def fit(sides: Floats, scores: Floats) -> Fit:
    yes, no = _both(sides, scores)
    if not (pairs := len(yes) * len(no)):
        return Fit(0.5, math.inf)
    ranks = pd.Series(np.concatenate([yes, no])).rank().to_numpy()
    wins = ranks[: len(yes)].sum() - len(yes) * (len(yes) + 1) / 2
    return Fit(wins / pairs, math.sqrt((len(ranks) + 1) / (12 * pairs)))


def is_cut(sides: Floats, scores: Floats) -> bool:
    """Whether yes is just the scores above some threshold."""
    yes, no = _both(sides, scores)
    return bool(len(yes) and len(no) and yes.min() >= no.max() and yes.max() > no.min())


def is_any_cut(sides: Floats, scores: Floats) -> bool:
    return is_cut(sides, scores) or is_cut(1 - sides, scores)


def is_calibrated(sides: Floats, scores: Floats) -> bool:
    """Whether the scores, as probabilities, add up to about the number who say yes."""
    yes, no = _both(sides, scores)
    chances = np.concatenate([yes, no]).clip(0, 1)
    return bool(abs(chances.sum() - len(yes)) <= _CLEAR * math.sqrt((chances * (1 - chances)).sum()))


def certainty(scores: Floats) -> int:
    """The score of a sure thing, were these probabilities."""
    return 100 if np.nanmax(scores) > 1 else 1


def could_be_confidence(said: Floats, scores: Floats) -> bool:
    """Whether one threshold gives the predicted classes `said`, once each score is read as its own class's."""
    whole = certainty(scores)
    lows = [side.min() for side in _both(said, scores) if len(side)]
    return bool(lows and np.nanmax(scores) <= whole and np.mean(lows) >= whole * 0.499)


def from_confidence(said: Floats, scores: Floats) -> Floats:
    return np.where(said == 1, scores, (certainty(scores) - scores).round(12))  # 1 - 0.92 must be 0.08


@dataclass(frozen=True, eq=False)
class Outcome:
    """A column of at most two classes."""

    yes: list[str]  # spellings
    no: list[str]
    sides: Floats
    settled: bool  # whether `yes` is known to be the positive class


class Sample:
    """Rows from all over a table, which may be sorted. A column is only looked at when a rule asks for it."""

    def __init__(self, table: Table, decimal: str | None = None, positive: object = None) -> None:
        drawn = np.zeros(len(table), dtype=bool)
        drawn[np.random.default_rng(0).choice(len(table), min(len(table), _SAMPLE_ROWS), replace=False)] = True
        self.header, self.positive, self._decimal = table.header, positive, decimal
        self._column = cache(table.where(drawn).column)
        self.numbers, self.outcome = cache(self._numbers), cache(self._outcome)
        self.levels, self._spelled = cache(self._levels), cache(self._spell)

    def _numbers(self, at: int) -> Floats | None:
        """None unless most filled cells are numbers."""
        column = self._column(at)
        for decimal in (self._decimal, "."):  # what the comma means is asked later, of the column that is chosen
            try:
                numbers = parse_scores(column, [], decimal)
            except InputError:
                continue
            return numbers if 2 * np.isfinite(numbers).sum() > (~column.blank()).sum() else None
        return None

    def _spell(self, at: int) -> "pd.Series[str] | None":
        column = self._column(at)
        if len(set(column)) > 20:
            return None
        codes, texts = column.factorized()
        return pd.Series(np.array([spelling(text) for text in texts], dtype=object)[codes])

    def _outcome(self, at: int) -> Outcome | None:
        spelled = self._spelled(at)
        values = [] if spelled is None else [value for value in spelled.unique() if value]
        groups, _ = classes(values)
        if spelled is None or not values or len(groups) > 2:
            return None
        known = positive_spellings(values, self.positive, " ".join(self.header))
        yes = known or groups[0]
        no = [value for group in groups if group != yes for value in group]
        sides: Floats = np.array(spelled.isin(yes), dtype=float)
        if len(values) > 1:  # beside a single value, the blanks are the other class
            sides[spelled == ""] = np.nan
        return Outcome(yes, no, sides, known is not None)

    def outcomes(self, among: list[int]) -> dict[int, Outcome]:
        """The columns that hold two classes, and are not named as a prediction, a score or an id."""
        claimed = (is_prediction, says_score, is_id)
        found = {at: self.outcome(at) for at in among if not any(test(self.header[at]) for test in claimed)}
        return {at: outcome for at, outcome in found.items() if outcome is not None and len(set(outcome.sides)) > 1}

    def sides_like(self, at: int, outcome: Outcome) -> Floats | None:
        """A column's classes in the terms of `outcome`; None if it is written in other words."""
        spelled = self._spelled(at)
        if spelled is None or not spelled.isin([*outcome.yes, *outcome.no, ""]).all() or (spelled == "").all():
            return None
        return np.where(spelled == "", np.nan, spelled.isin(outcome.yes))

    def _levels(self, at: int) -> Floats:
        numbers = self.numbers(at)
        return np.array([]) if numbers is None else np.unique(numbers[~np.isnan(numbers)])

    def is_graded(self, at: int) -> bool:
        return not np.isin(self.levels(at), (0, 1)).all()

    def is_probability(self, at: int) -> bool:
        levels = self.levels(at)
        return self.is_graded(at) and bool(levels[0] >= 0 and levels[-1] <= 1)

    def is_rating(self, at: int) -> bool:
        """A few whole numbers, as in a survey."""
        levels = self.levels(at)
        return len(levels) <= 11 and bool((levels % 1 == 0).all())

    def fit(self, label: int | None, score: int) -> Fit:
        outcome, numbers = None if label is None else self.outcome(label), self.numbers(score)
        return Fit(0.5, math.inf) if outcome is None or numbers is None else fit(outcome.sides, numbers)
