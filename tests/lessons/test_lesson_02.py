"""What lesson 02 draws is what its sentences say."""

import numpy as np
from plots.drawn import axes, texts
from running import run
from sklearn.metrics import confusion_matrix

from clf_course.questions import bank
from tools.lessons import lesson_paths, read


def drawn_counts(picture):
    found = texts(picture)
    return [[found[column, row] for column in (0, 1)] for row in (0, 1)]


def test_each_crop_is_named_under_its_number():
    named = [text.get_text() for text in axes(run("02").shown("cells=True")).texts]
    assert " ".join(named) == "TP TN TP FN TN TP FP TN TP TN"


def test_rows_are_actual_and_the_misses_are_bottom_left():
    assert drawn_counts(run("02").shown("cells = ")) == [["4", "1"], ["1", "4"]]
    assert run("02").names["cells"] == run("02").names["crop_cm"].tolist()
    assert drawn_counts(run("02").shown("tree_cm = ")) == [["4,512", "50"], ["103", "154"]]


def test_the_heatmap_has_named_axes_and_a_colour_scale_from_zero():
    ax = run("02").after["c017"]["ax"]
    (mesh,) = ax.collections
    assert np.ravel(mesh.get_array()).tolist() == [4512, 50, 103, 154]
    assert (ax.get_xlabel(), ax.get_ylabel(), mesh.colorbar.ax.get_ylabel()) == ("예측", "실제", "구역 수")
    assert mesh.get_clim() == (0, 4512)


def test_the_flipped_table_has_predictions_in_rows_and_tp_first():
    (tn, fp), (fn, tp) = run("02").names["tree_cm"]
    (cell,) = (cell for cell in read(lesson_paths(["02"])[0]).cells if cell.id == "layout")
    assert f"| **병든 나무로 예측** | {tp} | {fp} |\n| **그 밖으로 예측** | {fn} | {tn:,} |" in cell.source


def test_the_comparison_follows_the_learners_threshold():
    lesson = run("02", {"lower = 0.1": "lower = 0.3"})
    _, fp, fn, _ = confusion_matrix(lesson.names["y"], lesson.names["score"] >= 0.3).ravel()
    assert repr(lesson.shown("lower = ")).splitlines()[-1].startswith(f"0.3 | {fn} | {fp} | ")


def test_the_unfamiliar_table_gives_the_key():
    question = bank.question("02-5")
    _, fp, tn = (line.split("|")[3].strip(" 건") for line in question.text.splitlines()[-3:])
    assert "| 실제 부정 | 실제 정상 |" in question.text and question.answer == int(tn) / (int(tn) + int(fp))
