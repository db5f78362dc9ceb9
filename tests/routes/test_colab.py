"""The lessons on a stand-in for Colab."""

import os
import shutil
from contextlib import contextmanager
from pathlib import Path

import pytest
from company import customers, solved
from installing import nbval, new_venv, run, uv_pip
from nbformat import v4
from running import exercise_in

from clf_course.classroom.homework import homework_notebook
from clf_course.classroom.homework_table import read_homework_table
from clf_course.portable import COLAB_LACKS
from clf_course.questions import bank
from tools.lessons import colab, lesson_paths, read, write

_MODULES = (
    "import sys; sys.modules.update({name: type(sys)(name) for name in ('google.colab', 'google.colab.files')})\n"
)
_FOLLOW_THE_RECORD = ("progress(", "practice(")


@pytest.fixture(scope="module")
def colab_stand_in(repository, tmp_path_factory):
    """Colab's Python and versions, a module named google.colab, and our address redirected to the local repository."""
    home = tmp_path_factory.mktemp("colab")
    bin_folder = new_venv("python3.13", home / "venv", "nbval", "-r", Path(__file__).with_name("colab-versions.txt"))
    (site_packages,) = home.glob("venv/lib/*/site-packages")
    (site_packages / "colab.pth").write_text(_MODULES, "ascii")
    env = {**os.environ, "PATH": f"{bin_folder}:{os.environ['PATH']}", "PYTHONPATH": "", "GIT_CONFIG_COUNT": "1"}
    env["GIT_CONFIG_KEY_0"] = f"url.{repository.as_uri()}.insteadOf"
    env["GIT_CONFIG_VALUE_0"] = "https://github.com/owner/repo"
    return bin_folder, env


@contextmanager
def fresh_colab(bin_folder, *expected):
    """Nothing of the course beforehand; afterwards `expected` is all that was added, and nothing changed."""
    run(bin_folder / "pip", "uninstall", "-y", "clf-course", *COLAB_LACKS)
    before = set(run(bin_folder / "pip", "list", "--format=freeze").split())
    yield
    after = set(run(bin_folder / "pip", "list", "--format=freeze").split())
    assert before <= after
    assert sorted(line.split("==")[0].replace("_", "-") for line in after - before) == sorted(expected)


def expecting(verdict, source):
    check = f'said = str([each.data.get("text/plain") for each in marked.outputs])\nassert "{verdict}" in said, said'
    return [v4.new_code_cell(f"%%capture marked\n{source}"), v4.new_code_cell(check)]


def with_solutions(cell):
    """An exercise runs blank, and then as its model solution."""
    key = exercise_in(cell)
    return [*expecting("[풀기 전]", cell.source), *expecting("[정답]", bank.question(key).code)] if key else [cell]


def to_compare(copy, original):
    """A self-contained copy, solved, with the committed outputs. nbval compares the cells that have a count."""
    assert not any(cell.get("outputs") for cell in copy.cells)
    stored = {cell.id: cell for cell in original.cells}
    for number, cell in enumerate(copy.cells, 1):
        if cell.cell_type == "code" and not cell.source.startswith(_FOLLOW_THE_RECORD):
            cell.outputs, cell.execution_count = stored.get(cell.id, cell).outputs, number
    copy.cells = [each for cell in copy.cells for each in with_solutions(cell)]
    copy.cells.append(v4.new_code_cell("import helpers; assert course_folder in helpers.__file__"))
    return copy


def install_lines(path):
    return [line for cell in read(path).cells for line in cell.source.splitlines() if "!pip install" in line]


def test_every_copy_gives_the_stored_outputs_and_carries_the_data_for_its_solutions(colab_stand_in, tmp_path):
    bin_folder, env = colab_stand_in
    colab.build(tmp_path)
    with pytest.raises(SystemExit, match="이미"):
        colab.build(tmp_path)
    copies = [tmp_path / path.name for path in lesson_paths()]
    for copy, original in zip(copies, lesson_paths(), strict=True):
        write(to_compare(read(copy), read(original)), copy)
    first, *others = copies
    with fresh_colab(bin_folder, *COLAB_LACKS):
        nbval(bin_folder, first, cwd=tmp_path, env=env)
    # The others have the same line, for which pip would now do nothing.
    assert all(install_lines(copy) == install_lines(first) for copy in others)
    (tmp_path / "pip").symlink_to(shutil.which("true"))
    nbval(bin_folder, *others, cwd=tmp_path, env=env | {"PATH": f"{tmp_path}:{env['PATH']}"})


def test_a_lone_original_installs_the_course(repository, colab_stand_in, tmp_path):
    bin_folder, env = colab_stand_in
    lessons = {path.name[:2]: repository / "notebooks" / path.name for path in lesson_paths()}
    assert all(install_lines(path) == install_lines(lessons["02"]) for path in lessons.values())
    with fresh_colab(bin_folder, "clf-course", *COLAB_LACKS):
        nbval(bin_folder, shutil.copy(lessons["02"], tmp_path), cwd=tmp_path, env=env)


def test_a_homework_notebook_runs_alone_on_colab(colab_stand_in, tmp_path):
    bin_folder, env = colab_stand_in
    notebook = solved(homework_notebook(read_homework_table(customers(), "상태", "이탈"), [], "숙제", quiz=False))
    write(notebook, tmp_path / "homework.ipynb")
    script = "import nbclient, nbformat; print(nbclient.execute(nbformat.read('homework.ipynb', 4)))"
    uv_pip("install", f"--python={bin_folder / 'python'}", "nbclient")
    with fresh_colab(bin_folder, *COLAB_LACKS):
        printed = run(bin_folder / "python", "-c", script, cwd=tmp_path, env=env)
    assert printed.count("'[정답] ") == 8
