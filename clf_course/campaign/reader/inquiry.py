"""What is asked in place of a guess, the one error that asks it all, and how either points to a file's cells."""

import inspect
import json
import os
from collections import UserString
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, field
from datetime import date
from itertools import islice
from typing import Any

import numpy as np
import pandas as pd

from helpers.errors import InputError, require_choice

from .source import File

_CHOICES = {"blank": ("negative", "skip"), "decimal": (".", ","), "hidden": ("skip", "read")}
_SWITCHES = ("churn", "reversal")
_POSITIONAL = {"source": "내_표", "predictions": "predictions", "path": "경로"}  # and the variable that stands for each


def quoted(names: Iterable[str], limit: int = 12) -> str:
    first = list(islice(filter(None, names), limit + 1))
    return ", ".join(f"'{name[:40]}'" for name in first[:limit]) + (" 등" if len(first) > limit else "")


def listed(rows: Collection[int]) -> str:
    first = ", ".join(map(str, islice(rows, 5)))
    return f"{len(rows):,}개({first}행{' 등' if len(rows) > 5 else ''})"


def refuse(cells: pd.Series, is_bad: Any, advice: str) -> None:
    """Stop, if any of a column's cells is bad, with the first of them and their rows."""
    if len(bad := cells[is_bad]):
        which = f"열에 '{bad.iloc[0][:40]}' 같은" if bad.iloc[0].strip() else "열이 빈"
        raise InputError(f"'{cells.name}' {which} 행이 {listed(bad.index)} 있습니다. {advice}")


def _as_python(value: object) -> str:
    if isinstance(value, dict):
        return "{" + ", ".join(f"{_as_python(name)}: {_as_python(each)}" for name, each in value.items()) + "}"
    if isinstance(value, list | tuple):
        items = ", ".join(map(_as_python, value))
        return f"[{items}]" if isinstance(value, list) else f"({items})"
    if isinstance(value, str | date | os.PathLike):
        return json.dumps(str(value), ensure_ascii=False)
    return "..." if value is ... else str(value)


def as_option(argument: str, value: object) -> str:
    """An argument as Python code, ready to copy."""
    return f"{argument}={_as_python(value)}"


def as_code(source: object, variable: str = "내_표") -> str:
    """How a call would name this source."""
    if isinstance(source, str | os.PathLike):
        return _as_python(source)
    return "upload.file" if isinstance(source, File) else variable


@dataclass(frozen=True)
class Doubt:
    argument: str  # the one that answers it
    text: str  # what is unclear, with no word of code: the form shows this beside a list
    choices: Mapping[str, object] = field(default_factory=dict)  # wording -> value
    columns: Mapping[str, str] = field(default_factory=dict)  # the candidates, with a few of their values
    how: str = ""  # how to write an answer that is not among the choices
    likely: object = ...  # what the call to paste holds

    def lines(self) -> list[str]:
        # No candidate is offered as code: the first of several is as likely wrong as right.
        lines = [f"'{name}' 열: {values}" for name, values in self.columns.items()]
        lines += [f"그 열의 이름을 따옴표로 감싸 {self.argument}= 뒤에 적습니다."] if self.columns else []
        lines += [self.how] if self.how else []
        lines += [f"{wording}: {as_option(self.argument, value)}" for wording, value in self.choices.items()]
        return [self.text, *(f"    {line}" for line in lines)]


class UnclearInputError(InputError):
    """파일의 뜻이 분명하지 않을 때 나는 InputError입니다. 물음을 한꺼번에 알리고, 붙여 넣을 코드로 끝납니다."""

    def __init__(self, doubts: list[Doubt], calls: str) -> None:
        super().__init__(doubts, calls)
        self.doubts, self.calls = doubts, calls

    def __str__(self) -> str:
        opening = [f"확인할 것이 {len(self.doubts)}가지 있습니다."] if len(self.doubts) > 1 else []
        closing = "... 자리에 답을 적어" if "=..." in self.calls else "맞다면 이렇게"
        lines = [line for doubt in self.doubts for line in doubt.lines()]
        return "\n".join([*opening, *lines, f"{closing} 다시 실행해 주세요.", self.calls])


class Inquiry:
    """One call of a public function: the user's options, what has been noticed, and what is still to be asked."""

    def __init__(self, function: str, *arguments: str, **options: Any) -> None:
        self._function, self._arguments = function, arguments
        self._options = {name: value for name, value in options.items() if value is not None and value is not ...}
        self.doubts: list[Doubt] = []
        self.notes: list[str] = []  # none holds an id: reports print them
        self.settled: dict[str, str] = {}  # each role's column
        for name, value in self._options.items():
            if isinstance(value, pd.Series | pd.DataFrame | np.ndarray):
                raise InputError(f'{name}에는 열 자체가 아니라 "구매여부"처럼 이름이나 값 하나를 적어 주세요.')
            if name in _CHOICES:
                require_choice(name, value, _CHOICES[name])
            if name in _SWITCHES and value not in (True, False):
                raise InputError(f"{name}에는 따옴표 없이 True나 False를 적어 주세요. 받은 값: {value!r}")

    @classmethod
    def of(cls, function: Callable[..., object], arguments: Mapping[str, Any], assigned_to: str = "") -> "Inquiry":
        """`arguments` are the function's `locals()` as it begins. Those left at their defaults are no options."""
        parameters = inspect.signature(function).parameters
        given = {name: arguments[name] for name in parameters if arguments[name] is not parameters[name].default}
        files = [as_code(given.pop(name), variable) for name, variable in _POSITIONAL.items() if name in given]
        if "buyers" in given:
            given["buyers"] = UserString(as_code(given["buyers"], "내_구매자"))  # which is written without quotes
        return cls(assigned_to + function.__name__, *files, **given)

    def __getitem__(self, argument: str) -> Any:
        """What the user gave, or None."""
        return self._options.get(argument)

    def each(self, argument: str) -> list[Any]:
        """An option that may be one value or several."""
        given = self._options.get(argument, [])
        return list(given) if isinstance(given, list | tuple | set) else [given]

    def column(self, role: str) -> str | None:
        return self.settled.get(role)

    def doubt_about(self, argument: str) -> Doubt | None:
        return next((doubt for doubt in self.doubts if doubt.argument == argument), None)

    def ask(self, doubt: Doubt) -> None:
        if not self.doubt_about(doubt.argument):
            self.doubts.append(doubt)

    def call(self, *asked: Doubt) -> str:
        options = self._options | {doubt.argument: doubt.likely for doubt in asked}
        return f"{self._function}({', '.join([*self._arguments, *(as_option(*item) for item in options.items())])})"

    def error(self) -> UnclearInputError:
        return UnclearInputError(self.doubts, self.call(*self.doubts))

    def require_answers(self) -> None:
        if self.doubts:
            raise self.error()
