"""Splits and fitted models. scikit-learn is imported only here and late: a lesson that has no model never pays."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from helpers.inputs import Floats

from .findings import Miss, require

_SAME_FIT = 0.002  # the mean gap between two models' probabilities


def split(parts: Sequence[tuple[Any, Any]], y: pd.Series, shares: Sequence[float]) -> None:
    """Pass if the (X, y) `parts` divide the rows of `y` in these shares, stratified, under any seed."""
    for features, labels in parts:
        require(
            isinstance(features, pd.DataFrame | pd.Series) and isinstance(labels, pd.DataFrame | pd.Series), "not_split"
        )
        require(features.ndim == 2 and labels.ndim == 1 and features.index.equals(labels.index), "split_order")
    rows = pd.Index(np.concatenate([labels.index for _, labels in parts]))
    sizes = f"받은 크기: {', '.join(f'{len(labels):,}행' for _, labels in parts)}."
    require(rows.is_unique, "overlap")
    require(len(rows) == len(y) and rows.isin(y.index).all(), "lost_rows", sizes)
    for (_, labels), share in zip(parts, shares, strict=True):
        require(abs(len(labels) / len(y) - share) < 0.005 + 1 / len(y), "split_size", sizes)
        drift = y[labels.index].value_counts().sub(y.value_counts(normalize=True) * len(labels), fill_value=0)
        require(drift.abs().max() < 1.5, "unstratified")


def predictions(model: Any, features: pd.DataFrame) -> Floats:
    """A fitted classifier's probability of the last class, for rows that the check holds."""
    from sklearn.exceptions import NotFittedError

    require(hasattr(model, "predict_proba") and not isinstance(model, type), "not_model")
    learned = getattr(model, "feature_names_in_", None)
    if learned is not None:
        require(set(learned) == set(features.columns), "model_columns", f"배운 열: {', '.join(learned[:12])}")
        features = features[list(learned)]
    try:
        return np.asarray(model.predict_proba(features))[:, -1]
    except NotFittedError:
        raise Miss("unfitted") from None
    except ValueError:
        raise Miss("model_columns") from None


def learned_from(model: Any, right: tuple[Any, Any], **mistakes: tuple[Any, Any]) -> None:
    """Pass if the model learned from the `right` (X, y). Otherwise name the rows that it did learn from.

    A copy of it is fitted on each. A model with no seed never repeats itself exactly, so the nearest copy tells.
    """
    from sklearn.base import clone

    candidates = {"": right, **mistakes}
    rows = pd.concat([features for features, _ in candidates.values()])
    theirs = predictions(model, rows)
    columns = list(getattr(model, "feature_names_in_", rows.columns))

    def distance(features: pd.DataFrame, labels: Any) -> float:
        return float(np.abs(predictions(clone(model).fit(features[columns], labels), rows) - theirs).mean())

    from_right = distance(*right)
    if from_right > 1e-9 and mistakes:
        distances = {finding: distance(*data) for finding, data in mistakes.items()}
        nearest = min(distances, key=distances.__getitem__)
        require(distances[nearest] > 0.8 * from_right, nearest)
    # A linear model hardly moves with the rows' order or rounding, so it learned from rows that nobody listed.
    final = model[-1] if hasattr(model, "steps") else model
    if from_right > _SAME_FIT and hasattr(final, "coef_"):
        reordered = distance(right[0].iloc[::-1], np.asarray(right[1])[::-1])
        require(abs(reordered - from_right) > _SAME_FIT / 100, "other_fit")
