"""A campaign's result in Korean: the sentences that the notebook and the report share, and the report."""

import helpers.plots as plots
from clf_course.campaign.pages import image_source, render, won
from helpers.experiment import Experiment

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
    needed = experiment.people_needed()
    if needed is None or needed[0] > _OUT_OF_REACH * experiment.contacted.size:
        return f"잰 증분이 손익분기와 거의 같아서, 인원을 {_OUT_OF_REACH}배로 늘려도 가리기 어렵습니다."
    return (
        f"참값이 이번에 잰 증분과 같다면, 연락 {needed[0]:,}명과 대조군 {needed[1]:,}명쯤으로 다시 실험해야 "
        "다섯 번에 네 번꼴로 판정이 납니다."
    )


def _next_time(experiment: Experiment) -> str:
    untouched, touched = map(experiment.effect_per_positive, (experiment.control, experiment.contacted))
    value = experiment.purchase_value
    if untouched is None:
        return "캠페인이 바꾼 몫을 대조군에 견주어 잴 수 없어, 다음에 쓸 buyer_value는 이 결과로 정할 수 없습니다."
    if experiment.churn:
        said = (
            "다음에 연락하지 않은 기간의 파일로 make_report를 쓸 때는 "
            f"buyer_value={value:.0f}, save_rate={untouched:.3f}처럼 적습니다."
        )
    else:
        said = (
            f"다음 make_report의 buyer_value는 연락하지 않은 기간의 파일이면 {won(value * untouched)}, "
            f"모두에게 연락한 파일이면 {won(value * (touched or 0))}입니다. "
            "이번처럼 일부에게만 연락한 기간의 파일에는 어느 값도 맞지 않습니다."
        )
    _, low, high = experiment.uplift
    return said + (" 다만 증분의 구간에 0이 들어 있어 믿을 만한 값은 아닙니다." if low <= 0 <= high else "")


def _about_the_groups(counted: Counted, is_planned: bool) -> list[str]:
    sentences, sizes = [], counted.counts[["sent", "held"]].sum()
    if counted.by:
        sentences.append(
            f"'{counted.by}' 열의 값마다 따로 견준 뒤 합쳤습니다. 대조군의 비율은 연락한 집단의 구성에 맞춘 값입니다."
        )
    if alone := sizes.sum() - comparable(counted.counts)[["sent", "held"]].sum().sum():
        sentences.append(f"견줄 상대 집단이 없는 값의 {alone:,}명은 뺐습니다.")
    if counted.drawn_on is None and not is_planned:
        sentences.append(
            f"대조군은 두 집단을 합친 인원의 {sizes['held'] / sizes.sum():.1%}입니다. "
            "계획한 비율과 같은지 견줘 보세요. "
            "다르다면 한쪽에서 사람이 빠진 것입니다(planned에 계획한 비율을 적으면 검사합니다)."
        )
    return sentences


def advice(experiment: Experiment, counted: Counted, *, is_planned: bool) -> list[str]:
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
        f"증분은 {uplift}({low} ~ {high})이고, 손익분기 증분은 {_points(experiment.break_even)}입니다."
        + (" 이탈은 줄어야 이익입니다." if experiment.churn else ""),
    ]
    worth = "붙잡은 고객의 가치" if experiment.churn else "구매 한 건의 이익"
    sentences.append(
        f"연락 비용 {experiment.contact_cost:,.10g}원, {worth} {experiment.purchase_value:,.10g}원을 가정했습니다."
    )
    if experiment.verdict == "unclear":
        sentences.append(_to_settle(experiment))
    sentences += [counted.source, *_about_the_groups(counted, is_planned)]
    if counted.strangers:
        sentences.append(f"명단에 없는 {person} {counted.strangers:,}명은 어느 집단에도 세지 않았습니다.")
    return [*sentences, _next_time(experiment)]


def picture(experiment: Experiment) -> plots.Picture:
    return plots.intervals(
        {"증분": experiment.uplift},
        title="증분의 구간과 손익분기",
        xlabel=f"연락한 집단 − 대조군 ({'왼쪽' if experiment.churn else '오른쪽'}일수록 이익)",
        fmt="{:+z.2%}p",
        guides={"효과 없음": 0, f"손익분기 {_points(experiment.break_even)}": experiment.break_even},
    )


def page(experiment: Experiment, counted: Counted, sentences: list[str], notes: list[str]) -> str:
    return render(
        "campaign.html",
        name=counted.name,
        advice=sentences,
        warnings=[],
        experiment=experiment,
        totals=comparable(counted.counts).sum(),
        counted=counted,
        notes=notes,
        picture=image_source(picture(experiment).png),
    )
