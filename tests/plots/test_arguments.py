"""What people ordinarily pass, to every function that takes labels and scores."""

import datetime
import warnings

import numpy as np
import pandas as pd
import pytest
from samples import SET_A

from helpers import InputError, auc_interval, explore, plots, sliders, threshold_table

Y, SCORE = map(np.array, SET_A)
WORDS = np.where(Y, "구매", "미구매")
TAKE_SCORES = [plots.scores, plots.roc, plots.pr, plots.pairs, sliders.beta, sliders.distortion, explore]
TAKE_SCORES += [threshold_table, auc_interval]


@pytest.mark.parametrize("function", TAKE_SCORES)
def test_words_need_positive_and_then_mean_the_same(function):
    with pytest.raises(InputError, match="positive="):
        function(WORDS, SCORE)
    assert repr(function(WORDS, SCORE, positive="구매")) == repr(function(Y, SCORE))


@pytest.mark.parametrize("function", TAKE_SCORES)
def test_dates_are_not_scores(function):
    days = pd.Series(pd.date_range("2026-01-01", periods=8))
    for dates in (days, days.dt.tz_localize("UTC"), days - days[0], [datetime.date(2026, 1, 1)] * 8):
        with pytest.raises(InputError, match="날짜"):
            function(Y, dates)


@pytest.mark.parametrize("function", [*TAKE_SCORES, plots.cases, sliders.classes])
def test_series_in_another_order_are_refused(function):
    other = pd.Series(SCORE if function in TAKE_SCORES else Y)
    with pytest.raises(InputError, match="순서가 달라"):
        function(pd.Series(Y), other.sort_values())


def test_series_with_the_same_or_an_unrelated_index_are_paired_as_they_lie():
    with warnings.catch_warnings(action="error"):
        assert len(threshold_table(pd.Series(Y), pd.Series(SCORE))) == 8
        assert len(threshold_table(pd.Series(Y), pd.Series(SCORE, index=range(50, 42, -1)))) == 8


@pytest.mark.parametrize(
    "grid",
    [
        np.arange(0, 1, 0.1),
        np.linspace(0, 1, 11),
        np.arange(-1, 1, 0.1),
        np.arange(1, -1, -0.1),
        np.arange(0, 1, 0.1, "f"),
    ],
)
def test_a_computed_grid_keeps_whoever_scored_exactly_that(grid):
    tenths = np.arange(-10, 11)
    table = threshold_table(np.ones(21), tenths / 10, grid)
    assert table["tp"].tolist() == [(tenths >= round(cut * 10)).sum() for cut in grid]
    assert table["threshold"].tolist() == [round(cut * 10) / 10 for cut in grid]


def test_one_computed_threshold_does_too_unless_it_is_a_score():
    noisy = 0.1 + 0.2
    assert "맞게 찾음 1" in plots.scores([1, 0], [0.3, 0.1], threshold=noisy).text
    assert "가운데 1명" in repr(explore([1, 0], [0.3, 0.1], threshold=noisy))
    assert threshold_table([1, 1], [0.3, noisy], [noisy])["tp"].item() == 1


def test_cases_takes_words_or_flags_but_not_scores():
    for predicted in (np.where(SCORE >= 0.5, "구매", "미구매"), SCORE >= 0.5):
        assert plots.cases(WORDS, predicted, positive="구매").png == plots.cases(Y, SCORE >= 0.5).png
    with pytest.raises(InputError, match="임곗값으로 잘라서"):
        plots.cases(Y, SCORE)


@pytest.mark.parametrize("function", [plots.roc, plots.pr, plots.pairs])
def test_one_class_is_refused_by_name(function):
    with pytest.raises(InputError, match="음성만"):
        function([0, 0], [0.1, 0.2])


def test_dollar_signs_stay_text():
    text = "$a_$ " * 20
    pictures = [
        plots.roc(Y, {text[:9]: SCORE}, title=text),
        plots.pr(Y, SCORE, title=text, marks={text[:9]: (0.5, 0.5)}),
        plots.matrix([[1, 2], [3, 4]], title=text, names=["$a_$", "_b"]),
        plots.bars({"$a_$": 1}, title=text),
    ]
    assert [picture.text for picture in pictures] == [f"그림: {text}"] * 4


@pytest.mark.parametrize(
    ("draw", "cause"),
    [
        (lambda: plots.matrix([[8]]), "labels="),
        (lambda: plots.matrix([[1, 2], [3]]), "칸 수가 같은"),
        (lambda: plots.matrix(np.eye(3), names=["가", "나"]), "3가지"),
        (lambda: plots.matrix(np.eye(2), outline={"가": ["XX"]}), "'TN'"),
        (lambda: plots.bars({}, title=""), "비어"),
        (lambda: plots.bars({"가": "많음"}, title=""), "숫자"),
        (lambda: plots.bars({"가": 1}, title="", fmt=".2f"), "fmt"),
        (lambda: plots.intervals({"가": 1}, title=""), "아래 끝"),
        (lambda: plots.roc(Y, {}), "비어"),
        (lambda: plots.scores(Y, SCORE, names="구매"), "names"),
        (lambda: plots.table(3), "values"),
    ],
)
def test_other_slips_are_explained(draw, cause):
    with pytest.raises(InputError, match=cause):
        draw()
