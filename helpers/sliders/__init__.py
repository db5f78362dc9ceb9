"""임곗값이 아닌 것을 움직여 보는 슬라이더입니다. 셀의 마지막 줄에 둡니다."""

from numpy.typing import ArrayLike

from helpers.errors import InputError
from helpers.inputs import as_amount, as_cases, is_probability

from .demos.beta import beta_frames
from .demos.classes import class_frames
from .demos.control_size import control_size_frames
from .demos.distortion import distortion_frames
from .demos.purchase_value import purchase_value_frames
from .demos.sample_size import sample_size_frames
from .demos.separation import separation_frames
from .demos.share import share_frames
from .demos.timeline import timeline_frames
from .homemade import Homemade
from .widget import Slider

__all__ = [
    "beta",
    "classes",
    "control_size",
    "distortion",
    "positive_share",
    "purchase_value",
    "sample_size",
    "separation",
    "show",
    "timeline",
]


def positive_share() -> Slider:
    """가상의 고객 가운데 구매자의 비율을 바꾸며 더미 모델의 정확도를 봅니다."""
    return Slider(share_frames())


def beta(y_true: ArrayLike, y_score: ArrayLike, *, positive: object = None) -> Slider:
    """베타를 바꾸며 F-베타가 가장 높은 임곗값을 봅니다."""
    labels, scores = as_cases(y_true, y_score, positive)
    if not labels.any():
        raise InputError("y_true: 양성이 0개여서 F-베타의 꼭대기를 찾을 수 없습니다.")
    return Slider(beta_frames(labels, scores))


def separation() -> Slider:
    """가상의 두 점수 분포 사이의 간격을 바꾸며 ROC 곡선과 AUC를 봅니다."""
    return Slider(separation_frames())


def distortion(
    y_true: ArrayLike,
    y_score: ArrayLike,
    *,
    positive: object = None,
    contact_cost: float = 2_000,
    buyer_value: float = 20_000,
) -> Slider:
    """순서는 그대로 두고 확률을 부풀리거나 줄이며 보정 곡선, AUC, 이익을 봅니다.

    이익은 확률이 contact_cost / buyer_value 이상인 고객에게 연락해 계산합니다.
    """
    labels, scores = as_cases(y_true, y_score, positive)
    cost, value = as_amount(contact_cost, "contact_cost"), as_amount(buyer_value, "buyer_value")
    if not is_probability(scores):
        raise InputError("y_score: 0과 1 사이의 확률이어야 합니다. predict_proba 결과의 양성 열을 넣어 주세요.")
    if cost >= value:
        raise InputError(
            "buyer_value가 contact_cost보다 커야 합니다. 그렇지 않으면 누구에게 연락해도 남는 것이 없습니다."
        )
    return Slider(distortion_frames(labels, scores, cost, value))


def sample_size() -> Slider:
    """전환율이 30%인 가상의 명단을 몇 명씩 재는지 바꾸며 95% 윌슨 신뢰구간을 봅니다."""
    return Slider(sample_size_frames())


def classes(y_true: ArrayLike, y_pred: ArrayLike) -> Slider:
    """클래스(2가지부터 8가지까지) 가운데 하나를 양성으로 골라 혼동행렬을 네 칸으로 접어 봅니다."""
    return Slider(class_frames(y_true, y_pred))


def control_size() -> Slider:
    """전환율이 1.8%에서 2.2%로 오르는 가상의 실험에서, 대조군의 크기를 바꾸며 증분의 구간과 검정력을 봅니다."""
    return Slider(control_size_frames())


def purchase_value(result: object) -> Slider:
    """campaign_result의 결과를 받아, 구매 한 건의 이익을 바꾸며 증분 이익과 판정을 봅니다."""
    if (experiment := getattr(result, "experiment", None)) is None:
        raise InputError("result에는 campaign_result가 돌려준 값을 넣어 주세요.")
    return Slider(purchase_value_frames(experiment))


def timeline(horizon: int = 30) -> Slider:
    """orders.csv에서 기준일을 옮기며, 특성이 되는 주문과 그 뒤 horizon일의 정답이 되는 주문을 봅니다."""
    if horizon not in range(7, 91):
        raise InputError(f"horizon에는 7부터 90까지의 날수를 적어 주세요. 받은 값: {horizon!r}")
    return Slider(timeline_frames(int(horizon)))


def show(slider: object, label: object) -> Homemade:
    """직접 만든 FloatSlider와 Label을 위아래로 보여 줍니다. 노트북을 저장하면 멈춘 그림으로 남습니다."""
    return Homemade(slider, label)
