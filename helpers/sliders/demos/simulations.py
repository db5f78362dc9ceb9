"""Twenty simulated measurements of one known truth, and their intervals, as a sample or a control group grows.

A larger group extends the smaller one, so each row settles down instead of jumping about.
"""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import PercentFormatter

from helpers.experiment import Group, newcombe, power_of
from helpers.intervals import wilson
from helpers.plots.marks import Dots, Handle, Line, Mark, Text
from helpers.plots.style import BASELINE, INK, MODEL, PRECISION
from helpers.sliders.frames import Frames, Overlays
from helpers.sliders.widget import Slider

REPEATS, SEED = 20, 0
RATE = 0.3
BASE, UPLIFT, CONTACTED, FEWER = 0.018, 0.004, 30_000, 5_000


def _row_for_each_repeat(ax: Axes, truth: float) -> None:
    ax.set(ylabel="회차", ylim=(REPEATS + 1, 0), yticks=[1, 5, 10, 15, 20])
    ax.axvline(truth, color=BASELINE, ls="--", lw=1.5)


def sample_size() -> Slider:
    """전환율이 30%인 가상의 명단을 몇 명씩 재는지 바꾸며 95% 윌슨 신뢰구간을 봅니다."""
    sizes = [25 * 2**step for step in range(8)]
    bought = np.random.default_rng(SEED).random((REPEATS, sizes[-1])) < RATE
    intervals = np.array([[wilson(row[:size].sum(), size) for row in bought] for size in sizes])
    rates, lows, highs = np.moveaxis(intervals, -1, 0)  # each by size, then by repeat
    covered = (lows <= RATE) & (highs >= RATE)
    widths = (highs - lows).mean(axis=1) * 100  # in percentage points

    def repeats(ax: Axes) -> Overlays:
        ax.set(title=f"{REPEATS}번 잰 결과 (모의실험)", xlabel="전환율 (점선: 참값)")
        ax.set(xlim=(0, 0.9), xticks=[0, RATE, 2 * RATE])
        ax.xaxis.set_major_formatter(PercentFormatter(1))
        _row_for_each_repeat(ax, RATE)
        for measured in intervals:
            marks: list[Mark] = []
            for row, (rate, low, high) in enumerate(measured, 1):
                color = PRECISION if low <= RATE <= high else INK
                marks += [Line([low, high], row, color), Dots(rate, row, color, 6)]
                if not low <= RATE <= high:
                    marks.append(Text(0.9, row, "← 빗나감", 11, "right"))
            yield marks

    def narrowing(ax: Axes) -> Overlays:
        ax.plot(widths, "o-", color=PRECISION, ms=4)
        ax.set(title="95% 신뢰구간의 평균 폭", xlabel="인원 (명, 한 칸에 두 배)", ylabel="폭 (%p)", ylim=(0, 40))
        ax.set_xticks(range(0, len(sizes), 2), [f"{size:,}" for size in sizes[::2]])
        ax.grid()
        for x, width in enumerate(widths):
            if x < len(sizes) - 2:
                label = Text(x + 0.2, width + 2.5, f"{width:.1f}%p", align="left")
            else:
                label = Text(x - 0.2, width + 6, f"{width:.1f}%p", align="right")
            yield [Handle(x, [0, 40], width=1), Dots(x, width, size=13), label]

    def sentence(i: int) -> str:
        return (
            f"참값이 {RATE:.0%}인 명단을 {sizes[i]:,}명씩 재면 점은 {min(rates[i]):.1%}부터 {max(rates[i]):.1%}까지 "
            f"흩어집니다. 신뢰구간(가로선) 하나의 폭은 평균 {widths[i]:.1f}%p이고, "
            f"{REPEATS}개 가운데 {covered[i].sum()}개가 참값을 담았습니다."
        )

    ticks = [f"{size:,}명" for size in sizes]
    return Slider(Frames("표본 크기", sizes, sizes.index(100), [repeats, narrowing], sentence, ticks))


def control_size() -> Slider:
    """전환율이 1.8%에서 2.2%로 오르는 가상의 실험에서, 대조군의 크기를 바꾸며 증분의 구간과 검정력을 봅니다."""
    sizes = [500 * 2**step for step in range(9)]
    lot = np.random.RandomState(SEED)
    sent = [Group(hits, CONTACTED) for hits in lot.binomial(CONTACTED, BASE + UPLIFT, REPEATS)]
    held = lot.binomial(np.diff(sizes, prepend=0), BASE, (REPEATS, len(sizes))).cumsum(axis=1)
    uplifts = [
        [newcombe(sent[k], Group(held[k, i], size), corrected=False) for k in range(REPEATS)]
        for i, size in enumerate(sizes)
    ]
    points = 100 * np.array(uplifts)  # percentage points
    powers = {people: [power_of(BASE, UPLIFT, people, size) for size in sizes] for people in (CONTACTED, FEWER)}

    def repeats(ax: Axes) -> Overlays:
        right = points.max() + 0.7
        ax.set(title=f"{REPEATS}번의 모의실험", xlabel="증분 (%p, 점선: 참값)", xlim=(points.min() - 0.2, right))
        ax.axvline(0, color=INK, lw=1)
        _row_for_each_repeat(ax, UPLIFT * 100)
        for measured in points:
            marks: list[Mark] = []
            for row, (uplift, low, high) in enumerate(measured, 1):
                color, width = (MODEL, 3) if low > 0 else ("#b0b0b0", 2)
                marks += [Line([low, high], row, color, width), Dots(uplift, row, color, 7)]
                if low > 0:
                    marks.append(Text(right, row, "✓", 12, "right"))
            yield marks

    def power(ax: Axes) -> Overlays:
        places = range(len(sizes))
        for (people, curve), look in zip(powers.items(), ("-", "--"), strict=True):
            ax.plot(places, curve, look, color=MODEL, label=f"실험군 {people:,}명")
        ax.axhline(0.8, color=BASELINE, ls=":", lw=1.5)
        ax.set(title="검정력", xlabel="대조군 (명, 한 칸에 두 배)", ylim=(0, 1.3), yticks=[0, 0.2, 0.4, 0.6, 0.8, 1])
        ax.set_xticks(places[1::3], [f"{size:,}" for size in sizes[1::3]])
        ax.yaxis.set_major_formatter(PercentFormatter(1))
        ax.legend(loc="upper left", borderaxespad=0, labelspacing=0.2)
        for x, with_fewer, with_all in zip(places, powers[FEWER], powers[CONTACTED], strict=True):
            yield [Handle(x, [0, 1], width=1.5), Dots(x, with_fewer, MODEL, 9), Dots(x, with_all, size=13)]

    def sentence(i: int) -> str:
        found = sum(uplift.low > 0 for uplift in uplifts[i])
        return (
            f"참값이 {BASE:.1%} 대 {BASE + UPLIFT:.1%}일 때 실험군 {CONTACTED:,}명, 대조군 {sizes[i]:,}명이면 검정력은 "
            f"{powers[CONTACTED][i]:.0%}입니다. 모의실험에서는 {REPEATS}번 가운데 {found}번 구간 전체가 0보다 "
            f"컸습니다(✓). 실험군이 {FEWER:,}명이면 검정력은 {powers[FEWER][i]:.0%}입니다."
        )

    ticks = [f"{size:,}명" for size in sizes]
    return Slider(Frames("대조군", sizes, sizes.index(1_000), [repeats, power], sentence, ticks))
