"""A split that was not the same throughout: compare within each week, say, and pool afterwards."""

import math

import pandas as pd

from clf_course.campaign.reader.dates import days
from clf_course.campaign.reader.headers import tidy
from helpers.experiment import Group, newcombe

_MOST = 60  # strata; dates that make more are taken by the week
UNLIKELY = 0.001  # a split that chance gives less often than this was not chance


def strata_of(cells: pd.Series) -> pd.Series:
    found = days(cells)
    if found.isna().any():
        return cells.map(tidy)
    return found if found.nunique() <= _MOST else found.dt.to_period("W")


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

    if cells.iloc[:: max(len(cells) // 1_000, 1)].nunique() > _MOST and days(cells.head(50)).isna().any():
        return False
    counts = tally(people, strata_of(cells))
    hits = counts["sent_hits"] + counts["held_hits"]
    is_the_outcome_again = ((hits == 0) | (hits == counts["sent"] + counts["held"])).all()
    if len(counts) < 2 or is_the_outcome_again or comparable(counts).empty:
        return False
    if chi2_contingency(counts[["sent", "held"]]).pvalue >= UNLIKELY:
        return False
    uplift, low, high = newcombe(*pooled(tally(people)))
    return abs(newcombe(*pooled(comparable(counts)))[0] - uplift) > (high - low) / 20
