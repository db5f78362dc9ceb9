"""`make_report`: check the goal, evaluate the file, and save one self-contained page."""

import math
from dataclasses import dataclass, replace
from pathlib import Path

from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from helpers.errors import InputError
from helpers.inputs import Flags, Floats, as_amount, as_budget, as_cases
from helpers.metrics import curve_table, lists_at, table_at
from helpers.plots.parts import unit_square
from helpers.plots.style import BASELINE, INK, MODEL, course_style, encode, paint, short_won
from helpers.sliders.page import page
from helpers.sliders.panels import explorer_frames
from helpers.sliders.scene import Scene

from .advice import BUYERS, LEAVERS, Advice, span, threshold_text, who_is_positive, widened
from .evaluation import FEW_IN_A_SEGMENT, Evaluation, evaluate
from .pages import Destination, Saved, image_source, render, save_page
from .reader.predictions import Predictions
from .recommend import Counts, Goal


@dataclass(frozen=True)
class Expected:
    """다음번의 평균 이익(profit)과 그 평균의 95% 구간(low, high)입니다. 이익을 계산하지 않았으면 None입니다."""

    profit: float | None = None
    low: float | None = None
    high: float | None = None


@dataclass(frozen=True, repr=False)
class Report(Saved):
    """저장한 보고서입니다. 셀의 마지막 줄에 두면 결론이 나타납니다.

    path: 파일의 위치
    threshold: 권하는 임곗값. 아무에게도 연락하지 않기를 권하면 무한대(inf)입니다.
    counted: 그 임곗값으로 이 파일에서 센 값(.tp, .fp, .fn, .tn, .profit)
    expected: 다음번의 평균 이익과 그 95% 구간(.profit, .low, .high)
    warnings: 보고서에 실린 주의 문장
    """

    threshold: float
    counted: Counts
    expected: Expected

    @property
    def warnings(self) -> list[str]:
        return self._warnings


def _as_share(value: object, name: str) -> float:
    share = as_amount(value, name, "비율")
    if share > 1:
        raise InputError(f"{name}: 1 이하인 비율입니다. 80%라면 0.8로 적어 주세요. 받은 값: {value}")
    return share


def _goal(
    total: int, contact_cost: object, buyer_value: object, budget: object, min_recall: object, save_rate: float | None
) -> Goal:
    if (contact_cost is None) != (buyer_value is None) or (save_rate is not None and contact_cost is None):
        raise InputError("이익을 계산하려면 contact_cost와 buyer_value를 함께 넣어 주세요.")
    if min_recall is not None:
        if contact_cost is not None or budget is not None:
            raise InputError("min_recall은 비용이나 budget과 함께 쓸 수 없습니다. 목표를 하나만 골라 주세요.")
        if not (recall := _as_share(min_recall, "min_recall")):
            raise InputError("min_recall은 0보다 커야 합니다. 80%라면 0.8로 적어 주세요.")
        return Goal(min_recall=recall)
    costs = None
    if contact_cost is not None:
        value = as_amount(buyer_value, "buyer_value")
        # Rounded, as 50,000 x 0.07 is not quite 3,500 in floating point.
        costs = as_amount(contact_cost, "contact_cost"), value if save_rate is None else round(value * save_rate, 8)
    return Goal(costs, None if budget is None else as_budget(budget, total))


def figures(found: Evaluation, labels: Flags, scores: Floats, who: str) -> dict[str, Figure]:
    """By their alternative texts. Each has a dot at the recommended list. Call it inside `course_style()`."""
    curve, dot = curve_table(labels, scores), lists_at(labels, scores, [found.chosen.threshold])
    lists, roc, pr = (Figure((3.5, 3.1), layout="constrained").add_subplot() for _ in range(3))
    for table, look in ((curve, {"color": MODEL}), (dot, {"color": INK, "marker": "o", "ms": 9, "mec": "white"})):
        reached = found.goal.merit(table["tp"], table["size"]) if found.goal.costs else table["recall"]
        lists.plot(table["size"] / len(labels), reached, **look)
        roc.plot(table["fpr"], table["recall"], **look)
        # The shortest list's precision holds down to recall 0, as in average precision.
        pr.plot(table["recall"], table["precision"].ffill(), drawstyle="steps-post", **look)
    if found.goal.costs:
        lists.set(title="명단의 길이와 이익", xlabel="전체 가운데 연락한 비율", ylabel="이익 (원)")
        lists.axhline(0, color=BASELINE, ls="--", lw=1.2)
        lists.xaxis.set_major_formatter(PercentFormatter(1, decimals=0))
        lists.yaxis.set_major_formatter(short_won)
        if found.peak > 0:  # or the loss on contacting everyone would flatten the hump
            lists.set_ylim(max(lists.get_ylim()[0], -found.peak), 1.15 * found.peak)
        lists.grid()
    else:
        unit_square(lists, "누적 이득 곡선", "전체 가운데 연락한 비율", f"닿은 {who}의 비율", diagonal=True)
    unit_square(roc, "ROC 곡선", "FPR (잘못 고른 음성의 비율)", "TPR (재현율)", diagonal=True)
    unit_square(pr, "PR 곡선", "재현율", "정밀도")
    pr.axhline(labels.mean(), color=BASELINE, ls="--", lw=1.2)
    return {ax.get_title(): ax.figure for ax in (lists, roc, pr)}  # type: ignore[misc]


def _slider(found: Evaluation, labels: Flags, scores: Floats) -> str:
    threshold, amounts = found.chosen.threshold, found.goal.costs
    costs = dict(zip(("contact_cost", "buyer_value"), amounts, strict=True)) if amounts else {}
    scene = Scene(labels, scores, threshold if threshold < math.inf else None, by_quantile=True, costs=costs)
    return page(explorer_frames(scene, ["matrix", "profit" if costs else "f1", "gains"]))


def _page(advice: Advice, labels: Flags, scores: Floats) -> str:
    found, predictions = advice.found, advice.predictions
    with course_style():
        drawn = figures(found, labels, scores, advice.who)
        pictures = {alt: image_source(encode(paint(figure))) for alt, figure in drawn.items()}
    return render(
        "report.html",
        name=predictions._name,
        advice=advice.sentences(),
        warnings=advice.warnings(),
        found=found,
        predictions=predictions,
        aim=advice.aim(),
        who=advice.who,
        is_purchase=advice.who == BUYERS,
        is_churn=advice.who == LEAVERS,
        headcount=Goal(),  # whose merit is the positives reached
        few_in_a_segment=FEW_IN_A_SEGMENT,
        metrics=table_at(labels, scores, [found.chosen.threshold]).iloc[0],
        pictures=pictures,
        slider=_slider(found, labels, scores),
        span=span,
        threshold_text=threshold_text,
    )


def make_report(
    predictions: Predictions,
    path: Destination = None,
    *,
    contact_cost: float | str | None = None,
    buyer_value: float | str | None = None,
    budget: int | str | None = None,
    min_recall: float | str | None = None,
    save_rate: float | str | None = None,
    overwrite: bool = False,
) -> Report:
    """read_predictions의 결과로 연락할 명단을 권하는 HTML 보고서를 저장합니다. 목표를 주지 않으면 F1로 고릅니다.

    path: 저장할 .html 파일입니다. 생략하면 현재 폴더에 다른 파일과 겹치지 않는 이름으로 저장합니다.
    contact_cost: 연락 1건의 비용(원)입니다.
    buyer_value: 파일의 양성 1명당, 연락 덕분에 더 생기는 이익(원)입니다.
    budget: 파일의 전체 명단에서 연락할 수 있는 최대 인원입니다. 비용과 함께 쓸 수 있습니다.
    min_recall: 이 파일에서 찾으려는 양성의 비율입니다(80%는 0.8). 새 고객에게서도 닿는다는 보장은 아닙니다.
    save_rate: 이탈하려던 고객 가운데 연락을 받고 남는 비율입니다(20%는 0.2).
        이때 buyer_value에는 남은 고객 1명의 가치를 적습니다.
    overwrite: True일 때만 이미 있는 파일을 덮어씁니다.
    """
    if not isinstance(predictions, Predictions):
        raise InputError("make_report에는 read_predictions로 읽은 결과를 넣어 주세요.")
    labels, scores = as_cases(predictions.y_true, predictions.y_score)
    saved = None if save_rate is None else _as_share(save_rate, "save_rate")
    goal = _goal(len(labels), contact_cost, buyer_value, budget, min_recall, saved)
    # In an experiment's file a sum of money would be read as what the campaign earned.
    withheld = goal.costs is not None and predictions._control_column is not None
    if withheld:
        goal = replace(goal, costs=None)
    other = predictions._compare[1] if predictions._compare else None
    by = predictions._by[1] if predictions._by else None
    found = evaluate(labels, scores, goal, other, by)
    advice = Advice(found, predictions, who_is_positive(predictions) if saved is None else LEAVERS, saved, withheld)

    stem = f"{Path(predictions._name).stem}_report"
    target = save_page(_page(advice, labels, scores), path, stem, overwrite=overwrite)
    profit, low, high = found.chosen.merit(goal)
    expected = Expected(profit, *widened(low, high)) if goal.costs else Expected()
    return Report(target, advice.sentences(), advice.warnings(), found.chosen.threshold, found.chosen.counted, expected)
