"""The verdict on a campaign."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

import helpers.plots as plots
from clf_course.campaign.lists.contacts import ContactList
from clf_course.campaign.reader.inquiry import Inquiry
from clf_course.campaign.reader.source import Source
from clf_course.pages import Destination, Saved, image_source, paragraphs, render, save_page
from helpers.experiment import Experiment, ExperimentInMoney, Verdict

from .counting import count
from .pricing import given_prices, priced
from .strata import comparable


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
    experiment: Experiment


def picture(experiment: Experiment) -> plots.Picture:
    unit = "만 원" if max(map(abs, experiment.profit)) >= 10**6 else "원"
    title, xlabel = "증분 이익과 95% 신뢰구간", "대조군과 비교한 이익 (원)"
    return plots.intervals({"증분 이익": experiment.profit}, title=title, xlabel=xlabel, fmt=unit, guides={"본전": 0})


def campaign_result(
    source: Source | ContactList,
    path: Destination = None,
    *,
    contact_cost: float | None = None,
    purchase_value: float | None = None,
    margin: float | None = None,
    discount: float = 0,
    buyers: object = None,
    period: tuple[str, str] | bool | None = None,
    date: str | None = None,
    exclude: Mapping[str, object] | None = None,
    order: str | bool | None = None,
    amount: str | list[str] | dict[str, str] | bool | None = None,
    reversal: bool | None = None,
    guests: list[str] | None = None,
    label: str | bool | None = None,
    group: str | None = None,
    control: object = None,
    treated: object = None,
    by: str | bool | None = None,
    planned: float | None = None,
    churn: bool | None = None,
    positive: object = None,
    id: str | list[str] | bool | None = None,
    sheet: str | list[str] | None = None,
    blank: str | None = None,
    hidden: str | None = None,
    overwrite: bool = False,
) -> CampaignResult:
    """연락한 집단을 대조군과 비교해 캠페인이 돈을 벌었는지 판정하고, 한 쪽짜리 보고서를 저장합니다.

    source: contact_list가 만든 명단, 또는 집단 열(group)이 든 표
    contact_cost: 한 명의 연락 비용(원). 꼭 적습니다.
    margin: 정가 가운데 이익의 비율. 두 집단이 실제로 낸 금액으로 판정합니다.
    purchase_value: margin 대신 적습니다. 한 명이 더 살 때 남는 돈(원)이고, 구매자의 수로 판정합니다.
    discount: 연락받은 구매자 한 명에게 깎아 준 돈(원)
    buyers: 산 사람의 ID가 든 파일, 표 또는 리스트. 손대지 않은 주문 파일도 됩니다.
        표에 결과 열(label)이 있으면 생략합니다.
    period, date: 셀 기간 ("2026-04-01", "2026-04-30")과 날짜 열. 두 날 모두 기간에 듭니다. False이면 모두 셉니다.
    exclude, order, amount, reversal, guests: read_orders와 같습니다. amount=False이면 금액은 보지 않습니다.
    control, treated: 집단 열에서 대조군인 값과, 여러 집단 가운데 판정할 값
    by: 도중에 배정 비율이 바뀌었을 때, 값마다 따로 비교한 뒤 합칠 열
    planned: 계획한 대조군의 비율. 파일이 이와 어긋나면 판정하지 않습니다.
    churn: 이탈을 막는 캠페인이면 True. buyers에 떠난 고객을, purchase_value에 붙잡은 한 명의 가치를 넣습니다.
    나머지는 read_predictions와 같고, 물음이 나올 때만 적습니다.
    """
    source = source.workbook if isinstance(source, ContactList) else source
    inquiry = Inquiry.of(campaign_result, locals())
    prices = given_prices(inquiry)
    counted = count(source, buyers, inquiry)
    experiment = priced(counted, prices, inquiry)

    facts = {"name": counted.name, "counted": counted, "totals": comparable(counted.counts).sum()}
    facts |= {"experiment": experiment, "in_money": isinstance(experiment, ExperimentInMoney)}
    sentences = paragraphs(render("verdict.txt", **facts, has_a_plan=planned is not None))
    image = image_source(picture(experiment).png)
    html = render("campaign.html", **facts, advice=sentences, warnings=[], notes=inquiry.notes, picture=image)
    saved = save_page(html, path, f"{Path(counted.name).stem}_결과", overwrite=overwrite)
    return CampaignResult(saved, sentences, [], *experiment.uplift, *experiment.profit, experiment.verdict, experiment)
