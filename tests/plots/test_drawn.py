"""Position, direction and colour of what each plot draws, against scikit-learn or a hand count."""

import numpy as np
import pandas as pd
import pytest
from drawn import BLUE, ORANGE, axes, bars, dots, intervals, line, texts
from matplotlib.colors import to_hex
from samples import FAWCETT, HANLEY, SET_A
from sklearn import metrics

from helpers import load_repurchase, plots

CUSTOMERS = tuple(load_repurchase("test")[column].to_numpy() for column in ("repurchased", "score"))
pytestmark = pytest.mark.filterwarnings("error::UserWarning", "error::RuntimeWarning")


def labelled(ticks):
    return {tick.get_text(): tick.get_position() for tick in ticks}


def test_scores_puts_each_case_at_its_score_in_its_own_row():
    picture = plots.scores(*SET_A, threshold=0.5)
    ax, positives, negatives = axes(picture), dots(picture, ORANGE), dots(picture, BLUE)
    assert [(x, marker) for x, _, marker in positives] == [(0.4, "s"), (0.7, "s"), (0.9, "s")]
    assert [x for x, _, _ in negatives] == [0.1, 0.15, 0.2, 0.3, 0.6]
    rows = labelled(ax.get_yticklabels())
    assert all(y * rows["실제 양성"][1] > 0 for _, y, _ in positives)
    assert all(y * rows["실제 음성"][1] > 0 for _, y, _ in negatives)
    (zone,) = ax.patches
    assert (zone.get_x(), zone.get_x() + zone.get_width()) == pytest.approx((0.5, ax.get_xlim()[1]))
    assert not ax.xaxis_inverted() and picture.text.endswith("맞게 찾음 2, 오경보 1, 놓침 1")


def test_scores_of_many_are_a_histogram_a_class():
    y, score = CUSTOMERS
    hills = {to_hex(hill.get_facecolor()): hill.get_data() for hill in axes(plots.scores(y, score)).patches}
    for color, label, direction in ((BLUE, 0, 1), (ORANGE, 1, -1)):
        counts, _ = np.histogram(score[y == label], hills[color].edges)
        assert counts.sum() == (y == label).sum()
        np.testing.assert_allclose(hills[color].values, direction * counts / counts.max())


def test_cases_shows_truth_over_prediction():
    picture = plots.cases([1, 1, 0, 0, 0], [1, 0, 1, 1, 0], cells=True)
    assert sorted(dots(picture, ORANGE)) == [(1, 0, "s"), (1, 1, "s"), (2, 0, "s"), (3, 1, "s"), (4, 1, "s")]
    assert len(dots(picture, BLUE)) == 5
    assert list(texts(picture).values()) == ["TP", "FN", "FP", "FP", "TN"]
    assert [label.get_text() for label in axes(picture).get_yticklabels()] == ["실제", "예측", "결과"]
    assert [round(shade.get_center()[0]) for shade in axes(picture).patches] == [2, 3, 4]


def test_matrix_has_actual_rows_and_tn_top_left():
    picture = plots.matrix([[8, 4], [3, 5]], outline={"정밀도": ["FP", "TP"], "재현율": ["FN", "TP"]})
    ax = axes(picture)
    assert texts(picture) == {(0, 0): "8", (1, 0): "4", (0, 1): "3", (1, 1): "5"}
    assert [text.get_text()[:2] for text in ax.texts[:4]] == ["TN", "FP", "FN", "TP"]
    assert [int(text.get_position()[0]) + 2 * int(text.get_position()[1]) for text in ax.texts[:4]] == [0, 1, 2, 3]
    assert ax.yaxis_inverted() and (ax.get_xlabel(), ax.get_ylabel()) == ("예측", "실제")
    assert [to_hex(cell.get_facecolor()) for cell in ax.patches[:4]] == [BLUE, BLUE, ORANGE, ORANGE]
    outlines = {box.get_label(): box.get_bbox().extents.round().tolist() for box in ax.patches[4:]}
    assert outlines == {"정밀도": [1, 0, 2, 2], "재현율": [0, 1, 2, 2]}


def test_a_larger_matrix_is_shaded_by_its_counts():
    counts = [[5, 1, 0], [0, 2, 0], [3, 4, 6]]
    picture = plots.matrix(counts, names=["가", "나", "다"])
    assert texts(picture) == {(x, y): str(count) for (y, x), count in np.ndenumerate(counts)}
    (image,) = axes(picture).images
    assert image.get_array().tolist() == counts and list(image.get_extent()) == [0, 3, 3, 0]


def test_pairs_add_up_to_the_auc():
    y, score = [1, 1, 1, 0, 0], [0.9, 0.4, 0.2, 0.4, 0.1]
    ax = axes(plots.pairs(y, score))
    rows, columns = ([float(t.get_text()) for t in ticks] for ticks in (ax.get_yticklabels(), ax.get_xticklabels()))
    worth = {text.get_position(): {"○": 1, "½": 0.5, "×": 0}[text.get_text()] for text in ax.texts}
    assert all(value == (np.sign(rows[int(y)] - columns[int(x)]) + 1) / 2 for (x, y), value in worth.items())
    assert np.mean(list(worth.values())) == pytest.approx(metrics.roc_auc_score(y, score))


@pytest.mark.parametrize("case", [SET_A, FAWCETT, HANLEY, CUSTOMERS])
def test_roc_runs_through_scikit_learns_points(case):
    picture = plots.roc(*case)
    drawn = line(picture, "모델").get_xydata()
    fpr, tpr, _ = metrics.roc_curve(*case, drop_intermediate=False)
    assert set(map(tuple, drawn.round(9))) <= set(zip(fpr.round(9), tpr.round(9), strict=True))
    assert metrics.auc(*drawn.T) == pytest.approx(metrics.roc_auc_score(*case), abs=0.001)
    assert f"{metrics.roc_auc_score(*case):.3f}" in picture.text
    assert line(picture, "무작위로 고를 때").get_xydata().tolist() == [[0, 0], [1, 1]]
    assert axes(picture).get_xlabel().startswith("FPR") and axes(picture).get_ylabel().startswith("TPR")


@pytest.mark.parametrize("case", [SET_A, FAWCETT, HANLEY, CUSTOMERS])
def test_the_area_under_the_drawn_pr_steps_is_ap(case):
    picture = plots.pr(*case)
    recall, precision = line(picture, "모델").get_path().vertices.T
    assert -np.trapezoid(precision, recall) == pytest.approx(metrics.average_precision_score(*case), abs=0.002)
    assert f"{metrics.average_precision_score(*case):.3f}" in picture.text
    assert line(picture, "무작위로 고를 때").get_ydata() == pytest.approx([np.mean(case[0])] * 2)


def test_thresholds_are_marked_on_the_first_models_curve():
    models = {"가": SET_A[1], "나": SET_A[1][::-1]}
    assert axes(plots.roc(SET_A[0], models, thresholds=[0.5])).texts[0].xy == pytest.approx((1 / 5, 2 / 3))
    assert axes(plots.pr(SET_A[0], models, thresholds=[0.4])).texts[0].xy == pytest.approx((1, 3 / 4))


def test_bars_keep_name_length_label_and_colour_together():
    picture = plots.bars(
        {"오경보": -4_590_000, "놓침": 1_200_000, "기준": np.nan}, title="", fmt="만 원", guides={"선": 7}
    )
    assert bars(picture) == {"오경보": [-4_590_000], "놓침": [1_200_000], "기준": [0]}
    assert [text.get_text() for text in axes(picture).texts] == ["-459만 원", "120만 원", "정의되지 않음"]
    assert [to_hex(bar.get_facecolor()) for bar in axes(picture).patches[:2]] == [BLUE, ORANGE]
    assert line(picture, "선").get_xdata() == [7, 7]
    grouped = plots.bars(pd.DataFrame({"가": [1, 2], "나": [3, 4]}, index=["위", "아래"]), title="")
    assert bars(grouped) == {"위": [1, 3], "아래": [2, 4]}


@pytest.mark.parametrize(("peak", "point"), [("max", (0.2, 5)), ("min", (0.1, 1))])
def test_lines_mark_the_first_columns_peak(peak, point):
    table = pd.DataFrame({"가": [1, 5, 5, np.nan], "나": [9, 0, 1, 2]}, index=[0.1, 0.2, 0.3, 0.4])
    picture = plots.lines(table, title="", peak=peak, fmt="원", guides={"선": 3})
    assert line(picture, "나").get_xydata().tolist() == [[0.1, 9], [0.2, 0], [0.3, 1], [0.4, 2]]
    assert [(text.xy, text.get_text()) for text in axes(picture).texts] == [(point, "{}일 때 {}원".format(*point))]
    assert line(picture, "선").get_ydata() == [3, 3]


def test_intervals_and_steps_keep_their_order():
    values = {"가": (0.3, 0.1, 0.6), "나": (0.7, 0.65, 0.8)}
    assert intervals(plots.intervals(values, title="")) == values
    boxes = texts(plots.steps(dict(zip("가나다라", "1234", strict=True)), title=""))
    assert list(boxes) == [(0, 0), (1, 0), (2, 0), (0, 1)]


def test_table_formats_by_name_and_keeps_text_as_text():
    values = {"이익(원, 가정)": -12345.0, "정밀도": (0.1, 0.05, 0.2), "차이(%p)": 0.012, "AUC": 0.8, "<b>": np.nan}
    shown = plots.table(values, title="<i>")
    assert repr(shown).splitlines()[1:] == [
        "이익(가정) | -12,345원",
        "정밀도 | 10.0% (5.0% ~ 20.0%)",
        "차이 | +1.2%p",
        "AUC | 0.800",
        "<b> | 정의되지 않음",
    ]
    assert "<i>" not in shown._repr_html_() and "<b></td>" not in shown._repr_html_()
    rows = pd.DataFrame({"threshold": [0.15], "tp": [1200], "recall": [0.5]})
    assert repr(plots.table(rows)) == repr(plots.table(rows.set_index("threshold")))
    assert repr(plots.table(rows)) == "임곗값 | TP | 재현율\n0.15 | 1,200 | 50.0%"


@pytest.mark.parametrize(("fmt", "shown"), [(None, "50.0%"), ({"recall": "{:.2f}"}, "0.50")])
def test_a_series_is_formatted_as_the_column_that_it_was(fmt, shown):
    rows = pd.DataFrame({"threshold": [0.15], "recall": [0.5]}).set_index("threshold")
    for values in (rows, rows["recall"]):
        assert repr(plots.table(values, fmt=fmt)) == f"임곗값 | 재현율\n0.15 | {shown}"


def test_a_long_title_breaks_between_models_and_not_inside_a_name():
    y, score = [0, 1, 0, 1], [0.1, 0.4, 0.5, 0.8]
    picture = plots.pr(y, {"로지스틱 회귀": score, "랜덤 포레스트": score})
    assert picture._figure.get_suptitle().splitlines()[1].startswith("랜덤 포레스트")
