import re
import subprocess

import nbformat
import pytest

from tools.lessons import ROOT, lesson_paths, read
from tools.lessons.colab import data_for
from tools.lessons.publish import publish


def git(folder, *words):
    return subprocess.check_output(["git", "-C", folder, *words], encoding="utf-8")


@pytest.mark.parametrize(
    ("source", "wanted"),
    [("", set()), ("load_donors()", {"donors"}), ("sliders.timeline()", {"orders"}), ('f("bank.csv")', {"bank"})],
)
def test_a_copy_gets_the_data_that_its_cells_name(source, wanted):
    def names(text):
        return {path.stem for path in data_for("14", nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(text)]))}

    assert names(source) - names("") == wanted


def test_a_copy_gets_the_data_that_its_judges_read_and_no_other():
    assert [path.name for path in data_for("10", nbformat.v4.new_notebook())] == ["soybean.csv"]
    assert [path.name for path in data_for("15", read(lesson_paths(["15"])[0]))] == ["bank.csv"]


@pytest.mark.slow
def test_copies_reach_a_branch_of_whatever_repository_it_runs_in(tmp_path):
    remote, checkout, names = tmp_path / "fork.git", tmp_path / "checkout", [path.name for path in lesson_paths()]
    git(tmp_path, "init", "-q", "--bare", remote)
    git(tmp_path, "clone", "-q", remote, checkout)
    assert publish("school/fork", checkout) and not publish("school/fork", checkout)
    assert git(remote, "ls-tree", "--name-only", "colab").split() == [*names, "README.md"]
    assert not git(checkout, "status", "--porcelain")

    base = "https://colab.research.google.com/github/school/fork/blob/colab/"
    known = {base + name for name in names}
    assert set(re.findall(r"svg\)\]\((.+?)\)", git(remote, "show", "colab:README.md"))) == known
    for name in names:
        cells = nbformat.reads(git(remote, "show", f"colab:{name}"), 4).cells
        assert not any(cell.get("outputs") or "clf" in cell.metadata for cell in cells)
        assert all(len(cell.source.encode()) < 500_000 for cell in cells)
        assert not any("sys.exit" in cell.source for cell in cells)
        links = [to for cell in cells if cell.cell_type == "markdown" for to in re.findall(r"\]\((.+?)\)", cell.source)]
        assert known & set(links) and all(to.startswith("http") for to in links)
        for to in links:
            if path := re.match(r"https://github.com/school/fork/blob/HEAD/([^#]+)", to):
                assert (ROOT / path[1]).exists()

    assert publish("school/renamed", checkout)
    assert git(remote, "rev-list", "--count", "colab").strip() == "2"
