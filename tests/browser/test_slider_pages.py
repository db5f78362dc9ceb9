"""The page outlet by itself: no kernel, no server."""

import pytest
from moves import assert_follows_mouse_and_finger, assert_together_and_legible
from playwright.sync_api import expect

from helpers import explore, load_repurchase

CUSTOMERS = load_repurchase("test")


@pytest.fixture(scope="module")
def html():
    y, score, costs = CUSTOMERS["repurchased"], CUSTOMERS["score"], {"contact_cost": 2000, "buyer_value": 20000}
    explorer = explore(y, score, panels=["scores", "matrix", "profit"], outlet="page", **costs)
    return explorer._repr_mimebundle_()[0]["text/html"]


@pytest.mark.parametrize("style", ["", "transform: scale(0.7)", "zoom: 0.8"])
def test_dragging_however_the_page_is_scaled_or_rebuilt(page, html, style):
    page.set_content(f"<main style='{style}'>{html}{html}</main>")
    page.evaluate("const main = document.querySelector('main'); main.innerHTML = main.innerHTML")  # as reveal.js does
    root, other = page.locator(".clf-explorer").all()

    def assert_at(threshold):
        expect(root.locator(".clf-frame")).to_have_attribute("data-threshold", str(threshold))
        expect(root.locator("[type=range]")).to_have_value(str(round(threshold * 100)))
        expect(root.locator("output")).to_have_text(f"{threshold:.2f}")

    assert_follows_mouse_and_finger(page, root, assert_at)
    expect(other.locator(".clf-frame")).to_have_attribute("data-threshold", "0.5")


def test_on_a_phone_one_panel_shows_at_a_time_and_a_preset_keeps_the_threshold(page, html):
    page.set_viewport_size({"width": 390, "height": 720})
    page.set_content(html)
    root = page.locator(".clf-explorer")
    assert_together_and_legible(root)
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    assert all(button.bounding_box()["height"] >= 44 for button in root.locator(".clf-step").all())
    root.get_by_label("한 칸 왼쪽으로").click()
    root.get_by_label("이익").check()
    root.get_by_label("연락 비용 2배").check()
    chosen = CUSTOMERS[CUSTOMERS["score"] >= 0.49]
    expect(root.locator(".clf-frame")).to_contain_text(
        f"이익 {chosen['repurchased'].sum() * 20000 - len(chosen) * 4000:,}원"
    )
    expect(root.locator(".clf-amounts")).to_contain_text("연락 비용 4,000원")
    expect(root.locator("svg:visible")).to_have_attribute("data-grip", "2")
