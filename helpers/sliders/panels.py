"""The explorer's panels. To add one, write a function like these and list it in PANELS."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import PercentFormatter

from helpers.errors import InputError
from helpers.inputs import Floats
from helpers.metrics import error_cost, profit
from helpers.notation import UNDEFINED, decimal, percent
from helpers.plots.marks import Align, Dots, Handle, Mark, Text
from helpers.plots.parts import CHOSEN_ZONE, MOST_DOTS, ROC_AXES, cell_grid, chosen_zone, score_rows, unit_square
from helpers.plots.style import BASELINE, CELLS, F1, MODEL, NEGATIVE, POSITIVE, PRECISION, RECALL, short_won

from .frames import Overlays
from .scene import Scene

_LOSS_SHOWN = 0.6  # how far a money axis goes on the losing side of doing nothing, as a share of the best gain


def scores(scene: Scene, ax: Axes) -> Overlays:
    ax.set(title="점수와 임곗값", xlabel=CHOSEN_ZONE)
    if scene.budget is not None:
        score_rows(ax, scene.labels, scene.scores, scene.names, [])
        return [chosen_zone(ax, row.threshold) for row in scene.rows]
    scale = scene.scale
    score_rows(ax, scene.labels, scale.place(scene.scores), scene.names, scale.xs)
    if scale.stretched:
        scale.mark_ticks(ax)
        ax.set_title("점수와 임곗값 (눈금이 고르지 않음)", size=12)
    return [chosen_zone(ax, x, edge=Handle) for x in scale.xs]


def matrix(scene: Scene, ax: Axes) -> Overlays:
    ax.set_title("혼동행렬")
    cell_grid(ax, scene.names)
    few = len(scene.scores) <= MOST_DOTS
    for row in scene.rows:
        marks: list[Mark] = []
        for y, x in np.ndindex(2, 2):
            cell, color = CELLS[y][x].lower(), (NEGATIVE, POSITIVE)[y]
            count = getattr(row, cell)
            marks.append(Text(x + 0.5, y + (0.4 if few else 0.58), f"{count:,}", 24, name=cell))
            if few:
                line, place = np.divmod(np.arange(count), 10)
                marks.append(Dots(x + 0.095 + place * 0.09, y + 0.62 + line * 0.1, color, 9, square=y == 1))
        yield marks


def _metric_curves(scene: Scene, ax: Axes, with_f1: bool) -> Overlays:
    curves = [("precision", "정밀도", PRECISION, "-"), ("recall", "재현율", RECALL, "--"), ("f1", "F1", F1, "-")]
    curves = curves if with_f1 else curves[:2]
    for column, name, color, dash in curves:
        width = 3 if column == "f1" else 1.4 if with_f1 else None
        ax.plot(scene.sweep["x"], scene.sweep[column], dash, color=color, lw=width, label=name)
    ax.set(ylabel="지표 값", ylim=(-0.03, 1.05))
    ax.legend(loc="lower center", bbox_to_anchor=(0.45, 1), ncols=3, handlelength=1.4, columnspacing=0.9)
    ax.set_label("·".join(name for _, name, _, _ in curves))
    scene.scale.draw(ax)
    for row in scene.rows:
        dots = [Dots(row.x, getattr(row, column), color) for column, _, color, _ in curves]
        f1 = f", F1 {decimal(row.f1)}" if with_f1 else ""
        sentence = f"정밀도 {percent(row.precision)}, 재현율 {percent(row.recall)}{f1}."
        yield [Handle(row.x, ax.get_ylim(), width=1), *dots, sentence]


def roc(scene: Scene, ax: Axes) -> Overlays:
    unit_square(ax, "ROC 곡선", *ROC_AXES, diagonal=True)
    ax.plot(scene.curve["fpr"], scene.curve["recall"], color=MODEL)
    for row in scene.rows:
        yield [Dots(row.fpr, row.recall, size=14), f"TPR {percent(row.recall)}, FPR {percent(row.fpr)}."]


def pr(scene: Scene, ax: Axes) -> Overlays:
    unit_square(ax, "PR 곡선", "재현율", "정밀도")
    ax.axhline(scene.curve["precision"].iloc[0], color=BASELINE, ls="--", lw=1.2)
    # The shortest list's precision holds down to recall 0, as in average precision.
    ax.step(scene.curve["recall"], scene.curve["precision"].ffill(), where="post", color=MODEL)
    for row in scene.rows:
        yield [Dots(row.recall, row.precision, size=14)]


def money_curve(ax: Axes, xs: Sequence[float], amounts: Floats, idle: float = 0, is_cost: bool = False) -> Overlays:
    """A curve of won, scaled to the part where the choice is made. `idle` is the amount when nobody is chosen."""
    better = -1 if is_cost else 1
    gains = better * (amounts - idle)
    best = int(gains.argmax())
    top, bottom = max(gains[best], 0), min(gains.min(), 0)
    if top > 0:
        bottom = max(bottom, -_LOSS_SHOWN * top)
    span = top - bottom or 1
    low, high = sorted([idle + better * (bottom - 0.14 * span), idle + better * (top + 0.2 * span)])
    ax.plot(xs, amounts, color=MODEL)
    ax.set_ylim(low, high)
    ax.yaxis.set_major_formatter(short_won)

    def beside(x: float) -> tuple[float, Align]:
        """Where to write next to a line at x: on the side with more room."""
        gap = (xs[-1] - xs[0]) * 0.04
        return (x + gap, "left") if x < (xs[0] + xs[-1]) / 2 else (x - gap, "right")

    if top > 0:
        above_best = amounts[best] + better * 0.1 * span
        label_x, align = beside(xs[best])
        ax.plot(xs[best], above_best, "^" if is_cost else "v", color=MODEL, ms=7, clip_on=False)
        ax.text(label_x, above_best, "최저" if is_cost else "최고", color=MODEL, size=11, ha=align, va="center")

    def marked(x: float, amount: float) -> Mark:
        """A dot or, off the scale, the amount written at the edge."""
        if low <= amount <= high:
            return Dots(x, amount, size=14)
        label_x, align = beside(x)
        edge = np.clip(amount, low + 0.1 * span, high - 0.1 * span)
        words = ["↑" if is_cost else "↓", short_won(amount)]  # the arrow goes next to the line
        return Text(label_x, edge, " ".join(words if align == "left" else words[::-1]), 14, align, name="beyond")

    return [[Handle(x, [low, high], width=1), marked(x, amount)] for x, amount in zip(xs, amounts, strict=True)]


def _level(ax: Axes, amount: float, name: str, dash: str, above: bool) -> None:
    ax.axhline(amount, color=BASELINE, ls=dash, lw=1.4, label=name)
    where: Any = {"xycoords": ax.get_yaxis_transform(), "textcoords": "offset points", "ha": "right", "va": "center"}
    ax.annotate(name, (0.97, amount), (0, 9 if above else -9), size=11, color="#595959", **where)


def _money(scene: Scene, ax: Axes, name: str, measure: Callable[..., Floats], *needs: str) -> Overlays:
    if missing := [need for need in needs if need not in scene.costs]:
        raise InputError(f"{name} 그림을 그리려면 금액을 알려 주세요. 빠진 인자: {', '.join(missing)}")
    costs = [scene.costs[need] for need in needs]
    amounts = measure(scene.table, *costs)
    everyone, nobody = measure(scene.curve.iloc[[0, -1]], *costs)
    overlays = money_curve(ax, scene.scale.xs, amounts, nobody, is_cost=measure is error_cost)
    low, high = ax.get_ylim()
    on_scale = low <= everyone <= high
    if on_scale:
        _level(ax, everyone, "모두 고를 때", "--", above=everyone > nobody or everyone < low + (high - low) / 10)
    # Each name goes on the side away from the other line; a lone one, on the losing side, which the curve has left.
    _level(ax, nobody, "아무도 안 고를 때", ":", above=nobody >= everyone if on_scale else everyone > nobody)
    ax.set_title(f"{name} (원, 가정한 금액 기준)")
    scene.scale.draw(ax)
    for marks, amount in zip(overlays, amounts, strict=True):
        yield [*marks, f"{name} {amount:,.0f}원(모두 고르면 {everyone:,.0f}원, 아무도 안 고르면 {nobody:,.0f}원)."]


def _budget_handle(scene: Scene, ax: Axes, row: Any) -> list[Mark]:
    """A budget is a place on an axis of shares, so it gets a line there to drag. A threshold is not."""
    return [] if scene.budget is None else [Handle(row.budget / len(scene.scores), ax.get_ylim(), width=1)]


def gains(scene: Scene, ax: Axes) -> Overlays:
    unit_square(ax, "누적 이득 곡선", "전체 가운데 고른 비율", "찾아낸 양성의 비율", diagonal=True)
    ax.plot(scene.curve["share"], scene.curve["recall"], color=MODEL)
    for row in scene.rows:
        sentence = f"고른 비율 {percent(row.share)}, 찾아낸 양성의 비율 {percent(row.recall)}."
        yield [*_budget_handle(scene, ax, row), Dots(row.share, row.recall, size=14), sentence]


def lift(scene: Scene, ax: Axes) -> Overlays:
    ax.plot(scene.sweep["share"], scene.sweep["lift"], color=MODEL)
    ax.axhline(1, color=BASELINE, ls="--", lw=1.2)
    ax.set(title="리프트", xlabel="전체 가운데 고른 비율", ylabel="무작위 대비 (배)")
    ax.set(xlim=(-0.03, 1.03), ylim=(0, None))
    ax.xaxis.set_major_formatter(PercentFormatter(1))
    ax.grid()
    for row in scene.rows:
        sentence = f"리프트 {UNDEFINED}." if np.isnan(row.lift) else f"리프트 {row.lift:.1f}배."
        yield [*_budget_handle(scene, ax, row), Dots(row.share, row.lift, size=14), sentence]


PANELS: dict[str, Callable[[Scene, Axes], Overlays]] = {
    "scores": scores,
    "matrix": matrix,
    "metrics": partial(_metric_curves, with_f1=False),
    "f1": partial(_metric_curves, with_f1=True),
    "roc": roc,
    "pr": pr,
    "profit": lambda scene, ax: _money(scene, ax, "이익", profit, "contact_cost", "buyer_value"),
    "cost": lambda scene, ax: _money(scene, ax, "오류 비용", error_cost, "fp_cost", "fn_cost"),
    "gains": gains,
    "lift": lift,
}
