"""The order log about a moving cut-off: what makes the features, what makes the outcome, and where the log ends."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.ticker import PercentFormatter

from helpers.data import data_file
from helpers.errors import InputError
from helpers.plots.marks import Box, Dots, Handle, Line, Mark, Text
from helpers.plots.style import BASELINE, MODEL, POSITIVE, SELECTED
from helpers.sliders.frames import Frames, Overlays
from helpers.sliders.widget import Slider

ORIGIN = pd.Timestamp("2011-01-01")  # x is days from here
CUTOFFS = [day for day in pd.date_range(ORIGIN, "2011-12-01") if day.day in (1, 11, 21)]
SHOWN = 8


def timeline(horizon: int = 30) -> Slider:
    """orders.csv에서 기준일을 옮기며, 특성이 되는 주문과 그 뒤 horizon일의 정답이 되는 주문을 봅니다."""
    if horizon not in range(7, 91):
        raise InputError(f"horizon에는 7부터 90까지의 날수를 적어 주세요. 받은 값: {horizon!r}")
    horizon = int(horizon)
    log = pd.read_csv(data_file("orders.csv"), parse_dates=["ordered_at"], encoding="utf-8")
    orders = log[log["customer_id"].notna() & ~log["order_id"].str.startswith("C")]
    who, when = orders["customer_id"], (orders["ordered_at"] - ORIGIN).dt.days
    cuts, end = [(day - ORIGIN).days for day in CUTOFFS], when.max() + 1
    zones = [np.digitize(when, [cut, cut + horizon]) for cut in cuts]  # before, within the horizon, after
    bought = [who[zone == 0].drop_duplicates().isin(who[zone == 1]) for zone in zones]
    rates = np.array([each.mean() for each in bought])
    whole = np.array(cuts) + horizon <= end
    # Customers with few enough orders to tell apart, from the earliest to come to nearly the latest.
    few = who[who.map(who.value_counts()).between(3, 6)].unique()
    rows = [(who == customer).to_numpy() for customer in few[np.linspace(0, len(few) - 20, SHOWN).astype(int)]]

    def calendar(ax: Axes, right: float) -> None:
        ax.set_xticks(cuts[::9], [f"{day.month}월" for day in CUTOFFS[::9]])
        ax.set_xlim(when.min() - 10, right)

    def customers(ax: Axes) -> Overlays:
        edge = end + horizon
        ax.set(title="고객 여덟 명의 주문", ylim=(SHOWN - 0.5, -1.5))
        ax.set_yticks(range(SHOWN), [f"고객 {letter}" for letter in "ABCDEFGH"])
        calendar(ax, edge + 70)
        ax.grid(axis="y")
        ax.axvline(end, color=BASELINE, ls="--", lw=1.5)
        for x, key, color in [(0.1, "● 특성", MODEL), (0.42, "■ 정답", POSITIVE), (0.82, "· 쓰지 않음", BASELINE)]:
            ax.text(x, -0.19, key, color=color, ha="center", size=11, transform=ax.transAxes)
        ax.text(end - 3, -1, "기록의 끝(점선)", ha="right", va="center", size=9)
        ax.text(edge + 35, -1, "정답", ha="center", va="center", size=9)
        span = [-0.5, SHOWN - 0.5]
        for cut, zone_of, is_whole in zip(cuts, zones, whole, strict=True):
            marks: list[Mark] = [Handle(cut, span), Box([cut, cut + horizon], span, SELECTED, 0.4)]
            for y, row in enumerate(rows):
                used = zone_of if when[row].min() < cut else 2  # none of a newcomer's orders is used
                before, within, after = (when[row & (used == zone)] for zone in range(3))
                outcome = "제외" if before.empty else "1" if len(within) else "0" if is_whole else "?"
                marks += [Dots(before, y, MODEL, 9), Dots(within, y, POSITIVE, 10, square=True)]
                marks += [Dots(after, y, BASELINE, 4), Text(edge + 35, y, outcome, 13)]
            yield marks

    def rate(ax: Axes) -> Overlays:
        top = rates.max() * 1.25
        ax.set(title=f"{horizon}일 안에 다시 산 고객", xlabel="기준일", ylabel="비율", ylim=(0, top))
        ax.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
        calendar(ax, end + 10)
        ax.grid()
        ax.plot(cuts[: whole.sum()], rates[whole], color=MODEL)
        for i, cut in enumerate(cuts):
            marks: list[Mark] = [Handle(cut, [0, top], width=1)]
            if not whole[i]:  # drawn only on arrival: the lesson first asks what will happen here
                marks.append(Line(cuts[whole.sum() - 1 : i + 1], rates[whole.sum() - 1 : i + 1], BASELINE))
                marks.append(Text(cut - 10, top / 10, "기록이 모자람", 13, "right"))
            yield [*marks, Dots(cut, rates[i])]

    ticks = [f"{day.month}월 {day.day}일" for day in CUTOFFS]

    def sentence(i: int) -> str:
        before, within, after = np.bincount(zones[i], minlength=3)
        short = f" 다만 {horizon}일 가운데 {end - cuts[i]}일만 기록에 있어 정답을 다 알 수 없습니다."
        counted = (
            f"주문은 {ticks[i]} 앞에 {before:,}건, 예측 기간에 {within:,}건, 그 뒤에 {after:,}건입니다. "
            f"기존 고객 {len(bought[i]):,}명 가운데 {bought[i].sum():,}명({rates[i]:.1%})이 다시 샀습니다."
        )
        return counted if whole[i] else counted + short

    return Slider(Frames("기준일", cuts, ticks.index("10월 1일"), [customers, rate], sentence, ticks, opening=0))
