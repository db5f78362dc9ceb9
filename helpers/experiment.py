"""대조군을 둔 캠페인이 무엇을 바꿨고 돈이 남았는지, 그것을 알려면 몇 명이 필요한지 구합니다."""

import math
from bisect import bisect_left
from collections.abc import Callable
from dataclasses import dataclass
from statistics import NormalDist
from typing import Literal, NamedTuple

from .errors import InputError
from .inputs import as_fraction, as_people
from .intervals import Interval, wilson, z_value

Verdict = Literal["gain", "loss", "unclear"]
_POWER = 0.8
_HANDFUL = 10


class Group(NamedTuple):
    positives: float  # whole numbers, unless the group was weighted
    size: float

    @property
    def rate(self) -> float:
        return self.positives / self.size


def _cautious(group: Group, other: Group) -> Interval:
    """Wilson's corrected interval, widened to the exact one for a handful of cases or much the smaller group."""
    rate, low, high = wilson(*group, corrected=True)
    hits, misses = group.positives, group.size - group.positives
    if hits and misses and (min(hits, misses) < _HANDFUL or _HANDFUL * group.size <= other.size):
        from scipy.special import betaincinv  # slow to import, and seldom needed

        low = min(low, float(betaincinv(hits, misses + 1, 0.025)))
        high = max(high, float(betaincinv(hits + 1, misses, 0.975)))
    return rate, low, high


def newcombe(first: Group, second: Group, *, corrected: bool = True) -> Interval:
    """The first rate less the second, with Newcombe's 95% hybrid score interval (1998, methods 10 and 11).

    Uncorrected, it calls a campaign with no effect a gain far too often when one group is small.
    """
    a, a_low, a_high = _cautious(first, second) if corrected else wilson(*first)
    b, b_low, b_high = _cautious(second, first) if corrected else wilson(*second)
    return a - b, a - b - math.hypot(a - a_low, b_high - b), a - b + math.hypot(a_high - a, b - b_low)


@dataclass(frozen=True)
class Experiment:
    """Uplift is always the contacted rate less the control rate, so against churn a negative one is the gain."""

    contacted: Group
    control: Group
    contact_cost: float
    purchase_value: float
    churn: bool = False

    @property
    def uplift(self) -> Interval:
        return newcombe(self.contacted, self.control)

    @property
    def _worth(self) -> float:
        """What one more positive brings."""
        return -self.purchase_value if self.churn else self.purchase_value

    @property
    def break_even(self) -> float:
        return self.contact_cost / self._worth

    @property
    def spent(self) -> float:
        return self.contacted.size * self.contact_cost

    @property
    def profit(self) -> Interval:
        value, *ends = (self.contacted.size * uplift * self._worth - self.spent for uplift in self.uplift)
        return value, min(ends), max(ends)

    @property
    def naive_profit(self) -> float:
        """Credits the campaign with every contacted customer who bought, or who stayed."""
        positives, size = self.contacted
        return (size - positives if self.churn else positives) * self.purchase_value - self.spent

    @property
    def verdict(self) -> Verdict:
        _, low, high = self.profit
        return "gain" if low > 0 else "loss" if high < 0 else "unclear"

    def effect_per_positive(self, group: Group) -> float | None:
        """Purchases added, or churners kept, per positive of a file like `group`. None if there were none."""
        gained = -self.uplift[0] if self.churn else self.uplift[0]
        return gained / group.rate if gained > 0 and group.positives else None

    def people_needed(self) -> tuple[int, int] | None:
        """Group sizes, in today's ratio, at which the measured uplift would be told from break-even.

        None if it is at break-even. The variance is Agresti and Caffo's, which is not zero for a group without buyers.
        """
        gap = abs(self.uplift[0] - self.break_even)
        if gap < 1e-12:
            return None
        padded = [Group(positives + 1, size + 2) for positives, size in (self.contacted, self.control)]
        variance = sum(group.rate * (1 - group.rate) / group.size for group in padded)
        times = ((z_value() + z_value(2 * _POWER - 1)) / gap) ** 2 * variance
        return math.ceil(times * self.contacted.size), math.ceil(times * self.control.size)


EVERYONE = 10**12  # as good as an infinite group


def power_of(base_rate: float, uplift: float, contacted: int, control: int, level: float = 0.95) -> float:
    """The chance that a two-sided test of two proportions finds the uplift, by the normal approximation."""
    rate = base_rate + uplift
    pooled = (rate * contacted + base_rate * control) / (contacted + control)
    error_if_none = math.sqrt(pooled * (1 - pooled) * (1 / contacted + 1 / control))
    error = math.sqrt(rate * (1 - rate) / contacted + base_rate * (1 - base_rate) / control)
    return NormalDist().cdf((abs(uplift) - z_value(level) * error_if_none) / error)


def _smallest(is_enough: Callable[[int], bool]) -> int:
    return bisect_left(range(EVERYONE), True, lo=1, key=is_enough)


def control_size(base_rate: float, uplift: float, contacted: int, *, power: float = 0.8, level: float = 0.95) -> int:
    """증분을 알아보는 데 필요한 가장 작은 대조군의 인원입니다.

    base_rate는 연락하지 않을 때의 전환율, uplift는 찾으려는 증분(2%p는 0.02, 이탈이 줄어드는 것은 음수),
    contacted는 연락할 인원입니다. power는 검정력, level은 신뢰수준입니다.
    대조군을 아무리 늘려도 모자라면, 몇 명에게 연락해야 하는지를 InputError로 알려 줍니다.
    """
    base_rate = as_fraction(base_rate, "전환율(base_rate)")
    uplift = as_fraction(uplift, "증분(uplift)", above=-1)
    power, level = as_fraction(power, "검정력(power)"), as_fraction(level, "신뢰수준(level)")
    people = as_people(contacted, "연락할 인원(contacted)", least=1)
    if uplift == 0:
        raise InputError("증분(uplift)이 0이면 찾을 차이가 없습니다. 놓치고 싶지 않은 가장 작은 증분을 적어 주세요.")
    if not 0 < base_rate + uplift < 1:
        raise InputError(
            f"전환율 {base_rate:.1%}에 증분 {uplift * 100:g}%p를 더하면 0%와 100% 사이를 벗어납니다. "
            "2%p는 0.02로 적어 주세요."
        )

    def is_enough(sent: int, held: int) -> bool:
        return power_of(base_rate, uplift, sent, held, level) >= power

    if not is_enough(people, EVERYONE):
        each = _smallest(lambda size: is_enough(size, size))
        raise InputError(
            f"{people:,}명에게 연락해서는 대조군을 아무리 늘려도 증분 {uplift * 100:g}%p를 알아볼 확률이 "
            f"{math.floor(power_of(base_rate, uplift, people, EVERYONE, level) * 100)}%에 그칩니다(목표 {power:.0%}). "
            f"연락할 인원부터 늘려야 합니다. 두 집단을 같은 크기로 하면 {each:,}명씩 필요합니다."
        )
    return _smallest(lambda size: is_enough(people, size))
