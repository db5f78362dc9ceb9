"""The report as a reader meets it: its sentences, its tables, its pictures and its file."""

import errno
import re
from dataclasses import replace
from html import unescape

import numpy as np
import pandas as pd
import pytest
from samples import SET_A
from sklearn.metrics import confusion_matrix

from clf_course.campaign.reader.source import File
from clf_course.campaign.report import page as module
from clf_course.campaign.report.doubts import who_is_positive
from clf_course.campaign.report.evaluation import evaluate
from clf_course.campaign.report.recommend import Goal
from helpers import InputError, explore, make_report, read_predictions

RANDOM = np.random.default_rng(0)
SCORES = RANDOM.beta(1, 5, 2001).round(3)
LABELS = RANDOM.random(2001) < SCORES
NOISE = RANDOM.random(2001).round(3)
COSTS = {"contact_cost": 1000, "buyer_value": 5000}


def read(labels=LABELS, scores=SCORES, label="구매여부", columns=None, **options):
    ids = [f"KIM-{i}" for i in range(len(labels))]
    table = pd.DataFrame({"id": ids, label: labels, "score": scores, **(columns or {})})
    return read_predictions(File("예측.csv", table.to_csv(index=False).encode()), label=label, score="score", **options)


@pytest.fixture(autouse=True)
def _in_a_new_folder(request, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    if "drawn" not in request.fixturenames:  # drawing is nearly all of a report's time
        monkeypatch.setattr(module, "pictures", lambda *_: {})
        monkeypatch.setattr(module, "slider", lambda *_: "")


@pytest.fixture
def drawn():
    """Ask for this to keep the pictures and the slider."""


def source(report):
    return report.path.read_text(encoding="utf-8")


def section(report, name):
    html = re.search(f'id="{name}">(.*?)</{"div" if name == "advice" else "section"}>', source(report), re.S)[1]
    return " ".join(unescape(re.sub("<[^>]+>", " ", html)).split())


def test_every_table_agrees_with_a_filter_at_the_printed_threshold(drawn):
    report = make_report(read(), contact_cost="1,000원", buyer_value=5000)
    advice, html = section(report, "advice"), source(report)
    listed = float(re.match(r"점수가 (\S+) 이상인", advice)[1]) <= SCORES
    tn, fp, fn, tp = confusion_matrix(LABELS, listed).ravel()
    size, won = tp + fp, tp * 5000 - (tp + fp) * 1000
    counted = report.counted
    assert (counted.tp, counted.fp, counted.fn, counted.tn, counted.profit) == (tp, fp, fn, tn, won)
    assert (listed == (report.threshold <= SCORES)).all()
    assert f"{size}명(상위 {listed.mean():.1%})" in advice and f"구매 고객은 {tp}명, 이익은 {won:,}원" in advice
    assert f"TN {tn:,}명 FP {fp}명 실제 양성 FN {fn}명 TP {tp}명" in section(report, "matrix")
    for row in (f"이익 {won:,}원", f"정밀도 {tp / size:.1%}", f"재현율 {tp / (tp + fn):.1%}"):
        assert row in section(report, "result")
    assert f"F1 {2 * tp / (2 * tp + fp + fn):.3f} 정확도 {(tp + tn) / 2001:.1%}" in section(report, "metrics")
    assert f"{size}명 {tp}명 {won:,}원" in section(report, "comparison")
    assert f"2,001명 {tp + fn}명 {(tp + fn) * 5000 - 2001_000:,}원" in section(report, "comparison")
    assert f"{tp}명 × 5,000원 − {size}명 × 1,000원" in section(report, "use")
    assert "대조군" in advice and report.warnings == []
    assert html.index('id="result"') < html.index("ROC") < html.index('id="metrics"')
    assert "KIM-" not in html
    assert not re.search(r"https?:(?!//www.w3.org)|<link|src=.(?!data:)", html)


def test_the_forecast_is_the_count_less_its_luck():
    report = make_report(read(), **COSTS)
    expected, advice = report.expected, section(report, "advice")
    assert expected.low < expected.profit < report.counted.profit < expected.high
    assert f"{expected.profit:,.0f}원입니다(95% 구간 {expected.low:,} ~ {expected.high:,}원)" in advice
    luck = int(re.search(r"(\d+)명을 뺐습니다", section(report, "result"))[1])
    assert report.counted.profit - expected.profit == luck * 5000


@pytest.mark.parametrize("costs", [(1000, 5000), None])
def test_each_picture_has_its_dot_at_the_list(costs, drawn):
    found = evaluate(LABELS, SCORES, Goal(costs))
    tn, fp, fn, tp = confusion_matrix(LABELS, found.chosen.threshold <= SCORES).ravel()
    pictures = [picture._figure for picture in module.pictures(found, "양성").values()]
    recall, reached = tp / (tp + fn), tp * 5000 - (tp + fp) * 1000
    dots = [line.get_xydata()[0] for one in pictures for line in one.axes[0].lines if line.get_marker() == "o"]
    first = ((tp + fp) / 2001, reached if costs else recall)
    assert np.allclose(dots, [first, (fp / (fp + tn), recall), (recall, tp / (tp + fp))])


def test_row_order_changes_nothing(drawn):
    table = pd.DataFrame({"y": LABELS, "score": SCORES, "other": NOISE.round(1), "월": np.arange(2001) % 3})
    orders = table, table.sort_values(["y", "other"])
    files = (read_predictions(rows, label="y", score="score", compare="other", by="월") for rows in orders)
    first, second = (source(make_report(predictions, budget=300, **COSTS)) for predictions in files)
    assert first == second


@pytest.mark.parametrize(("buyer_value", "otherwise"), [(5000, "이익이 남지 않습니다"), (7000, "이익이 줄어듭니다")])
def test_the_summary_says_what_is_left_if_contact_moves_everyone_alike(buyer_value, otherwise):
    assert (LABELS.mean() * buyer_value > 1000) == ("줄어" in otherwise)
    report = make_report(read(), contact_cost=1000, buyer_value=buyer_value)
    assert f"누구에게나 같다면 이 명단은 {otherwise}" in repr(report)


@pytest.mark.parametrize("by", [None, "고객군"])
def test_a_segment_with_no_scores_is_named(by):
    is_new = np.arange(2001) < 400
    file = {"scores": np.where(is_new, np.nan, SCORES), "columns": {"고객군": np.where(is_new, "신규", "기존")}}
    lost = "'고객군' 열이 '신규'인 400행 가운데 400행이 빠집니다."
    with pytest.raises(InputError, match=lost):
        read(**file, by=by)
    assert make_report(read(**file, by=by, skip_invalid=True)).warnings == [
        f"점수나 결과가 없는 400행(20.0%)은 평가하지 못했습니다. {lost}"
    ]


def test_a_budget_is_to_be_carried_as_a_headcount():
    report = make_report(read(), budget=200)
    assert "200명을 넘지 않게" in section(report, "use") and "예산 초과" in section(report, "comparison")
    assert report.counted.profit is report.expected.profit is None


def test_min_recall_is_met_with_room_for_new_customers():
    report = make_report(read(), min_recall="80%")
    assert 83 <= float(re.search(r"재현율 (\S+)%", section(report, "result"))[1]) < 86
    assert make_report(read(), min_recall=1).counted.fn == 0 and "모든 행" in section(
        make_report(read(), min_recall=1), "use"
    )


def test_everyone_and_nobody_are_advised_in_words():
    assert "전체 2,001명에게 연락하기를" in repr(make_report(read(), contact_cost=0, buyer_value=9))
    report = make_report(read(), contact_cost=9, buyer_value=9)
    assert "아무에게도 연락하지 않기를" in section(report, "advice")
    assert (report.threshold, report.counted.profit, report.expected.high) == (np.inf, 0, 0)


@pytest.mark.parametrize(
    ("labels", "scores", "warning"),
    [
        (LABELS, NOISE, "낫다고 말하기 어렵습니다"),
        (LABELS, LABELS + NOISE / 2, "누수"),
        (LABELS, SCORES**0.5, f"점수의 평균은 {(SCORES**0.5).mean():.1%}, 실제 구매 고객은 {LABELS.mean():.1%}"),
        (*SET_A, "구간이 넓습니다"),
    ],
    ids=["useless", "perfect", "no probability", "few"],
)
def test_warnings(labels, scores, warning):
    report = make_report(read(labels, scores))
    assert all(warning in text for text in (" ".join(report.warnings), source(report), report._repr_html_()))


def test_tiny_files(drawn):
    assert make_report(read(*SET_A)).verdict == "unclear"
    report = make_report(read([1, 0, 0, 0], [0.5, 0.5, 0.5, 0.1]), budget=2)
    assert "0.667" in section(report, "metrics") and "예산 2명을 넘습니다" in repr(report)


def test_advice_is_firm_only_when_the_whole_interval_is_a_profit():
    reports = [make_report(read(), contact_cost=1000, buyer_value=value) for value in (900, 2000, 2200, 2400, 5000)]
    assert {report.verdict for report in reports} == {"nobody", "unclear", "contact"}
    for report in reports:
        lead = repr(report).splitlines()[0]
        assert (report.verdict == "contact") == (report.expected.low > 0) == ("에게 연락하기를 권합니다" in lead)
        if report.verdict == "unclear":
            assert "작게 먼저 시험" in lead and report.counted.tp > 0, "unclear keeps its list"
    assert "학습할 때 이 파일의 행을 쓰지 않았고" in section(reports[-1], "advice")


def test_a_file_with_a_control_group_is_asked_about_and_keeps_its_costs():
    predictions = read(columns={"그룹": np.where(NOISE < 0.2, "대조군", "연락")})
    with pytest.raises(InputError, match="(?s)'그룹' 열에 대조군.*group=False"):
        make_report(predictions, **COSTS)
    coded = read(columns={"상품": np.where(NOISE < 0.2, "CG", "TV")})
    assert make_report(predictions, **COSTS, group=False).expected == make_report(coded, **COSTS).expected


def test_a_score_is_reversed_only_if_its_whole_interval_is_below_a_half():
    with pytest.raises(InputError, match=r"(?s)lower_is_better=True.*lower_is_better=\.\.\.\)\nmake_report"):
        make_report(read(scores=1 - SCORES), **COSTS)
    assert {make_report(read(scores=noise)).verdict for noise in (NOISE, 1 - NOISE)} == {"unclear"}
    with pytest.raises(InputError, match=r'lower_is_better=\["B"\]'):
        make_report(read(columns={"B": 1 - SCORES}, compare="B"))
    assert make_report(read(columns={"B": 1 - SCORES}, compare="B", lower_is_better=["B"])).verdict == "contact"


def test_the_filter_for_grades_is_true_of_the_file(drawn):
    grades = 11 - np.ceil(SCORES * 10).clip(1)
    report = make_report(read(scores=grades, lower_is_better=True), **COSTS)
    cut, size = re.search(r"'score' 열이 (\d+) 이하인 행 만 남기면 (\S+)명", section(report, "use")).groups()
    assert (float(cut), size) == (report.threshold, f"{(grades <= float(cut)).sum():,}")
    assert "임곗값 -" not in source(report)


@pytest.mark.parametrize("buyer_value", [1500, 5000])
def test_the_filter_for_a_confidence_is_true_of_the_file(buyer_value):
    said, confidence = SCORES >= 0.4, np.where(SCORES >= 0.4, SCORES, 1 - SCORES).round(3)
    predictions = read(scores=confidence, columns={"pred": said}, predicted="pred")
    report = make_report(predictions, contact_cost=1000, buyer_value=buyer_value)
    use = section(report, "use")
    cut = float(re.search(r"'pred' 열이 음성인 행의 점수를.*'score' 열이 (\S+) 이상인 행 만", use)[1])
    listed = np.where(said, confidence, (1 - confidence).round(3)) >= cut
    assert "'1 − 점수'로" in section(report, "notes")
    assert f"남기면 {listed.sum():,}명이고, 그중 {LABELS[listed].sum()}명" in use


def test_a_balanced_file_is_asked_about_and_then_weighted():
    rows = np.concatenate([np.flatnonzero(LABELS)[:300], np.flatnonzero(~LABELS)[:300]])
    predictions = read(LABELS[rows], SCORES[rows])
    with pytest.raises(InputError, match="base_rate"):
        make_report(predictions, **COSTS)
    assert make_report(predictions, **COSTS, base_rate=False).expected.profit > 800_000
    assert make_report(predictions, **COSTS, base_rate=0.005).verdict != "contact"
    report = make_report(predictions, **COSTS, base_rate=LABELS.mean())
    counted, rate = report.counted, LABELS.mean()
    assert counted.profit == pytest.approx(
        600 * (rate * counted.tp / 300 * 4000 - (1 - rate) * counted.fp / 300 * 1000)
    )
    whole = make_report(read(), **COSTS).expected.profit * 600 / 2001
    assert report.expected.low < whole < report.expected.high and 'id="deciles"' not in source(report)


def test_both_scores_are_checked_by_segment_and_named():
    is_new = np.arange(2001) < 900
    columns = {"B사": np.where(is_new, SCORES[::-1], SCORES), "고객군": np.where(is_new, "신규", "기존")}
    report = make_report(read(columns=columns, compare="B사", by="고객군"), **COSTS)
    assert [warning for warning in report.warnings if "에서는" in warning] == [
        "'신규'에서는 'B사' 점수가 무작위로 고르는 것보다 낫다고 말할 수 없습니다."
    ]
    assert re.search("'score'의 명단.*이상, AUC.*'B사'의 명단.*모두에게 연락", section(report, "comparison"))
    assert re.search("'score'의 명단.*신규 900명.*'B사'의 명단.*신규 ※ 900명", section(report, "segments"))


@pytest.mark.parametrize(
    ("goal", "gap"), [(COSTS, "예상 이익의 차이"), ({"budget": 300}, "구매 고객 수의 차이"), ({}, "AUC의 차이")]
)
def test_which_of_two_scores_is_better(goal, gap):
    def verdict(first, second):
        return section(make_report(read(scores=first, columns={"B": second}, compare="B"), **goal), "advice")

    assert f"'score' 쪽이 'B'보다 낫습니다. {gap}" in verdict(SCORES, NOISE)
    assert f"'B' 쪽이 'score'보다 낫습니다. {gap}" in verdict(NOISE, SCORES)
    assert "알 수 없습니다" in verdict(SCORES, SCORES + NOISE / 100)


def test_a_segment_where_the_score_is_chance_is_named():
    is_new = np.arange(2001) < 900
    scores = np.where(is_new, SCORES[::-1], SCORES)
    report = make_report(read(scores=scores, columns={"고객군": np.where(is_new, "신규", "기존")}, by="고객군"))
    assert [warning for warning in report.warnings if "'신규'에서는" in warning and "기존" not in warning]
    assert "신규 ※ 900명" in section(report, "segments")


def test_segments_that_are_really_customers_go_unnamed():
    report = make_report(read(columns={"이름": [f"LEE-{k}" for k in range(2001)]}, by="이름"))
    assert "LEE-" not in source(report) and "그 밖 2,001명" in section(report, "segments")


def test_churn_has_its_own_words_and_a_share_saved():
    predictions = read(label="이탈여부")
    report = make_report(predictions, contact_cost=1000, buyer_value=50_000, save_rate=0.07)
    counted = report.counted
    assert counted.profit == counted.tp * 3500 - (counted.tp + counted.fp) * 1000 > 0
    assert "이탈 고객의 7%가 남으며, 남은 1명의 가치는 50,000원" in repr(report) and "구매" not in source(report)
    with pytest.raises(InputError, match="save_rate"):
        make_report(predictions, **COSTS)
    assert "이탈 고객" not in repr(make_report(predictions, **COSTS, churn=False))
    assert make_report(predictions, **COSTS, save_rate=0).threshold == np.inf


@pytest.mark.parametrize(
    ("label", "positive", "who"),
    [
        ("Churn", "Yes", "이탈 고객"),
        ("이탈여부", "○", "이탈 고객"),
        ("상태", "해지", "이탈 고객"),
        ("이탈여부", "잔존", "양성"),
        ("이탈여부", "0", "양성"),
        ("not_churned", "1", "양성"),
        ("구매여부", "미구매", "양성"),
        ("converted", "True", "구매 고객"),
        ("환불여부", "1", "양성"),
    ],
)
def test_who_the_positives_are(label, positive, who):
    predictions = read(*SET_A)
    renamed = replace(predictions, positive=positive, origin=replace(predictions.origin, label=label))
    assert who_is_positive(renamed) == who


def test_scores_on_their_own_scale():
    predictions = read(SET_A[0], np.array(SET_A[1]) * 100 - 50)
    assert "점수가 -10 이상인 4명" in section(make_report(predictions), "advice")
    assert "임곗값 -15에서" in repr(explore(predictions.y_true, predictions.y_score))


def test_a_users_text_stays_text(drawn):
    content = "<i>결과,$점수$,<u>B,<em>{{군}}\n" + "<b>$a$,0.9,0.8,<em>x\n</script>,0.1,0.3,<em>y\n" * 2
    columns = {"label": "<i>결과", "score": "$점수$", "compare": "<u>B", "by": "<em>{{군}}"}
    report = make_report(
        read_predictions(File("<u>$name.csv", content.encode()), positive="<b>$a$", **columns), "a.html"
    )
    html = source(report)
    assert not re.search(r"<(i|u|em)>|<b>\$", html + report._repr_html_())
    assert html.count("</script>") == len(re.findall("<script[ >]", html))
    for text in ("&lt;u&gt;$name.csv", "&lt;b&gt;$a$", "&lt;i&gt;결과", "$점수$", "&lt;em&gt;{{군}}", "&lt;em&gt;x"):
        assert text in html


def test_nothing_is_overwritten_unasked(tmp_path):
    predictions, mine = read(*SET_A), tmp_path / "예측_report.html"
    mine.write_bytes(b"mine")
    with pytest.raises(InputError, match="overwrite=True"):
        make_report(predictions, mine)
    assert [make_report(predictions).path.name for _ in range(2)] == ["예측_report_2.html"] * 2
    assert mine.read_bytes() == b"mine"
    make_report(predictions, mine, overwrite=True)
    assert mine.read_bytes().startswith(b"<!doctype")


def test_a_failed_save_keeps_the_old_report(tmp_path, monkeypatch):
    def full_disk(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    old = tmp_path / "old.html"
    old.write_bytes(b"old")
    monkeypatch.setattr("os.fsync", full_disk)
    with pytest.raises(InputError, match="남은 공간"):
        make_report(read(*SET_A), old, overwrite=True)
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"old"]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"contact_cost": 1}, "함께 넣어"),
        ({"save_rate": 0.2}, "함께 넣어"),
        ({"contact_cost": -1, "buyer_value": 1}, "음수"),
        ({**COSTS, "save_rate": 20}, "save_rate"),
        ({"contact_cost": 1, "buyer_value": 1e308}, "너무 큽니다"),
        ({"base_rate": 2}, "base_rate"),
        ({"min_recall": 80}, "0.8"),
        ({"min_recall": 0}, "0보다"),
        ({"min_recall": 0.8, "budget": 3}, "하나만"),
        ({"budget": 9}, "8명보다"),
        ({"path": "예측.csv", "overwrite": True}, ".html로"),
        ({"path": 1000}, ".html로"),
        ({"path": "없는 폴더/a.html"}, "폴더"),
    ],
)
def test_bad_options(options, cause):
    with pytest.raises(InputError, match=cause):
        make_report(read(*SET_A), **options)
