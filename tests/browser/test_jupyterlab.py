import shutil

import pytest
from moves import (
    assert_follows_mouse_and_finger,
    assert_slider_moves,
    assert_together_and_legible,
    lift_veils,
    place_of,
    raw_markup,
)
from nbformat import v4
from playwright.sync_api import expect
from prose import asked, output_text
from sklearn.metrics import confusion_matrix

from clf_course.launch.copies import blank_lesson
from helpers import load_repurchase
from tools.browser import PATIENCE, command, run_all
from tools.lessons import lesson_paths, read, write

CUSTOMERS = load_repurchase("test")
CELLS = "jupyterapp.shell.currentWidget.content.model.sharedModel"
RENDER = """async sources => {
    const { rendermime } = jupyterapp.shell.currentWidget.content, shown = document.createElement("article");
    for (const source of sources) {
        const renderer = rendermime.createRenderer("text/markdown");
        await renderer.renderModel(rendermime.createModel({ data: { "text/markdown": source } }));
        shown.append(renderer.node);
    }
    document.querySelector(".jp-Cell").append(shown);
    await rendermime.latexTypesetter.typeset(shown);
}"""
ERRORS = "[data-mime-type='application/vnd.jupyter.stderr'], .jupyter-widgets-error-widget"


def open_cells(lab, page, name, *cells):
    start = "from helpers import *\ntest = load_repurchase('test')\ny, s = test.repurchased, test.score"
    cells = [v4.new_code_cell(start), *cells]
    write(v4.new_notebook(cells=cells, metadata=read(lesson_paths()[0]).metadata), lab.folder / f"{name}.ipynb")
    lab.open(page, f"{name}.ipynb")


@pytest.fixture(scope="module")
def started(lab, shared_page):
    open_cells(lab, shared_page, "shared")
    return shared_page


@pytest.fixture
def notebook(started):
    """The page of a running notebook that these tests share, with only its first cell left."""
    started.set_viewport_size({"width": 1280, "height": 900})
    started.evaluate(f"{CELLS}.deleteCellRange(1, {CELLS}.cells.length)")
    expect(started.locator(".jp-Cell")).to_have_count(1)
    return started


def run_cells(page, *sources):
    cells = [{"cell_type": "code", "source": text} for text in sources]
    page.evaluate(f"cells => void {CELLS}.insertCells(1, cells)", cells)
    run_all(page)
    expect(page.locator(".clf-frame")).to_have_count(len(sources))
    return page.locator(".clf-explorer").all()


def assert_shows(explorer, threshold):
    expect(explorer.locator(".clf-frame")).to_have_attribute("data-threshold", str(threshold))
    counts = confusion_matrix(CUSTOMERS["repurchased"], CUSTOMERS["score"] >= threshold).ravel()
    expect(explorer.locator("text[data-name]")).to_have_text([f"{count:,}" for count in counts])


def run_lesson(lab, page, number):
    (path,) = lesson_paths([number])
    (lab.folder / path.stem).mkdir()
    write(blank_lesson(path), lab.folder / path.stem / path.name)
    lab.open(page, f"{path.stem}/{path.name}")
    run_all(page)
    return path


def assert_every_slider_moves(page, path):
    lift_veils(page)
    committed = [output_text(cell) for cell in read(path).cells]
    expect(page.locator(".clf-frame")).to_have_count(sum(text.count("슬라이더: ") for text in committed))
    for explorer in page.locator(".clf-explorer").all():
        assert_slider_moves(explorer, explorer.locator(".noUi-handle"))
    homemade = page.locator(".widget-vbox:not(.clf-explorer):has(> .widget-slider)")
    expect(homemade).to_have_count(sum(text.count("내 슬라이더(") for text in committed))
    for box in homemade.all():
        label = box.locator("> .widget-label")
        before = label.inner_text()
        box.locator(".noUi-handle").press("ArrowLeft")
        expect(label).not_to_have_text(before)
    expect(page.locator(ERRORS)).to_have_count(0)
    assert raw_markup(page, ".jp-RenderedMarkdown") == []


@pytest.mark.parametrize("number", ["03", "18"], ids=["a slider of one's own", "reviews under a slider"])
def test_run_all_then_every_slider_moves(lab, page, number):
    """Other tests here take 01, 02, 11, 13, 16 and 17 through JupyterLab. test_site.py moves every lesson's sliders."""
    assert_every_slider_moves(page, run_lesson(lab, page, number))


def markdown_of(path):
    for cell in read(path).cells:
        if cell.cell_type == "markdown":
            yield cell.source
        elif not asked(cell):  # a running notebook shows a question as widgets
            yield from filter(None, (output.get("data", {}).get("text/markdown") for output in cell.outputs))


def raw_markup_in_jupyterlab(page, sources):
    page.evaluate(RENDER, sources)
    found = raw_markup(page, ".jp-Cell > article")
    page.locator(".jp-Cell > article").evaluate("shown => shown.remove()")
    return found


def test_jupyterlab_draws_the_markdown_of_every_lesson(notebook):
    assert raw_markup_in_jupyterlab(notebook, ["**정밀도(precision)**는"])
    found = {path.name: raw_markup_in_jupyterlab(notebook, list(markdown_of(path))) for path in lesson_paths()}
    assert not any(found.values()), found


@pytest.mark.parametrize("outlet", ["anywidget", "html"])
def test_two_explorers_show_scikit_learns_counts_and_keep_apart(notebook, outlet):
    first, second = run_cells(notebook, *[f"explore(y, s, outlet='{outlet}')"] * 2)
    for threshold in (0.49, 0.48, 0.47):
        first.locator(".noUi-handle").press("ArrowLeft")
        assert_shows(first, threshold)
    assert_shows(second, 0.5)
    second.locator(".noUi-handle").hover()
    notebook.mouse.down()
    notebook.mouse.move(0, 400, steps=12)
    assert_shows(second, 0.0)  # during the drag, before the button is released
    notebook.mouse.up()
    assert_shows(first, 0.47)


@pytest.mark.parametrize("outlet", ["anywidget", "html"])
def test_cost_inputs(notebook, outlet):
    source = f"explore(y, s, panels=['matrix', 'profit'], contact_cost=2000, buyer_value=20000, outlet='{outlet}')"
    (explorer,) = run_cells(notebook, source)
    explorer.locator(".noUi-handle").press("ArrowLeft")
    chosen = CUSTOMERS[CUSTOMERS["score"] >= 0.49]
    profit = f"이익 {chosen['repurchased'].sum() * 20000 - len(chosen) * 3500:,}원"
    for typed, words in (("3,500원", profit), ("-5", "음수"), ("<b>많이", "'<b>많이'")):
        explorer.locator(".clf-fields input").first.fill(typed)
        notebook.keyboard.press("Enter")
        expect(explorer).to_contain_text(words)
    expect(explorer.locator(".clf-frame")).to_contain_text(profit)
    assert_shows(explorer, 0.49)


def test_the_picture_is_dragged_in_step_with_the_slider(notebook):
    live, plain = run_cells(notebook, "live = explore(y, s)\nlive", "explore(y, s, outlet='html')")

    def assert_at(threshold):
        assert_shows(live, threshold)
        expect(live.locator(".widget-readout")).to_have_text(f"{threshold:.2f}")

    assert_follows_mouse_and_finger(notebook, live, assert_at)  # its last step goes through Python's value
    plain.locator("[data-grip]").first.hover()
    notebook.mouse.click(*place_of(plain, 0.8))
    plain.locator(".clf-step").first.click()
    assert_shows(plain, 0.49)
    expect(plain).not_to_contain_text("끌거나")


def test_a_held_arrow_stops_at_the_end_and_slider_and_kernel_catch_up(notebook):
    (explorer,) = run_cells(notebook, "explore(y, s, threshold=0.05)")
    explorer.locator(".noUi-handle").focus()
    for key in ["ArrowLeft"] * 9 + ["ArrowUp"] * 3:
        notebook.keyboard.down(key)
    for key in ("ArrowLeft", "ArrowUp"):
        notebook.keyboard.up(key)
    assert_shows(explorer, 0.03)
    expect(explorer.locator(".widget-readout")).to_have_text("0.03")
    explorer.locator(".clf-step").last.click()
    assert_shows(explorer, 0.04)
    explorer.locator(".noUi-handle").press("End")
    assert_shows(explorer, 1.0)


@pytest.mark.parametrize("outlet", ["anywidget", "html"])
def test_a_typed_budget(notebook, outlet):
    (explorer,) = run_cells(notebook, f"explore(y, s, budget=500, panels='gains', outlet='{outlet}')")
    box, frame = explorer.locator(".clf-controls input"), explorer.locator(".clf-frame")
    for typed, shown in (("1,000", "1,000"), ("730명", "730")):
        box.fill(typed)
        box.press("Enter")
        expect(frame).to_contain_text(f"예산 {shown}명 안에서")
        expect(explorer.locator(".widget-readout")).to_have_text(shown)
    explorer.locator(".noUi-handle").press("ArrowRight")
    expect(frame).to_contain_text("예산 750명 안에서")


def test_a_typed_threshold_is_read_as_an_answer_is(notebook):
    (explorer,) = run_cells(notebook, "explore(y, s)")
    for typed, said in (("7%", "0.07"), ("0,07", "0.2처럼 숫자로 적어 주세요")):
        explorer.locator(".clf-controls input").fill(typed)
        notebook.keyboard.press("Enter")
        expect(explorer).to_contain_text(said)
        assert_shows(explorer, 0.07)


def test_run_all_shows_no_answer_until_its_prediction_is_made(lab, page):
    path = run_lesson(lab, page, "01")
    first, second, result = (
        page.locator(".jp-CodeCell", has_text=code).first for code in ('ask("01-p1")', 'ask("01-p2")', "nobody_pred =")
    )
    for question, typed in ((first, "90"), (second, "30")):
        expect(result.locator(".clf-veil")).to_be_visible()
        expect(result.locator("img, table")).to_have_count(0)
        question.get_by_role("textbox").last.fill(typed)
        page.keyboard.press("Enter")
        expect(question).to_contain_text("내 예상:")
    expect(result.locator("img, table").first).to_be_visible()
    assert_every_slider_moves(page, path)


def test_the_page_holds_still_when_one_scrolls_back_after_run_all(lab, page):
    path = run_lesson(lab, page, "16")
    page.wait_for_timeout(3000)  # for the last widgets to be drawn
    tops = page.locator(".clf-veil").first.evaluate("""async (veil) => {
        veil.scrollIntoView({block: "center"});
        const tops = [];
        while (tops.push(Math.round(veil.getBoundingClientRect().top)) < 30) await new Promise(requestAnimationFrame);
        return tops;
    }""")
    assert len(set(tops)) == 1
    assert_every_slider_moves(page, path)


def test_a_slow_save_is_not_overtaken_by_the_next(lab, page):
    open_cells(lab, page, "slow")
    page.evaluate("""() => {
        const contents = jupyterapp.serviceManager.contents, save = contents.save.bind(contents);
        window.saves = 0;
        contents.save = async (...given) => {
            const saved = await save(...given);
            await new Promise((done) => setTimeout(done, 6000));
            return window.saves++, saved;
        };
    }""")
    page.locator(".jp-CodeCell .cm-content").click()
    while page.evaluate("saves") < 2:
        page.keyboard.type("#", delay=500)
        assert not page.locator(".jp-Dialog").count()


def test_after_shift_enter_handle_picture_and_caption_are_on_screen(lab, page):
    costs = "contact_cost=2000, buyer_value=20000"
    sources = [
        "explore(y, s, panels='scores')",
        f"explore(y, s, budget=500, panels=['gains', 'lift', 'profit'], {costs})",
    ]
    prose = "\n\n".join(["긴 설명입니다. " * 20] * 5)
    cells = [cell for source in sources for cell in (v4.new_code_cell("#\n" * 6 + source), v4.new_markdown_cell(prose))]
    open_cells(lab, page, "in_view", *cells)
    for width, height in ((1366, 768), (800, 768), (390, 720)):
        page.set_viewport_size({"width": width, "height": height})
        if width < 400:
            command(page, "application:toggle-left-area")  # the file browser leaves no room for any notebook
        command(page, "notebook:clear-all-cell-outputs")
        page.evaluate("const book = jupyterapp.shell.currentWidget.content; book.activeCellIndex = 0; book.activate()")
        for number in range(len(sources)):
            page.keyboard.press("Shift+Enter")
            expect(page.locator(".jp-InputPrompt", has_text="*")).to_have_count(0, timeout=PATIENCE)
            page.keyboard.press("Shift+Enter")
            explorer = page.locator(".clf-explorer").nth(number)
            expect(explorer.locator(".clf-frame")).to_be_visible(timeout=PATIENCE)
            assert_together_and_legible(explorer)
            assert explorer.locator(".slider-container").bounding_box()["width"] > 150


def test_moves_while_the_kernel_is_busy(lab, page):
    open_cells(lab, page, "busy")
    (explorer,) = run_cells(page, "explore(y, s)")
    kernel = "jupyterapp.shell.currentWidget.sessionContext.session.kernel"
    page.evaluate(f"void {kernel}.requestExecute({{code: 'import time; time.sleep(600)'}})")
    page.wait_for_function(f"{kernel}.status === 'busy'")
    explorer.locator(".noUi-handle").press("ArrowRight")
    assert_shows(explorer, 0.51)


def test_a_saved_lesson_shows_still_pictures_before_running(lab, page):
    shutil.copy(lesson_paths(["01"])[0], lab.folder / "saved.ipynb")
    lab.open(page, "saved.ipynb")
    expect(page.locator(".jp-CodeCell", has_text="sliders.positive_share()").locator("img")).to_be_visible()
    expect(page.locator(ERRORS)).to_have_count(0)
    assert "model not found" not in page.content()


def test_dark_theme_in_a_narrow_window(notebook):
    notebook.set_viewport_size({"width": 800, "height": 900})
    (explorer,) = run_cells(notebook, "explore(y, s)")
    command(notebook, "apputils:change-theme", theme="JupyterLab Dark")
    try:
        expect(notebook.locator("body")).to_have_attribute("data-jp-theme-light", "false")
        expect(explorer.locator(".clf-frame")).to_have_css("background-color", "rgb(255, 255, 255)")
        expect(explorer.locator(".clf-frame p")).to_have_css("color", "rgb(34, 34, 34)")
        assert_slider_moves(explorer, explorer.locator(".noUi-handle"))
        for panel in explorer.locator("svg:visible").all():
            box = panel.bounding_box()
            assert box["width"] >= 200 and box["x"] + box["width"] <= 800
    finally:
        command(notebook, "apputils:change-theme", theme="JupyterLab Light")
