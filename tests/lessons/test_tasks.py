"""Code that the learner writes: every right way passes, nothing wrong does, and none of it needs the course.

spoilers.py spoils every model solution in the ordinary ways. attempts/lessonNN.py adds other right ways, and mistakes
of one question alone: ATTEMPTS = {question id: [(finding, code), ...]}, where the finding of right code is "right".
"""

import re
from importlib import import_module
from importlib.util import find_spec

import numpy as np
import pandas as pd
import pytest
import standalone
from attempts import assistant
from marked import exercise_cell, marked
from matplotlib.axes import Axes
from prose import module_of
from spoilers import own_part, spoiled

from clf_course.questions import bank
from clf_course.questions.judges import FINDINGS, chart
from clf_course.questions.kinds import Task
from clf_course.tutor import slips
from tools.lessons import lesson_paths

WITH_CODE = [path for path in lesson_paths() if path.name[:2] not in ("11", "12", "13", "14")]
TASKS = [key for key, question in bank.questions().items() if isinstance(question, Task)]
ALLOWED = {"pandas", "numpy", "matplotlib", "koreanize_matplotlib", "seaborn", "ipywidgets", "sklearn"}
# Spoilers that change the result and leave it right, by a pattern of the change.
STILL_RIGHT = {
    "00-5": "stratify",  # with this seed the shares come out equal all the same
    "07-6": "100",  # a rate in percent
    "08-7": "^RandomForest",  # any model may be recalibrated
    "09-7": "cv=folds",  # any five folds
    "16-3": "stratify",  # the split is the learner's own
}


def attempts(key):
    module = f"attempts.lesson{key[:2]}"
    written = import_module(module).ATTEMPTS.get(key, []) if find_spec(module) else []
    return [*written, *(("right", code) for code in assistant.SOLUTIONS.get(key, ()))]


def contents(made):
    """What a result holds, to tell whether a spoiler changed it."""
    if isinstance(made, list | tuple):
        return [contents(part) for part in made]
    if isinstance(made, Axes):
        drawn = chart(made)
        return contents([*drawn.curves, drawn.bars, drawn.cells, bool(drawn.xlabel and drawn.ylabel)])
    if isinstance(made, pd.DataFrame | pd.Series | dict):
        return pd.DataFrame([made] if isinstance(made, dict) else made).to_json()
    return repr(made) if made is None or hasattr(made, "fit") else np.asarray(made, dtype=float).round(9).tolist()


def fault_in_marking(key, result, solved, edits, true_findings):
    if result.finding == "error":
        is_the_learners = not result.given or len(slips.failing_lines(result.error)) == 2
        return "" if is_the_learners else f"the judge broke: {result.error!r}"
    if result.finding != "right":
        return "" if re.fullmatch(true_findings, result.finding) else f"is blamed on {result.finding}"
    if key in STILL_RIGHT and re.search(STILL_RIGHT[key], edits):
        return ""
    only_renames = re.search("mislabelled|names_", true_findings)
    return "passes" if only_renames or contents(result.given[0]) != contents(solved.given[0]) else ""


@pytest.mark.slow  # refresh runs it too, for the lessons that it is given
@pytest.mark.parametrize("key", TASKS)
def test_right_code_passes_and_a_mistake_that_is_named_was_made(key):
    task, cell = bank.question(key), exercise_cell(key).source
    (check_line,) = re.findall(r"(?m)^check\(.*", cell)
    assert check_line in task.code.splitlines(), f"{module_of(key)}: code에도 노트북과 같은 {check_line}을 적어 주세요."
    solution = own_part(task.code, cell)
    solved, found, faults = marked(key, solution), [], []
    assert solved.finding == "right", f"{module_of(key)}: code가 judge를 통과하도록 고쳐 주세요({solved.finding})."
    for edits, code, true_findings in spoiled(solution, solved.names):
        result = marked(key, code)
        found.append(result.finding)
        if fault := fault_in_marking(key, result, solved, edits, true_findings):
            faults.append(f"{edits}: {fault}")
    for finding, code in attempts(key):
        result = marked(key, f"{code}\n{check_line}")
        found.append(result.finding)
        if result.finding != finding:
            faults.append(f"{code}: {result.error or result.finding}, not {finding}")
    assert not faults, (
        f"{module_of(key)}: 모범 풀이를 아래처럼 바꾸면 잘못 채점합니다. judge를 고쳐 주세요"
        "(docs/maintaining.md의 '표, 모델, 그림을 채점하는 문제').\n" + "\n".join(faults)
    )
    unworded = set(found) - {"right", "error", "empty_chart", *FINDINGS, *task.mistakes}
    assert not unworded, f"{module_of(key)}: mistakes에 {unworded}의 안내를 적어 주세요."
    unmade = set(task.mistakes) - set(found)
    assert not unmade, f"tests/lessons/attempts/lesson{key[:2]}.py: {key}에 {unmade}의 실수를 하는 코드를 적어 주세요."


@pytest.mark.parametrize("path", WITH_CODE, ids=lambda path: path.stem)
def test_examples_and_solutions_run_without_the_course(path):
    codes = list(standalone.sources(path))
    assert set(re.findall(r"(?m)^(?:from|import) (\w+)", "\n".join(codes))) <= ALLOWED
    standalone.run_alone(codes)
