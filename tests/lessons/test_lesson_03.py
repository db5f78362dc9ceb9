"""What lesson 03 draws is what its sentences say."""

import numpy as np
from plots.drawn import BLUE, ORANGE, axes, dots, line
from pytest import approx
from running import run
from sklearn.metrics import confusion_matrix, precision_score, recall_score

from clf_course.questions import bank
from clf_course.tutor.functions import examine_function
from clf_course.tutor.history import mark


def test_the_dots_and_the_matrix_are_the_same_twenty_customers():
    lesson = run("03")
    picture, names = lesson.shown("plots.scores("), lesson.names
    drawn = [np.bincount([x >= 0.5 for x, *_ in dots(picture, color)]).tolist() for color in (BLUE, ORANGE)]
    assert drawn == names["cells"] == confusion_matrix(names["bought"], names["scores"] >= 0.5).tolist()


def test_precision_is_outlined_down_a_column_and_recall_along_a_row():
    boxes = {patch.get_label(): patch.get_bbox().bounds for patch in axes(run("03").shown("outline = ")).patches}
    assert boxes["정밀도의 분모"] == approx((1, 0, 1, 2), abs=0.1)
    assert boxes["재현율의 분모"] == approx((0, 1, 2, 1), abs=0.1)


def test_recall_never_rises_and_precision_goes_both_ways():
    names = run("03").names
    for precisions, recalls in (("precisions", "recalls"), ("tree_precisions", "tree_recalls")):
        assert np.diff(names[recalls]).max() <= 0
        assert np.diff(names[precisions]).min() < 0 < np.diff(names[precisions]).max()


def test_a_near_threshold_is_told_which_way_to_go():
    question, names = bank.question("03-3"), run("03").names
    for cut in (k / 100 for k in range(51) if k != 7):
        enough = (names["score"][names["y"] == 1] >= cut).mean() >= 0.7
        assert ("더 올려" if enough else "더 낮춰") in mark(question, [cut]).message


def test_the_curve_marks_the_lists_of_the_table_whatever_their_thresholds():
    lesson = run("03", {"[0.5, 0.2, 0.1]": "[0.4, 0.15]"})
    picture, y, score = lesson.shown("plots.pr("), lesson.names["y"], lesson.names["score"]
    assert {note.get_text(): note.xy for note in axes(picture).texts} == {
        f"임곗값 {cut}": approx((recall_score(y, score >= cut), precision_score(y, score >= cut)))
        for cut in (0.4, 0.15)
    }
    assert line(picture, "무작위로 고를 때").get_ydata() == approx([y.mean()] * 2)


def test_the_learners_own_slider_updates_its_label():
    slider, label = (run("03").names[name] for name in ("slider", "label"))
    start = slider.value
    slider.value = 0.1
    moved = label.value
    slider.value = start
    assert (moved, label.value) == ("명단 740명, 재현율 60.3%", "명단 207명, 재현율 30.2%")


def test_swapped_arguments_are_named():
    question = bank.question("03-2")
    results, _ = examine_function(question, lambda y, score, threshold: recall_score(score >= threshold, y))
    assert "순서" in mark(question, {"results": results}).message
