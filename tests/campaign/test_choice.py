"""Names propose and values decide: no wrong column in silence, and no question about a plain file."""

import pandas as pd
import pytest
from sample_files import SCORES, Y, read, refusal

from helpers import read_predictions
from tools.benchmarks.exports import PLAIN, TRICKY, export, verdict

SAID = [1, 1, 1, 0, 0, 0, 0, 0]
CONFIDENCE = [0.9, 0.7, 0.6, 0.6, 0.7, 0.8, 0.85, 0.9]


def frame(**columns):
    return pd.DataFrame(columns)


@pytest.mark.parametrize("kind", PLAIN)
def test_a_plain_export_raises_no_question(kind):
    assert {verdict(kind, seed, 300) for seed in range(3)} == {"right"}


@pytest.mark.parametrize("kind", TRICKY)
def test_a_misleading_export_raises_one_and_its_answer_reads_it(kind):
    assert {verdict(kind, seed, 300) for seed in range(2)} == {"asks"}
    if options := TRICKY[kind][1]:
        table, world = export(kind, 0, 300)
        found = read_predictions(table, **options)
        assert found.y_true.tolist() == world.y.tolist()
        assert found.y_score == pytest.approx(world.p, abs=1e-12)


def test_confidence_is_converted_exactly_and_said_so():
    table = frame(churn=Y, prediction_label=SAID, prediction_score=CONFIDENCE)
    assert 'predicted="prediction_label"' in refusal(table)
    assert "'1 − 점수'로 바꿔" in read(table, predicted="prediction_label")
    read(table, scores=CONFIDENCE, predicted=False)
    read(table, [1 - y for y in Y], [0.1, 0.3, 0.4, 0.6, 0.7, 0.8, 0.85, 0.9], predicted="prediction_label", positive=0)
    in_percent = table.assign(prediction_score=[90, 70, 60, 60, 70, 80, 85, 90])
    read(in_percent, scores=[90, 70, 60, 40, 30, 20, 15, 10], predicted="prediction_label")


def test_confidence_when_nobody_is_predicted_positive():
    assert 'predicted="pred"' in refusal(frame(y=Y, pred=0, score=[1 - score / 2 for score in SCORES]))


def test_predicted_is_refused_where_it_would_spoil_the_score():
    assert "이미 양성일 확률" in refusal(frame(y=Y, pred=SAID, score=SCORES), predicted="pred")
    assert "1개(8행)" in refusal(frame(y=Y, pred=[*SAID[:7], "?"], score=CONFIDENCE), predicted="pred")
    assert "확률이어야" in refusal(frame(y=Y, pred=SAID, score=range(-4, 4)), predicted="pred")


def test_a_label_that_is_the_models_answer_gets_both_options_at_once():
    for name in ("renewed", "Churn"):
        table = frame(**{name: Y}, Label=SAID, Score=CONFIDENCE)
        assert f'label="{name}", predicted="Label"' in refusal(table)


def test_the_column_of_a_class_follows_the_positive():
    others = [round(1 - score, 2) for score in SCORES]
    table = frame(truth=["left" if y else "stayed" for y in Y], stayed=others, left=SCORES)
    assert 'positive="left"' in refusal(table)
    read(table, positive="left")
    read(table, [1 - y for y in Y], others, positive="stayed")
    assert "ID" not in read(
        frame(truth=["Yes" if y else "No" for y in Y] * 2, No=others * 2, Yes=SCORES * 2), Y * 2, SCORES * 2
    )


def test_a_score_that_runs_against_its_predictions():
    table = frame(y=Y, pred=SAID, probability=[1 - score for score in SCORES])
    assert "클수록 음성" in refusal(table)
    assert "클수록 음성" in refusal(frame(구매여부=Y, 미구매확률=table.probability))


def test_an_outcome_known_only_by_its_class_columns_is_the_one_question():
    table = frame(obs=["Yes" if y else "No" for y in Y], No=[1 - score for score in SCORES], Yes=SCORES)
    assert 'label="obs"' in refusal(table) and "score=" not in refusal(table)
    read(table, label="obs")


def test_of_two_models_neither_is_offered_or_taken_for_an_id():
    table = frame(y=Y, score_lr=SCORES[::-1], score_hybrid=SCORES)
    assert "'score_lr', 'score_hybrid'" in refusal(table) and 'score="score' not in refusal(table)
    read(table, score="score_hybrid")


def test_predicted_classes_alone_are_no_score():
    assert "점수가 필요합니다" in refusal(frame(y_true=list("YNYN"), y_pred=list("YYNN")))


def test_an_outcome_that_is_the_score_cut_in_two_is_read_if_nothing_else_could_be():
    table, world = export("korean", 0, 300)
    read(table.assign(구매여부=world.said), world.said.tolist(), world.p.tolist())
    assert "'실구매'" in refusal(table.assign(구매여부=world.said, 실구매=world.y))


def test_last_months_outcome_is_not_taken_beside_this_months():
    table, world = export("korean", 0, 3000)
    last_month = world.rng.random(3000) < world.p
    table = table.drop(columns="구매여부").assign(전월구매여부=last_month * 1, 실구매=world.y)
    assert "다른 열: '실구매'" in refusal(table)


def test_a_sorted_file_is_judged_by_all_of_it():
    table, _ = export("another yes-or-no column", 1, 3000)
    assert "'실구매'" in refusal(table.sort_values("실구매"))


def test_everything_unclear_is_asked_at_once():
    table = frame(결과=["이탈", "잔존", ""] * 2, 점수A=[1, 2, 3] * 2, 점수B=[4, 5, 6] * 2)
    message = refusal(table)
    assert "3가지" in message and all(f"{name}=" in message for name in ("score", "blank", "positive"))
    assert "decimal=" in refusal(table.assign(점수A="1,200"), score="점수A")


def test_an_offered_option_is_python():
    assert r'positive="a\"b" 또는 positive="c\\d"' in refusal(frame(y=['a"b', "c\\d"], score=[0.2, 0.3]))


def test_compare_and_by_keep_to_the_same_rows():
    table = frame(y=Y, new_score=SCORES, old_score=[1, None, 3, 4, 5, 6, 7, 8], month=[*"aaabbb", "", " b "])
    assert "'old_score' 열" in refusal(table, compare="old_score")
    found = read_predictions(table, compare="old_score", by="month", skip_invalid=True)
    assert (found._label_name, found._score_name, found.y_score.tolist()) == ("y", "new_score", [0.9, *SCORES[2:]])
    assert (found._compare[0], found._compare[1].tolist()) == ("old_score", [1, 3, 4, 5, 6, 7, 8])
    assert (found._by[0], found._by[1].tolist()) == ("month", [*"aabbb", "(빈칸)", "b"])
    assert "같은 열" in refusal(table, score="new_score", compare="new_score")
    assert "by='월'" in refusal(table, by="월")
