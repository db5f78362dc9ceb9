"""Key press, or a drag in the picture, to painted frame, in real JupyterLab."""

import shutil
import tempfile
from pathlib import Path
from statistics import median

from nbformat import v4
from playwright.sync_api import Page

from ..browser import chromium, jupyterlab, run_all
from ..lessons import write

_CELLS = [
    "from baseline import cases, plt, redraw\nfrom ipywidgets import interact\n"
    "from helpers import explore\ny, score = cases(5000)",
    "@interact(threshold=(0, 1, 0.01))\ndef show(threshold=0.2):\n    redraw(y, score, threshold)\n    plt.show()",
    "explore(y, score, threshold=0.2)",
    "explore(y, score, threshold=0.2, outlet='html')",
]
_DELAY_MESSAGES = """const send = WebSocket.prototype.send;
WebSocket.prototype.send = function (data) {
  window.kernelDelay ? setTimeout(() => send.call(this, data), window.kernelDelay) : send.call(this, data);
};"""
# From the input event's own time stamp to the first task after the frame that shows the new picture.
_WATCH = """(cell, type) => {
  const picture = () => cell.querySelector(".clf-frame, .jp-RenderedImage img");
  const before = picture();
  let pressed;
  addEventListener(type, (event) => (pressed = event.timeStamp), { once: true, capture: true });
  window.painted = new Promise((done) => {
    const observer = new MutationObserver(async () => {
      if (!picture() || picture() === before) return;
      observer.disconnect();
      await picture().decode?.();
      const stop = () => done(performance.now() - pressed);
      requestAnimationFrame(() => scheduler.postTask(stop, { priority: "user-blocking" }));
    });
    observer.observe(cell, { childList: true, subtree: true });
  });
}"""


def _latency(page: Page, cell_index: int, presses: int = 15) -> float:
    cell = page.locator(".jp-CodeCell").nth(cell_index)
    cell.locator(".noUi-handle").focus()
    cell.evaluate("cell => cell.scrollIntoView({block: 'center'})")
    times = []
    for press in range(presses):
        page.wait_for_timeout(500)
        cell.evaluate(_WATCH, "keydown")
        page.keyboard.press(("ArrowRight", "ArrowLeft")[press % 2])
        times.append(float(page.evaluate("painted")))
    return median(times)


def _drag_latency(page: Page, cell_index: int, moves: int = 15) -> float:
    cell = page.locator(".jp-CodeCell").nth(cell_index)
    picture = cell.locator("[data-grip]").first
    picture.hover()
    box = picture.bounding_box()
    assert box is not None
    page.mouse.down()
    times = []
    for move in range(moves):
        page.wait_for_timeout(500)
        cell.evaluate(_WATCH, "pointermove")
        page.mouse.move(box["x"] + box["width"] * (0.4, 0.42)[move % 2], box["y"] + box["height"] / 2)
        times.append(float(page.evaluate("painted")))
    page.mouse.up()
    return median(times)


def _versus(ours: float, baseline: float) -> str:
    return f"{ours:.0f} ms 대 {baseline:.0f} ms ({baseline / ours:.0f}배)"


def measure() -> list[tuple[str, str]]:
    rows = []
    with (
        tempfile.TemporaryDirectory() as folder,
        jupyterlab(Path(folder)) as lab,
        chromium() as browser,
    ):
        shutil.copy(Path(__file__).with_name("baseline.py"), folder)
        kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
        write(v4.new_notebook(cells=list(map(v4.new_code_cell, _CELLS)), metadata=kernel), Path(folder, "race.ipynb"))
        page = browser.new_page(viewport={"width": 1280, "height": 900})
        page.add_init_script(_DELAY_MESSAGES)
        lab.open(page, "race.ipynb")
        run_all(page)
        for delay, outlets in ((0, {"anywidget": 2, "HTML": 3}), (150, {"anywidget": 2})):
            page.evaluate(f"window.kernelDelay = {delay}")
            baseline = _latency(page, 1)
            for name, index in outlets.items():
                label = f"키 입력부터 화면까지, {name}, 커널 지연 {delay} ms"
                rows.append((label, _versus(_latency(page, index), baseline)))
            rows.append((f"그림 끌기부터 화면까지, 커널 지연 {delay} ms", _versus(_drag_latency(page, 2), baseline)))
        kernel_handle = "jupyterapp.shell.currentWidget.sessionContext.session.kernel"
        page.evaluate(f"void {kernel_handle}.requestExecute({{code: 'import time; time.sleep(20)'}})")
        page.wait_for_function(f"{kernel_handle}.status === 'busy'")
        rows.append(("키 입력부터 화면까지, anywidget, 커널이 바쁠 때", f"{_latency(page, 2):.0f} ms"))
        page.evaluate(f"{kernel_handle}.interrupt()")
        page.wait_for_function(f"{kernel_handle}.status === 'idle'")
    return rows
