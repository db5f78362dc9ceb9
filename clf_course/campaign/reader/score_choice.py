"""Which column is the model's score."""

from itertools import product

import numpy as np

from helpers.errors import InputError

from . import names
from .evidence import Sample, fit
from .given import which
from .labels import spelling
from .questions import Question, UnclearInputError, option

_CHOOSE = '모델이 낸 점수를 score="열 이름"으로 골라 주세요.'


def named_for(name: str, spellings: list[str]) -> bool:
    """Whether a column bears the name of a class: Yes, p1, .pred_yes, P(이탈), 이탈확률."""
    parts = names.words(name)
    endings = {"".join(parts[start:]) for start in range(len(parts))} | {names.stem(name), spelling(name)}
    return any(names.key(value) in endings for value in spellings if names.key(value))


def class_columns(sample: Sample, label: int, free: list[int]) -> list[tuple[int, int]]:
    """Pairs of columns, one for each class of the outcome, whose probabilities add up to 1."""
    if (outcome := sample.outcome(label)) is None:
        return []
    sides = [[at for at in free if named_for(sample.header[at], side)] for side in (outcome.yes, outcome.no)]
    pairs = []
    for yes, no in product(*sides):
        first, second = sample.numbers(yes), sample.numbers(no)
        graded = yes != no and sample.is_graded(yes)
        if graded and first is not None and second is not None:
            total = (first + second)[~np.isnan(first + second)]
            if any(np.allclose(total, whole, rtol=0.015) for whole in (1, 100)):
                pairs.append((yes, no))
    return pairs


def _predicted_classes(sample: Sample, label: int | None, free: list[int]) -> list[int]:
    """Columns named like a score that hold only classes."""
    outcome = None if label is None else sample.outcome(label)

    def holds_classes(at: int) -> bool:
        like_the_outcome = outcome is not None and sample.sides_like(at, outcome) is not None
        return like_the_outcome or (sample.outcome(at) is not None and not sample.is_graded(at))

    return [at for at in free if names.is_prediction(sample.header[at]) and holds_classes(at)]


def _rivals(sample: Sample, label: int | None, score: int, unnamed: list[int]) -> list[int]:
    """Columns with no score's name whose values make a better case than those of `score`."""
    own, header = sample.fit(label, score), sample.header
    event = None if label is None else names.event(header[label])
    if sample.is_probability(score) and (label is None or not own.weak):
        return []
    if names.stem(header[score]) == event:  # 구매점수 is for 구매여부, however poor it is
        return []
    survey = bool(names.stem(header[score])) and sample.is_rating(score) and own.weak

    def makes_a_case(at: int) -> bool:
        other = sample.fit(label, at)
        if sample.is_probability(at):
            for_this_outcome = names.stem(header[at]) == event or names.is_p(header[at])
            return for_this_outcome or other.far_above(own) or (survey and other.strength >= own.strength)
        return survey and other.far_above(own) and other.strength < 0.98  # the amount spent "predicts" perfectly

    return [at for at in unnamed if makes_a_case(at)]


def _ask(sample: Sample, label: int | None, found: list[int]) -> UnclearInputError:
    """Offers an option only for a lone probability that is named as one, or for the outcome, and fits it best."""
    header = sample.header
    if len({header[at] for at in found}) < 2:
        return UnclearInputError(which(header, "score", found))
    ranges = {at: sample.levels(at) for at in found}
    shown = [f"'{header[at][:40]}'" for at in found[:12]]
    spans = [f"{levels[0]:.4g}~{levels[-1]:.4g}" if len(levels) else "글자" for levels in ranges.values()]
    doubt = f"점수일 수 있는 열이 여럿입니다: {', '.join(shown)}. 값의 범위는 차례로 {', '.join(spans[:12])}입니다."
    advice = _CHOOSE
    likely = [at for at in found if sample.is_probability(at)]
    if len(likely) == 1 and all(sample.is_rating(at) for at in found if at not in likely):
        best = max(found, key=lambda at: sample.fit(label, at).strength)
        if [best] == likely and (names.is_surely_score(header[best]) or names.is_p(header[best])):
            advice = f"확률로 보이는 열을 쓰려면 {option('score', header[best])} 옵션을 적어 주세요."
    return UnclearInputError(Question("score", doubt, advice))


def _contradicted(sample: Sample, label: int | None, score: int, predictions: list[int]) -> bool:
    """A credit score beside another model's predicted class: the model's own score is not in the file."""
    numbers, name = sample.numbers(score), sample.header[score]
    if numbers is None or sample.is_probability(score) or names.is_prediction(name) or not names.stem(name):
        return False
    fits = [fit(said.sides, numbers) for at in predictions if (said := sample.outcome(at))]
    weak = sample.fit(label, score).weak
    return bool(fits) and all(found.strength < 0.9 and (weak or found.error < 0.1) for found in fits)


def choose_score(sample: Sample, label: int | None, free: list[int]) -> int:
    """The score among the `free` columns. `label` is the likely outcome, if there is one."""
    header = sample.header
    proposed = [at for at in free if names.is_score(header[at])]
    others = [at for at in free if at not in proposed and not names.is_id(header[at])]
    alone = header[proposed[0]] if len(proposed) == 1 and not others else ""
    if names.is_surely_score(alone) and not names.is_prediction(alone):
        return proposed[0]
    pairs = [] if label is None else class_columns(sample, label, free)
    predictions = _predicted_classes(sample, label, proposed)
    paired = {at for pair in pairs for at in pair}
    # A column called 확률 stays even if it cannot be read, or a 신용점수 beside it would be taken in silence.
    named = [at for at in proposed if at not in {*predictions, *paired}]
    named = [at for at in named if sample.is_graded(at) or names.says_score(header[at])]
    unnamed = [at for at in others if at not in paired and sample.is_graded(at)]
    probabilities = [at for at in unnamed if sample.is_probability(at)]
    if pairs:
        found = [yes for yes, _ in pairs] + [at for at in named if sample.is_probability(at)]
        if len(found) > 1:
            raise _ask(sample, label, found)
        return found[0]
    if len(named) == 1 and names.is_surely_score(header[named[0]]):
        if rivals := _rivals(sample, label, named[0], unnamed):
            raise _ask(sample, label, named + rivals)
        if _contradicted(sample, label, named[0], predictions):
            doubt = (
                f"'{header[named[0]]}' 열의 순서가 '{header[predictions[0]]}' 열의 예측과 맞지 않아, "
                "모델의 점수인지 알 수 없습니다."
            )
            raise UnclearInputError(Question("score", doubt, _CHOOSE))
        return named[0]
    if named:
        raise _ask(sample, label, named + probabilities)
    likely = [at for at in probabilities if names.is_p(header[at]) or sample.fit(label, at).clear]
    hard = [at for at in predictions if sample.numbers(at) is not None and names.is_surely_score(header[at])]
    if len(hard) == 1 and not likely:
        return hard[0]  # 0/1 predictions can be ranked, and the notes say what that costs
    if probabilities:
        listed = names.quoted(header[at] for at in probabilities)
        doubt = f"점수 열을 이름으로는 찾지 못했습니다. 0과 1 사이의 값이 든 열: {listed}."
        raise UnclearInputError(Question("score", doubt, '모델이 낸 점수가 있다면 score="열 이름"으로 골라 주세요.'))
    if predictions and not unnamed:
        raise InputError(
            f"'{header[predictions[0]]}' 열에는 예측한 분류만 있습니다. 고객의 순서를 매기려면 점수가 필요합니다. "
            "모델을 만든 사람에게 고객마다의 확률이나 점수를 받아 주세요."
        )
    raise _ask(sample, label, [])
