"""Days, as shops write them: 2026-04-01, 2026. 4. 1. 오후 3:05, 2026년 4월 1일, 20260401."""

import pandas as pd

from .table import Table

_YEAR_FIRST = r"^\s*((?:19|20)\d\d)(?:\s*[-./년]\s*(\d\d?)\s*[-./월]\s*(\d\d?)|(\d\d)(\d\d)(?:\d{6})?)(?!\d)"
_IN_ANOTHER_ORDER = r"\s*\d\d?([-./])\d\d?\1\d\d(?:\d\d)?(?!\d)"


def days(cells: pd.Series) -> pd.Series:
    """NaT where a cell is no date with its year first: 01/02/26 could be any of three days."""
    codes, texts = pd.factorize(cells.to_numpy())
    parts = pd.Series(texts, dtype=object).str.extract(_YEAR_FIRST).astype(float)
    digits = parts[0] * 10_000 + parts[1].fillna(parts[3]) * 100 + parts[2].fillna(parts[4])
    parsed = pd.to_datetime(digits.fillna(0).astype(int).astype(str), format="%Y%m%d", errors="coerce")
    return pd.Series(parsed.to_numpy()[codes], cells.index)


def date_columns(table: Table) -> list[str]:
    def holds_dates(name: str) -> bool:
        cells = table.sample(name)[lambda sample: sample != ""]
        if not len(cells) or cells.str.fullmatch(r"\d{8,}[-_]\w+").any():  # an order's number begins with its day
            return False
        return bool((days(cells).notna() | cells.str.match(_IN_ANOTHER_ORDER)).mean() > 0.8)

    return list(filter(holds_dates, table.header))
