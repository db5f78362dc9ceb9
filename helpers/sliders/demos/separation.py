"""Two bell-shaped score distributions, and the ROC curve that their distance gives."""

import math
from statistics import NormalDist

import numpy as np
from matplotlib.axes import Axes

from helpers.plots.parts import ROC_AXES, SIDES, unit_square
from helpers.plots.pen import Pen
from helpers.plots.style import BASELINE, MODEL
from helpers.sliders.frames import Frames, Overlay, make_frames

_BELOW = np.vectorize(NormalDist().cdf)


def _centre(gap: float, positive: bool) -> float:
    """Each class's scores are standard normal, and the two lie `gap` apart around zero."""
    return gap / 2 if positive else -gap / 2


def separation_frames() -> Frames:
    gaps = [step / 4 for step in range(-8, 17)]
    x = np.linspace(-3.6, 3.6, 49)

    def bells(ax: Axes) -> Overlay:
        ax.set(
            title="점수 분포 (가상)", xlabel="점수 (오른쪽일수록 높음)", xlim=(-5.7, 5.7), ylim=(-1.15, 1.15), xticks=[]
        )
        ax.set_yticks([0.55, -0.55], ["실제 음성", "실제 양성"], rotation=90, va="center")
        ax.tick_params(length=0)
        ax.axhline(0, color=BASELINE, lw=0.8)

        def overlay(pen: Pen, i: int) -> None:
            for positive, direction, color in SIDES:
                pen.line(_centre(gaps[i], positive) + x, direction * np.exp(-(x**2) / 2), color, 3)

        return overlay

    def roc(ax: Axes) -> Overlay:
        unit_square(ax, "ROC 곡선", *ROC_AXES, diagonal=True)
        cuts = np.linspace(6, -6, 61)

        def overlay(pen: Pen, i: int) -> None:
            fpr, tpr = (_BELOW(_centre(gaps[i], positive) - cuts) for positive in (False, True))
            pen.line(fpr, tpr, MODEL, 3)

        return overlay

    def sentence(i: int) -> str:
        auc = NormalDist(sigma=math.sqrt(2)).cdf(gaps[i])
        return (
            f"두 분포의 간격이 {gaps[i]:g}일 때 AUC는 {auc:.3f}입니다. "
            f"양성과 음성을 하나씩 뽑으면 {auc:.1%}의 확률로 양성의 점수가 더 높습니다."
        )

    return make_frames("분포의 간격", gaps, gaps.index(1), [bells, roc], sentence, opening=0)
