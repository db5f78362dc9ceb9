"""The numbers in the sliders of lessons 08-10, read from their frames and checked against scikit-learn and SciPy."""

import re

import numpy as np
import pytest
from scipy.special import expit, logit
from scipy.stats import binomtest
from sklearn import metrics

from clf_course.questions import bank
from clf_course.tutor.marking import Status, mark_number
from helpers import InputError, load_repurchase, load_soybean, sliders
from helpers.sliders.demos import simulations


def caption(html):
    return re.search("<p>(.*?)</p>", html)[1]


def texts(html):
    """What is written on each panel."""
    return [re.findall("<text[^>]*>(.*?)</text>", panel) for panel in re.findall("<svg.*?</svg>", html)]


def test_distortion_matches_scikit_learn():
    test = load_repurchase("test")
    y, score = test["repurchased"], test["score"]
    frames = sliders.distortion(y, score)._frames
    auc, profits = metrics.roc_auc_score(y, score), {}
    for weight, html in zip(frames.values, frames.html, strict=True):
        bent = expit(logit(score) + np.log(weight)).round(12)
        _, fp, _, tp = metrics.confusion_matrix(y, bent >= 0.1).ravel()
        profits[weight] = tp * 18_000 - fp * 2_000
        assert f"평균 점수는 {bent.mean():.1%}" in caption(html)
        assert f"브라이어 점수는 {metrics.brier_score_loss(y, bent):.4f}, AUC는 {auc:.3f}" in caption(html)
        assert f"{tp + fp:,}명에게 연락하면 이익은 {profits[weight]:,}원" in caption(html)
        assert texts(html)[1] == [f"AUC {auc:.3f}"]
    # What lesson 08 tells the reader to notice.
    assert frames.values[frames.start] == max(profits, key=profits.get) == 1
    assert profits[20] < 0 < profits[1 / 20] < profits[1] / 10


def test_distortion_keeps_certain_scores_and_one_at_the_threshold():
    frames = sliders.distortion([0, 0, 1, 1], [0, 0.09, 0.1, 1])._frames
    assert "2명에게 연락하면 이익은 36,000원" in caption(frames.html[frames.start])
    assert all("AUC는 1.000" in html and "nan" not in html for html in frames.html)


def test_sample_size_matches_scipy():
    frames = sliders.sample_size()._frames
    bought = np.random.default_rng(simulations.SEED).random((20, 3200)) < 0.3
    widths, misses = {}, {}
    for size, html in zip(frames.values, frames.html, strict=True):
        counts = bought[:, :size].sum(axis=1)
        ends = np.array([binomtest(int(count), size).proportion_ci(0.95, "wilson") for count in counts])
        widths[size], misses[size] = np.ptp(ends, axis=1).mean(), sum(not low <= 0.3 <= high for low, high in ends)
        assert f"{size:,}명씩 재면 점은 {counts.min() / size:.1%}부터 {counts.max() / size:.1%}까지" in caption(html)
        assert f"평균 {widths[size]:.1%}p이고, 20개 가운데 {20 - misses[size]}개" in caption(html)
        assert texts(html) == [["← 빗나감"] * misses[size], [f"{widths[size]:.1%}p"]]
    # What lesson 09 tells the reader to notice.
    assert widths[400] / widths[100] == pytest.approx(0.5, abs=0.02)
    assert sum(misses.values()) / (20 * len(misses)) == pytest.approx(0.05, abs=0.03)
    assert any(misses[size] for size in (800, 1600, 3200))


@pytest.mark.parametrize(
    ("total", "status", "said"),
    [(40, Status.RIGHT, "40명"), (100, Status.WRONG, "정밀도"), (2000, Status.WRONG, "전체")],
)
def test_the_intervals_written_out_in_the_marking_are_scipys(total, status, said):
    verdict = mark_number(bank.question("09-2"), tuple(binomtest(24, total).proportion_ci(method="wilson")))
    assert verdict.status == status and said in verdict.message


@pytest.mark.parametrize("column", ["predicted", "predicted_simple"])
def test_classes_match_scikit_learn(column):
    soy = load_soybean()
    y, predicted = soy["disease"], soy[column]
    names, frames = list(y.value_counts().index), sliders.classes(y, predicted)._frames
    whole = metrics.confusion_matrix(y, predicted, labels=names)
    folded = metrics.multilabel_confusion_matrix(y, predicted, labels=names)
    scores = np.transpose(
        metrics.precision_recall_fscore_support(y, predicted, labels=names, zero_division=np.nan, average=None)[:3]
    )
    for name, html, cells, values in zip(names, frames.html, folded, scores, strict=True):
        left, middle, right = texts(html)
        _, fp, fn, tp = cells.ravel()
        assert [int(text) for text in left if text.isdigit()] == list(whole.ravel())
        marked = [(tag, int(count)) for count, tag in zip(left, left[1:], strict=False) if not tag.isdigit()]
        assert [sum(count for tag, count in marked if tag == cell) for cell in ("FP", "FN", "TP")] == [fp, fn, tp]
        assert list(map(int, middle)) == list(cells.ravel())
        *shares, f1 = values
        assert right == [*("정의되지 않음" if np.isnan(share) else f"{share:.1%}" for share in shares), f"{f1:.3f}"]
        assert f"{name}. 실제 {tp + fn}건 가운데 {tp}건을 찾고 {fn}건을 놓쳤습니다" in caption(html)
        assert f"오경보는 {fp}건" in caption(html)


def test_classes_takes_numbers_and_a_class_that_is_only_predicted():
    frames = sliders.classes([2, 7, 7], np.array([2.0, 7.0, 5.0]))._frames
    assert frames.ticks[:2] == ["1. 7", "2. 2"]
    assert texts(frames.html[2])[2] == ["0.0%", "정의되지 않음", "0.000"]


@pytest.mark.parametrize(
    ("slider", "y_true", "other", "said"),
    [
        (sliders.distortion, [], [], "비어"),
        (sliders.distortion, [0, 0, 1, 1], [0.1, 0.2, 0.3], "3개"),
        (sliders.distortion, [0, 0, 1, 1], [0.1, 0.2, 0.3, 40], "확률"),
        (sliders.distortion, [0, 0, 1, 1], [0.1, 0.2, 0.3, np.nan], "NaN"),
        (sliders.distortion, [0, 0, 0, 0], [0.1, 0.2, 0.3, 0.4], "양성이 0개"),
        (sliders.beta, [0, 0], [0.1, 0.2], "양성이 0개"),
        (sliders.beta, ["예", "아니오"], [0.1, 0.2], "positive="),
        (sliders.classes, [], [], "비어"),
        (sliders.classes, ["가", "나"], ["가"], "1개"),
        (sliders.classes, ["가", None], ["가", "나"], "NaN"),
        (sliders.classes, ["가", "가"], ["가", "가"], "1가지"),
        (sliders.classes, [0, 1, 2] * 3, np.linspace(0.1, 0.9, 9), "12가지"),
        (sliders.classes, [0, 1, 2], np.eye(3), "한 줄"),
        (sliders.classes, [0, 1, 2], ["0", "1", "2"], "함께 나오는"),
    ],
)
def test_bad_arrays_are_explained(slider, y_true, other, said):
    with pytest.raises(InputError, match=said):
        slider(y_true, other)


@pytest.mark.parametrize("slider", [sliders.beta, sliders.distortion])
def test_word_labels(slider):
    score = [0.05, 0.2, 0.3, 0.8]
    words = slider(["이탈", "유지", "이탈", "유지"], score, positive="유지")
    assert words._frames.html == slider([0, 1, 0, 1], score)._frames.html


def test_distortion_follows_its_costs():
    cases = [0, 0, 1, 1], [0.1, 0.25, 0.2, 0.9]
    said = repr(sliders.distortion(*cases, contact_cost="5,000원", buyer_value=20_000))
    assert "0.25 이상인 2명에게 연락하면 이익은 10,000원입니다(연락 비용 5,000원, 구매자의 가치 20,000원 가정)" in said
    for costs, cause in (({"contact_cost": -1}, "음수"), ({"buyer_value": 0}, "커야")):
        with pytest.raises(InputError, match=cause):
            sliders.distortion(*cases, **costs)
