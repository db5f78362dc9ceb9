"""Lesson 15's steps, worded for an instructor's table and judged on it."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any

import pandas as pd

from . import lesson15
from .kinds import Task
from .lesson15_judges import Steps

TOPIC = "instructor"
# The lesson's steps that suit any table, each with the names that the learner is to define. Ids count them: only append.
ANSWER_NAMES = {
    "15-1": "y X",
    "15-2": "X_train X_valid X_test y_train y_valid y_test",
    "15-3": "model first_auc",
    "15-4": "column_aucs",
    "15-8": "valid_score accuracy baseline matrix",
    "15-9": "best",
    "15-10": "roc_ax pr_ax",
    "15-11": "test_score called precision recall test_auc",
}
# The lesson has a second table and model, without its leak. Here there is one of each.
_REWORDING = {
    r"known\.loc\[(\w+)\.index\]": r"\1",
    r"`model2`로": "`model`로",
    r"\bmodel2\b": "model",
    r"\bknown\b": "X",
    r"가입률이": "양성 비율이",
    r"가입률도": "양성 비율도",
    r"가입하지 않을": "음성",
    r"가입할": "양성",
    r"\(가입 안 함\)": "",
    r"미가입자": "음성",
    r"가입자를": "양성을",
    r"가입자": "양성",
    r"6단계까지": "마지막 채점까지",
}
_SOLUTIONS = {
    "15-1": "정답 열을 먼저 빼고 나서 `get_dummies`에 넣습니다. 글자 열의 빈칸은 어느 값에도 속하지 않아 모두 0이 됩니다.",
    "15-2": "둘째로 나눌 때의 `stratify`에는 `y`가 아니라 지금 나누는 `y_rest`를 넣습니다.",
    "15-3": "훈련 데이터로 배우고 검증 데이터로 잽니다.",
    "15-4": "0.5에서 혼자 멀리 떨어진 열이 있다면, 명단을 만드는 날에도 알 수 있는 값인지 따져 보세요.",
    "15-8": "정확도는 더미 모델과 견줘야 뜻이 생깁니다. 양성을 몇 명 찾았는지는 혼동행렬의 아랫줄에 있습니다.",
    "15-9": "고르는 일이므로 `y_valid`와 `valid_score`를 씁니다.",
    "15-10": "ROC 곡선의 기준선은 대각선이고, PR 곡선의 기준선은 양성의 비율입니다.",
    "15-11": "정밀도는 기준선인 `y_test.mean()`과 나란히 놓고 보고합니다.",
}


def _reworded(text: str) -> str:
    for pattern, wording in _REWORDING.items():
        text = re.sub(pattern, wording, text)
    return text


def _general(task: Task, **changes: Any) -> Task:
    texts: dict[str, Any] = {name: _reworded(getattr(task, name)) for name in ("text", "hint", "right", "code")}
    mistakes = {finding: _reworded(sentence) for finding, sentence in task.mistakes.items()}
    return replace(task, topic=TOPIC, mistakes=mistakes, **texts, **changes)


def _first(task: Task, label: str, positive: object) -> Task:
    own = {
        "label_inside": "정답 열이 특성에 들어 있습니다. drop으로 먼저 빼 주세요.",
        "text_label": f"y에 글자가 남아 있습니다. == {positive!r}처럼 견준 뒤 .astype(int)를 붙여 주세요.",
        "reversed_label": f"0과 1이 바뀌었습니다. 1이 되어야 할 값: {positive!r}",
    }
    return replace(
        task,
        text="`table`에서 정답 `y`와 특성 `X`를 만드세요. `y`는 양성이면 1, 아니면 0입니다. `X`는 정답 열을 뺀 나머지 열을 모두 숫자로 바꾼 표입니다.",
        hint="`y`는 `==`와 `astype(int)`로, `X`는 `drop(columns=[...])`과 `pd.get_dummies`로 만듭니다.",
        mistakes={**task.mistakes, **own},
        code=f"y = (table[{label!r}] == {positive!r}).astype(int)\n"
        f"X = pd.get_dummies(table.drop(columns=[{label!r}]), dtype=int)\n"
        'print("특성", len(X.columns), "개, 양성 비율", round(y.mean(), 3))\ncheck("15-1", (X, y))',
    )


def _with_blanks(tasks: dict[str, Task], steps: Steps) -> None:
    """The medians are the training rows', so that nothing is learned from the others."""

    def column_aucs(given: object, parts: Sequence[pd.DataFrame]) -> None:
        steps.column_aucs(given, [rows.fillna(parts[0].median()) for rows in parts])

    fit, columns = tasks["15-3"], tasks["15-4"]
    importing = "from sklearn.impute import SimpleImputer\n"
    tasks["15-3"] = replace(
        fit,
        text=f'{fit.text} 숫자 열에 빈칸이 있으니 `make_pipeline`의 맨 앞에 `sklearn.impute`의 `SimpleImputer(strategy="median")`을 넣으세요. 빈칸을 훈련 데이터의 중앙값으로 채워 줍니다.',
        code=importing + fit.code.replace("make_pipeline(", 'make_pipeline(SimpleImputer(strategy="median"), '),
    )
    tasks["15-4"] = replace(
        columns,
        judge=column_aucs,
        text=f"{columns.text} 빈칸은 `filled = X_train.fillna(X_train.median())`으로 먼저 채웁니다.",
        hint=columns.hint.replace("X_train[name]", "filled[name]"),
        code="filled = X_train.fillna(X_train.median())\n" + columns.code.replace("X_train[name]", "filled[name]"),
    )


def table_steps(name: str, about: Mapping[str, Any], table: Callable[[], pd.DataFrame]) -> dict[str, Task]:
    steps, tasks = Steps(table, about["label"], about["positive"]), {}
    for key in ANSWER_NAMES:
        task = lesson15.QUESTIONS[key]
        assert isinstance(task, Task)
        tasks[key] = _general(task, judge=getattr(steps, task.judge.__name__), solution=_SOLUTIONS[key])
    tasks["15-1"] = _first(tasks["15-1"], about["label"], about["positive"])
    tasks["15-8"] = replace(
        tasks["15-8"],
        text=f"검증 데이터의 점수를 `valid_score`에 담으세요. {tasks['15-8'].text}",
        code="valid_score = model.predict_proba(X_valid)[:, 1]\n" + tasks["15-8"].code,
    )
    if about["blanks"]:
        _with_blanks(tasks, steps)
    return {
        f"{name}-{number}": replace(task, code=task.code.replace(f'check("{key}"', f'check("{name}-{number}"'))
        for number, (key, task) in enumerate(tasks.items(), 1)
    }
