"""Choose a list on all of the rows, and estimate how much of its result was luck. No drawing, no sentences."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from helpers.inputs import Flags, Floats
from helpers.intervals import Interval, wilson
from helpers.metrics import full_table, ratio, shortened

Integers = NDArray[np.int64]

_RESAMPLES = 200
_CANDIDATES = 250  # of each spacing; a finer choice of lists changes nothing that a file can measure
_TRIMMED = 0.1  # from each end of the resamples' choices, so that a few stray ones cannot pull the average


@dataclass(frozen=True)
class Goal:
    """Profit (within the budget, if any), a budget, a minimum recall, or, with none of them, F1."""

    costs: tuple[float, float] | None = None  # of a contact, and the extra profit on each positive contacted
    budget: int | None = None
    min_recall: float | None = None

    @property
    def break_even(self) -> float:
        """The precision at which a list neither earns nor loses."""
        return self.costs[0] / self.costs[1] if self.costs and self.costs[1] else 0.0

    def merit(self, tp: Any, size: Any) -> Any:
        """A list's profit or, without costs, the positives that it reaches."""
        cost, value = self.costs or (0, 1)
        return tp * value - size * cost


@dataclass(frozen=True)
class Counts:
    """명단 하나의 혼동행렬(tp, fp, fn, tn)과 이익(profit)입니다. 금액을 넣지 않았으면 profit은 None입니다."""

    tp: int
    fp: int
    fn: int
    tn: int
    profit: float | None

    @property
    def _size(self) -> int:
        return self.tp + self.fp

    @property
    def _positives(self) -> int:
        return self.tp + self.fn

    @property
    def _total(self) -> int:
        return self.tp + self.fp + self.fn + self.tn


def count(labels: Flags, chosen: Flags, goal: Goal) -> Counts:
    tn, fp, fn, tp = np.bincount(2 * labels + chosen, minlength=4).tolist()
    return Counts(tp, fp, fn, tn, goal.merit(tp, tp + fp) if goal.costs else None)


@dataclass(frozen=True)
class Recommendation:
    threshold: float  # inf: contact nobody
    counted: Counts
    luck: int = 0  # how many of its positives it owes to having been chosen on these very rows

    def _forecast(self, measure: Callable[[int], Interval]) -> Interval:
        """The luck is itself an estimate, so the interval starts with all of it removed and ends with none."""
        value, low, _ = measure(self.counted.tp - self.luck)
        return value, low, measure(self.counted.tp)[2]

    def precision(self) -> Interval:
        return self._forecast(lambda tp: wilson(tp, self.counted._size))

    def recall(self) -> Interval:
        return self._forecast(lambda tp: wilson(tp, self.counted._positives))

    def merit(self, goal: Goal) -> Interval:
        """The true mean of `goal.merit` at this threshold, over files as large as this one."""
        return self._forecast(lambda tp: _merit_interval(tp, self.counted._size, self.counted._total, goal))

    def next_count(self, goal: Goal) -> tuple[float, float]:
        """Where the next file's count may land: it brings as much chance again as this file did.

        This is no range for what a campaign earns, which also depends on who happens to respond.
        """
        value, low, high = self.merit(goal)
        return value - math.sqrt(2) * (value - low), value + math.sqrt(2) * (high - value)


def _merit_interval(tp: int, size: int, total: int, goal: Goal) -> Interval:
    """Both the list's precision and its length are chance. Their Wilson errors add in squares (the MOVER method)."""
    if size == 0:
        return 0.0, 0.0, 0.0
    value = goal.merit(tp, size)
    by_precision = [goal.merit(end * size, size) - value for end in wilson(tp, size)[1:]]
    by_length = sorted(value * end * total / size - value for end in wilson(size, total)[1:])
    down, up = map(math.hypot, by_precision, by_length)
    return value, value - down, value + up


def _lists(labels: Flags, scores: Floats) -> tuple[Floats, Integers, Integers]:
    """Threshold, positives and length of each list that a spreadsheet can filter, from nobody to everyone."""
    table = full_table(labels, scores).iloc[::-1]
    cuts, tp, fp = (table[column].to_numpy() for column in ("threshold", "tp", "fp"))
    # Excel keeps 15 digits: to it 0.3 and 0.30000000000000004 are one score.
    apart = np.append(~np.isclose(cuts[:-1], cuts[1:], rtol=1e-13, atol=0), True)
    return cuts[apart], tp[apart], (tp + fp)[apart]


def _candidates(tp: Integers, longest: int) -> Integers:
    """Nobody, the lists that end on a positive (no other can be best), and the longest one allowed."""
    ends = np.flatnonzero(np.diff(tp[: longest + 1])) + 1
    if len(ends) > 2 * _CANDIDATES:
        evenly, near_the_top = (space(1, len(ends), _CANDIDATES) for space in (np.linspace, np.geomspace))
        ends = ends[np.union1d(evenly.round(), near_the_top.round()).astype(int) - 1]
    return np.union1d(ends, [0, longest])


def _resample(tp: Integers, size: Integers) -> tuple[Integers, Integers]:
    """A Poisson bootstrap of the counts between neighbouring lists, which knows nothing of the rows' order."""
    random = np.random.RandomState(0)  # NumPy keeps this stream the same in every version
    tps, fps = (random.poisson(np.diff(cell, prepend=0), (_RESAMPLES, len(tp))).cumsum(1) for cell in (tp, size - tp))
    return tps, tps + fps


def _best(tp: Any, size: Any, positives: Any, goal: Goal) -> Any:
    """Where the best list is along the last axis. Among equals, the shortest."""
    if goal.costs:
        return goal.merit(tp, size).argmax(axis=-1)
    if goal.min_recall is not None:
        return (ratio(tp, positives) >= goal.min_recall).argmax(axis=-1)
    return np.nan_to_num(ratio(2 * tp, size + positives)).argmax(axis=-1)


def _luck(tps: Integers, sizes: Integers, winners: Integers, worth_of_a_place: float) -> int:
    """Efron's optimism, in positives: how much better each resample's choice looks there than it does on average."""
    surplus = tps - worth_of_a_place * sizes
    gain = (surplus - surplus.mean(axis=0))[np.arange(_RESAMPLES), winners]
    return max(round(float(gain.mean())), 0)


def _typical(winners: Integers, size: Integers) -> int:
    """Of the resamples' choices, the one nearest to their average length. The file's own peak is largely chance."""
    cut = int(_RESAMPLES * _TRIMMED)
    ordered = np.sort(winners)
    average = size[ordered[cut:-cut]].mean()
    return int(ordered[np.abs(size[ordered] - average).argmin()])


def _choose(tp: Integers, size: Integers, goal: Goal) -> tuple[int, int]:
    """The place of the list to recommend, and its luck."""
    longest = len(size) - 1 if goal.budget is None else int(np.searchsorted(size, goal.budget, "right")) - 1
    if goal.budget is not None and not goal.costs:
        return longest, 0  # chosen without a look at any outcome
    places = _candidates(tp, longest)
    tps, sizes = _resample(tp[places], size[places])
    winners = _best(tps, sizes, tps[:, -1:], goal)
    if not goal.costs:
        best = int(_best(tp, size, tp[-1], goal))
        # One more place on the list raises F1 if it holds a positive more often than F1 / 2.
        worth = tp[best] / (size[best] + tp[-1]) if goal.min_recall is None else 0
        return best, min(_luck(tps, sizes, winners, worth), int(tp[best]))
    typical = int(places[_typical(winners, size[places])])
    # Nobody and the longest list were not picked for their outcomes, so they have no luck to remove.
    options = [(0, 0), (longest, 0), (typical, _luck(tps, sizes, winners, goal.break_even))]
    return max(options, key=lambda option: goal.merit(tp[option[0]] - option[1], size[option[0]]))


def recommend(labels: Flags, scores: Floats, goal: Goal) -> Recommendation:
    cuts, tp, size = _lists(labels, scores)
    place, luck = _choose(tp, size, goal)
    threshold = shortened(cuts[place], scores) if place else math.inf
    return Recommendation(threshold, count(labels, scores >= threshold, goal), luck)
