"""How a number is written: by its unit, by its name, or by a format string."""

import re
from collections.abc import Callable
from contextlib import suppress
from numbers import Real
from typing import Any

import pandas as pd

from helpers.errors import InputError
from helpers.notation import UNDEFINED

Format = Callable[[float], str]

_COUNTED = ("원", "명", "곳", "건", "개", "번", "행", "일", "쌍")
_UNITS: dict[str, Format] = {
    "%": "{:z.1%}".format,
    "%p": lambda value: f"{value * 100:+z.1f}%p",
    "배": "{:z.1f}배".format,
    "만 원": lambda value: f"{value / 10_000:z,.0f}만 원" if value else "0원",
    "달러": "{:z,.2f}달러".format,
    **{unit: ("{:z,.0f}" + unit).format for unit in _COUNTED},
}
_TICKS: dict[str, Format] = {
    "%": lambda value: f"{value * 100:z.6g}%",
    "%p": lambda value: f"{value * 100:z.6g}%p",
    "배": lambda value: f"{value:z.6g}배",
    "만 원": lambda value: f"{value / 10_000:z,.6g}만" if value else "0",
    **dict.fromkeys(("달러", *_COUNTED), lambda value: f"{value:z,.10g}"),
}
_RATES = ("정확도", "정밀도", "재현율", "특이도", "민감도", "TPR", "FPR", "전환율", "구매율", "이탈률", "비율")
_UNIT_IN_NAME = re.compile(rf"\(({'|'.join(_UNITS)})(?:, *(.*))?\)$")


def value_format(fmt: str) -> Format:
    if fmt in _UNITS:
        return _UNITS[fmt]
    with suppress(AttributeError, LookupError, ValueError):
        if fmt.format(1) != fmt:  # it has a place for a number
            return fmt.format
    raise InputError(
        f'fmt에는 "%", "원", "만 원", "명" 같은 단위나 "{{:.2f}}" 같은 서식을 넣어 주세요. 받은 값: {fmt!r}'
    )


def tick_format(fmt: str) -> Callable[[float, object], str]:
    """For an axis, where the unit is in the label and trailing zeros are noise."""
    show = _TICKS.get(fmt) or value_format(fmt)
    return lambda value, _position: show(value) if value else show(0).lstrip("+")


def implied_by(name: str) -> str | None:
    """The format that a row's or column's name calls for: by a unit in brackets, or as the whole name of a metric."""
    if unit := _UNIT_IN_NAME.search(name):
        return unit[1]
    return "%" if name in _RATES else None


def without_unit(name: str) -> str:
    """The unit moves from the name to the values: "이익(원, 가정)" becomes "이익(가정)"."""
    return _UNIT_IN_NAME.sub(lambda unit: f"({unit[2]})" if unit[2] else "", name).strip()


def written(value: Any, fmt: str) -> str:
    if isinstance(value, tuple) and len(value) in (2, 3):
        *middle, low, high = (written(part, fmt) for part in value)
        return f"{middle[0]} ({low} ~ {high})" if middle else f"{low} ~ {high}"
    if not isinstance(value, Real) or isinstance(value, bool):
        return str(value)
    return UNDEFINED if pd.isna(float(value)) else value_format(fmt)(value)  # type: ignore[arg-type]
