"""Sliders about what AUC sees: how far apart the classes' scores lie, but not how large the scores are."""

import math
from statistics import NormalDist

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from helpers.errors import InputError
from helpers.inputs import as_amount, as_cases, is_probability
from helpers.intervals import auc_interval
from helpers.metrics import full_table, lists_at, profit
from helpers.plots.marks import Dots, Line, Text
from helpers.plots.parts import ROC_AXES, SIDES, unit_square
from helpers.plots.style import BASELINE, MODEL
from helpers.sliders.frames import Frames, Overlays
from helpers.sliders.panels import money_curve
from helpers.sliders.widget import Slider

_STEPS = (2, 3, 5, 10, 20)
_WEIGHTS = [*(1 / step for step in reversed(_STEPS)), 1, *_STEPS]
_TICKS = [f"{weight}배" if weight >= 1 else f"1/{1 / weight:.0f}배" for weight in _WEIGHTS]
_EDGES = (0.05, 0.1, 0.2, 0.4)  # the groups of lesson 08, each closed on the right


def _centre(gap: float, positive: bool) -> float:
    """Each class's scores are standard normal, and the two lie `gap` apart around zero."""
    return gap / 2 if positive else -gap / 2


def separation() -> Slider:
    """가상의 두 점수 분포 사이의 간격을 바꾸며 ROC 곡선과 AUC를 봅니다."""
    gaps = [step / 4 for step in range(-8, 17)]

    def bells(ax: Axes) -> Overlays:
        ax.set(title="점수 분포 (가상)", xlabel="점수 (오른쪽일수록 높음)")
        ax.set(xlim=(-5.7, 5.7), ylim=(-1.15, 1.15), xticks=[])
        ax.set_yticks([0.55, -0.55], ["실제 음성", "실제 양성"], rotation=90, va="center")
        ax.tick_params(length=0)
        ax.axhline(0, color=BASELINE, lw=0.8)
        x = np.linspace(-3.6, 3.6, 49)
        bell = np.exp(-(x**2) / 2)
        for gap in gaps:
            yield [Line(_centre(gap, positive) + x, direction * bell, color, 3) for positive, direction, color in SIDES]

    def roc(ax: Axes) -> Overlays:
        unit_square(ax, "ROC 곡선", *ROC_AXES, diagonal=True)
        cuts, share_below = np.linspace(6, -6, 61), np.vectorize(NormalDist().cdf)
        for gap in gaps:
            fpr, tpr = (share_below(_centre(gap, positive) - cuts) for positive in (False, True))
            yield [Line(fpr, tpr, MODEL, 3)]

    def sentence(i: int) -> str:
        auc = NormalDist(sigma=math.sqrt(2)).cdf(gaps[i])
        return (
            f"두 분포의 간격이 {gaps[i]:g}일 때 AUC는 {auc:.3f}입니다. "
            f"양성과 음성을 하나씩 뽑으면 {auc:.1%}의 확률로 양성의 점수가 더 높습니다."
        )

    return Slider(Frames("분포의 간격", gaps, gaps.index(1), [bells, roc], sentence, opening=0))


def distortion(
    y_true: ArrayLike,
    y_score: ArrayLike,
    *,
    positive: object = None,
    contact_cost: float = 2_000,
    buyer_value: float = 20_000,
) -> Slider:
    """순서는 그대로 두고 확률을 부풀리거나 줄이며 보정 곡선, AUC, 이익을 봅니다.

    이익은 확률이 contact_cost / buyer_value 이상인 고객에게 연락해 계산합니다.
    """
    labels, scores = as_cases(y_true, y_score, positive)
    cost, value = as_amount(contact_cost, "contact_cost"), as_amount(buyer_value, "buyer_value")
    if not is_probability(scores):
        raise InputError("y_score: 0과 1 사이의 확률이어야 합니다. predict_proba 결과의 양성 열을 넣어 주세요.")
    if cost >= value:
        raise InputError(
            "buyer_value가 contact_cost보다 커야 합니다. 그렇지 않으면 누구에게 연락해도 남는 것이 없습니다."
        )
    cut = cost / value
    # The odds times each weight, in a form that leaves the scores exactly as they are at weight 1.
    distorted = [np.minimum(weight * scores / (1 + (weight - 1) * scores), 1) for weight in _WEIGHTS]
    aucs = [auc_interval(labels, bent).auc for bent in distorted]
    lists = pd.concat([lists_at(labels, bent, [cut]) for bent in distorted], ignore_index=True)
    earned = profit(lists, cost, value)

    def reliability(ax: Axes) -> Overlays:
        unit_square(ax, "보정 곡선", "묶음의 평균 점수", "실제 구매율", diagonal=True)
        # Grouped on the original scores, so that a dot is the same people in every frame.
        groups = np.digitize(scores, _EDGES, right=True)
        for bent in distorted:
            means = pd.DataFrame({"score": bent, "rate": labels}).groupby(groups).mean()
            yield [Line(means["score"], means["rate"], MODEL, 3), Dots(means["score"], means["rate"], MODEL, 10)]

    def roc(ax: Axes) -> Overlays:
        unit_square(ax, "ROC 곡선", f"FPR (점: 임곗값 {cut:.3g}의 명단)", "TPR", diagonal=True)
        curve = full_table(labels, scores)
        ax.plot(curve["fpr"], curve["recall"], color=MODEL)
        for fpr, recall, auc in zip(lists["fpr"], lists["recall"], aucs, strict=True):
            yield [Dots(fpr, recall, size=13), Text(0.98, 0.1, f"AUC {auc:.3f}", align="right")]

    def money(ax: Axes) -> Overlays:
        overlays = money_curve(ax, range(len(_WEIGHTS)), earned)
        ax.axhline(0, color=BASELINE, lw=1.2, ls="--")
        ax.set(title="그 명단의 이익 (원, 가정)", xlabel="구매자를 세는 배수")
        ax.set_xticks(range(0, len(_TICKS), len(_STEPS)), _TICKS[:: len(_STEPS)])
        ax.grid()
        return overlays

    def sentence(i: int) -> str:
        brier = np.mean((distorted[i] - labels) ** 2)
        return (
            f"구매자를 {_TICKS[i]}로 세면 평균 점수는 {distorted[i].mean():.1%}(실제 구매율 {labels.mean():.1%}), "
            f"브라이어 점수는 {brier:.4f}, AUC는 {aucs[i]:.3f}입니다. "
            f"{cut:.3g} 이상인 {lists['size'][i]:,}명에게 연락하면 이익은 {earned[i]:,.0f}원입니다"
            f"(연락 비용 {cost:,.15g}원, 구매자의 가치 {value:,.15g}원 가정)."
        )

    return Slider(
        Frames("구매자를 세는 배수", _WEIGHTS, _WEIGHTS.index(1), [reliability, roc, money], sentence, _TICKS)
    )
