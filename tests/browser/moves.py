"""What the notebook and web-edition tests both look for."""

import re

from playwright.sync_api import expect


def assert_slider_moves(root, handle):
    """Each key press changes the frame's value, and a few change the drawing (inside a tie, one may not)."""
    frame = root.locator(".clf-frame")
    drawing = frame.locator(".clf-panels").inner_html()
    at_left_end = handle.evaluate("h => h.min ? h.value === h.min : h.ariaValueNow === h.ariaValueMin")
    for _ in range(4):
        before = frame.get_attribute("data-threshold")
        handle.press("ArrowRight" if at_left_end else "ArrowLeft")
        expect(frame).not_to_have_attribute("data-threshold", before)
        if frame.locator(".clf-panels").inner_html() != drawing:
            break
    assert frame.locator(".clf-panels").inner_html() != drawing
    assert "data:image/png" in frame.locator("svg").first.evaluate("svg => getComputedStyle(svg).backgroundImage")


def raw_markup(page, selector):
    """Bold marks or LaTeX that a reader would see, outside code."""
    text = page.eval_on_selector_all(
        selector,
        """nodes => nodes.map(node => {
            const copy = node.cloneNode(true);
            copy.querySelectorAll("pre, code, script, style, mjx-container").forEach(code => code.remove());
            return copy.textContent + (copy.querySelector("del, s") ? "~~" : "");
        }).join("\\n")""",
    )
    return re.findall(r".{0,15}(?:\*\*|\$|\\[a-z]+|~~).{0,15}", text)
