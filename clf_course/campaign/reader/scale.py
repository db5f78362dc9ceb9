"""A column of scores: the rows that have one, which way they run, and whether they are a confidence in a class."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from helpers.errors import InputError
from helpers.inputs import Floats, is_probability

from . import headers
from .headers import is_on, named, on_list, tidy
from .inquiry import Doubt, Inquiry, listed, quoted, refuse
from .outcomes import classes, positive_spellings, spelled_as, spelling, yes_and_no
from .roles import free_columns, two_valued
from .scores import read_scores
from .table import Table, without

_MOST_GRADES = 20
_SMALLEST_SEGMENT = 5  # rarer values go unnamed: they may be people's names


@dataclass(frozen=True)
class Score:
    name: str
    values: Floats  # the higher, the likelier positive, whatever the file's own scale
    is_falling: bool | None = None  # None: the user has not said
    predicted: str | None = None  # the column in whose class the file's number was a confidence

    def on_own_scale(self, value: float) -> float:
        return -value + 0.0 if self.is_falling else value

    def cut_text(self, threshold: float) -> str:
        """Such as "0.07 이상", on the scale of the score as it was read."""
        number = np.format_float_positional(self.on_own_scale(threshold), trim="-")
        return "-" if np.isinf(threshold) else f"{number} {'이하' if self.is_falling else '이상'}"

    @property
    def may_be_falling(self) -> bool:
        """Grades and ranks, by their header or by being small whole numbers, often start from the best."""
        if headers.ABOUT_FALLING.search(self.name):
            return True
        if (self.values % 1).any() or self.values.min() not in (0, 1):
            return False
        return bool(self.values.max() <= _MOST_GRADES or self.values.max() == len(self.values))

    @property
    def is_plainly_rising(self) -> bool:
        return not self.may_be_falling and (is_probability(self.values) or is_on(self.name, headers.SCORE))


def segments_lost(table: Table, rows: pd.Index, inquiry: Inquiry) -> list[str]:
    """A sentence for each kind of customer of whom `rows` are the greater part."""
    sentences = []
    for name in table.header if len(rows) else []:
        is_segment = name == inquiry.column("by") or (table.kinds(name) and not is_on(name, headers.ID))
        if is_segment and name not in (inquiry.column("score"), inquiry.column("compare")):
            everyone, lost = table.frame[name].value_counts(), table.frame.loc[rows, name].value_counts()
            sentences += [
                f"'{name}' 열이 '{tidy(kind)}'인 {everyone[kind]:,}행 가운데 {count:,}행이 빠집니다."
                for kind, count in lost.drop("", errors="ignore").to_dict().items()
                if count >= _SMALLEST_SEGMENT and 2 * count > everyone[kind]
            ]
    return sentences


def scored_rows(table: Table, frame: pd.DataFrame, inquiry: Inquiry) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The rows that have every score, and those scores on the file's own scale."""
    names = [inquiry.settled[role] for role in ("score", "compare") if role in inquiry.settled]
    numbers = pd.DataFrame({name: read_scores(frame[name], inquiry) for name in names}, frame.index)
    unread = frame.index[numbers.isna().any(axis=1)]
    if unread.empty:
        return frame, numbers
    columns = ", ".join(f"'{name}'" for name in names if numbers[name].hasnans)
    kind, lost = f"{columns} 열에서 점수를 숫자로 읽을 수 없는 행", segments_lost(table, unread, inquiry)
    if not inquiry["skip_invalid"]:
        doubt = " ".join([f"{kind}이 {listed(unread)} 있습니다.", *lost])
        inquiry.ask(Doubt("skip_invalid", doubt, {"파일을 고치지 않고 그 행을 빼고 읽기": True}))
    frame = without(frame, unread, kind, inquiry)
    inquiry.notes += lost
    return frame, numbers.drop(index=unread)


def _directed(name: str, values: Floats, inquiry: Inquiry) -> Score:
    """True or False speaks of the first score; a list names the columns that fall."""
    said = inquiry["lower_is_better"]
    if isinstance(said, list):
        falls: bool | None = any(named([name], each) for each in said)
    elif said is None or isinstance(said, bool):
        falls = said if name == inquiry.column("score") else None
    else:
        raise InputError(f"lower_is_better에는 따옴표 없이 True나 False를 적어 주세요. 받은 값: {said!r}")
    if falls:
        inquiry.notes.append(f"'{name}' 열은 낮을수록 양성인 점수로 읽었습니다.")
    return Score(name, -values + 0.0 if falls else values, falls)


def direction_doubt(score: Score, why: str) -> Doubt:
    choices = {"낮을수록 유망함(1등급이 가장 좋음)": True, "높을수록 유망함": False}
    return Doubt("lower_is_better", f"'{score.name}' 열은 {why} 어느 쪽이 유망한 고객인가요?", choices)


def is_cut(column: pd.Series, scores: Floats) -> bool:
    """Whether a column of two values is just the scores cut in two. Rounding may leave both at the cut."""
    ends = pd.Series(scores).groupby(column.map(spelling).to_numpy()).agg(["min", "max"]).sort_values("min")
    return len(ends) == 2 and bool(ends["max"].iloc[0] <= ends["min"].iloc[1])


def _whole(scores: Floats) -> int:
    return 1 if scores.max() <= 1 else 100


def could_be_confidence(scores: Floats) -> bool:
    """A score that is ever below a half is no confidence in the predicted class."""
    return bool(_whole(scores) / 2 <= scores.min() and scores.max() <= _whole(scores))


def _is_confidence_in(predicted: pd.Series, scores: Floats) -> bool:
    """A model that says yes from 0.3 up is never less than 0.3 sure of a yes, nor 0.7 of a no: together, 1."""
    lowest = pd.Series(scores / _whole(scores)).groupby(predicted.to_numpy()).min()
    return could_be_confidence(scores) or bool(lowest.min() >= 0 and lowest.sum() >= 0.999 and scores.max() <= 100)


def _predicted_columns(table: Table, inquiry: Inquiry) -> dict[str, str | bool]:
    """The user's answers by the score's name. A bare answer speaks of the first score."""
    said = {} if inquiry["predicted"] is None else inquiry["predicted"]
    answers = said if isinstance(said, dict) else {inquiry.settled["score"]: said}
    return {table.column(name): column is not False and table.column(column) for name, column in answers.items()}


def _ask_about_confidence(name: str, scores: Floats, table: Table, frame: pd.DataFrame, inquiry: Inquiry) -> None:
    def says_no_to_all(column: str) -> bool:
        kinds = table.kinds(column) or []
        family = yes_and_no(kinds)
        return len(kinds) == 1 and (family is None or spelling(kinds[0]) in family.no)

    free = free_columns(table, inquiry)
    answers = on_list(free, headers.PREDICTED | {"label"})
    columns = two_valued(table, free if could_be_confidence(scores) else answers) + [*filter(says_no_to_all, answers)]
    found = [it for it in columns if _is_confidence_in(frame[it], scores) and not is_cut(frame[it], scores)]
    is_pycarets = is_on(name, {"predictionscore"}) and could_be_confidence(scores) and not columns
    if not found and not is_pycarets:
        return
    doubt = (
        f"'{name}' 열에는 낮은 값이 없어, 양성일 확률이 아니라 모델이 예측한 분류가 "
        "맞을 확률일 수 있습니다(PyCaret, Weka). 그렇다면 "
    ) + ("어느 열이 예측한 분류인가요?" if found else "예측한 분류의 열도 함께 내보내 주세요.")
    as_it_is = "양성일 확률이니 그대로 읽기"
    if inquiry.column("compare"):
        choices: dict[str, str | bool] = {**{f"'{column}' 열": column for column in found}, as_it_is: False}
        answered = _predicted_columns(table, inquiry)
        inquiry.ask(Doubt("predicted", doubt, {text: answered | {name: it} for text, it in choices.items()}))
    else:
        known = on_list(found, headers.PREDICTED)
        likely = known[0] if len(known) == 1 else ...
        inquiry.ask(Doubt("predicted", doubt, {as_it_is: False}, table.describe(found), likely=likely))


def _converted(name: str, values: Floats, predicted: pd.Series, outcomes: list[str] | None, inquiry: Inquiry) -> Score:
    """The chance of the positive class. `outcomes` are the words of the real outcome, where there is one."""
    texts = list(dict.fromkeys(map(tidy, predicted.unique())))
    words, whole = outcomes or texts, _whole(values)
    allowed = [value for group in yes_and_no(words) or classes(words)[:2] for value in group]
    advice = f"예측한 분류는 {quoted(words, 2)}처럼 두 가지 말로 적혀 있어야 합니다."
    refuse(predicted, ~spelled_as(predicted, allowed), advice)
    if values.min() < 0 or values.max() > whole:
        raise InputError(f"'{name}' 열이 예측이 맞을 확률이라면 0부터 1이나 100까지의 확률이어야 합니다.")
    if len(texts) > 1 and not _is_confidence_in(predicted, values):
        raise InputError(
            f"'{name}' 열은 '{predicted.name}' 열의 예측이 맞을 확률로 보기에는 낮은 값이 있습니다. "
            "이미 양성일 확률이라면 그대로 읽어 주세요."
        )
    said_positive = spelled_as(predicted, positive_spellings(words, inquiry) or [])
    inquiry.notes.append(
        f"'{name}' 열은 '{predicted.name}' 열의 예측이 맞을 확률로 보고, "
        f"음성으로 예측한 행의 점수를 '{whole} − 점수'로 바꿔 읽었습니다."
    )
    return Score(name, np.where(said_positive, values, (whole - values).round(12)), False, str(predicted.name))


def as_score(numbers: pd.Series, table: Table, frame: pd.DataFrame, inquiry: Inquiry) -> Score:
    """Every score goes through these steps: the report's two and the list's one."""
    name, values, label = str(numbers.name), numbers.to_numpy(), inquiry.column("label")
    predicted = _predicted_columns(table, inquiry).get(name)
    if isinstance(predicted, str):
        return _converted(name, values, frame[predicted], table.kinds(label) if label else None, inquiry)
    if predicted is None:
        _ask_about_confidence(name, values, table, frame, inquiry)
    return _directed(name, values, inquiry)
