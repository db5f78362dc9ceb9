"""A campaign's result in Korean: the sentences that the notebook and the report share, and the report."""

import math

import helpers.plots as plots
from clf_course.campaign.pages import image_source, render, won
from helpers.experiment import Experiment, ExperimentInMoney

from .counting import Counted
from .strata import comparable

_OUT_OF_REACH = 100  # times this campaign
_VERDICTS = {
    "gain": "이 캠페인은 돈을 벌었습니다.",
    "loss": "이 캠페인은 돈을 잃었습니다.",
    "unclear": "이 캠페인이 돈을 벌었는지는 아직 알 수 없습니다.",
}


def _points(share: float) -> str:
    return f"{share * 100:+z.2f}%p"


def _to_settle(experiment: Experiment) -> str:
    contacted, control = experiment.people_needed() or (math.inf, math.inf)
    if contacted > _OUT_OF_REACH * experiment.contacted.size:
        return f"잰 이익이 본전과 거의 같아서, 인원을 {_OUT_OF_REACH}배로 늘려도 가리기 어렵습니다."
    return (
        f"참값이 이번에 잰 이익과 같다면, 연락 {contacted:,}명과 대조군 {control:,}명쯤으로 다시 실험해야 "
        "다섯 번에 네 번꼴로 판정이 납니다."
    )


def _next_time(experiment: Experiment) -> list[str]:
    if (value := experiment.buyer_value) is None:
        return []
    options = f"buyer_value={value:.0f}"
    if experiment.churn:
        options = f"buyer_value={experiment.purchase_value:.0f}, save_rate={value / experiment.purchase_value:.3f}"
    is_doubtful = experiment.uplift.low <= 0 <= experiment.uplift.high
    doubt = " 다만 증분의 구간에 0이 들어 있어 믿을 만한 값은 아닙니다." if is_doubtful else ""
    return [f"다음에 연락하지 않은 고객의 파일로 make_report를 쓸 때는 {options}처럼 적습니다.{doubt}"]


def _grounds(experiment: Experiment) -> list[str]:
    """What was measured in money, and what was assumed."""
    costs = f"연락 비용 {experiment.contact_cost:,.10g}원, 할인 {experiment.discount:,.10g}원"
    if isinstance(experiment, ExperimentInMoney):
        return [
            f"고객 한 명당 결제 금액은 연락 집단이 {won(experiment.contacted_spend.mean)}, "
            f"대조군이 {won(experiment.control_spend.mean)}입니다(할인 뒤의 금액, 사지 않은 고객은 0원).",
            f"{costs}, 마진율 {experiment.margin * 100:.4g}%를 가정했습니다.",
        ]
    worth = "붙잡은 고객의 가치" if experiment.churn else "구매 한 건의 이익"
    break_even = f"손익분기 증분은 {_points(experiment.break_even)}입니다."
    if math.isinf(experiment.break_even):
        break_even = f"할인이 {worth} 이상이어서 증분이 아무리 커도 남지 않습니다."
    return [f"{costs}, {worth} {experiment.purchase_value:,.10g}원을 가정했습니다. {break_even}"]


def _about_the_groups(counted: Counted) -> list[str]:
    sentences, sizes = [], counted.counts[["sent", "held"]].sum()
    if counted.by:
        sentences.append(
            f"'{counted.by}' 열의 값마다 따로 비교한 뒤 합쳤습니다. 대조군의 비율은 연락한 집단의 구성에 맞춘 값입니다."
        )
    if alone := sizes.sum() - comparable(counted.counts)[["sent", "held"]].sum().sum():
        sentences.append(f"비교할 상대 집단이 없는 값의 {alone:,}명은 뺐습니다.")
    if not counted.is_as_planned:
        sentences.append(
            f"대조군은 두 집단을 합친 인원의 {sizes['held'] / sizes.sum():.1%}입니다. 계획한 비율과 같은지 보세요. "
            "다르다면 한쪽에서 사람이 빠진 것입니다(planned에 계획한 비율을 적으면 검사합니다)."
        )
    return sentences


def advice(experiment: Experiment, counted: Counted) -> list[str]:
    """The verdict first, then its grounds."""
    rate, person = ("이탈률", "이탈자") if experiment.churn else ("전환율", "구매자")
    profit, profit_low, profit_high = map(won, experiment.profit)
    uplift, low, high = map(_points, experiment.uplift)
    contacted, control = experiment.contacted, experiment.control
    credited = "연락받고 남은 고객을" if experiment.churn else "연락한 고객의 구매를"
    sentences = [
        _VERDICTS[experiment.verdict],
        f"증분 이익은 {profit}(95% 신뢰구간 {profit_low} ~ {profit_high})입니다. "
        f"{credited} 모두 캠페인의 공으로 치면 {won(experiment.naive_profit)}으로 보입니다.",
        f"{rate}은 연락한 {contacted.size:,}명이 {contacted.rate:.2%}, "
        f"대조군 {comparable(counted.counts)['held'].sum():,}명이 {control.rate:.2%}입니다. "
        f"증분은 {uplift}({low} ~ {high})입니다." + (" 이탈은 줄어야 이익입니다." if experiment.churn else ""),
        *_grounds(experiment),
    ]
    if experiment.verdict == "unclear":
        sentences.append(_to_settle(experiment))
    sentences += [" ".join(counted.buyers.account), *_about_the_groups(counted)]
    if counted.strangers:
        sentences.append(f"명단에 없는 {person} {counted.strangers:,}명은 어느 집단에도 세지 않았습니다.")
    return sentences + _next_time(experiment)


def picture(experiment: Experiment) -> plots.Picture:
    return plots.intervals(
        {"증분 이익": experiment.profit},
        title="증분 이익과 95% 신뢰구간",
        xlabel="대조군과 비교한 이익 (원)",
        fmt="만 원" if max(map(abs, experiment.profit)) >= 10**6 else "원",
        guides={"본전": 0},
    )


def page(experiment: Experiment, counted: Counted, sentences: list[str], notes: list[str]) -> str:
    return render(
        "campaign.html",
        name=counted.name,
        advice=sentences,
        warnings=[],
        experiment=experiment,
        in_money=isinstance(experiment, ExperimentInMoney),
        totals=comparable(counted.counts).sum(),
        counted=counted,
        notes=notes,
        picture=image_source(picture(experiment).png),
    )
