"""Real JupyterLab in real Chromium, for the browser tests and the benchmark."""

import os
import secrets
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from playwright.sync_api import Browser, Page, expect, sync_playwright

PATIENCE = 180_000  # ms
_QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]
_LOOPBACK_ONLY = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"


def find_chromium() -> str | None:
    """The headless shell first: it opens a page in a third of the time."""
    names = [os.environ.get("CLF_CHROMIUM"), "chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"]
    return next((path for name in names if name and (path := shutil.which(name))), None)


@contextmanager
def chromium() -> Iterator[Browser]:
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=find_chromium(), args=[*_QUIET, _LOOPBACK_ONLY])


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return int(probe.getsockname()[1])


@dataclass
class Lab:
    folder: Path
    url: str
    token: str
    process: "subprocess.Popen[bytes]"
    env: dict[str, str]

    def open(self, page: Page, name: str) -> None:
        """Open a notebook of `folder` alone, and wait for its kernel."""
        page.goto(f"{self.url}/lab/workspaces/{secrets.token_hex(4)}/tree/{name}?token={self.token}", timeout=PATIENCE)
        wait_for_kernel(page)


def wait_for_kernel(page: Page) -> None:
    ready = "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel?.status === 'idle'"
    page.wait_for_function(ready, timeout=PATIENCE)


def command(page: Page, name: str, **arguments: object) -> None:
    """Run a JupyterLab menu command to its end."""
    page.evaluate("async ([name, args]) => { await jupyterapp.commands.execute(name, args) }", [name, arguments])


def run_all(page: Page) -> None:
    command(page, "notebook:run-all-cells")
    expect(page.locator(".jp-InputPrompt", has_text="*")).to_have_count(0, timeout=PATIENCE)


def own_jupyter(home: Path) -> dict[str, str]:
    """An environment in which Jupyter neither reads nor writes the user's own settings."""
    names = ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR")
    return {key: value for key, value in os.environ.items() if key != "VSCODE_PID"} | dict.fromkeys(names, str(home))


@contextmanager
def jupyterlab(folder: Path, *, start: Sequence[str | Path] = (), **variables: str) -> Iterator[Lab]:
    """JupyterLab on loopback, as learners get it.

    `start` is another command that serves `folder`, and `variables` are added to its environment.
    """
    port, token = free_port(), secrets.token_hex(16)
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
        env = own_jupyter(Path(home)) | variables | {"JUPYTER_TOKEN": token}
        options = ["--no-browser", "--allow-root", "--expose-app-in-browser", "--ip=127.0.0.1", f"--port={port}"]
        options += ["--LabApp.extension_manager=readonly"]
        launcher = start or [sys.executable, "-m", "clf_course.launch", folder]
        server = subprocess.Popen([*launcher, *options], env=env)
        try:
            wait_for_port(port, server)
            yield Lab(folder, f"http://127.0.0.1:{port}", token, server, env)
        finally:
            server.terminate()
            server.wait()


def wait_for_port(port: int, server: "subprocess.Popen[bytes]") -> None:
    deadline = time.monotonic() + 900
    while server.poll() is None and time.monotonic() < deadline:
        with socket.socket() as probe:
            if probe.connect_ex(("127.0.0.1", port)) == 0:
                return
        time.sleep(0.2)
    raise RuntimeError("JupyterLab이 시작되지 않았습니다.")
