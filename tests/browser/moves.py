"""What the notebook and web-edition tests both look for."""

import re

from playwright.sync_api import expect


def assert_slider_moves(root, handle):
    """Each key press changes the frame's value, and a few change the drawing (inside a tie, one may not)."""
    frame = root.locator(".clf-frame")
    if not frame.locator(".clf-panels").count():  # a learner's own slider, in a page: it has only its label
        before = frame.inner_text()
        handle.press("ArrowLeft")
        expect(frame).not_to_have_text(before)
        return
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


def place_of(root, share):
    """Where on the screen the first draggable panel has this share of a 0-to-1 score axis."""
    box = root.locator("[data-grip]:visible").first.bounding_box()
    left, width = 74 / 340, 248 / 340  # the axes in a panel; its scores keep a margin of 0.04 at each end
    return box["x"] + box["width"] * (left + width * (share + 0.04) / 1.08), box["y"] + box["height"] / 2


def touch(page, *points):
    """One finger: down on the first point, through the rest, and up."""
    session = page.context.new_cdp_session(page)
    for number, (x, y) in enumerate(points):
        kind = "touchMove" if number else "touchStart"
        session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
    session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def assert_follows_mouse_and_finger(page, root, assert_at):
    """For an explorer whose first panel is the scores. `assert_at(threshold)` looks at picture and slider."""
    root.locator("[data-grip]:visible").first.hover()  # waits until the page has stopped scrolling
    page.mouse.click(*place_of(root, 0.8))
    assert_at(0.8)
    page.mouse.down()
    page.mouse.move(*place_of(root, 0.2), steps=8)
    assert_at(0.2)  # before the button is released
    page.mouse.move(1, place_of(root, 0)[1] - 30, steps=4)  # off the picture
    page.mouse.up()
    page.mouse.move(*place_of(root, 0.9))
    assert_at(0.0)
    touch(page, place_of(root, 0.6))
    assert_at(0.6)
    touch(page, *(place_of(root, tenth / 10) for tenth in (6, 5, 4, 3)))
    assert_at(0.3)
    x, y = place_of(root, 0.9)
    touch(page, *((x, y - up) for up in (0, 20, 40, 41)))  # a scroll picks nothing
    root.locator(".clf-step").last.click()
    assert_at(0.31)


def assert_together_and_legible(root):
    """Handle, picture and caption are wholly on screen, and the pictures' 15-pixel labels are 10 or more."""
    for part in root.locator(".clf-controls, .clf-frame").all():
        expect(part).to_be_in_viewport(ratio=0.99)
    pictures = root.locator(".clf-frame svg:visible").all()
    assert pictures and all(15.3 * picture.bounding_box()["width"] / 340 >= 10 for picture in pictures)


def raw_markup(page, selector):
    """Bold marks or LaTeX that a reader would see, outside code. Tildes in a table are a quoted review's own."""
    text = page.eval_on_selector_all(
        selector,
        """nodes => nodes.map(node => {
            const copy = node.cloneNode(true);
            copy.querySelectorAll("pre, code, script, style, mjx-container").forEach(code => code.remove());
            const isStruck = copy.querySelector("del, s") !== null;
            copy.querySelectorAll("td").forEach(cell => cell.textContent = cell.textContent.replaceAll("~~", ""));
            return copy.textContent + (isStruck ? "~~" : "");
        }).join("\\n")""",
    )
    return re.findall(r".{0,15}(?:\*\*|\$|\\[a-z]+|~~).{0,15}", text)


def lift_veils(page):
    """Widgets are drawn some time after their cells have run, so first wait for every veil that the outputs hold."""
    held = """jupyterapp.shell.currentWidget.content.model.toJSON().cells
        .filter(cell => JSON.stringify(cell.outputs ?? []).includes("가려 둔 결과")).length"""
    expect(page.locator(".clf-veil button")).to_have_count(page.evaluate(held))
    for skip in page.locator(".clf-veil button").all():
        if skip.is_visible():  # a prediction may have lifted it
            skip.click()
        expect(skip).to_be_hidden()
