"""Days, as shops write them: 2026-04-01, 2026. 4. 1. 오후 3:05, 26년 4월 1일, 20260401, 4/1/2026, Apr 1, 2026."""

import numpy as np
import pandas as pd

from . import headers
from .headers import is_on, key
from .table import Table

_APART = r"^\s*(\d{1,4})\s*[-./년]\s*(\d\d?)\s*[-./월]\s*(\d{1,4})(?!\d)"
_TOGETHER = r"^\s*(20\d\d|19\d\d|\d\d(?=\d{4}$))(\d\d)(\d\d)(?:\d{4}|\d{6})?(?!\d)"
_MONTH_NAME = r"(?i).*\b(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\b.*\d"
_ORDERS = ((0, 1, 2), (2, 0, 1), (2, 1, 0))  # where the year, the month and the day stand


def _assembled(parts: pd.DataFrame, year: int, month: int, day: int) -> pd.Series:
    years = parts[year].where(parts[year] > 99, parts[year] + 2000)
    digits = (years * 10_000 + parts[month] * 100 + parts[day]).where((parts[month] <= 12) & (parts[day] <= 31))
    return pd.to_datetime(digits.fillna(0).astype(int).astype(str), format="%Y%m%d", errors="coerce")


def _by_month_name(cells: pd.Series) -> pd.Series:
    return pd.to_datetime(cells, format="mixed", errors="coerce", utc=True).dt.tz_localize(None).dt.normalize()


def readings(cells: pd.Series) -> list[pd.Series]:
    """Each way to read the cells as days, NaT where it fails: 01/02/26 has three. Those that read most are kept."""
    if cells.head(20).str.match(_MONTH_NAME).any():
        return [_by_month_name(cells)]
    # Without their minutes, a million moments are a few thousand different texts.
    codes, written = pd.factorize(np.array([cell.partition(":")[0] for cell in cells.to_numpy()], dtype=object))
    texts = pd.Series(written, dtype=object)
    apart, together = (texts.str.extract(pattern).astype(float) for pattern in (_APART, _TOGETHER))
    found = [*(_assembled(apart, *order) for order in _ORDERS), _assembled(together, 0, 1, 2)]
    if headers.ABOUT_A_DATE.search(key(cells.name)):  # Excel's own count of days
        serial = pd.to_numeric(texts, errors="coerce").floordiv(1)
        found.append(pd.to_datetime(serial.where(serial.between(36_000, 60_000)), unit="D", origin="1899-12-30"))
    most = max(days.notna().sum() for days in found)
    return [pd.Series(days.to_numpy()[codes], cells.index) for days in found if days.notna().sum() == most]


def time_of_day(cells: pd.Series) -> pd.Series:
    """How long after midnight: 15:05, 오후 3:05 or 3:05:09 PM. NaT where a cell has no time."""
    clock = cells.astype(object).str.extract(r"(\d\d?):(\d\d)(?::(\d\d))?").astype(float)
    is_morning, is_afternoon = (cells.astype(object).str.contains(word, case=False) for word in ("오전|am", "오후|pm"))
    hours = clock[0].mask(is_morning | is_afternoon, clock[0] % 12 + 12 * is_afternoon)
    return pd.to_timedelta(3_600 * hours + 60 * clock[1] + clock[2].fillna(0), unit="s")


def date_columns(table: Table) -> list[str]:
    """By their values or, since a date that can't be read must still be asked about, by their header."""

    def holds_dates(name: str) -> bool:
        cells = table.sample(name)[lambda sample: sample != ""]
        if not len(cells) or headers.ABOUT_A_CODE.search(key(name)) or is_on(name, headers.BYSTANDERS):
            return False
        if headers.ABOUT_A_DATE.search(key(name)) and cells.str.contains(r"\d").all():
            return True
        looks_like_a_number = cells.str.fullmatch(r"\d{6}|\d{8,}[-_]\w+").any()  # an amount, or an order's number
        return not looks_like_a_number and bool(readings(cells)[0].notna().mean() > 0.8)

    return list(filter(holds_dates, table.header))
