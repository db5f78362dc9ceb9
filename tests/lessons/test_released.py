"""Learners keep their copies of every release: each must run, with its printed solutions, on today's packages."""

import json
import re
import shutil
import subprocess
import sys

import nbformat
import pytest
from running import code_cells, run_cells

from tools.lessons import ROOT

RELEASE = "515d8e9"
SHOWN_IN_A_NOTEBOOK = (
    "error::UserWarning",
    "error::FutureWarning",
    "error::RuntimeWarning",
    "error::DeprecationWarning:__main__",
)
LIST_SOLUTIONS = """
import json
from clf_course.questions import bank
print(json.dumps({key: getattr(question, "code", "") for key, question in bank.questions().items()}))
"""


def git(*arguments):
    done = subprocess.run(["git", *arguments], cwd=ROOT, capture_output=True, encoding="utf-8")
    if done.returncode:
        pytest.skip(f"git 기록에서 {RELEASE}을 읽지 못했습니다: {done.stderr}")
    return done.stdout


def released_lesson(number):
    names = git("ls-tree", "--name-only", RELEASE, "notebooks/").split()
    (name,) = (name for name in names if name.startswith(f"notebooks/{number:02}_"))
    return nbformat.reads(git("show", f"{RELEASE}:{name}"), 4)


@pytest.fixture(scope="module")
def solutions(tmp_path_factory):
    """The `code` of each question, as that release's own packages give it."""
    folder = tmp_path_factory.mktemp("release")
    git("archive", "--format=zip", f"--output={folder / 'release.zip'}", RELEASE, "clf_course", "helpers", "data")
    shutil.unpack_archive(folder / "release.zip", folder)
    printed = subprocess.check_output([sys.executable, "-c", LIST_SOLUTIONS], cwd=folder, encoding="utf-8")
    return json.loads(printed)


def verdicts(printed):
    return re.findall(r"\[(정답|다시 보기|풀기 전|확인 필요)\]", printed)


@pytest.mark.slow
@pytest.mark.filterwarnings(*SHOWN_IN_A_NOTEBOOK)
@pytest.mark.parametrize("number", range(18))
def test_a_released_lesson_runs_and_its_solutions_pass(number, solutions, capsys, caplog):
    lesson = run_cells(code_cells(released_lesson(number)), solutions.get)
    assert lesson.solved and verdicts("".join(lesson.printed.values())) == ["풀기 전"] * len(lesson.solved)
    assert all(verdicts(printed) == ["정답"] for printed in lesson.solved.values()), lesson.solved
    assert (capsys.readouterr().err, caplog.text) == ("", "")
