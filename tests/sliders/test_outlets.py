"""Buttons, typed values, presets and stills, without a browser."""

import json
import re

import ipywidgets
import numpy as np
import pytest

from helpers import InputError, explore, sliders

SCORE = np.arange(1000, 0, -1) / 1001
Y = np.arange(1000) % 4 == 0
COSTS = {"contact_cost": 2000, "buyer_value": 20000}


def page_of(slider):
    html = slider._repr_mimebundle_()[0]["text/html"]
    return html, json.loads(re.search(r'type="application/json">(.*?)</script>', html)[1])


def test_step_buttons_move_one_stop_and_stay_at_the_end():
    explorer = explore(Y, SCORE, panels=["matrix"], threshold=0.99, outlet="html")
    _, left, right = explorer._beside
    for button, threshold in ((right, 1.0), (right, 1.0), (left, 0.99), (left, 0.98)):
        button.click()
        assert explorer._slider.value == threshold and f"data-threshold='{threshold}'" in explorer._view.value


def test_a_typed_budget_is_used_exactly_and_a_bad_one_changes_nothing():
    explorer = explore(Y, SCORE, panels=["profit"], budget=500, outlet="html", **COSTS)
    explorer._fields["contact_cost"].value = "1,000원"
    explorer._typed.value = "333명"
    shown = explorer._view.value
    assert "예산 333명 안에서" in shown and f"이익 {Y[:333].sum() * 20000 - 333_000:,}원" in shown
    for typed, cause in (("2,000", "보다 많습니다"), ("<b>", "&lt;b&gt;")):
        explorer._typed.value = typed
        assert cause in explorer._message.value and (explorer._view.value, explorer._typed.value) == (shown, "")
    explorer._beside[-1].click()
    assert explorer._slider.label == "340" and "예산 340명 안에서" in explorer._view.value


def test_a_short_lists_even_budgets_can_be_typed_between_too():
    explorer = explore(Y[:800], SCORE[:800], panels=["matrix"], budget=100, outlet="html")
    explorer._typed.value = "333"
    assert "예산 333명 안에서" in explorer._view.value


def test_a_typed_threshold_between_stops():
    explorer = explore(Y, SCORE * 10_000, panels=["matrix"], outlet="html")
    explorer._typed.value = "1,234.5"
    assert f"1234.5에서 고른 대상은 1,000명 가운데 {(SCORE >= 0.12345).sum()}명" in explorer._view.value


def test_boxes_beside_a_slider_read_numbers_as_a_questions_box_does():
    explorer = explore(Y, SCORE, panels=["profit"], budget=500, unit="그루", outlet="html", **COSTS)
    explorer._fields["buyer_value"].value = "1.1만 원"
    explorer._typed.value = "３백 그루"
    assert f"이익 {Y[:300].sum() * 11_000 - 300 * 2000:,}원" in explorer._view.value
    explorer._typed.value = "400원"
    assert "400원" in explorer._message.value and "300" in explorer._view.value


@pytest.mark.parametrize(("typed", "threshold"), [("30%", 0.3), ("2e-10", 2e-10), ("1,000", 1000)])
def test_a_threshold_as_people_type_it(typed, threshold):
    assert explore(Y, SCORE, panels=["matrix"], threshold=typed)._slider.value == threshold


def test_a_decimal_comma_is_not_dropped_from_a_threshold():
    with pytest.raises(InputError, match="0.2처럼.*'0,5'"):
        explore(Y, SCORE, threshold="0,5")


def test_a_page_offers_presets_of_the_costs():
    html, data = page_of(explore(Y, SCORE, panels=["profit"], outlet="page", **COSTS))
    notes, chosen = re.findall('data-note="(.*?)"', html), SCORE >= 0.5
    amounts = [(2000, 20000), (4000, 20000), (4000, 40000), (1000, 20000)]
    for (cost, value), note, frames in zip(amounts, notes, data["presets"], strict=True):
        assert note == f"연락 비용 {cost:,}원, 구매자의 가치 {value:,}원"
        assert f"이익 {Y[chosen].sum() * value - chosen.sum() * cost:,}원" in frames[50]
    assert "노트북" not in html and "실행" not in html


def test_a_learners_own_slider_is_shown_over_its_label():
    slider, label = ipywidgets.FloatSlider(0.2), ipywidgets.Label("처음")
    assert sliders.show(slider, label).children == (slider, label)
    with pytest.raises(InputError, match="위젯 둘"):
        sliders.show(slider, "글")


def test_a_still_says_how_to_wake_it_within_its_edges():
    figure = explore(Y, SCORE, panels=["profit"], **COSTS)._frames.axes[0].figure
    assert "실행 → 모든 셀 실행" in " ".join(text.get_text() for text in figure.texts)
    assert all(figure.bbox.contains(*text.get_window_extent().max) for text in figure.texts)


@pytest.mark.parametrize(("typed", "words"), [("78", "78% 또는 0.78"), ("780", "0과 1 사이"), ("-0.2", "0과 1 사이")])
def test_a_number_that_is_no_probability_is_asked_back(typed, words):
    explorer = explore(Y, SCORE, panels=["matrix"], outlet="html")
    explorer._typed.value = typed
    assert words in explorer._message.value and explorer._slider.value == 0.5
    explorer._typed.value = "78%"
    assert (explorer._message.value, explorer._slider.value) == ("", 0.78)
