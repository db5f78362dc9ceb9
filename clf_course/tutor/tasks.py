"""Lets a Task's judge look at what a learner made. Its finding is recorded, so marking again runs no code."""

import ast
import hashlib
import inspect
import warnings
from collections.abc import Iterator, Sequence

from clf_course.questions.judges import FINDINGS, Miss
from clf_course.questions.kinds import Task

from . import slips
from .marking import UNNAMED, NoTryError, Status, Verdict

RIGHT = "right"
_NOT_BEGUN = "점 세 개(...) 자리에 코드를 적고 셀을 다시 실행해 보세요."
_FORGOT_AX = "그렸는데도 판이 비어 있다면 그리는 함수에 ax=를 넘겼는지 보세요."
_EARLIER = "앞 단계의 결과가 필요합니다. 앞 단계부터 풀거나, 그 풀이를 붙여 넣고 실행해 주세요."


def _has_dots(value: object) -> bool:
    parts = value.values() if isinstance(value, dict) else value if isinstance(value, list | tuple) else ()
    return value is ... or any(map(_has_dots, parts))


def examine_task(task: Task, made: object, earlier: Sequence[object], cell: str) -> tuple[dict[str, str], str]:
    """The finding to record, which may be RIGHT, and its detail."""
    try:
        inspect.signature(task.judge).bind(made, *earlier)
    except TypeError:
        (line,) = (line for line in task.code.splitlines() if line.startswith("check("))
        raise NoTryError(Status.UNCLEAR, f"check에 넘긴 값의 개수가 다릅니다. 이렇게 적어 주세요: {line}") from None
    if _has_dots([made, earlier]):
        raise NoTryError(Status.BLANK, _NOT_BEGUN if _has_dots(made) else _EARLIER)
    if made is None:
        raise NoTryError(Status.UNCLEAR, "받은 값이 None입니다. print, show, inplace=True는 값을 돌려주지 않습니다.")
    try:
        with warnings.catch_warnings(action="ignore"):
            task.judge(made, *earlier)
    except Miss as miss:
        if miss.finding == "blank":
            raise NoTryError(Status.BLANK, _NOT_BEGUN) from None
        if miss.finding == "empty_chart":
            why = _NOT_BEGUN if "\n..." in cell else "check에 넘긴 판에는 그린 것이 없습니다."
            raise NoTryError(Status.BLANK, f"{why} {_FORGOT_AX} {miss.detail}".strip()) from None
        if miss.finding == "other_fit":
            raise NoTryError(Status.UNCLEAR, f"{FINDINGS[miss.finding]} {miss.detail}".strip()) from None
        return {"finding": miss.finding}, miss.detail
    except (Exception, SystemExit) as error:  # A learner's value can be anything, and must not stop Run All.
        raise NoTryError(Status.UNCLEAR, _about_an_error(error)) from None
    return {"finding": RIGHT}, ""


def _about_an_error(error: BaseException) -> str:
    python_says = f"{type(error).__name__}: {' '.join(str(error).split())[:150]}"
    if slips.failing_lines(error):
        return f"채점하려고 부른 함수가 멈췄습니다({python_says}). {slips.explain(error)}"
    return f"받은 값으로는 채점하지 못했습니다({python_says}). 이 단계와 앞 단계에서 만든 값을 확인해 주세요."


def mark_task(task: Task, finding: str) -> Verdict:
    if finding == RIGHT:
        return Verdict(Status.RIGHT, task.right)
    sentence = task.mistakes.get(finding) or FINDINGS.get(finding)
    return Verdict(Status.WRONG, sentence) if sentence else UNNAMED


def _pieces(statements: list[ast.stmt], lines: list[str]) -> Iterator[str]:
    for statement in statements:
        if isinstance(statement, ast.For | ast.FunctionDef):
            yield lines[statement.lineno - 1]
            yield from _pieces(statement.body, lines)
        else:
            yield "\n".join(lines[statement.lineno - 1 : statement.end_lineno])


def shuffled_lines(task: Task) -> str:
    """The second hint: the model solution's lines, out of order."""
    pieces = _pieces(ast.parse(task.code).body, task.code.splitlines())
    needed = [piece for piece in pieces if not piece.startswith(("check(", "print(", "plt.show("))]
    shuffled = sorted(needed, key=lambda piece: hashlib.sha256(piece.encode()).digest())
    lines = "\n".join(needed[::-1] if shuffled == needed else shuffled)
    return f"필요한 줄의 순서를 섞었습니다. 무엇을 먼저 만들어야 하는지 따져 보세요.\n\n```python\n{lines}\n```"
