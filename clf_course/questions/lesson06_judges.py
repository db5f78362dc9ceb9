"""Judges for lesson 06's table of profit and curve of error cost."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache

import numpy as np
import pandas as pd

from helpers.data import load_repurchase, load_wilt
from helpers.inputs import Floats

from .judges import Chart, Miss, aligned, chart, column, follows, require

_CUTS = pd.Index(np.arange(1, 101) / 100, name="임곗값")
_COST, _VALUE = 3_000, 15_000
_FALSE_ALARM, _MISS = 10_000, 90_000


@cache
def _lists(split: str = "validation", score: str = "score_forest", strict: bool = False) -> pd.DataFrame:
    customers = load_repurchase(split)
    scores = customers[[score]].to_numpy()
    sent = scores > _CUTS.to_numpy() if strict else scores >= _CUTS.to_numpy()
    return pd.DataFrame({"size": sent.sum(axis=0), "buyers": customers["repurchased"].to_numpy() @ sent}, index=_CUTS)


def _profit(lists: pd.DataFrame, cost: int = _COST, value: int = _VALUE) -> pd.Series:
    return (lists["buyers"] * value - lists["size"] * cost).rename("이익")


def profit_table(given: object) -> None:
    table, lists = aligned(given, _CUTS), _lists()
    require(not any(value is ... for value in table.to_numpy().flat), "blank")
    column(
        table,
        _profit(lists),
        old_amounts=_profit(lists, 2_000, 20_000),
        old_score=_profit(_lists(score="score")),
        on_test=_profit(_lists("test")),
        strict=_profit(_lists(strict=True)),
        free_buyers=_profit(lists, value=_VALUE + _COST),
        all_buyers=_profit(lists.assign(buyers=load_repurchase("validation")["repurchased"].sum())),
    )


def _error_cost(
    split: str | None, false_alarm: int = _FALSE_ALARM, miss: int = _MISS, hit: int = 0
) -> Callable[[float], float]:
    trees = load_wilt(split)
    healthy, sick = (trees.loc[trees["diseased"] == label, "score"].to_numpy() for label in (0, 1))
    return lambda cut: float((healthy >= cut).sum() * false_alarm + np.where(sick < cut, miss, hit).sum())


def _draws(drawn: Chart, won: Callable[[float], float]) -> bool:
    """In won, or in thousands, ten thousands or millions of them."""
    scaled: list[Floats] = [curve * [1, unit] for curve in drawn.curves for unit in (1, 1e3, 1e4, 1e6)]
    return follows(replace(drawn, curves=scaled), won)


def cost_curve(given: object) -> None:
    drawn, key = chart(given), _error_cost("validation")
    if _draws(drawn, key):
        return drawn.require_labels()
    require(not _draws(replace(drawn, curves=[curve[:, ::-1] for curve in drawn.curves]), key), "axes_swapped")
    require(not any(_draws(drawn, _error_cost(split)) for split in ("test", None)), "on_test")
    require(not _draws(drawn, _error_cost("validation", _MISS, _FALSE_ALARM)), "costs_swapped")
    require(not _draws(drawn, _error_cost("validation", 1, 1)), "unpriced")
    require(not _draws(drawn, _error_cost("validation", hit=_FALSE_ALARM)), "every_visit")
    raise Miss("other")
