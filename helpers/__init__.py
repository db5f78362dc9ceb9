"""분류 모델 평가 강의의 도구입니다. `__all__`에 없는 이름과 밑줄로 시작하는 이름은 예고 없이 바뀔 수 있습니다."""

from . import plots, sliders
from ._explore import explore
from ._input.bundled import load_repurchase, load_soybean, load_wilt
from ._input.errors import InputError
from ._input.predictions import read_predictions
from ._numbers.delong import auc_interval, compare_auc
from ._numbers.thresholds import threshold_table
from ._surfaces.exercises import check
from ._surfaces.report import make_report
from ._surfaces.upload import Upload

__all__ = [
    "InputError",
    "Upload",
    "auc_interval",
    "check",
    "compare_auc",
    "explore",
    "load_repurchase",
    "load_soybean",
    "load_wilt",
    "make_report",
    "plots",
    "read_predictions",
    "sliders",
    "threshold_table",
]
