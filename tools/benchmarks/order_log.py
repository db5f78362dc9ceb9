"""Lesson 17's cells for one's own order log, on an invented export of half a million orders."""

import contextlib
import io
import tempfile
import time
from functools import cache
from typing import Any

import numpy as np
import pandas as pd

from tools.lessons import lesson_paths, read

ORDERS, IN_A_WORKBOOK = 500_000, 50_000


def export(orders: int) -> pd.DataFrame:
    """A year to 2026-03-31 as a Korean shop writes it: a row a product, a status, guests, ids with leading zeros."""
    random = np.random.default_rng(0)
    appetite = random.lognormal(size=orders // 6)
    customers = random.choice(len(appetite), orders, p=appetite / appetite.sum())
    guests = random.random(orders) < 0.1
    times = pd.Timestamp("2025-04-01") + pd.to_timedelta(np.sort(random.integers(365 * 24 * 60, size=orders)), "min")
    table = pd.DataFrame(
        {
            "주문번호": [f"2026{n:012}" for n in range(orders)],
            "주문일시": [
                f"{t.year}.{t.month}.{t.day} {'오전' if t.hour < 12 else '오후'} {t.hour % 12 or 12}:{t.minute:02}"
                for t in times
            ],
            "회원ID": ["" if guest else f"{n:07}" for n, guest in zip(customers, guests, strict=True)],
            "주문상태": random.choice(
                ["배송완료", "취소완료", "반품완료", "입금대기"], orders, p=[0.9, 0.05, 0.03, 0.02]
            ),
        }
    )
    rows = table.loc[table.index.repeat(random.choice([1, 1, 2], orders))].reset_index(drop=True)
    rows["상품명"] = random.choice(["수분 크림, 50ml", "똠얌 라면", "선물 포장"], len(rows))
    rows["결제금액"] = [f"{n * 1000:,}원" for n in random.integers(3, 90, len(rows))]
    return rows


@cache
def _cells() -> list[tuple[str, str]]:
    cells = read(lesson_paths(["17"])[0]).cells
    ours = [cell for cell in cells if cell.cell_type == "code" and cell.id.startswith(("functions", "my-"))]
    return [(cell.id, cell.source) for cell in ours]


def run_cells(**settings: object) -> str:
    """What the cells print in the current folder, with `settings` in place of those in the settings cell."""
    names: dict[str, Any] = {}
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        for name, source in _cells():
            exec(source, names)
            if name == "my-settings":
                names |= settings
    return printed.getvalue()


def _timed(file: str, orders: int, rows: int) -> tuple[str, str]:
    start = time.perf_counter()
    printed = run_cells(my_file=file)
    if "저장한 파일" not in printed:
        raise RuntimeError(printed)
    return f"17강, 주문 {orders:,}건({rows:,}행)의 {file}", f"{time.perf_counter() - start:.1f}초"


def measure() -> list[tuple[str, str]]:
    run_cells()  # a learner has imported everything by then
    large, small = export(ORDERS), export(IN_A_WORKBOOK)
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        large.to_csv("cp949.csv", index=False, encoding="cp949")
        large.to_csv("utf-8.csv", index=False, encoding="utf-8")
        small.to_excel("엑셀.xlsx", index=False)
        texts = [_timed(file, ORDERS, len(large)) for file in ("cp949.csv", "utf-8.csv")]
        return [*texts, _timed("엑셀.xlsx", IN_A_WORKBOOK, len(small))]
