"""A learner's code that breaks gets its failing line and one Korean sentence. Code that never returns is stopped."""

import ctypes
import linecache
import re
import textwrap
import threading
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

GENERAL = "아래 줄에서 오류가 났으니, 이 줄과 여기에 쓴 값을 만든 줄을 살펴보세요."
DOTS = "점 세 개(...)가 남아 있습니다. 그 자리에 코드를 적어 주세요. 앞 단계의 셀에 남아 있을 수도 있습니다."
_MOST_LINES = 4  # of one statement

# A pattern in Python's message, and what that message means. Never what the learner may have meant: the same error
# has many origins, and a beginner believes the one that we name. The first that fits is used.
_CAUSES = {
    "[Ee]llipsis": DOTS,
    "was never closed|unmatched '|does not match opening": "괄호의 짝이 맞지 않습니다.",
    "unterminated .*string": "따옴표의 짝이 맞지 않습니다.",
    "expected an indented|'return' outside": "def, for, if에 딸린 줄은 앞에 빈칸 네 개를 넣어 들여 씁니다.",
    "unexpected indent|unindent does not": "줄 앞의 빈칸 수가 맞지 않습니다.",
    "expected ':'": "def, for, if로 시작하는 줄은 콜론(:)으로 끝나야 합니다.",
    "invalid character '(.)'": r"""\1은(는) 코드에 쓸 수 없는 글자입니다. 기호는 / * - >= "처럼 자판에 있는 것으로 적습니다.""",
    "name '(true|false)' is not": "참과 거짓은 True, False처럼 첫 글자를 대문자로 적습니다.",
    r"name '(\w+)' is not": r"\1(이)라는 이름이 지금은 없습니다. 이름은 그것을 만드는 줄이 실행된 뒤에야 쓸 수 있습니다.",
    r"(\w+)' object has no attribute '(\w+)'": r"점(.) 앞의 값은 종류가 \1이고, 거기에는 \2이(가) 없습니다.",
    "not found in axis": "drop에 적은 이름을 표에서 찾지 못했습니다.",
    "object is not callable": "함수가 아닌 값 뒤에 괄호를 붙였습니다. 함수의 이름에 값을 담았다면 del max처럼 지웁니다.",
    "division by zero": "0으로 나눴습니다.",
    "truth value of": "값이 여럿인 배열은 참이나 거짓 하나가 아닙니다. 배열의 조건은 (조건) & (조건)처럼 묶습니다.",
    "could not convert string to float": "숫자가 들어갈 자리에 글자가 들어갔습니다.",
    r"ufunc '(log|sqrt)\w*' not supported|loop of ufunc does not|could not be promoted.*(DateTime|TimeDelta)64": (
        "날짜나 글자처럼 숫자가 아닌 값이 계산에 들어갔습니다. 모델에 넣는 표에는 숫자 열만 있어야 합니다."
    ),
    "contains NaN": "넣은 값에 빈칸(NaN)이 있습니다.",
    "inconsistent numbers of samples": "짝이 되어야 할 두 값의 길이가 다릅니다.",
    "is not fitted": "아직 학습(fit)하지 않은 모델입니다.",
    "feature names should match": "학습할 때 넣은 표와 열의 이름이나 순서가 다릅니다.",
    "values to unpack": "왼쪽에 적은 이름의 수와 오른쪽 값의 수가 다릅니다.",
    "No such file": "그 이름의 파일이 없습니다.",
}
_DROPS_ROWS = 'drop("이름")은 행에서 찾습니다. 열을 빼려면 drop(columns="이름")으로 적습니다.'
# What is never Python, outside a string, in a line that Python could not read.
_NEVER_PYTHON = {
    "=>|=<": "'이상'은 >=, '이하'는 <=입니다. 부등호를 먼저 적습니다.",
    r"\d\s*%\s*($|[),\]])": "코드에서 %는 퍼센트가 아닙니다. 94.9%는 0.949로 적습니다.",
    r"(?<!\w)\d+[가-힣]": "숫자 뒤에는 단위를 붙이지 않습니다. 4명은 4, 3만 원은 30000으로 적습니다.",
}


def failing_lines(error: BaseException) -> list[str]:
    """The line that the learner's code had reached and, if that called a function of theirs, the line in there."""
    if isinstance(error, SyntaxError):
        return [error.text.strip()] if error.text else []
    frames = zip(traceback.walk_tb(error.__traceback__), traceback.extract_tb(error.__traceback__), strict=False)
    places = [place for (frame, _), place in frames if frame.f_globals.get("__name__") == "__main__"]
    return list(dict.fromkeys(map(_source, places[:1] + places[-1:])))


def _source(place: traceback.FrameSummary) -> str:
    first = place.lineno or 1
    lines = linecache.getlines(place.filename)[first - 1 : place.end_lineno or first]
    return textwrap.dedent("".join(lines[:_MOST_LINES])).rstrip()


def _first_fit(meanings: dict[str, str], text: str) -> str:
    for pattern, meaning in meanings.items():
        if found := re.search(pattern, text):
            return found.expand(meaning)
    return ""


def cause(error: BaseException) -> str:
    code = "".join(failing_lines(error)[-1:])
    if "not found in axis" in str(error) and ".drop(" in code and not re.search(r"(columns|axis|index) *=", code):
        return _DROPS_ROWS
    unread = error.text if isinstance(error, SyntaxError) else None
    bare_code = re.sub(r"""".*?"|'.*?'|#.*""", "", unread or "")
    return _first_fit(_NEVER_PYTHON, bare_code) or _first_fit(_CAUSES, str(error))


def explain(error: BaseException) -> str:
    """The sentences on one line, and under them the code."""
    return "\n".join([f"{GENERAL} {cause(error)}".strip(), *failing_lines(error)])


class TooLong(BaseException):
    """Not an Exception, so that the learner's own `except Exception` lets it through."""


@contextmanager
def at_most(seconds: float) -> Iterator[None]:
    """Raises TooLong inside the block. Unlike an alarm signal, this works on Windows and in any thread."""
    stubborn = type("TooLong", (TooLong,), {})
    thread = ctypes.c_ulong(threading.get_ident())
    stop = partial(ctypes.pythonapi.PyThreadState_SetAsyncExc, thread, ctypes.py_object(stubborn))
    # A bare `except:` drops the exception, and that raises it again, past the handler. `stop` must not be written
    # in Python, or the new exception would land in it.
    stubborn.__del__ = staticmethod(stop)  # type: ignore[attr-defined]
    timer = threading.Timer(seconds, stop)
    timer.start()
    try:
        yield
    finally:
        del stubborn.__del__  # type: ignore[attr-defined]
        timer.cancel()
