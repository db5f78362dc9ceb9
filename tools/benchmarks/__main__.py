"""속도를 재서 표로 출력합니다. 비교하는 양쪽을 같은 실행에서 잽니다."""

import argparse
import io
import json
import subprocess
import sys
import timeit
import tracemalloc
from base64 import b64encode
from collections.abc import Callable
from functools import partial
from statistics import median

import matplotlib.pyplot as plt
import numpy as np
from ipywidgets import Widget
from nbformat import v4
from sklearn.metrics import precision_recall_curve

from helpers import explore, threshold_table

from ..lessons import execute, lesson_paths, read
from . import browser, campaign, classroom, cold_start, order_log, reader, report
from .baseline import cases, redraw


def _seconds(work: Callable[[], object], repeat: int = 7) -> float:
    return median(timeit.repeat(work, number=1, repeat=repeat))


def _explorer() -> list[tuple[str, str]]:
    rows = []
    for size in (5_000, 1_000_000):
        Widget.close_all()
        still = explore(*cases(size))._frames.still.png
        sent = len(json.dumps(Widget.get_manager_state(), ensure_ascii=False).encode()) + len(b64encode(still))
        rows.append((f"브라우저로 보내는 양, {size:,}행", f"{sent / 1000:.0f} kB"))
    y, score = cases(5_000)
    ours = _seconds(lambda: explore(y, score)._repr_mimebundle_())
    baseline = _seconds(lambda: redraw(y, score, 0.2).savefig(io.BytesIO(), bbox_inches="tight"))
    plt.close("all")
    return [*rows, ("탐색기 만들기, 5,000행", f"{ours * 1000:.0f} ms (다시 그리기 {ours / baseline:.1f}번)")]


def _table() -> list[tuple[str, str]]:
    y, score = cases(1_000_000)
    baseline, rows, peaks = _seconds(lambda: precision_recall_curve(y, score)), [], []
    for name, thresholds in (("101개", np.arange(101) / 100), ("전부", None)):
        ours = _seconds(partial(threshold_table, y, score, thresholds))
        rows.append(
            (
                f"threshold_table, 임곗값 {name}",
                f"{ours * 1000:.0f} ms 대 {baseline * 1000:.0f} ms ({baseline / ours:.1f}배)",
            )
        )
    for size in (100_000, 1_000_000):
        tracemalloc.start()
        threshold_table(y[:size], score[:size])
        peaks.append(f"{size:,}행 {tracemalloc.get_traced_memory()[1] / 1e6:.0f} MB")
        tracemalloc.stop()
    return [*rows, ("threshold_table의 최대 메모리", ", ".join(peaks))]


def _imports() -> list[tuple[str, str]]:
    codes = ["from helpers import check, explore, plots", "import pandas, matplotlib.pyplot, ipywidgets"]
    starts = [partial(subprocess.run, [sys.executable, "-c", code], check=True) for code in codes]
    alternating = [[_seconds(start, 1) for start in starts] for _ in range(9)]
    ours, baseline = np.median(alternating, axis=0)
    return [("helpers 불러오기", f"{ours:.2f}초 대 {baseline:.2f}초 ({ours / baseline:.2f}배)")]


def _run_all() -> list[tuple[str, str]]:
    imports = v4.new_notebook(cells=[v4.new_code_cell("import pandas, seaborn, sklearn")])
    baseline = _seconds(lambda: execute(imports), 3)
    times = {path.stem: _seconds(partial(execute, read(path)), 1) for path in lesson_paths()}
    slowest = max(times, key=times.__getitem__)
    return [
        (
            f"모두 실행, 가장 느린 강의({slowest})",
            f"{times[slowest]:.1f}초 대 {baseline:.1f}초 ({times[slowest] / baseline:.1f}배)",
        )
    ]


_PARTS = {
    "browser": browser.measure,
    "explorer": _explorer,
    "table": _table,
    "lessons": _run_all,
    "imports": _imports,
    "start": cold_start.measure,
    "campaign": campaign.measure,
    "orders": order_log.measure,
    "reader": reader.measure,
    "classroom": classroom.measure,
    "report": report.measure,
    "advice": report.measure_advice,
}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python start.py benchmark", description=__doc__)
    parser.add_argument("--only", choices=_PARTS, help="한 부분만 잽니다")
    only = parser.parse_args().only
    plt.switch_backend("agg")
    for name in [only] if only else _PARTS:
        for label, figure in _PARTS[name]():
            print(f"| {label} | {figure} |", flush=True)


if __name__ == "__main__":
    main()
