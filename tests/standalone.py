"""A lesson's worked examples and model solutions as one script, run where the course cannot be imported."""

import shutil
import subprocess

from running import exercise_in

from clf_course.questions import bank
from clf_course.questions.kinds import Task
from tools.lessons import ROOT, read
from tools.lessons.recipes import is_example, plain

_BEFORE = """
import sys, warnings
sys.modules["helpers"] = sys.modules["clf_course"] = None
import matplotlib
matplotlib.use("agg")
import matplotlib.pyplot
for kind in (UserWarning, FutureWarning):  # a missing glyph is one
    warnings.simplefilter("error", kind)
warnings.filterwarnings("ignore", module="matplotlib._(mathtext|fontconfig)|pyparsing")  # between two libraries
warnings.filterwarnings("ignore", "FigureCanvasAgg is non-interactive")
"""
_AFTER_EACH = """
for _number in sys.modules["matplotlib.pyplot"].get_fignums() if "matplotlib.pyplot" in sys.modules else ():
    _figure = sys.modules["matplotlib.pyplot"].figure(_number)
    _figure.canvas.draw()
    assert not (_figure.axes[0].get_xlabel() + _figure.axes[0].get_ylabel()).isascii(), "label the axes in Korean"
    sys.modules["matplotlib.pyplot"].close(_figure)
"""


def sources(path, solutions=True):
    for cell in read(path).cells:
        if is_example(cell):
            yield plain(cell.source)
        elif solutions and (key := exercise_in(cell)) and isinstance(bank.question(key), Task):
            yield plain(bank.question(key).code)


def run_alone(python, codes, folder):
    shutil.copytree(ROOT / "data", folder, dirs_exist_ok=True)
    (folder / "alone.py").write_text(_BEFORE + "".join(f"{code}\n{_AFTER_EACH}" for code in codes), encoding="utf-8")
    done = subprocess.run([python, "-X", "utf8", "alone.py"], cwd=folder, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stderr[-3000:]
