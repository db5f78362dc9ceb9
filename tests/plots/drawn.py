"""Reads back what a plot or a slider drew."""

from typing import NamedTuple

import numpy as np
from matplotlib.colors import to_hex

from helpers.plots.marks import Box, Dots, Text

ORANGE, BLUE = "#d55e00", "#0072b2"


def axes(picture):
    return picture._figure.axes[0]


def dots(picture, color):
    """(x, y, marker) of every dot of this colour."""
    lines = [
        line for line in axes(picture).lines if line.get_linestyle() == "None" and to_hex(line.get_color()) == color
    ]
    return [(x, y, line.get_marker()) for line in lines for x, y in line.get_xydata()]


def line(picture, label):
    (found,) = (line for line in axes(picture).lines if line.get_label() == label)
    return found


def texts(picture):
    """Each text by the (column, row) of the unit cell that it stands in. Later texts win."""
    return {(int(text.get_position()[0]), int(text.get_position()[1])): text.get_text() for text in axes(picture).texts}


def bars(picture):
    """{name on the axis: lengths of its bars}, from the top down."""
    ax = axes(picture)
    assert ax.yaxis_inverted() and not ax.xaxis_inverted()
    rows = [[bar.get_width() for bar in ax.patches if round(bar.get_center()[1]) == y] for y in ax.get_yticks()]
    return dict(zip((label.get_text() for label in ax.get_yticklabels()), rows, strict=True))


def intervals(picture):
    """{name on the axis: (dot, left end, right end)}"""
    ax, found = axes(picture), {}
    for y, label in zip(ax.get_yticks(), ax.get_yticklabels(), strict=True):
        span, dot = (line for line in ax.lines if line.get_marker() in ("|", "o") and line.get_ydata()[0] == y)
        found[label.get_text()] = (*dot.get_xdata(), *span.get_xdata())
    return found


class Mark(NamedTuple):
    """One thing that was drawn, in data units. A box is two opposite corners."""

    kind: str  # line, dots, squares, box or text
    x: np.ndarray
    y: np.ndarray
    color: str
    text: str = ""


def _as_mark(mark):
    if isinstance(mark, Text):
        return Mark("text", *mark.points.T, "", mark.text)
    if isinstance(mark, Dots):
        return Mark("squares" if mark.square else "dots", *mark.points.T, mark.color)
    return Mark("box" if isinstance(mark, Box) else "line", *mark.points.T, mark.color)


def moving_marks(frames):
    """What position i of a slider draws over panel k."""
    return [[[_as_mark(mark) for mark in over if len(mark.points)] for over in marks] for marks in frames.marks]
