"""Which of a column's values is the positive outcome, or the control group."""

import re
import unicodedata
from collections.abc import Collection, Iterable
from typing import NamedTuple

import pandas as pd

from helpers.errors import InputError
from helpers.inputs import Flags

from .headers import CONTROL, HELD_OUT, TREATED, is_on, key, tidy
from .inquiry import Doubt, Inquiry, listed, quoted, refuse


class Family(NamedTuple):
    """Spellings that go together."""

    yes: list[str]
    no: list[str]


class Outcomes(NamedTuple):
    is_positive: Flags  # of each row
    positives: list[str]  # the positive values, as written


# O/X stands apart: beside them a 0 may be a mistyped O.
_FAMILIES = [
    Family(
        ["1", "true", "t", "참", "y", "yes", "예", "네", "유", "있음", "양성", "positive"],
        ["0", "false", "f", "거짓", "n", "no", "아니오", "아니요", "무", "없음", "음성", "negative"],
    ),
    Family(["o", "○", "◯", "⭕"], ["x", "×", "✕", "❌"]),
]
_MISSING = re.compile(r"|-|\?|n/?a|nan|null|<na>|#n/a")  # a lookup that finds nobody gives #N/A
_BROKEN = re.compile(r"#.+[!?]")
_NEGATED = re.compile(r"(?:미|비|불|무|안|not|non|no|un)(.+)|(.+?)(?:안함|안됨|하지않음|없음)")


def spelling(cell: object) -> str:
    """One spelling for each outcome; "" for a cell that holds none."""
    text = "".join(unicodedata.normalize("NFKC", str(cell)).casefold().split())
    text = re.sub(r"^[12]:(?=\D|[01]$)", "", text)  # Weka numbers its classes: 1:yes, 2:no
    return "" if _MISSING.fullmatch(text) else re.sub(r"^(-?\d+)([.,]0+)?(e\+0+)?$", r"\1", text)


def _negates(negative: str, word: str) -> bool:
    found = _NEGATED.fullmatch(key(negative))
    return found is not None and (found[1] or found[2]) in (key(word), re.sub("(함|됨|있음)$", "", key(word)))


def yes_and_no(texts: Iterable[str]) -> Family | None:
    """The family of words, such as Y and N, that all of `texts` are written in."""
    values = set(map(spelling, texts)) - {""}
    return next((family for family in _FAMILIES if values and values <= {*family.yes, *family.no}), None)


def classes(texts: Iterable[str]) -> list[list[str]]:
    """The spellings that occur, grouped by meaning: Y and yes are one."""
    values = [value for value in dict.fromkeys(map(spelling, texts)) if value and not _BROKEN.fullmatch(value)]
    groups = yes_and_no(values) or [[value] for value in values]
    return [group for group in groups if set(group) & set(values)]


def control_values(name: str, texts: list[str]) -> list[str]:
    """Those that say "control", by themselves or as the yes or no of a column such as holdout or 발송여부."""
    family = yes_and_no(texts)
    if family and is_on(name, TREATED | HELD_OUT):
        meant = family.yes if is_on(name, HELD_OUT) else family.no
        return [text for text in texts if spelling(text) in meant]
    return [text for text in texts if key(text) in CONTROL]


def _inferred(values: list[str], headers: str) -> list[str]:
    if len(values) == 1:  # the other class is the blank cells
        return [] if _NEGATED.fullmatch(values[0]) else values
    for word, other in (values, values[::-1]):
        if key(headers).startswith(f"{key(word)}여부") and key(other) not in key(headers):
            return [word]
        # A model of 정상/비정상, or one whose score is 미납확률, is looking for the negation.
        if _negates(other, word) and word not in ("정상", "healthy") and key(other) not in key(headers):
            return [word]
    return []


def positive_spellings(texts: list[str], inquiry: Inquiry, headers: str = "") -> list[str] | None:
    """The spellings of the positive class among one or two. None if that has to be asked."""
    family, written = yes_and_no(texts), [text for text in texts if spelling(text)]
    if (positive := inquiry["positive"]) is not None:
        for group in family or classes(texts):
            if spelling(positive) in group:
                return group
        raise InputError(f"양성으로 고른 {positive!r} 값이 없습니다. 들어 있는 값은 {quoted(written)}입니다.")
    if found := family.yes if family else _inferred([value for (value,) in classes(texts)], headers):
        return found
    doubt = f"{quoted(written)} 가운데 무엇이 양성(찾거나 세려는 쪽)인지 알 수 없습니다."
    inquiry.ask(Doubt("positive", doubt, {text: text for text in written}))
    return None


def spelled_as(column: pd.Series, spellings: Collection[str]) -> Flags:
    """Whether each row's text has one of these spellings."""
    return column.isin([text for text in column.unique() if spelling(text) in spellings]).to_numpy()


def unknown_rows(column: pd.Series) -> pd.Index:
    """Those whose outcome is blank, or a mark such as #N/A."""
    return column.index[spelled_as(column, [""])]


def read_outcomes(column: pd.Series, inquiry: Inquiry, score_name: str = "") -> Outcomes | None:
    """None if the positive value has to be asked. Rows to skip must be gone already."""
    first, name = column.drop_duplicates(), column.name
    texts = list(dict.fromkeys(map(tidy, first)))
    if broken := [text for text in first if _BROKEN.fullmatch(spelling(text))]:
        refuse(column, column.isin(broken), "수식 오류입니다. 엑셀에서 수식을 고치고 다시 계산해 저장해 주세요.")
    if len(groups := classes(texts)) > 2:
        places = ", ".join(f"'{tidy(text)[:40]}'({row}행)" for row, text in first.head(6).items())
        raise InputError(
            f"'{name}' 열의 결과는 두 가지여야 하는데 {len(groups):,}가지입니다. "
            f"처음 나온 곳은 {places}입니다. 값을 두 가지로 맞추거나 다른 열을 골라 주세요."
        )
    if groups and not all(map(spelling, texts)):
        where = listed(unknown_rows(column))
        inquiry.notes.append(f"실제 결과가 빈 행 {where}를 음성으로 보았습니다.")
        if inquiry["blank"] is None:
            doubt = f"'{name}' 열이 빈칸이거나 #N/A 같은 값인 행이 {where} 있습니다. 무슨 뜻인가요?"
            choices = {"아니오(음성으로 셉니다)": "negative", "아직 모름(그 행을 뺍니다)": "skip"}
            inquiry.ask(Doubt("blank", doubt, choices))
    chosen = positive_spellings(texts, inquiry, f"{name} {score_name}") if groups else []
    if chosen is None:
        return None
    yes = [text for text in texts if spelling(text) in chosen]
    no = [text for text in texts if spelling(text) not in chosen]
    inquiry.notes.append(f"양성으로 본 값은 {quoted(yes) or '없음'}, 음성으로 본 값은 {quoted(no) or '빈칸'}입니다.")
    return Outcomes(spelled_as(column, chosen), yes)


def require_both(flags: Flags, column: pd.Series) -> None:
    if flags.all() or not flags.any():
        raise InputError(
            f"'{column.name}' 열의 결과가 한 가지뿐입니다({quoted(column.unique(), 3) or '빈칸'}). "
            "양성과 음성이 모두 있어야 합니다. 파일을 뽑을 때 한쪽이 빠지지 않았는지 확인해 주세요."
        )
