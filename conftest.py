"""What both tests/ and notebooks/ need from pytest."""

import gc
import os
import re
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

import nbval.kernel
import nbval.plugin
import pytest

_SLOW_FOLDERS = ("browser", "routes")
_LONGEST_FIRST = ("routes", "browser", "lessons", "notebooks")  # so that no worker ends on a long group, alone
_LESSON_NUMBER = re.compile(r"(?:test_lesson_|\[)(\d\d)")


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.addoption("--slow", action="store_true", help="브라우저, 설치, 지난 판의 강의 테스트도 돌립니다")


def pytest_configure(config: pytest.Config) -> None:
    """nbval would run each lesson inside notebooks/. Lessons write files, so give every kernel an empty folder."""
    os.environ.setdefault("OMP_NUM_THREADS", "1")  # the tests already run one process a core
    start = nbval.plugin.RunningKernel
    patch, folders = pytest.MonkeyPatch(), ExitStack()

    def start_elsewhere(name: str, cwd: str, **options: object) -> object:
        return start(name, cwd=folders.enter_context(TemporaryDirectory(ignore_cleanup_errors=True)), **options)

    patch.setattr(nbval.plugin, "RunningKernel", start_elsewhere)
    patch.setattr(nbval.kernel, "pformat", type)  # it lays out every message, for a log that is off
    config.add_cleanup(patch.undo)
    config.add_cleanup(folders.close)


def _group(item: pytest.Item) -> str:
    """Tests of one group share a process: a file's share its fixtures or kernel, and a lesson's share one run of it."""
    lesson = _LESSON_NUMBER.search(item.nodeid) if item.path.parent.name == "lessons" else None
    return f"lesson{lesson[1]}" if lesson else f"{item.path.parent.name}.{item.path.stem}"


def _turn(item: pytest.Item) -> int:
    folder = item.path.parent.name
    return _LONGEST_FIRST.index(folder) if folder in _LONGEST_FIRST else len(_LONGEST_FIRST)


def _wants_slow(config: pytest.Config) -> bool:
    is_named = any(set(_SLOW_FOLDERS) & set(Path(argument).parts[-2:]) for argument in config.args)
    return is_named or config.getoption("--slow")


def pytest_ignore_collect(collection_path: Path, config: pytest.Config) -> bool | None:
    return True if collection_path.name in _SLOW_FOLDERS and not _wants_slow(config) else None


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(config: pytest.Config, items: list[pytest.Item]) -> None:
    items.sort(key=_turn)
    for item in items:
        if not item.get_closest_marker("xdist_group"):
            item.add_marker(pytest.mark.xdist_group(_group(item)))
    if not _wants_slow(config):
        config.hook.pytest_deselected(items=[item for item in items if item.get_closest_marker("slow")])
        items[:] = [item for item in items if not item.get_closest_marker("slow")]


def pytest_collection_finish() -> None:
    gc.freeze()  # the libraries and the tests stay to the end, so the collector need not go through them each time
