"""What lesson 15 says of the bank's table is so, and its steps can be taken another way or on another table."""

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
from pytest import approx
from running import run_solved
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import StratifiedKFold, cross_val_score, train_test_split

from clf_course.questions import bank
from clf_course.questions.judges import Miss
from clf_course.questions.kinds import Task
from clf_course.questions.lesson15_judges import Steps


def test_the_folds_give_the_aucs_of_the_data_page():
    names = run_solved("15").names
    folds = StratifiedKFold(5, shuffle=True, random_state=0)
    tables = names["X"], names["X"].drop(columns="duration"), names["known"]
    aucs = [cross_val_score(names["model"], X, names["y"], cv=folds, scoring="roc_auc").mean() for X in tables]
    assert aucs == approx([0.888, 0.719, 0.674], abs=0.01)


def test_what_is_said_in_words():
    names = run_solved("15").names
    assert names["y"][names["bank"]["duration"] <= 60].sum() == 1
    assert names["column_aucs"].drop("duration").max() < 0.6
    four_in_five = np.quantile(names["valid_score"][names["y_valid"] == 1], 0.2)
    assert (names["valid_score"] >= four_in_five).mean() > 0.5
    assert names["picked"][names["X_test"]["poutcome_success"] == 1].all()


@pytest.mark.parametrize("seed", [1, 42])
def test_another_seed_passes_every_step_and_tells_the_same_story(seed, monkeypatch):
    monkeypatch.setattr(plt, "show", lambda: plt.close("all"))
    lesson = run_solved("15")
    names = dict(lesson.after["read"])
    for key, task in bank.questions(15).items():
        if isinstance(task, Task):
            _, printed = lesson.execute(task.code.replace("random_state=0", f"random_state={seed}"), names)
            assert "[정답]" in printed, (key, printed)
    assert names["column_aucs"].idxmax() == "duration" and names["first_auc"] > 0.85
    assert 0.6 < names["roc_auc_score"](names["y_valid"], names["valid_score"]) < 0.75
    assert names["accuracy"] == approx(names["baseline"], abs=0.02) and names["matrix"][1, 1] < names["matrix"][1, 0]


def test_the_steps_fit_another_table():
    rng = np.random.default_rng(0)
    visits = rng.poisson(4, 400)
    left = rng.random(400) < 1 / (1 + visits)
    table = pd.DataFrame(
        {"방문": visits, "등급": rng.choice(["금", "은", "동"], 400), "위약금": left * rng.random(400)}
    )
    table["상태"] = np.where(left, "해지", "유지")
    steps = Steps(lambda: table, label="상태", positive="해지", late=["위약금"], leak="위약금")
    X, y = pd.get_dummies(table.drop(columns="상태")), pd.Series(left)
    steps.prepared((X, y))

    train, rest = train_test_split(X, test_size=0.4, stratify=y, random_state=0)
    parts = [train, *train_test_split(rest, test_size=0.5, stratify=y[rest.index], random_state=0)]
    steps.split(parts, [y[rows.index] for rows in parts])
    with pytest.raises(Miss, match="leak"):
        steps.known(X)

    known = X.drop(columns="위약금")
    steps.known(known)
    model = LogisticRegression().fit(known.loc[train.index], y[train.index])
    steps.second_model((model, model.predict_proba(known.loc[parts[1].index])[:, 1]), known, parts)
