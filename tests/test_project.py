"""The data and the commands that need no installation."""

import shutil
import tomllib

import pandas as pd
import pytest

import helpers
from tools import data
from tools.lessons import ROOT, address, execute, lesson_paths, read, refresh


def test_data_has_the_documented_shape():
    customers, trees, beans = helpers.load_repurchase(), helpers.load_wilt(), helpers.load_soybean()
    assert (len(customers), customers["repurchased"].sum()) == (23_570, 1_211)
    assert customers["split"].value_counts().to_dict() == {"train": 14_142, "validation": 4_714, "test": 4_714}
    assert (len(trees), trees["diseased"].sum()) == (4_819, 257)
    assert beans["disease"].value_counts().tolist() == [88, 81, 77, 20]
    with pytest.raises(helpers.InputError, match="'validation'"):
        helpers.load_wilt("train")


def test_features_stop_at_the_cutoff_and_the_label_after_three_weeks():
    dates = pd.to_datetime(["1998-01-01", "1998-05-31", "1998-05-31", "1998-06-21", "1998-03-02", "1998-06-22"])
    orders = pd.DataFrame({"customer_id": [1, 1, 1, 1, 2, 2], "date": dates, "number_of_cds": 1, "dollar_value": 10})
    assert data.customer_table(orders).values.tolist() == [
        [1, 0, 2, 30, 3, 150, 1, 1, 9],
        [2, 90, 1, 10, 1, 90, 0, 0, 8],
    ]


def test_rebuilt_data_may_differ_only_slightly_and_only_in_scores():
    trees = helpers.load_wilt()
    assert data.differences(trees.assign(score=trees["score"] + 0.001), trees) == []
    changed = trees.assign(sd_pan=trees["sd_pan"] + 0.001, score=trees["score"] + 0.1)
    assert data.differences(changed, trees) == ["sd_pan", "score"]


def test_conda_installs_what_pip_does():
    needed = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="ascii"))["project"]["dependencies"]
    environment = (ROOT / "environment.yml").read_text(encoding="ascii")
    assert [name for name in needed if f"- {name.split('>')[0]}" not in environment] == []


@pytest.mark.slow
def test_refreshing_twice_changes_nothing():
    (path,) = lesson_paths(["01"])
    assert refresh.clean(execute(read(path))) == refresh.clean(execute(read(path)))


def test_an_address_is_written_everywhere_once_and_can_be_replaced(tmp_path):
    shutil.copytree(ROOT / "notebooks", tmp_path / "notebooks", ignore=shutil.ignore_patterns(".*", "*.csv", "*.html"))
    shutil.copy(ROOT / "README.md", tmp_path)

    def texts(repository):
        address.write_address(repository, tmp_path)
        return [path.read_text(encoding="utf-8") for path in [tmp_path / "README.md", *tmp_path.glob("*/*.ipynb")]]

    first = texts("first/course")
    assert texts("first/course") == first
    assert all("git+https://github.com/first/course" in text for text in first)
    assert "first/course/HEAD?urlpath=lab/tree/notebooks/00_start.ipynb" in first[0]
    assert texts("second/fork") == [text.replace("first/course", "second/fork") for text in first]
