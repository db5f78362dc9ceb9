"""사용자가 넘긴 값을 배열과 금액으로 바꾸고, 잘못되었으면 이유를 알려 줍니다."""

import math
from collections.abc import Sequence, Sized
from contextlib import suppress
from numbers import Real
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

from .errors import InputError
from .typed import read_number

Flags = NDArray[np.bool_]
Floats = NDArray[np.floating[Any]]
LARGEST_AMOUNT = 10**12


def as_column(values: ArrayLike, name: str) -> NDArray[Any]:
    try:
        # NumPy would turn the NaN in ["a", nan] into the label "nan".
        array = np.asarray(values)
        if array.dtype.kind == "U":
            array = np.asarray(values, dtype=object)
    except ValueError:
        raise InputError(f"{name}: 길이가 다른 목록이 섞여 있습니다. 한 사람에 값 하나씩 넣어 주세요.") from None
    if array.ndim == 2 and array.shape[1] == 1:
        array = array[:, 0]
    if array.ndim == 2 and array.shape[1] == 2:
        raise InputError(f"{name}: 열이 두 개입니다. predict_proba의 결과라면 양성 열만 [:, 1]로 골라 주세요.")
    if array.ndim != 1:
        raise InputError(f"{name}: 값을 한 줄로 늘어놓은 리스트, 배열 또는 표의 열 하나를 넣어 주세요.")
    if array.size == 0:
        raise InputError(f"{name}: 비어 있습니다. 값을 하나 이상 넣어 주세요.")
    missing = pd.isna(array)
    if missing.any():
        raise InputError(f"{name}: {missing.argmax() + 1}번째 값이 비어 있습니다(NaN). 그 행을 빼거나 채워 주세요.")
    return array


def as_scores(values: ArrayLike, name: str = "y_score", *, finite: bool = True) -> Floats:
    array = as_column(values, name)
    if pd.api.types.infer_dtype(array).startswith(("date", "time", "period")):
        raise InputError(f"{name}: 날짜나 시간이 들어 있습니다. 0.35처럼 숫자로 된 점수 열을 넣어 주세요.")
    try:
        # float32 stays, so that its 0.7 still reaches a threshold of 0.7.
        scores: Floats = array if array.dtype == np.float32 else array.astype(float, casting="unsafe", copy=False)
    except (TypeError, ValueError):
        raise InputError(f"{name}: 숫자가 아닌 값이 있습니다. 점수는 0.35처럼 숫자로 넣어 주세요.") from None
    bad = ~np.isfinite(scores) if finite else np.isnan(scores)
    if bad.any():
        raise InputError(
            f"{name}: {bad.argmax() + 1}번째 값({scores[bad][0]})은 쓸 수 없습니다. 그 행을 확인해 주세요."
        )
    return scores


def as_thresholds(values: ArrayLike, ascending_scores: Floats, name: str = "thresholds") -> Floats:
    """Thresholds as they were meant: np.arange's 0.30000000000000004 is 0.3, unless someone has that very score."""
    given = as_scores(np.ravel(values) if np.isscalar(values) else values, name, finite=False)
    digits, noise = (6, 2e-7) if given.dtype == np.float32 else (9, 1e-12)
    cuts = given.astype(float)
    nearest = np.searchsorted(ascending_scores, given).clip(max=len(ascending_scores) - 1)
    # A grid that starts below zero misses zero by a share of its start.
    near_zero = -noise * cuts[np.isfinite(cuts)].min(initial=0)
    for k in np.flatnonzero(ascending_scores[nearest] != given):
        decimal = 0.0 if abs(cuts[k]) < near_zero else float(f"{cuts[k]:.{digits}g}")
        if decimal == 0 or math.isclose(decimal, cuts[k], rel_tol=noise):
            cuts[k] = decimal
    return cuts


def as_labels(values: ArrayLike, positive: object = None, name: str = "y_true") -> Flags:
    array = as_column(values, name)
    if positive is None and array.dtype.kind in "biu" and array.min() >= 0 and array.max() <= 1:
        return array.astype(bool)  # the usual case, without listing the values
    found = pd.unique(array).tolist()
    listed = ", ".join(map(repr, found[:5])) + (" 등" if len(found) > 5 else "")
    if len(found) > 2:
        raise InputError(
            f"{name}: 값이 {len(found):,}가지입니다({listed}). 양성과 음성 두 가지여야 합니다. "
            "실젯값과 점수의 순서가 바뀌지 않았는지도 확인해 주세요."
        )
    binary = set(found) <= {0, 1}
    if positive is None and not binary:
        raise InputError(
            f"{name}: {listed} 가운데 무엇이 양성인지 알 수 없습니다. positive=에 양성인 값을 적어 주세요."
        )
    if positive is not None and positive not in found and not (binary and positive in (0, 1)):
        raise InputError(f"{name}: positive={positive!r}에 해당하는 값이 없습니다. 들어 있는 값은 {listed}입니다.")
    return np.asarray(array == (1 if positive is None else positive), dtype=bool)


def require_paired(first: Sized, second: Sized, second_name: str = "점수는") -> None:
    """Two columns pair by position, so they must be as long as each other and in the same order."""
    if len(first) != len(second):
        raise InputError(
            f"실젯값은 {len(first):,}개인데 {second_name} {len(second):,}개입니다. 같은 대상을 같은 순서로 넣어 주세요."
        )
    if not isinstance(first, pd.Series | pd.DataFrame) or not isinstance(second, pd.Series | pd.DataFrame):
        return
    if not first.index.equals(second.index) and set(first.index) == set(second.index):
        raise InputError(
            "두 열의 인덱스는 같은데 순서가 달라, 다른 사람의 값끼리 짝이 될 수 있습니다. 한쪽만 정렬했다면 양쪽에 "
            ".sort_index()를, 놓인 순서가 맞다면 .to_numpy()를 붙여 주세요."
        )


def as_cases(y_true: Any, y_score: Any, positive: object = None) -> tuple[Flags, Floats]:
    labels, scores = as_labels(y_true, positive), as_scores(y_score)
    require_paired(y_true, y_score)
    return labels, scores


def as_predictions(y_true: Any, y_pred: Any, positive: object = None) -> tuple[Flags, Flags]:
    """Outcomes and yes-or-no predictions. The predictions may be words like the outcomes, or 0 and 1."""
    labels, guesses = as_labels(y_true, positive), as_column(y_pred, "y_pred")
    require_paired(y_true, y_pred, "예측값은")
    outcomes, found = set(pd.unique(as_column(y_true, "y_true"))), set(pd.unique(guesses))
    if positive is not None and len(outcomes | found) <= 2:
        return labels, guesses == positive
    if not found <= {0, 1}:
        raise InputError(
            f"y_pred: 예측값에 {min(map(str, found - {0, 1} - outcomes), default='낱말')} 같은 값이 있습니다. "
            "실젯값과 같은 두 가지 값이어야 합니다. 점수라면 score >= 0.5처럼 임곗값으로 잘라서 넣어 주세요."
        )
    return labels, guesses == 1


def as_texts(texts: Any, y_true: Any) -> list[str]:
    column = as_column(texts, "texts")
    require_paired(y_true, texts, "texts는")
    return [str(text) for text in column]


def require_both_classes(labels: Flags) -> None:
    if labels.all() or not labels.any():
        only = "양성" if labels.any() else "음성"
        raise InputError(f"y_true: {only}만 들어 있습니다. 이 그림에는 양성과 음성이 모두 있어야 합니다.")


def as_names(names: Sequence[object], count: int = 2) -> tuple[str, ...]:
    if isinstance(names, str) or not isinstance(names, Sized) or len(names) != count:
        order = '("미구매", "구매")처럼 음성과 양성의' if count == 2 else f"클래스 {count}가지의"
        raise InputError(f"names에는 {order} 이름을 차례로 넣어 주세요.")
    return tuple(map(str, names))


def as_number(value: object, name: str, unit: str = "") -> float:
    """A number, or text read as a question's box reads it: "1만 원", "1,500명", "5%"."""
    with suppress(InputError, OverflowError):
        if isinstance(value, str):
            return float(f"{read_number(value, unit):.15g}")  # 1.1만 is not quite 11,000 in floating point
        if isinstance(value, Real) and not isinstance(value, bool) and math.isfinite(value):
            return float(value)
    example = {"비율": "0.05나 5%", "": "0.2"}.get(unit, f"2000이나 2,000{unit}")
    raise InputError(f"{name}: {example}처럼 숫자로 적어 주세요. 받은 값: {value!r}")


def as_threshold(value: object, scores: Floats) -> float:
    if isinstance(value, str):
        with suppress(ValueError):
            value = float(value)  # also "2e-10", which is how the slider writes a tiny stop
    number = as_number(value, "임곗값(threshold)")
    given = value if isinstance(value, np.float32) else number  # the type says how exact it is
    return float(as_thresholds(given, np.sort(scores))[0])


def as_amount(value: object, name: str, unit: str = "원") -> float:
    amount = as_number(value, name, unit)
    if amount < 0:
        raise InputError(f"{name}: 음수는 쓸 수 없습니다. 0 이상의 수를 적어 주세요. 받은 값: {amount:,.10g}")
    if amount > LARGEST_AMOUNT:
        raise InputError(f"{name}: 너무 큽니다. 1조 이하의 수를 적어 주세요. 받은 값: {amount:.3g}")
    return amount


def as_people(value: object, name: str, least: int = 0, unit: str = "명") -> int:
    people = as_amount(value, name, unit)
    if not people.is_integer() or people < least:
        raise InputError(f"{name}: 인원을 {least} 이상의 정수로 적어 주세요. 받은 값: {people:,.10g}")
    return int(people)


def as_budget(value: object, total: int, unit: str = "명") -> int:
    budget = as_people(value, "예산(budget)", unit=unit)
    if budget > total:
        raise InputError(f"예산(budget) {budget:,}명이 전체 명단 {total:,}명보다 많습니다. 인원을 줄여 주세요.")
    return budget


def as_fraction(value: object, name: str, above: float = 0) -> float:
    fraction = as_number(value, name, "비율")
    if not above < fraction < 1:
        raise InputError(f"{name}: {above}보다 크고 1보다 작은 수로 적어 주세요(5%는 0.05). 받은 값: {value}")
    return fraction


def is_probability(scores: Floats) -> bool:
    return bool(scores.min() >= 0 and scores.max() <= 1)
