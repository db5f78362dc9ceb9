"""Learners keep their copies of every release: each must run, with its printed solutions, on today's packages."""

import ast
import re
import subprocess

import nbformat
import pytest
from nbformat import v4
from prose import output_text
from running import exercise_in

from tools.lessons import ROOT, execute

RELEASE = "b7104b5"


def git(*arguments):
    done = subprocess.run(["git", *arguments], cwd=ROOT, capture_output=True, encoding="utf-8")
    if done.returncode:
        pytest.skip(f"git 기록에서 {RELEASE}을 읽지 못했습니다: {done.stderr}")
    return done.stdout


def released_lesson(number):
    names = git("ls-tree", "--name-only", RELEASE, "notebooks/").split()
    (name,) = (name for name in names if name.startswith(f"notebooks/{number:02}_"))
    return nbformat.reads(git("show", f"{RELEASE}:{name}"), 4)


def released_solutions(number):
    """The `code` of each question, read from that release's source without running it."""
    tree = ast.parse(git("show", f"{RELEASE}:questions/lesson{number:02}.py"))
    named = {ast.unparse(node.targets[0]): node.value for node in tree.body if isinstance(node, ast.Assign)}
    values = [node.value for node in ast.walk(tree) if isinstance(node, ast.keyword) and node.arg == "code"]
    codes = [ast.literal_eval(named.get(ast.unparse(value), value)) for value in values]
    return {re.search(r'check\("(.+?)"', code)[1]: code for code in codes}


@pytest.mark.slow
@pytest.mark.parametrize("number", range(15))
def test_a_released_lesson_runs_and_its_solutions_pass(number):
    notebook, solutions, cells = released_lesson(number), released_solutions(number), []
    for cell in notebook.cells:
        key = exercise_in(cell)
        cells += [cell, v4.new_code_cell(solutions[key])] if key else [cell]
    notebook.cells = cells
    execute(notebook)

    verdicts = re.findall(r"\[(정답|다시 보기|풀기 전|확인 필요)\]", "\n".join(map(output_text, cells)))
    assert solutions and verdicts == ["풀기 전", "정답"] * len(solutions)
    assert not any(output.get("name") == "stderr" for cell in cells for output in cell.get("outputs", []))
