"""How good the report's advice is where the truth is known, and how long a million rows take."""

import math
import tempfile
import timeit
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from statistics import NormalDist

import numpy as np
import pandas as pd

from clf_course.campaign.reader.predictions import read_predictions
from clf_course.campaign.report.evaluation import compare, evaluate
from clf_course.campaign.report.make import make_report
from clf_course.campaign.report.recommend import Goal, recommend
from helpers.inputs import Flags, Floats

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
    "쓸모없는 점수, 모두에게 연락하면 조금 이익, 1,000행": Market(rows=1_000, auc=0.5, value=21_000),
    "어느 명단도 크게 손해, 5,000행": Market(auc=0.5, value=10_000),
    "어느 명단도 손해, 5,000행": Market(auc=0.5, value=18_000, files=1_000),
    "어느 명단도 손해, 500행": Market(rows=500, auc=0.5, value=18_000, files=1_000),
    "어느 명단도 거의 본전인 손해, 500행": Market(rows=500, auc=0.5, value=19_900, files=1_000),
    "어느 명단도 거의 본전인 손해, 100행": Market(rows=100, auc=0.5, value=19_900, files=1_000),
}


def _files(market: Market) -> Iterator[tuple[Flags, Floats, Flags, Floats]]:
    """A file with both classes, and the next one."""
    random = np.random.default_rng(0)
    for _ in range(market.files):
        labels, next_labels = market.labels(random), market.labels(random)
        scores, next_scores = (market.scores(y, random.standard_normal(market.rows)) for y in (labels, next_labels))
        if labels.any() and next_labels.any():
            yield labels, scores, next_labels, next_scores


def simulate(market: Market) -> pd.DataFrame:
    """A row for each file: the truth of what it advised, and whether its interval held."""
    rows = []
    for labels, scores, *_ in _files(market):
        chosen = recommend(labels, scores, market.goal)
        truth, expected = market.true_profit(chosen.threshold), chosen.merit(market.goal)
        rows.append({"truth": truth, "covered": expected.low <= truth <= expected.high})
    return pd.DataFrame(rows)


def advice_shares(market: Market) -> dict[str, float]:
    said = [evaluate(labels, scores, market.goal).verdict for labels, scores, *_ in _files(market)]
    return {verdict: said.count(verdict) / len(said) for verdict in ("contact", "unclear", "nobody")}


def recall_holds(market: Market, target: float) -> float:
    """How often the next file meets a minimum recall at the threshold chosen on this one."""
    met = [
        (next_scores[next_labels] >= recommend(labels, scores, Goal(min_recall=target)).threshold).mean() >= target
        for labels, scores, next_labels, next_scores in _files(market)
    ]
    return float(np.mean(met))


def _advice(name: str, market: Market) -> tuple[str, str]:
    means, best = simulate(market).mean(), market.best_profit()
    lost = f"{1 - means['truth'] / best:.1%}" if best > 1 else f"{-means['truth']:,.0f}원"
    shares = " / ".join(f"{share:.1%}" for share in advice_shares(market).values())
    return name, f"{shares} | {lost} | {means['covered']:.1%}"


def _recalls() -> list[tuple[str, str]]:
    cases = [(200, 0.5), (1_000, 0.8), (5_000, 0.8), (5_000, 0.95)]
    return [
        (f"재현율 {aim:.0%}, {rows:,}행", f"{recall_holds(Market(rows=rows, files=2_000), aim):.1%}")
        for rows, aim in cases
    ]


def verdicts(first: Market, second: Market, goal: Goal) -> tuple[float, float]:
    """How often the first, and how often the second, of two scores whose errors correlate at 0.7 is called better."""
    random, leads = np.random.default_rng(0), []
    for _ in range(first.files):
        labels, (shared, own) = first.labels(random), random.standard_normal((2, first.rows))
        scores, other = first.scores(labels, shared), second.scores(labels, 0.7 * shared + math.sqrt(0.51) * own)
        lead, _ = compare(evaluate(labels, scores, goal), evaluate(labels, other, goal))
        leads.append(lead)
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
    """Seeded, so the same on any machine."""
    return [_advice(name, market) for name, market in MARKETS.items()] + _recalls() + _comparisons()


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
