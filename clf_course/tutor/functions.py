"""Tries a learner's function, and marks what it returned. The results are recorded, so marking again runs no code."""

import inspect
import io
import math
import re
from collections.abc import Callable
from contextlib import redirect_stdout
from typing import Any, NotRequired, TypedDict

import numpy as np
import pandas as pd

from clf_course.questions import ranges
from clf_course.questions.kinds import Function, call

from .marking import PERCENT, Status, Verdict

Result = list[float | None] | str  # The numbers (None for NaN), or a key of FAULTS, or an exception's name.


class Tried(TypedDict):
    results: list[Result]
    fault: NotRequired[str]  # A key of FAULTS, that the results alone do not show.
    names: NotRequired[str]


FAULTS = {
    "nothing": "함수가 아무 값도 돌려주지 않습니다. 계산한 값을 return 뒤에 적어 주세요.",
    "dots": "아직 점 세 개(...)가 남아 있습니다. 그 자리에 답을 적고 셀을 다시 실행해 보세요.",
    "brackets": "괄호가 빠진 것 같습니다. .mean이 아니라 .mean()처럼 괄호를 붙여야 계산한 값이 나옵니다.",
    "array": "고객마다의 값이 그대로 나왔습니다. .sum()이나 .mean()으로 숫자 하나로 모아 주세요.",
    "and": "배열의 조건은 and나 if 대신 (조건) & (조건)처럼 괄호와 &로 묶어 주세요.",
    "other": "숫자가 아닌 값이 나왔습니다. 따옴표와 단위 없이 계산한 숫자만 남겨 주세요.",
    "arguments": "함수가 받는 값의 개수가 문제와 다릅니다. def 줄의 괄호 안은 처음 그대로 두세요.",
    "builtin": "max나 sum 같은 함수의 이름에 다른 값을 넣어 덮어썼습니다. "
    "새 셀에서 del max처럼 그 이름을 지운 뒤 다시 해 보세요.",
    "undefined": "만든 적이 없는 이름을 썼습니다: {names}. "
    "철자를 확인하거나, 함수가 받은 값으로 함수 안에서 먼저 만들어 주세요.",
    "outside": "받은 값 대신 함수 밖의 변수나 정해진 숫자를 쓴 것 같습니다. "
    "채점은 다른 데이터로 하니, 함수가 받은 값만으로 함수 안에서 만들어 주세요.",
}
_NO_TRY = {"nothing": Status.BLANK, "dots": Status.BLANK, "builtin": Status.UNCLEAR}
_ERROR_TEXTS = {
    "ellipsis": "dots",
    "truth value|bitwise_and": "and",
    "'(builtin_function_or_)?method'": "brackets",
    r"(float|int)\d*' object is not callable": "builtin",
    "boolean index did not match|could not be broadcast|inconsistent numbers of samples": "outside",
}
_ERRORS = {
    "ZeroDivisionError": "0으로 나눴습니다. 분모가 0이 되지 않는 식으로 바꿔 보세요.",
    "IndexError": "없는 자리의 값을 꺼냈거나, 길이가 다른 배열로 골랐습니다.",
    "KeyError": "없는 이름이나 자리의 값을 꺼냈습니다.",
    "AttributeError": "점(.) 뒤에 적은 이름이 그 값에는 없습니다. 철자를 확인해 주세요.",
    "TypeError": "그 값으로는 할 수 없는 계산입니다. 괄호의 종류와 자리를 확인해 주세요.",
    "ValueError": "계산에 넣은 값의 길이나 종류가 맞지 않습니다.",
    "UnboundLocalError": "변수를 만들기 전에 썼습니다. 줄의 순서를 확인해 주세요.",
}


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


def run(question: Function, function: Callable[..., object], form: Callable[..., object] = np.array) -> list[Result]:
    size = np.size(np.asarray(call(question.answer, question.trials[0])))
    results: list[Result] = []
    for trial in question.trials:
        try:
            results.append(as_result(call(function, trial, form), size))
        except (Exception, SystemExit) as error:  # The learner's code must not stop Run All.
            known = (fault for text, fault in _ERROR_TEXTS.items() if re.search(text, str(error)))
            results.append(next(known, type(error).__name__))
    return results


def _same(given: Result, wanted: Result, scale: float = 1) -> bool:
    if isinstance(given, str) or isinstance(wanted, str) or len(given) != len(wanted):
        return given == wanted
    return all(
        a == b if a is None or b is None else ranges.within([a / scale], [ranges.roughly(b)])
        for a, b in zip(given, wanted, strict=True)
    )


def _fault(question: Function, function: Callable[..., object], results: list[Result]) -> tuple[str, str]:
    """Why a function went wrong on every input alike, and the name at fault."""
    try:
        inspect.signature(function).bind(*question.trials[0])
    except (TypeError, ValueError):
        return "arguments", ""
    try:
        call(function, question.trials[0])
    except NameError as error:
        return ("undefined", error.name) if error.name else ("", "")
    except (Exception, SystemExit):
        return "", ""
    never_changes = isinstance(results[0], list) and all(result == results[0] for result in results)
    return "outside" if never_changes else "", ""


def try_out(question: Function, function: Callable[..., object]) -> Tried:
    results, wanted = run(question, function), run(question, question.answer)
    with redirect_stdout(io.StringIO()):  # What the function prints has been shown once.
        if any(isinstance(result, str) for result in results):
            # The lessons hand learners both arrays and columns, so code written for either is right.
            attempts = (results, run(question, function, _as_pandas))
            results = min(attempts, key=lambda attempt: sum(isinstance(result, str) for result in attempt))
        fault, name = ("", "") if all(map(_same, results, wanted)) else _fault(question, function, results)
    return {"results": results, "fault": fault, "names": name} if fault else {"results": results}


def shown(value: Any) -> str:
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(shown, value))}]"
    if value is None:
        return "정의되지 않음"
    if isinstance(value, str):
        return value
    return f"{value:.10g}" if abs(value) >= 1_000 else f"{value:.4g}"


def _first_difference(trial: tuple[Any, ...], given: Result, wanted: Result) -> str:
    inputs = f"입력이 ({shown(trial)[1:-1]})일 때"
    if isinstance(given, str):
        return FAULTS.get(given) or f"{inputs} 오류가 났습니다({given}). {_ERRORS.get(given, '')}".strip()
    expected, got = (shown(result[0] if len(result) == 1 else result) for result in (wanted, given))
    return f"{inputs} 나와야 할 값은 {expected}인데, 함수가 돌려준 값은 {got}입니다."


def mark_function(question: Function, tried: Tried) -> Verdict:
    given, wanted = tried["results"], run(question, question.answer)
    if all(map(_same, given, wanted)):
        return Verdict(Status.RIGHT, question.right)
    if unfinished := next((fault for fault in _NO_TRY if given == [fault] * len(given)), ""):
        return Verdict(_NO_TRY[unfinished], FAULTS[unfinished])
    for mistake, message in question.mistakes:
        # Where a mistake divides by zero, NumPy gives NaN and scikit-learn 0: either is that mistake.
        if all(_same(a, b) or (a, b) == ([0], [None]) for a, b in zip(given, run(question, mistake), strict=True)):
            return Verdict(Status.WRONG, message)
    if (fault := tried.get("fault", "")) in FAULTS:
        return Verdict(Status.WRONG, FAULTS[fault].format(names=tried.get("names", "")))
    if all(_same(a, b, scale=100) for a, b in zip(given, wanted, strict=True)):
        return Verdict(Status.WRONG, PERCENT.message)
    rows = zip(question.trials, given, wanted, strict=True)
    return Verdict(Status.WRONG, _first_difference(*next(row for row in rows if not _same(*row[1:]))))
