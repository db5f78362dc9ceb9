"""Which outcome is the positive one."""

import re
import unicodedata

import numpy as np

from helpers.errors import InputError
from helpers.inputs import Flags

from .column import Column
from .names import key, quoted
from .questions import Question, UnclearInputError, noting, option
from .rows import listed

# O/X stands apart: beside them a 0 may be a mistyped O.
_FAMILIES = [
    (
        ["1", "true", "t", "참", "y", "yes", "예", "네", "유", "있음", "양성", "positive"],
        ["0", "false", "f", "거짓", "n", "no", "아니오", "아니요", "무", "없음", "음성", "negative"],
    ),
    (["o", "○", "◯", "⭕"], ["x", "×", "✕", "❌"]),
]
_MISSING = re.compile(r"|-|\?|n/?a|nan|null|<na>|#n/a|#.+[!?]")
_NEGATED = re.compile(r"(?:미|비|불|무|안|not|non|no|un)(.+)|(.+?)(?:안함|안됨|하지않음|없음)")


def spelling(cell: object) -> str:
    """One spelling for each outcome; "" for a cell that holds none."""
    text = "".join(unicodedata.normalize("NFKC", str(cell)).casefold().split())
    text = re.sub(r"^[12]:(?=\D|[01]$)", "", text)  # Weka numbers its classes: 1:yes, 2:no
    return "" if _MISSING.fullmatch(text) else re.sub(r"^(-?\d+)[.,]0+$", r"\1", text)


def is_yes(cell: str) -> bool:
    return any(spelling(cell) in yes for yes, _ in _FAMILIES)


def _negates(negative: str, word: str) -> bool:
    found = _NEGATED.fullmatch(key(negative))
    return found is not None and (found[1] or found[2]) in (key(word), re.sub("(함|됨|있음)$", "", key(word)))


def _inferred(values: list[str], headers: str) -> list[str]:
    if len(values) == 1:  # the other class is the blank cells
        return [] if _NEGATED.fullmatch(values[0]) else values
    for word, other in (values, values[::-1]):
        # A model of 정상/비정상, or one whose score is 미납확률, is looking for the negation.
        if _negates(other, word) and word not in ("정상", "healthy") and key(other) not in key(headers):
            return [word]
    return []


def classes(values: list[str]) -> tuple[list[list[str]], list[str] | None]:
    """Spellings grouped by meaning (Y and yes are one), and the group that means yes if any does."""
    for yes, no in _FAMILIES:
        if set(values) <= {*yes, *no}:
            return [yes, no], yes
    return [[value] for value in values], None


def positive_spellings(values: list[str], positive: object, headers: str) -> list[str] | None:
    """The spellings of the positive class, if the user or the words themselves tell."""
    groups, yes = classes(values)
    if positive is not None:
        return next((group for group in groups if spelling(positive) in group), None)
    return yes or _inferred(values, headers) or None


def _positives(found: dict[str, tuple[str, int]], positive: object, headers: str) -> list[str]:
    """The spellings that are positive. `found` gives each spelling as first written, and its row."""
    values, written = list(found), [text for text, _ in found.values()]
    if len(classes(values)[0]) > 2:
        places = ", ".join(f"'{text[:40]}'({row}행)" for text, row in list(found.values())[:6])
        raise InputError(
            f"실제 결과는 두 가지여야 하는데 {len(values):,}가지입니다. 처음 나온 곳은 {places}입니다. "
            "파일에서 값을 두 가지로 맞추거나 label=로 다른 열을 골라 주세요."
        )
    if chosen := positive_spellings(values, positive, headers):
        return chosen
    if positive is not None:
        raise InputError(f"positive={positive!r}에 해당하는 값이 없습니다. 들어 있는 값은 {quoted(written)}입니다.")
    options = " 또는 ".join(option("positive", text) for text in written)
    doubt = f"{quoted(written)} 가운데 무엇이 양성인지 알 수 없습니다."
    advice = f"점수가 높을수록 일어나기 쉬운 쪽을 적어 주세요: {options}"
    raise UnclearInputError(Question("positive", doubt, advice, {text: text for text in written}))


def unknown(column: Column) -> Flags:
    """The rows whose outcome is blank, or a mark such as #N/A."""
    codes, texts = column.factorized()
    return np.array([not spelling(text) for text in texts], dtype=bool)[codes]


def _about_blanks(where: str) -> Question:
    return Question(
        "blank",
        f"실제 결과가 빈칸이거나 #N/A 같은 값인 행이 {where} 있습니다. '아니오'라는 뜻인가요, '아직 모름'인가요?",
        '아니오이면 blank="negative", 아직 몰라서 빼야 하면 blank="skip"을 적어 주세요.',
        {"아니오(음성으로 셉니다)": "negative", "아직 모름(그 행을 뺍니다)": "skip"},
    )


def read_outcomes(
    column: Column, notes: list[str], positive: object = None, blank: str | None = None, score_name: str = ""
) -> tuple[Flags, str]:
    """Whether each row is positive, and the positive value as written. Rows to skip must be gone already."""
    codes, texts = column.factorized()
    spellings = [spelling(text) for text in texts]
    found: dict[str, tuple[str, int]] = {}
    for value, text, first in zip(spellings, texts, np.unique(codes, return_index=True)[1], strict=True):
        found.setdefault(value, (text, column.rows[first]))
    questions, flags = [], np.zeros(len(column), dtype=bool)
    several = len(found) > 1
    if several and "" in found:
        del found[""]
        where = listed(column.rows[unknown(column)])
        if blank is None:
            questions.append(_about_blanks(where))
        notes.append(f"실제 결과가 빈 행 {where}를 음성으로 보았습니다.")
    with noting(questions):
        chosen = _positives(found, positive, f"{column.name} {score_name}") if several else []
        flags = np.isin(spellings, chosen)[codes]
    if questions:
        raise UnclearInputError(*questions)
    if flags.all() or not flags.any():
        raise InputError(
            f"실제 결과가 한 가지뿐입니다({quoted(text for text, _ in found.values()) or '빈칸'}). 평가하려면 양성과 "
            "음성이 모두 있어야 합니다. 구매한 고객만 뽑은 파일처럼 한쪽이 빠지지 않았는지 확인해 주세요."
        )
    yes = [text for value, (text, _) in found.items() if value in chosen]
    no = [text for value, (text, _) in found.items() if value not in chosen]
    notes.append(f"양성으로 본 값은 {quoted(yes)}, 음성으로 본 값은 {quoted(no) or '빈칸'}입니다.")
    return flags, yes[0]


def read_predicted(column: Column, outcomes: Column, positive: str) -> Flags:
    """Whether each row was predicted positive. The classes must be written as the outcomes are."""
    groups, _ = classes([value for value in dict.fromkeys(map(spelling, outcomes.factorized()[1])) if value])
    codes, texts = column.factorized()
    spellings = [spelling(text) for text in texts]
    if (strange := ~np.isin(spellings, [value for group in groups for value in group])[codes]).any():
        raise InputError(
            f"'{column.name}' 열에는 예측한 분류가 '{outcomes.name}' 열과 같은 말로 적혀 있어야 합니다. "
            f"그렇지 않은 행이 {listed(column.rows[strange])} 있습니다."
        )
    return np.isin(spellings, next(group for group in groups if spelling(positive) in group))[codes]
