"""Each key, worked out again from the numbers that the question shows."""

import math

import pytest
from scipy.stats import binom

from clf_course.questions.bank import variant


def variants(name):
    return [variant(name, seed) for seed in range(1_000)]


def test_experiment_verdict():
    questions = variants("experiment_verdict")
    for question in questions:
        facts = question.facts
        worst, best = (facts[end] * facts["value"] - 100 * facts["cost"] for end in ("low", "high"))
        assert worst != 0 != best
        assert question.answer == ("A" if worst > 0 else "C" if best < 0 else "B")
    assert {question.answer for question in questions} == set("ABC")


def test_would_anyway():
    for question in variants("would_anyway"):
        facts = question.facts
        assert question.answer * facts["held"] == facts["held_buyers"] * facts["sent"]
        assert question.answer < facts["sent_buyers"]


def test_uplift_low_end():
    for question in variants("uplift_low_end"):
        facts = question.facts
        low = facts["sent"] - facts["held"] - math.hypot(facts["sent_margin"], facts["held_margin"])
        assert question.answer == pytest.approx(low / 100)


def test_chance_findings():
    questions = variants("chance_findings")
    segments = [question.facts["rows"] * question.facts["columns"] for question in questions]
    assert [question.answer for question in questions] == pytest.approx(binom.mean(segments, 0.05))
