"""What a randomised campaign changed, and whether that paid."""

import math
from dataclasses import dataclass
from typing import Literal, NamedTuple

from .intervals import Interval, wilson, z_value

Verdict = Literal["gain", "loss", "unclear"]
_POWER = 0.8


class Group(NamedTuple):
    positives: int
    size: int

    @property
    def rate(self) -> float:
        return self.positives / self.size


def newcombe(first: Group, second: Group) -> Interval:
    """The first rate less the second, with Newcombe's 95% hybrid score interval (1998, method 10)."""
    a, a_low, a_high = wilson(*first)
    b, b_low, b_high = wilson(*second)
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
