"""The verdict on a campaign."""

import re
from dataclasses import dataclass, replace
from pathlib import Path

from clf_course.campaign.pages import Destination, Saved, save_page
from clf_course.campaign.reader.names import CHURN, key
from clf_course.campaign.reader.questions import UnclearInputError
from clf_course.campaign.reader.source import Source
from helpers.errors import InputError
from helpers.experiment import Experiment, Verdict
from helpers.inputs import as_amount

from .contacts import ContactList
from .counting import Reading
from .wording import advice, cautions, page


@dataclass(frozen=True, repr=False)
class CampaignResult(Saved):
    """캠페인의 결과입니다. uplift는 연락한 집단의 비율에서 대조군의 비율을 뺀 값이고, profit은 증분 이익(원)입니다.

    low와 high, profit_low와 profit_high는 95% 신뢰구간이고, verdict는 "gain", "loss", "unclear" 가운데 하나입니다.
    """

    uplift: float
    low: float
    high: float
    profit: float
    profit_low: float
    profit_high: float
    verdict: Verdict
    _experiment: Experiment


def _is_churn(reading: Reading) -> bool:
    """The wrong direction turns a gain into a loss, so a mere hint gets a question."""
    plainly = re.fullmatch(rf"(is)?({CHURN})(ed|ion)?(여부|유무|yn|flag)?", key(reading.outcome_name))
    if plainly and reading.positive is None:
        return True
    for name in [reading.outcome_name, *reading.other_names]:
        if re.search(CHURN, key(name)):
            raise InputError(
                f"'{name}'(이)라는 이름으로 보아 이탈을 다룬 캠페인일 수 있습니다. 센 사람이 떠난 고객이어서 줄어야 "
                "이익이면 churn=True, 사거나 남은 고객이어서 늘어야 이익이면 churn=False를 적어 주세요."
            )
    return False


def _reworded(error: UnclearInputError) -> UnclearInputError:
    """The reader's questions, for a file that has no scores and a function with fewer options."""
    how = 'positive="값"으로 산 쪽(이탈이면 떠난 쪽)을 적어 주세요.'
    questions = [replace(q, advice=how) if q.argument == "positive" else q for q in error.questions]
    return UnclearInputError(*questions).offering({"id", "label", "group", "positive"})


def campaign_result(
    source: Source | ContactList,
    path: Destination = None,
    *,
    contact_cost: float,
    purchase_value: float,
    buyers: object = None,
    label: str | None = None,
    group: str | None = None,
    control: object = None,
    churn: bool | None = None,
    positive: object = None,
    id: str | None = None,
    overwrite: bool = False,
) -> CampaignResult:
    """연락한 집단을 대조군과 견주어 캠페인이 돈을 벌었는지 판정하고, 한 쪽짜리 보고서를 저장합니다.

    source는 contact_list가 만든 명단이고, buyers는 산 사람의 ID가 든 파일, 표 또는 리스트입니다.
    집단 열(group)과 결과 열(label)이 든 표 하나를 source로 넣어도 됩니다. control은 대조군을 뜻하는 값입니다.
    contact_cost는 한 명의 연락 비용, purchase_value는 한 명이 더 살 때 남는 돈(원)입니다.
    이탈을 막는 캠페인에는 churn=True를 적고, buyers에 떠난 고객을, purchase_value에 붙잡은 한 명의 가치를 넣습니다.
    """
    cost = as_amount(contact_cost, "연락 비용(contact_cost)")
    value = as_amount(purchase_value, "구매 한 건의 이익(purchase_value)")
    if value == 0:
        raise InputError(
            "구매 한 건의 이익(purchase_value)은 0보다 커야 합니다. 한 명이 더 살 때 남는 돈을 적어 주세요."
        )
    if churn not in (None, True, False):
        raise InputError(f"churn에는 따옴표 없이 True나 False를 적어 주세요. 받은 값: {churn!r}")
    reading = Reading(id=id, label=label, positive=positive, group=group, control=control)
    try:
        groups = reading.count(source.path if isinstance(source, ContactList) else source, buyers)
    except UnclearInputError as error:
        raise _reworded(error) from None
    experiment = Experiment(*groups, cost, value, _is_churn(reading) if churn is None else churn)
    sentences, warnings = advice(experiment, reading), cautions(experiment)
    saved = save_page(page(experiment, reading), path, f"{Path(reading.name).stem}_결과", overwrite=overwrite)
    return CampaignResult(
        saved, sentences, warnings, *experiment.uplift, *experiment.profit, experiment.verdict, experiment
    )
