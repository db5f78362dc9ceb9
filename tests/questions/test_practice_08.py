"""Lesson 08's generators against sums made from their facts, and against scikit-learn."""

import numpy as np
from pytest import approx
from sklearn.metrics import brier_score_loss

from clf_course.questions.bank import variant

SEEDS, WITH_SKLEARN = range(1_000), 30


def test_calibration_table():
    # By whether the lowest and the highest group's score is above its actual rate.
    findings = {
        (True, True): "모두 실제보다 부풀려",
        (False, False): "모두 실제보다 낮춰",
        (True, False): "낮은 점수는 부풀리고",
        (False, True): "낮은 점수는 낮추고",
    }
    questions = [variant("calibration_table", seed) for seed in SEEDS]
    for question in questions:
        low, middle, high = (percent / 100 - count / size for percent, size, count in question.facts["groups"])
        assert findings[low > 0, high > 0] in question.options[question.answer]
        assert np.sign(middle) == (np.sign(low) + np.sign(high)) / 2
    assert {question.answer for question in questions} == set("ABCD")


def test_expected_buyers():
    for question in (variant("expected_buyers", seed) for seed in SEEDS):
        sizes, percents = zip(*question.facts["groups"], strict=True)
        assert question.answer == approx((np.repeat(percents, sizes) / 100).sum())


def test_brier():
    for seed in SEEDS:
        question = variant("brier", seed)
        labels, scores = question.facts["labels"], question.facts["scores"]
        assert question.answer == approx(np.square(np.subtract(scores, labels)).mean())
        if seed < WITH_SKLEARN:
            assert question.answer == approx(brier_score_loss(labels, scores))


def test_dummy_brier():
    for seed in SEEDS:
        question = variant("dummy_brier", seed)
        y = (np.arange(100) < question.facts["percent"]).astype(int)
        assert question.answer == approx(y.var())
        assert ("낫습니다" in question.right) == (question.facts["reported"] < y.var())
        if seed < WITH_SKLEARN:
            assert question.answer == approx(brier_score_loss(y, np.full(100, y.mean())))
