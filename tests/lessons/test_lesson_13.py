"""Lesson 13's hand count agrees with its tools, and a learner can leave it and come back."""

import re
import tempfile
from pathlib import Path

import drawn
import numpy as np
import pandas as pd
import pytest
import standalone
from running import Lesson, run

from helpers import InputError, control_size
from helpers.experiment import ExperimentInMoney, Group, Spend
from tools.lessons import lesson_paths


def run_all(folder, changes):
    """A fresh kernel in a folder that may have been used before."""
    lesson = Lesson(folder)
    lesson.names["shown"] = []
    for source, _ in run("13").values:
        for old, new in {**changes, "display(": "shown.append("}.items():
            source = source.replace(old, new)
        if not source.startswith(("ask(", "sliders.", "progress(")):
            lesson.execute(source)
    return lesson


def test_the_hand_count_is_the_tools_result():
    lesson = run("13")
    result, bars = lesson.names["result"], drawn.bars(lesson.shown("profits ="))
    assert list(bars.values()) == [pytest.approx([result.experiment.naive_profit]), pytest.approx([result.profit])]
    assert result.verdict == "gain" and lesson.names["control"] >= control_size(0.181, 0.027, 6_000)
    names = lesson.names
    held_rate = names["bought"][~names["sent"]].mean()
    assert f"buyer_value={(result.profit / 6_000 + 100) / held_rate:.0f}" in repr(result)
    assert held_rate / names["bought"][names["sent"]].mean() == pytest.approx(0.7, abs=0.02)


def test_the_interval_holds_the_effect_that_was_simulated():
    names = run("13").names
    assert names["result"].low < 0.4 * names["listed"].table["score"].mean() < names["result"].high


def test_the_two_mistakes_are_as_large_as_said():
    lesson = run("13")
    by_rank, by_lot = (sent - held for sent, held in drawn.bars(lesson.shown("ways =")).values())
    assert by_rank > 2 * lesson.names["break_even"] and abs(by_lot) < 0.002
    (right,), (careless,) = drawn.bars(lesson.shown("careless =")).values()
    assert careless / right == pytest.approx(0.5, abs=0.05)


def test_the_slider_goes_through_all_three_verdicts():
    frames = run("13").shown("sliders.purchase_value")._frames
    for value, verdict in {10: "잃었다", 20: "아직 모른다", 40: "벌었다"}.items():
        assert f"판정: {verdict}" in frames.html[frames.values.index(value)]


def test_the_planned_control_group_gives_a_verdict_four_times_in_five_on_uneven_amounts():
    _, printed = run("13").execute("show_control_size(0.10, 0.04, 0.005, 5_000, 0.8)")
    sizes, random, gains = (5_000, int(re.sub(r"\D", "", printed))), np.random.default_rng(0), 0
    for _ in range(400):
        paid = [random.gamma(1 / 0.64, 32_000, random.binomial(*arm)) for arm in zip(sizes, (0.14, 0.1), strict=True)]
        groups = [Group(len(each), size) for each, size in zip(paid, sizes, strict=True)]
        sent, held = (Spend(each.sum() / size, (each**2).sum() / size) for each, size in zip(paid, sizes, strict=True))
        experiment = ExperimentInMoney(*groups, 100, 0, contacted_spend=sent, control_spend=held)
        gains += experiment.with_margin(0.4).verdict == "gain"
    assert gains / 400 == pytest.approx(0.8, abs=0.08)


def test_a_hoped_uplift_below_break_even_is_said_plainly():
    _, printed = run("13").execute("show_control_size(0.1, 0.02, 0.025, 6_000)")
    assert "손익분기를 넘지 못합니다" in printed and "필요한 대조군" not in printed


@pytest.mark.slow
def test_own_files_today_and_a_raw_export_a_month_later():
    folder = tempfile.TemporaryDirectory()
    here = Path(folder.name)
    ids = [f"{n:06d}" for n in range(10_000)]
    pd.DataFrame({"회원번호": ids, "점수": range(10_000)}).to_excel(here / "4월.xlsx", index=False)
    mine = {'my_scores = ""': 'my_scores = "4월.xlsx"', "my_control = 0": "my_control = 1_000"}
    mine |= {"= 5_000, 100, 0": "= 2_000, 100, 0"}
    listed = run_all(folder, mine).names["shown"][-1].table
    sent, held = (listed.loc[listed["group"] == group, "id"] for group in ("연락", "대조군"))
    orders = pd.DataFrame({"회원번호": [*sent[:400], *held[:100], *held[100:300]], "주문일시": "2099.4.2 오후 3:05"})
    orders["결제금액"] = 30_000
    orders.assign(주문상태=["완료"] * 500 + ["취소"] * 200).to_excel(here / "주문.xlsx", index=False)
    mine |= {'my_orders = ""': 'my_orders = "주문.xlsx"', "my_exclude = None": 'my_exclude = {"주문상태": ["취소"]}'}

    (here / "내_명단.xlsx").rename(here / "보낸_명단.xlsx")
    with pytest.raises(InputError, match="찾을 수 없습니다"):
        run_all(folder, mine)
    assert not (here / "내_명단.xlsx").exists(), "judging never makes a list"
    later = run_all(folder, mine | {"내_명단": "보낸_명단", "= 6_000, 100": "= 900, 100"})
    assert later.names["shown"][-1].uplift == pytest.approx(0.1)
    assert later.names["result"].profit == pytest.approx(later.names["extra"])


def test_the_recipes_run_without_the_course():
    standalone.run_alone(standalone.sources(lesson_paths(["13"])[0]))


def test_the_profit_recipe_finds_nothing_where_nothing_was_sent_and_the_tools_answer_in_the_campaign():
    lesson = run("13")
    names = lesson.names
    assert abs(names["profit"]) < names["reach"]
    (source,) = (source for source, _ in lesson.values if "welch = " in source)
    own = {"people": pd.DataFrame({"결제": names["paid"], "집단": names["listed"].table["group"]})}
    lesson.execute(source.replace("0.4, 0, 0", "0.4, 100, 2_000"), own)
    by_recipe = own["profit"], own["profit"] - own["reach"], own["profit"] + own["reach"]
    assert by_recipe == pytest.approx(names["result"].experiment.profit, rel=1e-4)
