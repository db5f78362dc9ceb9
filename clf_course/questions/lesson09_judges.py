"""Judges for lesson 09's cross-validation. Folds and seeds may differ, so the mean is matched to the nearest result."""

from functools import cache
from typing import Any

import pandas as pd

from helpers.data import load_repurchase, load_wilt

from .judges import Miss, numbers, require

Rows = tuple[pd.DataFrame, pd.Series]


def _customers() -> Rows:
    train = load_repurchase("train")
    return train.loc[:, "recency_days":"recent_purchase_days"], train["repurchased"]


def _trees() -> Rows:
    trees = load_wilt("validation")
    return trees.loc[:, "glcm_pan":"sd_pan"], trees["diseased"]


def _logistic() -> Any:
    from sklearn.linear_model import LogisticRegression
    from sklearn.pipeline import make_pipeline
    from sklearn.preprocessing import StandardScaler

    return make_pipeline(StandardScaler(), LogisticRegression())


def _means(model: Any, rows: Rows) -> dict[str, float]:
    """What the model scores, by several measures, on rows that it has not seen."""
    from sklearn.metrics import average_precision_score, roc_auc_score
    from sklearn.model_selection import StratifiedKFold, cross_val_predict

    features, y = rows
    folds = StratifiedKFold(5, shuffle=True, random_state=0)
    score = cross_val_predict(model, features, y, cv=folds, method="predict_proba")[:, 1]
    return {
        "auc": roc_auc_score(y, score),
        "ap": average_precision_score(y, score),
        "accuracy": float(((score > 0.5) == y).mean()),
        "label_auc": roc_auc_score(y, score > 0.5),
    }


def _nearest(given: object, means: dict[str, float], within: float) -> None:
    """Pass if the mean of five scores is nearest to `means[""]`. The other keys are findings."""
    scores = numbers(given)
    require(len(scores) > 1, "one_number")
    mean = numbers(scores, 5).mean()
    finding = min(means, key=lambda name: abs(means[name] - mean))
    require(abs(means[finding] - mean) <= within, "other")
    if finding:
        raise Miss(finding)


@cache
def _on_customers() -> dict[str, float]:
    return _means(_logistic(), _customers())


@cache
def _tree_means() -> dict[str, float]:
    means = _means(_logistic(), _trees())
    return {"": means["ap"], "not_ap": (means["accuracy"] + means["auc"]) / 2, "customers": _on_customers()["ap"]}


@cache
def _forest_means() -> dict[str, float]:
    from sklearn.ensemble import RandomForestClassifier

    means = _means(RandomForestClassifier(30, random_state=0), _customers())
    return {
        "": means["auc"],
        "accuracy": means["accuracy"],
        "hard_labels": means["label_auc"],
        "logistic": _on_customers()["auc"],
        "saw_answers": 1.0,
    }


def tree_aps(given: object) -> None:
    _nearest(given, _tree_means(), within=0.15)


def forest_aucs(given: object) -> None:
    _nearest(given, _forest_means(), within=0.04)
