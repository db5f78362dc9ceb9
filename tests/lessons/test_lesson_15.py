"""What lesson 15 says of the bank's table is so, and its steps can be taken another way or on another table."""

from pathlib import Path

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
from pytest import approx
from running import run
from scipy.stats import binomtest
from sklearn.base import clone
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import StratifiedKFold, cross_val_score, train_test_split

from clf_course.questions import bank
from clf_course.questions.judges import Miss
from clf_course.questions.kinds import Task
from clf_course.questions.lesson15_judges import Steps


def test_the_folds_give_the_aucs_of_the_data_page():
    names = run("15").names
    folds = StratifiedKFold(5, shuffle=True, random_state=0)
    tables = names["X"], names["X"].drop(columns="duration"), names["known"]
    aucs = [cross_val_score(names["model"], X, names["y"], cv=folds, scoring="roc_auc").mean() for X in tables]
    assert aucs == approx([0.888, 0.719, 0.674], abs=0.01)


def test_what_is_said_in_words():
    names = run("15").names
    assert names["y"][names["bank"]["duration"] <= 60].sum() == 1
    assert names["column_aucs"].drop("duration").max() < 0.6
    four_in_five = np.quantile(names["valid_score"][names["y_valid"] == 1], 0.2)
    assert (names["valid_score"] >= four_in_five).mean() > 0.5
    assert names["picked"][names["X_test"]["poutcome_success"] == 1].all()


@pytest.mark.parametrize("seed", [1, 42])
def test_another_seed_passes_every_step_and_tells_the_same_story(seed, monkeypatch):
    monkeypatch.setattr(plt, "show", lambda: plt.close("all"))
    lesson = run("15")
    names = dict(lesson.after["read"])
    for key, task in bank.questions(15).items():
        if isinstance(task, Task):
            _, printed = lesson.execute(task.code.replace("random_state=0", f"random_state={seed}"), names)
            assert "[정답]" in printed, (key, printed)
    assert names["column_aucs"].idxmax() == "duration" and names["first_auc"] > 0.85
    assert 0.6 < names["roc_auc_score"](names["y_valid"], names["valid_score"]) < 0.75
    assert names["accuracy"] == approx(names["baseline"], abs=0.02) and names["matrix"][1, 1] < names["matrix"][1, 0]


def test_forty_splits_give_the_range_of_precision_that_the_lesson_quotes():
    names = run("15").names
    y, cuts, sizes, precisions = names["y"], names["cuts"], [], []
    for seed in range(40):
        train, rest = train_test_split(names["known"], test_size=0.4, stratify=y, random_state=seed)
        valid, test = train_test_split(rest, test_size=0.5, stratify=y[rest.index], random_state=seed)
        model = clone(names["model2"]).fit(train, y[train.index])
        lists, joined = model.predict_proba(valid)[:, 1] >= cuts[:, None], y[valid.index].to_numpy()
        best = cuts[np.argmax(lists @ joined / (lists.sum(axis=1) + joined.sum()))]
        listed = y[test.index][model.predict_proba(test)[:, 1] >= best]
        sizes.append(len(listed))
        precisions.append(listed.mean())
    assert (min(precisions), max(precisions)) == approx((0.17, 0.64), abs=0.005)
    assert np.corrcoef(sizes, precisions)[0, 1] < -0.8


@pytest.mark.parametrize("size", [28, 138, 295])
def test_the_rough_margin_covers_wilsons_interval(size):
    for joined in range(size // 7, 2 * size // 3, 3):
        interval = binomtest(joined, size).proportion_ci(method="wilson")
        assert max(joined / size - interval.low, interval.high - joined / size) < size**-0.5


def test_the_excel_file_is_read_as_numbers_and_the_new_table_is_lined_up_and_saved():
    lesson = run("15")
    names, folder = lesson.names, Path(lesson.folder.name)
    assert '"23,500",검색'.encode("cp949") in (folder / "연습_고객.csv").read_bytes()
    assert names["shop"]["금액"].tolist() == [23_500, 8_000, 41_000]
    assert names["new_X"].to_dict("list") == {
        "금액": [5_000, 30_000],
        "경로_검색": [0, 0],
        "경로_광고": [1, 0],
        "경로_추천": [0, 0],
    }
    assert (folder / "연습_점수.csv").read_bytes().startswith("고객ID,경로,금액,점수".encode("utf-8-sig"))
    with pytest.raises(ValueError, match="feature names"):
        names["shop_model"].predict_proba(pd.get_dummies(names["new_shop"][["금액", "경로"]]))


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
