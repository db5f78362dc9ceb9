"""The sentences that lead a report: what to do, and what to be wary of."""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from helpers.intervals import Interval

from .evaluation import FEW, Evaluation
from .pages import people, won
from .reader.labels import is_yes
from .reader.names import CHURN, PURCHASE
from .reader.predictions import Predictions

_REVERSED_BELOW, _SUSPICIOUS_FROM = 0.45, 0.98

# All three end in a consonant, so one particle fits them all.
BUYERS, LEAVERS, POSITIVES = "구매 고객", "이탈 고객", "양성"
_NAMED_BY = {LEAVERS: CHURN, BUYERS: PURCHASE}


def who_is_positive(predictions: Predictions) -> str:
    """Going by the positive value or, where that is a bare yes, by its column's name."""
    name = (predictions._label_name if is_yes(predictions.positive) else predictions.positive).lower()
    if re.search(r"^no[nt]?[\W_]|[\W_]no[nt]?[\W_]|안 ?함|않|없음", name):
        return POSITIVES
    return next((who for who, words in _NAMED_BY.items() if re.search(f"(?<![미비])({words})", name)), POSITIVES)


def threshold_text(threshold: float) -> str:
    return np.format_float_positional(threshold, trim="-")


def widened(low: float, high: float) -> tuple[int, int]:
    """An interval's ends, rounded outward to about a hundredth of its width."""
    step = 10 ** max(math.floor(math.log10(high - low or 1)) - 2, 0)
    return math.floor(low / step) * step, math.ceil(high / step) * step


def span(low: float, high: float, unit: str) -> str:
    return "{:,} ~ {:,}".format(*widened(low, high)) + unit


def _about_an_auc(name: str, interval: Interval) -> Iterator[str]:
    auc, low, _ = interval
    stated = f"'{name}'의 AUC가 {auc:.3f}입니다."
    if auc < _REVERSED_BELOW:
        yield (
            f"{stated} 무작위(0.5)보다 낮습니다. "
            "양성을 거꾸로 정했거나 낮을수록 좋은 점수일 수 있으니, 확인하기 전에는 이 결론을 쓰지 마세요."
        )
    elif auc >= _SUSPICIOUS_FROM:
        yield (
            f"{stated} 의심스러울 만큼 완벽합니다. 정답이 점수에 새어 들지 않았는지(누수), 학습에 쓴 행이 아닌지, "
            "결과 열이 실은 모델의 예측이 아닌지 확인하기 전에는 이 결론을 쓰지 마세요."
        )
    elif low <= 0.5:
        yield f"{stated} 구간이 0.5에 닿아, 무작위로 고르는 것보다 낫다고 말하기 어렵습니다."


@dataclass(frozen=True)
class Advice:
    found: Evaluation
    predictions: Predictions
    who: str
    save_rate: float | None
    profit_withheld: bool  # amounts were given, but the file is an experiment's

    def sentences(self) -> list[str]:
        if self.profit_withheld:
            return [
                "대조군이 있는 파일로 보여 이익을 계산하지 않았습니다.",
                "캠페인의 성과는 두 그룹의 차이로 재야 합니다. 아래에서는 점수의 순서만 평가합니다.",
                *self._better_score(),
            ]
        first, *rest = self._contact() if self.found.chosen.counted._size else self._nobody()
        return [f"참고용: {first}" if self.found.is_small else first, *rest, *self._better_score(), *self._amounts()]

    def aim(self) -> str:
        goal = self.found.goal
        within = "" if goal.budget is None else f"예산 {people(goal.budget)} 안에서 "
        if goal.costs:
            return f"{within}다음번의 이익이 가장 클 것으로 보이는 명단"
        if goal.min_recall is not None:
            return f"재현율이 {goal.min_recall * 100:g}% 이상인 가장 짧은 명단"
        return f"{within}점수가 높은 순서로 채운 명단" if within else "F1이 가장 높은 명단"

    def _contact(self) -> Iterator[str]:
        chosen, goal = self.found.chosen, self.found.goal
        counted = chosen.counted
        listed = f"점수가 {threshold_text(chosen.threshold)} 이상인 {people(counted._size)}"
        if counted._size == counted._total:
            yield f"점수로 거르지 말고 전체 {people(counted._size)} 모두에게 연락하기를 권합니다."
        else:
            yield f"{listed}(상위 {counted._size / counted._total:.1%})에게 연락하기를 권합니다."
        value, low, high = chosen.merit(goal)
        next_time = f"다음에 비슷한 고객 {people(counted._total)}에서 이렇게 고르면"
        if counted.profit is None:
            yield (
                f"{self.aim()}입니다. 이 파일에서 세면 그중 {self.who}은 {people(counted.tp)}으로, "
                f"전체 {self.who}의 {counted.tp / counted._positives:.1%}입니다."
            )
            reach = f"평균 {people(value)}에게 닿을 것으로"
            yield f"{next_time} {reach} 예상합니다(평균의 95% 구간 {span(low, high, '명')})."
            return
        yield f"이 파일에서 세면 그중 {self.who}은 {people(counted.tp)}, 이익은 {won(counted.profit)}입니다."
        yield (
            f"{next_time} 이익은 평균 약 {won(value)}으로 예상합니다(평균의 95% 구간 {span(low, high, '원')}). "
            f"다음 파일에서 센 이익은 스무 번에 열아홉 번쯤 {span(*chosen.next_count(goal), '원')}에 들고, "
            "실제 캠페인은 더 흔들릴 수 있습니다."
        )

    def _nobody(self) -> Iterator[str]:
        goal = self.found.goal
        yield "아무에게도 연락하지 않기를 권합니다."
        if not goal.costs:
            yield f"점수가 가장 높은 사람들만 골라도 예산 {goal.budget:,}명을 넘습니다."
        elif self.found.peak > 0:
            yield (
                f"이 파일에서 가장 좋았던 명단의 이익은 {won(self.found.peak)}이지만, "
                "결과를 보고 고른 덕에 얻은 우연을 빼면 다음번에 남을 이익이 없습니다."
            )
        else:
            yield "주어진 조건으로는 이 파일에서 이익을 내는 명단이 없습니다."

    def _better_score(self) -> Iterator[str]:
        if self.found.comparison is None or self.predictions._compare is None:
            return
        first, second = self.predictions._score_name, self.predictions._compare[0]
        lead, low, high = self.found.comparison.lead
        if low > 0:
            yield f"'{first}' 쪽이 '{second}'보다 낫습니다. {self._gap((lead, low, high))}"
        elif high < 0:
            yield (
                f"'{second}' 쪽이 '{first}'보다 낫습니다. {self._gap((-lead, -high, -low))} "
                f"위 명단은 '{first}' 기준이니, 점수 열을 바꿔 보고서를 다시 만드세요."
            )
        else:
            gap = "" if math.isnan(low) else f" '{first}' 쪽에서 본 {self._gap((lead, low, high))}"
            yield f"'{first}', '{second}' 가운데 어느 쪽이 나은지 이 파일로는 알 수 없습니다.{gap}"

    def _gap(self, lead: Interval) -> str:
        value, low, high = lead
        if self.found.goal.costs:
            return f"예상 이익의 차이는 {won(value)}입니다(95% 구간 {span(low, high, '원')})."
        if self.found.goal.budget is not None:
            return f"{self.who} 수의 차이는 {people(value)}입니다(95% 구간 {span(low, high, '명')})."
        return f"AUC의 차이는 {value:z.3f}입니다(95% 구간 {low:z.3f} ~ {high:z.3f})."

    def _amounts(self) -> Iterator[str]:
        if not self.found.goal.costs:
            return
        cost, value = self.found.goal.costs
        gain = f"명단에 든 이 파일의 {self.who} 1명마다 {value:,.12g}원이 더 생긴다"
        if self.save_rate:
            gain = (
                f"연락받은 {self.who}의 {self.save_rate * 100:g}%가 남으며, "
                f"남은 1명의 가치는 {value / self.save_rate:,.12g}원({self.who} 1명당 {value:,.12g}원)이라"
            )
        yield f"연락 1건에 {cost:,.12g}원이 들고, {gain}고 가정했습니다. 이 가정은 대조군을 두어야 확인할 수 있습니다."

    def warnings(self) -> list[str]:
        return [*self._about_the_file(), *self._about_the_score(), *self._about_the_profit()]

    def _about_the_file(self) -> Iterator[str]:
        if (column := self.predictions._control_column) is not None:
            yield (
                f"'{column}' 열이 연락한 그룹과 대조군을 나누는 것 같습니다. 이 보고서는 두 그룹을 섞어 세었고, "
                "캠페인의 효과를 재지 않습니다. 효과는 campaign_result로 재세요(13강). 점수로 명단을 고르려면 "
                "한 그룹의 행만 남기고, 실험과 상관없는 열이면 그 열을 지우고 다시 읽으세요."
            )
        if self.found.is_small:
            yield (
                f"양성이나 음성이 {FEW}명보다 적어 숫자가 크게 흔들립니다. 이 파일에서 센 값은 실제보다 "
                "좋아 보이기 쉽습니다. 큰 결정을 내리기 전에 데이터를 더 모아 주세요."
            )

    def _about_the_score(self) -> Iterator[str]:
        found, predictions = self.found, self.predictions
        yield from _about_an_auc(predictions._score_name, found.auc)
        if found.comparison and predictions._compare:
            yield from _about_an_auc(predictions._compare[0], found.comparison.auc)
        if found.calibration and found.calibration.is_off:
            counted = found.chosen.counted
            yield (
                f"점수를 확률로 읽으면 안 됩니다. 점수의 평균은 {found.calibration.mean_score:.1%}, 실제 {self.who}은 "
                f"{counted._positives / counted._total:.1%}이고, 십분위표의 묶음별 평균 점수가 실제 비율과 어긋납니다. "
                "이 보고서의 명단은 점수의 순서만 쓰므로 영향이 없습니다."
            )
        if chance := [f"'{part.name}'" for part in found.segments if part.is_chance and part.name is not None]:
            yield f"{', '.join(chance)}에서는 점수가 무작위로 고르는 것보다 낫다고 말할 수 없습니다."

    def _about_the_profit(self) -> Iterator[str]:
        chosen, goal = self.found.chosen, self.found.goal
        if not goal.costs:
            return
        if chosen.counted._size and chosen.merit(goal)[1] <= 0:
            yield "구간이 0원에 걸칩니다. 손해가 날 수도 있고 예상 이익도 높게 잡혔기 쉬우니, 작게 먼저 시험해 보세요."
        if self.who == LEAVERS and self.save_rate is None:
            yield (
                "이탈 고객에게 연락해도 모두 남지는 않습니다. buyer_value에 고객 1명의 가치를 그대로 적었다면 "
                "이익이 부풀려졌으니, 연락받고 남는 비율을 save_rate=0.2처럼 함께 넣어 주세요."
            )
