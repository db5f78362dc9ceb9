"""Probabilities inflated or shrunk without changing their order: AUC stays, calibration and profit do not."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from helpers.inputs import Flags, Floats
from helpers.intervals import auc_interval
from helpers.metrics import full_table, lists_at, profit
from helpers.plots.parts import unit_square
from helpers.plots.pen import Pen
from helpers.plots.style import BASELINE, INK, MODEL
from helpers.sliders.frames import Draggable, Frames, Overlay, make_frames
from helpers.sliders.money import money_curve

_STEPS = (2, 3, 5, 10, 20)
_WEIGHTS = [*(1 / step for step in reversed(_STEPS)), 1, *_STEPS]
_TICKS = [f"{weight}배" if weight >= 1 else f"1/{1 / weight:.0f}배" for weight in _WEIGHTS]
_EDGES = (0.05, 0.1, 0.2, 0.4)  # the groups of lesson 08, each closed on the right


@dataclass(frozen=True)
class _Distorted:
    mean: float
    brier: float
    auc: float
    group_scores: Floats
    group_rates: Floats
    chosen: pd.DataFrame  # the list at the threshold, as one row


def _distort(labels: Flags, scores: Floats, weight: float, cut: float) -> _Distorted:
    # The odds times the weight, in a form that leaves the scores exactly as they are at weight 1.
    bent = np.minimum(weight * scores / (1 + (weight - 1) * scores), 1)
    # Grouped on the original scores, so that a dot is the same people in every frame.
    groups = np.digitize(scores, _EDGES, right=True)
    means = pd.DataFrame({"score": bent, "rate": labels}).groupby(groups).mean()
    return _Distorted(
        mean=float(bent.mean()),
        brier=float(np.mean((bent - labels) ** 2)),
        auc=auc_interval(labels, bent).auc,
        group_scores=means["score"].to_numpy(),
        group_rates=means["rate"].to_numpy(),
        chosen=lists_at(labels, bent, [cut]),
    )


def distortion_frames(labels: Flags, scores: Floats, contact_cost: float, buyer_value: float) -> Frames:
    cut = contact_cost / buyer_value
    outcomes = [_distort(labels, scores, weight, cut) for weight in _WEIGHTS]
    lists = pd.concat([outcome.chosen for outcome in outcomes], ignore_index=True)
    earned = profit(lists, contact_cost, buyer_value)
    base_rate = labels.mean()

    def reliability(ax: Axes) -> Overlay:
        unit_square(ax, "보정 곡선", "묶음의 평균 점수", "실제 구매율", diagonal=True)

        def overlay(pen: Pen, i: int) -> None:
            pen.line(outcomes[i].group_scores, outcomes[i].group_rates, MODEL, 3)
            pen.dots(outcomes[i].group_scores, outcomes[i].group_rates, MODEL, 10)

        return overlay

    def roc(ax: Axes) -> Overlay:
        unit_square(ax, "ROC 곡선", f"FPR (점: 임곗값 {cut:.3g}의 명단)", "TPR", diagonal=True)
        curve = full_table(labels, scores)
        ax.plot(curve["fpr"], curve["recall"], color=MODEL)

        def overlay(pen: Pen, i: int) -> None:
            pen.dots(lists["fpr"][i], lists["recall"][i], INK, 13)
            pen.text(0.98, 0.1, f"AUC {outcomes[i].auc:.3f}", align="right")

        return overlay

    def money(ax: Axes) -> Overlay:
        positions = range(len(_WEIGHTS))
        overlay = money_curve(ax, positions, earned)
        ax.axhline(0, color=BASELINE, lw=1.2, ls="--")
        ax.set(title="그 명단의 이익 (원, 가정)", xlabel="구매자를 세는 배수")
        ax.set_xticks(range(0, len(_TICKS), len(_STEPS)), _TICKS[:: len(_STEPS)])
        ax.grid()
        return Draggable(overlay, positions)

    def sentence(i: int) -> str:
        return (
            f"구매자를 {_TICKS[i]}로 세면 평균 점수는 {outcomes[i].mean:.1%}(실제 구매율 {base_rate:.1%}), "
            f"브라이어 점수는 {outcomes[i].brier:.4f}, AUC는 {outcomes[i].auc:.3f}입니다. "
            f"{cut:.3g} 이상인 {lists['size'][i]:,}명에게 연락하면 이익은 {earned[i]:,.0f}원입니다"
            f"(연락 비용 {contact_cost:,.15g}원, 구매자의 가치 {buyer_value:,.15g}원 가정)."
        )

    return make_frames("구매자를 세는 배수", _WEIGHTS, _WEIGHTS.index(1), [reliability, roc, money], sentence, _TICKS)
