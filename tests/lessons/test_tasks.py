"""Code that the learner writes: every right way passes, each usual mistake is named, and none of it needs the course.

attempts/lessonNN.py has ATTEMPTS = {question id: [(finding, code), ...]}, where the finding of right code is "right".
Each is run in place of the model solution, after the model solutions of the steps before it.
"""

import contextlib
import re
import sys
from importlib import import_module

import matplotlib
import matplotlib.pyplot as plt
import pytest
import standalone
from running import copied, exercise_in, run_solved

from clf_course.questions import bank
from clf_course.questions.judges import FINDINGS
from clf_course.questions.kinds import Task
from clf_course.tutor.tasks import mark_task
from tools.lessons import lesson_paths, read
from tools.lessons.recipes import is_example

WITH_CODE = [path for path in lesson_paths() if path.name[:2] not in ("11", "12", "13", "14")]
TASKS = [key for key, question in bank.questions().items() if isinstance(question, Task)]
ALLOWED = {"pandas", "numpy", "matplotlib", "koreanize_matplotlib", "seaborn", "ipywidgets", "sklearn"}


def attempts(key):
    return import_module(f"attempts.lesson{key[:2]}").ATTEMPTS[key]


@pytest.mark.parametrize("key", TASKS)
def test_three_right_ways_and_every_named_mistake_are_tried(key):
    findings = [finding for finding, _ in attempts(key)]
    assert findings.count("right") >= 2, "besides the model solution"
    assert len(set(findings) - {"right"}) >= 2
    assert set(bank.question(key).mistakes) <= set(findings) <= {"right", *FINDINGS, *bank.question(key).mistakes}


@pytest.mark.parametrize("key", TASKS)
def test_each_attempt_gets_its_own_sentence(key):
    lesson, task = run_solved(key[:2]), bank.question(key)
    (cell,) = (cell for cell in read(lesson_paths([key[:2]])[0]).cells if exercise_in(cell) == key)
    (check_line,) = re.findall(r"(?m)^check\(.*", cell.source)
    assert check_line in task.code.splitlines()
    for finding, code in attempts(key):
        with matplotlib.rc_context(lesson.style), contextlib.ExitStack() as after:
            after.callback(plt.close, "all")
            _, printed = lesson.execute(f"{code}\n{check_line}", copied(lesson.after[cell.id]))
        wanted = mark_task(task, finding)
        assert f"[{wanted.status}] {wanted.message}" in printed, (finding, code)


@pytest.mark.parametrize("path", WITH_CODE, ids=lambda path: path.stem)
def test_a_lesson_has_its_rungs(path):
    cells, tasks = read(path).cells, [key for key in TASKS if key.startswith(path.name[:2])]
    is_project = path.name >= "15"
    assert any(map(is_example, cells)) and len(tasks) >= (5 if is_project else 2)
    assert is_project or any("## 직접 해 보기" in cell.source for cell in cells)
    assert is_project or all(cell.metadata["clf"]["recipe"] for cell in cells if is_example(cell))


@pytest.mark.parametrize("path", WITH_CODE, ids=lambda path: path.stem)
def test_examples_and_solutions_run_without_the_course(path, tmp_path):
    codes = list(standalone.sources(path))
    assert set(re.findall(r"(?m)^(?:from|import) (\w+)", "\n".join(codes))) <= ALLOWED
    standalone.run_alone(sys.executable, codes, tmp_path)
