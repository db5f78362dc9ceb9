"""The report's words, its pictures and its slider."""

import math
from dataclasses import replace
from functools import partial
from typing import Any

import pandas as pd

import helpers.plots as plots
from clf_course.campaign.reader.predictions import Predictions
from clf_course.campaign.reader.scale import Score
from clf_course.pages import TEMPLATES, image_source, paragraphs, render
from helpers.metrics import curve_table
from helpers.sliders.explorer import explore

from .evaluation import Evaluation, compare


def widened(low: float, high: float) -> tuple[int, int]:
    """An interval's ends, rounded outward to about a hundredth of its width."""
    step = 10 ** max(math.floor(math.log10(high - low or 1)) - 2, 0)
    return math.floor(low / step) * step, math.ceil(high / step) * step


def span(low: float, high: float, unit: str) -> str:
    return "{:,} ~ {:,}".format(*widened(low, high)) + unit


def pictures(found: Evaluation, who: str) -> dict[str, plots.Picture]:
    """By their alternative texts. Each has a dot at the recommended list."""
    labels, scores, goal, counted = found.labels, found.scores, found.goal, found.chosen.counted
    curve = curve_table(labels, scores).iloc[::-1]
    recall, false_alarms = counted.tp / counted.positives, counted.fp / (counted.total - counted.positives)

    def dot(x: float, y: float) -> dict[str, tuple[float, float]]:
        return {"고른 명단": (x, y)} if counted.size else {}

    shares = goal.people(curve["tp"], curve["size"]).to_numpy() / len(labels)
    share = goal.people(counted.tp, counted.size) / len(labels)
    draw = partial(plots.lines, xlabel="전체 가운데 연락한 비율", xfmt="%")
    if counted.profit is None:
        title = "누적 이득 곡선"
        gains = pd.DataFrame({"점수 순서로": curve["recall"].to_numpy(), "무작위로": shares}, shares)
        first = draw(gains, title=title, ylabel=f"닿은 {who}의 비율", marks=dot(share, recall))
    else:
        title, profit = "명단의 길이와 이익", pd.Series(goal.merit(curve["tp"], curve["size"]).to_numpy(), shares)
        if profit.max() > 0:  # or the loss on contacting everyone would flatten the hump
            profit = profit.iloc[: (profit >= -profit.max()).to_numpy().nonzero()[0][-1] + 2]
        first = draw(
            profit, title=title, ylabel="이익 (원)", fmt="원", marks=dot(share, counted.profit), guides={"본전": 0}
        )
    drawn = {title: first, "ROC 곡선": plots.roc(labels, scores, title="ROC 곡선", marks=dot(false_alarms, recall))}
    if not goal.is_weighted:  # precision depends on the share of positives
        drawn["PR 곡선"] = plots.pr(
            labels, scores, title="PR 곡선", marks=dot(recall, counted.tp / max(counted.size, 1))
        )
    return drawn


def slider(found: Evaluation, score: Score) -> str:
    """Over headcounts where the scores are not the file's own numbers, so that no threshold shown is untrue of it."""
    chosen, (cost, value) = found.chosen, found.goal.costs or (None, None)
    by_headcount = score.is_falling or score.predicted
    return explore(
        found.labels,
        found.scores,
        panels=["matrix", "f1" if cost is None else "profit", "gains"],
        threshold=None if by_headcount or math.isinf(chosen.threshold) else chosen.threshold,
        budget=chosen.counted.size if by_headcount else None,
        steps="quantile",
        contact_cost=cost,
        buyer_value=value,
        outlet="page",
    ).to_html(other_amounts=False)


def write(
    evaluations: list[Evaluation], predictions: Predictions, who: str, save_rate: float | None
) -> tuple[str, list[str], list[str]]:
    """The page, the sentences that lead it, and its warnings. A second evaluation is of the score to compare."""
    found, origin = evaluations[0], predictions.origin
    lead, by_lot = compare(*evaluations) if len(evaluations) > 1 else (None, False)
    by_score = list(zip(origin.scores, evaluations, strict=True))
    facts = {"by_score": by_score, "predictions": predictions, "who": who, "lead": lead, "span": span}
    words: Any = TEMPLATES.get_template("advice.txt").make_module(facts)
    sentences, warnings = paragraphs(words.sentences(save_rate)), paragraphs(words.warnings())
    page = render(
        "report.html",
        **facts,
        name=origin.name,
        advice=sentences,
        warnings=warnings,
        aim=words.aim(),
        by_lot=by_lot,
        headcount=replace(found.goal, costs=None),  # whose merit is the positives reached
        pictures={alt: image_source(picture.png) for alt, picture in pictures(found, who).items()},
        slider="" if found.goal.is_weighted else slider(found, origin.scores[0]),
    )
    return page, sentences, warnings
