"""The numbers in every frame, and the widget's wiring, without a browser."""

import re

import matplotlib
import numpy as np
import pytest
import seaborn as sns
from hypothesis import example, given, settings
from samples import FAWCETT, SET_A, cases
from scipy.stats import norm
from sklearn import metrics

from helpers import InputError, explore, load_repurchase, plots, sliders
from helpers.inputs import as_cases
from helpers.sliders.panels import PANELS
from helpers.sliders.scene import Scene

COSTS = {"contact_cost": 2000, "buyer_value": 20000, "fp_cost": 1, "fn_cost": 9}
pytestmark = pytest.mark.filterwarnings("error::UserWarning", "error::RuntimeWarning")


def frames(slider):
    """(value, counts, caption) of each frame"""
    for html in slider._frames.html:
        counts = [int(count.replace(",", "")) for count in re.findall(r"data-name='[tf][np]'>([\d,]+)<", html)]
        yield float(re.search("data-threshold='(.*?)'", html)[1]), counts, re.search("<p>(.*)</p>", html)[1]


def shown(top, bottom, form):
    return format(top / bottom, form) if bottom else "정의되지 않음"


@settings(max_examples=4)
@given(cases)
@example((np.array(FAWCETT[0]), FAWCETT[1]))
@example((np.array([0, 0]), np.array([7.0, 7.0])))
@example((np.array([1, 0, 1]), np.array([1.0, 0.0, 0.3])))
def test_every_frame_agrees_with_scikit_learn(case):
    y, score = case
    every = list(frames(explore(y, score, panels=list(PANELS), **COSTS)))
    chosen = np.column_stack([score >= threshold for threshold, _, _ in every])
    matrices = metrics.multilabel_confusion_matrix(np.broadcast_to(y[:, None], chosen.shape), chosen)
    for (_, counts, caption), matrix in zip(every, matrices, strict=True):
        tn, fp, fn, tp = matrix.ravel()
        assert counts == [tn, fp, fn, tp]
        assert f"가운데 {tp + fp}명입니다. 그중 실제 양성은 {tp}명이고, 고르지 않아 놓친 양성은 {fn}명" in caption
        assert f"정밀도 {shown(tp, tp + fp, '.1%')}, 재현율 {shown(tp, tp + fn, '.1%')}," in caption
        assert f"F1 {shown(2 * tp, 2 * tp + fp + fn, '.3f')}" in caption
        assert f"FPR {shown(fp, fp + tn, '.1%')}" in caption
        assert f"이익 {tp * 18000 - fp * 2000:,}원(모두 고르면 {y.sum() * 20000 - len(y) * 2000:,}원" in caption
        assert f"오류 비용 {fp + 9 * fn}원(모두 고르면 {tn + fp}원, 아무도 안 고르면 {9 * y.sum()}원)" in caption
        if tp + fp and y.any():
            assert float(re.search(r"리프트 ([\d.]+)배", caption)[1]) == pytest.approx(
                tp / (tp + fp) / y.mean(), abs=0.0501
            )


@pytest.mark.parametrize(
    "score", [[1e-9, 2e-9, 3e-9], [0.99991, 0.99992, 1], [-3.21987, 0, 8], [1e9, 1e9 + 1, 1e9 + 2]]
)
@pytest.mark.parametrize("dtype", ["float64", "longdouble"])
def test_stepping_by_score_reaches_every_list(score, dtype):
    explorer = explore([0, 1, 1], np.array(score, dtype), panels=["matrix"], steps="quantile")
    assert {counts[1] + counts[3] for _, counts, _ in frames(explorer)} == {0, 1, 2, 3}


def test_where_it_starts():
    assert explore(*SET_A, panels="matrix")._slider.value == 0.5
    assert explore(*SET_A, threshold=0.137, panels="matrix")._slider.value == 0.137
    assert explore([0, 1, 1], [10, 35, 90], panels="matrix")._slider.value == 35


def test_a_threshold_from_arange_keeps_the_customer_on_it():
    assert "가운데 2명입니다" in repr(explore([0, 1, 1], [0.1, 0.3, 0.9], threshold=np.arange(0, 1, 0.1)[3]))


@pytest.mark.parametrize("split", ["validation", "test"])
@pytest.mark.parametrize("rows", [None, 1000])
def test_the_lessons_data_keeps_steps_of_a_hundredth(split, rows):
    customers = load_repurchase(split)[:rows]
    assert Scene(*as_cases(customers["repurchased"], customers["score"])).scale.stops == list(np.arange(101) / 100)


@pytest.mark.parametrize("spread", [0.7, 1.3, 2])
@pytest.mark.parametrize("dtype", ["float64", "float32"])
def test_with_rare_positives_the_stops_reach_the_peak_and_do_not_bunch(spread, dtype):
    rng = np.random.default_rng(0)
    score = rng.lognormal(0, spread, 200_000)
    score = (score * 0.003 / score.mean()).clip(max=1).astype(dtype)
    y = rng.random(len(score)) < score
    scale = Scene(y, score).scale
    gain = y * 20_000 - 100
    best = gain[np.argsort(-score)].cumsum().max()
    assert max(gain[score >= stop].sum() for stop in scale.stops) > 0.95 * best
    assert len(scale.stops) <= 102 and set(np.diff(scale.xs)) == {1}


def test_budget_mode_says_what_it_did_with_a_tie():
    captions = {k: text for k, _, text in frames(explore([1, 1, 0, 0], [9, 5, 5, 1], panels=["gains"], budget=2))}
    assert "4명 가운데 1명" in captions[2] and "동점 2명" in captions[2]
    assert "4명 가운데 3명" in captions[3] and "동점" not in captions[3]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"budget": 9}, "전체 명단 8명보다"),
        ({"budget": 1.5}, "정수"),
        ({"budget": 2, "threshold": 0.5}, "함께"),
        ({"contact_cost": -1}, "음수"),
        ({"buyer_value": "많이"}, "숫자로"),
        ({"fp_cost": float("nan")}, "숫자로"),
        ({"panels": ["profit"], "contact_cost": 1}, "buyer_value"),
        ({"panels": ["rok"]}, "'roc'"),
        ({"panels": []}, "'roc'"),
        ({"threshold": "반"}, "숫자"),
        ({"threshold": [0.1, 0.2]}, "0.2처럼 숫자로"),
        ({"threshold": True}, "0.2처럼 숫자로"),
        ({"panels": None}, "'roc'"),
        ({"panels": 3}, "'roc'"),
        ({"names": None}, "names"),
        ({"unit": None}, "단위"),
        ({"steps": 10}, "'quantile'"),
        ({"outlet": "pdf"}, "'html'"),
    ],
)
def test_bad_options(options, cause):
    with pytest.raises(InputError, match=cause):
        explore(*SET_A, **options)


def test_users_text_stays_text():
    page = explore(*SET_A, names=[r"$\x$", "</script><b>"], unit="<i>", outlet="page").to_html()
    assert "<b>" not in page and "<i>" not in page and page.count("</script>") == 2


def test_pictures_neither_use_nor_change_the_learners_theme(caplog):
    def draw():
        return plots.bars({"한글": -1.0}, title="빼기 −1 ✓", xlabel="값").png

    before = draw()
    with matplotlib.rc_context():
        sns.set_theme(style="darkgrid")
        theme = dict(matplotlib.rcParams.find_all("font|axes"))
        assert draw() == before
        assert dict(matplotlib.rcParams.find_all("font|axes")) == theme
    assert "findfont" not in caplog.text and "Glyph" not in caplog.text


def test_share_slider():
    for buyers, _, caption in frames(sliders.positive_share()):
        assert f"정확도는 {metrics.accuracy_score(np.arange(100) < buyers, [False] * 100):.0%}로" in caption
        assert ("보다 높습니다" in caption) == (buyers < 20)


def test_beta_slider():
    y, score = FAWCETT
    truth, lists = np.transpose([y] * 81), score[:, None] >= np.arange(10, 91) / 100
    for beta, _, caption in frames(sliders.beta(y, score)):
        best = metrics.fbeta_score(truth, lists, beta=beta, average=None).max()
        chosen = score >= float(re.search(r"임곗값은 ([\d.]+)입니다", caption)[1])
        assert metrics.fbeta_score(y, chosen, beta=beta) == pytest.approx(best)
        assert f"정밀도 {metrics.precision_score(y, chosen):.1%}" in caption


def test_separation_slider():
    bell = norm.ppf((np.arange(2000) + 0.5) / 2000)
    for gap, _, caption in frames(sliders.separation()):
        auc = metrics.roc_auc_score(np.repeat([0, 1], 2000), np.concatenate([bell, bell + gap]))
        assert float(re.search(r"AUC는 ([\d.]+)입니다", caption)[1]) == pytest.approx(auc, abs=0.001)
