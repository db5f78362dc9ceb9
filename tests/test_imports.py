"""Imports run one way, a lesson pays only for what it uses, and an editor sees what each public name is."""

import ast
import graphlib
import inspect
import re
import subprocess
import sys
from importlib.util import resolve_name

import jedi
import pytest

import helpers
from tools.lessons import ROOT

# Each part, and the others that it may import. What lies at the top of either package is the ground.
MAY_IMPORT = {
    "helpers": [],
    "helpers.plots": ["helpers"],
    "helpers.sliders": ["helpers", "helpers.plots"],
    "clf_course": ["helpers"],
    "clf_course.launch": ["helpers", "clf_course"],
    "clf_course.questions": ["helpers", "clf_course"],
    "clf_course.tutor": ["helpers", "clf_course", "clf_course.questions"],
    "clf_course.classroom": [
        "helpers",
        "clf_course",
        "clf_course.questions",
        "clf_course.tutor",
        "clf_course.campaign",
    ],
    "clf_course.campaign": ["helpers", "clf_course"],
}
FILES = {
    ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__"): path
    for package in ("helpers", "clf_course")
    for path in sorted(ROOT.glob(f"{package}/**/*.py"))
}
del FILES["helpers"]  # the one door, which names everything


def imported(module):
    """(module, name) for each import from the two packages, those for types alone too."""
    package = ".".join(FILES[module].relative_to(ROOT).parts[:-1])
    for node in ast.walk(ast.parse(FILES[module].read_text(encoding="utf-8"))):
        if isinstance(node, ast.ImportFrom):
            source = resolve_name("." * node.level + (node.module or ""), package)
            for alias in node.names if source.startswith(("helpers", "clf_course")) else ():
                inner = f"{source}.{alias.name}"
                yield (inner if inner in FILES else source), alias.name
        elif isinstance(node, ast.Import):
            yield from ((alias.name, "") for alias in node.names if alias.name in FILES)


def part(module):
    return max((name for name in MAY_IMPORT if f"{module}.".startswith(f"{name}.")), key=len)


@pytest.mark.parametrize("module", FILES)
def test_imports_run_downward_and_take_nothing_private(module):
    # The campaign tools draw as a notebook would: through the public functions, and nothing behind them.
    doors = ("helpers.plots", "helpers.sliders.explorer") if part(module) == "clf_course.campaign" else ()
    for source, name in imported(module):
        assert source != "helpers" and not name.startswith("_"), (source, name)
        assert source in doors or part(source) in (part(module), *MAY_IMPORT[part(module)]), source


def test_there_is_no_cycle_even_for_types():
    graph = {module: {source for source, _ in imported(module)} - {module} for module in FILES}
    assert len(list(graphlib.TopologicalSorter(graph).static_order())) == len(FILES)


def test_one_module_knows_the_front_end():
    telling = re.compile(r"google\.colab|VSCODE_PID|CLF_OUTLET")
    assert [name for name, path in FILES.items() if telling.search(path.read_text("utf-8"))] == ["helpers.frontend"]


def loaded_by(statement):
    code = f"import sys; {statement}; print(*sys.modules)"
    return subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, text=True).split()


def test_helpers_stands_alone():
    assert "clf_course" not in loaded_by("from helpers import explore, load_wilt, plots, sliders, threshold_table")


def test_a_core_lesson_loads_neither_the_file_tools_nor_the_slow_libraries():
    loaded = loaded_by("from helpers import ask, check, explore, plots, sliders; ask('01-1')")
    assert {"clf_course.campaign", "sklearn", "scipy", "seaborn"}.isdisjoint(loaded)


def test_the_summary_and_the_board_do_not_wait_for_nbformat():
    assert "nbformat" not in loaded_by(
        "from clf_course.classroom import __main__, summary; import clf_course.classroom.board.page"
    )


def test_the_launcher_loads_no_numerical_library():
    assert {"numpy", "pandas", "matplotlib"}.isdisjoint(loaded_by("import clf_course.launch"))


@pytest.mark.parametrize("name", helpers.__all__)
def test_an_editor_finds_each_public_name_and_its_korean_docstring(name):
    script = jedi.Script(f"from helpers import {name}\n{name}", project=jedi.Project(ROOT))
    (found,) = script.infer(2, 1)
    real = getattr(helpers, name)
    assert str(found.module_path) == inspect.getfile(real)
    assert not real.__doc__.isascii() and real.__doc__.splitlines()[0] in found.docstring()


def test_every_name_that_an_editor_sees_is_there_at_run_time():
    imports = [node for node in ast.walk(ast.parse(inspect.getsource(helpers))) if isinstance(node, ast.ImportFrom)]
    assert sorted(alias.asname for node in imports for alias in node.names if alias.asname) == helpers.__all__
