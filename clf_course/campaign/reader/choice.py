"""Give each role its column: names propose, values decide, and what they disagree on is asked."""

from dataclasses import dataclass, replace

from helpers.errors import InputError, require_choice

from . import names
from .doubts import Pair, doubt_confidence, doubt_direction, doubt_label, doubt_label_as_prediction
from .evidence import Sample, from_confidence
from .given import given_column, given_score, which
from .questions import Question, noting
from .score_choice import choose_score, class_columns
from .table import Table


@dataclass(frozen=True)
class Options:
    """What the user has said. See read_predictions."""

    label: str | None = None
    score: str | None = None
    positive: object = None
    blank: str | None = None
    skip_invalid: bool = False
    decimal: str | None = None
    predicted: str | bool | None = None
    compare: str | None = None
    by: str | None = None

    def __post_init__(self) -> None:
        if self.blank is not None:
            require_choice("blank", self.blank, ("negative", "skip"))
        if self.decimal is not None:
            require_choice("decimal", self.decimal, (".", ","))


@dataclass(frozen=True)
class Choice:
    columns: dict[str, int]  # by argument; a role in doubt has none
    questions: list[Question]


def _given(header: list[str], options: Options) -> dict[str, int]:
    columns: dict[str, int] = {}
    for role in ("label", "score", "predicted", "compare", "by"):
        if (name := getattr(options, role)) is not None and name is not False:
            at = (given_score if role in ("score", "compare") else given_column)(header, role, name)
            if twin := next((other for other in columns if columns[other] == at), None):
                raise InputError(f"{twin}, {role}에 같은 열('{header[at]}')을 골랐습니다. 서로 다른 열이어야 합니다.")
            columns[role] = at
    return columns


def _proposed_labels(sample: Sample, free: list[int]) -> list[int]:
    found = [at for at in names.proposed(sample.header, "label") if at in free]
    if len(found) > 1:  # an amount called 구매 is no outcome
        return [at for at in found if len(sample.levels(at)) <= 10] or found
    return found


def _labels_by_class_columns(sample: Sample, free: list[int]) -> list[int]:
    """The one column, if there is just one, whose values are the names of a pair of probability columns."""
    two_class = list(sample.outcomes(free))
    return two_class if len(two_class) == 1 and class_columns(sample, two_class[0], free) else []


def _ask_for_label(sample: Sample, proposed: list[int], free: list[int]) -> Question:
    asked = which(sample.header, "label", proposed)
    if proposed or not (two_class := names.quoted(sample.header[at] for at in sample.outcomes(free))):
        return asked
    return replace(asked, doubt=f"{asked.doubt} 값이 두 가지인 열은 {two_class}입니다.")


def _pair(sample: Sample, label: int, score: int, others: list[int]) -> Pair | None:
    """None if either column cannot be read: reading it in full will name the fault."""
    outcome, scores = sample.outcome(label), sample.numbers(score)
    if outcome is None or scores is None:
        return None
    return Pair(sample, sample.header[label], outcome, score, scores, others)


def _first_doubt(sample: Sample, columns: dict[str, int], options: Options, free: list[int]) -> Question | None:
    header, label, score = sample.header, columns["label"], columns["score"]
    others = [at for at in free if not names.is_id(header[at])]
    if not others and names.stem(header[score]) in ("", names.event(header[label])):
        return None  # no other column, and no word in the score's name, to disagree
    if (pair := _pair(sample, label, score, others)) is None:
        return None
    if "predicted" in columns and (said := pair.alike(columns["predicted"])) is not None:
        pair = replace(pair, scores=from_confidence(said, pair.scores))
    doubts = {  # each, and whether the user has left it open
        doubt_label_as_prediction: options.predicted is None and not options.label,
        doubt_confidence: options.predicted is None,
        doubt_label: not options.label,
        doubt_direction: True,
    }
    return next((question for doubt, is_open in doubts.items() if is_open and (question := doubt(pair))), None)


def choose(table: Table, options: Options) -> Choice:
    if len(table.header) == 1:
        raise InputError("열을 나눌 수 없습니다. 실제 결과와 점수를 쉼표, 탭, 세미콜론으로 나눈 표여야 합니다.")
    sample = Sample(table, options.decimal, options.positive)
    columns, questions = _given(table.header, options), []

    def free() -> list[int]:
        return [at for at in range(len(table.header)) if at not in columns.values()]

    labels = [columns["label"]] if "label" in columns else _proposed_labels(sample, free())
    if len(labels) == 1:
        columns["label"] = labels[0]
    else:
        labels = labels or _labels_by_class_columns(sample, free())
        questions.append(_ask_for_label(sample, labels, free()))
    if "score" not in columns:
        with noting(questions):
            columns["score"] = choose_score(sample, labels[0] if len(labels) == 1 else None, free())
    if len(labels) > 1 and "score" in columns:
        for at in labels:  # one of them may be the model's answer, which takes a second option
            pair = _pair(sample, at, columns["score"], [other for other in labels if other != at])
            if pair and (question := doubt_label_as_prediction(pair)):
                questions = [question]
    if not questions and (question := _first_doubt(sample, columns, options, free())):
        questions = [question]
        if question.argument == "label":
            del columns["label"]
    return Choice(columns, questions)
