"""A user's file of outcomes and scores, read without guessing."""

from collections import Counter
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from helpers.errors import InputError
from helpers.inputs import Flags, Floats, is_probability

from .choice import Choice, Options, choose
from .column import Column, Texts
from .evidence import certainty, from_confidence, is_cut
from .labels import read_outcomes, read_predicted, unknown
from .names import likeliest_id
from .questions import UnclearInputError, noting
from .roles import experiment_column
from .rows import listed
from .scores import read_scores
from .source import Source
from .table import Table, read_table


@dataclass(frozen=True, eq=False, repr=False)
class Predictions:
    """파일에서 읽은 실젯값(y_true, 양성은 1), 점수(y_score), 양성으로 본 값(positive), 읽은 기록(notes)입니다."""

    y_true: NDArray[np.int64]
    y_score: Floats
    positive: str
    notes: list[str]
    _name: str
    _anonymous_notes: list[str]  # the same notes without any id, for the report
    _label_name: str
    _score_name: str
    _compare: tuple[str, Floats] | None
    _by: tuple[str, Texts] | None
    _control_column: str | None

    def __repr__(self) -> str:
        summary = f"{self._name}: {len(self.y_true):,}행, 양성 {self.y_true.sum():,}행({self.y_true.mean():.1%})"
        return "\n".join([summary, *(f"- {note}" for note in self.notes)])


def _cautions(scores: Floats) -> list[str]:
    notes, low, high = [], scores.min(), scores.max()
    if low == high:
        notes.append("점수가 모두 같아서 순서를 매길 수 없습니다.")
    elif np.isin(scores, (low, high)).all():
        notes.append(
            f"점수가 {low:g}, {high:g} 두 가지뿐입니다. 0/1 예측값이라면 AUC가 달라지니 확률이나 점수를 넣어 주세요."
        )
    if not is_probability(scores):
        notes.append(f"점수가 {low:g}부터 {high:g}까지여서 확률로 보지 않고, 그 눈금 그대로 높을수록 양성으로 봅니다.")
    return notes


def _repeated(column: Column) -> list[tuple[str, int]]:
    hashes = np.sort(np.fromiter(map(hash, column), np.int64, len(column)))
    if (hashes[1:] != hashes[:-1]).all():  # the usual case, and much cheaper than counting
        return []
    return [(name, count) for name, count in Counter(column).items() if count > 1 and name.strip()]


def _about_ids(table: Table) -> tuple[list[str], list[str]]:
    """Notes on blank and repeated ids, and apart from them an example, which names one."""
    at = likeliest_id(table.header)
    if at is None or table.header[at].casefold() == "no" and "." in table.column(at).packed:  # the class No
        return [], []
    ids, notes = table.column(at), []
    if (nameless := ids.blank()).any():
        notes.append(
            f"ID가 빈 행 {listed(ids.rows[nameless])}도 고객으로 보았습니다. 합계 행이라면 파일에서 지워 주세요."
        )
    if repeated := _repeated(ids):
        notes.append(f"ID {len(repeated):,}개가 두 번 이상 나옵니다. 모두 따로 세었으니 중복인지 확인해 주세요.")
    return notes, [f"예를 들어 ID '{name}'의 행이 {count:,}번 나옵니다." for name, count in repeated[:1]]


def _converted(scores: Floats, said: Flags, names: tuple[str, str], notes: list[str]) -> Floats:
    score, predicted = names
    whole, sides = certainty(scores), said.astype(float)
    if scores.min() < 0 or scores.max() > whole:
        raise InputError(
            f"predicted를 쓰려면 '{score}' 열이 확률이어야 합니다. {scores.min():g}~{scores.max():g}입니다."
        )
    if is_cut(sides, scores) and scores.min() < whole / 2:
        raise InputError(
            f"'{score}' 열은 '{predicted}' 열과 순서가 맞아 이미 양성일 확률입니다. predicted를 빼 주세요."
        )
    notes.append(
        f"'{score}' 열은 '{predicted}' 열의 예측이 맞을 확률로 보고, "
        f"음성으로 예측한 행의 점수를 '{whole} − 점수'로 바꿔 읽었습니다."
    )
    return from_confidence(sides, scores)


def _segments(column: Column) -> tuple[str, Texts]:
    codes, texts = column.factorized()
    return column.name, np.array([text or "(빈칸)" for text in texts], dtype=object)[codes]


def _without(table: Table, rows: Flags, kind: str, notes: list[str]) -> Table:
    if rows.any():
        notes.append(f"{kind} {listed(table.rows[rows])}를 건너뛰었습니다.")
    if rows.all():
        raise InputError(f"{kind}을 빼면 남는 행이 없습니다. 한 행에 한 사람씩 결과와 점수를 넣어 주세요.")
    return table.where(~rows)


def predictions_from(table: Table, choice: Choice, options: Options) -> Predictions:
    """Reads as far as the choice allows, so that every open question is asked in one error."""
    at, questions, notes = choice.columns, list(choice.questions), list(table.notes)
    name = {role: table.header[place] for role, place in at.items()}
    if "label" in at and "score" in at:
        notes.append(f"실제 결과는 '{name['label']}' 열, 점수는 '{name['score']}' 열에서 읽었습니다.")
        empty = table.column(at["label"]).blank() & table.column(at["score"]).blank()
        table = _without(table, empty, "결과와 점수가 모두 빈 행", notes)
    about_ids, examples = _about_ids(table)
    if "label" in at and options.blank == "skip":
        table = _without(table, unknown(table.column(at["label"])), "실제 결과가 빈 행", notes)

    scores = {}
    for role in (role for role in ("score", "compare") if role in at):
        with noting(questions):
            scores[role] = read_scores(table.column(at[role]), notes, options.decimal, options.skip_invalid)
    readable = np.logical_and.reduce(np.isfinite([np.zeros(len(table)), *scores.values()]))
    table, scores = table.where(readable), {role: values[readable] for role, values in scores.items()}
    if "label" in at:
        with noting(questions):
            outcomes = table.column(at["label"])
            flags, positive = read_outcomes(outcomes, notes, options.positive, options.blank, name.get("score", ""))
    if questions:
        raise UnclearInputError(*questions)

    if "predicted" in at:
        said = read_predicted(table.column(at["predicted"]), outcomes, positive)
        scores["score"] = _converted(scores["score"], said, (name["score"], name["predicted"]), notes)
        if "compare" in at:
            notes.append(f"'{name['compare']}' 열은 바꾸지 않고, 높을수록 양성인 점수로 읽었습니다.")
    notes = list(dict.fromkeys(notes + _cautions(scores["score"]) + about_ids))
    return Predictions(
        y_true=flags.astype(np.int64),
        y_score=scores["score"],
        positive=positive,
        notes=notes + examples,
        _name=table.name,
        _anonymous_notes=notes,
        _label_name=name["label"],
        _score_name=name["score"],
        _compare=(name["compare"], scores["compare"]) if "compare" in at else None,
        _by=_segments(table.column(at["by"])) if "by" in at else None,
        _control_column=experiment_column(table, besides=(at["label"], at["score"])),
    )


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
    predicted: str | bool | None = None,
    compare: str | None = None,
    by: str | None = None,
) -> Predictions:
    """실제 결과와 점수가 든 표를 읽어 .y_true, .y_score, .positive, .notes를 돌려줍니다.

    source는 CSV나 엑셀 파일의 경로, 올린 파일(upload.file) 또는 DataFrame입니다. 뜻이 분명한 것만 스스로 정해
    .notes에 적고, 나머지는 어느 옵션이 필요한지 InputError로 한꺼번에 알려 줍니다.

    label, score: 실제 결과 열과 점수 열의 이름
    positive: 양성인 값. 점수가 높을수록 일어나기 쉬운 쪽입니다.
    sheet: 엑셀 시트의 이름
    blank: 실제 결과가 빈 행을 음성으로 보려면 "negative", 빼려면 "skip"
    skip_invalid: True이면 점수를 숫자로 읽을 수 없는 행을 뺍니다.
    decimal: 점수의 소수점 기호("." 또는 ",")
    predicted: 점수가 '예측이 맞을 확률'일 때, 예측한 분류가 든 열의 이름. False이면 묻지 않고 그대로 읽습니다.
    compare: 보고서에서 견줄 두 번째 점수 열의 이름
    by: 보고서에서 나누어 볼 열(세그먼트, 월)의 이름
    """
    options = Options(label, score, positive, blank, skip_invalid, decimal, predicted, compare, by)
    table = read_table(source, sheet=sheet, needs={"label": label, "score": score})
    return predictions_from(table, choose(table, options), options)
