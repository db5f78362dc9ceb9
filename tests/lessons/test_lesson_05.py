"""What lesson 05 draws is what its sentences say."""

import numpy as np
from drawn import BLUE, ORANGE, axes, bars, dots, line
from pytest import approx
from running import run
from sklearn.metrics import average_precision_score, confusion_matrix, roc_auc_score

from clf_course.questions import bank
from clf_course.tutor.history import mark


def area(curve):
    fpr, tpr = curve.get_data()
    return abs(np.trapezoid(tpr, fpr))


def test_one_non_buyer_is_ahead_of_one_buyer():
    picture = run("05").shown("plots.scores(")
    buyers, others = (sorted(x for x, *_ in dots(picture, color)) for color in (ORANGE, BLUE))
    assert buyers == approx([0.4, 0.7, 0.9]) and others == approx([0.1, 0.15, 0.2, 0.3, 0.6])


def test_the_curve_goes_up_up_right_up_and_then_right():
    curve = line(run("05").shown("여덟 명의 줄 (가상의 예)"), "여덟 명의 줄 (가상의 예)")
    steps = np.diff(sorted(set(map(tuple, curve.get_xydata()))), axis=0)
    assert "".join("→" if right else "↑" for right, _ in steps) == "↑↑→↑→→→→"
    assert area(curve) == approx(14 / 15) == np.mean(run("05").names["wins"])


def test_the_three_extremes():
    picture = run("05").shown("extremes = ")
    assert [area(line(picture, name)) for name in ("완벽한 모델", "모두 같은 점수", "거꾸로 된 모델")] == [1, 0.5, 0]


def test_the_marked_thresholds_and_the_two_denominators():
    lesson = run("05")
    y, score = lesson.names["y"], lesson.names["score"]
    marks = {note.get_text(): note.xy for note in axes(lesson.shown("thresholds=[")).texts}
    for cut in (0.5, 0.13):
        assert marks[f"임곗값 {cut}"] == approx(confusion_matrix(y, score >= cut, normalize="true")[:, 1])
    _, fp, _, tp = confusion_matrix(y, score >= 0.13).ravel()
    of_negatives, of_list = bars(lesson.shown("false_alarms = ")).values()
    assert [*of_negatives, *of_list] == approx([marks["임곗값 0.13"][0], fp / (fp + tp)])


def test_the_three_silent_mistakes():
    assert list(run("05").names["tries"].values()) == approx([14 / 15, 11 / 15, 1 / 15, 1 / 15])


def test_an_impossible_share_of_pairs_is_no_matter_of_rounding():
    assert "나올 수 없는 값" in mark(bank.question("05-2"), [0.79]).message


def test_two_models_are_compared_on_validation_and_differ_more_by_ap():
    names = run("05").names
    assert set(names["trees"]["split"]) == set(names["valid"]["split"]) == {"validation"}
    auc, ap = (
        metric(names["sick"], names["forest"]) - metric(names["sick"], names["logistic"])
        for metric in (roc_auc_score, average_precision_score)
    )
    assert 0 < 10 * auc < ap
