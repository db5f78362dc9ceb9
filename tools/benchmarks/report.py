"""How good the report's advice is where the truth is known, and how long a million rows take."""

import math
import tempfile
import timeit
from dataclasses import dataclass
from pathlib import Path
from statistics import NormalDist

import numpy as np
import pandas as pd

from clf_course.campaign.evaluation import compare
from clf_course.campaign.reader.predictions import read_predictions
from clf_course.campaign.recommend import Goal, recommend
from clf_course.campaign.report import make_report
from helpers.inputs import Flags, Floats
from helpers.intervals import Interval, wilson

COST = 1_000


@dataclass(frozen=True)
class Market:
    """Customers with normal scores: the negatives' standard, the positives' shifted and `spread` times as wide."""

    rows: int = 5_000
    auc: float = 0.8
    value: float = 10_000
    rate: float = 0.05
    spread: float = 1
    step: float = 0  # scores are rounded down to multiples of this
    files: int = 400  # how many to simulate

    @property
    def goal(self) -> Goal:
        return Goal(costs=(COST, self.value))

    @property
    def shift(self) -> float:
        return NormalDist().inv_cdf(self.auc) * math.hypot(1, self.spread)

    def labels(self, random: np.random.Generator) -> Flags:
        return random.random(self.rows) < self.rate

    def scores(self, labels: Flags, noise: Floats) -> Floats:
        scores = np.where(labels, self.shift + self.spread * noise, noise)
        return np.floor(scores / self.step) * self.step if self.step else scores

    def true_profit(self, threshold: float) -> float:
        cut = np.ceil(threshold / self.step) * self.step if self.step else threshold
        tp = self.rate * (1 - NormalDist(self.shift, self.spread).cdf(cut))
        fp = (1 - self.rate) * (1 - NormalDist().cdf(cut))
        return float(self.rows * self.goal.merit(tp, tp + fp))

    def best_profit(self) -> float:
        return max(map(self.true_profit, [*np.linspace(-8, 8, 1601), math.inf]))


MARKETS = {
    "기본, 5,000행": Market(files=1_000),
    "1,000행": Market(rows=1_000),
    "40,000행": Market(rows=40_000, files=200),
    "양성의 점수가 두 배로 퍼짐": Market(spread=2),
    "동점이 많음(여덟 등급쯤)": Market(step=1),
    "얇은 마진(가치 3,000원)": Market(value=3_000),
    "약한 점수(AUC 0.6), 본전 근처": Market(auc=0.6, value=21_000),
    "쓸모없는 점수, 모두에게 연락하면 이익": Market(auc=0.5, value=22_000),
    "쓸모없는 점수, 어느 명단도 손해": Market(auc=0.5, value=18_000),
}


def on_half_of_the_rows(labels: Flags, scores: Floats, goal: Goal) -> tuple[float, Interval]:
    """The first release's method: choose on one of each two neighbours in score, and measure on the other."""
    random = np.random.RandomState(0)
    shuffled = random.permutation(np.lexsort((labels, scores)))
    ranked = shuffled[np.argsort(-scores[shuffled], kind="stable")]
    pairs = random.permutation(ranked[: len(ranked) // 2 * 2].reshape(-1, 2))
    mixed = np.flatnonzero(labels[pairs[:, 0]] != labels[pairs[:, 1]])
    side = random.randint(2, size=len(pairs))
    side[mixed] = labels[pairs[mixed, 0]] ^ (np.arange(len(mixed)) % 2 == 0)
    held = np.zeros(len(labels), dtype=bool)
    held[pairs[np.arange(len(pairs)), side]] = True

    is_split = labels.sum() >= 60
    choosing = ranked[~held[ranked]] if is_split else ranked
    ends = np.flatnonzero(np.diff(scores[choosing], append=-np.inf))
    profits = goal.merit(labels[choosing].cumsum()[ends], ends + 1)
    threshold = scores[choosing[ends[profits.argmax()]]] if profits.max() > 0 else math.inf
    listed = scores >= threshold
    if not is_split:
        return threshold, (math.nan, math.nan, math.nan)
    tp, size = labels[held & listed].sum(), listed.sum()
    value = goal.merit(min(round(tp / held.mean()), labels.sum()), size)
    if value <= 0:
        return math.inf, (0, 0, 0)
    _, low, high = wilson(tp, (held & listed).sum())
    return threshold, (value, goal.merit(round(low * size), size), goal.merit(round(high * size), size))


def simulate(market: Market) -> pd.DataFrame:
    """A row for each file and method: what it advised and promised, the truth, and what the next file then gave."""
    random, goal, rows = np.random.default_rng(0), market.goal, []
    for _ in range(market.files):
        labels, next_labels = market.labels(random), market.labels(random)
        scores, next_scores = (market.scores(y, random.standard_normal(market.rows)) for y in (labels, next_labels))
        chosen = recommend(labels, scores, goal)
        listed, (least, most) = next_scores >= chosen.threshold, chosen.next_count(goal)
        landed = least <= goal.merit(next_labels[listed].sum(), listed.sum()) <= most
        everyone_paid = goal.merit(labels.sum(), market.rows) > 0
        methods = {"now": (chosen.threshold, chosen.merit(goal)), "half": on_half_of_the_rows(labels, scores, goal)}
        for method, (threshold, (value, low, high)) in methods.items():
            truth = market.true_profit(threshold)
            rows.append(
                {
                    "method": method,
                    "truth": truth,
                    "bias": value - truth,
                    "covered": math.nan if math.isnan(low) else float(low <= truth <= high),
                    "width": high - low,
                    "landed": landed if method == "now" else math.nan,
                    "contacts": threshold < math.inf,
                    "missed_everyone": everyone_paid and threshold == math.inf,
                }
            )
    return pd.DataFrame(rows).astype({"landed": float})


def _advice(name: str, market: Market) -> tuple[str, str]:
    results, best = simulate(market), market.best_profit()
    means = results.groupby("method").mean().loc[["now", "half"]]
    acted = results.query("method == 'now' and contacts")

    def both(values: "pd.Series[float]", form: str) -> str:
        return " 대 ".join(map(form.format, values))

    def scaled(won: "pd.Series[float]") -> str:
        return both(won / best, "{:.1%}") if best > 1 else both(won, "{:,.0f}원")

    figures = [
        f"잃는 이익 {scaled(best - means['truth'])}",
        f"포함률 {both(means['covered'], '{:.1%}')}",
        f"폭 {scaled(means['width'])}",
        f"치우침 {scaled(means['bias'])}",
        f"다음 파일의 센 값 {means['landed'].iloc[0]:.1%}",
        f"연락을 권한 {len(acted):,}개의 포함률 {acted['covered'].mean():.1%}",
        f"모두에게 연락하면 이익인데 말린 파일 {both(means['missed_everyone'], '{:.1%}')}",
    ]
    return f"보고서의 권고, {name}", ", ".join(figures)


def verdicts(first: Market, second: Market, goal: Goal) -> tuple[float, float]:
    """How often the first, and how often the second, of two scores whose errors correlate at 0.7 is called better."""
    random, leads = np.random.default_rng(0), []
    for _ in range(first.files):
        labels, (shared, own) = first.labels(random), random.standard_normal((2, first.rows))
        scores, other = first.scores(labels, shared), second.scores(labels, 0.7 * shared + math.sqrt(0.51) * own)
        leads.append(compare(labels, scores, recommend(labels, scores, goal), other, goal).lead)
    _, lows, highs = np.transpose(leads)
    return float((lows > 0).mean()), float((highs < 0).mean())


def _comparisons() -> list[tuple[str, str]]:
    rows = []
    for aim, goal in {"이익": Market().goal, "예산 500명": Goal(budget=500)}.items():
        for auc in (0.8, 0.75):
            first, second = verdicts(Market(), Market(auc=auc), goal)
            rows.append((f"두 점수의 비교({aim}), AUC 0.8 대 {auc}", f"앞이 낫다 {first:.1%}, 뒤가 낫다 {second:.1%}"))
    return rows


def measure_advice() -> list[tuple[str, str]]:
    """Seeded, so the same on any machine. Each pair is today's method against choosing on half of the rows."""
    return [_advice(name, market) for name, market in MARKETS.items()] + _comparisons()


def measure() -> list[tuple[str, str]]:
    market, random = Market(rows=1_000_000), np.random.default_rng(0)
    labels = market.labels(random)
    scores = market.scores(labels, random.standard_normal(market.rows))
    predictions = read_predictions(pd.DataFrame({"구매여부": labels, "점수": scores}))
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "report.html"
        times = timeit.repeat(
            lambda: make_report(predictions, path, contact_cost=COST, buyer_value=market.value), number=1, repeat=3
        )
    return [("make_report, 1,000,000행", f"{np.median(times):.1f}초")]
