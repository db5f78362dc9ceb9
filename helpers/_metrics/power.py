"""How many people an experiment needs."""

import math
from bisect import bisect_left
from collections.abc import Callable
from statistics import NormalDist

from .._arrays import as_fraction, as_people
from .._errors import InputError
from .intervals import z_value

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
