"""Finding, running and writing lessons: what the other tools share."""

import os
import tempfile
from collections.abc import Sequence
from pathlib import Path

import nbformat
from nbclient import NotebookClient
from nbformat import NotebookNode

from clf_course.files import write_whole
from clf_course.lessons import lesson_files

ROOT = Path(__file__).resolve().parents[2]


def lesson_paths(prefixes: Sequence[str] = ()) -> list[Path]:
    paths = lesson_files(ROOT)
    for prefix in prefixes:
        if not any(path.name.startswith(prefix) for path in paths):
            raise SystemExit(f"이름이 {prefix!r}(으)로 시작하는 강의가 없습니다. 01처럼 번호를 적어 주세요.")
    return [path for path in paths if path.name.startswith(tuple(prefixes) or "")]


def read(path: Path) -> NotebookNode:
    notebook: NotebookNode = nbformat.read(path, as_version=4)
    return notebook


def write(notebook: NotebookNode, path: Path) -> None:
    write_whole(path, f"{nbformat.writes(notebook)}\n".encode(), overwrite=True)


def execute(notebook: NotebookNode, outlet: str = "anywidget") -> NotebookNode:
    """Run in a fresh kernel of this Python, in an empty folder."""
    with tempfile.TemporaryDirectory() as folder:
        client = NotebookClient(notebook, timeout=600, record_timing=False, coalesce_streams=True)
        client.extra_arguments = ["--log-level=ERROR"]
        # Without the kernel search path, "python3" is always this interpreter.
        client.km = client.create_kernel_manager()
        client.km.kernel_spec_manager.kernel_dirs = []
        return client.execute(cwd=folder, env={**os.environ, "CLF_OUTLET": outlet})
