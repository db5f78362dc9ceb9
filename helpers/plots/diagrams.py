"""Still pictures in which every case, or every pair of cases, can be seen and counted."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.lines import Line2D
from matplotlib.patches import Rectangle
from numpy.typing import ArrayLike, NDArray

from helpers.errors import InputError, require_choice
from helpers.inputs import as_cases, as_names, as_predictions, require_both_classes

from .formats import written
from .marks import Dots, Text
from .parts import SIDES, cell_grid
from .style import CELL_WORDS, CELLS, DASHES, MODEL, NAMES, Picture, colors_for, finish, new_axes

_MOST_PAIRS = 10_000
_PAIR_LOOKS = {1: ("○", 0.28), 0: ("½", 0.14), -1: ("×", 0.03)}  # mark and shade: higher, tied, lower


def cases(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    *,
    title: str | None = None,
    names: Sequence[str] = NAMES,
    cells: bool = False,
    positive: object = None,
) -> Picture:
    """대상 하나하나의 실젯값과 예측값을 위아래로 놓습니다. cells=True이면 맞고 틀림 대신 TN, FP, FN, TP를 적습니다."""
    actual, predicted = as_predictions(y_true, y_pred, positive)
    names = as_names(names)
    if title is None:
        title = f"{len(actual):,}건 가운데 {(actual == predicted).sum():,}건을 맞혔습니다"
    with new_axes(2.8, float(np.clip(0.8 + 0.45 * len(actual), 5.8, 10))) as (figure, ax):
        for x, (truth, guess) in enumerate(zip(actual.astype(int), predicted.astype(int), strict=True), 1):
            for y, value in enumerate((truth, guess)):
                Dots(x, y, SIDES[value][2], 21, square=value == 1).paint(ax)
            Text(x, 2, CELLS[truth][guess] if cells else "맞음" if truth == guess else "틀림", 16).paint(ax)
            if truth != guess:
                ax.add_artist(Rectangle((x - 0.45, -0.5), 0.9, 2.95, fc="#e8e8e8"))
        ax.set(xlim=(0.4, len(actual) + 0.6), ylim=(2.5, -0.55), xticks=range(1, len(actual) + 1), frame_on=False)
        ax.set_yticks([0, 1, 2], ["실제", "예측", "결과"], size=12)
        ax.tick_params(length=0, labeltop=True, labelbottom=False)
        keys = [
            Line2D([], [], ls="", marker="os"[k], ms=10, color=SIDES[k][2], label=f"{names[k]} ({k})") for k in (1, 0)
        ]
        keys.append(Line2D([], [], lw=11, color="#e8e8e8", label="예측이 틀린 경우"))
        figure.legend(handles=keys, loc="outside lower center", ncols=3)
        return finish(figure, title)


def _as_counts(counts: ArrayLike) -> NDArray[Any]:
    try:
        values = np.asarray(counts)
    except ValueError:  # rows of different lengths
        values = np.array([])
    if values.ndim != 2 or not 2 <= len(values) == values.shape[1] or values.dtype.kind not in "iuf":
        raise InputError(
            "counts에는 [[TN, FP], [FN, TP]]처럼 가로와 세로의 칸 수가 같은 숫자 표를 넣어 주세요. "
            "confusion_matrix가 한 칸만 돌려주었다면 labels=[0, 1]을 더하세요."
        )
    return values


def _shaded_grid(ax: Axes, values: NDArray[Any], names: Sequence[str]) -> None:
    size = len(values)
    shades = LinearSegmentedColormap.from_list("", ["#f7f9fb", "#7fa3c9"])
    ax.imshow(values, cmap=shades, vmin=0, extent=(0, size, size, 0), interpolation="nearest")
    ax.set_frame_on(False)
    ax.set_xlabel("예측", weight="bold", labelpad=10)
    ax.set_ylabel("실제", weight="bold", labelpad=10)
    ax.set_xticks(np.arange(size) + 0.5, names)
    ax.set_yticks(np.arange(size) + 0.5, names)
    ax.tick_params(length=0)


def _outline(ax: Axes, outlines: Mapping[str, Sequence[str]]) -> None:
    for k, ((name, inside), color) in enumerate(zip(outlines.items(), colors_for(list(outlines)), strict=True)):
        for cell in inside:
            require_choice("outline", cell, CELL_WORDS)
        rows, columns = np.divmod([list(CELL_WORDS).index(cell) for cell in inside], 2)
        gap = 0.015 + 0.03 * k  # two outlines share the TP cell
        corner = (columns.min() + gap, rows.min() + gap)
        width, height = np.ptp(columns) + 1 - 2 * gap, np.ptp(rows) + 1 - 2 * gap
        ax.add_patch(Rectangle(corner, width, height, fill=False, ec=color, lw=3, ls=DASHES[k % 2], label=name))
    ax.figure.legend(loc="outside lower center", ncols=2, columnspacing=1)


def matrix(
    counts: ArrayLike,
    *,
    title: str | None = None,
    names: Sequence[str] = NAMES,
    fmt: str = "{:,}",
    outline: Mapping[str, Sequence[str]] | None = None,
) -> Picture:
    """혼동행렬(행은 실제, 열은 예측)입니다. outline={"정밀도": ["FP", "TP"]}처럼 쓰면 그 칸들에 테두리를 두릅니다."""
    values = _as_counts(counts)
    size = len(values)
    names = as_names(range(size) if size > 2 and names is NAMES else names, size)
    if title is None:
        is_counts = values.dtype.kind != "f"
        title = f"{values.sum():,}건 가운데 대각선의 {values.trace():,}건을 맞혔습니다" if is_counts else "혼동행렬"
    with new_axes(4.0 + 0.35 * bool(outline) + 0.2 * (size > 2)) as (figure, ax):
        if size == 2:
            cell_grid(ax, names)
        else:
            _shaded_grid(ax, values, names)
        drop, text_size = (0.58, 28) if size == 2 else (0.5, 18)
        for (y, x), value in np.ndenumerate(values):
            Text(x + 0.5, y + drop, "―" if np.isnan(value) else written(value, fmt), text_size).paint(ax)
        if outline:
            _outline(ax, outline)
        ax.set_aspect(0.7)
        return finish(figure, title)


def pairs(y_true: ArrayLike, y_score: ArrayLike, *, title: str | None = None, positive: object = None) -> Picture:
    """양성 하나와 음성 하나로 만들 수 있는 모든 쌍을 놓고, 양성의 점수가 더 높은 쌍을 칠합니다."""
    labels, scores = as_cases(y_true, y_score, positive)
    require_both_classes(labels)
    rows, columns = np.sort(scores[labels])[::-1], np.sort(scores[~labels])[::-1]
    if len(rows) * len(columns) > _MOST_PAIRS:
        raise InputError(f"쌍이 {len(rows) * len(columns):,}개여서 그릴 수 없습니다. 스무 명쯤만 골라 넣어 주세요.")
    order = np.sign(np.subtract.outer(rows, columns)).astype(int)
    if title is None:
        title = f"{order.size:,}쌍 가운데 {(order > 0).sum():,}쌍에서 양성의 점수가 더 높습니다"
    with new_axes(4.0) as (figure, ax):
        for (y, x), sign in np.ndenumerate(order):
            mark, shade = _PAIR_LOOKS[sign]
            ax.add_artist(Rectangle((x - 0.5, y - 0.5), 1, 1, fc=(MODEL, shade), ec="white", lw=2))
            Text(x, y, mark, 20).paint(ax)
        ax.set(xlim=(-0.5, len(columns) - 0.5), ylim=(-0.5, len(rows) - 0.5), aspect=1, frame_on=False)
        ax.set(xlabel="음성의 점수 (○: 양성의 점수가 더 높은 쌍)", ylabel="양성의 점수")
        ax.set_xticks(range(len(columns)), [f"{score:g}" for score in columns])
        ax.set_yticks(range(len(rows)), [f"{score:g}" for score in rows])
        ax.tick_params(length=0)
        return finish(figure, title)


def steps(boxes: Mapping[str, str], *, title: str) -> Picture:
    """{제목: 설명} 상자들을 한 줄에 셋씩 화살표로 잇습니다."""
    count = -(-len(boxes) // 3)
    with new_axes(0.65 + 1.35 * count, 6.2) as (figure, ax):
        for k, (head, body) in enumerate(boxes.items()):
            y, x = divmod(k, 3)
            ax.add_artist(Rectangle((x + 0.06, y + 0.06), 0.88, 0.88, fc=(MODEL, 0.08), ec=MODEL))
            Text(x + 0.5, y + 0.26, head, 17).paint(ax)
            ax.text(x + 0.5, y + 0.63, body, ha="center", va="center", size=11, linespacing=1.4)
            if k:
                Text(x, y + 0.5, "→", 18).paint(ax)
        ax.set(xlim=(-0.06, 3), ylim=(count, 0))
        ax.axis("off")
        return finish(figure, title)
