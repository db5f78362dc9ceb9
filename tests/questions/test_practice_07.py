"""Lesson 07's generators against counts made from their facts, and against scikit-learn and SciPy."""

from fractions import Fraction

import numpy as np
from pytest import approx
from scipy.stats import hypergeom
from sklearn.metrics import precision_score, recall_score

from clf_course.questions.bank import variant

SEEDS, WITH_LIBRARY = range(1_000), 30


def test_lift():
    for seed in SEEDS:
        question = variant("lift", seed)
        customers, buyers, budget, found = (question.facts[key] for key in ("customers", "buyers", "budget", "found"))
        assert found < buyers and question.answer == approx((found / buyers) / (budget / customers))
        if seed < WITH_LIBRARY:
            precision = precision_score([1, 0], [1, 1], sample_weight=[found, budget - found])
            assert question.answer == approx(precision * customers / buyers)


def test_gains():
    for seed in SEEDS:
        question = variant("gains", seed)
        facts = question.facts
        y = np.concatenate([np.arange(facts["size"]) < buyers for buyers in facts["buyers"]])
        chosen = np.arange(len(y)) < len(y) * facts["percent"] // 100
        assert question.answer == approx(chosen[y].mean())
        assert facts["buyers"] == sorted(facts["buyers"], reverse=True)
        if seed < 5:
            assert question.answer == approx(recall_score(y, chosen))


def test_tie_lottery():
    for seed in SEEDS:
        question = variant("tie_lottery", seed)
        (above, sure), (tied, buyers) = question.facts["above"], question.facts["tied"]
        seats = question.facts["budget"] - above
        assert 0 < seats < tied and question.answer == sure + buyers * Fraction(seats, tied)
        if seed < WITH_LIBRARY:
            assert question.answer == approx(sure + hypergeom.mean(tied, buyers, seats))


def difference(facts):
    return Fraction(facts["bought"], facts["sent"]) - Fraction(facts["anyway"], facts["held"])


def test_uplift():
    for question in (variant("uplift", seed) for seed in SEEDS):
        assert question.answer == approx(float(difference(question.facts)))


def test_incremental_profit_is_sometimes_a_loss():
    questions = [variant("incremental_profit", seed) for seed in SEEDS]
    for question in questions:
        facts = question.facts
        assert question.answer == facts["sent"] * (difference(facts) * facts["value"] - facts["cost"])
    assert {question.answer > 0 for question in questions} == {True, False}
