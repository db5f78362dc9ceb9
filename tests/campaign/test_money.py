"""A campaign is judged in money: by the amounts paid, after its coupon."""

from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from helpers import InputError, campaign_result
from tools.benchmarks.campaign import false_gains_in_money, october_spend


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("clf_course.campaign.verdict.result.picture", lambda _: SimpleNamespace(png=b""))


def campaign(sent_price=50_000, sent=(1_161, 6_000), held=(404, 3_000), spread=0.3):
    random, arms = np.random.default_rng(0), []
    for name, (buyers, size), price in [("연락", sent, sent_price), ("대조군", held, 50_000)]:
        paid = (np.arange(size) < buyers) * (price * random.lognormal(0, spread, size)).round()
        arms.append(pd.DataFrame({"집단": name, "구매여부": (paid > 0).astype(int), "결제금액": paid}))
    return pd.concat(arms, ignore_index=True).rename_axis("고객ID").reset_index()


def both_ways(table, **terms):
    """As one table, and as groups with a file of orders."""
    orders = table.loc[table["구매여부"] == 1, ["고객ID", "결제금액"]]
    return campaign_result(table, **terms), campaign_result(table[["고객ID", "집단"]], buyers=orders, **terms)


@pytest.mark.parametrize(("discount", "profit", "verdict"), [(0, 4_060_000, "gain"), (5_000, -1_745_000, "loss")])
def test_those_who_would_have_bought_anyway_take_the_coupon_too(discount, profit, verdict):
    table = campaign(50_000 - discount, spread=0)
    for worth in ({"purchase_value": 20_000}, {"margin": 0.4}):
        for result in both_ways(table, contact_cost=500, discount=discount, **worth):
            assert result.profit == pytest.approx(profit)
            assert result.verdict == verdict


@pytest.mark.parametrize("sent_price", [20_000, 90_000])
def test_the_interval_is_the_wider_of_welchs_and_the_pooled_one(sent_price):
    table = campaign(sent_price, spread=1)
    list_price = table["결제금액"] + 2_000 * table["구매여부"] * (table["집단"] == "연락")
    profit = table["결제금액"] - 0.6 * list_price
    sent, held = profit[table["집단"] == "연락"] - 500, profit[table["집단"] == "대조군"]
    ends = [stats.ttest_ind(sent, held, equal_var=pooled).confidence_interval() for pooled in (True, False)]
    for result in both_ways(table, contact_cost=500, margin=0.4, discount=2_000):
        assert result.profit == pytest.approx(6_000 * (sent.mean() - held.mean()))
        reach = 6_000 * max(end.high - end.low for end in ends) / 2
        assert (result.profit - result.profit_low, result.profit_high - result.profit) == pytest.approx(
            (reach,) * 2, rel=1e-3
        )


def test_more_buyers_who_spend_less_are_not_called_a_gain():
    table, terms = campaign(30_000), {"contact_cost": 500, "purchase_value": 20_000}
    with pytest.raises(InputError, match=r"(?s)주문 금액과 맞지 않습니다.*margin=0.4.*amount=False"):
        campaign_result(table, **terms)
    assert [result.verdict for result in both_ways(table, contact_cost=500, margin=0.4)] == ["loss"] * 2
    assert campaign_result(table, amount=False, **terms).profit == pytest.approx(4_060_000)
    assert [result.profit for result in both_ways(campaign(), **terms)] == pytest.approx([4_060_000] * 2)


def test_rows_that_a_join_doubled_are_not_paid_for_twice_and_amounts_alone_say_who_bought():
    table, terms = campaign(), {"contact_cost": 500, "margin": 0.4}
    doubled, profit = pd.concat([table, table.head(500)]), campaign_result(table, **terms).profit
    with pytest.raises(InputError, match='"결제금액": "once"'):
        campaign_result(doubled, **terms)
    assert campaign_result(doubled, amount={"결제금액": "once"}, **terms).profit == pytest.approx(profit)
    assert campaign_result(table.drop(columns="구매여부"), **terms).profit == pytest.approx(profit)


def test_what_was_spent_before_the_campaign_is_not_its_result():
    table = campaign().assign(결제금액=np.arange(9_000) + 1_000)
    with pytest.raises(InputError, match="주문 금액이 있어야"):
        campaign_result(table, contact_cost=500, margin=0.4)


def test_amounts_are_compared_week_by_week_too():
    weeks = [campaign(50_000, (5, 100), (45, 900), 0), campaign(50_000, (180, 900), (20, 100), 0)]
    table = pd.concat([week.assign(주차=n) for n, week in enumerate(weeks)]).drop(columns="고객ID")
    assert campaign_result(table, by="주차", contact_cost=10, margin=0.4).profit == pytest.approx(-10_000)


@pytest.mark.parametrize(
    ("terms", "problem"),
    [
        ({}, "하나를 골라"),
        ({"margin": 0.4, "purchase_value": 1}, "하나를 골라"),
        ({"margin": 40}, "40%는 0.4"),
        ({"margin": 0.4, "discount": 0.1}, "비율이 아니라"),
        ({"margin": 0.4, "discount": -1}, "음수"),
        ({"margin": 0.4, "amount": False}, "주문 금액이 있어야"),
        ({"margin": 0.4, "churn": True}, "이탈을 막는"),
    ],
)
def test_prices_that_cannot_be_meant(terms, problem):
    with pytest.raises(InputError, match=problem):
        campaign_result(campaign(), contact_cost=500, **terms)


@pytest.mark.parametrize("control_share", [0.03, 0.1])
def test_no_effect_on_skewed_amounts_is_seldom_called_a_gain(control_share):
    assert false_gains_in_money(october_spend(), control_share, repeats=2_000) <= 0.03
