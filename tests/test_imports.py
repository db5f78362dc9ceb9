"""Imports run one way, and a lesson pays only for what it uses."""

import ast
import subprocess
import sys
from importlib.util import resolve_name

import pytest

from tools.lessons import ROOT

# Each may import those before it. What is not listed (_arrays, _errors, ...) is the ground they all stand on.
ORDER = ["_metrics", "plots", "sliders", "_mydata"]
BESIDE = "_learning"


def imported(path):
    package = ".".join(path.relative_to(ROOT).parts[:-1])
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            module = resolve_name("." * node.level + (node.module or ""), package)
            yield from (f"{module}.{alias.name}" for alias in node.names)


def forbidden_to(feature):
    if feature == BESIDE:
        return ["helpers.plots", "helpers.sliders", "helpers._mydata"]
    above = ORDER[ORDER.index(feature) + 1 :] if feature in ORDER else ORDER
    libraries = {"_metrics": ["matplotlib", "IPython", "ipywidgets"], "plots": ["IPython", "ipywidgets"]}
    return [f"helpers.{name}" for name in [*above, BESIDE]] + libraries.get(feature, [])


@pytest.mark.parametrize("path", sorted(ROOT.glob("helpers/**/*.py")), ids=lambda path: str(path.relative_to(ROOT)))
def test_imports_run_downward(path):
    feature = path.relative_to(ROOT).parts[1]
    forbidden = () if feature == "__init__.py" else tuple(forbidden_to(feature))
    assert [name for name in imported(path) if name.startswith(forbidden)] == []


def loaded_by(statement):
    code = f"import sys; {statement}; print(*sys.modules)"
    return subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, text=True).split()


def test_a_core_lesson_loads_neither_the_file_tools_nor_the_slow_libraries():
    loaded = loaded_by("from helpers import check, explore, plots, sliders")
    assert {"helpers._mydata", "sklearn", "scipy", "seaborn"}.isdisjoint(loaded)


def test_the_launcher_loads_no_numerical_library():
    assert {"numpy", "pandas", "matplotlib"}.isdisjoint(loaded_by("import helpers._launch"))
