"""What makes a purchase. The numbers are those of the rules in docs/campaign.md.

A line has `order` (a code), `customer` (a code), `day`, `written` (its date as text), `amount`, `excluded` and
`reason` (a code for the status that excludes it).
"""

import math
from collections import defaultdict
from typing import NamedTuple

import pandas as pd

from clf_course.campaign.reader.dates import time_of_day
from clf_course.campaign.reader.inquiry import Doubt, Inquiry, listed

_NO_ORDER = -1  # owns a refund whose order came before the file
_WITH_POSTAGE = 1.25  # a refund may be this many times its order
_WHOLE_DAY = pd.Timedelta(days=1) - pd.Timedelta(seconds=1)


class Purchases(NamedTuple):
    orders: pd.DataFrame  # `customer`, `day` and `amount`, indexed by the order's code
    account: list[str]  # what was left out, and why


def _repeats_the_total(sold: pd.DataFrame, column: str, inquiry: Inquiry) -> bool:
    """Some exports write the whole order's amount on each of its product rows."""
    if isinstance(inquiry["amount"], dict):
        return "once" in inquiry["amount"].values()
    shared = sold[sold["order"].duplicated(keep=False)].groupby("order")["amount"].agg(["min", "max"])
    varies_between_orders = shared["max"].nunique() >= 3
    is_same_within_orders = (shared["min"] == shared["max"]).mean() > 0.9
    if varies_between_orders and is_same_within_orders and inquiry["amount"] is not False:
        doubt = f"'{column}' 열에는 한 주문의 행마다 같은 금액이 적혀 있습니다. 무슨 금액인가요?"
        choices = {"주문의 합계(한 번만 셉니다)": {column: "once"}, "상품마다의 금액(더합니다)": {column: "sum"}}
        inquiry.ask(Doubt("amount", doubt, choices))
    return False


def _orders(lines: pd.DataFrame, repeats_the_total: bool) -> pd.DataFrame:
    """Rule 1. `amount` is that of the rows that stand, and `struck` that of the excluded ones."""
    stands = ~lines["excluded"]
    parts = lines.assign(amount=lines["amount"] * stands, struck=lines["amount"] * ~stands, stands=stands)
    orders = (
        parts.reset_index(names="row")
        .groupby("order")
        .agg(
            row=("row", "first"),
            customer=("customer", "first"),
            day=("day", "min"),
            amount=("amount", "max" if repeats_the_total else "sum"),
            struck=("struck", "sum"),
            stands=("stands", "any"),
            has_excluded=("excluded", "any"),
            reason=("reason", "first"),
        )
    )
    orders["stands"] &= (orders["amount"] > 0) | (orders["struck"] == 0)  # a free gift outlives no cancelled order
    return orders


def _clearly_above(by_chance: float) -> float:
    return by_chance + (1 - by_chance) / 5


def _echoes(excluded: pd.DataFrame, sales: pd.DataFrame) -> pd.DataFrame:
    """Excluded orders that look like cancellation rows under numbers of their own.

    Each repeats the amount of an earlier order of its customer, and they do so clearly more often than sales do.
    """
    if excluded.empty:
        return excluded
    first_sold = sales.groupby(["customer", "amount"])["day"].min().rename("first_sold")
    matched = excluded.join(first_sold, on=["customer", "struck"])
    echoes = excluded[matched["first_sold"] <= matched["day"]]
    by_chance = 1 - len(first_sold) / max(len(sales), 1)
    return echoes if len(echoes) / len(excluded) > _clearly_above(by_chance) else echoes[:0]


def _followers(excluded: pd.DataFrame, sales: pd.DataFrame) -> pd.DataFrame:
    """Cancellation rows that postage or a partial return keeps from being echoes.

    Each follows a sale to its customer. So does many a sale, but these do so clearly more often, and not by luck.
    Each status is judged alone, since a shop may write returns so and still mark unpaid orders in place.
    """
    if excluded.empty:
        return excluded
    from scipy.special import bdtrc  # slow to import

    days = sales.groupby("customer")["day"]
    follows = excluded["day"] >= days.min().reindex(excluded["customer"]).to_numpy()
    by_chance = ((days.rank(method="max") > 1).sum() + 1) / (len(sales) + 2)  # few sales never make it 0
    by_status = follows.groupby(excluded["reason"])
    followers, size = by_status.transform("sum"), by_status.transform("size")
    is_luck: pd.Series = bdtrc(followers - 1, size, by_chance) > 0.001
    return excluded[follows & (followers / size > _clearly_above(by_chance)) & ~is_luck]


def _are_of_one_kind(lines: pd.DataFrame) -> bool:
    """Whether the excluded rows share one status and none is negative, so that `reversal=True` must mean them all."""
    excluded = lines[lines["excluded"]]
    return excluded["reason"].nunique() == 1 and bool((excluded["amount"] >= 0).all())


def _ask_about_reversal(doubtful: pd.DataFrame, inquiry: Inquiry) -> None:
    if len(doubtful) and inquiry["reversal"] is None:
        doubt = f"구매와 짝을 이루는 듯한 취소가 {listed(doubtful['row'].tolist())} 있습니다. 뺄 행은 무엇인가요?"
        choices = {"취소된 상품이나 주문 그 자체(그 행만 뺌)": False, "앞의 구매를 되돌린 기록(환불로 셈)": True}
        inquiry.ask(Doubt("reversal", doubt, choices))


def _owners(refunds: pd.DataFrame, orders: pd.DataFrame, written: pd.Series) -> pd.DataFrame:
    """Rule 2, for refunds with numbers of their own: each one's `order`.

    `nearest` is the order that it would have if none could be too small for it.
    """
    theirs = orders[orders["customer"].isin(refunds["customer"])]
    theirs = theirs.assign(
        at=theirs["day"] + time_of_day(written[theirs["row"]]).fillna(pd.Timedelta(0)).to_numpy(),
        whole=(theirs["amount"] + theirs["struck"]).round(2),
    ).sort_values(["at", "whole"])
    history = defaultdict(list)
    for customer, *order in zip(theirs["customer"], theirs["at"], theirs["whole"], theirs.index, strict=True):
        history[customer].append(order)

    refunds = refunds.assign(at=refunds["day"] + time_of_day(refunds["written"]).fillna(_WHOLE_DAY)).sort_values("at")
    owners, repaid, left = [], set[int](), theirs["whole"].to_dict()
    for customer, refunded_at, amount in zip(refunds["customer"], refunds["at"], refunds["amount"], strict=True):
        earlier = {order: whole for at, whole, order in history[customer] if at <= refunded_at}
        same = [order for order, whole in earlier.items() if whole == round(amount, 2) and order not in repaid]
        if same:
            repaid.add(same[-1])
        large_enough = [order for order in earlier if amount <= _WITH_POSTAGE * left[order]]
        owner = next(reversed(same or large_enough or earlier), _NO_ORDER)
        left[owner] = left.get(owner, 0) - amount
        owners.append((owner, next(reversed(same or earlier), _NO_ORDER)))
    return pd.DataFrame(owners, refunds.index, ["order", "nearest"], dtype=int)


def _refunded(refunds: pd.DataFrame, orders: pd.DataFrame, written: pd.Series, inquiry: Inquiry) -> pd.Series:
    """Rule 2: how much of each order was given back."""
    is_apart = ~refunds["order"].isin(orders.index)
    rules = {"row": "first", "customer": "first", "day": "min", "written": "first", "amount": "sum", "excluded": "all"}
    apart = refunds[is_apart].reset_index(names="row").groupby("order").agg(rules)
    apart = apart.join(_owners(apart, orders, written))

    # Where refunds often far exceed their orders or mostly have none, the shop may turn an order's own row negative.
    cancelled = apart[apart["excluded"] & (apart["order"] != _NO_ORDER)]
    paid = cancelled["nearest"].map(orders["amount"] + orders["struck"])
    far_exceeds = (cancelled["amount"] > _WITH_POSTAGE * paid) & (paid > 0)
    mostly_have_none = len(cancelled) < apart["excluded"].sum() / 2
    if len(cancelled) and (far_exceeds.mean() > 0.2 or mostly_have_none):
        _ask_about_reversal(cancelled, inquiry)
        apart = apart if inquiry["reversal"] else apart[~apart["excluded"]]

    owned = pd.concat([refunds[~is_apart], apart])
    amounts = owned["amount"].replace(0, math.inf)  # a cancellation that states no amount undoes the whole order
    return amounts.groupby(owned["order"].to_numpy()).sum()


def purchases(lines: pd.DataFrame, amount_column: str, inquiry: Inquiry) -> Purchases:
    is_refund = lines["amount"] < 0  # rule 2
    sold = lines[(lines["amount"] > 0) & ~lines["excluded"]]
    orders = _orders(lines[~is_refund], _repeats_the_total(sold, amount_column, inquiry))

    # Rule 3.
    sales, excluded = orders[orders["stands"]], orders[~orders["stands"]]
    partly_excluded, echoes = sales[sales["has_excluded"]], _echoes(excluded, sales)
    doubtful = pd.concat([partly_excluded, echoes, _followers(excluded.drop(echoes.index), sales)])
    _ask_about_reversal(doubtful, inquiry)
    if inquiry["reversal"]:
        meant = orders[orders["has_excluded"]] if doubtful.empty and _are_of_one_kind(lines) else doubtful
        is_refund |= lines["excluded"] & lines["order"].isin(meant.index)
        orders = orders.drop(meant.index[~meant["stands"]]).assign(struck=lambda left: left["struck"] * ~left["stands"])

    # Rule 4.
    refunds = lines[is_refund].assign(amount=lambda rows: rows["amount"].abs())
    refunded = _refunded(refunds, orders, lines["written"], inquiry)
    account = ["앞선 주문이 파일에 없는 환불은 건너뛰었습니다."] if _NO_ORDER in refunded.index else []
    refunded = refunded.reindex(orders.index, fill_value=0)
    is_undone = orders["stands"] & (refunded.round(2) > orders["amount"].round(2) / 2)
    is_purchase = orders["stands"] & ~is_undone
    counts = {
        "모든 행이 뺄 값인 주문 {:,}건을 뺐습니다.": ~orders["stands"],
        "금액의 절반 넘게 환불된 주문 {:,}건을 뺐습니다.": is_undone,
        "일부가 환불된 주문 {:,}건은 남은 금액으로 세었습니다.": is_purchase & (refunded > 0),
    }
    account += [sentence.format(which.sum()) for sentence, which in counts.items() if which.any()]
    remaining = orders.assign(amount=(orders["amount"] - refunded).round(6))
    return Purchases(remaining[is_purchase], account)
