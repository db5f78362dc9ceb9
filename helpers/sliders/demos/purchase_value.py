"""One measured uplift, and the verdict on it, as the assumed value of a purchase moves."""

from dataclasses import replace

import numpy as np
from matplotlib.axes import Axes

from helpers.experiment import Experiment
from helpers.plots.pen import Pen
from helpers.plots.style import BASELINE, INK, MODEL, short_won
from helpers.sliders.frames import Draggable, Frames, Overlay, make_frames

TWENTIETHS = range(5, 31)  # of the assumed value
_VERDICTS = {"gain": "벌었다", "loss": "잃었다", "unclear": "아직 모른다"}


def purchase_value_frames(measured: Experiment) -> Frames:
    values = [measured.purchase_value * step / 20 for step in TWENTIETHS]
    cases = [replace(measured, purchase_value=value) for value in values]
    profits = np.array([case.profit for case in cases])
    label = "붙잡은 고객의 가치" if measured.churn else "구매 한 건의 이익"

    def profit(ax: Axes) -> Overlay:
        ax.fill_between(values, profits[:, 1], profits[:, 2], color=MODEL, alpha=0.2, lw=0)
        ax.plot(values, profits[:, 0], color=MODEL)
        ax.axhline(0, color=BASELINE, ls="--", lw=1.5)
        ax.set(title="증분 이익과 95% 구간 (원)", xlabel=f"{label} (원, 가정)")
        ax.locator_params(nbins=5, steps=[1, 2, 5, 10])
        for axis in (ax.xaxis, ax.yaxis):
            axis.set_major_formatter(short_won)

        def overlay(pen: Pen, i: int) -> None:
            pen.line([values[i]] * 2, profits[i, 1:], INK, 3)
            pen.dots(values[i], profits[i, 0], INK, 12)

        return Draggable(overlay, values)

    def uplift(ax: Axes) -> Overlay:
        value, low, high = 100 * np.array(measured.uplift)
        bars = [100 * case.break_even for case in cases]
        ax.plot([low, high], [0.4, 0.4], "|-", color=MODEL, ms=12, mew=2)
        ax.plot(value, 0.4, "o", color=MODEL, ms=9)
        ax.update_datalim([(x, 0) for x in (0, *bars)])
        ax.set(title="증분과 손익분기", xlabel="증분과 95% 구간 (%p)", ylim=(0, 1), yticks=[], xmargin=0.08)
        ax.spines["left"].set_visible(False)
        ax.autoscale_view(scaley=False)
        middle = float(np.mean(ax.get_xlim()))

        def overlay(pen: Pen, i: int) -> None:
            pen.line([bars[i]] * 2, [0, 0.65], INK, 2)
            pen.text(bars[i], 0.7, "손익분기", 13, "right" if bars[i] > middle else "left")
            pen.text(middle, 0.9, f"판정: {_VERDICTS[cases[i].verdict]}", 17)

        return Draggable(overlay, bars)

    def sentence(i: int) -> str:
        value, low, high = (f"{amount:z,.0f}원" for amount in profits[i])
        return (
            f"{label} {values[i]:,.0f}원을 가정하면 손익분기 증분은 {cases[i].break_even * 100:z.2f}%p, "
            f"증분 이익은 {value}({low} ~ {high})입니다. 판정: {_VERDICTS[cases[i].verdict]}."
        )

    ticks = [f"{value:,.0f}원" for value in values]
    return make_frames(label, values, TWENTIETHS.index(20), [profit, uplift], sentence, ticks)
