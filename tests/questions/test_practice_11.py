"""Lesson 11's practice keys, counted again from the numbers that each text shows."""

from fractions import Fraction

from clf_course.questions.bank import variant


def drawn(name):
    return ((question, question.facts) for question in (variant(name, seed) for seed in range(1000)))


def test_the_value_times_the_files_buyers_is_what_contact_adds():
    for question, facts in drawn("file_buyer_value"):
        in_the_file = facts["contacted"] if facts["was_contacted"] else facts["control"]
        assert question.answer * in_the_file == facts["contacted"] * facts["value"] - facts["control"] * facts["value"]


def test_churn_profit_is_the_loss_without_calls_less_the_loss_with_them():
    for question, facts in drawn("saved_customers"):
        still_leave = facts["leavers"] * (1 - Fraction(facts["percent"], 100))
        with_calls = still_leave * facts["value"] + facts["size"] * facts["cost"]
        assert question.answer == facts["leavers"] * facts["value"] - with_calls


def test_a_carried_threshold_keeps_the_share():
    for question, facts in drawn("carried_threshold"):
        assert Fraction(question.answer, facts["after"]) == Fraction(facts["listed"], facts["before"])


def test_a_score_is_better_only_if_the_interval_leaves_out_zero():
    for question, facts in drawn("better_score"):
        winner = facts["new"] if facts["high"] > 0 else facts["old"]
        expected = "아직 알 수 없다" if facts["low"] <= 0 <= facts["high"] else f"{winner} 쪽이 낫다"
        assert question.options[question.answer] == expected
