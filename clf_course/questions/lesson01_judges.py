"""Judges a dummy model, and a model set beside one."""

from typing import Any

import numpy as np
import pandas as pd

from .judges import close, number, numbers, predictions, recognise, require, split
from .lesson00_judges import FEATURES, learned_from_training_rows, trees


def dummy_and_baseline(baseline: Any, dummy: Any, X_test: pd.DataFrame, y_test: pd.Series) -> None:
    scores = predictions(dummy, X_test)
    answers = np.asarray(dummy.predict(X_test))
    strategy = getattr(dummy, "strategy", None)
    require(strategy is not None or np.ptp(scores) == 0, "not_dummy")
    require((answers == y_test.mode()[0]).all(), "not_majority")
    require(np.size(baseline) == 1, "answers")
    key = (answers == y_test).mean()
    recognise(number(baseline), key, error_rate=1 - key)


def model_beside_dummy(accuracies: list[Any], model: Any, X_train: Any, X_test: Any) -> None:
    y = trees()[1]
    require(all(np.ndim(part) == 2 for part in (X_train, X_test)), "split_order")
    require(all(isinstance(part, pd.DataFrame) for part in (X_train, X_test)), "not_split")
    require(not any(name == "diseased" or str(name).startswith("score") for name in X_train.columns), "leak")
    require(set(X_train.columns) == set(FEATURES), "model_columns")
    split([(part, y[part.index]) for part in (X_train, X_test)], y, [0.75, 0.25])
    learned_from_training_rows(model, X_train, X_test)

    def accuracy(rows: pd.DataFrame) -> float:
        return float((model.predict(rows[list(getattr(model, "feature_names_in_", rows))]) == y[rows.index]).mean())

    given, ours, baseline = numbers(accuracies, 2), accuracy(X_test), 1 - y[X_test.index].mean()
    # A score of exactly 0.5 is negative to predict, and positive to the course's threshold.
    by_threshold = ((predictions(model, X_test) >= 0.5) == y[X_test.index]).mean()
    right = [[ours, baseline], [by_threshold, baseline]]
    mistakes = {
        "swapped": [baseline, ours],
        "on_train": [accuracy(X_train), baseline],
        "model_twice": [ours, ours],
        "minority": [ours, 1 - baseline],
    }
    # These lie so near each other that a mistake may pass for rounding, so exact values are looked at first.
    if any(np.allclose(given, key) for key in right):
        return
    for finding, values in mistakes.items():
        require(not np.allclose(given, values), finding)
    is_rounded = given[1] == round(given[1], 4)
    require(is_rounded or np.isclose(given[1], baseline) or not close(given[1], baseline), "borrowed")
    if not close(given, right[1]):
        recognise(given, right[0], close, **mistakes)
