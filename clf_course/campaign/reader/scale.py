"""What a score's numbers mean: which way they run, and whether they are a confidence in the predicted class."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from helpers.errors import InputError
from helpers.inputs import Flags, Floats, is_probability

from . import headers
from .headers import is_on, named, quoted
from .outcomes import classes, factorized, positive_spellings, spelling, yes_and_no
from .questions import Inquiry, Question
from .roles import two_valued
from .rows import listed
from .table import Table

_MOST_GRADES = 20


@dataclass(frozen=True)
class Confidence:
    """A score that was the confidence in the class that another column predicts."""

    column: str
    positive: str  # as that column writes it; "" if it predicts nobody
    whole: int  # 1 or 100
    said_positive: Flags


@dataclass(frozen=True)
class Score:
    name: str
    values: Floats  # the higher, the likelier positive, whatever the file's own scale
    is_falling: bool | None = None  # None: the user has not said
    confidence: Confidence | None = None

    def on_own_scale(self, value: float) -> float:
        return -value + 0.0 if self.is_falling else value

    @property
    def may_be_falling(self) -> bool:
        """Grades and ranks, by their header or by being small whole numbers, often start from the best."""
        if is_on(self.name, headers.FALLING) or headers.ABOUT_FALLING.search(self.name):
            return True
        if (self.values % 1).any() or self.values.min() not in (0, 1):
            return False
        return bool(self.values.max() <= _MOST_GRADES or self.values.max() == len(self.values))

    @property
    def is_plainly_rising(self) -> bool:
        return not self.may_be_falling and (is_probability(self.values) or is_on(self.name, headers.SCORE))


def directed(name: str, values: Floats, inquiry: Inquiry, is_first: bool = True) -> Score:
    """True or False speaks of the first score; a list names the columns that fall."""
    said = inquiry["lower_is_better"]
    if isinstance(said, list):
        falls: bool | None = any(named([name], each) for each in said)
    elif said is None or isinstance(said, bool):
        falls = said if is_first else None
    else:
        raise InputError(f"lower_is_better에는 따옴표 없이 True나 False를 적어 주세요. 받은 값: {said!r}")
    if falls:
        inquiry.notes.append(f"'{name}' 열은 낮을수록 양성인 점수로 읽었습니다.")
    return Score(name, -values + 0.0 if falls else values, falls)


def direction_question(score: Score, why: str) -> Question:
    choices = {"낮을수록 유망함(1등급이 가장 좋음)": True, "높을수록 유망함": False}
    return Question("lower_is_better", f"'{score.name}' 열은 {why} 어느 쪽이 유망한 고객인가요?", choices)


def is_cut(column: pd.Series, scores: Floats) -> bool:
    """Whether a column of two values is just the scores cut in two. Rounding may leave both at the cut."""
    ends = pd.Series(scores).groupby(column.map(spelling).to_numpy()).agg(["min", "max"]).sort_values("min")
    return len(ends) == 2 and bool(ends["max"].iloc[0] <= ends["min"].iloc[1])


def _whole(scores: Floats) -> int:
    return 1 if scores.max() <= 1 else 100


def could_be_confidence(scores: Floats) -> bool:
    """A score that is ever below a half is no confidence in the predicted class."""
    return bool(_whole(scores) / 2 <= scores.min() and scores.max() <= _whole(scores))


def ask_about_confidence(table: Table, frame: pd.DataFrame, free: list[str], scores: Floats, inquiry: Inquiry) -> None:
    if inquiry["predicted"] is not None:
        return

    def fits_a_moved_threshold(name: str) -> bool:
        """A model that says yes from 0.3 up is never less than 0.3 sure of a yes, nor 0.7 of a no."""
        lowest = pd.Series(scores).groupby(frame[name].to_numpy()).min()
        return bool(lowest.sum() >= _whole(scores) >= scores.max())

    def says_no_to_all(name: str) -> bool:
        groups, family = classes(table.kinds(name) or []), yes_and_no(table.kinds(name) or [])
        is_answer = is_on(name, headers.PREDICTED | {"label"})
        return is_answer and len(groups) == 1 and not (family and groups[0] == family[0])

    if could_be_confidence(scores):
        found = two_valued(table, free) + list(filter(says_no_to_all, free))
    else:
        found = list(filter(fits_a_moved_threshold, two_valued(table, headers.on_list(free, headers.PREDICTED))))
    is_pycarets = is_on(inquiry.settled["score"], {"predictionscore"}) and could_be_confidence(scores) and not found
    found = [name for name in found if not is_cut(frame[name], scores)]
    if found or is_pycarets:
        doubt = (
            f"'{inquiry.settled['score']}' 열에는 낮은 값이 없어, 양성일 확률이 아니라 모델이 예측한 분류가 "
            "맞을 확률일 수 있습니다(PyCaret, Weka). 그렇다면 "
        ) + ("어느 열이 예측한 분류인가요?" if found else "예측한 분류의 열도 함께 내보내 주세요.")
        known = headers.on_list(found, headers.PREDICTED)
        likely = known[0] if len(known) == 1 else ...
        inquiry.ask(
            Question("predicted", doubt, {"양성일 확률이니 그대로 읽기": False}, table.describe(found), likely=likely)
        )


def converted(score: Score, predicted: pd.Series, outcomes: list[str], inquiry: Inquiry) -> Score:
    """The chance of the positive class. `outcomes` are the words of the real outcome, where there is one."""
    codes, texts = factorized(predicted)
    words = outcomes or texts
    allowed = [value for group in yes_and_no(words) or classes(words)[:2] for value in group]
    if (strange := ~np.isin([spelling(text) for text in texts], allowed)[codes]).any():
        raise InputError(
            f"'{predicted.name}' 열에는 예측한 분류가 {quoted(words, 2)}처럼 두 가지 말로 적혀 있어야 합니다. "
            f"그렇지 않은 행이 {listed(predicted.index[strange])} 있습니다."
        )
    values, whole = score.values, _whole(score.values)
    if values.min() < 0 or values.max() > whole:
        raise InputError(f"'{score.name}' 열이 예측이 맞을 확률이라면 0부터 1이나 100까지의 확률이어야 합니다.")
    if values.min() < whole / 2 and is_cut(predicted, values):
        raise InputError(
            f"'{score.name}' 열은 '{predicted.name}' 열과 순서가 맞아 이미 양성일 확률입니다. 그대로 읽어 주세요."
        )
    chosen = positive_spellings(words, inquiry) or []
    said = np.isin([spelling(text) for text in texts], chosen)[codes]
    inquiry.notes.append(
        f"'{score.name}' 열은 '{predicted.name}' 열의 예측이 맞을 확률로 보고, "
        f"음성으로 예측한 행의 점수를 '{whole} − 점수'로 바꿔 읽었습니다."
    )
    confidence = Confidence(str(predicted.name), "".join(predicted[said].head(1)), whole, said)
    return Score(score.name, np.where(said, values, (whole - values).round(12)), False, confidence)
