"""A user's file of outcomes and scores."""

from dataclasses import dataclass, replace
from functools import cache

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from helpers.errors import InputError
from helpers.inputs import Floats, is_probability

from . import roles
from .headers import is_on, tidy
from .inquiry import Doubt, Inquiry, listed
from .outcomes import read_outcomes, require_both, spelling, unknown_rows
from .people import merge_copies, read_ids
from .scale import Score, as_score, could_be_confidence, is_cut, scored_rows, segments_lost
from .source import Source
from .table import Table, read_table, without


@dataclass(frozen=True)
class Origin:
    """What a report needs to know of the file, to speak of it in its own words."""

    name: str
    label: str
    scores: list[Score]  # the first, and the one to compare with it
    segments: pd.Series | None
    group_column: str | None  # one that holds an experiment's groups
    rows_left_out: int
    skipped: str  # says who has no score or outcome, if anyone
    inquiry: Inquiry


@dataclass(frozen=True, eq=False, repr=False)
class Predictions:
    """실젯값(y_true, 양성은 1), 점수(y_score, 높을수록 양성), 양성으로 본 값(positive), 읽은 기록(notes)입니다."""

    y_true: NDArray[np.int64]
    y_score: Floats
    positive: str
    notes: list[str]
    origin: Origin

    def __repr__(self) -> str:
        summary = f"{self.origin.name}: {len(self.y_true):,}행, 양성 {self.y_true.sum():,}행({self.y_true.mean():.1%})"
        return "\n".join([summary, *(f"- {note}" for note in self.notes)])


def _rows_with_an_outcome(table: Table, label: str | None, score: str | None, inquiry: Inquiry) -> pd.DataFrame:
    frame = table.frame
    if label is None or all(map(spelling, table.kinds(label) or [""])):
        return frame
    unknown = unknown_rows(frame[label])
    empty = unknown[frame.loc[unknown, score].str.strip() == ""] if score else unknown[:0]
    frame = without(frame, empty, "결과와 점수가 모두 빈 행", inquiry)
    skipped = unknown.difference(empty) if inquiry["blank"] == "skip" else unknown[:0]
    return without(frame, skipped, "실제 결과가 빈 행", inquiry)


def _skipped(table: Table, frame: pd.DataFrame, inquiry: Inquiry) -> str:
    rows = table.frame.index.difference(frame.index)
    count = f"점수나 결과가 없는 {len(rows):,}행({len(rows) / len(table.frame):.1%})은 평가하지 못했습니다."
    return " ".join([count, *segments_lost(table, rows, inquiry)]) if len(rows) else ""


def _doubt_the_outcome(table: Table, frame: pd.DataFrame, label: str, numbers: pd.Series, inquiry: Inquiry) -> None:
    """The model's own answer is never taken for what happened."""
    score, scores = numbers.name, numbers.to_numpy()
    others = roles.two_valued(table, roles.free_columns(table, inquiry))
    others = [name for name in others if not is_cut(frame[name], scores)]
    if others and is_cut(frame[label], scores):
        doubt = f"'{label}' 열은 '{score}' 열을 둘로 자른 것과 같아 모델의 답일 수 있습니다. 어느 열이 실제 결과인가요?"
    elif is_on(label, {"label"}) and could_be_confidence(scores):
        doubt = f"'{label}' 열은 실제 결과가 아니라 모델의 답일 수 있습니다(PyCaret). 어느 열이 실제 결과인가요?"
    else:
        return
    inquiry.ask(Doubt("label", doubt, columns=table.describe([label, *others])))


def _copies(ids: pd.Series, facts: pd.DataFrame, segments: pd.Series | None, inquiry: Inquiry) -> pd.Index:
    copies, disagreeing = merge_copies(ids, facts, inquiry, segments)
    blank = ids.index[ids.to_numpy() == ""]
    if len(disagreeing):
        doubt = (
            f"'{ids.name}' 열의 ID가 같은데 결과나 점수가 다른 행이 있습니다. 예를 들어 {listed(disagreeing)}입니다. "
            "잘못 합친 것이라면 파일에서 한 행만 남겨 주세요. 달마다 매긴 점수라면 따로 세어도 됩니다."
        )
        inquiry.ask(Doubt("id", doubt, {roles.EACH_ROW: False}))
    elif 0 < len(blank) < len(ids):
        doubt = f"'{ids.name}' 열이 빈 행이 {listed(blank)} 있습니다. 소계 같은 행이라면 파일에서 지워 주세요."
        inquiry.ask(Doubt("id", doubt, {roles.EACH_ROW: False}))
    return copies


def _require_an_order(numbers: pd.DataFrame) -> None:
    for name, values in numbers.items():
        if values.min() == values.max():
            raise InputError(
                f"'{name}' 열의 점수가 모두 {values.min():g}이어서 순서를 매길 수 없습니다. "
                "점수를 반올림해 내보냈거나 다른 열이 아닌지 확인해 주세요."
            )


def predictions_from(table: Table, inquiry: Inquiry) -> Predictions:
    """Reads as far as it can, so that every open question is asked in one error."""
    if len(table.header) == 1:
        raise InputError("열을 나눌 수 없습니다. 실제 결과와 점수를 쉼표, 탭, 세미콜론으로 나눈 표여야 합니다.")
    roles.refuse_a_log(table, inquiry)
    roles.settle_outcome(table, inquiry)
    roles.settle_score(table, inquiry)
    label, score, by = (inquiry.column(role) for role in ("label", "score", "by"))
    if label and score:
        inquiry.notes.append(f"실제 결과는 '{label}' 열, 점수는 '{score}' 열에서 읽었습니다.")
    frame, numbers = scored_rows(table, _rows_with_an_outcome(table, label, score, inquiry), inquiry)
    free, skipped = roles.free_columns(table, inquiry), _skipped(table, frame, inquiry)
    outcomes = read_outcomes(frame[label], inquiry, score or "") if label else None
    if score is None:
        raise inquiry.error()
    if label and inquiry["label"] is None:
        _doubt_the_outcome(table, frame, label, numbers[score], inquiry)
    id_column = roles.settle_repeating_id(table, free, score, inquiry)
    scores = [as_score(numbers[name], table, frame, inquiry) for name in numbers]
    if outcomes is None or label is None:
        raise inquiry.error()

    flags, positives = outcomes
    require_both(flags, frame[label])
    _require_an_order(numbers)
    kept = np.ones(len(frame), dtype=bool)
    if id_column:
        ids, facts = read_ids(frame[id_column], exact=False), numbers.assign(**{label: flags})
        kept = ~frame.index.isin(_copies(ids, facts, frame[by] if by else None, inquiry))
    inquiry.require_answers()

    if not is_probability(values := numbers[score].to_numpy()):
        inquiry.notes.append(f"점수가 {values.min():g}부터 {values.max():g}까지여서 확률로 보지 않고, 순서만 씁니다.")
    scores = [replace(each, values=each.values[kept]) for each in scores]
    segments = frame.loc[kept, by].map(cache(lambda text: tidy(text) or "(빈칸)")) if by else None
    group_column = next(iter(roles.group_columns(table, [*free, by] if by else free)), None)
    origin = Origin(
        table.name, label, scores, segments, group_column, table.rows_in_file - kept.sum(), skipped, inquiry
    )
    notes = list(dict.fromkeys(inquiry.notes))
    return Predictions(flags[kept].astype(np.int64), scores[0].values, positives[0], notes, origin)


def read_predictions(
    source: Source,
    *,
    label: str | None = None,
    score: str | None = None,
    positive: object = None,
    sheet: str | None = None,
    blank: str | None = None,
    skip_invalid: bool = False,
    decimal: str | None = None,
    predicted: str | bool | dict[str, str | bool] | None = None,
    compare: str | None = None,
    by: str | None = None,
    id: str | bool | None = None,
    lower_is_better: bool | list[str] | None = None,
    hidden: str | None = None,
) -> Predictions:
    """실제 결과와 점수가 든 표를 읽어 .y_true, .y_score, .positive, .notes를 돌려줍니다.

    source는 CSV나 엑셀 파일의 경로, 올린 파일(upload.file) 또는 DataFrame입니다. 한 가지로만 읽히는 것은 읽어서
    .notes에 적고, 나머지는 어느 옵션이 필요한지 InputError로 한꺼번에 묻습니다.

    label, score: 실제 결과 열과 점수 열의 이름
    positive: 양성인 값
    sheet: 엑셀 시트의 이름
    blank: 실제 결과가 빈 행을 음성으로 보려면 "negative", 빼려면 "skip"
    skip_invalid: True이면 점수를 숫자로 읽을 수 없는 행을 뺍니다.
    decimal: 점수의 소수점 기호("." 또는 ",")
    predicted: 점수가 '예측이 맞을 확률'일 때, 예측한 분류가 든 열의 이름. False이면 그대로 읽습니다.
        compare의 열도 그렇다면 {"점수 열": "예측 열"}처럼 점수마다 적습니다.
    compare: 보고서에서 비교할 두 번째 점수 열의 이름
    by: 보고서에서 나누어 볼 열(세그먼트, 월)의 이름
    id: 고객 ID 열의 이름. 되풀이된 행을 한 사람으로 셉니다. False이면 행마다 다른 사람으로 셉니다.
    lower_is_better: 등급처럼 낮을수록 양성이면 True. compare의 열도 그렇다면 그런 열 이름의 리스트
    hidden: 엑셀에서 가린 행을 빼려면 "skip", 읽으려면 "read"
    """
    inquiry = Inquiry.of(read_predictions, locals(), assigned_to="predictions = ")
    return predictions_from(read_table(source, inquiry), inquiry)
