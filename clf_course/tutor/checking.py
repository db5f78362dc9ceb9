"""`check`: marks what a code cell made, and helps when the cell breaks before it gets that far."""

import re
from collections.abc import Callable
from typing import Any

from IPython.core.getipython import get_ipython
from IPython.display import display

from clf_course.questions import bank, ranges
from clf_course.questions.kinds import Choice, Exercise, Function, Number, Prediction, Task
from helpers.errors import InputError

from . import record, slips
from .entries import Item, as_line
from .functions import FAULTS, as_result, examine_function
from .history import answer_text, mark
from .keeping import carried
from .marking import UNNAMED, NoTryError, Status, Verdict, letter
from .output import Shown, notice
from .tasks import examine_task

FUNCTION_SECONDS, TASK_SECONDS = 5, 30  # a judge may have to fit the learner's model again
# Questions with a run that broke or could not be read. That opens their solution, and is no miss.
attempted: set[str] = set()
told_of_errors: list[Callable[[bytes], None]] = []  # A broken run is not recorded, but a class board shows it.
_cell = [""]  # the code that is running, which the record keeps as text for the instructor to read
_LONGEST_CODE = 4_000


def _show(verdict: Verdict, answers: str = "") -> None:
    """`answers` are unseen, for a notebook that is handed in."""
    html = notice(verdict.message, verdict.status) + (answers and f"<!-- {answers} -->")
    display(Shown(f"[{verdict.status}] {verdict.message}", {"text/html": html}))


def _is_blank(answer: object) -> bool:
    if isinstance(answer, list | tuple):
        return all(map(_is_blank, answer))
    return answer is None or answer is ... or (isinstance(answer, str) and not answer.strip())


def _numbers(question: Number, answer: object) -> list[Any]:
    size = len(ranges.values(question.answer))
    parts = list(answer) if isinstance(answer, list | tuple) else [answer]
    if len(parts) == size and all(isinstance(part, str) for part in parts):
        return parts
    result = as_result(answer, size)
    if isinstance(result, str):
        raise NoTryError(Status.BLANK if result == "dots" else Status.WRONG, FAULTS[result])
    if None in result:
        raise NoTryError(Status.WRONG, "계산한 값이 정의되지 않습니다(nan). 분모가 0이 아닌지 확인해 주세요.")
    if len(result) == size:
        return result
    if size > 1:
        raise NoTryError(Status.WRONG, f"숫자 {size}개를 쉼표로 이어 적어 주세요. 받은 숫자는 {len(result)}개입니다.")
    raise NoTryError(Status.WRONG, "숫자 하나를 적어 주세요. 1,000처럼 쉼표를 넣으면 파이썬은 숫자 두 개로 읽습니다.")


def _as_recorded(question: Exercise, answer: object, earlier: tuple[object, ...]) -> tuple[Any, str]:
    """The answer as the record keeps it, and words that are only shown."""
    if isinstance(question, Task):
        return examine_task(question, answer, earlier, _cell[0])
    if _is_blank(answer):
        raise NoTryError(Status.BLANK, "점 세 개(...) 자리에 답을 적고 셀을 다시 실행해 보세요.")
    if isinstance(question, Function):
        results, first_error = examine_function(question, answer)
        return {"results": results}, first_error
    if isinstance(question, Choice):
        return letter(answer) if isinstance(answer, str) else "", ""
    return _numbers(question, answer), ""


def _is_new(item: Item, raw: Any, verdict: Verdict) -> bool:
    """Running cells again repeats their answers. Only a return to the right one, after a wrong one, is news."""
    earlier = [entry for entry in record.answers(item) if entry.via == "check"]
    if not any(entry.answer == raw and entry.code in ("", _cell[0]) for entry in earlier):
        return True
    return verdict.status is Status.RIGHT and mark(item.look_up(), earlier[-1].answer).status is not Status.RIGHT


def verdict_on(exercise_id: str, answer: object, *earlier: object) -> Verdict:
    """Marks the answer and, if it is a try, records it."""
    try:
        item, question = Item(exercise_id), bank.question(exercise_id)
        if isinstance(question, Prediction):
            raise InputError(f'예상은 채점하지 않습니다. ask("{exercise_id}")에서 답해 주세요.')
        with slips.at_most(TASK_SECONDS if isinstance(question, Task) else FUNCTION_SECONDS):
            raw, detail = _as_recorded(question, answer, earlier)
    except InputError as error:
        return Verdict(Status.UNCLEAR, str(error))
    except NoTryError as error:
        return Verdict(*error.args)
    except slips.TooLong:
        return Verdict(Status.UNCLEAR, "코드가 끝나지 않아 멈췄습니다. while이 있다면 끝나는 조건을 확인해 주세요.")
    verdict = mark(question, raw)
    problem = record.add(item, raw, "check", _cell[0]) if verdict.is_try and _is_new(item, raw, verdict) else ""
    received = f"받은 값({answer_text(raw)})은 " if verdict is UNNAMED and not isinstance(raw, dict) else ""
    status = Status.WRONG if verdict.status is Status.UNCLEAR else verdict.status  # Shown so, but not recorded.
    return Verdict(status, f"{received}{verdict.message}{problem} {detail}".strip())


def check(exercise_id: str, answer: object = ..., *earlier: object) -> None:
    """연습 문제를 채점해 '풀기 전', '정답', '다시 보기' 가운데 하나로 알려 줍니다. 틀려도 실행은 멈추지 않습니다.

    answer는 숫자, 함수, 표, 모델, 그림입니다. 앞 단계에서 만든 것이 필요한 문제에서는 그것을 뒤에 이어 적습니다.
    """
    item = Item(str(exercise_id).strip())
    verdict = verdict_on(item.question, answer, *earlier)
    if verdict.status is not Status.BLANK:
        attempted.add(item.question)
    _show(verdict, carried(item.__eq__))


def help_with_error(result: Any) -> None:
    """IPython calls this after every cell."""
    error = result and (result.error_before_exec or result.error_in_exec)
    if not isinstance(error, Exception):
        return
    exercises = re.findall(r"""check\(\s*["']([\w-]+)""", result.info.raw_cell)
    for question_id in exercises:
        attempted.add(question_id)
        for tell in told_of_errors:
            tell(as_line(broke=question_id))
    if exercises or not isinstance(error, InputError):  # which speaks Korean itself, but shows no line
        _show(Verdict(Status.UNCLEAR, slips.explain(error)))


def _note_cell(info: Any) -> None:
    _cell[0] = info.raw_cell[:_LONGEST_CODE]


if _shell := get_ipython():
    _shell.events.register("pre_run_cell", _note_cell)
    _shell.events.register("post_run_cell", help_with_error)
