"""A homework notebook: lesson 15's steps on an instructor's table, and their own questions."""

import hashlib
import json
from pathlib import Path
from typing import Any

import nbformat
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from clf_course.files import saving, write_whole
from clf_course.portable import COLAB_INSTALL, unpacking_cells
from clf_course.questions import bank, homework
from clf_course.questions.homework import as_text
from clf_course.questions.homework_steps import ANSWER_NAMES
from clf_course.questions.kinds import Choice
from helpers.errors import InputError

from .assignment import CLOSING, OWN_QUESTIONS, REPORT, SPEC_FILE, TABLE_FILE
from .homework_table import HomeworkTable, read_homework_table
from .lists import read_questions

_OPENING = """# {title}

15강에서 한 일을 새 표로 해 봅니다. 표는 {rows:,}행입니다.
정답 열은 **{label}**, 찾으려는 쪽(양성)은 **{positive}**입니다.

**이 노트북 안에 데이터가 들어 있습니다.** 강사가 정한 곳 밖으로 보내거나 공개하지 마세요.

위에서부터 Shift+Enter로 실행하고, 점 세 개(`...`) 자리에 코드를 적으세요. 필요한 함수는 직접 `import`합니다."""
_SETUP = f"""from helpers import frontend

if frontend.current().is_alone:  # Colab
    {COLAB_INSTALL}

import koreanize_matplotlib  # 그림에 한글이 나오게 합니다
import pandas as pd

from clf_course.classroom.assignment import as_typed, hand_in, hints, open_homework, save_answer
from helpers import ask, check, join_class

table = open_homework(course_files)"""
_EXAMPLES = {"비율": '41%라면 0.41이나 "41%"로', "%p": '"1.5%p"처럼 따옴표와 함께'}
_HANDING_IN = """이 노트북을 저장해 파일 이름에 내 이름을 넣어 내세요.
Colab에서는 파일 → 다운로드 → .ipynb입니다. 출력은 지우지 않습니다.
강사가 기록 파일도 내라고 했다면 아래 칸에서 만듭니다. 보고하는 세 문장은 노트북에만 남습니다."""


def _question_cells(key: str, is_quiz: bool) -> list[NotebookNode]:
    """The answer is written in a cell: one given in a box would not follow the notebook to another computer."""
    question = bank.question(key)
    lines, example = [f"### {key.partition('-')[2]}번", question.text], "0.41, 41/100처럼 숫자나 식으로"
    if isinstance(question, Choice):
        lines += [f"**{letter}.** {as_text(option)}" for letter, option in question.options.items()]
        example = '"A"처럼 보기의 글자를 따옴표와 함께'
    elif unit := getattr(question, "unit", ""):
        example = _EXAMPLES.get(unit, f"{unit} 단위의 숫자만")
    calls = f'save_answer("{key}", answer)' if is_quiz else f'check("{key}", as_typed(answer))\nhints("{key}")'
    starter = f"answer = ...  # {example} 적습니다\n{calls}"
    return [new_markdown_cell("\n\n".join(lines)), new_code_cell(starter)]


def _cells(sheet: homework.Sheet, table: HomeworkTable, files: dict[str, bytes]) -> list[NotebookNode]:
    words = {"title": sheet.title, "label": table.label, "positive": table.positive}
    opening = _OPENING.format(rows=len(table.frame), **{name: as_text(str(word)) for name, word in words.items()})
    cells = [new_markdown_cell(opening), *unpacking_cells(files), new_code_cell(_SETUP), new_code_cell("table.head()")]
    for key, names in zip(sheet.steps, ANSWER_NAMES, strict=True):
        task = bank.INSTRUCTORS[key]
        starter = "\n".join([*(f"{name} = ..." for name in names.split()), task.code.splitlines()[-1]])
        cells += [new_markdown_cell(f"## {task.title}"), new_code_cell(f'ask("{key}")'), new_code_cell(starter)]
    cells += map(new_markdown_cell, [REPORT, OWN_QUESTIONS] if sheet.questions else [REPORT])
    for key in sheet.questions:
        cells += _question_cells(key, bool(sheet.quiz))
    return [*cells, new_markdown_cell(f"{CLOSING}\n\n{_HANDING_IN}"), new_code_cell("hand_in()")]


def homework_notebook(table: HomeworkTable, questions: list[dict[str, Any]], title: str, quiz: bool) -> NotebookNode:
    content = table.frame.to_csv(index=False, lineterminator="\n").encode()
    numbers = table.frame.select_dtypes("number")
    about = {
        "label": table.label,
        "positive": table.positive,
        "texts": [name for name in table.frame.columns if name not in numbers],
        "blanks": bool(numbers.isna().any(axis=None)),
        "doubtful": table.doubtful,
        "digest": hashlib.sha256(content).hexdigest(),
    }
    spec = {"title": title, "quiz": title if quiz else "", "table": about, "questions": questions}
    cells = _cells(homework.register(spec), table, {SPEC_FILE: json.dumps(spec).encode(), TABLE_FILE: content})
    kernel = {"display_name": "Python 3", "language": "python", "name": "python3"}
    notebook: NotebookNode = new_notebook(cells=cells, metadata={"kernelspec": kernel})
    return notebook


def make_homework(
    data: str, label: str, positive: str | None, drop: list[str], keep: list[str], questions: str, quiz: bool, out: str
) -> str:
    """내 데이터로 15강의 단계를 밟는 숙제 노트북을 만듭니다. 노트북 하나에 도구와 데이터가 모두 들어갑니다."""
    path = Path(out).expanduser()
    if path.suffix != ".ipynb":
        raise InputError(f"--out에는 .ipynb로 끝나는 파일 이름을 적어 주세요. 받은 값: {path}")
    if quiz and not questions:
        raise InputError("--quiz를 쓰려면 --questions에 문제 파일을 적어 주세요.")
    table = read_homework_table(data, label, positive, drop, keep)
    asked = read_questions(questions) if questions else []
    with saving(f"'{path}'에"):
        write_whole(path, nbformat.writes(homework_notebook(table, asked, path.stem, quiz)).encode())
    return (
        f"숙제를 만들었습니다: {path} (단계 {len(ANSWER_NAMES)}개, 강사의 문제 {len(asked)}개)\n"
        f"양성은 '{table.label}' 열의 {table.positive!r}입니다.\n"
        f"이 노트북에는 데이터 {len(table.frame):,}행이 들어 있습니다. 든 열: {', '.join(table.frame.columns)}"
    ) + (f"\n넣지 않은 열: {', '.join(table.left_out)}" if table.left_out else "")
