"""Simulated exports of modelling tools and companies."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from clf_course.campaign.reader.predictions import read_predictions
from clf_course.campaign.report.doubts import about_direction
from clf_course.campaign.report.evaluation import evaluate
from clf_course.campaign.report.recommend import Goal
from helpers.errors import InputError

Array = NDArray[Any]


@dataclass
class World:
    """Customers, and a calibrated model whose inputs include two yes-or-no columns."""

    rng: np.random.Generator
    y: Array
    p: Array
    inputs: dict[str, Array]

    @property
    def said(self) -> Array:
        return (self.p >= 0.5).astype(int)

    @property
    def confidence(self) -> Array:
        return np.asarray(np.maximum(self.p, 1 - self.p).round(4))

    def words(self, flags: Array, yes: str = "Yes", no: str = "No") -> Array:
        return np.where(flags == 1, yes, no)

    def noise(self) -> Array:
        return self.rng.random(len(self.y)).round(3)

    def rating(self) -> Array:
        return self.rng.integers(1, 6, len(self.y))

    def high(self) -> "World":
        """The same, as if every customer were likelier than not to renew."""
        p = (0.5 + self.p / 2).round(4)
        return World(self.rng, _draw(self.rng, p), p, self.inputs)


def _draw(rng: np.random.Generator, p: Array) -> Array:
    y = (rng.random(len(p)) < p).astype(int)
    y[p.argmax()], y[p.argmin()] = 1, 0  # both classes, however small the file
    return y


def world(seed: int, rows: int) -> World:
    rng = np.random.default_rng(seed)
    sex, member = rng.integers(0, 2, (2, rows))
    signal = rng.uniform(0.6, 1.6) * rng.normal(size=rows) + rng.uniform(0, 2) * (member - 0.5) + 0.5 * (sex - 0.5)
    p = (1 / (1 + np.exp(-signal - rng.uniform(-2.5, 0.5)))).round(4)
    inputs = {"sex": np.where(sex, "F", "M"), "is_member": member, "age": rng.integers(20, 70, rows)}
    return World(rng, _draw(rng, p), p, inputs)


Columns = Callable[[World], dict[str, Any]]

# Files whose names say what they hold. The two inputs and age are added to each.
PLAIN: dict[str, Columns] = {
    "korean": lambda w: {"구매여부": w.y, "구매확률": w.p, "할인율": w.noise(), "수신동의": w.words(w.noise() > 0.3)},
    "generic names": lambda w: {"target": w.y, "score": w.p, "open_rate": w.noise()},
    "label and probability": lambda w: {"label": w.y, "probability": w.p, "pred_label": w.said},
    "points": lambda w: {"이탈여부": w.y, "모델점수": w.p * 1000, "할인율": w.noise(), "만족도": w.rating()},
    "deciles": lambda w: {"y": w.y, "score": np.ceil(w.p * 10), "discount": w.noise()},
    "mailed by score": lambda w: {"converted": w.y, "propensity": w.p, "mailed": (w.p > 0.3).astype(int)},
    "amount spent": lambda w: {"구매여부": w.y, "점수": w.p, "구매금액": w.y * w.rating() * 9900},
    "qualified outcome": lambda w: {"3월구매여부": w.y, "구매확률": w.p},
    "high probabilities": lambda w: {"label": w.y, "prob": w.p},
    "high probabilities, predicted": lambda w: {"y": w.y, "prob": w.p, "pred": (w.p > 0.7).astype(int)},
    "H2O": lambda w: {"response": w.y, "predict": (w.p > 0.3).astype(int), "p0": 1 - w.p, "p1": w.p},
    "tidymodels": lambda w: {
        ".pred_class": w.words(w.said),
        ".pred_No": 1 - w.p,
        ".pred_Yes": w.p,
        "churn": w.words(w.y),
    },
    "PyCaret raw scores": lambda w: {
        "Purchase": w.y,
        "prediction_label": w.said,
        "prediction_score_0": 1 - w.p,
        "prediction_score_1": w.p,
    },
    "KNIME": lambda w: {"Churn": w.y, "P (Churn=0)": 1 - w.p, "P (Churn=1)": w.p, "Prediction (Churn)": w.said},
    "Azure": lambda w: {"Churn": w.y, "Scored Labels": w.said, "Scored Probabilities": w.p},
}

# Files whose names mislead, and the options that read them rightly (None: no option can).
TRICKY: dict[str, tuple[Columns, dict[str, str] | None]] = {
    "PyCaret 3": (
        lambda w: {"Purchase": w.y, "prediction_label": w.said, "prediction_score": w.confidence},
        {"label": "Purchase", "predicted": "prediction_label"},
    ),
    "PyCaret 3, own threshold": (
        lambda w: {
            "y": w.y,
            "prediction_label": (w.p > 0.3) * 1,
            "prediction_score": np.where(w.p > 0.3, w.p, 1 - w.p),
        },
        {"predicted": "prediction_label"},
    ),
    "PyCaret 2": (
        lambda w: {"deposit": w.y, "Label": w.said, "Score": w.confidence},
        {"label": "deposit", "predicted": "Label"},
    ),
    "PyCaret 2, known outcome": (
        lambda w: {"Churn": w.y, "Label": w.said, "Score": w.confidence},
        {"label": "Churn", "predicted": "Label"},
    ),
    "PyCaret 1": (lambda w: {"deposit": w.y, "Label": w.said, "Score": w.p}, {"label": "deposit"}),
    "Weka": (
        lambda w: {
            "actual": w.words(w.y, "1:yes", "2:no"),
            "predicted": w.words(w.said, "1:yes", "2:no"),
            "error": w.words(w.y != w.said, "+", ""),
            "prediction": w.confidence,
        },
        {"predicted": "predicted"},
    ),
    "another yes-or-no column": (
        lambda w: {"앱가입여부": (w.noise() > 0.5) * 1, "실구매": w.y, "구매확률": w.p},
        {"label": "실구매"},
    ),
    "an input named like an outcome": (
        lambda w: {"멤버십가입여부": w.inputs["is_member"], "renewed": w.y, "score": w.p},
        {"label": "renewed"},
    ),
    "survey score": (lambda w: {"만족도점수": w.rating(), "이탈여부": w.y, "model_out": w.p}, {"score": "model_out"}),
    "credit score": (lambda w: {"CreditScore": w.noise() * 850, "churn": w.y, "p_churn": w.p}, {"score": "p_churn"}),
    "feature named score": (
        lambda w: {"nps_score": w.rating(), "churned": w.y, "churn_probability": w.p},
        {"score": "churn_probability"},
    ),
    "confidence, class unnamed": (
        lambda w: {"churn": w.y, "answer": w.said, "score": w.confidence},
        {"predicted": "answer"},
    ),
    "the opposite event": (lambda w: {"이탈여부": w.y, "유지확률": 1 - w.p}, None),
    "the other class": (lambda w: {"y": w.y, "prob_0": 1 - w.p}, None),
    "classes and a feature": (lambda w: {"y": w.y, "y_pred": w.said, "CreditScore": w.noise() * 850}, None),
}


def export(kind: str, seed: int, rows: int) -> tuple[pd.DataFrame, World]:
    made = world(seed, rows).high() if kind.startswith("high") else world(seed, rows)
    columns = PLAIN.get(kind) or TRICKY[kind][0]
    return pd.DataFrame({"customer_id": np.arange(rows)} | made.inputs | columns(made)), made


def verdict(kind, seed, rows):
    """One of "right", "asks", "no advice", "wrong offer" and "wrong"."""
    table, made = export(kind, seed, rows)
    try:
        found = read_predictions(table)
    except InputError as error:
        offered = set(re.findall(r'(\w+)="([^"]+)"', str(error)))
        return "asks" if kind in PLAIN or offered <= (TRICKY[kind][1] or {}).items() else "wrong offer"
    if np.diff(found.y_score[made.p.argsort()]).min() > -1e-9 and (found.y_true == made.y).all():
        return "right"
    if about_direction(found):
        return "asks"
    return "wrong" if evaluate(found.y_true == 1, found.y_score, Goal()).verdict == "contact" else "no advice"
