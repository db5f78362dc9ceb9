"""Reasons to think that an outcome and a score are not what their names say."""

from dataclasses import dataclass

import numpy as np

from helpers.inputs import Floats

from . import names
from .evidence import Outcome, Sample, could_be_confidence, fit, from_confidence, is_any_cut, is_calibrated, is_cut
from .questions import Question, option
from .score_choice import named_for

_CHOOSE = '실제로 일어난 결과를 label="열 이름"으로 골라 주세요.'


@dataclass(frozen=True, eq=False)
class Pair:
    """An outcome and a score as they were read, and the columns that may speak against them."""

    sample: Sample
    label_name: str
    outcome: Outcome
    score: int
    scores: Floats
    others: list[int]

    @property
    def score_name(self) -> str:
        return self.sample.header[self.score]

    @property
    def is_label_trusted(self) -> bool:
        """The outcome is called the truth, or just what the score is a score of."""
        return names.is_truth(self.label_name) or names.event(self.label_name) == names.stem(self.score_name)

    def bears_score(self, name: str) -> bool:
        """Whether a name holds what the score is a score of, as 실구매 does for 구매확률."""
        stem = names.stem(self.score_name)
        return len(stem) > 1 and stem in names.key(name)

    def adds_up(self, sides: Floats) -> bool:
        return self.sample.is_probability(self.score) and is_calibrated(sides, self.scores)

    def alike(self, at: int) -> Floats | None:
        """Another column's classes, if it is written in the outcome's words."""
        return self.sample.sides_like(at, self.outcome)


def doubt_label_as_prediction(pair: Pair) -> Question | None:
    """PyCaret 2 calls its predicted class Label, and its confidence in that class Score."""
    header, name, said, scores = pair.sample.header, pair.label_name, pair.outcome.sides, pair.scores
    if not names.may_be_prediction(name) or is_cut(said, scores) or not could_be_confidence(said, scores):
        return None
    own, converted = fit(said, scores), from_confidence(said, scores)
    truths = {at: sides for at in pair.sample.outcomes(pair.others) if (sides := pair.alike(at)) is not None}
    fits = {at: fit(sides, converted) for at, sides in truths.items()}
    gains = [it for at, it in fits.items() if it.auc > max(0.5, fit(truths[at], scores).auc)]
    senseless = own.auc < 0.55 and not is_calibrated(said, scores)
    if not (truths and senseless) and not any(it.clear or it.auc > own.auc + 0.25 for it in gains):
        return None
    listed = names.quoted(header[at] for at in truths)
    doubt = f"'{name}' 열은 실제 결과가 아니라 모델이 예측한 분류로 보입니다. 실제 결과일 수 있는 열: {listed}."
    advice = f"{_CHOOSE} 그리고 {option('predicted', name)} 옵션을 적어 주세요."
    if len(truths) == 1 and gains and is_calibrated(truths[min(truths)], converted):
        advice = f"그렇다면 {option('label', header[min(truths)])}, {option('predicted', name)} 옵션을 적어 주세요."
    return Question("label", doubt, advice)


def _could_be_the_truth(pair: Pair, at: int, sides: Floats) -> bool:
    """Of another yes-or-no column, when the outcome is just the score cut in two."""
    sample = pair.sample
    has_prediction = any(names.is_prediction(sample.header[other]) and sample.outcome(other) for other in pair.others)
    if names.may_be_prediction(pair.label_name) and not has_prediction and pair.alike(at) is not None:
        return True
    return fit(sides, pair.scores).clear and (not pair.is_label_trusted or pair.bears_score(sample.header[at]))


def _outranks(pair: Pair, at: int, sides: Floats) -> bool:
    """That the score predicts another column better is not enough: it also "predicts" its own inputs, such as sex."""
    own, other = fit(pair.outcome.sides, pair.scores), fit(sides, pair.scores)
    own_adds_up, other_adds_up = pair.adds_up(pair.outcome.sides), pair.adds_up(sides)
    bears = pair.bears_score(pair.sample.header[at])
    qualified = names.is_qualified(pair.label_name, pair.score_name)
    if own_adds_up and not (other_adds_up and (bears or qualified)):
        return False
    if other.far_above(own) and own.weak:
        return bears or not pair.is_label_trusted
    if pair.is_label_trusted or not qualified:
        return False
    if pair.bears_score(pair.label_name):  # 전월구매여부 or 실구매?
        return bears and other.clear
    return bears or (pair.alike(at) is not None and other.auc > 0.6 and other_adds_up and not own_adds_up)


def doubt_label(pair: Pair) -> Question | None:
    """Whether another yes-or-no column is likelier to be the outcome."""
    label, score = pair.label_name, pair.score_name
    if is_any_cut(pair.outcome.sides, pair.scores):
        is_rival = _could_be_the_truth
        doubt = f"'{label}' 열은 '{score}' 열을 둘로 자른 것과 같아서, 실제 결과가 아니라 예측일 수 있습니다."
    else:
        is_rival = _outranks
        doubt = f"'{score}' 열이 '{label}' 열을 예측한 점수인지 알 수 없습니다."
    rivals = [
        pair.sample.header[at]
        for at, other in pair.sample.outcomes(pair.others).items()
        if not is_any_cut(other.sides, pair.scores) and is_rival(pair, at, other.sides)
    ]
    if not rivals:
        return None
    return Question("label", f"{doubt} 실제 결과일 수 있는 다른 열: {names.quoted(rivals)}.", _CHOOSE)


def _in_order(pair: Pair, said: Floats) -> bool:
    """Whether the predicted classes are what the scores, read as the positive class's, would give."""
    if (said == 0).any() and (said == 1).any():
        return (is_cut if pair.outcome.settled else is_any_cut)(said, pair.scores)
    if not pair.outcome.settled or (said == 1).any():
        return True
    # Nobody is predicted positive and every score is high: that makes sense only if most are positive.
    return bool(np.nanmean(pair.outcome.sides) > 0.5)


def _is_mended_by(pair: Pair, said: Floats) -> bool:
    sides, converted = pair.outcome.sides, from_confidence(said, pair.scores)
    before, after = fit(sides, pair.scores), fit(sides, converted)
    adds_up = is_calibrated(sides, converted) and not is_calibrated(sides, pair.scores)
    return after.clear and after.auc > max(0.5, before.auc + (0 if adds_up else 0.1))


def doubt_confidence(pair: Pair) -> Question | None:
    """Whether the score is the confidence in a predicted class, and not the chance of the positive one."""
    found = []
    for at in pair.others:
        name, said = pair.sample.header[at], pair.alike(at)
        if said is None or not could_be_confidence(said, pair.scores):
            continue
        named, in_order = names.is_prediction(name) or names.may_be_prediction(name), _in_order(pair, said)
        if named and in_order:
            return None
        if not in_order and (named or _is_mended_by(pair, said)):
            found.append(name)
    if not found:
        return None
    doubt = f"'{pair.score_name}' 열은 양성일 확률이 아니라, {names.quoted(found)} 열의 예측이 맞을 확률로 보입니다."
    answer = option("predicted", found[0] if len(found) == 1 else "열 이름")
    advice = f"그렇다면 {answer} 옵션을 적어 주세요. 아니라면 predicted에 False를 넣어 주세요."
    choices: dict[str, object] = {f"'{name}' 열의 예측이 맞을 확률": name for name in found}
    return Question("predicted", doubt, advice, choices | {"양성일 확률(그대로 읽기)": False})


def doubt_direction(pair: Pair) -> Question | None:
    """Whether a score that runs backwards is the negative class's: by its name (p0), or by its predictions."""
    sample, name, own = pair.sample, pair.score_name, fit(pair.outcome.sides, pair.scores)
    if not pair.outcome.settled or sample.positive is not None or own.auc >= 0.5:
        return None
    predictions = [pair.alike(at) for at in pair.others if names.is_prediction(sample.header[at])]
    predicted_so = any(said is not None and is_cut(1 - said, pair.scores) for said in predictions)
    stem, event = names.stem(name), names.event(pair.label_name)
    of_another_event = stem not in ("", event) and (own.clear or stem.endswith(event))
    named_so = named_for(name, pair.outcome.no) or (of_another_event and sample.is_probability(pair.score))
    if not (named_so or predicted_so):
        return None
    doubt = f"'{name}' 열은 클수록 음성인 점수로 보입니다. 파일에서 방향을 뒤집어 주세요(확률이라면 1 − 점수)."
    return Question("positive", doubt, "그 음성 쪽이 찾는 고객이라면 그 값을 positive에 적어 주세요.")
