"""nbval would run each lesson inside notebooks/. Lesson 11 writes files, so give every kernel an empty folder."""

from contextlib import ExitStack
from tempfile import TemporaryDirectory

import nbval.plugin
import pytest


def pytest_configure(config: pytest.Config) -> None:
    start = nbval.plugin.RunningKernel
    patch, folders = pytest.MonkeyPatch(), ExitStack()

    def start_elsewhere(name: str, cwd: str, **options: object) -> object:
        return start(name, cwd=folders.enter_context(TemporaryDirectory(ignore_cleanup_errors=True)), **options)

    patch.setattr(nbval.plugin, "RunningKernel", start_elsewhere)
    config.add_cleanup(patch.undo)
    config.add_cleanup(folders.close)
