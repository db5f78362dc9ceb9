"""임곗값이나 예산마다 네 칸을 세고, 거기서 지표와 이익을 구합니다. `threshold_table`부터 읽어 보세요."""

from decimal import ROUND_FLOOR, Context, Decimal

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

from .inputs import Flags, Floats, as_cases, as_thresholds


def ratio(top: ArrayLike, bottom: ArrayLike) -> Floats:
    """NaN where both are zero, with no warning."""
    with np.errstate(invalid="ignore"):
        return np.asarray(np.divide(top, bottom))


def threshold_table(
    y_true: ArrayLike, y_score: ArrayLike, thresholds: ArrayLike | None = None, *, positive: object = None
) -> pd.DataFrame:
    """임곗값마다 한 줄씩 threshold, tp, fp, fn, tn, accuracy, precision, recall, f1, fpr을 담은 표를 만듭니다.

    점수가 임곗값 이상이면 양성으로 예측합니다. thresholds를 생략하면 서로 다른 모든 점수를 작은 것부터 씁니다.
    분모가 0인 비율은 NaN입니다. 실젯값이 0/1이나 참/거짓이 아니면 positive에 양성인 값을 적습니다.
    """
    labels, scores = as_cases(y_true, y_score, positive)
    ascending = np.sort(scores)
    cuts = np.unique(scores) if thresholds is None else as_thresholds(thresholds, ascending)
    return _table(ascending, np.sort(scores[labels]), cuts)


def table_at(labels: Flags, scores: Floats, cuts: ArrayLike) -> pd.DataFrame:
    """`threshold_table` for arrays that are already checked, at exactly these thresholds, and each list's reach."""
    table = _table(np.sort(scores), np.sort(scores[labels]), np.asarray(cuts))
    table["size"] = table["tp"] + table["fp"]
    table["share"] = table["size"] / len(labels)
    table["lift"] = ratio(table["precision"], labels.mean())
    return table


def _table(all_scores: Floats, positive_scores: Floats, cuts: Floats) -> pd.DataFrame:
    """Both sets of scores are in ascending order, so a cut's place among them is how many it leaves out."""
    rounded = cuts.astype(all_scores.dtype, copy=False)  # so that a float32 score of 0.7 reaches 0.7
    positives = len(positive_scores)
    negatives = len(all_scores) - positives
    fn = np.searchsorted(positive_scores, rounded)
    tn = np.searchsorted(all_scores, rounded) - fn
    tp, fp = positives - fn, negatives - tn
    metrics = {
        "accuracy": (tp + tn) / len(all_scores),
        "precision": ratio(tp, tp + fp),
        "recall": ratio(tp, positives),
        "f1": ratio(2 * tp, 2 * tp + fp + fn),
        "fpr": ratio(fp, negatives),
    }
    return pd.DataFrame({"threshold": cuts, "tp": tp, "fp": fp, "fn": fn, "tn": tn, **metrics}, copy=False)


def full_table(labels: Flags, scores: Floats) -> pd.DataFrame:
    """Every reachable list, from everyone down to nobody (threshold inf)."""
    return table_at(labels, scores, np.append(np.unique(scores), np.inf))


def budget_table(labels: Flags, scores: Floats, budgets: ArrayLike) -> pd.DataFrame:
    """The longest list within each budget that keeps equal scores together.

    `tied` is the size of the group left out because the cut fell inside it, else 0.
    """
    table = full_table(labels, scores).iloc[::-1]
    sizes = table["size"].to_numpy()
    rows = np.searchsorted(sizes, np.asarray(budgets), side="right") - 1
    next_group = np.diff(sizes, append=sizes[-1])[rows]
    tied = np.where(sizes[rows] < np.asarray(budgets), next_group, 0)
    return table.iloc[rows].assign(budget=np.asarray(budgets), tied=tied).reset_index(drop=True)


def shortened(threshold: float, scores: Floats, digits: int = 2) -> float:
    """The threshold rounded down to the fewest significant digits, from `digits` up, that select the same cases."""
    written = Decimal(str(threshold))
    below = float(str(scores[scores < threshold].max(initial=-np.inf)))
    candidates = (float(Context(kept, ROUND_FLOOR).create_decimal(written)) for kept in range(digits, 18))
    return next((value for value in candidates if value > below), float(written))


def curve_table(labels: Flags, scores: Floats) -> pd.DataFrame:
    """`full_table`, thinned where a screen could not tell two lists apart."""
    table = full_table(labels, scores)
    steps = [np.searchsorted(table[cell], np.linspace(0, table[cell].iloc[-1], 400)) for cell in ("fn", "tn")]
    corners = np.concatenate([*steps, *(rows - 1 for rows in steps)]).clip(0)
    return table.iloc[np.unique(corners)]


def average_precision(table: pd.DataFrame) -> float:
    """AP, from a `full_table`: each step in recall at the precision that it came with."""
    return float(-np.diff(table["recall"]) @ table["precision"].to_numpy()[:-1])


def one_against_rest(matrix: NDArray[np.int_]) -> pd.DataFrame:
    """A row for each class of a confusion matrix: its four cells, precision, recall and F1."""
    tp = matrix.diagonal()
    fp = matrix.sum(axis=0) - tp
    fn = matrix.sum(axis=1) - tp
    cells = pd.DataFrame({"tp": tp, "fp": fp, "fn": fn, "tn": matrix.sum() - tp - fp - fn})
    return cells.assign(precision=ratio(tp, tp + fp), recall=ratio(tp, tp + fn), f1=ratio(2 * tp, 2 * tp + fp + fn))


def lists_at(labels: Flags, scores: Floats, values: ArrayLike, by_budget: bool = False) -> pd.DataFrame:
    """The list that each threshold, or each budget, makes."""
    return budget_table(labels, scores, values) if by_budget else table_at(labels, scores, values)


def f_beta(table: pd.DataFrame, beta: float) -> Floats:
    found = (1 + beta**2) * table["tp"]
    return np.nan_to_num(ratio(found, found + beta**2 * table["fn"] + table["fp"]))


def profit(table: pd.DataFrame, contact_cost: float, buyer_value: float) -> Floats:
    """Credits the campaign with `buyer_value` for every buyer on the list."""
    return (table["tp"] * buyer_value - (table["tp"] + table["fp"]) * contact_cost).to_numpy(dtype=float)


def error_cost(table: pd.DataFrame, fp_cost: float, fn_cost: float) -> Floats:
    return (table["fp"] * fp_cost + table["fn"] * fn_cost).to_numpy(dtype=float)
