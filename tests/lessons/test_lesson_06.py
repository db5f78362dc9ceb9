"""Lesson 06's pictures follow the amounts, whether they are the first ones or a learner's."""

import numpy as np
import pytest
from drawn import axes, bars
from pytest import approx
from running import run

from helpers import load_repurchase, load_wilt

CHANGED = {"10_000, 90_000": "10_000, 30_000", "2_000, 20_000": "4_000, 20_000"}


def marks(picture):
    return {note.get_text(): note.xy for note in axes(picture).texts}


@pytest.mark.parametrize(("changes", "crossing"), [({}, (0.1, 9_000)), (CHANGED, (0.25, 7_500))])
def test_the_dot_is_where_the_expected_costs_cross(changes, crossing):
    picture = run("06", changes).shown("crossing = ")
    going, passing = axes(picture).lines[:2]
    assert marks(picture)[""] == approx(crossing)
    assert [np.interp(crossing[0], *line.get_data()) for line in (going, passing)] == approx([crossing[1]] * 2)
    assert "가 볼 때" in going.get_label() and going.get_ydata()[-1] < passing.get_ydata()[-1]
    assert "%" not in picture.text


@pytest.mark.parametrize(("changes", "fn_cost"), [({}, 90_000), (CHANGED, 30_000)])
def test_the_marked_floor_is_the_cheapest_threshold(changes, fn_cost):
    trees = load_wilt("validation")
    sick, score = trees["diseased"] == 1, trees["score"]
    costs = {
        cut: (score[~sick] >= cut).sum() * 10_000 + (score[sick] < cut).sum() * fn_cost
        for cut in np.arange(1, 101) / 100
    }
    (floor,) = marks(run("06", changes).shown('peak="min"')).values()
    assert floor == approx(min(costs.items(), key=lambda pair: pair[1]))


@pytest.mark.parametrize(
    ("changes", "cost", "cut", "everyone", "needed"),
    [({}, 2_000, 0.11, -4_588_000, 64), (CHANGED, 4_000, 0.2, -14_016_000, 38)],
)
def test_the_campaign_follows_the_contact_cost(changes, cost, cut, everyone, needed):
    lesson, test = run("06", changes), load_repurchase("test")
    each = test["repurchased"] * 20_000 - cost
    half, best = (each[test["score"] >= threshold].sum() for threshold in (0.5, cut))
    assert list(bars(lesson.shown("plans = ")).values()) == [[everyone], [0], [half], [best]]

    drawn = marks(lesson.shown("gain = "))
    assert drawn["본전"][0] == needed and 0 <= drawn["본전"][1] < 20_000
    assert drawn["지금까지의 계산"][1] == best

    assert lesson.names["what_if"].loc[cost].to_list() == [best, best]
    narrow, added, wide = lesson.names["lists"]["이익(원)"]
    assert narrow == best and added < 0 and wide == narrow + added
    assert f"{(load_repurchase('validation')['repurchased'] * 20_000 - cost).sum():,}원" in repr(
        lesson.shown("explore(")
    )
