"""From a question and a raw answer, as the record keeps it, to a verdict."""

import math
import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from clf_course.questions import ranges
from clf_course.questions.homework import Rounded
from clf_course.questions.kinds import Choice, Number, Prediction
from helpers.errors import InputError
from helpers.typed import read_number


class Status(StrEnum):
    BLANK = "풀기 전"
    RIGHT = "정답"
    WRONG = "다시 보기"
    UNCLEAR = "확인 필요"  # Not understood, so neither right nor wrong.


@dataclass(frozen=True)
class Verdict:
    status: Status
    message: str

    @property
    def is_try(self) -> bool:
        return self.status in (Status.RIGHT, Status.WRONG)


class NoTryError(Exception):
    """What was given is explained, and not recorded. Its arguments are a Verdict's."""


Band = tuple[list[ranges.Range], Verdict]  # a range for each box, and the verdict for answers inside them

UNNAMED = Verdict(Status.WRONG, "정답이 아닙니다. 힌트를 열어 보고 다시 풀어 보세요.")
PERCENT = Verdict(Status.UNCLEAR, "퍼센트 숫자로 적은 것 같습니다. 41%라면 0.41처럼 0과 1 사이의 비율로 적어 주세요.")
_HUNDREDTH = Verdict(Status.UNCLEAR, "100분의 1로 적은 것 같습니다. 0.41과 41%는 같은 수이고, 0.41%는 다른 수입니다.")
_IN_MAN = Verdict(Status.UNCLEAR, "만 원 단위로 적은 것 같습니다. 3만 원이라면 30000처럼 원 단위로 적어 주세요.")
_TOO_SHORT = Verdict(Status.WRONG, "반올림했다면 자릿수를 더 적어 보세요. 식을 그대로 적어도 됩니다.")
ABOVE_ONE = "계산하면 {value}입니다. 비율은 1(100%)을 넘을 수 없습니다. 괄호와, 나누는 순서를 확인해 주세요."
COUNTED_UNITS = ("명", "곳", "건", "개", "쌍", "번", "배")


def _slips(question: Number) -> Iterator[Band]:
    """The right idea, written in the wrong way."""
    key = ranges.values(question.answer)
    if all(abs(value) <= 1 for value in key) and question.unit in ("비율", "%p", ""):
        yield [(low * 100, high * 100) for low, high in map(ranges.roughly, key)], PERCENT
    if all(0 < abs(value) <= 1 for value in key) and question.unit in ("비율", "%p"):
        yield [(low / 100, high / 100) for low, high in map(ranges.roughly, key)], _HUNDREDTH
    if len(key) == 1 and key[0] and question.unit in ("비율", "배", ""):
        # A share above one is no answer at all; any other ratio could have been one.
        status = Status.UNCLEAR if question.unit == "비율" else Status.WRONG
        upside_down = Verdict(status, "분자와 분모가 바뀌었습니다. 무엇 가운데 무엇인지 다시 보세요.")
        yield [ranges.roughly(1 / key[0])], upside_down
    if all(abs(value) >= 10_000 for value in key) and question.unit in ("원", ""):
        yield [ranges.roughly(value / 10_000) for value in key], _IN_MAN
    if any(not math.isclose(value, round(value, 2)) for value in key):
        rounded = [round(value, ranges.decimals(value) - 1) for value in key]
        cut = [math.trunc(value * 10 ** ranges.decimals(value)) / 10 ** ranges.decimals(value) for value in key]
        yield from ((list(map(ranges.exactly, short)), _TOO_SHORT) for short in (rounded, cut) if all(short))
    if len(key) == 1:
        yield [ranges.roughly(-key[0])], Verdict(Status.WRONG, "부호가 반대입니다. 빼는 순서를 확인해 보세요.")


def bands(question: Number) -> Iterator[Band]:
    """The first band that holds an answer marks it. A mistake typed exactly comes before the key loosely rounded."""
    named: list[tuple[Any, Verdict]] = [(question.answer, Verdict(Status.RIGHT, question.right))]
    named += [(wrong, Verdict(Status.WRONG, message)) for wrong, message in question.mistakes.items()]
    for rule in (ranges.exactly, ranges.roughly):
        for answer, verdict in named:
            yield [rule(value) for value in ranges.values(answer)], verdict
    yield from _slips(question)


def mark_number(question: Number, answer: Sequence[str | float]) -> Verdict:
    """`answer` has the text of each box, or the numbers that were passed to `check`."""
    if not all(str(part).strip() for part in answer):
        return Verdict(Status.BLANK, "빈칸에 답을 적어 주세요.")
    try:
        given = [read_number(part, question.unit) if isinstance(part, str) else part for part in answer]
    except InputError as error:
        return Verdict(Status.UNCLEAR, str(error))
    verdict = next((verdict for spans, verdict in bands(question) if ranges.within(given, spans)), UNNAMED)
    if isinstance(question, Rounded):
        gap = abs(given[0] - ranges.values(question.answer)[0])
        if gap <= question.slack * (1 + 1e-6):
            return Verdict(Status.RIGHT, question.right)
        if verdict.status is Status.RIGHT and gap > 0.000_501:  # three decimals will do, as a quiz promises
            return _TOO_SHORT
    if verdict is not UNNAMED or question.unit != "비율":
        return verdict
    if any(not isinstance(part, str) and 1 < part <= 100 for part in answer):
        return PERCENT
    return Verdict(Status.UNCLEAR, _above_one(given)) if _above_one(given) else verdict


def _above_one(shares: Sequence[float]) -> str:
    return next((ABOVE_ONE.format(value=f"{float(f'{share:.4g}'):.15g}") for share in shares if share > 1 + 1e-9), "")


def question_back(typed: Sequence[str], unit: str) -> str:
    """What to ask if a box can't be read, else nothing. It depends on the unit alone, so it gives no key away."""
    try:
        values = [read_number(text, unit) for text in typed]
    except InputError as error:
        return str(error)
    return _above_one(values) if unit == "비율" else ""


def with_unit(typed: str, unit: str) -> str:
    """A bare number takes the question's unit. A guess is not marked and is shown back, so 30 may be read as 30%."""
    if not re.fullmatch(r"-?[0-9][0-9,]*(\.[0-9]+)?", typed):
        return typed
    if unit != "비율":
        return typed + unit
    value = float(typed.replace(",", ""))
    return f"{typed}%" if abs(value) > 1 else typed if value == 1 else f"{value * 100:.6g}%"


def doubt_about_a_guess(typed: str, question: Prediction) -> str:
    """A guess is kept for good, so one that could not be meant is asked back."""
    if unclear := question_back([typed], question.unit):
        return unclear
    value = read_number(typed, question.unit)
    if question.unit == "비율" and re.fullmatch(r"1(\.0*)?", typed):
        return "1%인가요, 100%인가요? 뒤에 %를 붙여 적어 주세요."
    if value < 0 and question.unit in ("비율", *COUNTED_UNITS):
        return "음수일 수는 없습니다. 0 이상의 수를 적어 주세요."
    if question.most is not None and value > question.most:
        return f"가장 커도 {question.most:,g}{question.unit}입니다. 그보다 크지 않은 수를 적어 주세요."
    return ""


def letter(typed: str) -> str:
    return unicodedata.normalize("NFKC", typed).strip(" .()").upper()


def mark_choice(question: Choice, answer: str) -> Verdict:
    if answer not in question.options:
        letters = ", ".join(f'"{option}"' for option in question.options)
        return Verdict(Status.UNCLEAR, f"{letters} 가운데 하나를 따옴표와 함께 적어 주세요.")
    return Verdict(Status.RIGHT if answer == question.answer else Status.WRONG, question.feedback[answer])
