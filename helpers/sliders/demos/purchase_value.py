"""One measured campaign, and the verdict on it, as the assumed profit of a purchase moves."""

from dataclasses import replace

import numpy as np
from matplotlib.axes import Axes

from helpers.errors import InputError
from helpers.experiment import ExperimentInMoney
from helpers.plots.marks import Box, Dots, Handle, Mark, Text
from helpers.plots.style import BASELINE, MODEL, short_won
from helpers.sliders.frames import Frames, Overlays
from helpers.sliders.widget import Slider

TWENTIETHS = range(5, 31)  # of the assumed value
_VERDICTS = {"gain": "벌었다", "loss": "잃었다", "unclear": "아직 모른다"}


def purchase_value(result: object) -> Slider:
    """campaign_result의 결과를 받아, 구매 한 건의 이익을 바꾸며 증분 이익과 판정을 봅니다."""
    if (measured := getattr(result, "experiment", None)) is None:
        raise InputError("result에는 campaign_result가 돌려준 값을 넣어 주세요.")
    label = "붙잡은 고객의 가치" if measured.churn else "구매 한 건의 이익"
    unit, assumed = "원", measured.purchase_value
    if isinstance(measured, ExperimentInMoney):
        label, unit, assumed = "마진율", "%", round(100 * measured.margin, 9)
    steps = [step for step in TWENTIETHS if unit == "원" or assumed * step / 20 <= 100]
    values = [assumed * step / 20 for step in steps]
    ticks = [f"{value:,.0f}원" if unit == "원" else f"{value:.4g}%" for value in values]
    cases = [replace(measured, purchase_value=measured.purchase_value * step / 20) for step in steps]
    profits, lows, highs = np.transpose([case.profit for case in cases])

    def parts(ax: Axes) -> Overlays:
        names = ["더 들어온 돈", "할인", "연락 비용"]
        sums = np.array([(case.gross, case.discounts, case.contact_costs) for case in cases])
        bottom, top = min(sums.min(), 0), max(sums.max(), 1)
        ax.set(title="들어온 돈과 나간 돈 (원)", xlim=(-0.6, 2.6), ylim=(bottom, top + 0.15 * (top - bottom)))
        ax.set_xticks(range(len(names)), names)
        ax.locator_params("y", nbins=5, steps=[1, 2, 5, 10])
        ax.yaxis.set_major_formatter(short_won)
        for amounts in sums:
            marks: list[Mark] = []
            for x, amount in enumerate(amounts):
                shown = f"{amount / 10_000:z,.0f}만" if top - bottom >= 10**6 and amount else f"{amount:z,.0f}"
                marks.append(Box([x - 0.3, x + 0.3], [0, amount], BASELINE if x else MODEL))
                marks.append(Text(x, max(amount, 0) + 0.06 * (top - bottom), shown, 13))
            yield marks

    def profit(ax: Axes) -> Overlays:
        ax.fill_between(values, lows, highs, color=MODEL, alpha=0.2, lw=0)
        ax.plot(values, profits, color=MODEL)
        ax.axhline(0, color=BASELINE, ls="--", lw=1.5)
        bottom, top = ax.get_ylim()
        ax.set(title="증분 이익과 95% 구간 (원)", xlabel=f"{label} ({unit}, 가정)")
        ax.set_ylim(bottom, top + 0.15 * (top - bottom))
        ax.locator_params(nbins=5, steps=[1, 2, 5, 10])
        for axis in (ax.xaxis, ax.yaxis):
            axis.set_major_formatter(short_won)
        for value, case in zip(values, cases, strict=True):
            earned, low, high = case.profit
            verdict = Text(values[0], top + 0.06 * (top - bottom), f"판정: {_VERDICTS[case.verdict]}", 17, "left")
            yield [Handle(value, [low, high], width=3), Dots(value, earned), verdict]

    def sentence(i: int) -> str:
        value, low, high = (f"{amount:z,.0f}원" for amount in cases[i].profit)
        return f"{label}: {ticks[i]}. 증분 이익은 {value}({low} ~ {high})입니다. 판정: {_VERDICTS[cases[i].verdict]}."

    return Slider(Frames(label, values, steps.index(20), [parts, profit], sentence, ticks))
