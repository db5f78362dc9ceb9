"""Judges for lesson 08's calibration curve and recalibrated forest."""

from functools import cache
from typing import Any

import numpy as np
import pandas as pd

from helpers.data import load_repurchase, load_wilt

from .judges import Chart, Miss, chart, learned_from, predictions, require


def _draws(drawn: Chart, y: pd.Series, score: pd.Series, swapped: bool = False) -> bool:
    """Whether any curve is this score's calibration curve, in bins of equal size or of equal width."""
    from sklearn.calibration import calibration_curve

    curves = [curve[np.isfinite(curve).all(axis=1)] for curve in drawn.curves]
    for strategy in ("quantile", "uniform"):
        for bins in range(3, 21):
            key = np.column_stack(calibration_curve(y, score, n_bins=bins, strategy=strategy))
            key = key if swapped else key[:, ::-1]
            if any(curve.shape == key.shape and np.allclose(curve, key, atol=0.005) for curve in curves):
                return True
    return False


def tree_curve(given: object) -> None:
    drawn, trees = chart(given), load_wilt("test")
    y, score = trees["diseased"], trees["score_default"]
    if _draws(drawn, y, score):
        return drawn.require_labels()
    require(not _draws(drawn, y, score, swapped=True), "axes_swapped")
    require(not _draws(drawn, y, trees["score"]), "other_score")
    require(not _draws(drawn, y, (score >= 0.5).astype(float)), "hard_labels")
    raise Miss("other")


_WITH_TEST = [("test",), ("validation", "test"), ("train", "test"), ("train", "validation", "test")]


@cache
def _rows(*splits: str) -> tuple[pd.DataFrame, pd.Series]:
    """Two splits as pd.concat would join them; all three as the file has them."""
    customers = load_repurchase(None) if len(splits) == 3 else pd.concat(map(load_repurchase, splits))
    return customers.loc[:, "recency_days":"recent_purchase_days"], customers["repurchased"]


def _learned_from_training_rows(base: Any) -> None:
    wrong = [("validation",), ("train", "validation"), *_WITH_TEST]
    try:
        learned_from(base, _rows("train"), **{"+".join(splits): _rows(*splits) for splits in wrong})
    except Miss:  # The caller has already had predictions from it, so only the rows can be at fault.
        raise Miss("base_rows") from None


def recalibrated(given: Any, base: Any) -> None:
    """Judged against the learner's own model, whichever that is."""
    from sklearn.calibration import CalibratedClassifierCV
    from sklearn.frozen import FrozenEstimator

    held, y = _rows("test")
    before, after = predictions(base, held), predictions(given, held)
    require(not np.allclose(before, after), "unchanged")
    require((np.diff(after[np.argsort(before)]) > -1e-9).all(), "not_frozen")
    _learned_from_training_rows(base)
    columns = list(getattr(base, "feature_names_in_", held.columns))
    for splits in [("train",), ("train", "validation"), *_WITH_TEST]:
        features, labels = _rows(*splits)
        for method in ("sigmoid", "isotonic"):
            wrong = CalibratedClassifierCV(FrozenEstimator(base), method=method).fit(features[columns], labels)
            require(not np.allclose(after, predictions(wrong, held)), "on_test" if "test" in splits else "on_train")
    require(abs(after.mean() / y.mean() - 1) < 0.25, "other")
