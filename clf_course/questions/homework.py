"""An instructor's own questions. A record carries them, and their ids follow from what they say.

So a summary needs nothing but the records, and a learner who changes a key has answered some other homework.
"""

import hashlib
import json
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

import pandas as pd

from . import bank
from .homework_steps import TOPIC, table_steps
from .kinds import Choice, Number


@dataclass(frozen=True)
class Sheet:
    name: str  # with which its ids begin
    title: str
    steps: list[str]  # ids, as are the questions
    questions: list[str]
    quiz: str  # the quiz's code, if the questions are put as one

    @property
    def ids(self) -> list[str]:
        return self.steps + self.questions

    @property
    def marked_ids(self) -> list[str]:
        return self.steps if self.quiz else self.ids


@dataclass(frozen=True, kw_only=True)
class Rounded(Number):
    """An instructor writes a key rounded. Whatever lies within `slack` of it rounds to it."""

    slack: float


_sheets: dict[str, Sheet] = {}
NAMES: dict[str, str] = {}  # by id, what an instructor knows a question as: its homework, number and text


def sheets() -> list[Sheet]:
    return list(_sheets.values())


def as_text(text: str) -> str:
    """Markdown that shows just what was typed."""
    escaped = re.sub(r"(?m)[\\`*_~\[\]|<>&#]|^[-+=]|(?<=\d)[.)](?= )", r"\\\g<0>", text)
    # However it is escaped, a notebook reads what lies between two dollar signs as mathematics.
    return escaped.replace("$", "\N{FULLWIDTH DOLLAR SIGN}").replace("\n", "  \n")


def _question(row: Mapping[str, Any]) -> Number | Choice:
    solution = str(row["solution"])
    common: dict[str, Any] = {
        "topic": TOPIC,
        "title": "강사의 문제",
        "text": as_text(str(row["text"])),
        "hint": as_text(str(row["hint"]) or "이 문제에는 힌트가 없습니다."),
    }
    if not row["options"]:
        answer, right = float(row["answer"]), solution or "맞습니다."
        shown = f"{answer * 100:g}%p" if row["unit"] == "%p" else f"{answer:,.10g}{row['unit'].replace('비율', '')}"
        common |= {"answer": answer, "unit": row["unit"], "right": right}
        common["solution"] = as_text(f"답은 {shown}입니다. {solution}")
        return Rounded(**common, slack=float(row["slack"])) if row.get("slack") else Number(**common)
    options = dict(zip("ABCDE", map(str, row["options"]), strict=False))
    feedback = {letter: f"고른 답({letter})은 정답이 아닙니다." for letter in options} | {
        row["answer"]: solution or "맞습니다."
    }
    explained = as_text(f"답은 {row['answer']}입니다. {solution}")
    return Choice(**common, options=options, answer=row["answer"], feedback=feedback, solution=explained)


def _no_table() -> pd.DataFrame:
    raise LookupError("숙제 노트북의 준비 셀을 먼저 실행해 주세요")


def register(spec: Mapping[str, Any], table: Callable[[], pd.DataFrame] | None = None) -> Sheet:
    """Without `table`, recorded answers can be marked again but new code cannot be judged."""
    name = "H" + hashlib.sha256(json.dumps(spec, sort_keys=True).encode()).hexdigest()[:6]
    if name not in _sheets or table is not None:
        steps = table_steps(name, spec["table"], table or _no_table) if spec["table"] else {}
        own = {f"{name}-{number}": _question(row) for number, row in enumerate(spec["questions"], len(steps) + 1)}
        bank.INSTRUCTORS.update({**steps, **own})
        texts = [task.title for task in steps.values()] + [str(row["text"]) for row in spec["questions"]]
        for number, text in enumerate(texts, 1):
            words = " ".join(text.split())
            NAMES[f"{name}-{number}"] = f"{spec['title']} {number}. {words if len(words) <= 60 else words[:59] + '…'}"
        _sheets[name] = Sheet(name, str(spec["title"]), list(steps), list(own), str(spec["quiz"]))
    return _sheets[name]
