"""What must be known before advice is given: who the positives are, and what the file cannot tell."""

import re

from clf_course.campaign.reader.headers import ABOUT_CHURN, key
from clf_course.campaign.reader.inquiry import Doubt, Inquiry, UnclearInputError
from clf_course.campaign.reader.outcomes import yes_and_no
from clf_course.campaign.reader.predictions import Predictions
from clf_course.campaign.reader.scale import direction_doubt
from helpers.intervals import auc_with_interval

# All three end in a consonant, so one particle fits them all.
BUYERS, LEAVERS, POSITIVES = "구매 고객", "이탈 고객", "양성"
_ABOUT_PURCHASE = re.compile("(?<![미비])(구매|구입|주문|전환)|purchas|buy|bought|conver")
_BALANCED = 0.02  # how near to half a share of positives suggests a resample
_FEWEST_TO_RESAMPLE = 20


def who_is_positive(predictions: Predictions, churn: bool | None = None) -> str:
    """As the user says; else going by the positive value or, where that is a bare yes, by the columns' names."""
    if churn is not None:
        return LEAVERS if churn else BUYERS
    origin, family = predictions.origin, yes_and_no([predictions.positive])
    if family and key(predictions.positive) in family.no:
        return POSITIVES
    for name in [origin.label, origin.scores[0].name] if family else [predictions.positive]:
        if re.search(r"^no[nt]?[\W_]|[\W_]no[nt]?[\W_]|안 ?함|않|없음", name.lower()):
            return POSITIVES
        for who, words in {LEAVERS: ABOUT_CHURN, BUYERS: _ABOUT_PURCHASE}.items():
            if words.search(key(name)):
                return who
    return POSITIVES


def about_direction(predictions: Predictions) -> Doubt | None:
    """A score is reversed only if its AUC's whole interval is below a half. Grades must show that they are not."""
    scores, suspects = predictions.origin.scores, []
    for score in scores:
        auc, low, high = auc_with_interval(predictions.y_true == 1, score.values)
        if score.is_falling is None and (high < 0.5 or (score.may_be_falling and auc < 0.5)):
            suspects.append((score, f"높을수록 양성으로 보면 AUC가 {auc:.3f}로, 무작위(0.5)보다 낮습니다."))
    if not suspects:
        return None
    if suspects[-1][0] is scores[0]:
        return direction_doubt(*suspects[0])
    names, already = [score.name for score, _ in suspects], [score.name for score in scores if score.is_falling]
    doubt = f"'{names[-1]}' 열은 {suspects[-1][1]} 낮을수록 유망한 점수인가요?"
    return Doubt("lower_is_better", doubt, {f"그렇다({', '.join(names)})": already + names, "아니다": already})


def require_no_doubt(predictions: Predictions, inquiry: Inquiry) -> None:
    has_amounts, share = inquiry["contact_cost"] is not None, predictions.y_true.mean()
    looks_resampled = abs(share - 0.5) <= _BALANCED and len(predictions.y_true) >= _FEWEST_TO_RESAMPLE
    if looks_resampled and inquiry["base_rate"] is None:
        doubt = (
            f"파일의 양성이 {share:.1%}입니다. "
            "한쪽을 줄이거나 늘려 반반으로 맞춘 파일이라면 실제 고객의 비율이 필요합니다."
        )
        how = "맞춘 파일이라면 실제 고객 가운데 양성의 비율을 base_rate= 뒤에 적습니다(2%는 0.02)."
        inquiry.ask(Doubt("base_rate", doubt, {"실제 고객도 이 비율임": False}, how=how))
    if has_amounts and inquiry["save_rate"] is None and who_is_positive(predictions, inquiry["churn"]) == LEAVERS:
        doubt = "이탈을 다룬 파일로 보입니다. 떠나려던 고객 가운데 얼마가 연락을 받고 남나요?"
        how = (
            "그 비율을 save_rate= 뒤에 적습니다(20%는 0.2). 금액에 이미 곱했다면 1을, "
            "이탈이 아니라면 대신 churn=False를 적습니다."
        )
        inquiry.ask(Doubt("save_rate", doubt, how=how))
    if has_amounts and inquiry["group"] is None and (column := predictions.origin.group_column):
        doubt = (
            f"'{column}' 열에 대조군이 있습니다. "
            "연락받은 고객과 받지 않은 고객이 섞인 파일로는 이익을 내다볼 수 없으니 "
            "한 집단의 행만 남겨 주세요. 그 캠페인이 남았는지는 13강의 방법으로 잽니다."
        )
        inquiry.ask(Doubt("group", doubt, {"이 결과에 영향을 준 실험이 아님": False}))
    if direction := about_direction(predictions):  # answered where the file is read
        calls = f"{predictions.origin.inquiry.call(direction)}\n{inquiry.call(*inquiry.doubts)}"
        raise UnclearInputError([direction, *inquiry.doubts], calls)
    inquiry.require_answers()
