"""Judging what a learner makes from labels and scores: curves, and a threshold. Lessons 03-05 and 15 share it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import Any

import numpy as np

from helpers.data import load_repurchase, load_wilt
from helpers.inputs import Flags, Floats

from .judges import Chart, Miss, chart, close, follows, number, require, same_curve

CUTS = np.arange(1, 100) / 100
Curve = tuple[Floats, Floats]


@dataclass(frozen=True)
class Scored:
    """Rows with what happened to them, and the score that they were given."""

    y: Flags
    score: Floats

    def precision(self, cut: float) -> float:
        picked = self.y[self.score >= cut]
        return float(picked.mean()) if len(picked) else np.nan

    def recall(self, cut: float) -> float:
        return float((self.score[self.y] >= cut).mean())

    def accuracy(self, cut: float) -> float:
        return float(((self.score >= cut) == self.y).mean())

    def f1(self, cut: float) -> float:
        picked = self.score >= cut
        return float(2 * (picked & self.y).sum() / (picked.sum() + self.y.sum()))

    def best_f1(self) -> float:
        """The peak over CUTS. np.arange(0.01, 1, 0.01) lies a hair above some of them, and drops their ties."""
        return min(max(map(self.f1, cuts)) for cuts in (CUTS, np.arange(0.01, 1, 0.01)))

    def peaks_at(self, cut: float) -> bool:
        return max(self.f1(cut), self.f1(round(cut, 9))) >= self.best_f1() - 1e-12

    def auc(self) -> float:
        from sklearn.metrics import roc_auc_score

        return float(roc_auc_score(self.y, self.score))

    def roc(self) -> Curve:
        from sklearn.metrics import roc_curve

        fpr, tpr, _ = roc_curve(self.y, self.score, drop_intermediate=False)
        return fpr, tpr

    def pr(self) -> Curve:
        from sklearn.metrics import precision_recall_curve

        precision, recall, _ = precision_recall_curve(self.y, self.score)
        return recall, precision

    def cut_at(self, cut: float) -> "Scored":
        return Scored(self.y, (self.score >= cut).astype(float))

    def reversed(self) -> "Scored":
        return Scored(self.y, 1 - self.score)


@cache
def customers(split: str | None, column: str = "score") -> Scored:
    rows = load_repurchase(split)
    return Scored(rows["repurchased"].to_numpy(dtype=bool), rows[column].to_numpy(dtype=float))


@cache
def trees(split: str | None, column: str = "score") -> Scored:
    rows = load_wilt(split)
    return Scored(rows["diseased"].to_numpy(dtype=bool), rows[column].to_numpy(dtype=float))


def against_threshold(given: object, right: Scored, stale: Scored) -> None:
    """Pass if precision and recall are drawn against the threshold, each under its own name."""
    drawn = chart(given)
    found = [follows(drawn, right.precision), follows(drawn, right.recall)]
    if not all(found):
        turned = replace(drawn, curves=[curve[:, ::-1] for curve in drawn.curves])
        require(not (follows(turned, right.precision) or follows(turned, right.recall)), "axes_swapped")
        require(not (follows(drawn, stale.precision) or follows(drawn, stale.recall)), "other_rows")
        require(not any(curve[:, 0].max() > 1 for curve in drawn.curves), "no_thresholds")
        raise Miss("one_curve" if any(found) else "other")
    require(len(drawn.legend) >= 2, "no_legend")
    if len(drawn.legend) == len(drawn.curves):
        for name, curve in zip(drawn.legend, drawn.curves, strict=True):
            says_precision = "정밀" in name or "precision" in name.lower()
            require(not (says_precision and follows(replace(drawn, curves=[curve]), right.recall)), "names_swapped")
    drawn.require_labels()


def _traces(drawn: Chart, key: Curve) -> bool:
    """The whole curve, or the points of it that a loop over some thresholds reaches."""
    corners = np.column_stack(key)
    for curve in drawn.curves:
        points = np.unique(curve[(curve > 0).all(axis=1)], axis=0)
        points = points[:: max(len(points) // 100, 1)]
        if len(points) >= 10 and np.abs(points[:, np.newaxis] - corners).max(axis=2).min(axis=1).max() < 6e-4:
            return True
    return same_curve(drawn, key)


def _curves(
    drawn: Chart, kind: Callable[[Scored], Curve], right: Sequence[Scored], other_rows: Sequence[Scored]
) -> None:
    found = [_traces(drawn, kind(each)) for each in right]
    if all(found):
        return
    missing = [each for each, is_there in zip(right, found, strict=True) if not is_there]
    require(not any(len(np.unique(curve, axis=0)) == 3 for curve in drawn.curves), "hard_labels")
    require(not any(_traces(drawn, kind(each)[::-1]) for each in missing), "axes_swapped")
    require(not any(_traces(drawn, kind(each.reversed())) for each in missing), "column_0")
    require(not any(_traces(drawn, kind(each)) for each in other_rows), "other_rows")
    raise Miss("one_curve" if any(found) else "other")


def pr_chart(given: object, right: Scored, other_rows: Sequence[Scored] = ()) -> None:
    """Pass if the PR curve is drawn, with the share of positives as its baseline."""
    drawn = chart(given)
    _curves(drawn, Scored.pr, [right], other_rows)
    levels = [*drawn.horizontals, *(curve[0, 1] for curve in drawn.curves if not np.ptp(curve[:, 1]))]
    require(any(close(level, right.y.mean()) for level in levels), "no_baseline")
    drawn.require_labels()


def roc_chart(given: object, right: Sequence[Scored], other_rows: Sequence[Scored] = ()) -> None:
    """Pass if each ROC curve is drawn, with the diagonal, and with a legend if there are several."""
    drawn = chart(given)
    _curves(drawn, Scored.roc, right, other_rows)
    require(same_curve(drawn, ([0, 1], [0, 1])), "no_baseline")
    require(len(right) == 1 or len(drawn.legend) >= len(right), "no_legend")
    drawn.require_labels()


def best_threshold(given: object, valid: Scored, test: Scored | None = None) -> None:
    """Pass if F1 on `valid` is as high there as anywhere on CUTS, so a finer search passes too."""
    cut = number(given)
    if not valid.peaks_at(cut):
        require(cut < 1, "position")
        require(not close(cut, valid.best_f1()) or cut in CUTS, "height")
        require(test is None or not test.peaks_at(cut), "chosen_on_test")
        raise Miss("not_peak")


def at_threshold(given: Any, metric: Callable[[float], float], cut: float) -> bool:
    return any(close(given, np.nan_to_num(metric(each))) for each in (cut, round(cut, 9)))


# What the findings above say, unless a question has better words.
CURVE_MISTAKES = {
    "hard_labels": "곡선에 꺾인 곳이 하나뿐입니다. 0과 1로 자른 예측값을 넣었습니다. 자르기 전의 점수를 그대로 넣어 주세요.",
    "column_0": "줄이 거꾸로 섰습니다. 음성 쪽의 점수([:, 0]이나 1 - 점수)가 아니라 양성 쪽의 점수를 넣어 주세요.",
}
THRESHOLD_MISTAKES = {
    "position": "임곗값이 아니라 그것이 몇 번째 후보인지를 넘겼습니다. pd.Series에 index=cuts를 넣어야 idxmax가 임곗값을 돌려줍니다.",
    "height": "임곗값이 아니라 가장 높은 F1을 넘겼습니다. 높이는 max, 그 자리는 idxmax로 꺼냅니다.",
    "not_peak": "검증 데이터에서 F1이 더 높은 임곗값이 있습니다. 후보를 모두 돌았는지, 이 문제의 실젯값과 점수를 썼는지 보세요.",
}
CHOSEN_ON_TEST = "테스트 데이터에서 F1이 가장 높은 임곗값입니다. 고르는 일은 검증 데이터로 해 주세요."
