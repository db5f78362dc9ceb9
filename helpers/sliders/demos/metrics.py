"""Sliders that show metrics as bars: accuracy as buyers get rarer, F-beta's peak, and one class against the rest."""

from collections.abc import Iterable
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.ticker import PercentFormatter
from numpy.typing import ArrayLike, NDArray

from helpers.errors import InputError
from helpers.inputs import as_cases, as_column, require_paired
from helpers.metrics import f_beta, one_against_rest
from helpers.notation import decimal, percent
from helpers.plots.marks import Box, Dots, Line, Mark, Text
from helpers.plots.parts import cell_grid
from helpers.plots.style import CELLS, F1, NEGATIVE, POSITIVE, colors_for
from helpers.sliders.frames import Frames, Overlays
from helpers.sliders.scene import Scene, written
from helpers.sliders.widget import Slider

_HIT_RATE = 0.8
_BETAS = (0.25, 0.33, 0.5, 0.7, 1, 1.5, 2, 3, 4)
_MOST_CLASSES, _LONGEST_TICK = 8, 5  # what fits in a panel


def _bars(title: str, names: list[str], heights: Iterable[Iterable[float]], ax: Axes) -> Overlays:
    """A bar between 0 and 1 for each name. `heights` has a row for each position of the slider."""
    ax.set(title=title, xlim=(-0.6, len(names) - 0.4), ylim=(0, 1.12), yticks=[0, 0.25, 0.5, 0.75, 1])
    ax.set_xticks(range(len(names)), names)
    ax.yaxis.set_major_formatter(PercentFormatter(1))
    ax.grid(axis="y")
    for row in heights:
        marks: list[Mark] = []
        for x, (value, color) in enumerate(zip(row, colors_for(names), strict=True)):
            top = np.nan_to_num(value)
            shown = decimal(value) if names[x] == "F1" else percent(value)  # F1 is no share of anything
            marks.append(Box([x - 0.3, x + 0.3], [0, top], color))
            marks.append(Text(x, top + 0.06, shown, 13 if np.isnan(value) else 15))
        yield marks


def positive_share() -> Slider:
    """가상의 고객 가운데 구매자의 비율을 바꾸며 더미 모델의 정확도를 봅니다."""
    buyers = range(1, 51)
    dummy_accuracy = [(100 - count) / 100 for count in buyers]
    names = ["더미 모델\n(아무도 안 산다)", "양쪽 모두 80%\n맞히는 모델"]

    def crowd(ax: Axes) -> Overlays:
        ax.set(title="가상의 고객 (하나가 1%)", xlabel="■ 구매   ● 미구매", xlim=(-0.6, 9.6), ylim=(9.6, -0.6))
        ax.set(xticks=[], yticks=[], frame_on=False)
        y, x = np.divmod(np.arange(100), 10)
        for count in buyers:
            yield [Dots(x[:count], y[:count], POSITIVE, 16, square=True), Dots(x[count:], y[count:], NEGATIVE, 15)]

    def sentence(i: int) -> str:
        dummy = dummy_accuracy[i]
        versus = {1: "보다 높습니다", 0: "과 같습니다", -1: "보다 낮습니다"}[np.sign(dummy - _HIT_RATE)]
        return f"구매자가 {buyers[i]}%일 때 더미 모델의 정확도는 {dummy:.0%}로, 옆의 모델{versus}."

    accuracy = partial(_bars, "정확도", names, [(dummy, _HIT_RATE) for dummy in dummy_accuracy])
    found = partial(_bars, "구매자 가운데 찾아낸 비율", names, [(0, _HIT_RATE)] * len(buyers))
    return Slider(Frames("구매자 비율(%)", buyers, buyers.index(50), [crowd, accuracy, found], sentence, opening=1))


def beta(y_true: ArrayLike, y_score: ArrayLike, *, positive: object = None) -> Slider:
    """베타를 바꾸며 F-베타가 가장 높은 임곗값을 봅니다."""
    scene = Scene(*as_cases(y_true, y_score, positive))
    if not scene.labels.any():
        raise InputError("y_true: 양성이 0개여서 F-베타의 꼭대기를 찾을 수 없습니다.")
    curves = [f_beta(scene.table, beta) for beta in _BETAS]
    best = [scene.rows[curve.argmax()] for curve in curves]

    def peak(ax: Axes) -> Overlays:
        ax.set(title="F-베타와 그 꼭대기", ylabel="F-베타", ylim=(0, 1.05))
        scene.scale.draw(ax)
        for curve, row in zip(curves, best, strict=True):
            top = curve.max()
            yield [Line(scene.scale.xs, curve, F1, 2.5), Line(row.x, [0, top], width=1), Dots(row.x, top, size=14)]

    def sentence(i: int) -> str:
        row = best[i]
        return (
            f"베타가 {_BETAS[i]}일 때 F-베타가 가장 높은 임곗값은 {written(row.threshold)}입니다. "
            f"명단은 {row.size:,}명, 정밀도 {percent(row.precision)}, 재현율 {percent(row.recall)}."
        )

    bars = partial(_bars, "꼭대기의 명단", ["정밀도", "재현율"], [(row.precision, row.recall) for row in best])
    return Slider(Frames("베타", _BETAS, _BETAS.index(1), [peak, bars], sentence, opening=0))


def _count(y_true: Any, y_pred: Any) -> tuple[list[str], NDArray[np.int_]]:
    """The class names, commonest first, and the confusion matrix in that order."""
    actual, predicted = as_column(y_true, "y_true").astype(object), as_column(y_pred, "y_pred").astype(object)
    require_paired(y_true, y_pred, "예측값은")
    codes, names = pd.factorize(np.concatenate([actual, predicted]))
    if not 2 <= len(names) <= _MOST_CLASSES:
        raise InputError(
            f"클래스가 {len(names):,}가지입니다. 2가지부터 {_MOST_CLASSES}가지까지 그릴 수 있습니다. "
            "점수가 아니라 클래스의 이름을 넣었는지 확인해 주세요."
        )
    if set(actual).isdisjoint(predicted):
        raise InputError("실젯값과 예측값에 함께 나오는 클래스가 없습니다. 양쪽의 이름을 똑같이 적어 주세요.")
    counts = np.zeros((len(names), len(names)), dtype=int)
    np.add.at(counts, (codes[: len(actual)], codes[len(actual) :]), 1)
    order = np.argsort(-counts.sum(axis=1), kind="stable")
    return [str(name) for name in names[order]], counts[np.ix_(order, order)]


def classes(y_true: ArrayLike, y_pred: ArrayLike) -> Slider:
    """클래스(2가지부터 8가지까지) 가운데 하나를 양성으로 골라 혼동행렬을 네 칸으로 접어 봅니다."""
    names, counts = _count(y_true, y_pred)
    size = len(names)
    rows: list[Any] = list(one_against_rest(counts).itertuples())

    def whole(ax: Axes) -> Overlays:
        short = [name if len(name) <= _LONGEST_TICK else name[: _LONGEST_TICK - 1] + "…" for name in names]
        ax.set(title="행은 실제, 열은 예측", xlim=(0, size), ylim=(size, 0), frame_on=False)
        ax.set_xticks(np.arange(size) + 0.5, short, size=9.5, rotation=30, ha="right", rotation_mode="anchor")
        ax.set_yticks(np.arange(size) + 0.5, short, size=9.5)
        ax.tick_params(length=0, pad=2)
        for chosen in range(size):
            marks: list[Mark] = []
            for (y, x), count in np.ndenumerate(counts):
                actual, predicted = y == chosen, x == chosen
                # Shaded as `cell_grid` shades the cell that this one is added to.
                color = POSITIVE if actual else NEGATIVE
                shade = 0.2 if actual == predicted else 0.07
                marks.append(Box([x + 0.02, x + 0.98], [y + 0.02, y + 0.98], color, shade))
                marks.append(Text(x + 0.5, y + 0.58, f"{count:,}", min(17, 72 / size)))
                marks.append(Text(x + 0.5, y + 0.22, CELLS[actual][predicted], min(11, 56 / size)))
            yield marks

    def folded(ax: Axes) -> Overlays:
        cell_grid(ax, ["나머지", "고른 클래스"])
        ax.set_title("네 칸으로 접으면")
        for row in rows:
            cells = np.ndenumerate([[row.tn, row.fp], [row.fn, row.tp]])
            yield [Text(x + 0.5, y + 0.58, f"{count:,}", 26) for (y, x), count in cells]

    def sentence(i: int) -> str:
        row = rows[i]
        return (
            f"양성: {names[i]}. 실제 {row.tp + row.fn:,}건 가운데 {row.tp:,}건을 찾고 {row.fn:,}건을 놓쳤습니다. "
            f"다른 클래스를 이것으로 잘못 부른 오경보는 {row.fp:,}건입니다."
        )

    heights = [(row.precision, row.recall, row.f1) for row in rows]
    bars = partial(_bars, "고른 클래스의 성적", ["정밀도", "재현율", "F1"], heights)
    numbers, ticks = range(1, size + 1), [f"{k}. {name}" for k, name in enumerate(names, 1)]
    return Slider(Frames("양성으로 볼 클래스", numbers, 0, [whole, folded, bars], sentence, ticks, opening=0))
