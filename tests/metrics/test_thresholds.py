import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from samples import FAWCETT, SET_A, cases
from sklearn import metrics

from helpers import InputError, explore, threshold_table
from helpers.metrics import budget_table


@given(cases)
def test_agrees_with_scikit_learn(case):
    y, score = case
    thresholds = [-np.inf, score[0], 0.5, score.max(), np.inf]
    for row in threshold_table(y, score, thresholds).itertuples():
        chosen = (score >= row.threshold).astype(int)
        assert [row.tn, row.fp, row.fn, row.tp] == metrics.confusion_matrix(y, chosen, labels=[0, 1]).ravel().tolist()
        both = metrics.precision_recall_fscore_support(y, chosen, labels=[0, 1], average=None, zero_division=np.nan)
        (_, precision), (specificity, recall), (_, f1), _ = both
        wanted = [(y == chosen).mean(), precision, recall, f1, 1 - specificity]
        np.testing.assert_allclose([row.accuracy, row.precision, row.recall, row.f1, row.fpr], wanted, atol=1e-12)


@given(cases)
def test_default_thresholds_are_the_distinct_scores_ascending(case):
    assert threshold_table(*case)["threshold"].tolist() == sorted(set(case[1]))


def test_few_many_and_default_thresholds_count_alike():
    rng = np.random.default_rng(0)
    y, score = rng.integers(2, size=900), rng.random(900).round(3)
    table = threshold_table(y, score)
    assert table["tp"].tolist() == [y[score >= cut].sum() for cut in table["threshold"]]
    for rows in (table, table.head(50)):
        pd.testing.assert_frame_equal(threshold_table(y, score, rows["threshold"]), rows)


def test_published_values():
    table = threshold_table(*FAWCETT)
    assert list(table) == ["threshold", "tp", "fp", "fn", "tn", "accuracy", "precision", "recall", "f1", "fpr"]
    assert table.loc[table["accuracy"].idxmax(), ["threshold", "accuracy"]].tolist() == [0.54, 0.7]
    assert -np.trapezoid([*table["recall"], 0], [*table["fpr"], 0]) == pytest.approx(0.68)
    assert -(np.diff([*table["recall"], 0]) * table["precision"]).sum() == pytest.approx(0.735748, abs=1e-6)
    table = threshold_table(*SET_A)
    assert table.loc[table["f1"].idxmax(), ["threshold", "f1"]].tolist() == pytest.approx([0.4, 6 / 7])
    assert threshold_table([1, 0, 0], [0.7, 0.7, 0.2])["f1"].max() == pytest.approx(2 / 3)


@pytest.mark.parametrize(
    ("y", "positive"),
    [
        ([True, True, False], None),
        (pd.Series([1, 1, 0], index=[7, 3, 5], dtype="Int64"), None),
        (pd.DataFrame({"y": [1.0, 1.0, 0.0]}), None),
        (["구매", "구매", "미구매"], "구매"),
        (pd.Series(["O", "O", "X"], dtype="category"), "O"),
        ([0, 0, 1], 0),
    ],
)
def test_forms_of_labels(y, positive):
    row = threshold_table(y, pd.Series([0.7, 0.2, 0.1], dtype="float32"), [0.7], positive=positive).iloc[0]
    assert row[["tp", "fp", "fn", "tn"]].tolist() == [1, 0, 1, 1]


@pytest.mark.parametrize("function", [threshold_table, explore])
@pytest.mark.parametrize(
    ("y", "score", "positive", "cause"),
    [
        ([], [], None, "비어"),
        ([0, 1], [0.1], None, "2개인데 점수는 1개"),
        ([0, 1], [0.1, np.nan], None, "2번째 값이 비어"),
        ([0, 1], [np.inf, 0.1], None, "1번째 값"),
        ([0, None], [0.1, 0.2], None, "2번째 값이 비어"),
        (["a", np.nan], [0.1, 0.2], "a", "2번째 값이 비어"),
        ([0, 1, 2], [0.1, 0.2, 0.3], 1, "3가지"),
        ([0, 1], [[0.9, 0.1], [0.2, 0.8]], None, "predict_proba"),
        ([0, 1], ["높음", "낮음"], None, "숫자가 아닌"),
        (["구매", "미구매"], [0.9, 0.1], None, "positive="),
        ([1, 2], [0.9, 0.1], None, "positive="),
        (["구매", "미구매"], [0.9, 0.1], "구입", "해당하는 값이 없습니다"),
        (1, 0.5, None, "한 줄로"),
    ],
)
def test_bad_arrays(function, y, score, positive, cause):
    with pytest.raises(InputError, match=cause):
        function(y, score, positive=positive)


@given(cases)
def test_a_budget_buys_the_longest_list_that_splits_no_tie(case):
    y, score = case
    for row in budget_table(y == 1, score, np.arange(len(y) + 1)).itertuples():
        chosen = np.array([(score >= own).sum() <= row.budget for own in score])
        assert (row.tp, row.fp) == (y[chosen].sum(), (1 - y)[chosen].sum())
        assert row.tied == (0 if chosen.sum() == row.budget else (score == score[~chosen].max()).sum())
