"""Who a row is about. Ids stay exactly as they were written."""

import re
from collections.abc import Iterable

import numpy as np
import pandas as pd

from .inquiry import Inquiry, refuse
from .rows import joined
from .table import FEW_KINDS, Table

EXPORT_AGAIN = "ID 열을 텍스트 형식으로 다시 내보내 주세요. pandas로 열 때는 dtype=str을 적습니다."
_FORMULA_ERROR = re.compile(r"\0(#N/A|#[^\0]+[!?])(?=\0)")
_SCIENTIFIC = re.compile(r"\0(\d(?:\.\d+)?[eE]\+\d+)(?=\0)")


def read_ids(column: pd.Series, *, exact: bool = True) -> pd.Series:
    """Without the spaces around them, and blank for a formula's error. `exact` refuses one that Excel has rounded."""
    text = joined(column)
    if len(text.split(maxsplit=1)) > 1:
        column = column.str.strip()
        text = joined(column)
    if exact and "+" in text and (rounded := _SCIENTIFIC.findall(text)):
        refuse(column, column.isin(rounded), f"숫자로 저장되어 뒷자리를 믿을 수 없습니다. {EXPORT_AGAIN}")
    errors = _FORMULA_ERROR.findall(text) if "#" in text else []
    return column.mask(column.isin(errors), "") if errors else column


def require_ids(ids: pd.Series) -> None:
    refuse(ids, ids.to_numpy() == "", "#N/A 같은 오류도 빈칸으로 봅니다. ID를 채우거나 그 행을 지워 주세요.")


def repeats(ids: pd.Series) -> bool:
    """Sorting hashes is much cheaper than counting, and rules repeats out in the usual case."""
    hashes = np.sort(np.fromiter(map(hash, ids.to_numpy()), np.int64, len(ids)))
    return bool((hashes[1:] == hashes[:-1]).any() and ids[ids != ""].duplicated().any())


def could_be_ids(table: Table, columns: Iterable[str]) -> list[str]:
    """Those with many different values, none of them a fraction."""

    def fits(name: str) -> bool:
        kinds, numbers = table.kinds(name), table.numbers(name)
        is_varied = kinds is None or 2 * len(kinds) > len(table.frame) or len(kinds) == FEW_KINDS
        return is_varied and not (numbers[np.abs(numbers) < 10**5] % 1).any()  # 1000000.1700000001 is GA4's

    return list(filter(fits, columns))


def merge_copies(
    ids: pd.Series, facts: pd.DataFrame, inquiry: Inquiry, within: pd.Series | None = None
) -> tuple[pd.Index, pd.Index]:
    """The rows that only repeat an earlier one; and the rows of the first id, if any, whose `facts` disagree."""
    if not repeats(ids):
        return ids.index[:0], ids.index[:0]
    people = ids if within is None else ids + "\0" + within
    is_copy = pd.concat([people.to_frame(), facts], axis=1, ignore_index=True).duplicated() & (ids != "")
    rest = people[~is_copy & (ids != "")]
    if is_copy.any():
        inquiry.notes.append(f"'{ids.name}' 열의 ID와 내용이 앞과 같은 {is_copy.sum():,}행은 한 사람으로 세었습니다.")
    return ids.index[is_copy], rest.index[rest.isin(rest[rest.duplicated()].head(1))]
