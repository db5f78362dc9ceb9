"""What a homework notebook calls. Its files lie beside the unpacked course."""

import json
from pathlib import Path
from typing import Any

import pandas as pd

from clf_course.questions import homework
from clf_course.tutor import drive
from clf_course.tutor.carrying import remember, show_carrying
from clf_course.tutor.handing_in import hand_in_box
from clf_course.tutor.output import show_controls

from .quiz import sheet_items, show_quiz

SPEC_FILE, TABLE_FILE = "homework.json", "homework.csv"


def _spec(folder: str) -> dict[str, Any]:
    return dict(json.loads(Path(folder, SPEC_FILE).read_bytes()))


def open_homework(folder: str) -> pd.DataFrame:
    """숙제의 문제를 준비하고 표를 돌려줍니다."""
    spec = _spec(folder)

    def table() -> pd.DataFrame:
        texts = dict.fromkeys(spec["table"]["texts"], str)
        return pd.read_csv(Path(folder, TABLE_FILE), dtype=texts, keep_default_na=False, na_values=[""])

    homework.register(spec, table)
    hidden = show_carrying("숙제를 준비했습니다.", "homework", lambda _: False, remember(spec))
    show_controls([hidden, *drive.offer(only_once=True)], "준비한 숙제가")
    return table()


def homework_quiz(folder: str) -> None:
    """강사의 문제를 퀴즈로 냅니다."""
    spec = _spec(folder)
    ids = homework.register(spec).questions
    show_quiz(spec["quiz"], None, lambda name: sheet_items(spec["quiz"], name, ids), remember(spec))


def hand_in() -> None:
    """이름을 적고 제출할 기록 파일을 만드는 칸을 띄웁니다."""
    show_controls([hand_in_box()], "제출 칸이")
