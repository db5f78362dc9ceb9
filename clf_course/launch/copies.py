"""The learner's folder: fixes reach it, and nothing that they wrote is ever replaced.

A copy carries the fingerprint of the cells it was made with, so it can tell by itself whether it has been edited.
Both stored formats are described in docs/formats.md.
"""

import hashlib
import json
import re
from datetime import date
from pathlib import Path
from urllib.parse import unquote

import nbformat
from nbformat import NotebookNode

from clf_course.files import numbered, write_whole
from clf_course.lessons import DATA, HELPERS, ROOT, lesson_files, section_link

STATE = ".clf-course"
_FORMAT = 1
_CALCULATIONS = ("metrics.py", "intervals.py", "experiment.py")


def blank_lesson(original: Path) -> NotebookNode:
    """Without outputs and authors' notes: they would give away every prediction."""
    notebook: NotebookNode = nbformat.read(original, 4)
    for cell in notebook.cells:
        cell.metadata.pop("clf", None)
        if cell.cell_type == "code":
            cell.outputs, cell.execution_count = [], None
    return notebook


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def _fingerprint(cells: list[NotebookNode]) -> str:
    """Empty cells don't count, since Shift+Enter on the last cell adds one."""
    written = [[cell["cell_type"], "".join(cell["source"])] for cell in cells if "".join(cell["source"]).strip()]
    return _digest(json.dumps(written).encode())


def learners_copy(original: Path) -> NotebookNode:
    """Today's edition of a lesson: stamped, and linked to the docs inside the learner's folder."""
    notebook = blank_lesson(original)
    for cell in notebook.cells:
        cell.source = cell.source.replace("](../docs/", "](docs/")
    notebook.metadata["clf"] = {"format": _FORMAT, "edition": _fingerprint(notebook.cells)}
    return notebook


def _inspect(path: Path) -> tuple[str | None, str | None]:
    """The fingerprints of a copy as it was made and as it is now. None for what can't be told."""
    try:
        notebook = json.loads(path.read_bytes())
        stamp = notebook["metadata"].get("clf", {})
        return stamp["edition"] if stamp.get("format") == _FORMAT else None, _fingerprint(notebook["cells"])
    except (ValueError, KeyError, TypeError, AttributeError):
        return None, None


def _beside_lessons(page: str) -> str:
    """A page of the manual, with links that lead to the copies one folder up."""
    page = re.sub(r"(?<=\]\(\.\./notebooks/)([\w.]+)#([^)]+)", lambda to: section_link(to[1], unquote(to[2])), page)
    return page.replace("](../notebooks/", "](../").replace("](../data/", "](../")


def _companions() -> dict[str, bytes]:
    """The manual, the data under the bare names that the recipes read, and the calculations that lessons point to."""
    pages = {f"docs/{path.name}": path.read_text(encoding="utf-8") for path in (ROOT / "docs").glob("*.md")}
    files = {name: _beside_lessons(page).encode() for name, page in pages.items()}
    files |= {path.name: path.read_bytes() for path in DATA.glob("*.csv")}
    # With no __init__.py beside them, these never stand in for the installed package.
    return files | {f"helpers/{name}": (HELPERS / name).read_bytes() for name in _CALCULATIONS}


def _write(path: Path, notebook: NotebookNode) -> None:
    write_whole(path, f"{nbformat.writes(notebook)}\n".encode(), overwrite=True)


def _dated(path: Path, word: str) -> Path:
    names = numbered(path.with_stem(f"{path.stem}_{word}_{date.today()}"))
    return next(name for name in names if not name.exists())


class Folder:
    """Use one at a time: the command holds the folder's lock."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._ledger = path / STATE / "given.json"
        try:
            self._given: dict[str, str] = dict(json.loads(self._ledger.read_bytes())["given"])
        except (FileNotFoundError, ValueError, KeyError, TypeError):
            self._given = {}  # at worst, a new edition is offered again

    def _note(self, name: str, fingerprint: str) -> None:
        self._given[name] = fingerprint
        write_whole(self._ledger, json.dumps({"format": _FORMAT, "given": self._given}).encode(), overwrite=True)

    def _update_lesson(self, name: str, notebook: NotebookNode, in_use: bool) -> str:
        """Returns what to tell the learner about it, if anything."""
        path, edition = self.path / name, notebook.metadata["clf"]["edition"]
        if not path.exists() or path.stat().st_size == 0:
            _write(path, notebook)
            return "강을 새로 복사했습니다."
        made, now = _inspect(path)
        if edition in (made, now):
            return ""
        if made is not None and made == now:
            if in_use:
                return "강의 새 판이 있습니다. JupyterLab을 끈 뒤 다시 실행하면 바뀝니다."
            _write(path, notebook)
            return "강은 고치신 데가 없어 새 판으로 바꿨습니다."
        if self._given.get(name) == edition:
            return ""
        beside = _dated(path, "new")
        _write(beside, notebook)
        self._note(name, edition)
        return f"강의 새 판이 나왔습니다. 쓰시던 파일은 그대로 두고 옆에 놓았습니다: {beside.name}"

    def update(self, *, in_use: bool) -> list[str]:
        """Returns a sentence for each kind of change. With `in_use`, a server may have any copy open: only add."""
        numbers: dict[str, list[str]] = {}
        for original in lesson_files():
            if news := self._update_lesson(original.name, learners_copy(original), in_use):
                numbers.setdefault(news, []).append(original.name[:2])
        self._copy_companions()
        return [", ".join(lessons) + news for news, lessons in numbers.items()]

    def _copy_companions(self) -> None:
        """A file that we did not write, or that has changed since, is the learner's."""
        for name, content in _companions().items():
            path = self.path / name
            path.parent.mkdir(exist_ok=True)
            now = _digest(path.read_bytes()) if path.exists() else None
            is_ours = now is None or now == self._given.get(name)
            if is_ours and now != _digest(content):
                write_whole(path, content, overwrite=True)
                self._note(name, _digest(content))

    def reset(self, name: str) -> Path | None:
        """Returns where the old copy went. The name never falls vacant, or an open tab would save itself back."""
        path, old = self.path / name, None
        if path.exists():
            old = _dated(path, "old")
            write_whole(old, path.read_bytes())
        _write(path, learners_copy(ROOT / "notebooks" / name))
        return old
