"""Lesson 08's curves lie where its sentences put them, and its profits follow the amounts."""

import numpy as np
import pytest
from drawn import bars, line
from pytest import approx
from running import run
from sklearn.calibration import calibration_curve
from sklearn.metrics import brier_score_loss, log_loss, roc_auc_score


def curve(text):
    """The mean scores and actual rates drawn by the cell that holds `text`."""
    return np.array(line(run("08").shown(text), "실제 비율").get_data())


def test_ten_customers_by_hand():
    lesson = run("08")
    drawn = bars(lesson.shown("ten = "))
    assert drawn == {"앞의 다섯 명": approx([0.2, 0.2, 0.6]), "뒤의 다섯 명": approx([0.6, 0.6, 0.9])}
    assert len({roc_auc_score(lesson.names["actual"], lesson.names[name]) for name in ("model_a", "model_b")}) == 1


def test_a_point_is_a_groups_mean_score_and_actual_rate():
    test = run("08").names["test"]
    fourth = test.query("0.2 < score <= 0.4")
    assert curve("def draw_curve")[:, 3] == approx([fourth["score"].mean(), fourth["repurchased"].mean()])


def test_each_curve_is_on_the_side_of_the_diagonal_that_its_title_says():
    assert np.abs(np.subtract(*curve("def draw_curve"))).max() < 0.025
    said, happened = curve("새 모델의 곡선은")
    assert len(said) == 4 and all(said > 4 * happened)


def test_recalibration_brings_the_examples_curve_to_the_diagonal():
    drawn = {each.get_label(): each.get_data() for each in run("08").after["own-chart"]["ax"].lines}
    said, happened = drawn["재보정 전"]
    assert all(said > 3 * happened)
    said, happened = drawn["재보정 후"]
    assert np.abs(said - happened).max() < 0.04 and said.max() < 0.25


def test_only_the_last_of_the_trees_deciles_is_above_the_diagonal():
    trees = run("08").names["trees"]
    happened, said = calibration_curve(trees["diseased"], trees["score_default"], n_bins=10, strategy="quantile")
    assert list(said > happened) == [True] * 9 + [False]


def test_the_penalties_are_scikit_learns():
    picture = run("08").shown("penalty = ")
    for name, metric in {"로그 손실": log_loss, "브라이어 점수": brier_score_loss}.items():
        for chance, penalty in line(picture, name).get_xydata()[::20]:
            assert penalty == approx(metric([1, 0], [chance, 1 - chance]))


def test_the_sums_of_scores():
    drawn = bars(run("08").shown("demand = "))
    assert [round(length) for (length,) in drawn.values()] == [242, 227, 1_585]


@pytest.mark.parametrize(("changes", "cost"), [({}, 2_000), ({"2_000, 20_000": "4_000, 20_000"}, 4_000)])
def test_tables_and_slider_follow_the_contact_cost(changes, cost):
    lesson = run("08", changes)
    listed = lesson.names["test"].query(f"score >= {cost / 20_000}")
    profit = f"{(listed['repurchased'] * 20_000 - cost).sum():,}원"
    assert all(
        profit in repr(lesson.shown(text))
        for text in ("campaign(models[name]) for name in models", "sliders.distortion", "three = ")
    )


def test_the_lowest_bin_hides_customers_who_buy_twice_as_often_as_scored():
    band = run("08").names["test"].query("0.02 < score <= 0.05")
    assert band["repurchased"].mean() / band["score"].mean() == approx(2, abs=0.25)
