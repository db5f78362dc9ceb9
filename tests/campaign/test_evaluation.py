"""The report's arithmetic: the list, what to expect of it, two scores, segments and calibration."""

import numpy as np
import pandas as pd
import pytest
import samples
from hypothesis import given, settings
from sklearn.metrics import confusion_matrix, f1_score, roc_auc_score

from clf_course.campaign.report.evaluation import compare, evaluate, paired_lead
from clf_course.campaign.report.recommend import Goal, recommend
from helpers.intervals import wilson
from tools.benchmarks.report import Market, advice_shares, recall_holds, simulate, verdicts

SET_A = np.array(samples.SET_A[0], dtype=bool), np.array(samples.SET_A[1])
GOALS = [Goal(), Goal(costs=(1, 3)), Goal(costs=(1, 3), budget=1), Goal(budget=1), Goal(min_recall=0.8)]


def customers(count=2001, seed=0):
    random = np.random.default_rng(seed)
    scores = random.beta(1, 5, count).round(3)
    return random.random(count) < scores, scores


@pytest.mark.parametrize(
    ("goal", "threshold", "tp", "fp"),
    [
        (Goal(), 0.4, 3, 1),
        (Goal(costs=(10, 15)), 0.7, 2, 0),
        (Goal(costs=(10, 20)), 0.7, 2, 0),  # 0.4 earns the same 20 with more contacts
        (Goal(costs=(10, 50)), 0.4, 3, 1),
        (Goal(costs=(10, 1000)), 0.1, 3, 5),  # saving four contacts is not worth the risk of missing a buyer
        (Goal(costs=(10, 100), budget=3), 0.7, 2, 0),
        (Goal(costs=(10, 10)), np.inf, 0, 0),
        (Goal(costs=(10, 0)), np.inf, 0, 0),
        (Goal(costs=(0, 10)), 0.1, 3, 5),
        (Goal(budget=3), 0.6, 2, 1),
        (Goal(budget=0), np.inf, 0, 0),
        (Goal(min_recall=0.3), 0.4, 3, 1),
        (Goal(min_recall=1), -np.inf, 3, 5),
    ],
)
def test_each_goal_by_hand(goal, threshold, tp, fp):
    found = recommend(*SET_A, goal)
    counted = found.counted
    assert (found.threshold, counted.tp, counted.fp, counted.fn, counted.tn) == (threshold, tp, fp, 3 - tp, 5 - fp)


@settings(max_examples=25, deadline=None, derandomize=True)
@given(samples.cases.filter(lambda case: 0 < case[0].sum() < len(case[0])))
def test_any_file_is_counted_as_a_filter_would_and_meets_its_goal(case):
    labels, scores = case[0].astype(bool), case[1]
    for goal in GOALS:
        found = recommend(labels, scores, goal)
        counted, listed = found.counted, scores >= found.threshold
        assert [counted.tn, counted.fp, counted.fn, counted.tp] == confusion_matrix(labels, listed).ravel().tolist()
        assert listed.sum() <= (goal.budget or len(labels))
        assert counted.tp / labels.sum() >= (goal.min_recall or 0)
        value, low, high = found.merit(goal)
        assert low <= value <= goal.merit(counted.tp, listed.sum()) <= high
        if goal.costs:
            everyone = 0 if goal.budget else 3 * labels.sum() - len(labels)
            assert counted.profit == 3 * counted.tp - listed.sum() >= value >= max(everyone, 0)


def test_with_no_goal_the_list_has_the_best_f1_of_the_file():
    labels, scores = customers(300)
    scores = scores.round(2)
    best = max(f1_score(labels, scores >= cut) for cut in np.unique(scores))
    assert f1_score(labels, scores >= recommend(labels, scores, Goal()).threshold) == pytest.approx(best)


@pytest.mark.parametrize(("rows", "target"), [(200, 0.5), (1_000, 0.8), (5_000, 0.9), (5_000, 0.07)])
def test_min_recall_holds_on_new_customers_nine_times_in_ten(rows, target):
    assert 0.87 <= recall_holds(Market(rows=rows, files=400), target) <= 0.98


@pytest.mark.slow
@pytest.mark.parametrize("rows", [200, 500, 5_000])
def test_where_every_list_loses_contact_is_seldom_advised(rows):
    assert advice_shares(Market(rows=rows, auc=0.5, value=19_000, files=600))["contact"] <= 0.02


def test_nobody_is_advised_only_where_even_the_upper_end_is_a_loss():
    assert advice_shares(Market(rows=1_000, auc=0.5, value=21_000, files=60))["nobody"] <= 0.025
    assert advice_shares(Market(rows=5_000, auc=0.5, value=5_000, files=20))["nobody"] >= 0.6


def test_a_tie_larger_than_the_budget_is_no_reason_to_contact_nobody():
    found = evaluate(np.arange(400) < 100, np.repeat([2.0, 1], 200), Goal(costs=(1, 5), budget=50))
    assert (found.verdict, found.hope.counted.size) == ("unclear", 200)


@pytest.mark.parametrize("costs", [None, (1, 50)])
def test_the_budget_holds(costs):
    labels, scores = customers()
    for budget in (37, 200, 555):
        found = recommend(labels, scores, Goal(costs, budget))
        assert 0.7 * budget < (scores >= found.threshold).sum() <= budget
        assert costs or found.luck == 0


def test_a_perfect_score_gets_exactly_its_positives():
    scores = np.linspace(0, 1, 500)
    counted = recommend(scores > 0.8, scores, Goal(costs=(1, 3))).counted
    assert (counted.fp, counted.fn) == (0, 0)


def test_the_list_does_not_end_in_the_valley_between_two_peaks():
    scores = np.repeat([4.0, 3, 2, 1], [100, 100, 100, 900])
    labels = np.isin(scores, (4, 2)) | (np.arange(1200) == 150)
    assert recommend(labels, scores, Goal(costs=(1, 2))).threshold in (4, 2)


def test_scores_that_excel_cannot_tell_apart_stay_together():
    scores = np.array([0.9, 0.1 + 0.2, 0.3, 0.1])
    assert recommend(np.array([True, True, False, False]), scores, Goal(budget=2)).threshold == 0.9


def test_the_forecast_does_not_flatter_a_useless_score_as_the_count_does():
    random, counted, expected = np.random.default_rng(1), [], []
    for _ in range(60):
        found = recommend(random.permutation(400) < 80, random.random(400), Goal())
        by_chance = 0.2 * (found.counted.tp + found.counted.fp)
        counted.append(found.counted.tp - by_chance)
        expected.append(found.merit(Goal()).value - by_chance)
    assert abs(np.mean(expected)) < np.mean(counted) / 2


def test_a_profit_that_is_only_luck_is_not_recommended_but_one_from_everyone_is():
    random, goal = np.random.default_rng(2), Goal(costs=(1, 4))
    poor = [evaluate(random.random(600) < 0.2, random.random(600), goal) for _ in range(10)]
    assert any(found.hope and found.hope.counted.profit > 0 and found.chosen.threshold == np.inf for found in poor)
    for _ in range(20):
        assert recommend(random.permutation(600) < 151, random.random(600), goal).counted.profit >= 4


def test_an_interval_allows_for_the_lists_length_and_for_more_positives_than_this_file_has():
    labels = np.arange(1000) < 100
    _, low, high = recommend(labels, labels * 1.0, Goal(budget=100)).merit(Goal())
    assert (low, high) == pytest.approx([1000 * end for end in wilson(100, 1000)[1:]], abs=0.5)


@pytest.mark.slow
def test_the_advice_is_near_the_best_and_its_intervals_hold():
    market = Market()
    means = simulate(market).mean()
    assert means["truth"] >= 0.98 * market.best_profit()
    assert means["covered"] >= 0.93


@pytest.mark.slow
@pytest.mark.parametrize("goal", [Market().goal, Goal(budget=500)])
def test_one_of_two_equal_scores_is_seldom_called_better(goal):
    assert sum(verdicts(Market(files=200), Market(), goal)) <= 0.08


def test_wilson_matches_newcombe_1998():
    assert wilson(81, 263)[1:] == pytest.approx((0.2553, 0.3662), abs=5e-5)


def test_a_paired_lead_by_hand():
    labels = np.repeat([True, True, False, True, False], [500, 30, 70, 10, 40])
    first, second = np.repeat([1.0, 1, 0], [500, 100, 50]), np.repeat([1.0, 0, 1], [500, 100, 50])
    lead, low, high = paired_lead(labels, first, second, Goal(costs=(1, 10)))
    assert lead == (300 - 100) - (100 - 50)
    assert lead - low == pytest.approx(high - lead) == pytest.approx(1.96 * (41 * 9**2 + 111) ** 0.5, rel=1e-4)


def test_a_score_with_few_grades_does_not_lose_for_leaving_the_budget_unspent():
    labels = np.arange(1000) % 2 == 0
    fine, graded = -np.arange(1000.0), -(np.arange(1000) // 200.0)
    first, second = (evaluate(labels, scores, Goal(budget=390)) for scores in (fine, graded))
    lead, by_lot = compare(first, second)
    assert second.chosen.counted.tp == 100 and by_lot
    assert lead.value == pytest.approx(0, abs=1e-9)


def test_without_costs_or_a_budget_scores_are_compared_by_auc():
    labels, scores = customers()
    other = np.random.default_rng(3).random(len(labels))
    (lead, low, _), _ = compare(evaluate(labels, scores, Goal()), evaluate(labels, other, Goal()))
    assert lead == pytest.approx(roc_auc_score(labels, scores) - roc_auc_score(labels, other)) and low > 0


def test_segments_add_up_and_the_useless_one_is_flagged():
    labels, scores = customers(3000)
    names = np.repeat(np.array(["10월", "2월", "1월"], dtype=object), [1500, 1497, 3])
    labels[:1500], labels[-3:] = np.random.default_rng(4).permutation(labels[:1500]), False
    found = evaluate(labels, scores, Goal(costs=(1, 5)), by=pd.Series(names))
    flags = [(name, part.rarer_class < 10, part.is_chance) for name, part in found.segments.items()]
    assert flags == [("1월", True, False), ("2월", False, False), ("10월", False, True)]
    assert found.segments["10월"].auc.value == pytest.approx(roc_auc_score(labels[:1500], scores[:1500]))
    for cell in ("tp", "fp", "fn", "tn", "profit"):
        parts = [getattr(part.chosen.counted, cell) for part in found.segments.values()]
        assert sum(parts) == getattr(found.chosen.counted, cell)


def test_deciles_keep_ties_together():
    table = evaluate(np.arange(10) < 3, np.array([9.0, 9, 5, 5, 5, 1, 1, 1, 1, 1]), Goal()).deciles
    assert table["size"].tolist() == [2, 5, 10]
    assert (table["band_tp"] / table["band_size"]).tolist() == pytest.approx([1, 1 / 3, 0])
    assert table["band_score"].tolist() == [9, 5, 1]
    assert table["lift"].tolist() == pytest.approx([10 / 3, 2, 1])


def test_calibration_is_off_only_when_the_scores_are_no_probabilities():
    assert not any(evaluate(*customers(500, seed), Goal(budget=9)).is_miscalibrated for seed in range(15))
    labels, scores = customers(5000)
    assert evaluate(labels, scores**0.5, Goal()).is_miscalibrated
    flattened = evaluate(labels, labels.mean() + (scores - scores.mean()) / 10, Goal())
    assert flattened.is_miscalibrated and flattened.mean_score == pytest.approx(labels.mean())
    assert evaluate(labels, scores * 100, Goal()).mean_score is None
