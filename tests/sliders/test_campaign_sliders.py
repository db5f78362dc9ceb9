"""What the control-size and purchase-value sliders draw, at every position."""

from types import SimpleNamespace

import numpy as np
import pytest
from drawn import moving_marks
from scipy.stats import norm

from helpers import InputError, sliders
from helpers.experiment import Experiment, ExperimentInMoney, Group, Spend


def of_kind(marks, kind):
    return [mark for mark in marks if mark.kind == kind]


@pytest.fixture(scope="module")
def control():
    return sliders.control_size()._frames


def test_the_dots_lie_on_the_two_power_curves(control):
    def power(sent, held):
        pooled = (0.022 * sent + 0.018 * held) / (sent + held)
        bar = norm.ppf(0.975) * np.sqrt(pooled * (1 - pooled) * (1 / sent + 1 / held))
        return norm.sf(bar, 0.004, np.sqrt(0.022 * 0.978 / sent + 0.018 * 0.982 / held))

    curves = {line.get_label(): line.get_ydata() for line in control.axes[1].lines}
    for i, size in enumerate(control.values):
        for dot, sent in zip(of_kind(moving_marks(control)[i][1], "dots"), (5_000, 30_000), strict=True):
            assert (*dot.x, *dot.y) == pytest.approx((i, power(sent, size)))
            assert curves[f"실험군 {sent:,}명"][i] == pytest.approx(power(sent, size))
    assert max(curves["실험군 5,000명"]) < 0.6
    for tick in control.axes[1].get_xticklabels():
        assert tick.get_text() == f"{control.values[tick.get_position()[0]]:,}"


def test_intervals_narrow_round_the_truth_and_those_above_zero_are_ticked(control):
    widths, (left, right) = [], control.axes[0].get_xlim()
    for (marks, _), html in zip(moving_marks(control), control.html, strict=True):
        ends = np.array([line.x for line in of_kind(marks, "line")])
        found = np.flatnonzero(ends[:, 0] > 0) + 1
        assert [tick.y[0] for tick in of_kind(marks, "text")] == found.tolist()
        assert f"20번 가운데 {len(found)}번" in html
        assert ((ends[:, 0] < 0.4) & (ends[:, 1] > 0.4)).sum() >= 17
        assert left < ends.min() and ends.max() < right
        widths.append(np.diff(ends).mean())
    assert widths == sorted(widths, reverse=True)


@pytest.mark.parametrize("churn", [False, True])
def test_the_value_moves_what_comes_in_but_not_what_goes_out(churn):
    groups = [Group(14, 70), Group(32, 80)] if churn else [Group(56, 70), Group(48, 80)]
    frames = sliders.purchase_value(SimpleNamespace(experiment=Experiment(*groups, 1_000, 20_000, churn)))._frames
    verdicts = []
    assert frames.values[frames.start] == 20_000
    for value, (parts, money) in zip(frames.values, moving_marks(frames), strict=True):
        (span,), (dot,) = of_kind(money, "line"), of_kind(money, "dots")
        assert (*dot.x, *dot.y) == pytest.approx((value, 70 * (0.2 * value - 1_000)), abs=1e-6)
        assert span.y == pytest.approx([70 * (end * value - 1_000) for end in (0.0428, 0.3422)], abs=110)
        heights = [max(box.y) for box in of_kind(parts, "box")]
        assert heights == pytest.approx([14 * value, 0, 70_000]) and max(heights) < frames.axes[0].get_ylim()[1]
        verdicts.append(of_kind(money, "text")[-1].text)
    assert verdicts == ["판정: 벌었다" if value > 1_000 / 0.0428 else "판정: 아직 모른다" for value in frames.values]
    assert len(set(verdicts)) == 2


def test_a_margin_slides_no_further_than_the_whole_price():
    spend = {"contacted_spend": Spend(0.8 * 9_000, 0.8 * 9_000**2), "control_spend": Spend(6_000, 0.6 * 10_000**2)}
    measured = ExperimentInMoney(Group(56, 70), Group(48, 80), 100, 0, discount=1_000, **spend).with_margin(0.8)
    frames = sliders.purchase_value(SimpleNamespace(experiment=measured))._frames
    assert (frames.values[frames.start], frames.values[-1]) == (80, 100)
    for percent, (parts, money) in zip(frames.values, moving_marks(frames), strict=True):
        assert [max(box.y) for box in of_kind(parts, "box")] == pytest.approx([1_400 * percent, 56_000, 7_000])
        assert of_kind(money, "dots")[0].y[0] == pytest.approx(1_400 * percent - 63_000)


def test_the_purchase_value_slider_wants_a_result():
    with pytest.raises(InputError, match="campaign_result"):
        sliders.purchase_value(20_000)
