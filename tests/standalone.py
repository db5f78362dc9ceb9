"""A lesson's worked examples and model solutions, run as in an empty notebook where the course cannot be imported."""

import shutil
import sys
import tempfile
import warnings

import matplotlib.pyplot as plt
import pytest
from running import Lesson, exercise_in, fresh_matplotlib

from clf_course.questions import bank
from clf_course.questions.kinds import Task
from tools.lessons import ROOT, read
from tools.lessons.recipes import is_example, plain


def sources(path, solutions=True):
    for cell in read(path).cells:
        if is_example(cell):
            yield plain(cell.source)
        elif solutions and (key := exercise_in(cell)) and isinstance(bank.question(key), Task):
            yield plain(bank.question(key).code)


def _draw_and_close():
    for figure in map(plt.figure, plt.get_fignums()):
        figure.canvas.draw()
        assert not (figure.axes[0].get_xlabel() + figure.axes[0].get_ylabel()).isascii(), "label the axes in Korean"
        plt.close(figure)


def run_alone(codes):
    """In this process, which has imported the libraries already, but with no variable of the lesson's."""
    empty = Lesson(tempfile.TemporaryDirectory(ignore_cleanup_errors=True), {"__name__": "__main__"})
    shutil.copytree(ROOT / "data", empty.folder.name, dirs_exist_ok=True)
    with pytest.MonkeyPatch.context() as patch, fresh_matplotlib(), warnings.catch_warnings():
        for name in [name for name in sys.modules if name.partition(".")[0] in ("helpers", "clf_course")]:
            patch.setitem(sys.modules, name, None)
        for kind in (UserWarning, FutureWarning):  # a missing glyph is one
            warnings.simplefilter("error", kind)
        warnings.filterwarnings("ignore", module="matplotlib._(mathtext|fontconfig)|pyparsing")  # between two libraries
        warnings.filterwarnings("ignore", "FigureCanvasAgg is non-interactive")
        for code in codes:
            empty.execute(code)
            _draw_and_close()
