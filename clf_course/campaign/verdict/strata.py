"""A split that was not the same throughout: compare within each week, say, and pool afterwards."""

import math

import pandas as pd

from clf_course.campaign.reader.dates import readings
from clf_course.campaign.reader.headers import tidy
from helpers.experiment import Group, newcombe

_MOST = 60  # strata; dates that make more are taken by the week, and numbers in twenty bands
UNLIKELY = 0.001  # a split that chance gives less often than this was not chance


def strata_of(cells: pd.Series) -> pd.Series:
    days = readings(cells)[0]
    if days.notna().all():
        return days if days.nunique() <= _MOST else days.dt.to_period("W")
    numbers = pd.to_numeric(cells, errors="coerce")
    return (
        pd.qcut(numbers, 20, labels=False, duplicates="drop")
        if numbers.notna().all() and numbers.nunique() > _MOST
        else cells.map(tidy)
    )


def tally(people: pd.DataFrame, strata: pd.Series | None = None) -> pd.DataFrame:
    """For each stratum, the sizes of the two groups and their positives. `people` has `held` and `positive`."""
    held, positive = people["held"], people["positive"]
    counts = pd.DataFrame({"sent": ~held, "sent_hits": ~held & positive, "held": held, "held_hits": held & positive})
    return counts.sum().to_frame().T if strata is None else counts.groupby(strata).sum()


def comparable(counts: pd.DataFrame) -> pd.DataFrame:
    return counts[(counts["sent"] > 0) & (counts["held"] > 0)]


def pooled(counts: pd.DataFrame) -> tuple[Group, Group]:
    """The contacted, and a control group weighted to be spread over the strata as they are.

    Weighting wastes people, so the control's size is that of a plain group whose rate would be as uncertain.
    """
    contacted = Group(int(counts["sent_hits"].sum()), int(counts["sent"].sum()))
    if len(counts) == 1:
        return contacted, Group(int(counts["held_hits"].sum()), int(counts["held"].sum()))
    weight = counts["sent"] / contacted.size
    rate = float((weight * counts["held_hits"] / counts["held"]).sum())
    overall = (counts["sent_hits"] + counts["held_hits"]) / (counts["sent"] + counts["held"])
    variance = float((weight**2 * overall * (1 - overall) / counts["held"]).sum())
    typical = float((weight * overall).sum())
    size = min(
        1 / float((weight**2 / counts["held"]).sum()), typical * (1 - typical) / variance if variance else math.inf
    )
    return contacted, Group(rate * size, size)


def changes_the_answer(people: pd.DataFrame, cells: pd.Series) -> bool:
    """Whether the control's share differs among a column's values by more than chance, and the uplift with it."""
    from scipy.stats import chi2_contingency  # takes a second

    if strata_of(cells.iloc[:: max(len(cells) // 1_000, 1)]).nunique() > 2 * _MOST:  # names, or free text
        return False
    counts = tally(people, strata_of(cells))
    hits = counts["sent_hits"] + counts["held_hits"]
    is_mixed = (hits > 0) & (hits < counts["sent"] + counts["held"])
    is_the_outcome_again = not is_mixed.any() or (len(counts) > 2 and is_mixed.sum() == 1)  # an amount spent
    if len(counts) < 2 or is_the_outcome_again or comparable(counts).empty:
        return False
    if chi2_contingency(counts[["sent", "held"]]).pvalue >= UNLIKELY:
        return False
    uplift, low, high = newcombe(*pooled(tally(people)))
    return abs(newcombe(*pooled(comparable(counts)))[0] - uplift) > (high - low) / 20
