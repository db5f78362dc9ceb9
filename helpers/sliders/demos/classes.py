"""One class against the rest: a many-class matrix folded into the four familiar cells."""

from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from numpy.typing import ArrayLike, NDArray

from helpers.errors import InputError
from helpers.inputs import as_column, require_paired
from helpers.metrics import one_against_rest
from helpers.plots.parts import cell_grid
from helpers.plots.pen import Pen
from helpers.plots.style import CELLS, NEGATIVE, POSITIVE
from helpers.sliders.bars import bar_panel
from helpers.sliders.frames import Frames, Overlay, make_frames

_MOST_CLASSES, _LONGEST_TICK = 8, 5  # what fits in a panel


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


def class_frames(y_true: ArrayLike, y_pred: ArrayLike) -> Frames:
    names, counts = _count(y_true, y_pred)
    size = len(names)
    rows: list[Any] = list(one_against_rest(counts).itertuples())

    def whole(ax: Axes) -> Overlay:
        short = [name if len(name) <= _LONGEST_TICK else name[: _LONGEST_TICK - 1] + "…" for name in names]
        ax.set(title="행은 실제, 열은 예측", xlim=(0, size), ylim=(size, 0), frame_on=False)
        ax.set_xticks(np.arange(size) + 0.5, short, size=9.5, rotation=30, ha="right", rotation_mode="anchor")
        ax.set_yticks(np.arange(size) + 0.5, short, size=9.5)
        ax.tick_params(length=0, pad=2)

        def overlay(pen: Pen, i: int) -> None:
            for (y, x), count in np.ndenumerate(counts):
                actual, predicted = y == i, x == i
                # Shaded as `cell_grid` shades the cell that this one is added to.
                color = POSITIVE if actual else NEGATIVE
                shade = 0.2 if actual == predicted else 0.07
                pen.box(x + 0.02, y + 0.02, x + 0.98, y + 0.98, color, shade)
                pen.text(x + 0.5, y + 0.58, f"{count:,}", min(17, 72 / size))
                pen.text(x + 0.5, y + 0.22, CELLS[actual][predicted], min(11, 56 / size))

        return overlay

    def folded(ax: Axes) -> Overlay:
        cell_grid(ax, ["나머지", "고른 클래스"])
        ax.set_title("네 칸으로 접으면")

        def overlay(pen: Pen, i: int) -> None:
            row = rows[i]
            for (y, x), count in np.ndenumerate([[row.tn, row.fp], [row.fn, row.tp]]):
                pen.text(x + 0.5, y + 0.58, f"{count:,}", 26)

        return overlay

    def sentence(i: int) -> str:
        row = rows[i]
        return (
            f"양성: {names[i]}. 실제 {row.tp + row.fn:,}건 가운데 {row.tp:,}건을 찾고 {row.fn:,}건을 놓쳤습니다. "
            f"다른 클래스를 이것으로 잘못 부른 오경보는 {row.fp:,}건입니다."
        )

    bars = bar_panel(
        "고른 클래스의 성적", ["정밀도", "재현율", "F1"], lambda i: [rows[i].precision, rows[i].recall, rows[i].f1]
    )
    ticks = [f"{k}. {name}" for k, name in enumerate(names, 1)]
    return make_frames("양성으로 볼 클래스", range(1, size + 1), 0, [whole, folded, bars], sentence, ticks, opening=0)
