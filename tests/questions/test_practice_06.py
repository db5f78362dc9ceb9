"""Lesson 06's generators against sums taken case by case from their facts."""

import numpy as np
from pytest import approx

from clf_course.questions.bank import variant

SEEDS = range(1_000)


def earned(sent, bought, facts):
    """What each person on the list brings in, added up."""
    return np.where(np.arange(sent) < bought, facts["value"] - facts["cost"], -facts["cost"]).sum()


def test_error_cost():
    for question in (variant("error_cost", seed) for seed in SEEDS):
        facts = question.facts
        counts = [facts[cell] for cell in ("tn", "fp", "fn", "tp")]
        assert question.answer == np.repeat([0, facts["fp_cost"], facts["fn_cost"], 0], counts).sum()


def test_cost_threshold_is_the_first_chance_at_which_acting_is_no_dearer():
    percents = np.arange(101)
    for question in (variant("cost_threshold", seed) for seed in SEEDS):
        acting, passing = (100 - percents) * question.facts["fp_cost"], percents * question.facts["fn_cost"]
        assert question.answer == approx(percents[acting <= passing][0] / 100)
        assert question.answer < 0.5 or "정상 주문" in question.text


def test_campaign_profit_is_sometimes_a_loss():
    questions = [variant("campaign_profit", seed) for seed in SEEDS]
    for question in questions:
        assert question.answer == earned(question.facts["sent"], question.facts["tp"], question.facts)
    assert {question.answer > 0 for question in questions} == {True, False}


def test_widening_goes_both_ways_though_the_wide_list_always_pays():
    questions = [variant("widening", seed) for seed in SEEDS]
    for question in questions:
        narrow, wide = (earned(*question.facts[name], question.facts) for name in ("narrow", "wide"))
        assert question.answer == wide - narrow and wide > 0
    assert {question.answer > 0 for question in questions} == {True, False}


def test_extra_buyers_make_sending_worth_as_much_as_not_sending():
    for question in (variant("extra_buyers", seed) for seed in SEEDS):
        facts = question.facts
        assert earned(facts["sent"], facts["anyway"] + question.answer, facts) == facts["anyway"] * facts["value"]
