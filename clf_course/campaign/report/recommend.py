"""Choose a list on all of the rows, and estimate how much of its result was luck. No drawing, no sentences."""

import math
from bisect import bisect_left
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from helpers.inputs import Flags, Floats
from helpers.intervals import Estimate, wilson
from helpers.metrics import full_table, ratio, shortened

Integers = NDArray[np.int64]

_RESAMPLES = 200
_CANDIDATES = 250  # of each spacing; a finer choice of lists changes nothing that a file can measure
_RECALL_HOLDS = 0.9  # how often a minimum recall is met on as many new customers
_TRIMMED = 0.1  # from each end of the resamples' choices, so that a few stray ones cannot pull the average


@dataclass(frozen=True)
class Goal:
    """Profit (within the budget, if any), a budget, a minimum recall, or, with none of them, F1."""

    costs: tuple[float, float] | None = None  # of a contact, and the extra profit on each positive contacted
    budget: int | None = None
    min_recall: float | None = None
    positive_weight: float = 1  # how many real customers a row of each outcome stands for, where the file is a resample
    negative_weight: float = 1

    @property
    def is_weighted(self) -> bool:
        return self.positive_weight != 1 or self.negative_weight != 1

    def people(self, tp: Any, size: Any) -> Any:
        """How many real customers a list of the file's rows stands for."""
        return tp * self.positive_weight + (size - tp) * self.negative_weight

    def merit(self, tp: Any, size: Any) -> Any:
        """A list's profit or, without costs, the positives that it reaches."""
        cost, value = self.costs or (0, 1)
        return tp * self.positive_weight * value - self.people(tp, size) * cost

    def f1(self, tp: Any, size: Any, positives: Any) -> Any:
        weight = self.positive_weight
        return np.nan_to_num(ratio(2 * tp * weight, self.people(tp, size) + positives * weight))


@dataclass(frozen=True)
class Counts:
    """명단 하나의 혼동행렬(tp, fp, fn, tn)과 이익(profit)입니다. 금액을 넣지 않았으면 profit은 None입니다."""

    tp: int
    fp: int
    fn: int
    tn: int
    profit: float | None
    size: int = field(repr=False)
    positives: int = field(repr=False)
    total: int = field(repr=False)


@dataclass(frozen=True)
class Recommendation:
    threshold: float  # inf: contact nobody
    counted: Counts
    luck: int = 0  # how many of its positives it owes to having been chosen on these very rows

    def _forecast(self, measure: Callable[[int], Estimate]) -> Estimate:
        """The luck is itself an estimate, so the interval starts with all of it removed and ends with none."""
        value, low, _ = measure(self.counted.tp - self.luck)
        return Estimate(value, low, measure(self.counted.tp).high)

    def precision(self, goal: Goal) -> Estimate:
        shares = self._forecast(lambda tp: wilson(tp, self.counted.size))
        return Estimate(*(share * goal.positive_weight / goal.people(share, 1) for share in shares))

    def recall(self) -> Estimate:
        return self._forecast(lambda tp: wilson(tp, self.counted.positives))

    def merit(self, goal: Goal) -> Estimate:
        """The true mean of `goal.merit` at this threshold, over files as large as this one."""
        return self._forecast(lambda tp: _merit_interval(tp, self.counted, goal))


def list_at(labels: Flags, scores: Floats, threshold: float, goal: Goal, luck: int = 0) -> Recommendation:
    tn, fp, fn, tp = np.bincount(2 * labels + (scores >= threshold), minlength=4).tolist()
    profit = goal.merit(tp, tp + fp) if goal.costs else None
    counted = Counts(tp, fp, fn, tn, profit, size=tp + fp, positives=tp + fn, total=len(labels))
    return Recommendation(threshold, counted, luck)


def _slack(hits: int, tries: int) -> Floats:
    """How far below and above `hits` its Wilson interval reaches, in people."""
    share = wilson(min(hits, tries), tries)
    return np.array([share.low * tries - hits, share.high * tries - hits])


def _merit_interval(tp: int, counted: Counts, goal: Goal) -> Estimate:
    """Two things are chance, and their errors add in squares (the MOVER method)."""
    size, value = counted.size, goal.merit(tp, counted.size)
    if size == 0:
        return Estimate(0.0, 0.0, 0.0)
    if goal.is_weighted:  # the classes' sizes were set by hand: what varies is the share of each that is listed
        first = goal.merit(1, 1) * _slack(tp, counted.positives)
        second = goal.merit(0, 1) * _slack(size - tp, counted.total - counted.positives)
    else:  # the list's precision and its length
        first, second = goal.merit(1, 0) * _slack(tp, size), value / size * _slack(size, counted.total)
    down, up = map(math.hypot, sorted(first), sorted(second))
    return Estimate(value, value - down, value + up)


def _lists(labels: Flags, scores: Floats) -> tuple[Floats, Integers, Integers]:
    """Threshold, positives and length of each list that a spreadsheet can filter, from nobody to everyone."""
    table = full_table(labels, scores).iloc[::-1]
    cuts, tp, size = (table[column].to_numpy() for column in ("threshold", "tp", "size"))
    # Excel keeps 15 digits: to it 0.3 and 0.30000000000000004 are one score.
    apart = np.append(~np.isclose(cuts[:-1], cuts[1:], rtol=1e-13, atol=0), True)
    return cuts[apart], tp[apart], size[apart]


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


def _luck(tps: Integers, sizes: Integers, winners: Integers, goal: Goal) -> int:
    """Efron's optimism, in positives: how much better each resample's choice looks there than it does on average."""
    surplus = goal.merit(tps, sizes) / (goal.merit(1, 0) or 1)
    gain = (surplus - surplus.mean(axis=0))[np.arange(_RESAMPLES), winners]
    return max(round(float(gain.mean())), 0)


def _typical(winners: Integers, size: Integers) -> int:
    """Of the resamples' choices, the one nearest to their average length. The file's own peak is largely chance."""
    cut = int(_RESAMPLES * _TRIMMED)
    ordered = np.sort(winners)
    average = size[ordered[cut:-cut]].mean()
    return int(ordered[np.abs(size[ordered] - average).argmin()])


def _positives_for_recall(positives: int, target: float) -> int | None:
    """How many of the file's positives a list must hold, for new customers to meet the target. None: no cut will do.

    Whatever the scores' distribution, the new positives above the k-th highest old one are beta-binomial.
    """
    from scipy.stats import betabinom  # takes a second

    def holds(k: int) -> bool:
        too_few = math.ceil(round(target * positives, 9)) - 1
        return bool(betabinom.sf(too_few, positives, k, positives - k + 1) >= _RECALL_HOLDS)

    needed = bisect_left(range(positives + 1), True, lo=1, key=holds)
    return needed if needed <= positives else None


def _choose(tp: Integers, size: Integers, goal: Goal) -> tuple[int, int]:
    """The place of the list to recommend, and its luck. Among equals, the shortest."""
    allowed = math.inf if goal.budget is None else goal.budget + 1e-9
    longest = int(np.searchsorted(goal.people(tp, size), allowed, "right")) - 1
    if goal.budget is not None and not goal.costs:
        return longest, 0  # chosen without a look at any outcome
    places = _candidates(tp, longest)
    tps, sizes = _resample(tp[places], size[places])
    if not goal.costs:
        f1 = goal.f1(tp, size, tp[-1])
        best, winners = int(f1.argmax()), goal.f1(tps, sizes, tps[:, -1:]).argmax(axis=1)
        # One more place on the list raises F1 if it holds a positive more often than F1 / 2.
        as_profit = replace(goal, costs=(float(f1[best]) / 2, 1))
        return best, min(_luck(tps, sizes, winners, as_profit), int(tp[best]))
    winners = goal.merit(tps, sizes).argmax(axis=1)
    typical = int(places[_typical(winners, size[places])])
    # Nobody and the longest list were not picked for their outcomes, so they have no luck to remove.
    options = [(0, 0), (longest, 0), (typical, min(_luck(tps, sizes, winners, goal), int(tp[typical])))]
    merits = [goal.merit(tp[place] - luck, size[place]) for place, luck in options]
    return options[merits.index(max(merits))]


def might_pay(labels: Flags, scores: Floats, goal: Goal) -> Recommendation | None:
    """Of the file's best list and each tenth of the longest allowed, the one whose profit's interval reaches highest.

    None if every one of these intervals is a loss, which is what it takes to advise contacting nobody.
    """
    cuts, tp, size = _lists(labels, scores)
    lengths = goal.people(tp, size)
    longest = lengths[-1] if goal.budget is None else min(goal.budget, lengths[-1])
    tenths = np.searchsorted(lengths, np.linspace(0.1, 1, 10) * longest)
    best = goal.merit(tp, size)[lengths <= longest].argmax()
    lists = [list_at(labels, scores, cuts[at], goal) for at in np.union1d(tenths, best)]
    found = max(lists, key=lambda each: each.merit(goal).high)
    return found if goal.merit(1, 1) > 0 and found.merit(goal).high > 0 else None


def recommend(labels: Flags, scores: Floats, goal: Goal) -> Recommendation:
    cuts, tp, size = _lists(labels, scores)
    if goal.min_recall is None:
        place, luck = _choose(tp, size, goal)
    elif (needed := _positives_for_recall(int(tp[-1]), goal.min_recall)) is not None:
        place, luck = int(np.searchsorted(tp, needed)), 0
    else:
        return list_at(labels, scores, -math.inf, goal)
    threshold = shortened(cuts[place], scores) if place else math.inf
    return list_at(labels, scores, threshold, goal, luck)
