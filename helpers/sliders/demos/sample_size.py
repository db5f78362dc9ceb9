"""Twenty simulated measurements of one known conversion rate, and their Wilson intervals, as the sample grows."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import PercentFormatter

from helpers.intervals import wilson
from helpers.plots.pen import Pen
from helpers.plots.style import BASELINE, INK, PRECISION
from helpers.sliders.frames import Draggable, Frames, Overlay, make_frames

SIZES = [25 * 2**step for step in range(8)]
RATE, REPEATS, SEED = 0.3, 20, 0


def sample_size_frames() -> Frames:
    # A larger sample extends the smaller one, so each row settles down instead of jumping about.
    bought = np.random.default_rng(SEED).random((REPEATS, SIZES[-1])) < RATE
    intervals = np.array([[wilson(row[:size].sum(), size) for row in bought] for size in SIZES])
    rates, lows, highs = np.moveaxis(intervals, -1, 0)  # each by size, then by repeat
    covered = (lows <= RATE) & (highs >= RATE)
    widths = (highs - lows).mean(axis=1) * 100  # in percentage points

    def repeats(ax: Axes) -> Overlay:
        ax.set(title=f"{REPEATS}번 잰 결과 (모의실험)", xlabel="전환율 (점선: 참값)", ylabel="회차")
        ax.set(xlim=(0, 0.9), ylim=(REPEATS + 1, 0), xticks=[0, RATE, 2 * RATE], yticks=[1, 5, 10, 15, 20])
        ax.xaxis.set_major_formatter(PercentFormatter(1))
        ax.axvline(RATE, color=BASELINE, ls="--", lw=1.5)

        def overlay(pen: Pen, i: int) -> None:
            for k, hit in enumerate(covered[i]):
                color = PRECISION if hit else INK
                pen.line([lows[i, k], highs[i, k]], [k + 1, k + 1], color, 2)
                pen.dots(rates[i, k], k + 1, color, 6)
                if not hit:
                    pen.text(0.9, k + 1, "← 빗나감", 11, "right")

        return overlay

    def narrowing(ax: Axes) -> Overlay:
        positions = range(len(SIZES))
        ax.plot(positions, widths, "o-", color=PRECISION, ms=4)
        ax.set(title="95% 신뢰구간의 평균 폭", xlabel="인원 (명, 한 칸에 두 배)", ylabel="폭 (%p)", ylim=(0, 40))
        ax.set_xticks(positions[::2], [f"{size:,}" for size in SIZES[::2]])
        ax.grid()

        def overlay(pen: Pen, i: int) -> None:
            pen.line([i, i], [0, 40], width=1)
            pen.dots(i, widths[i], INK, 13)
            if i < len(SIZES) - 2:
                pen.text(i + 0.2, widths[i] + 2.5, f"{widths[i]:.1f}%p", align="left")
            else:
                pen.text(i - 0.2, widths[i] + 6, f"{widths[i]:.1f}%p", align="right")

        return Draggable(overlay, positions)

    def sentence(i: int) -> str:
        lowest, *_, highest = sorted(rates[i])
        return (
            f"참값이 {RATE:.0%}인 명단을 {SIZES[i]:,}명씩 재면 점은 {lowest:.1%}부터 {highest:.1%}까지 "
            f"흩어집니다. 신뢰구간(가로선) 하나의 폭은 평균 {widths[i]:.1f}%p이고, "
            f"{REPEATS}개 가운데 {covered[i].sum()}개가 참값을 담았습니다."
        )

    ticks = [f"{size:,}명" for size in SIZES]
    return make_frames("표본 크기", SIZES, SIZES.index(100), [repeats, narrowing], sentence, ticks)
