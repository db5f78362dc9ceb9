"""Where the record is kept: a file beside the notebooks, only ever appended to, and on Colab the learner's Drive."""

import secrets
import threading
from collections.abc import Callable
from datetime import UTC, datetime
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from IPython.core.getipython import get_ipython

from clf_course.files import cause
from helpers import frontend

from .entries import Entry, Item, Record, as_line, parse

FILE_NAME = "my_record.jsonl"
DRIVE_FOLDER = "clf-course"
watchers: dict[str, Callable[[], None]] = {}  # Called after each new answer.
# JupyterLab can handle a click in a thread of its own, while a cell is running.
lock = threading.RLock()


def _closed(content: bytes) -> bytes:
    """So that a torn last line does not swallow the next."""
    return content + b"\n" if content and not content.endswith(b"\n") else content


class Store:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.unsaved = b""  # lines that could not be written yet
        self.trouble = ""  # why what was last read is not the whole record
        # Two runtimes can't append to one file on Drive, so each has its own, and all are read.
        self.drive_name = f"{datetime.now(UTC):%Y%m%d_%H%M%S}_{secrets.token_hex(3)}.jsonl"
        self.on_drive = b""
        self.from_drive: bytes | None = None  # None until it is read

    def _saved(self) -> bytes:
        self.trouble = ""
        try:
            return self.path.read_bytes()
        except FileNotFoundError:
            return b""
        except OSError as error:
            self.trouble = f"기록 파일({self.path})을 열 수 없습니다. {cause(error)}"
            return b""

    def _with_drive(self, own: bytes, drive: Path) -> bytes:
        """Copy there what is new here, and put in front of it what other runtimes have left."""
        try:
            drive.mkdir(exist_ok=True)
            if own != self.on_drive:
                with (drive / self.drive_name).open("ab") as file:
                    file.write(own.removeprefix(self.on_drive))
                self.on_drive = own
            if self.from_drive is None:
                lines = {line for path in drive.glob("*.jsonl") for line in path.read_bytes().splitlines()}
                # A line begins with its time, and the web edition writes it without spaces.
                in_order = sorted(lines - set(own.splitlines()), key=lambda line: line.replace(b" ", b""))
                self.from_drive = _closed(b"\n".join(in_order))
        except OSError as error:
            self.trouble = f"Drive의 기록을 읽고 쓰지 못했습니다. {cause(error)}"
        return (self.from_drive or b"") + own

    def content(self) -> bytes:
        with lock:
            own, drive = _closed(self._saved()) + self.unsaved, frontend.current().drive
            return self._with_drive(own, drive / DRIVE_FOLDER) if drive else own

    def append(self, line: bytes) -> str:
        """If writing fails the line is kept in memory, and the returned sentence says so."""
        with lock:
            self.unsaved += line
            saved = self._saved()
            try:
                with self.path.open("ab") as file:
                    file.write(_closed(saved)[len(saved) :] + self.unsaved)
            except OSError as error:
                remedy = "커널을 끄기 전에는 progress()에서 내려받을 수 있습니다."
                return f" (기록을 저장하지 못했습니다. {cause(error)} {remedy})"
            self.unsaved = b""
            return ""


_store_at = cache(Store)
_parsed = lru_cache(maxsize=1)(parse)  # every box on the screen reads the record after an answer


def store() -> Store:
    """In the folder where the kernel started, wherever os.chdir has gone since."""
    return _store_at(Path(getattr(get_ipython(), "starting_dir", ""), FILE_NAME).absolute())


def read() -> Record:
    return _parsed(store().content())


def answers(item: Item) -> list[Entry]:
    return read().by_item.get(item, [])


def watch(name: str, watcher: Callable[[], None]) -> None:
    """Call it now, and after each new answer."""
    with lock:
        watchers[name] = watcher
        watcher()


def notify() -> None:
    store().content()  # which copies what is new to Drive
    for watcher in list(watchers.values()):
        watcher()


def add(item: Item, answer: Any, via: str = "ask", code: str = "") -> str:
    fields = {**item.fields(), "via": via, "answer": answer}
    with lock:
        problem = store().append(as_line(**fields, **({"code": code} if code else {})))
        notify()
    return problem
