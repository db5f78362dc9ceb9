"""From `python start.py` to the first slider with nothing installed or cached."""

import io
import subprocess
import sys
import tempfile
import time
import zipfile
from pathlib import Path

from ..browser import PATIENCE, chromium, jupyterlab
from ..lessons import ROOT

_CACHES = ("PIP_CACHE_DIR", "UV_CACHE_DIR", "MPLCONFIGDIR", "IPYTHONDIR")


def _git(*arguments: str) -> bytes:
    return subprocess.check_output(["git", *arguments], cwd=ROOT)


def _to_first_slider(scratch: Path) -> float:
    course = scratch / "course"
    zipfile.ZipFile(io.BytesIO(_git("archive", "--format=zip", "HEAD"))).extractall(course)
    cold = {name: str(scratch / name) for name in _CACHES} | {"PYTHONPATH": ""}
    with chromium() as browser:
        page = browser.new_page()
        began = time.monotonic()
        start: list[str | Path] = [sys.executable, course / "start.py"]
        with jupyterlab(course / "my_notebooks", start=start, **cold) as lab:
            lab.open(page, "00_start.ipynb")
            page.evaluate("void jupyterapp.commands.execute('notebook:run-all-cells')")
            page.locator(".jp-CodeCell", has_text="explore(").locator(".clf-veil button").first.click(timeout=PATIENCE)
            page.locator(".clf-explorer").first.wait_for(state="attached", timeout=PATIENCE)
            return time.monotonic() - began


def measure() -> list[tuple[str, str]]:
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        return [("처음 설치부터 첫 슬라이더까지", f"{_to_first_slider(Path(scratch)):.0f}초")]
