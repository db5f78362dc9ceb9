"""What a homework notebook calls, and what is read from it when it comes back."""

import json
import re
from numbers import Real
from zipfile import ZipFile

import numpy as np
import pandas as pd

from clf_course.questions import bank, homework
from clf_course.questions.kinds import Choice
from clf_course.tutor.asking import help_box
from clf_course.tutor.entries import Item
from clf_course.tutor.history import save
from clf_course.tutor.keeping import hand_in_box, remember, show_carrying
from clf_course.tutor.marking import letter, question_back
from clf_course.tutor.output import show_controls

from .quiz import sheet_item

SPEC_FILE, TABLE_FILE = "homework.json", "homework.csv"
# Notebooks that are already out are read by these words.
OWN_QUESTIONS, CLOSING = "## 강사의 문제", "## 제출하기"
REPORT = """## 보고하기

이 셀을 두 번 눌러, 팀장에게 보낼 세 문장을 적으세요.
명단의 성적과 기준선, 놓치는 몫, 그리고 명단을 만드는 날에는 알 수 없을 것 같은 열이 있었는지를 담습니다."""


def open_homework(files: ZipFile) -> pd.DataFrame:
    """숙제의 문제를 준비하고 표를 돌려줍니다."""
    spec = json.loads(files.read(SPEC_FILE))
    texts = dict.fromkeys(spec["table"]["texts"], str)
    table = pd.read_csv(files.open(TABLE_FILE), dtype=texts, keep_default_na=False, na_values=[""], encoding="utf-8")
    homework.register(spec, table.copy)
    show_controls(show_carrying("숙제를 준비했습니다.", "homework", lambda _: False, remember(spec)), "준비한 숙제가")
    return table.copy()


def as_typed(answer: object) -> object:
    """숫자를 답 칸에 적은 것처럼 읽게 합니다. %p를 묻는 문제의 2.5는 2.5%p입니다."""
    return np.format_float_positional(float(answer), 10, trim="-") if isinstance(answer, Real) else answer


def hints(question_id: str) -> None:
    """강사가 낸 문제의 힌트와 풀이 단추를 띄웁니다."""
    show_controls([help_box(Item(question_id), bank.INSTRUCTORS[question_id])], "힌트와 풀이 단추가")


def save_answer(question_id: str, answer: object) -> None:
    """퀴즈의 답을 저장합니다. 정답 여부는 알려 주지 않고, 마지막 답으로 채점합니다."""
    question, text = bank.question(question_id), str(as_typed(answer))
    item = sheet_item(next(sheet for sheet in homework.sheets() if question_id in sheet.ids), question_id)
    raw = letter(text) if isinstance(question, Choice) else [text]
    if answer is ...:
        unclear = "점 세 개(...) 자리에 답을 적고 셀을 다시 실행하세요."
    elif isinstance(question, Choice):
        unclear = "" if raw in question.options else "보기의 글자를 적어 주세요."
    else:
        unclear = question_back([text], getattr(question, "unit", ""))
    said = f"{unclear} 이 답은 저장하지 않았습니다." if unclear else f"저장한 답: {text}{save(item, raw)}"
    show_controls(show_carrying(homework.as_text(said), question_id, item.__eq__), "저장한 답이")


def hand_in() -> None:
    """이름을 적고 제출할 기록 파일을 만드는 칸을 띄웁니다."""
    show_controls([hand_in_box()], "제출 칸이")


def written_report(notebook: bytes) -> str:
    """The learner's own words between the last step and the next heading of ours."""
    try:
        cells = [(cell["cell_type"], "".join(cell["source"])) for cell in json.loads(notebook)["cells"]]
        last_step = min(at for at, (_, text) in enumerate(cells) if re.search(r'"H[0-9a-f]{6}-8"', text))
    except (ValueError, KeyError, TypeError):
        return ""
    words = "\n".join(text for kind, text in cells[last_step:] if kind == "markdown")
    words = words.partition(OWN_QUESTIONS)[0].partition(CLOSING)[0]
    for line in REPORT.splitlines():
        words = words.replace(line, "")
    return words.strip()
