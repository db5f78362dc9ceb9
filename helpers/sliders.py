"""임곗값이 아닌 것을 움직여 보는 슬라이더입니다. 셀의 마지막 줄에 둡니다."""

from numpy.typing import ArrayLike

from ._input.arrays import as_cases
from ._pictures.demos.beta import beta_frames
from ._pictures.demos.separation import separation_frames
from ._pictures.demos.share import share_frames
from ._surfaces.widget import Slider

__all__ = ["beta", "positive_share", "separation"]


def positive_share() -> Slider:
    """가상의 고객 가운데 구매자의 비율을 바꾸며 더미 모델의 정확도를 봅니다."""
    return Slider(share_frames())


def beta(y_true: ArrayLike, y_score: ArrayLike) -> Slider:
    """베타를 바꾸며 F-베타가 가장 높은 임곗값을 봅니다."""
    return Slider(beta_frames(*as_cases(y_true, y_score)))


def separation() -> Slider:
    """가상의 두 점수 분포 사이의 간격을 바꾸며 ROC 곡선과 AUC를 봅니다."""
    return Slider(separation_frames())
