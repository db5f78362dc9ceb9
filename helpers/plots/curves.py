"""Still pictures of one or more models' scores."""

from collections.abc import Mapping, Sequence
from itertools import cycle
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from helpers.errors import InputError
from helpers.inputs import Flags, Floats, as_cases, as_names, as_thresholds, require_both_classes
from helpers.intervals import auc_with_interval
from helpers.metrics import average_precision, curve_table, full_table, table_at, threshold_table

from .parts import CHOSEN_ZONE, ROC_AXES, chosen_zone, score_rows, unit_square
from .style import BASELINE, DASHES, INK, NAMES, Picture, colors_for, finish, new_axes

Models = Mapping[str, ArrayLike] | ArrayLike
Marks = Mapping[str, tuple[float, float]] | None


def scores(
    y_true: ArrayLike,
    y_score: ArrayLike,
    *,
    title: str | None = None,
    threshold: float | None = None,
    names: Sequence[str] = NAMES,
    positive: object = None,
) -> Picture:
    """음성의 점수는 위에, 양성의 점수는 아래에 그립니다. threshold를 주면 양성으로 예측하는 구역을 칠합니다."""
    labels, values = as_cases(y_true, y_score, positive)
    names = as_names(names)
    cuts = [] if threshold is None else as_thresholds([threshold], np.sort(values), "threshold").tolist()
    with new_axes(3.3) as (figure, ax):
        score_rows(ax, labels, values, names, [cut for cut in cuts if np.isfinite(cut)])
        ax.set_xlabel(CHOSEN_ZONE if cuts else "점수")
        finding = f"실제 {names[0]} {(~labels).sum():,}, 실제 {names[1]} {labels.sum():,}의 점수"
        if cuts:
            (row,) = table_at(labels, values, cuts).itertuples()
            for mark in chosen_zone(ax, cuts[0]):
                mark.paint(ax)
            finding = f"임곗값 {cuts[0]:g}: 맞게 찾음 {row.tp:,}, 오경보 {row.fp:,}, 놓침 {row.fn:,}"
        return finish(figure, finding if title is None else title)


def _as_models(y_true: ArrayLike, models: Models, positive: object) -> tuple[Flags, dict[str, Floats]]:
    named: Any = models if isinstance(models, Mapping | pd.DataFrame) else {"모델": models}
    checked = {}
    for name, y_score in named.items():
        labels, checked[str(name)] = as_cases(y_true, y_score, positive)
    if not checked:
        raise InputError("models가 비어 있습니다. 점수 하나나 {이름: 점수}를 넣어 주세요.")
    require_both_classes(labels)
    return labels, checked


def _mark(ax: Axes, text: str, across: float, up: float, rise: int) -> None:
    ax.plot(across, up, "o", color=INK, mec="white", ms=9)
    side, shift = ("right", -30) if across > 0.75 else ("left", 30)
    leader = {"arrowstyle": "-", "color": INK, "relpos": (shift < 0, 0.5)}
    note = ax.annotate(text, (across, up), (shift, rise), textcoords="offset points", ha=side, arrowprops=leader)
    note.set(weight="bold", bbox={"fc": "white", "lw": 0, "pad": 2})


def _curves(
    kind: str, labels: Flags, named: dict[str, Floats], title: str, fill: bool, marks: Marks, cuts: ArrayLike | None
) -> Picture:
    """Each model's "roc" or "pr" curve. The thresholds in `cuts` are marked on the first."""
    if kind == "roc":
        across, up, axis_labels, chance = "fpr", "recall", ROC_AXES, [0.0, 1.0]
    else:
        across, up, axis_labels, chance = "recall", "precision", ("재현율", "정밀도"), [labels.mean()] * 2
    if cuts is not None:
        table = threshold_table(labels, next(iter(named.values())), cuts).dropna(subset=[across, up])
        marks = {f"임곗값 {row.threshold:g}": (row[across], row[up]) for _, row in table.iterrows()} | dict(marks or {})
    with new_axes(5.0 + 0.25 * (len(named) // 2), 5.4) as (figure, ax):
        for (name, values), color, dash in zip(named.items(), colors_for(list(named)), cycle(DASHES)):
            curve = curve_table(labels, values)
            # The shortest list's precision holds down to recall 0, as in average precision.
            x, y = curve[across], curve[up].ffill()
            ax.plot(x, y, dash, color=color, label=name, drawstyle="steps-post" if kind == "pr" else "default")
            if fill:
                ax.fill_between(x, y, step="post" if kind == "pr" else None, color=color, alpha=0.15, lw=0)
        unit_square(ax, "", *axis_labels)
        ax.plot([0, 1], chance, "--", color=BASELINE, lw=1.2, label="무작위로 고를 때")
        for text, point in (marks or {}).items():
            _mark(ax, text, *point, rise=12 if kind == "pr" else -14)  # to the side where the curve is not
        ax.set_aspect(1)
        figure.legend(loc="outside lower center", ncols=2)
        return finish(figure, title)


def _areas(word: str, areas: Mapping[str, float]) -> str:
    if len(areas) == 1:
        return f"곡선 아래의 넓이({word})는 {next(iter(areas.values())):.3f}입니다"
    return f"{word}: " + ", ".join(f"{name} {area:.3f}" for name, area in areas.items())


def roc(
    y_true: ArrayLike,
    models: Models,
    *,
    title: str | None = None,
    fill: bool = False,
    marks: Marks = None,
    thresholds: ArrayLike | None = None,
    positive: object = None,
) -> Picture:
    """ROC 곡선입니다. models는 점수 하나나 {이름: 점수}이고, fill=True이면 곡선 아래를 칠합니다.

    thresholds는 첫 모델의 곡선 위에 표시할 임곗값들, marks는 그 밖에 표시할 {설명: (FPR, TPR)}입니다.
    """
    labels, named = _as_models(y_true, models, positive)
    if title is None:
        title = _areas("AUC", {name: auc_with_interval(labels, values).value for name, values in named.items()})
    return _curves("roc", labels, named, title, fill, marks, thresholds)


def pr(
    y_true: ArrayLike,
    models: Models,
    *,
    title: str | None = None,
    fill: bool = False,
    marks: Marks = None,
    thresholds: ArrayLike | None = None,
    positive: object = None,
) -> Picture:
    """PR 곡선입니다. models는 점수 하나나 {이름: 점수}이고, fill=True이면 곡선 아래를 칠합니다.

    thresholds는 첫 모델의 곡선 위에 표시할 임곗값들, marks는 그 밖에 표시할 {설명: (재현율, 정밀도)}입니다.
    """
    labels, named = _as_models(y_true, models, positive)
    if title is None:
        areas = {name: average_precision(full_table(labels, values)) for name, values in named.items()}
        title = f"{_areas('AP', areas)} (기준선 {labels.mean():.3f})"
    return _curves("pr", labels, named, title, fill, marks, thresholds)
