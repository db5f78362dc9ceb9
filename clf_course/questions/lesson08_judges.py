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


@cache
def _rows(split: str | None) -> tuple[pd.DataFrame, pd.Series]:
    customers = load_repurchase(split)
    return customers.loc[:, "recency_days":"recent_purchase_days"], customers["repurchased"]


def recalibrated(given: Any, base: Any) -> None:
    """Judged against the learner's own model, whichever that is."""
    from sklearn.calibration import CalibratedClassifierCV
    from sklearn.frozen import FrozenEstimator

    held, y = _rows("test")
    before, after = predictions(base, held), predictions(given, held)
    require(not np.allclose(before, after), "unchanged")
    require((np.diff(after[np.argsort(before)]) > -1e-9).all(), "not_frozen")
    learned_from(base, _rows("train"), base_rows=_rows(None))
    columns = list(getattr(base, "feature_names_in_", held.columns))
    for finding, split in (("on_train", "train"), ("on_test", "test"), ("on_test", None)):
        features, labels = _rows(split)
        for method in ("sigmoid", "isotonic"):
            wrong = CalibratedClassifierCV(FrozenEstimator(base), method=method).fit(features[columns], labels)
            require(not np.allclose(after, predictions(wrong, held)), finding)
    require(abs(after.mean() / y.mean() - 1) < 0.25, "other")
