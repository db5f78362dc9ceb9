"""Runs a lesson's code in this process, so that a test can read its variables and what it drew."""

import ast
import contextlib
import io
import linecache
import os
import re
import sys
import tempfile
from dataclasses import dataclass, field
from functools import cache
from unittest import mock

import matplotlib
import matplotlib.pyplot as plt
import pandas as pd
from IPython.display import display

from clf_course.questions import bank
from tools.lessons import lesson_paths, read


@dataclass
class Lesson:
    folder: tempfile.TemporaryDirectory
    names: dict = field(default_factory=lambda: {"display": display, "__name__": "__main__"})
    values: list = field(default_factory=list)  # (source, last value) of each code cell
    after: dict = field(default_factory=dict)  # cell id: the variables as that cell left them
    printed: dict = field(default_factory=dict)  # cell id: what it printed
    solved: dict = field(default_factory=dict)  # question id: what its model solution printed
    style: dict = field(default_factory=dict)  # rcParams as the lesson left them

    def shown(self, text):
        """The last value of the first cell whose source holds `text`."""
        return next(value for source, value in self.values if text in source)

    def execute(self, source, names=None):
        """Run one cell. Returns its last value and what it printed."""
        names = self.names if names is None else names
        file = f"<cell {hash(source)}>"
        linecache.cache[file] = (len(source), None, source.splitlines(keepends=True), file)  # as IPython does
        body = ast.parse(source).body
        last = body.pop().value if body and isinstance(body[-1], ast.Expr) else ast.Constant(None)
        with contextlib.chdir(self.folder.name), contextlib.redirect_stdout(io.StringIO()) as printed:
            exec(compile(ast.Module(body, []), file, "exec"), names)
            value = eval(compile(ast.fix_missing_locations(ast.Expression(last)), file, "eval"), names)
        return value, printed.getvalue()


def copied(names):
    """So that code which adds a column to a table leaves the original alone."""
    return {name: value.copy() if isinstance(value, pd.DataFrame) else value for name, value in names.items()}


def exercise_in(cell):
    """The id of the question that the learner answers in this cell."""
    return re.search(r'check\("(.+?)"', cell.source)[1] if "exercise" in cell.metadata.get("tags", []) else None


@contextlib.contextmanager
def fresh_matplotlib():
    """As in a new kernel: no Korean font until the code imports koreanize_matplotlib."""
    plt.switch_backend("agg")
    for name in ("koreanize_matplotlib", "koreanize_matplotlib.koreanize_matplotlib"):
        sys.modules.pop(name, None)
    with matplotlib.rc_context():
        matplotlib.rcdefaults()
        yield
    plt.close("all")


def run_cells(cells, solution_of):
    """As a learner who runs every cell, and pastes `solution_of(question id)` under each exercise."""
    lesson = Lesson(tempfile.TemporaryDirectory(ignore_cleanup_errors=True))
    with fresh_matplotlib(), mock.patch.object(plt, "show"), mock.patch.dict(os.environ):
        for cell in cells:
            value, lesson.printed[cell.id] = lesson.execute(cell.source)
            lesson.values.append((cell.source, value))
            lesson.after[cell.id] = copied(lesson.names)
            if key := exercise_in(cell):
                lesson.solved[key] = lesson.execute(solution_of(key))[1]
        lesson.style = dict(matplotlib.rcParams)
    return lesson


def code_cells(notebook):
    return [cell for cell in notebook.cells if cell.cell_type == "code"]


@cache
def _run(number, changes):
    cells = code_cells(read(*lesson_paths([number])))
    for old, new in changes:
        assert any(old in cell.source for cell in cells), f"{old!r} is not in lesson {number}"
        for cell in cells:
            cell.source = cell.source.replace(old, new)
    return run_cells(cells, lambda key: "" if changes else bank.question(key).code)


def run(number, changes=None):
    """Lesson `number` ("06"), solved. Or else unsolved, with each key of `changes` replaced as a learner might."""
    return _run(number, tuple((changes or {}).items()))
