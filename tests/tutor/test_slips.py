"""Broken code gets a Korean line beside Python's error, and opens the solution without counting as a miss."""

import numpy as np
import pandas as pd
import pytest
from boxes import Cell
from IPython.core.interactiveshell import InteractiveShell

from clf_course.tutor import checking, record
from helpers import InputError, ask, check


@pytest.fixture
def run_cell(capsys, monkeypatch, tmp_path):
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path / "ipython"))
    table = pd.DataFrame({"age": [1, 2], "job": ["a", "b"]})
    shell = InteractiveShell(user_ns={"check": check, "y": np.array([0, 1]), "table": table, "InputError": InputError})
    monkeypatch.setattr(checking, "get_ipython", lambda: shell)
    shell.events.register("post_run_cell", checking.help_with_error)

    def run(source):
        shell.run_cell(source, store_history=True)
        return capsys.readouterr().out

    yield run
    shell.restore_sys_module_state()


@pytest.mark.parametrize(
    ("source", "error", "words"),
    [
        ("def f(y):\n    return 94.9%", "SyntaxError", "2번째 줄: 코드에서 %는"),
        ("def f(y):\n    return max(y.mean(), 1 - y.mean()", "SyntaxError", "닫"),
        ("def f(y):\nreturn 1", "IndentationError", "빈칸 네 개"),
        ("def f(y):\n    a = 1\nreturn a", "SyntaxError", "빈칸 네 개"),
        ("def f(y):\n    return ... y.mean()", "SyntaxError", "점을 지우고"),
        ("a = ... / 2", "TypeError", "점을 지우고"),
        ("a = 3 ÷ 4", "SyntaxError", "나누기를 /"),
        ("a = y => 0.5", "SyntaxError", "부등호를 먼저"),
        ("a = y[y = 1]", "SyntaxError", "==를 씁니다"),
        ("a = (y = 1).sum()", "SyntaxError", "==를 씁니다"),
        ("a = sum(y = 1)", "TypeError", "==를 씁니다"),
        ("a = 4명", "SyntaxError", "단위를 지워"),
        ("a = 1,050", "SyntaxError", "쉼표를 넣지"),
        ("a = table[“age”]", "SyntaxError", "둥근 따옴표"),
        ("def f(y)\n    return 1", "SyntaxError", "콜론"),
        ("a = Table", "NameError", "table은(는) 있습니다"),
        ("a = roc_auc_score(y, y)", "NameError", "import하는 위쪽 셀"),
        ("a = table['Age']", "KeyError", ".columns"),
        ("a = table['age', 'job']", "KeyError", "두 겹"),
        ("a = table['job'].to_numpy().astype(float)", "ValueError", "get_dummies"),
    ],
)
def test_a_slip_is_explained_and_is_a_try_but_no_miss(run_cell, source, error, words):
    box = Cell(ask, "01-3")
    assert "def " not in box.click("풀이")
    python, ours = run_cell(f'{source}\n\n\ncheck("01-3", f)').split("[확인 필요]")
    assert error in python and words in ours
    assert "def " in box.click("풀이") and record.read().entries == []


def test_an_input_error_shows_its_message_and_no_source(run_cell):
    printed = run_cell("def f():\n    raise InputError('열이 ' + '없습니다')\nf()")
    assert printed.strip() == "InputError: 열이 없습니다"
