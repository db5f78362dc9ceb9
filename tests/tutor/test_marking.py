import gc
import time
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from matplotlib.figure import Figure
from sklearn import metrics

from clf_course.questions import bank
from clf_course.questions.judges import require
from clf_course.questions.kinds import Choice, Function, Number, Task
from clf_course.tutor import checking, record
from clf_course.tutor.checking import verdict_on
from clf_course.tutor.history import mark, replay
from clf_course.tutor.marking import Status
from helpers import check


def written(source, **outside):
    """A function `f` as a learner's cell defines it, beside the notebook's other variables."""
    names = {"np": np, "metrics": metrics, "recall_score": metrics.recall_score, **outside}
    exec(source, names)
    return names["f"]


@pytest.mark.parametrize(
    ("expected", "right", "wrong"),
    [
        (
            2 / 3,
            [0.67, 0.667, 0.666, np.float32(2 / 3), np.array([2 / 3]), pd.Series([0.6667]), "66.7%", "2/3"],
            [0.7, 0.66, 0.6, 1, np.nan, -0.67],
        ),
        (0.9, [0.9, 0.9000001], [0.91, 0.901, 0.89, 1, True]),
        (0.125, [0.12, 0.13], [0.1, 0.14]),
        (0.051, [0.051], [0.05, 0.1, 0]),
        (4, [4, 4.0, np.int8(4), "4"], [4.04, 3]),
        (4.63, [4.6, 4.63], [5, 4.7]),
        (-1_600_000, [-1.6e6, "-160만"], [-1_600_001, 1_600_000]),
        ((4, 3), [[4, 3], np.array([[4], [3]])], [(3, 4), 4, (4, [3, 2])]),
    ],
)
def test_rounding_and_types(monkeypatch, expected, right, wrong):
    question = Number(topic="", title="", text="", hint="", solution="", answer=expected, right="")
    monkeypatch.setitem(bank.questions(), "new", question)
    assert [verdict_on("new", answer).status for answer in right] == [Status.RIGHT] * len(right)
    assert [verdict_on("new", answer).status for answer in wrong] == [Status.WRONG] * len(wrong)


RECALL = "def f(y, score, threshold): return "
CHOSEN = np.ones(4714, dtype=bool)


@pytest.mark.parametrize(
    ("key", "answer", "words"),
    [
        ("03-1", 0.625, "재현율"),
        ("03-1", -0.25, "부호가 반대"),
        ("03-1", 0.4321, "받은 값(0.4321)은 정답이 아닙니다"),
        ("09-2", (0.4, 0.7), "자릿수를 더"),
        ("01-3", written("def f(y): raise SystemExit"), "멈췄습니다(SystemExit)"),
        ("01-3", lambda y: 0.75, "어떤 입력을 넣어도"),
        ("01-3", lambda y: 0.75 if len(y) == 4 else 0.1, "[1, 1, 1, 1, 0]"),
        ("01-3", lambda y: 100 * max(y.mean(), 1 - y.mean()), "퍼센트"),
        ("01-3", lambda y: y.mean, "괄호가 빠진"),
        ("01-3", lambda y: f"{y.mean():.0%}", "숫자가 아닌 값"),
        ("02-2", lambda a, p: (a == 1) & (p == 0), ".sum()"),
        ("05-3", lambda y, s, t: ((s >= t)[y == 0], (s >= t)[y == 1]), ".mean()"),
        ("03-2", written(RECALL + "TP / (TP + FN)", TP=16, FN=226), "어떤 입력을 넣어도"),
        ("03-2", written(RECALL + "recall_score(score >= threshold, y)"), "넣는 순서"),
        ("03-2", written(RECALL + "metrics.recall_score(y_pred=y, y_true=score >= threshold)"), "넣는 순서"),
        ("03-2", written(RECALL + "metrics.precision_score(y, score >= threshold)"), "정밀도"),
    ],
)
def test_a_wrong_answer_is_explained_and_its_record_alone_says_the_same(capsys, key, answer, words):
    check(key, answer)
    printed = capsys.readouterr().out
    assert printed.startswith("[다시 보기]") and words in printed
    (tries,) = replay(record.read().entries).tries.values()
    assert tries.verdicts[0].message in printed


@pytest.mark.parametrize(("key", "answer"), [("01-1", 420 / 450), ("01-2", 0.95), ("05-2", 0.79), ("05-2", 0.8)])
def test_an_error_of_thought_is_not_told_to_write_more_digits(key, answer):
    verdict = verdict_on(key, answer)
    assert verdict.status == Status.WRONG and "자릿수" not in verdict.message


@pytest.mark.parametrize(
    ("key", "answer", "label", "words"),
    [
        ("03-1", 25, "다시 보기", "퍼센트"),
        ("03-1", "1,5", "다시 보기", "소수점인가요"),
        ("03-1", np.ones(3).mean, "다시 보기", "괄호가 빠진"),
        ("03-1", CHOSEN, "다시 보기", ".mean()"),
        ("03-1", {}, "다시 보기", "숫자가 아닌 값"),
        ("07-4", 160, "다시 보기", "만 원 단위"),
        ("07-4", (1, 600, 0), "다시 보기", "숫자 하나"),
        ("01-3", 0.75, "다시 보기", "함수 자체"),
        ("01-3", lambda: 0.75, "다시 보기", "값의 개수"),
        ("01-4", 3, "다시 보기", '"A", "B", "C"'),
        ("07-1", (3.5, ...), "풀기 전", "남아 있습니다"),
        ("05-3", lambda y, s, t: (0.5, ...), "풀기 전", "남아 있습니다"),
        ("01-3", lambda y: None, "풀기 전", "return"),
        ("99-9", 1, "확인 필요", "문제가 없습니다"),
        ("3-1", 0.25, "확인 필요", '"03-1"처럼'),
    ],
)
def test_what_is_no_answer_yet_is_explained_and_not_recorded(capsys, key, answer, label, words):
    check(key, answer)
    printed = capsys.readouterr().out
    assert printed.startswith(f"[{label}]") and words in printed
    assert record.read().entries == []


@pytest.mark.parametrize(
    ("key", "answer"),
    [
        ("01-3", lambda y: y.value_counts(normalize=True).max()),
        ("01-3", lambda y: round(np.bincount(y).max() / len(y), 2)),
        ("03-2", written(RECALL + "recall_score(y, score >= threshold)")),
        *(("01-4", typed) for typed in ("c", " C ", "(c)", "C.", "Ｃ")),
        ("03-1", "25%"),
    ],
)
def test_other_right_ways_pass(key, answer):
    assert verdict_on(key, answer).status == Status.RIGHT


@pytest.mark.parametrize(
    "loop",
    [
        "while True:\n  try: sum(range(9))\n  except Exception: pass",
        "while True:\n  try: y.nothing\n  except: continue",
        "while True:\n  try: time.sleep(0.01)\n  except BaseException as error: print(error)",
        "while True:\n  try:\n   while True:\n    try: np.sort(y)\n    except: pass\n  except: continue",
    ],
)
def test_a_function_that_never_returns_is_stopped(monkeypatch, capsys, loop):
    monkeypatch.setattr(checking, "FUNCTION_SECONDS", 0.1)
    check("01-3", written(f"def f(y):\n {loop}", time=time))
    assert "끝나지 않아 멈췄습니다" in capsys.readouterr().out
    assert record.read().entries == [] and "01-3" in checking.attempted
    gc.collect()
    assert verdict_on("01-3", lambda y: max(y.mean(), 1 - y.mean())).status == Status.RIGHT


@pytest.mark.parametrize(("cell", "has_dots"), [("fig, ax = plt.subplots()\n...", True), ("old.plot(r, p)", False)])
def test_an_empty_chart_is_blamed_on_the_dots_only_if_they_are_there(monkeypatch, cell, has_dots):
    monkeypatch.setattr(checking, "_cell", [cell])
    verdict = verdict_on("03-6", Figure().subplots())
    assert verdict.status == Status.BLANK and "ax=" in verdict.message and ("점 세 개" in verdict.message) == has_dots


def test_a_fit_that_cannot_be_verified_is_no_miss(monkeypatch):
    task = replace(bank.question("03-5"), judge=lambda made: require(False, made))
    monkeypatch.setattr(bank, "question", lambda _: task)
    assert verdict_on("03-5", "other_fit").status == Status.UNCLEAR and record.read().entries == []
    assert verdict_on("03-5", "unworded").message.startswith("정답이 아닙니다")


def test_a_finding_that_no_judge_gives_any_more_is_still_a_miss():
    assert mark(bank.question("03-5"), {"finding": "retired"}).status == Status.WRONG


WORDS = dict.fromkeys(("topic", "title", "text", "hint", "solution"), "")


@pytest.mark.parametrize(
    ("kind", "fields"),
    [
        (Function, {"right": "", "answer": lambda y: pd.DataFrame({"a": ["x"]}), "trials": [([1],)]}),
        (Function, {"right": "", "answer": lambda y: None, "trials": [([1],)]}),
        (Function, {"right": "", "answer": lambda y: 1, "trials": []}),
        (Number, {"right": "", "answer": np.nan}),
        (Choice, {"options": {"A": ""}, "feedback": {"A": ""}, "answer": "B"}),
        (Task, {"right": "", "judge": lambda made: None}),
    ],
)
def test_a_question_that_cannot_be_marked_fails_when_it_is_defined(kind, fields):
    with pytest.raises(ValueError):
        kind(**WORDS, **fields)


@pytest.mark.parametrize("fault", ["outside", "swapped", "undefined", "arguments"])
@pytest.mark.parametrize("result", [[0.123], "and", "outside", "brackets", "NameError"])
def test_a_fault_in_a_released_record_is_still_a_miss(fault, result):
    answer = {"results": [result] * 5, "fault": fault, "names": "TP"}
    assert mark(bank.question("03-2"), answer).status == Status.WRONG
