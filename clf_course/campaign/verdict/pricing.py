"""From counted groups to money: by the amounts that were paid, or by one value a buyer where they bear that out."""

from typing import NamedTuple

from clf_course.campaign.reader.inquiry import Doubt, Inquiry
from clf_course.pages import won
from helpers.errors import InputError
from helpers.experiment import Experiment, ExperimentInMoney
from helpers.inputs import as_amount, as_number

from . import strata
from .counting import Counted


class Prices(NamedTuple):
    contact_cost: float
    discount: float
    purchase_value: float  # 0 where there is a margin
    margin: float  # 0 where there is a purchase_value


def given_prices(inquiry: Inquiry) -> Prices:
    cost = as_amount(inquiry["contact_cost"], "연락 비용(contact_cost)")
    discount = as_amount(inquiry["discount"] or 0, "할인(discount)")
    if 0 < discount < 1:
        raise InputError("할인(discount)에는 비율이 아니라 구매자 한 명에게 깎아 준 평균 금액(원)을 적어 주세요.")
    if (inquiry["purchase_value"] is None) == (inquiry["margin"] is None):
        raise InputError(
            "margin과 purchase_value 가운데 하나를 골라 적어 주세요. 주문 금액이 있으면 margin=0.4처럼 정가 가운데 "
            "이익의 비율을, 없으면 purchase_value=20_000처럼 한 명이 더 살 때 남는 돈을 적습니다."
        )
    if inquiry["margin"] is not None:
        if not 0 < (margin := as_number(inquiry["margin"], "마진율(margin)", "비율")) <= 1:
            raise InputError(f"마진율(margin): 0보다 크고 1 이하인 수로 적어 주세요(40%는 0.4). 받은 값: {margin:g}")
        return Prices(cost, discount, 0, margin)
    worth = f"{'붙잡은 고객의 가치' if inquiry['churn'] else '구매 한 건의 이익'}(purchase_value)"
    if (value := as_amount(inquiry["purchase_value"], worth)) < 1e-6:
        raise InputError(f"{worth}: 0보다 커야 합니다. 캠페인이 한 명의 마음을 바꿀 때 남는 돈을 적어 주세요.")
    return Prices(cost, discount, value, 0)


def _bears_out(by_amounts: Experiment, by_people: Experiment) -> bool:
    """The amounts point the same way as the verdict, and do not rule its figure out."""
    measured, claimed = by_amounts.profit, by_people.profit.value
    points_the_same_way = by_people.verdict == "unclear" or measured.value * claimed > 0
    return points_the_same_way and measured.low <= claimed <= measured.high


def priced(counted: Counted, prices: Prices, inquiry: Inquiry) -> Experiment:
    counts, buyers = strata.comparable(counted.counts), counted.buyers
    terms = (*strata.pooled(counts), prices.contact_cost, prices.purchase_value, buyers.churn, prices.discount)
    if not buyers.has_amounts or not counts[["sent_paid", "held_paid"]].any(axis=None):
        if prices.margin:
            raise InputError(
                "margin으로 판정하려면 주문 금액이 있어야 합니다. 금액의 열을 amount=에 적어 주세요. "
                "금액이 없거나 이탈을 막는 캠페인이라면 margin 대신 purchase_value를 적습니다."
            )
        return Experiment(*terms)

    contacted_spend, control_spend = strata.spending(counts)
    by_amounts = ExperimentInMoney(*terms, contacted_spend=contacted_spend, control_spend=control_spend)
    if prices.margin:
        return by_amounts.with_margin(prices.margin)
    if _bears_out(by_amounts, by_people := Experiment(*terms)):
        return by_people
    doubt = (
        "구매자의 수로 센 이익이 주문 금액과 맞지 않습니다. 고객 한 명당 결제 금액은 "
        f"연락 집단이 {won(contacted_spend.mean)}, 대조군이 {won(control_spend.mean)}입니다."
    )
    how = "금액으로 판정하려면 purchase_value와 amount=...를 지우고, 정가 가운데 이익의 비율을 margin=0.4처럼 적습니다."
    inquiry.ask(Doubt("amount", doubt, {"금액이 달라도 구매자 한 명의 이익은 같음": False}, how=how))
    raise inquiry.error()
