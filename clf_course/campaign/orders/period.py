"""The days that a log covers, and those that count. Where orders are missing, buyers look as if they had not bought."""

from typing import NamedTuple

import pandas as pd

from clf_course.campaign.reader.dates import readings
from clf_course.campaign.reader.inquiry import Doubt, Inquiry, refuse
from helpers.errors import InputError

_DAY = pd.Timedelta(days=1)
_FORTNIGHT, _BUSY = 14 * _DAY, 30  # so many orders in a fortnight are not followed by an empty one by chance
_LONG_WEEKEND, _LONGEST_LOG = 3 * _DAY, 3_653 * _DAY


class Period(NamedTuple):
    first: pd.Timestamp
    last: pd.Timestamp


def span(days: pd.Series) -> str:
    return f"{days.min():%Y-%m-%d} ~ {days.max():%Y-%m-%d}"


def given_period(inquiry: Inquiry) -> Period | None:
    if inquiry["period"] in (None, False):
        return None
    ends, *other_readings = readings(pd.Series(list(map(str, inquiry.each("period"))), dtype=object))
    if other_readings or len(ends) != 2 or ends.isna().any() or not ends.is_monotonic_increasing:
        raise InputError('period에는 ("2026-04-01", "2026-04-30")처럼 첫날을 먼저, 마지막 날을 나중에 적어 주세요.')
    return Period(*ends)


def ask_about_the_period(cells: pd.Series, file: str, inquiry: Inquiry) -> None:
    """Unless it is given, or the file holds a single day."""
    days, *other_readings = readings(cells[cells != ""])
    is_clear = not other_readings and days.notna().any()
    if inquiry["period"] is not None or (is_clear and days.nunique(dropna=False) == 1):
        return
    known = f"({span(days)})" if is_clear else ""
    doubt = f"'{file}'의 '{cells.name}' 열에 날짜가 있습니다{known}. 캠페인의 결과를 셀 기간은 언제인가요?"
    how = '첫날과 마지막 날을 period=("연-월-일", "연-월-일") 꼴로 적습니다.'
    inquiry.ask(Doubt("period", doubt, {"날짜를 가리지 않고 모두 세기": False}, how=how))


def days_in(cells: pd.Series, period: Period | None) -> pd.Series:
    """NaT where blank. 26.04.03 could be in 2003 too, but so read a log lasts for decades or misses the period."""
    ways, advice = readings(cells), "날짜를 2026-04-01처럼 네 자리 연도부터 적어 주세요."
    refuse(cells, ways[0].isna() & (cells != ""), advice)
    ways = [days for days in ways if days.max() - days.min() < _LONGEST_LOG] or ways
    if period:
        ways = [days for days in ways if days.between(*period).any()] or ways[:1]
    for other in ways[1:]:
        refuse(cells, (other != ways[0]) & (cells != ""), f"연, 월, 일의 순서를 알 수 없습니다. {advice}")
    return ways[0]


def require_no_gap(days: pd.Series, period: Period | None = None) -> None:
    first, last = period or (days.min(), days.max())
    daily = days.value_counts().sort_index()
    for before, after in zip(daily.index, daily.index[1:], strict=False):
        if after - before <= _FORTNIGHT or after <= first or before >= last:
            continue
        sides = daily.loc[before - _FORTNIGHT : before], daily.loc[after : after + _FORTNIGHT]
        if all(side.sum() >= _BUSY and len(side) >= 7 for side in sides):
            raise InputError(
                f"{before + _DAY:%Y-%m-%d}부터 {after - _DAY:%Y-%m-%d}까지 주문이 하나도 없습니다. "
                "나눠 받은 파일 하나가 빠졌는지 확인해 주세요. 가게가 쉬었다면 그 뒤의 기록만 넣어 주세요."
            )


def require_the_whole_period(days: pd.Series, period: Period) -> None:
    """A file that stops well short of the period lacks orders, if its own pace would have brought ten of them."""
    first, last = period
    if not days.between(first, last).any():
        raise InputError(f"그 기간에 든 행이 없습니다. 파일의 날짜는 {span(days)}입니다.")
    require_no_gap(days, period)
    missing = max(days.min() - first, last - days.max())
    a_day = len(days) / ((days.max() - days.min()).days + 1)
    if missing > _LONG_WEEKEND and a_day * missing.days >= 10:
        raise InputError(
            f"기간은 {first:%Y-%m-%d}부터 {last:%Y-%m-%d}까지인데 파일의 주문은 {span(days)}뿐입니다. "
            "기간 전체를 다시 내려받아 주세요. 정말 주문이 없었다면 period를 파일의 날짜에 맞춥니다."
        )


def require_a_full_end(days: pd.Series) -> None:
    """One reserved order would move "today", and shorten the last month without a word."""
    daily = days.value_counts().sort_index()
    usual = daily.median()
    last_usual, last = daily.index[daily >= usual / 4].max(), daily.index[-1]
    if usual > 4 and last - last_usual > _LONG_WEEKEND:
        raise InputError(
            f"하루에 {usual:,.0f}건쯤이던 주문이 {last_usual:%Y-%m-%d} 뒤로는 {last:%Y-%m-%d}까지 "
            f"모두 {daily[daily.index > last_usual].sum():,}건뿐입니다. "
            "예약 주문이거나 날짜가 틀린 행이라면 지우고, 덜 받은 파일이라면 다시 내려받아 주세요."
        )
