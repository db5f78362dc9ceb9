"""Scores as people write them: 0.35, 35%, 0,35, 1,200, 1 200, 85점."""

import math
import re
import unicodedata
from dataclasses import replace

import numpy as np

from helpers.errors import InputError
from helpers.inputs import Floats

from .column import Column
from .questions import Question, UnclearInputError
from .rows import listed

_GROUPED = r"[-+]?[1-9]\d{0,2}(?:%s\d{3})+"
_EITHER = re.compile(r"[-+]?[1-9]\d{0,2},\d{3}%?")


def _number(text: str) -> float:
    try:
        return float(text)
    except ValueError:
        return math.nan


def _ungrouped(text: str, mark: str) -> str:
    return re.sub(rf"(?<![\d.,]){_GROUPED % f'[{mark}]'}(?!\d)", lambda found: re.sub(f"[{mark}]", "", found[0]), text)


def _decimal_mark(column: Column) -> str:
    cells = [cell.strip() for cell in column]
    with_comma = [cell for cell in cells if re.fullmatch(r"[-+\d.]*,[-+\d.,eE]+%?", cell)]
    telling = [cell for cell in with_comma if not _EITHER.fullmatch(cell)]
    if telling:
        return "." if all(re.match(_GROUPED % "," + r"(?!\d)", cell) for cell in telling) else ","
    if with_comma and not any("." in cell for cell in cells):
        doubt = f"{column.rows[cells.index(with_comma[0])]}행의 점수 '{with_comma[0]}'에서 쉼표의 뜻을 알 수 없습니다."
        advice = '천 단위 쉼표이면 decimal=".", 소수점이면 decimal=","를 적어 주세요.'
        raise UnclearInputError(Question("decimal", doubt, advice, {"천 단위 쉼표": ".", "소수점": ","}))
    return "."


def _plain(column: Column, decimal: str | None, notes: list[str]) -> Column:
    """Rewrites the cells for float(). One string is much faster than a cell at a time."""
    text = unicodedata.normalize("NFKC", column.packed).replace("−", "-").replace("_", "?")  # float() reads 1_0 as 10
    text = _ungrouped(re.sub(r"(?<=\d) ?(?:(%)|점|등급)(?= *(?:\0|$))", r"\1", text), " '’")
    if "," in text or decimal == ",":
        decimal = decimal or _decimal_mark(replace(column, packed=text))
        text = _ungrouped(text, "," if decimal == "." else ".").replace(decimal, ".")
        notes.append(f"점수의 쉼표는 {'소수점으' if decimal == ',' else '천 단위 구분 기호'}로 읽었습니다.")
    if "%" in text:
        for row, cell in zip(column.rows, text.split("\0"), strict=True):
            if "%" not in cell and abs(_number(cell)) > 1:
                raise InputError(
                    f"{row}행의 점수 '{cell}'에는 %가 없고 다른 행에는 있습니다. 표기를 하나로 맞춰 주세요."
                )
        notes.append("퍼센트로 적힌 점수는 100으로 나누어 읽었습니다(90%는 0.9).")
    return replace(column, packed=text.replace("%", "e-2"))  # exact, where 33.3 / 100 is not 0.333


def parse_scores(column: Column, notes: list[str], decimal: str | None = None) -> Floats:
    """NaN where a cell holds no finite number."""
    if decimal == "," or not column.packed.isascii() or any(mark in column.packed for mark in ",%_ '"):
        column = _plain(column, decimal, notes)
    try:
        scores = np.fromiter(map(float, column), float, len(column))
    except ValueError:
        scores = np.fromiter(map(_number, column), float, len(column))
    return np.where(np.isinf(scores), np.nan, scores)


def read_scores(column: Column, notes: list[str], decimal: str | None = None, skip_invalid: bool = False) -> Floats:
    """With `skip_invalid`, NaN marks the rows to leave out."""
    scores = parse_scores(column, notes, decimal)
    bad = np.isnan(scores)
    if not bad.any():
        return scores
    unread = column.where(bad)
    first, where = next(iter(unread))[:40] or "빈칸", listed(unread.rows)
    if bad.all():
        raise InputError(
            f"'{column.name}' 열에 숫자가 없습니다({column.rows[0]}행: '{first}'). "
            "평가하려면 확률처럼 고객의 순서를 매길 수 있는 숫자 점수가 필요합니다."
        )
    if skip_invalid:
        notes.append(f"'{column.name}' 열에서 점수를 읽을 수 없는 행 {where}를 건너뛰었습니다.")
        return scores
    numerals = [(row, cell) for row, cell in zip(unread.rows, unread, strict=True) if re.match(r"[^#]*\d", cell)]
    if len(numerals) > 1:  # a notation and no slip: skipping could drop just the large scores
        raise InputError(
            f"'{column.name}' 열 {numerals[0][0]}행의 '{numerals[0][1][:40]}' 같은 표기를 숫자로 읽을 수 없습니다. "
            f"읽지 못한 행은 {where}입니다. 빼면 결과가 치우칠 수 있으니 1956.5처럼 숫자만 남겨 주세요."
        )
    doubt = f"'{column.name}' 열에 점수를 숫자로 읽을 수 없는 행이 {where} 있습니다. 첫 값은 '{first}'입니다."
    advice = "파일을 고치거나, 그런 행을 빼고 읽으려면 skip_invalid=True를 적어 주세요."
    raise UnclearInputError(Question("skip_invalid", doubt, advice, {"그 행을 빼고 읽기": True}))
