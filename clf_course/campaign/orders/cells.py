"""The ids and amounts of an export. A cell that can be read in no way, or in two, stops the reading."""

import re
from collections.abc import Callable

import pandas as pd

from clf_course.campaign.reader.inquiry import refuse
from clf_course.campaign.reader.people import EXPORT_AGAIN, read_ids
from clf_course.campaign.reader.rows import joined

_AMOUNT = r"[-+]?(\d{1,3}(,\d{3})+|\d+)(\.\d+)?(e[-+]\d\d)?"


def for_each_text(cells: pd.Series, read: Callable[[pd.Series], pd.Series]) -> pd.Series:
    """A long column holds few different texts, so read each of them once."""
    codes, texts = pd.factorize(cells.to_numpy())
    values = read(pd.Series(texts, dtype=object))
    return pd.Series(values.to_numpy()[codes], cells.index, values.dtype, cells.name)


def amounts_in(cells: pd.Series) -> pd.Series:
    """NaN where a cell is no amount. An accountant writes (35,000) for a negative one."""

    def read(texts: pd.Series) -> pd.Series:
        plain = texts.str.replace(r"[원₩￦\\$£€\s]|KRW", "", regex=True).str.replace("−", "-")
        plain = plain.str.replace(r"^\((.*)\)$", r"-\1", regex=True)
        return plain.str.replace(",", "").where(plain.str.fullmatch(_AMOUNT)).astype(float)

    return for_each_text(cells, read)


def require_amounts(cells: pd.Series, amounts: pd.Series) -> None:
    first = cells.head(1_000)[lambda top: top != ""]
    if (is_dotted := first.str.fullmatch(r"\D*\d{1,3}\.\d00\D*")).mean() > 0.5:
        refuse(first, is_dotted, "점(.)이 천 단위인지 소수점인지 알 수 없습니다. 12000이나 12,000처럼 적어 주세요.")
    refuse(cells, amounts.isna() & ~cells.isin(["", "-"]), "금액을 18000처럼 숫자로 적어 주세요.")


def same_person(text: str) -> str:
    """E-mail addresses have no case, and ="0012" is how some shops keep Excel from dropping the zeros."""
    text = text[2:-1] if text.startswith('="') and text.endswith('"') else text
    return text.lower() if "@" in text else text


def exact_ids(cells: pd.Series) -> pd.Series:
    """Of customers or of orders. Ids that Excel has rounded would join strangers."""
    ids = read_ids(cells)
    sample = ids.iloc[:: max(len(ids) // 1_000, 1)].drop_duplicates()
    extra_digits = "".join(re.findall(r"\0\d{15}(\d+)(?=\0)", joined(sample)))
    if len(extra_digits) >= 4 and set(extra_digits) == {"0"}:
        refuse(ids, ids.str.len() > 15, f"엑셀은 숫자를 15자리까지만 기억하고 뒤를 0으로 바꿉니다. {EXPORT_AGAIN}")
    return ids


def customer_ids(rows: pd.DataFrame, column: str | None) -> pd.Series:
    """With no column, each row is a person, named by its number."""
    if not column:
        return rows.index.to_series().astype(str).astype(object)
    ids = exact_ids(rows[column])
    everything = joined(ids)
    if "*" in everything:
        advice = "가려진 ID로는 고객을 구별할 수 없습니다. 회원번호처럼 온전한 열을 id=에 적어 주세요."
        refuse(ids, ids.str.contains("*", regex=False), advice)
    return ids.map(same_person).astype(object) if "@" in everything or '="' in everything else ids
