"""임곗값이 아닌 것을 움직여 보는 슬라이더입니다. 셀의 마지막 줄에 둡니다."""

from .demos.metrics import beta, classes, positive_share
from .demos.purchase_value import purchase_value
from .demos.ranking import distortion, separation
from .demos.simulations import control_size, sample_size
from .demos.timeline import timeline
from .widget import show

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
