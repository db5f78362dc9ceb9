"""What a matplotlib chart draws, whichever library drew it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from helpers.inputs import Floats

from .findings import Miss, require

_MOST_POINTS = 300  # of one curve that are measured against another


@dataclass(frozen=True)
class Chart:
    curves: list[Floats]  # each line's or scatter's points, as rows of (x, y)
    verticals: list[float]  # axvline
    horizontals: list[float]  # axhline
    bars: Floats  # their lengths, whichever way they lie
    cells: Floats | None  # a heatmap's values, top row first
    texts: list[str]  # written inside the axes, such as a heatmap's numbers
    xlabel: str
    ylabel: str
    xticks: list[str]
    yticks: list[str]
    legend: list[str]

    def require_labels(self) -> None:
        require(self.xlabel.strip() and self.ylabel.strip(), "unlabelled")


def _axes(given: Any) -> Any:
    """From an Axes, a Figure, a scikit-learn Display, a seaborn grid, or what plt.plot returned."""
    from matplotlib.axes import Axes

    if isinstance(given, list | tuple) and given:
        given = given[-1]
    found = getattr(given, "ax_", None) or getattr(given, "axes", None)
    if isinstance(found, list | np.ndarray):
        found = next(iter(np.ravel(found)), None)
    if not isinstance(found, Axes):
        raise Miss("not_chart")
    return found


def _cells(ax: Any) -> Floats | None:
    from matplotlib.collections import QuadMesh

    for artist in [*ax.images, *(each for each in ax.collections if isinstance(each, QuadMesh))]:
        values = np.asarray(artist.get_array(), dtype=float)
        return values if ax.yaxis_inverted() else values[::-1]
    return None


def chart(given: object) -> Chart:
    """An empty chart is no try yet."""
    from matplotlib.collections import PathCollection

    ax = _axes(given)
    curves, verticals, horizontals = [], [], []
    for line in ax.lines:
        points = np.asarray(line.get_xydata(), dtype=float)
        if line.get_transform() == ax.get_xaxis_transform():
            verticals.append(float(points[0, 0]))
        elif line.get_transform() == ax.get_yaxis_transform():
            horizontals.append(float(points[0, 1]))
        elif len(points):
            curves.append(points)
    curves += [
        np.asarray(each.get_offsets(), dtype=float) for each in ax.collections if isinstance(each, PathCollection)
    ]
    bars = np.array([value for group in ax.containers for value in getattr(group, "datavalues", ())], dtype=float)
    cells = _cells(ax)
    require(
        curves or len(bars) or cells is not None,
        "blank",
        "그렸는데도 판이 비어 있다면 그리는 함수에 ax=를 넘겼는지 보세요.",
    )
    legend = ax.get_legend() or next(iter(ax.figure.legends), None)
    words: list[Any] = [ax.texts, ax.get_xticklabels(), ax.get_yticklabels(), legend.get_texts() if legend else []]
    texts, xticks, yticks, names = ([word.get_text() for word in group] for group in words)
    return Chart(
        curves, verticals, horizontals, bars, cells, texts, ax.get_xlabel(), ax.get_ylabel(), xticks, yticks, names
    )


def _farthest(points: Floats, path: Floats) -> float:
    """How far from the line through `path` the farthest of `points` lies."""
    points = points[:: max(len(points) // _MOST_POINTS, 1), np.newaxis]
    starts, steps = path[:-1], np.diff(path, axis=0)
    along = ((points - starts) * steps).sum(axis=2) / np.maximum((steps**2).sum(axis=1), 1e-30)
    nearest = starts + along.clip(0, 1)[..., np.newaxis] * steps
    return float(np.linalg.norm(points - nearest, axis=2).min(axis=1).max())


def same_curve(drawn: Chart, key: tuple[Any, Any], within: float = 0.004) -> bool:
    """Whether any of the chart's curves runs where the key's (x, y) does, however many points either has.

    `within` is a share of the key's extent.
    """
    wanted = np.column_stack(key).astype(float)
    wanted = wanted[np.isfinite(wanted).all(axis=1)]
    extent = np.where(np.ptp(wanted, axis=0) > 0, np.ptp(wanted, axis=0), 1)
    for curve in drawn.curves:
        ours, theirs = wanted / extent, curve[np.isfinite(curve).all(axis=1)] / extent
        if len(theirs) > 1 and max(_farthest(ours, theirs), _farthest(theirs, ours)) <= within:
            return True
    return False


def follows(drawn: Chart, function: Callable[[float], float], fewest: int = 5) -> bool:
    """Whether any curve is y = function(x), at whichever x the learner chose. Where that is NaN, any y will do.

    A grid's 0.30000000000000004 may have been used as it is, or as 0.3.
    """

    def fits(x: float, y: float) -> bool:
        values = np.array([function(x), function(round(x, 9))], dtype=float)
        return bool(np.isnan(values).any() or np.isclose(y, values, rtol=1e-6, atol=5.01e-4).any())

    for curve in drawn.curves:
        points = curve[np.isfinite(curve).all(axis=1)]
        points = points[:: max(len(points) // _MOST_POINTS, 1)]
        varies = len(points) >= fewest and np.ptp(points, axis=0).all()
        if varies and all(fits(x, y) for x, y in points.tolist()):
            return True
    return False
