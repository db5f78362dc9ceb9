"""The lines of a learner's record, each of which stands alone. This is a stored format: see docs/record.md."""

import base64
import json
import re
import unicodedata
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Any, NamedTuple

from clf_course.questions import bank, homework
from clf_course.questions.kinds import Question

VERSION = 1
_MARK = "clf-record:"


class Paper(NamedTuple):
    """One learner's sitting of a quiz, as they called it."""

    code: str
    name: str
    size: int
    lessons: str


class Item(NamedTuple):
    """Which question was answered: one of a lesson by id, or a generated one."""

    question: str = ""
    generator: str = ""
    seed: int = 0
    quiz: Paper | None = None

    def look_up(self) -> Question:
        return bank.variant(self.generator, self.seed) if self.generator else bank.question(self.question)

    def fields(self) -> dict[str, Any]:
        which = {"generator": self.generator, "seed": self.seed} if self.generator else {"question": self.question}
        return {**which, "quiz": self.quiz._asdict()} if self.quiz else dict(which)


class Entry(NamedTuple):
    time: datetime
    item: Item
    via: str  # "ask" or "check"
    answer: Any
    line: bytes  # as it was written: the same answer in two files is the same line
    code: str = ""  # the cell that was checked


@dataclass
class Record:
    name: str = ""
    entries: list[Entry] = field(default_factory=list)
    by_item: dict[Item, list[Entry]] = field(default_factory=dict)
    named_at: datetime | None = None  # when it was handed in
    broken_runs: list[tuple[datetime, Item]] = field(default_factory=list)  # only a board is told of them
    homework: dict[str, bytes] = field(default_factory=dict)  # the lines of an instructor's questions, by their name
    board: str = ""  # the class board that is joined now
    for_board: dict[str, list[Entry]] = field(default_factory=dict)  # the answers given while joined to each
    damaged: int = 0  # lines
    newer: int = 0  # lines in a later release's format


def same_name(name: str) -> str:
    """One spelling for a name or a quiz code, whatever the keyboard, spacing and case."""
    return "".join(unicodedata.normalize("NFKC", name).casefold().split())


def _typed(fields: dict[str, Any], **types: type) -> dict[str, Any]:
    if any(type(fields[name]) is not wanted for name, wanted in types.items()):
        raise TypeError(fields)
    return {name: fields[name] for name in types}


def _item(fields: dict[str, Any]) -> Item:
    quiz = Paper(**_typed(fields["quiz"], code=str, name=str, size=int, lessons=str)) if "quiz" in fields else None
    which = _typed(fields, generator=str, seed=int) if "generator" in fields else _typed(fields, question=str)
    return Item(**which, quiz=quiz)


def _time(fields: dict[str, Any]) -> datetime:
    return datetime.fromisoformat(fields["time"]).astimezone(UTC)


def _read_line(line: bytes, record: Record) -> None:
    fields = json.loads(line.decode().removeprefix("\ufeff"))
    if fields["clf_record"] > VERSION:
        record.newer += 1
    elif "name" in fields:
        record.name = fields["name"].strip()
        record.named_at = _time(fields) if "time" in fields else None
    elif "homework" in fields:
        record.homework[homework.register(fields["homework"]).name] = line
    elif "board" in fields:
        record.board = fields["board"].strip()
        record.for_board.setdefault(record.board, [])
    elif "broke" in fields:
        record.broken_runs.append((_time(fields), Item(str(fields["broke"]))))
    else:
        via, code = fields.get("via", "ask"), str(fields.get("code", ""))
        entry = Entry(_time(fields), _item(fields), via, fields["answer"], line, code)
        record.entries.append(entry)
        record.by_item.setdefault(entry.item, []).append(entry)
        if record.board:
            record.for_board[record.board].append(entry)


def parse(content: bytes) -> Record:
    """A torn line costs only itself."""
    record = Record()
    for line in filter(None, map(bytes.strip, content.splitlines())):
        try:
            _read_line(line, record)
        except (ValueError, TypeError, KeyError, AttributeError, OverflowError, RecursionError):
            record.damaged += 1
    return record


def as_line(**fields: Any) -> bytes:
    time = datetime.now(UTC).isoformat(timespec="milliseconds")
    text = json.dumps({"clf_record": VERSION, "time": time, **fields}, ensure_ascii=False)
    return f"{text}\n".encode(errors="replace")


def stamp(lines: bytes) -> str:
    """Lines of the record as one word, for a notebook's output to carry."""
    return _MARK + base64.b64encode(lines).decode() if lines else ""


def stamped(notebook: bytes) -> bytes:
    """All the lines that a saved notebook carries, wherever its front end has put them."""
    lines: dict[bytes, None] = {}
    for word in re.findall(_MARK.encode() + rb"((?:[A-Za-z0-9+=]|\\?/)+)", notebook):
        with suppress(ValueError):
            lines |= dict.fromkeys(base64.b64decode(word).splitlines())
    return b"\n".join(lines)
