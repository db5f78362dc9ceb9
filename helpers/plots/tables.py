"""A few numbers as a small table, so that a lesson's cell need not format them."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from html import escape
from numbers import Integral, Real
from typing import Any

import pandas as pd

from helpers.errors import InputError

from .formats import implied_by, without_unit, written

Table = Mapping[Any, Any] | pd.Series | pd.DataFrame

_HEADS = {"threshold": "임곗값", "accuracy": "정확도", "precision": "정밀도", "recall": "재현율"}
_HEADS |= {name: name.upper() for name in ("tp", "fp", "fn", "tn", "f1", "fpr")}


@dataclass(frozen=True, repr=False)
class SmallTable:
    """셀의 마지막 줄에 두면 나타나는 표입니다."""

    _title: str
    _head: list[str]
    _rows: list[list[str]]

    def __repr__(self) -> str:
        lines = [self._title, *(" | ".join(row) for row in [self._head, *self._rows])]
        return "\n".join(filter(None, lines))

    def _repr_html_(self) -> str:
        def line(cells: list[str], tag: str) -> str:
            first, *rest = map(escape, cells)
            others = "".join(f"<{tag} style='text-align:right'>{cell}</{tag}>" for cell in rest)
            return f"<tr><{tag} style='text-align:left'>{first}</{tag}>{others}</tr>"

        title = f"<p><b>{escape(self._title)}</b></p>" if self._title else ""
        head = f"<thead>{line(self._head, 'th')}</thead>" if self._head else ""
        body = "".join(line(row, "td") for row in self._rows)
        return (
            f"<div class='clf-table tex2jax_ignore mathjax_ignore'>{title}"
            f"<table style='font-size:1em;margin-left:0'>{head}<tbody>{body}</tbody></table></div>"
        )


def korean_name(key: object) -> str:
    return ", ".join(map(korean_name, key)) if isinstance(key, tuple) else _HEADS.get(str(key), str(key))


def _plain_format(name: str, values: Iterable[object]) -> str:
    parts = [part for value in values for part in (value if isinstance(value, tuple) else [value])]
    numbers = [part for part in parts if isinstance(part, Real)]
    if name == "임곗값":
        return "{:,.6g}"
    if all(isinstance(number, Integral) or abs(float(number)) >= 100 for number in numbers):
        return "{:z,.0f}"
    return "{:z,.3f}"


def _as_frame(values: Table) -> pd.DataFrame:
    if isinstance(values, pd.DataFrame):
        return values
    if not isinstance(values, Mapping | pd.Series):
        raise InputError("values에는 {이름: 값}이나 pandas의 표를 넣어 주세요.")
    if isinstance(values, Mapping) and any(isinstance(value, Mapping | pd.Series | list) for value in values.values()):
        return pd.DataFrame(values)
    return pd.Series(values, dtype=object).to_frame("")


def table(values: Table, *, title: str = "", fmt: str | Mapping[str, str] | None = None) -> SmallTable:
    """{이름: 값}이나 pandas의 표를 읽기 좋은 작은 표로 보여 줍니다.

    "이익(원)", "찾은 몫(%)", "차이(%p)"처럼 이름 끝에 단위를 적으면 그대로 따릅니다(0.25는 25.0%).
    이름이 "정밀도", "전환율"처럼 지표의 이름 그대로일 때도 %로 적습니다.
    fmt에는 "%", "만 원" 같은 단위나 "{:.2f}" 같은 서식을 하나, 또는 {이름: 서식}으로 넣습니다.
    """
    frame = _as_frame(values)
    chosen = {korean_name(key): form for key, form in fmt.items()} if isinstance(fmt, Mapping) else {}
    is_pairs = list(frame.columns) == [""]
    columns = [values.name or ""] if isinstance(values, pd.Series) else frame.columns
    row_names, column_names = [korean_name(key) for key in frame.index], [korean_name(key) for key in columns]

    def cell(y: int, x: int) -> str:
        names, value = (column_names[x], row_names[y]), frame.iat[y, x]
        forms = [fmt] if isinstance(fmt, str) else [*map(chosen.get, names), *map(implied_by, names)]
        form = next(filter(None, forms), None)
        if form is None:
            form = _plain_format(row_names[y], [value]) if is_pairs else _plain_format(names[0], frame.iloc[:, x])
        return written(value, form)

    rows = [[cell(y, x) for x in range(frame.shape[1])] for y in range(len(frame))]
    head = [without_unit(name) for name in column_names]
    is_numbered = frame.index.name is None and frame.index.dtype.kind in "iu" and not is_pairs
    if not is_numbered:
        corner = korean_name(frame.index.name or "")
        form = chosen.get(corner) or implied_by(corner) or "{:,.10g}"
        labels = [
            written(key, form) if isinstance(key, Real) else without_unit(korean_name(key)) for key in frame.index
        ]
        rows = [[label, *row] for label, row in zip(labels, rows, strict=True)]
        head = [without_unit(corner), *head]
    return SmallTable(str(title or ""), head if any(head) else [], rows)
