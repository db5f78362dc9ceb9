"""Still charts of numbers that a lesson has already worked out."""

from collections.abc import Mapping
from itertools import cycle
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.offsetbox import AnnotationBbox, TextArea

from helpers.errors import InputError, require_choice

from .formats import tick_format, written
from .style import BASELINE, DASHES, INK, LINE_SPACING, MODEL, Picture, colors_for, finish, new_axes
from .tables import Table, korean_name

Guides = Mapping[str, float] | None
_LABEL_BOX = {"fc": "white", "lw": 0, "pad": 1}
_LEGEND_LETTERS = 30  # what one line of a legend holds, a key counting as four


def _numbers(values: Table) -> pd.DataFrame:
    try:
        table = values if isinstance(values, pd.DataFrame) else pd.Series(values).to_frame("")
        table.astype(float)
    except (TypeError, ValueError):
        raise InputError("values에는 {이름: 숫자}나 숫자만 든 표를 넣어 주세요.") from None
    if table.empty:
        raise InputError("values가 비어 있습니다. 그릴 값을 하나 이상 넣어 주세요.")
    return table


def _legend(figure: Figure, ax: Axes) -> None:
    if names := ax.get_legend_handles_labels()[1]:
        fits_one_line = sum(len(name) + 4 for name in names) <= _LEGEND_LETTERS + 8
        columns = len(names) if fits_one_line else max(1, _LEGEND_LETTERS // max(map(len, names)))
        figure.legend(loc="outside lower center", ncols=min(columns, 3), columnspacing=1.2)


def _guides(draw: Any, guides: Guides) -> None:
    for (name, level), dash in zip((guides or {}).items(), cycle(("--", ":", "-.")), strict=False):
        draw(level, color=BASELINE, ls=dash, lw=1.5, label=name, zorder=0.9)


def _mark(ax: Axes, text: str, x: float, y: float) -> None:
    ax.plot(x, y, "o", color=INK, mec="white", ms=10)
    side, shift = ("right", -7) if x > np.mean(ax.get_xlim()) else ("left", 7)
    # The label goes below the point if the first line climbs where the label would be.
    xs, ys = np.array(ax.lines[0].get_data(), dtype=float)
    beside = ys[np.abs(xs - x - np.sign(shift) * np.ptp(xs) / 10).argmin()]
    offset = (shift, -17 if beside > y else 8)
    ax.annotate(text, (x, y), offset, textcoords="offset points", ha=side, weight="bold", bbox=_LABEL_BOX)


def bars(values: Table, *, title: str, xlabel: str = "", fmt: str = "{:.1%}", guides: Guides = None) -> Picture:
    """가로 막대그림입니다. values는 {이름: 값} 또는 표(행마다 막대 한 묶음), guides는 {이름: 기준선의 위치}입니다.

    fmt에는 "%", "%p", "원", "만 원", "명", "배" 같은 단위나 "{:.2f}" 같은 서식을 넣습니다.
    """
    table = _numbers(values)
    rows, columns = table.shape
    row_names, column_names = list(map(korean_name, table.index)), list(map(korean_name, table.columns))
    # One column: each bar has its own name's colour. Several: each column has one.
    colors: list[Any] = colors_for(column_names) if columns > 1 else [[colors_for([name])[0] for name in row_names]]
    with new_axes(1.6 + rows * (0.14 + 0.26 * columns) + 0.3 * (columns > 1 or bool(guides))) as (figure, ax):
        for k, (_, column) in enumerate(table.items()):
            places = np.arange(rows) + (k - (columns - 1) / 2) * 0.76 / columns
            hatch = ("", "//", "..")[k % 3]
            drawn = ax.barh(places, column.astype(float).fillna(0), 0.72 / columns, color=colors[k], hatch=hatch)
            drawn.set_label(column_names[k] if columns > 1 else "_")
            for bar, value in zip(drawn, column, strict=True):
                # A negative bar's label goes right of zero, where it cannot run into the names.
                end = (max(bar.get_width(), 0), bar.get_y() + bar.get_height() / 2)
                ax.annotate(written(value, fmt), end, (4, 0), textcoords="offset points", va="center", bbox=_LABEL_BOX)
        _guides(ax.axvline, guides)
        ax.set_yticks(range(rows), row_names, size=12, linespacing=LINE_SPACING)
        left, right = min(ax.dataLim.x0, 0), max(ax.dataLim.x1, 0)
        room = (right - left or 1) * np.array([-0.03 * (left < 0), 0.36])
        ax.set(xlabel=xlabel, ylim=(rows - 0.4, -0.6), xticks=[0], xticklabels=["0"], xlim=room + (left, right))
        ax.axvline(0, color=INK, lw=0.8)
        ax.tick_params(axis="y", length=0)
        ax.spines["left"].set_visible(False)
        _legend(figure, ax)
        return finish(figure, title)


def lines(
    values: Table,
    *,
    title: str,
    xlabel: str | None = None,
    ylabel: str = "",
    fmt: str = "{:.0%}",
    xfmt: str = "{:,g}",
    marks: Mapping[str, tuple[float, float]] | None = None,
    guides: Guides = None,
    peak: str | None = None,
) -> Picture:
    """표의 인덱스를 가로축으로, 열마다 선을 하나씩 그립니다. marks는 {설명: (x, y)}, guides는 {이름: 높이}입니다.

    peak에 "max"나 "min"을 넣으면 첫 열의 꼭대기나 바닥을 표시합니다. fmt와 xfmt는 bars의 fmt와 같습니다.
    """
    table, points = _numbers(values).astype(float), dict(marks or {})
    if peak is not None:
        require_choice("peak", peak, ("max", "min"))
        for x, y in table.iloc[:, 0].dropna().sort_values(ascending=peak == "min", kind="stable").head(1).items():
            points[f"{written(x, xfmt)}일 때 {written(y, fmt)}"] = (x, y)  # type: ignore[assignment]
    with new_axes(4.2) as (figure, ax):
        names = list(map(korean_name, table.columns))
        for k, (name, color) in enumerate(zip(names, colors_for(names), strict=True)):
            marker = "os^D"[k % 4] if len(table) <= 15 and color != BASELINE else ""
            ax.plot(table.iloc[:, k], DASHES[k % 4] + marker, color=color, label=name if len(names) > 1 else "_")
        _guides(ax.axhline, guides)
        ax.margins(y=0.13)
        for text, point in points.items():
            _mark(ax, text, *point)
        ax.set(xlabel=korean_name(table.index.name or "") if xlabel is None else xlabel, ylabel=ylabel)
        if pd.api.types.is_numeric_dtype(table.index):  # names and dates keep their own ticks
            ax.xaxis.set_major_formatter(tick_format(xfmt))
            ax.locator_params(axis="x", nbins=6, steps=[1, 2, 5, 10])
        ax.yaxis.set_major_formatter(tick_format(fmt))
        ax.locator_params(axis="y", nbins=6, steps=[1, 2, 5, 10])
        ax.grid()
        _legend(figure, ax)
        return finish(figure, title)


def intervals(
    values: Mapping[str, Any], *, title: str, xlabel: str = "", fmt: str = "{:.3f}", guides: Guides = None
) -> Picture:
    """값을 점으로, 그 구간을 선으로 그립니다. values는 {이름: (값, 아래 끝, 위 끝)}입니다."""
    if not hasattr(values, "items") or not len(values) or any(np.shape(row) != (3,) for _, row in values.items()):
        raise InputError("values에는 {이름: (값, 아래 끝, 위 끝)}을 넣어 주세요.")
    rows = {str(name): tuple(row) for name, row in values.items()}
    with new_axes(1.6 + 0.8 * len(rows) + 0.3 * bool(guides)) as (figure, ax):
        for y, (value, low, high) in enumerate(rows.values()):
            ax.plot([low, high], [y, y], "|-", color=MODEL, ms=10, mew=2)
            ax.plot(value, y, "o", color=MODEL, ms=9)
        _guides(ax.axvline, guides)
        ax.set_yticks(range(len(rows)), list(rows), size=12, linespacing=LINE_SPACING)
        ax.set(xlabel=xlabel, ylim=(len(rows) - 0.4, -0.6), xmargin=0.1)
        left, right = ax.get_xlim()
        for y, (value, low, high) in enumerate(rows.values()):
            ax.text(value, y - 0.17, written(value, fmt), ha="center", size=12, bbox=_LABEL_BOX)
            # Anchored as far along the text as the value is along the axis, so that it stays inside.
            along = float(np.nan_to_num((value - left) / (right - left)))
            ends = TextArea(written((low, high), fmt), textprops={"size": 10})
            white = {"fc": "white", "lw": 0}
            ax.add_artist(AnnotationBbox(ends, (value, y + 0.14), box_alignment=(along, 1), bboxprops=white, pad=0.1))
        ax.xaxis.set_major_formatter(tick_format(fmt))
        ax.locator_params(axis="x", nbins=4, steps=[1, 2, 5, 10])
        ax.grid(axis="x")
        _legend(figure, ax)
        return finish(figure, title)
