"""내 데이터로 15강의 단계를 밟는 숙제 노트북을 만듭니다. 노트북 하나에 도구와 데이터가 모두 들어갑니다."""

import argparse
import hashlib
import json
import sys
from pathlib import Path
from typing import Any

import nbformat
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from clf_course.files import cause, write_whole
from clf_course.portable import COLAB_INSTALL, unpacking_cells
from clf_course.questions import bank, homework
from clf_course.questions.homework import as_text
from clf_course.questions.homework_steps import ANSWER_NAMES
from clf_course.questions.kinds import Choice
from helpers.errors import InputError

from .assignment import CLOSING, OWN_QUESTIONS, REPORT, SPEC_FILE, TABLE_FILE
from .homework_table import REPEATS, HomeworkTable, read_homework_table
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


def _build(options: argparse.Namespace) -> None:
    out: Path = options.out.expanduser()
    if out.suffix != ".ipynb":
        raise InputError(f"--out에는 .ipynb로 끝나는 파일 이름을 적어 주세요. 받은 값: {out}")
    if options.quiz and not options.questions:
        raise InputError("--quiz를 쓰려면 --questions에 문제 파일을 적어 주세요.")
    table = read_homework_table(options.data, options.label, options.positive, options.drop, options.keep)
    questions = read_questions(options.questions) if options.questions else []
    notebook = homework_notebook(table, questions, out.stem, options.quiz)
    try:
        write_whole(out, nbformat.writes(notebook).encode())
    except OSError as error:
        raise InputError(f"'{out}'에 저장하지 못했습니다. {cause(error)}") from None
    print(f"숙제를 만들었습니다: {out} (단계 {len(ANSWER_NAMES)}개, 강사의 문제 {len(questions)}개)")
    print(f"양성은 '{table.label}' 열의 {table.positive!r}입니다.")
    print(f"이 노트북에는 데이터 {len(table.frame):,}행이 들어 있습니다. 든 열: {', '.join(table.frame.columns)}")
    if table.left_out:
        print(f"넣지 않은 열: {', '.join(table.left_out)}")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python start.py homework", description=__doc__)
    parser.add_argument("data", metavar="데이터", help="한 행에 한 사람씩 든 CSV나 엑셀 파일")
    parser.add_argument("--label", required=True, metavar="열", help="두 가지 값이 든 정답 열")
    parser.add_argument("--positive", metavar="값", help="찾으려는 쪽의 값. 1/0이나 예/아니오라면 생략합니다")
    for option, meaning in (("--drop", "뺄"), ("--keep", "물음을 받고도 넣을")):
        parser.add_argument(option, action="append", default=[], metavar="열", help=f"{meaning} 열, 또는 {REPEATS}")
    parser.add_argument("--questions", metavar="문제", help="docs/questions_template.csv 모양의 파일")
    parser.add_argument("--quiz", action="store_true", help="그 문제를 정답을 알려 주지 않는 퀴즈로 냅니다")
    parser.add_argument("--out", required=True, type=Path, metavar="파일.ipynb")
    try:
        _build(parser.parse_args())
    except InputError as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()
