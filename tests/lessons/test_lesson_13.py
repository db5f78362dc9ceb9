"""Lesson 13's hand count agrees with its tools, and a learner can leave it and come back."""

import tempfile
from pathlib import Path

import drawn
import pandas as pd
import pytest
from running import Lesson, run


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
    result, bars = lesson.names["result"], drawn.bars(lesson.shown("credited ="))
    assert list(bars.values()) == [pytest.approx([result._experiment.naive_profit]), pytest.approx([result.profit])]
    assert result.verdict == "gain" and lesson.names["needed"] <= lesson.names["control"]
    for row in repr(lesson.shown("gained =")).splitlines()[1:]:
        assert row.split(" | ")[1] in repr(result).splitlines()[-2]
    assert "일부에게만 연락한 기간의 파일에는 어느 값도 맞지 않습니다" in repr(result)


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
    for value, verdict in {5_000: "잃었다", 10_000: "아직 모른다", 20_000: "벌었다"}.items():
        assert f"판정: {verdict}" in frames.html[frames.values.index(value)]


@pytest.mark.slow
def test_own_files_today_and_a_month_later_with_another_practice_budget():
    folder = tempfile.TemporaryDirectory()
    here = Path(folder.name)
    ids = [f"{n:06d}" for n in range(10_000)]
    pd.DataFrame({"회원번호": ids, "점수": range(10_000)}).to_csv(here / "1월.csv", index=False, encoding="cp949")
    mine = {'my_scores = ""': 'my_scores = "1월.csv"'}
    today = run_all(folder, mine)
    lists = {path: path.read_bytes() for path in here.glob("*.xlsx")}
    assert len(lists) == 2

    (here / "1월.csv").unlink()
    buyers = today.names["shown"][-1].table.query("group == '연락'")["id"][:600]
    buyers.to_csv(here / "주문.csv", index=False, encoding="utf-8")
    later = run_all(folder, mine | {'my_buyers = ""': 'my_buyers = "주문.csv"', "= 6_000, 500": "= 900, 500"})
    assert later.names["shown"][-1].uplift == pytest.approx(0.1)
    assert later.names["result"].profit == pytest.approx(later.names["extra"])
    assert later.names["result"]._experiment.contacted.size == 900
    assert {path: path.read_bytes() for path in lists} == lists
