"""Scores as people write them: 0.35, 35%, 0,35, 1,200, 1 200, 85점."""

import math
import re
import unicodedata

import numpy as np
import pandas as pd

from helpers.inputs import Floats

from .inquiry import Doubt, Inquiry, refuse

_GROUPED = r"[-+]?[1-9]\d{0,2}(?:%s\d{3})+"
_EITHER = re.compile(r"[-+]?[1-9]\d{0,2},\d{3}%?")


def _number(text: str) -> float:
    try:
        return float(text)
    except ValueError:
        return math.nan


def _ungrouped(text: str, mark: str) -> str:
    return re.sub(rf"(?<![\d.,]){_GROUPED % f'[{mark}]'}(?!\d)", lambda found: re.sub(f"[{mark}]", "", found[0]), text)


def _decimal_mark(cells: list[str], column: pd.Series, inquiry: Inquiry) -> str:
    with_comma = [cell for cell in cells if re.fullmatch(r"[-+\d.]*,[-+\d.,eE]+%?", cell)]
    if telling := [cell for cell in with_comma if not _EITHER.fullmatch(cell)]:
        return "." if all(re.match(_GROUPED % "," + r"(?!\d)", cell) for cell in telling) else ","
    if with_comma and not any("." in cell for cell in cells):
        doubt = f"{column.index[cells.index(with_comma[0])]}행의 점수 '{with_comma[0]}'에서 쉼표의 뜻을 알 수 없습니다."
        inquiry.ask(Doubt("decimal", doubt, {"천 단위 쉼표": ".", "소수점": ","}))
    return "."


def _plain(text: str, column: pd.Series, inquiry: Inquiry) -> str:
    """Rewrites a whole column, joined by NUL, for float(). One string is much faster than a cell at a time."""
    text = unicodedata.normalize("NFKC", text).replace("−", "-").replace("_", "?")  # float() reads 1_0 as 10
    text = _ungrouped(re.sub(r"(?<=\d) ?(?:(%)|점|등급|위)(?= *(?:\0|$))", r"\1", text), " '’")
    if "," in text or inquiry["decimal"] == ",":
        decimal = inquiry["decimal"] or _decimal_mark([cell.strip() for cell in text.split("\0")], column, inquiry)
        text = _ungrouped(text, "," if decimal == "." else ".").replace(decimal, ".")
        inquiry.notes.append(f"점수의 쉼표는 {'소수점으' if decimal == ',' else '천 단위 구분 기호'}로 읽었습니다.")
    if "%" in text:
        lacks_the_sign = ["%" not in cell and abs(_number(cell)) > 1 for cell in text.split("\0")]
        refuse(column, lacks_the_sign, "다른 행에는 %가 붙어 있습니다. 표기를 하나로 맞춰 주세요.")
        inquiry.notes.append("퍼센트로 적힌 점수는 100으로 나누어 읽었습니다(90%는 0.9).")
    return text.replace("%", "e-2")  # exact, where 33.3 / 100 is not 0.333


def _parse(column: pd.Series, inquiry: Inquiry) -> Floats:
    """NaN where a cell holds no finite number."""
    cells = column.to_numpy(dtype=object)
    text = "\0".join(cells.tolist())
    if inquiry["decimal"] == "," or not text.isascii() or any(mark in text for mark in ",%_ '"):
        cells = np.array(_plain(text, column, inquiry).split("\0"), dtype=object)
    try:
        scores = cells.astype(float)
    except ValueError:
        scores = np.fromiter(map(_number, cells), float, len(cells))
    return np.where(np.isinf(scores), np.nan, scores)


def numbers_in(cells: pd.Series) -> Floats:
    """The numbers of a column that is mostly numbers, and else none. Nothing is asked or noted."""
    filled = cells[cells != ""].str.replace("%", "e-2")
    found = _parse(filled, Inquiry("")) if len(filled) else np.empty(0)
    found = found[~np.isnan(found)]
    return found if 2 * len(found) >= len(filled) else found[:0]


def read_scores(column: pd.Series, inquiry: Inquiry) -> Floats:
    """NaN marks the rows to leave out, if the user allows it."""
    scores = _parse(column, inquiry)
    is_unread = np.isnan(scores)
    if is_unread.all():
        refuse(column, is_unread, "숫자가 없습니다. 확률처럼 고객의 순서를 매길 수 있는 숫자 점수가 필요합니다.")
    outside = scores[(scores < 0) | (scores > 1)]
    if len(outside) < 0.2 * len(scores) and not (outside % 1).any() and (scores % 1 > 0).any():
        advice = "다른 점수는 0과 1 사이입니다. 점수가 없다는 표시라면 빈칸으로, 퍼센트라면 비율로 고쳐 주세요."
        refuse(column, np.abs(scores) >= 9, advice)
    unread = column[is_unread]
    is_numeral = unread.str.match(r"[^#]*\d")
    if is_numeral.sum() > 1 and not inquiry["skip_invalid"]:  # a notation: skipping could drop just the large scores
        refuse(unread, is_numeral, "숫자로 읽을 수 없고, 빼면 결과가 치우칩니다. 1956.5처럼 숫자만 남겨 주세요.")
    return scores
