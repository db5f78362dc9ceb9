"""The slide decks, opened from file://."""

import re

import pytest
from moves import assert_slider_moves, raw_markup
from playwright.sync_api import expect

from tools.lessons import lesson_paths

pytestmark = pytest.mark.xdist_group("site")
SPILLS = """() => {
    const slide = Reveal.getCurrentSlide(), box = slide.getBoundingClientRect();
    return slide.scrollWidth > slide.clientWidth + 2 || slide.scrollHeight > slide.clientHeight + 2
        || box.top < 0 || box.bottom > innerHeight || box.right > innerWidth;
}"""
WORDS = """slide => [...slide.querySelectorAll(":is(h2, p, ol, ul):not(:is(aside, .clf-ask, .clf-explorer) *)")]
    .flatMap(text => text.innerText.split(/\\s+/)).filter(word => /[가-힣A-Za-z]/.test(word)).length"""


def open_deck(page, file, anchor=""):
    page.goto(file.as_uri() + anchor)
    page.wait_for_function("Reveal.isReady()")
    return page.locator("section.present")


@pytest.mark.parametrize("size", [(1280, 720), (390, 720)], ids=["projector", "phone"])
@pytest.mark.parametrize("path", lesson_paths(), ids=lambda path: path.stem)
def test_every_slide_is_short_and_fits_and_a_remote_turns_it(site, page, path, size):
    page.set_viewport_size(dict(zip(("width", "height"), size, strict=True)))
    slide = open_deck(page, site / f"{path.stem}.slides.html")
    count, crowded = page.locator("section").count(), []
    assert count >= 8 and raw_markup(page, "section") == []
    for number in range(1, count + 1):
        assert page.evaluate("Reveal.getIndices().h") == number - 1
        if page.evaluate(SPILLS) or slide.evaluate(WORDS) > 30:
            crowded.append(slide.locator("h2").first.inner_text())
        for explorer in slide.locator(".clf-explorer:has(.clf-panels)").all():
            assert_slider_moves(explorer, explorer.locator("[type=range]"))
        page.keyboard.press("PageDown")
    assert crowded == []
    following = lesson_paths()[lesson_paths().index(path) + 1 :]
    assert slide.locator("a").get_attribute("href") == (
        f"{following[0].stem}.slides.html" if following else "index.html"
    )


def test_a_link_to_a_slide_the_overview_the_notes_and_a_question(site, page):
    slide = open_deck(page, site / "14_review.slides.html", "#/case2")
    expect(slide).to_contain_text("이 명단의 전환율은")
    slide.get_by_role("button", name=re.compile(r"^C\.")).press("Space")
    expect(slide).to_contain_text("[정답]")
    assert page.evaluate("localStorage.getItem('clf-record')") is None
    page.get_by_role("button", name="한눈에 보기").click()
    expect(page.locator(".reveal.overview")).to_be_visible()
    page.keyboard.press("Escape")
    with page.expect_popup() as speaker:
        page.get_by_role("button", name="발표자 노트").click()
    expect(speaker.value.locator(".speaker-controls-notes")).to_contain_text("명단의 전환율은 정밀도이므로")
