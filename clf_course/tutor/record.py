"""The learner's record: a JSON Lines file beside their notebooks, only ever appended to. See docs/record.md."""

import json
import threading
import unicodedata
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from clf_course.files import cause
from clf_course.questions import bank
from clf_course.questions.kinds import Question

VERSION = 1
FILE_NAME = "my_record.jsonl"
_unsaved: defaultdict[Path, bytes] = defaultdict(bytes)  # Lines that could not be written yet.
watchers: dict[str, Callable[[], None]] = {}  # Called after each new answer.
# JupyterLab can handle a click in a thread of its own, while a cell is running.
lock = threading.RLock()


@dataclass(frozen=True)
class Paper:
    """One learner's sitting of a quiz, as they called it."""

    code: str
    name: str
    size: int
    lessons: str


@dataclass(frozen=True)
class Item:
    """Which question was answered: one of a lesson by id, or a generated one."""

    question: str = ""
    generator: str = ""
    seed: int = 0
    quiz: Paper | None = None

    def look_up(self) -> Question:
        return bank.variant(self.generator, self.seed) if self.generator else bank.question(self.question)

    def fields(self) -> dict[str, Any]:
        if not self.generator:
            return {"question": self.question}
        return {"generator": self.generator, "seed": self.seed} | ({"quiz": asdict(self.quiz)} if self.quiz else {})


@dataclass(frozen=True)
class Entry:
    time: datetime
    item: Item
    via: str  # "ask" or "check"
    answer: Any = field(hash=False)


@dataclass
class Record:
    name: str = ""
    entries: list[Entry] = field(default_factory=list)
    damaged: int = 0  # lines
    newer: int = 0  # lines in a later release's format


def same_name(name: str) -> str:
    """One spelling for a name or a quiz code, whatever the keyboard, spacing and case."""
    return "".join(unicodedata.normalize("NFKC", name).casefold().split())


def _typed(fields: dict[str, Any], **types: type) -> dict[str, Any]:
    if any(type(fields[name]) is not wanted for name, wanted in types.items()):
        raise TypeError(fields)
    return {name: fields[name] for name in types}


def _entry(fields: dict[str, Any]) -> Entry:
    if "generator" in fields:
        quiz = Paper(**_typed(fields["quiz"], code=str, name=str, size=int, lessons=str)) if "quiz" in fields else None
        item = Item(**_typed(fields, generator=str, seed=int), quiz=quiz)
    else:
        item = Item(**_typed(fields, question=str))
    time = datetime.fromisoformat(fields["time"]).astimezone(UTC)
    return Entry(time, item, fields.get("via", "ask"), fields["answer"])


def parse(content: bytes) -> Record:
    """Each line stands alone, so a torn one costs only itself."""
    record = Record()
    for line in filter(bytes.strip, content.splitlines()):
        try:
            fields = json.loads(line)
            if fields["clf_record"] > VERSION:
                record.newer += 1
            elif "name" in fields:
                record.name = _typed(fields, name=str)["name"].strip()
            else:
                record.entries.append(_entry(fields))
        except (ValueError, TypeError, KeyError, OverflowError, RecursionError):
            record.damaged += 1
    return record


def _line(**fields: Any) -> bytes:
    time = datetime.now(UTC).isoformat(timespec="milliseconds")
    text = json.dumps({"clf_record": VERSION, "time": time, **fields}, ensure_ascii=False)
    return f"{text}\n".encode(errors="replace")


def _saved(path: Path) -> bytes:
    with suppress(OSError):
        return path.read_bytes()
    return b""


def _ending(content: bytes) -> bytes:
    """What closes a torn last line, so that it does not swallow the next."""
    return b"\n" if content and not content.endswith(b"\n") else b""


def _content() -> bytes:
    path = Path(FILE_NAME).absolute()
    saved = _saved(path)
    return saved + _ending(saved) + _unsaved[path]


def read() -> Record:
    return parse(_content())


def answers(item: Item) -> list[Entry]:
    return [entry for entry in read().entries if entry.item == item]


def _append(line: bytes) -> None:
    path = Path(FILE_NAME).absolute()
    _unsaved[path] += line
    with path.open("ab") as file:
        file.write(_ending(_saved(path)) + _unsaved[path])
    del _unsaved[path]


def add(item: Item, answer: Any, via: str = "ask") -> str:
    """Append an answer. If that fails it is kept in memory, and the returned sentence says so."""
    problem = ""
    with lock:
        try:
            _append(_line(**item.fields(), via=via, answer=answer))
        except OSError as error:
            problem = (
                f" (기록을 저장하지 못했습니다. {cause(error)} 커널을 끄기 전에는 progress()에서 내려받을 수 있습니다.)"
            )
        for watcher in list(watchers.values()):
            watcher()
    return problem


def to_hand_in(name: str) -> bytes:
    return _content() + _line(name=name)
