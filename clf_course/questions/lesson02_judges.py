"""Judges a heatmap of a confusion matrix: its counts, and that a reader can tell which cell is which."""

from typing import Any

import numpy as np

from helpers.data import load_repurchase, load_wilt

from .judges import Miss, chart, recognise, require


def _counts(actual: Any, predicted: Any) -> Any:
    return np.bincount(2 * np.asarray(actual) + np.asarray(predicted), minlength=4).reshape(2, 2)


def _heatmap(given: object, positive: str, key: Any, **mistakes: Any) -> None:
    """Any layout passes whose axes say what it is. `positive` is the name that the question gives that class."""
    drawn = chart(given)
    if drawn.cells is None or drawn.cells.shape != (2, 2):
        raise Miss("not_heatmap")
    # Name wrong counts before wrong labels.
    recognise(drawn.cells, key, lambda a, b: sorted(a.flat) == sorted(b.flat), **mistakes)
    drawn.require_labels()
    require(not drawn.xlabel.isascii() and not drawn.ylabel.isascii(), "english")
    require(
        not any(tick.isascii() for tick in drawn.xticks + drawn.yticks) and drawn.xticks and drawn.yticks, "no_names"
    )

    rows, columns = (-1 if ticks[0].startswith(positive) else 1 for ticks in (drawn.yticks, drawn.xticks))
    as_named = drawn.cells[::rows, ::columns]
    rows_are_predicted = "예측" in drawn.ylabel or "실제" in drawn.xlabel or "실젯" in drawn.xlabel
    as_read = as_named.T if rows_are_predicted else as_named
    require(not np.array_equal(as_read, key.T), "labels_swapped" if rows_are_predicted else "arguments_swapped")
    require(np.array_equal(as_read, key), "names_reversed")

    require(drawn.texts, "no_numbers")
    require(not any("e+" in text for text in drawn.texts), "scientific")


def repurchase_heatmap(ax: object) -> None:
    test = load_repurchase("test")
    y, score = test["repurchased"], test["score"]
    _heatmap(ax, "구매", _counts(y, score >= 0.1), threshold=_counts(y, score >= 0.5), trees=_trees("score", 0.5))


def _trees(column: str, threshold: float) -> Any:
    trees = load_wilt()
    return _counts(trees["diseased"], trees[column] >= threshold)


def forest_heatmap(ax: object) -> None:
    _heatmap(
        ax,
        "병든",
        _trees("score_forest", 0.2),
        threshold=_trees("score_forest", 0.5),
        strict=_trees("score_forest", 0.2 + 1e-9),
        column=_trees("score", 0.2),
        unchanged=_trees("score", 0.5),
    )
