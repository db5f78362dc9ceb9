import drawn
import numpy as np
import pandas as pd
import pytest
from running import run

from clf_course.questions.judges import chart
from tools.lessons import lesson_paths, read


@pytest.mark.parametrize(("cell", "normalize"), [("counts = ", False), ("by_row = ", "index")])
def test_the_matrices_are_the_cross_table(cell, normalize):
    lesson = run("10")
    names, ax = lesson.names["names"], drawn.axes(lesson.shown(cell))
    crossed = pd.crosstab(lesson.names["y"], lesson.names["guess"], normalize=normalize).loc[names, names]
    np.testing.assert_allclose(ax.images[0].get_array(), crossed)
    assert [label.get_text() for label in ax.get_yticklabels()] == names


def test_the_averages_hide_a_class():
    lesson = run("10")
    assert [name for name, (recall,) in drawn.bars(lesson.shown("recalls = ")).items() if recall == 0] == ["잿빛무늬병"]
    shipping = 2 * 900 / (2 * 900 + 100)
    bars = {name: length for name, (length,) in drawn.bars(lesson.shown("inquiries = ")).items()}
    assert bars == pytest.approx({"매크로": shipping / 3, "가중": shipping * 0.9, "마이크로": 0.9})


def test_the_ten_inquiries_in_the_text_are_those_in_the_code():
    names, text = run("10").names, read(lesson_paths(["10"])[0]).cells[2].source
    for row, values in {"실제": names["actual"], "예측": names["predicted"]}.items():
        assert f"| **{row}** | {' | '.join(values)} |" in text


def test_the_worked_example_draws_the_simple_model_by_row():
    names = run("10").after["own-matrix"]
    heatmap, soy = chart(names["ax"]), names["soy"]
    crossed = pd.crosstab(soy["disease"], soy["predicted_simple"], normalize="index")
    np.testing.assert_allclose(heatmap.cells, crossed.reindex(heatmap.yticks, columns=heatmap.xticks, fill_value=0))
    assert heatmap.yticks[-1] == "잿빛무늬병"
