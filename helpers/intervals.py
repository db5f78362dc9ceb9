"""신뢰구간입니다. 비율은 윌슨, 두 비율의 차이는 뉴컴, AUC는 들롱(DeLong 외 1988)의 방법으로 구합니다."""

import math
from statistics import NormalDist
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from .errors import InputError
from .inputs import Flags, Floats, as_cases, as_fraction


class Estimate(NamedTuple):
    """추정한 값과 그 신뢰구간의 아래 끝, 위 끝입니다."""

    value: float
    low: float
    high: float


def z_value(level: float = 0.95) -> float:
    """How many standard errors a two-sided interval reaches."""
    return -NormalDist().inv_cdf((1 - level) / 2)


def wilson(hits: float, tries: float, level: float = 0.95, *, corrected: bool = False) -> Estimate:
    """Wilson's score interval. Written out because importing scipy.stats for it takes a second.

    The continuity correction gives each end half a person's benefit of the doubt.
    """
    if tries == 0:
        return Estimate(math.nan, math.nan, math.nan)
    z, half = z_value(level), 0.5 if corrected else 0.0

    def end(count: float, side: int) -> float:
        margin = z * math.sqrt(count * (1 - count / tries) + z**2 / 4)
        return (count + z**2 / 2 + side * margin) / (tries + z**2)

    low = end(hits - half, -1) if hits > half else 0.0
    high = end(hits + half, 1) if hits + half < tries else 1.0
    return Estimate(hits / tries, low, high)


class AucInterval(NamedTuple):
    """AUC와 그 신뢰구간의 아래 끝, 위 끝입니다."""

    auc: float
    low: float
    high: float


class AucComparison(NamedTuple):
    """두 AUC의 차이(A − B), 그것을 표준오차로 나눈 값, 양측 p값입니다."""

    difference: float
    z: float
    p_value: float


def _wins(labels: Flags, scores: Floats) -> Floats:
    """How many of the other class each case beats, a tie counting half. Halves are exact in floating point."""
    wins = np.zeros(len(scores))
    for own in (labels, ~labels):
        others = np.sort(scores[~own])
        wins[own] = (np.searchsorted(others, scores[own], "left") + np.searchsorted(others, scores[own], "right")) / 2
    return wins


def _checked(y_true: ArrayLike, y_score: ArrayLike, positive: object) -> tuple[Flags, Floats]:
    labels, scores = as_cases(y_true, y_score, positive)
    if min(labels.sum(), (~labels).sum()) < 2:
        raise InputError(
            f"양성이 {labels.sum():,}개, 음성이 {(~labels).sum():,}개입니다. "
            "AUC가 얼마나 흔들리는지 계산하려면 양쪽 모두 2개 이상 있어야 합니다."
        )
    return labels, scores


def _auc_and_error(labels: Flags, wins: Floats) -> tuple[float, float]:
    """The share of pairs that the positive wins, and its standard error. NaN where a class is too small to tell."""
    positives, negatives = wins[labels], wins[~labels]
    m, n = len(positives), len(negatives)
    auc = float(positives.sum() / (m * n)) if m * n else math.nan
    if min(m, n) < 2:
        return auc, math.nan
    return auc, math.sqrt(positives.var(ddof=1) / (m * n**2) + negatives.var(ddof=1) / (n * m**2))


def auc_with_interval(labels: Flags, scores: Floats, level: float = 0.95) -> Estimate:
    """For arrays that are already checked."""
    auc, error = _auc_and_error(labels, _wins(labels, scores))
    low, high = np.clip([auc - z_value(level) * error, auc + z_value(level) * error], 0, 1).tolist()
    return Estimate(auc, low, high)


def auc_difference(labels: Flags, first: Floats, second: Floats) -> Estimate:
    """The first AUC less the second, with its paired 95% interval."""
    difference, error = _auc_and_error(labels, _wins(labels, first) - _wins(labels, second))
    return Estimate(difference, difference - z_value() * error, difference + z_value() * error)


def auc_interval(y_true: ArrayLike, y_score: ArrayLike, *, level: float = 0.95, positive: object = None) -> AucInterval:
    """AUC와 DeLong 신뢰구간(.auc, .low, .high)을 구합니다. 구간은 0과 1 사이로 자릅니다.

    양성이 적거나 AUC가 1에 가까우면 구간이 실제보다 좁습니다.
    완벽하게 갈리거나 점수가 모두 같으면 폭이 0이 되는데, 확실하다는 뜻은 아닙니다.
    """
    level = as_fraction(level, "신뢰수준(level)")
    return AucInterval(*auc_with_interval(*_checked(y_true, y_score, positive), level))


def compare_auc(y_true: ArrayLike, score_a: ArrayLike, score_b: ArrayLike, *, positive: object = None) -> AucComparison:
    """같은 대상을 채점한 두 모델의 AUC를 DeLong 검정으로 비교합니다(.difference는 A − B, .z, .p_value)."""
    (labels, first), (_, second) = (_checked(y_true, score, positive) for score in (score_a, score_b))
    difference, error = _auc_and_error(labels, _wins(labels, first) - _wins(labels, second))
    if difference == 0:
        return AucComparison(0.0, 0.0, 1.0)
    if error == 0:
        raise InputError(
            f"AUC 차이는 {difference:+.3f}이지만 모든 대상에서 차이가 똑같아 흔들림을 계산할 수 없습니다. "
            "완벽하게 갈리는 점수나 모두 같은 점수가 아닌지 확인하고, 더 많은 데이터로 비교해 주세요."
        )
    z = difference / error
    return AucComparison(difference, z, math.erfc(abs(z) / math.sqrt(2)))
