"""One column for one role, where there is no outcome to check it against."""

import re
from collections.abc import Collection
from itertools import islice

from helpers.errors import InputError

from .evidence import Sample, could_be_confidence, is_cut
from .given import given_column, given_score, which
from .names import is_person, is_prediction, is_row_number, is_score, key, proposed
from .questions import Question, UnclearInputError
from .score_choice import choose_score, named_for
from .table import Table

_CONTROL = re.compile(
    r"(대조|통제|비교)(군|그룹|집단)?|(컨트롤|홀드아웃)(군|그룹)?|(미|비|무)(발송|연락|노출|처치)(군|그룹)?|"
    r"(발송|연락)안함|(control|ctrl|holdout)(group)?|cg|no(e?mail|treatment|contact)|untreated"
)
_CONTROL_FLAG = re.compile(r"(is)?(treat(ment|ed)?|control|holdout|대조군|실험군|처치|홀드아웃)(여부|yn|flag|group)?")


def is_control(text: object) -> bool:
    return _CONTROL.fullmatch(key(text)) is not None


def _group_columns(table: Table, besides: Collection[int] = ()) -> list[int]:
    """Columns of a few values, one of which says "control", and yes-or-no columns named for a treatment."""
    found = []
    for at, name in enumerate(table.header):
        if at in besides:
            continue
        column = table.column(at)
        if len(set(islice(column, 1000))) <= 10 and 1 < len(values := set(column) - {""}) <= 10:
            flag = len(values) == 2 and _CONTROL_FLAG.fullmatch(key(name))
            if flag or any(map(is_control, values)):
                found.append(at)
    return found


def experiment_column(table: Table, besides: Collection[int] = ()) -> str | None:
    """The name of a column that looks like an experiment's groups."""
    return next((table.header[at] for at in _group_columns(table, besides)), None)


def _require_positive_order(sample: Sample, score: int) -> None:
    """With no outcome to show it, a score of the wrong class would list the least likely customers first."""
    header, scores = sample.header, sample.numbers(score)
    for at, name in enumerate(header):
        said = sample.outcome(at) if at != score and (is_prediction(name) or name == "Label") else None
        if said is None or scores is None or not said.settled or not (said.sides == 0).any():
            continue
        is_confidence = could_be_confidence(said.sides, scores) and not is_cut(said.sides, scores)
        if is_confidence or is_cut(1 - said.sides, scores):
            raise InputError(
                f"'{header[score]}' 열은 '{name}' 열의 예측과 순서가 맞지 않아 양성일 확률이 아닌 것으로 보입니다. "
                f"예측이 맞을 확률이라면 음성으로 예측한 행을 '1 − 점수'로 바꾸고, 아니라면 '{name}' 열을 지워 주세요."
            )


def _score_column(table: Table, name: str | None) -> int:
    sample, header = Sample(table), table.header
    at = choose_score(sample, None, list(range(len(header)))) if name is None else given_score(header, "score", name)
    if name is None and named_for(header[at], ["0", "no", "false", "negative"]):
        doubt = f"'{header[at]}' 열은 이름으로 보아 음성일 확률일 수 있습니다."
        raise UnclearInputError(Question("score", doubt, '높을수록 양성인 열을 score="열 이름"으로 골라 주세요.'))
    _require_positive_order(sample, at)
    return at


def _id_columns(table: Table) -> list[int]:
    header = table.header
    filled = [at for at, name in enumerate(header) if name or not table.column(at).blank().all()]
    unscored = [at for at in filled if not is_score(header[at])]
    if len(filled) == 1:
        return unscored
    found = proposed(header, "id")
    if len(unscored) > 1 and all(is_row_number(header[at]) for at in found):
        return []  # row numbers match those of any other file, so the join would never fail
    return [at for at in found if is_person(header[at])] or found


def find_column(table: Table, role: str, name: str | None = None) -> int:
    """The "id", "score", "label" or "group" column: the one called `name`, or else the only one that fits."""
    if role == "score":
        return _score_column(table, name)
    if name is not None:
        return given_column(table.header, role, name)
    if role == "id":
        found = _id_columns(table)
    elif role == "group":
        found = _group_columns(table) or proposed(table.header, role)
    else:
        found = proposed(table.header, role)
    if len(found) != 1:
        raise UnclearInputError(which(table.header, role, found))
    return found[0]
