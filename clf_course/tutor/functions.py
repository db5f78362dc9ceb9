"""Tries a learner's function, and marks what it returned. The results are recorded, so marking again runs no code."""

import inspect
import io
import math
from collections.abc import Callable
from contextlib import redirect_stdout
from typing import Any

import numpy as np
import pandas as pd

from clf_course.questions import ranges
from clf_course.questions.kinds import Function, call

from . import slips
from .marking import PERCENT, NoTryError, Status, Verdict

Result = list[float | None] | str  # The numbers (None for NaN), or a key of FAULTS, or an exception's name.

FAULTS = {
    "nothing": "함수가 아무 값도 돌려주지 않습니다. 계산한 값을 return 뒤에 적어 주세요.",
    "dots": "아직 점 세 개(...)가 남아 있습니다. 그 자리에 답을 적고 셀을 다시 실행해 보세요.",
    "brackets": "괄호가 빠진 것 같습니다. .mean이 아니라 .mean()처럼 괄호를 붙여야 계산한 값이 나옵니다.",
    "array": "고객마다의 값이 그대로 나왔습니다. .sum()이나 .mean()으로 숫자 하나로 모아 주세요.",
    "other": "숫자가 아닌 값이 나왔습니다. 따옴표와 단위 없이 계산한 숫자만 남겨 주세요.",
}
_NEVER_CHANGES = " 어떤 입력을 넣어도 같은 값이 나옵니다."


def as_result(value: Any, size: int) -> Result:
    """A Python value as numbers, or what keeps it from being `size` numbers."""
    parts = list(value) if isinstance(value, list | tuple) else [value]
    if value is None:
        return "nothing"
    if any(part is ... for part in parts):
        return "dots"
    if any(map(callable, parts)):
        return "brackets"
    if sum(part.size if isinstance(part, np.ndarray | pd.Series | pd.DataFrame) else 0 for part in parts) > size:
        return "array"
    try:
        array = np.ravel(value)
    except (TypeError, ValueError):
        return "other"
    if array.dtype.kind not in "iuf":
        return "other"
    return [float(str(number)) if math.isfinite(number) else None for number in array[:20]]


def _as_pandas(values: list[Any]) -> object:
    return pd.Series(values) if np.ndim(values) == 1 else pd.DataFrame(values)


def _outcomes(question: Function, function: Callable[..., object], form: Callable[..., object]) -> list[Any]:
    """For each trial, a Result or the error that was raised."""
    size = np.size(np.asarray(call(question.answer, question.trials[0])))
    outcomes: list[Any] = []
    for trial in question.trials:
        try:
            outcomes.append(as_result(call(function, trial, form), size))
        except (Exception, SystemExit) as error:  # The learner's code must not stop Run All.
            outcomes.append("dots" if slips.cause(error) == slips.DOTS else error)
    return outcomes


def _failures(outcomes: list[Any]) -> int:
    return sum(not isinstance(outcome, list) for outcome in outcomes)


def examine_function(question: Function, function: object) -> tuple[list[Result], str]:
    """The results, and words on the first error. Lessons use both arrays and columns, so code for either passes."""
    if not callable(function):
        raise NoTryError(Status.WRONG, "실행한 결과가 아니라 함수 자체가 필요합니다. 괄호 없이 이름만 넘겨 주세요.")
    try:
        inspect.signature(function).bind(*question.trials[0])
    except (TypeError, ValueError):
        message = "함수가 받는 값의 개수가 문제와 다릅니다. def 줄의 괄호 안은 처음 그대로 두세요."
        raise NoTryError(Status.WRONG, message) from None
    outcomes = _outcomes(question, function, np.array)
    if _failures(outcomes):
        with redirect_stdout(io.StringIO()):  # What the function prints has been shown once.
            outcomes = min(outcomes, _outcomes(question, function, _as_pandas), key=_failures)
    errors = [outcome for outcome in outcomes if isinstance(outcome, BaseException)]
    results = [type(outcome).__name__ if isinstance(outcome, BaseException) else outcome for outcome in outcomes]
    return results, slips.explain(errors[0]) if errors else ""


def run(question: Function, function: Callable[..., object]) -> list[Result]:
    return examine_function(question, function)[0]


def _same(given: Result, wanted: Result, scale: float = 1) -> bool:
    if isinstance(given, str) or isinstance(wanted, str) or len(given) != len(wanted):
        return given == wanted
    return all(
        a == b if a is None or b is None else ranges.within([a / scale], [ranges.roughly(b)])
        for a, b in zip(given, wanted, strict=True)
    )


def shown(value: Any) -> str:
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(shown, value))}]"
    if value is None:
        return "정의되지 않음"
    if isinstance(value, str):
        return value
    return f"{value:.10g}" if abs(value) >= 1_000 else f"{value:.4g}"


def _first_difference(question: Function, given: list[Result], wanted: list[Result]) -> str:
    """An error comes before a wrong number."""
    wrong = [row for row in zip(question.trials, given, wanted, strict=True) if not _same(row[1], row[2])]
    trial, got, expected = next((row for row in wrong if isinstance(row[1], str)), wrong[0])
    inputs = f"입력이 ({shown(trial)[1:-1]})일 때"
    if isinstance(got, str):
        return FAULTS.get(got) or f"{inputs} 함수가 멈췄습니다({got})."
    said, right = (shown(result[0] if len(result) == 1 else result) for result in (got, expected))
    never_changes = _NEVER_CHANGES if given == [got] * len(given) else ""
    return f"{inputs} 나와야 할 값은 {right}인데, 함수가 돌려준 값은 {said}입니다.{never_changes}"


def mark_function(question: Function, given: list[Result]) -> Verdict:
    wanted = run(question, question.answer)
    if all(map(_same, given, wanted)):
        return Verdict(Status.RIGHT, question.right)
    for unfinished in ("nothing", "dots"):
        if given == [unfinished] * len(given):
            return Verdict(Status.BLANK, FAULTS[unfinished])
    for mistake, message in question.mistakes:
        # Where a mistake divides by zero, NumPy gives NaN and scikit-learn 0: either is that mistake.
        if all(_same(a, b) or (a, b) == ([0], [None]) for a, b in zip(given, run(question, mistake), strict=True)):
            return Verdict(Status.WRONG, message)
    is_share = all(abs(number or 0) <= 1 for result in wanted if isinstance(result, list) for number in result)
    if is_share and all(_same(a, b, scale=100) for a, b in zip(given, wanted, strict=True)):
        return Verdict(Status.WRONG, PERCENT.message)
    return Verdict(Status.WRONG, _first_difference(question, given, wanted))
