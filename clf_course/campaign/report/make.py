"""`make_report`: check the goal, evaluate the file, and save one self-contained page."""

from dataclasses import dataclass, replace
from pathlib import Path

from clf_course.campaign.reader.inquiry import Inquiry
from clf_course.campaign.reader.predictions import Predictions
from clf_course.pages import Destination, Saved, save_page
from helpers.errors import InputError
from helpers.inputs import as_amount, as_budget, as_fraction

from .doubts import LEAVERS, require_no_doubt, who_is_positive
from .evaluation import Verdict, evaluate
from .page import widened, write
from .recommend import Counts, Goal


@dataclass(frozen=True)
class Expected:
    """예상 이익(profit)과 그 95% 구간(low, high)입니다. 이익을 계산하지 않았으면 None입니다."""

    profit: float | None = None
    low: float | None = None
    high: float | None = None


@dataclass(frozen=True, repr=False)
class Report(Saved):
    """저장한 보고서입니다. 셀의 마지막 줄에 두면 결론이 나타납니다.

    path: 파일의 위치
    verdict: "contact"(연락하기를 권함), "nobody"(아무에게도), "unclear"(알 수 없으니 작게 시험)
    threshold: 그 명단의 임곗값. 명단이 비면 아무도 넘지 못하는 무한대입니다.
        lower_is_better로 읽었다면 이 값 이하가 명단입니다.
    counted: 그 임곗값으로 이 파일에서 센 값(.tp, .fp, .fn, .tn, .profit)
    expected: 비슷한 고객에게 되풀이할 때의 예상 이익과 그 95% 구간(.profit, .low, .high)
    warnings: 보고서에 실린 주의 문장
    """

    verdict: Verdict
    threshold: float
    counted: Counts
    expected: Expected


def as_share(value: object, name: str) -> float:
    share = as_amount(value, name, "비율")
    if share > 1:
        raise InputError(f"{name}: 1 이하인 비율입니다. 80%라면 0.8로 적어 주세요. 받은 값: {value}")
    return share


def _goal(inquiry: Inquiry, total: int, save_rate: float | None) -> Goal:
    cost, value, budget = inquiry["contact_cost"], inquiry["buyer_value"], inquiry["budget"]
    if (cost is None) != (value is None) or (save_rate is not None and cost is None):
        raise InputError("이익을 계산하려면 contact_cost와 buyer_value를 함께 넣어 주세요.")
    if inquiry["min_recall"] is not None:
        if cost is not None or budget is not None:
            raise InputError("min_recall은 비용이나 budget과 함께 쓸 수 없습니다. 목표를 하나만 골라 주세요.")
        if not (recall := as_share(inquiry["min_recall"], "min_recall")):
            raise InputError("min_recall은 0보다 커야 합니다. 80%라면 0.8로 적어 주세요.")
        return Goal(min_recall=recall)
    costs = None if cost is None else (as_amount(cost, "contact_cost"), as_amount(value, "buyer_value"))
    if costs and save_rate is not None:  # rounded, as 50,000 x 0.07 is not quite 3,500 in floating point
        costs = costs[0], round(costs[1] * save_rate, 8)
    return Goal(costs, None if budget is None else as_budget(budget, total))


def make_report(
    predictions: Predictions,
    path: Destination = None,
    *,
    contact_cost: float | str | None = None,
    buyer_value: float | str | None = None,
    budget: int | str | None = None,
    min_recall: float | str | None = None,
    save_rate: float | str | None = None,
    base_rate: float | str | bool | None = None,
    churn: bool | None = None,
    group: bool | None = None,
    overwrite: bool = False,
) -> Report:
    """read_predictions의 결과로 연락할 명단을 권하는 HTML 보고서를 저장합니다. 목표를 주지 않으면 F1로 고릅니다.

    path: 저장할 .html 파일입니다. 생략하면 현재 폴더에 다른 파일과 겹치지 않는 이름으로 저장합니다.
    contact_cost: 연락 1건의 비용(원)입니다.
    buyer_value: 구매자의 가치(원)입니다. 구매 한 건의 이익 × 연락이 구매를 늘리는 비율로 구합니다.
    budget: 파일의 전체 명단에서 연락할 수 있는 최대 인원입니다. 비용과 함께 쓸 수 있습니다.
    min_recall: 찾으려는 양성의 비율입니다(80%는 0.8). 새 고객에게서도 열 번에 아홉 번은 닿게 고릅니다.
    save_rate: 이탈하려던 고객 가운데 연락을 받고 남는 비율입니다(20%는 0.2).
        이때 buyer_value에는 남은 고객 1명의 가치를 적습니다.
    base_rate: 양성의 비율을 인위로 맞춘 파일일 때, 실제 고객 가운데 양성의 비율입니다. 맞춘 파일이 아니면 False입니다.
    churn: 양성이 이탈 고객이면 True, 구매 고객이면 False입니다. 생략하면 열 이름을 따릅니다.
    group: 대조군처럼 보이는 열이 이 결과와 상관없을 때 False를 적습니다.
    overwrite: True일 때만 이미 있는 파일을 덮어씁니다.
    """
    inquiry = Inquiry.of(make_report, locals())
    if not isinstance(predictions, Predictions):
        raise InputError("make_report에는 read_predictions로 읽은 결과를 넣어 주세요.")
    labels, origin = predictions.y_true == 1, predictions.origin
    saved = None if inquiry["save_rate"] is None else as_share(save_rate, "save_rate")
    goal = _goal(inquiry, len(labels), saved)
    if inquiry["base_rate"] not in (None, False):
        real, share = as_fraction(base_rate, "실제 양성의 비율(base_rate)"), float(labels.mean())
        goal = replace(goal, positive_weight=real / share, negative_weight=(1 - real) / (1 - share))
    require_no_doubt(predictions, inquiry)

    who = who_is_positive(predictions, inquiry["churn"]) if saved is None else LEAVERS
    evaluations = [evaluate(labels, score.values, goal, origin.segments) for score in origin.scores]
    page, sentences, warnings = write(evaluations, predictions, who, saved)
    target = save_page(page, path, f"{Path(origin.name).stem}_report", overwrite=overwrite)

    found = evaluations[0]
    profit, low, high = found.chosen.merit(goal)
    expected = Expected(profit, *widened(low, high)) if goal.costs else Expected()
    threshold = origin.scores[0].on_own_scale(found.chosen.threshold)
    return Report(target, sentences, warnings, found.verdict, threshold, found.chosen.counted, expected)
