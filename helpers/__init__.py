"""분류 모델 평가 강의의 도구입니다. 노트북이 쓰는 이름은 모두 여기서 가져옵니다.

계산이 궁금하면 metrics.py(임곗값 표), intervals.py(신뢰구간), experiment.py(증분과 대조군)를 열어 보세요.
그림은 plots/, 슬라이더는 sliders/에 있습니다. 문제 상자와 캠페인 도구는 옆의 clf_course 패키지에 있습니다.
`__all__`에 없는 이름은 예고 없이 바뀔 수 있습니다.
"""

import re
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:  # Editors and mypy read these lines. At run time they are the list of names, and of their homes.
    from clf_course.campaign.form.box import report_form as report_form
    from clf_course.campaign.form.upload import Upload as Upload
    from clf_course.campaign.lists.contacts import contact_list as contact_list
    from clf_course.campaign.orders.read import read_orders as read_orders
    from clf_course.campaign.reader.predictions import read_predictions as read_predictions
    from clf_course.campaign.report.make import make_report as make_report
    from clf_course.campaign.verdict.result import campaign_result as campaign_result
    from clf_course.classroom.board.joining import join_class as join_class
    from clf_course.classroom.quiz import quiz as quiz
    from clf_course.classroom.summary import class_summary as class_summary
    from clf_course.tutor.asking import ask as ask
    from clf_course.tutor.checking import check as check
    from clf_course.tutor.drills import practice as practice
    from clf_course.tutor.standing import progress as progress
    from helpers import plots as plots
    from helpers import sliders as sliders
    from helpers.data import data_file as data_file
    from helpers.data import load_donors as load_donors
    from helpers.data import load_repurchase as load_repurchase
    from helpers.data import load_soybean as load_soybean
    from helpers.data import load_wilt as load_wilt
    from helpers.errors import InputError as InputError
    from helpers.experiment import control_size as control_size
    from helpers.intervals import auc_interval as auc_interval
    from helpers.intervals import compare_auc as compare_auc
    from helpers.metrics import threshold_table as threshold_table
    from helpers.sliders.explorer import explore as explore
else:
    _SOURCE = Path(__file__).read_text(encoding="utf-8")
    _HOMES = {name: home for home, name in re.findall(r"from ([\w.]+) import (\w+) as", _SOURCE)}
    __all__ = sorted(_HOMES)

    def __getattr__(name: str) -> object:
        """Each name is imported on first use, so the launcher and a lesson pay only for their own."""
        if name not in _HOMES:
            raise AttributeError(f"helpers에는 {name!r}이(가) 없습니다. 있는 이름: {', '.join(__all__)}")
        home = _HOMES[name]
        return import_module(f"helpers.{name}") if home == "helpers" else getattr(import_module(home), name)

    def __dir__() -> list[str]:
        return __all__
