import re
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from tools.browser import chromium, find_chromium, jupyterlab
from tools.web.site import build

expect.set_options(timeout=30_000)


@pytest.fixture(scope="session")
def browser():
    if find_chromium() is None:
        pytest.skip("Chromium을 찾지 못했습니다. PATH에 넣거나 CLF_CHROMIUM에 실행 파일 경로를 적어 주세요.")
    with chromium() as running:
        yield running


@pytest.fixture(scope="session")
def lab(browser, tmp_path_factory):
    """Put a notebook in `lab.folder`, then `lab.open(page, name)` and `tools.browser.run_all(page)`."""
    with jupyterlab(tmp_path_factory.mktemp("lab")) as server:
        yield server


@contextmanager
def offline_page(browser):
    """A page whose requests beyond loopback are blocked, and fail the test."""
    context = browser.new_context(viewport={"width": 1280, "height": 900})
    context.set_default_timeout(90_000)
    outside = []
    beyond = re.compile(r"^https?://(?!127\.0\.0\.1:)")
    context.route(beyond, lambda route: (outside.append(route.request.url), route.abort()))
    opened = context.new_page()
    yield opened
    if not opened.is_closed():
        opened.evaluate("window.jupyterapp?.shell.currentWidget?.sessionContext?.shutdown().catch(() => {})")
    context.close()
    assert outside == []


@pytest.fixture
def page(browser):
    with offline_page(browser) as opened:
        yield opened


@pytest.fixture(scope="module")
def shared_page(browser):
    """For tests that leave nothing behind, and would each pay for starting JupyterLab and a kernel."""
    with offline_page(browser) as opened:
        yield opened


@pytest.fixture(scope="session")
def site(browser, tmp_path_factory):
    """The built web edition. Its tests share an xdist group, so that it is built once."""
    folder = tmp_path_factory.mktemp("web") / "site"
    build(folder)
    return folder
