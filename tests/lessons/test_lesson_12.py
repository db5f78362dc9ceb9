"""Lesson 12 draws what the data's README says, and what its sentences say."""

import re

import drawn
import numpy as np
import pytest
import standalone
from running import run
from sklearn.metrics import roc_auc_score

from clf_course.questions import bank
from helpers import control_size, load_donors
from helpers.experiment import power_of
from tools.lessons import ROOT, lesson_paths


def documented(row):
    """The numbers on that row of the README's table."""
    (line,) = re.findall(rf"(?m)^\| {row} \|.*", (ROOT / "data" / "README.md").read_text(encoding="utf-8"))
    return [float(number.replace(",", "")) for number in re.findall(r"-?\d[\d,.]*", line)]


@pytest.mark.parametrize(
    "row, rows, cell, name",
    [
        ("기부한 사람", "offer >= 0", "extra_cost", "증분"),
        ("공화당이 이긴 주", "red_state == 1", "states =", "공화당이\n이긴 지역"),
        ("그 밖의 주", "red_state == 0", "states =", "그 밖의 지역"),
    ],
)
def test_uplifts_agree_with_the_readme(row, rows, cell, name):
    counts = load_donors().query(rows).groupby("offer")["gave"].agg(["sum", "size"])
    assert documented(row)[:4] == [*counts.loc[1], *counts.loc[0]]
    points = 100 * np.array(drawn.intervals(run("12").shown(cell))[name])
    assert points == pytest.approx(documented(row)[4:], abs=0.005)


def test_dollars_agree_with_the_readme_and_just_hold_zero():
    lesson, (offer, plain, *difference) = run("12"), documented("편지 한 통당 기부액")
    assert (lesson.names["a"].mean(), lesson.names["b"].mean()) == pytest.approx((offer, plain), abs=0.0005)
    (interval,) = drawn.intervals(lesson.shown("ttest_ind(")).values()
    assert interval == pytest.approx(difference, abs=0.005) and -0.01 < interval[1] < 0


def test_the_models_best_fifth_mostly_gives_anyway():
    lesson = run("12")
    assert roc_auc_score(lesson.names["donors"]["gave"], lesson.names["score"]) == pytest.approx(0.71, abs=0.005)
    assert drawn.bars(lesson.shown("by_rank ="))["고른 사람들"] == pytest.approx([0.054, 0.045], abs=0.0005)


def test_the_rest_mostly_give_anyway_too_and_the_two_uplifts_cannot_be_told_apart():
    names = run("12").names
    offered, plain = names["by_rank"].loc["나머지"]
    assert plain / offered == pytest.approx(0.8, abs=0.03)
    top, rest = (names["uplift"](part) for _, part in names["donors"].groupby("rank"))
    lead, low, _ = names["newcombe"](top, rest)
    assert low < 0 < lead


def test_the_states_differ_and_the_fake_experiment_has_one_finding():
    lesson = run("12")
    assert drawn.intervals(lesson.shown("states ="))["두 증분의\n차이"][1] > 0
    assert len(lesson.names["found"]) == 20
    shown = drawn.intervals(lesson.shown("fake ="))
    assert [name for name, (_, low, _) in shown.items() if low > 0] == ["14년 된 기부자"]


def test_a_small_control_group_finds_the_effect_one_time_in_ten():
    lesson = run("12")
    assert "대조군 1,000명이면 검정력은 11%" in repr(lesson.shown("sliders.control_size"))
    sizes = np.ravel(list(drawn.bars(lesson.shown("needed =")).values()))
    assert sizes[:-1] / sizes[1:] == pytest.approx([4, 4], abs=0.8)


def test_the_break_even_line_follows_the_cost():
    lesson = run("12")
    (source,) = (source for source, _ in lesson.values if "extra_cost" in source)
    _, low, high = lesson.names["overall"]
    for cost, left, right in [(0.05, 0, low), (0.1, low, high), (0.4, high, 1)]:
        picture, _ = lesson.execute(source.replace("0.1,", f"{cost},"), dict(lesson.names))
        line = drawn.line(picture, f"손익분기 {cost / 45:.2%}p (가정)").get_xdata()[0]
        assert line == cost / 45 and left < line < right


def test_the_exercises_key_and_mistakes_are_control_sizes():
    question = bank.question("12-4")
    calls = [(0.05, 0.01), (0.05, 0.06), (0.01, 0.05), (0.05, 0.1), (0.06, 0.01)]
    assert [question.answer, *question.mistakes] == [control_size(*call, 20_000) for call in calls]


def test_each_drawn_verdict_lies_where_its_name_says():
    picture = run("12").shown("cases = ")
    line, cases = drawn.line(picture, "손익분기").get_xdata()[0], drawn.intervals(picture)
    sides = {name: (low > line, high > line) for name, (_, low, high) in cases.items()}
    assert sides == {"벌었다": (True, True), "아직 모른다": (False, True), "잃었다": (False, False)}
    assert all(low > 0 for _, low, _ in cases.values())


def test_the_recipes_run_without_the_course():
    standalone.run_alone(standalone.sources(lesson_paths(["12"])[0]))


@pytest.mark.parametrize(
    "design",
    [(0.018, 0.004, 30_000), (0.05, 0.01, 20_000), (0.1, 0.04, 2_000), (0.3, -0.05, 900), (0.018, 0.004, 5_000)],
)
def test_the_recipes_control_has_about_the_power_asked_or_none_would(design):
    lesson = run("12")
    (source,) = (source for source, _ in lesson.values if "room = " in source)
    _, printed = lesson.execute(source.replace("0.018, 0.004, 30_000", repr(design)), {})
    if power_of(*design, 10**9) < 0.8:
        assert printed == "실험군 부족\n"
    else:
        assert power_of(*design, int(re.sub(r"\D", "", printed))) == pytest.approx(0.8, abs=0.02)


def test_the_recipes_interval_is_nearly_newcombes():
    names = run("12").names
    uplift, reach = names["p1"] - names["p0"], names["reach"]
    assert (uplift, uplift - reach, uplift + reach) == pytest.approx(names["overall"], abs=0.0002)
