"""The verdict on a campaign: counted rightly from files as they come, or refused aloud."""

import re
from pathlib import Path
from types import SimpleNamespace

import drawn
import numpy as np
import openpyxl
import pandas as pd
import pytest

from clf_course.campaign.verdict.result import picture
from helpers import InputError, campaign_result, contact_list, load_donors
from tools.benchmarks.campaign import STRATA, false_gains, false_gains_by_strata

SAMPLE = Path(__file__).with_name("contact_list_v1.xlsx")  # 40 to contact and 20 held out, of ids 00000 to 00099
MONEY = {"contact_cost": 1_000, "purchase_value": 20_000}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    # Drawing takes most of the time, and has a test of its own.
    monkeypatch.setattr("clf_course.campaign.verdict.result.picture", lambda _: SimpleNamespace(png=b""))


@pytest.fixture(scope="module")
def buyers():
    """Twenty of the contacted and four of the control group."""
    sheets = openpyxl.load_workbook(SAMPLE).worksheets
    return [cell.value for sheet, count in zip(sheets, (20, 4), strict=False) for cell in sheet["A"][1 : count + 1]]


def experiment(sent=(56, 70), held=(48, 80), names=("group", "bought"), groups=("연락", "대조군")):
    outcomes = np.concatenate([np.arange(size) < hits for hits, size in (sent, held)]).astype(int)
    return pd.DataFrame({names[0]: np.repeat(groups, [sent[1], held[1]]), names[1]: outcomes})


def scored(ids):
    return pd.DataFrame({"id": ids, "score": np.linspace(0.1, 0.9, len(ids))})


def counts(result):
    return *result.experiment.contacted, *result.experiment.control


def test_one_table_gives_newcombes_published_interval_and_its_money():
    result = campaign_result(experiment(), **MONEY)
    assert (result.uplift, result.low, result.high) == pytest.approx((0.2, 0.0428, 0.3422), abs=5e-5)
    expected = [70 * (uplift * 20_000 - 1_000) for uplift in (0.2, result.low, result.high)]
    assert [result.profit, result.profit_low, result.profit_high] == pytest.approx(expected)
    assert result.verdict == "unclear", "break-even is 0.05"
    for shown in (repr(result), result.path.read_text(encoding="utf-8")):
        assert re.search("알 수 없습니다.*210,000원.*1,050,000원.*buyer_value=6667", shown, re.DOTALL)


@pytest.mark.parametrize(
    "cost, verdict, words",
    [(3_000, "unclear", r"연락 [\d,]+명과 대조군"), (4_000, "unclear", "거의 같아서"), (7_000, "loss", "잃었습니다")],
)
def test_the_verdict_is_against_break_even_and_not_zero(cost, verdict, words):
    result = campaign_result(experiment(), contact_cost=cost, purchase_value=20_000)
    assert result.low > 0 and result.verdict == verdict and re.search(words, repr(result))


def test_the_donor_experiment():
    result = campaign_result(load_donors(), group="offer", control=0, label="gave", contact_cost=0.1, purchase_value=45)
    assert counts(result) == (736, 33_396, 298, 16_687) and result.verdict == "unclear"


@pytest.mark.parametrize(
    "name, groups",
    [("treatment", (1, 0)), ("holdout", (0, 1)), ("발송여부", ("Y", "N")), ("구분", ("쿠폰", "Control"))],
)
def test_the_control_group_is_known_by_its_name(name, groups):
    assert counts(campaign_result(experiment(names=(name, "구매여부"), groups=groups), **MONEY)) == (56, 70, 48, 80)


@pytest.mark.parametrize("mark", ["-", "N/A"])
def test_the_control_option_that_is_offered_works(mark):
    table = experiment(groups=("쿠폰", mark))
    with pytest.raises(InputError, match=f'control="{mark}"'):
        campaign_result(table, **MONEY)
    assert counts(campaign_result(table, control=mark, **MONEY)) == (56, 70, 48, 80)


@pytest.mark.parametrize(
    "name, arguments",
    [("left", {"churn": True, "label": "left"}), ("이탈여부", {}), ("Attrition", {"label": "Attrition"})],
)
def test_against_churn_fewer_is_the_gain(name, arguments):
    result = campaign_result(experiment((150, 1_000), (250, 1_000), ("group", name)), **MONEY, **arguments)
    assert (result.uplift, result.profit, result.verdict) == (pytest.approx(-0.1), pytest.approx(1_000_000), "gain")
    assert "buyer_value=20000, save_rate=0.400" in repr(result)
    assert "구매" not in result.path.read_text(encoding="utf-8").split("<h1>")[1]


def test_a_hint_of_churn_gets_a_question(buyers):
    Path("해지자.csv").write_text("\n".join(buyers), encoding="utf-8")
    with pytest.raises(InputError, match="(?s)churn=True.*churn=False"):
        campaign_result(SAMPLE, buyers="해지자.csv", **MONEY)
    assert campaign_result(SAMPLE, buyers="해지자.csv", churn=True, **MONEY).verdict == "loss"


def test_the_stored_list_and_orders_with_repeats_guests_and_strangers(buyers):
    ids = [*buyers, buyers[0], "", "00001", "00002"]
    pd.DataFrame({"주문번호": range(len(ids)), "회원번호": ids, "주문결과": "완료"}).to_excel("주문.xlsx", index=False)
    result = campaign_result(SAMPLE, buyers="주문.xlsx", **MONEY)
    assert counts(result) == (20, 40, 4, 20)
    page = result.path.read_text(encoding="utf-8")
    assert "명단에 없는 구매자 2명" in page and "다시 나온 1건" in page and "비회원인 행 1개" in page
    assert not re.search(r"\b000\d\d\b|https?:", re.sub(r'"data:image.*?"', "", page))


@pytest.mark.parametrize("form", ["list", "series", "bare file", "everyone with an outcome"])
def test_buyers_in_any_form(buyers, form):
    Path("b.txt").write_text("\n".join(buyers), encoding="utf-8")
    everyone = pd.DataFrame({"고객ID": [f"{n:05d}" for n in range(100)]})
    given = {
        "list": buyers,
        "series": pd.Series(buyers),
        "bare file": "b.txt",
        "everyone with an outcome": everyone.assign(구매여부=everyone["고객ID"].isin(buyers)),
    }
    assert counts(campaign_result(SAMPLE, buyers=given[form], **MONEY)) == (20, 40, 4, 20)


def test_odd_ids_make_the_round_trip():
    ids = [
        "007",
        "7",
        "1234567890123456789",
        "=1+1",
        "+8210",
        "_x0041_",
        "a\tb",
        "<r>x</r>",
        "{=A1}",
        "http://a.b",
        "z",
    ]
    listed = contact_list(scored(ids), budget=6, control=5, seed=0)
    for source in (listed, listed.table):
        sent, _, held, _ = counts(campaign_result(source, buyers=ids[:-1], **MONEY))
        assert sent + held == len(ids) - 1


@pytest.mark.parametrize(
    "listed, written, message",
    [
        (["0012", "3456", "0078"], [12, 3456], "맨 앞의 0"),
        (["12", "3456", "78"], ["0012", "3456"], "표기만"),
        (["+821012", "3456", "+821078"], ["821012", "3456"], "표기만"),
        (["12", "3456", "78"], ["12.0", "3456"], "표기만"),
        (["ab12", "3456", "ab78"], ["AB12", "3456"], "표기만"),
        (["1234567890123456789", "3456", "78"], ["1234567890123450000", "3456"], "15자리"),
        (["1234567890123456789", "3456", "78"], ["1.23457E+18", "3456"], "뒷자리"),
        (["a", "b", "c"], ["x@y.z"], "하나도 없습니다"),
        (["a", "b", "c"], ["a", "b", "c"], "모든 사람"),
        (["a", "b", "c"], [], "비어 있습니다"),
        (["a", "b", "c"], None, "buyers="),
    ],
)
def test_buyers_that_cannot_be_matched_are_never_a_quiet_zero(listed, written, message):
    made = contact_list(scored(listed), budget=2, control=1)
    with pytest.raises(InputError, match=message):
        campaign_result(made.path, buyers=written, **MONEY)


def test_a_stranger_with_a_long_id_like_ours_is_only_a_stranger():
    ids = [f"12345678901234567{n}" for n in range(11, 15)]
    made = contact_list(scored(ids), budget=2, control=2)
    assert "없는 구매자 1명" in repr(campaign_result(made, buyers=[ids[0], "1234567890123450000"], **MONEY))


def test_coupon_users_alone_are_asked_about(buyers):
    with pytest.raises(InputError, match="대조군에 구매자가 한 명도 없습니다"):
        campaign_result(SAMPLE, buyers=buyers[:20], **MONEY)
    assert counts(campaign_result(SAMPLE, buyers=buyers[:20], blank="negative", **MONEY)) == (20, 40, 0, 20)


def test_no_control_group_no_verdict():
    made = contact_list(scored(list("abc")), budget=2)
    for source, given in [(made, ["a"]), (experiment()[:70], None), (experiment()[["bought"]], None)]:
        with pytest.raises(InputError, match="대조군이 없어 판정할 수 없습니다"):
            campaign_result(source, buyers=given, **MONEY)


def edited(change):
    book = openpyxl.load_workbook(SAMPLE)
    change(book)
    book.save("edited.xlsx")
    return "edited.xlsx"


def test_the_crm_team_may_sort_and_add_columns(buyers):
    def change(book):
        sheet = book["연락"]
        sheet["A2"], sheet["A3"] = sheet["A3"].value, sheet["A2"].value
        sheet.insert_cols(1)
        sheet["A1"], sheet["A2"] = "발송일", "1월 2일"

    assert counts(campaign_result(edited(change), buyers=buyers, **MONEY)) == (20, 40, 4, 20)


@pytest.mark.parametrize(
    "change, message",
    [
        (lambda book: book["연락"].delete_rows(5), "그때 40명, 지금 39명"),
        (lambda book: book["연락"].cell(2, 1, 99), "추첨한 때와 다릅니다"),
        (lambda book: book.remove(book["대조군(연락 금지)"]), "그때 20명, 지금 0명"),
        (lambda book: book.remove(book["기록"]), "'기록' 시트"),
        (lambda book: book["기록"].cell(2, 2, "2"), "더 새로운 판"),
    ],
)
def test_a_list_that_is_no_longer_the_one_drawn_is_refused(buyers, change, message):
    with pytest.raises(InputError, match=message):
        campaign_result(edited(change), buyers=buyers, **MONEY)


@pytest.mark.parametrize(
    "table, arguments, message",
    [
        (experiment(groups=("A", "B")), {}, '(?s)control="A".*control="B"'),
        (experiment(groups=(1, 0)), {}, '(?s)control="1".*control="0"'),
        (experiment(), {"control": 3_000}, "값이 없습니다"),
        (experiment().assign(group=["a", "b", "대조군"] * 50), {}, "3가지"),
        (experiment().assign(group=["a", None, "대조군"] * 50), {}, "빈 행"),
        (experiment().assign(고객ID=[*range(149), 0]), {}, "두 집단에 모두"),
        (experiment().replace({"bought": {0: "가", 1: "나"}}), {}, "positive="),
        (experiment().assign(bought=[1, 0, None] * 50), {}, "(?s)빈칸.*blank="),
        (experiment(), {"purchase_value": 0}, "0보다 커야"),
        (experiment(), {"contact_cost": -1}, "음수"),
        (experiment(), {"purchase_value": 1e308}, "너무 큽니다"),
        (experiment(), {"contact_cost": 10**400}, "숫자로"),
        (experiment(), {"purchase_value": 0, "churn": True}, "붙잡은 고객"),
        (experiment(), {"churn": "False"}, "따옴표 없이"),
    ],
)
def test_an_unclear_table_gets_a_question(table, arguments, message):
    with pytest.raises(InputError, match=message):
        campaign_result(table, **MONEY | arguments)


def test_users_text_stays_text_and_a_rerun_leaves_no_copies():
    table = experiment(groups=("쿠폰", "<script>"))
    first, again = (campaign_result(table, control="<script>", **MONEY) for _ in range(2))
    assert first.path == again.path
    assert "<script>" not in first.path.read_text(encoding="utf-8")


@pytest.mark.parametrize("churn, sign", [(False, 1), (True, -1)])
def test_the_picture_shows_the_profit_and_its_interval(churn, sign):
    figure = picture(campaign_result(experiment(), churn=churn, **MONEY).experiment)
    value, *ends = (70 * (sign * uplift * 20_000 - 1_000) for uplift in (0.2, 0.0428, 0.3422))
    assert drawn.intervals(figure) == {"증분 이익": pytest.approx((value, *sorted(ends)), abs=70)}
    assert drawn.line(figure, "본전").get_xdata()[0] == 0


def test_the_first_buyer_of_a_file_without_a_header_is_counted():
    made = contact_list(scored(["가영", "나래", "다온", "라희"]), budget=2, control=2)
    Path("b.csv").write_text("가영\n나래\n다온\n", encoding="utf-8")
    sent, _, held, _ = counts(campaign_result(made, buyers="b.csv", **MONEY))
    assert sent + held == 3


def test_buyers_are_not_filtered_by_some_other_outcome(buyers):
    orders = pd.DataFrame({"고객ID": buyers, "클릭여부": [0, 1] * 12})
    with pytest.raises(InputError, match="(?s)'클릭여부' 열.*label=False"):
        campaign_result(SAMPLE, buyers=orders, **MONEY)
    assert counts(campaign_result(SAMPLE, buyers=orders, label="클릭여부", **MONEY)) == (10, 40, 2, 20)


def test_those_who_did_not_buy_are_not_taken_for_buyers(buyers):
    with pytest.raises(InputError, match="한 가지뿐입니다\\('미구매'\\)"):
        campaign_result(SAMPLE, buyers=pd.DataFrame({"고객ID": buyers, "구매여부": "미구매"}), **MONEY)


def test_row_numbers_are_not_joined_with_customer_numbers():
    made = contact_list(scored(range(1, 9)), budget=4, control=4)
    with pytest.raises(InputError, match="어느 열이 고객 ID"):
        campaign_result(made, buyers=pd.DataFrame({"순번": [1, 2], "이름": ["가영", "나래"]}), **MONEY)


def raw_orders(buyers, status="주문상태", day="2027-04-{:02} 15:05"):
    """The buyers' April orders, among cancelled ones and March's from everyone else on the list."""
    others = [person for sheet in openpyxl.load_workbook(SAMPLE).worksheets[:2] for person, _ in list(sheet.values)[1:]]
    others = [person for person in others if person not in buyers]
    rows = [(person, day.format((1, 30)[n % 2]), "완료") for n, person in enumerate([*buyers, buyers[0]])]
    rows += [(person, day.format(9), "취소") for person in others[::2]]
    rows += [(person, day.replace("4", "3", 1).format(31), "완료") for person in others[1::2]]
    return pd.DataFrame(rows, columns=["고객ID", "언제", status])


@pytest.mark.parametrize("day", ["2027-04-{:02} 23:59", "2027. 4. {}. 오후 3:05", "2027년 4월 {}일", "202704{:02}"])
@pytest.mark.parametrize("status", ["주문상태", "st"])
def test_a_raw_order_export(buyers, day, status):
    raw_orders(buyers, status, day).to_csv("주문.csv", index=False, encoding="cp949")
    with pytest.raises(
        InputError, match=r"(?s)2가지.*'취소'.*2027-03-31 ~ 2027-04-30.*exclude=\.\.\., period=\.\.\.\)$"
    ):
        campaign_result(SAMPLE, buyers="주문.csv", **MONEY)
    answers = {"period": ("2027-04-01", "2027-04-30"), "exclude": {status: ["취소"]}}
    result = campaign_result(SAMPLE, buyers="주문.csv", **answers, **MONEY)
    assert counts(result) == (20, 40, 4, 20)
    assert "주문.csv&#39;에서 &#39;언제&#39; 열이 2027-04-01부터 2027-04-30까지" in result.path.read_text(
        encoding="utf-8"
    )


@pytest.mark.parametrize(
    ("answers", "message"),
    [
        ({"exclude": {"주문상태": ["취소됨"]}}, "있는 값은 '완료', '취소'"),
        ({"exclude": {"주문상태": ["취", "완료"]}}, "'취' 값이 없습니다"),
        ({"exclude": {"주문상태": ["취소", "반품"]}}, "'반품' 값이 없습니다"),
        ({"period": ("2025-04-01", "2025-04-30")}, "그 기간에 든 행이 없습니다"),
        ({"period": ("2027-04-30", "2027-04-01")}, "첫날을 먼저"),
        ({"exclude": ["취소"]}, "열과 뺄 값"),
    ],
)
def test_a_mistyped_period_or_status_is_never_a_quiet_count(buyers, answers, message):
    with pytest.raises(InputError, match=message):
        campaign_result(SAMPLE, buyers=raw_orders(buyers), **{"period": False, "exclude": {}} | answers, **MONEY)


APRIL = ("2027-04-01", "2027-04-30")


@pytest.mark.parametrize(
    "form", ["%y%m%d", "%Y%m%d1015", "%y년 %m월 %d일", "%y.%m.%d", "%m/%d/%Y", "%b %d, %Y", "%d-%b-%y", "serial"]
)
def test_other_ways_to_write_a_day(buyers, form):
    orders = raw_orders(buyers).query("주문상태 == '완료'").drop(columns="주문상태")
    days = pd.to_datetime(orders.pop("언제"))
    orders["주문일"] = (days - pd.Timestamp("1899-12-30")).dt.days if form == "serial" else days.dt.strftime(form)
    with pytest.raises(InputError, match="period="):
        campaign_result(SAMPLE, buyers=orders, **MONEY)
    assert counts(campaign_result(SAMPLE, buyers=orders, period=APRIL, **MONEY)) == (20, 40, 4, 20)


def test_a_date_that_could_mean_two_days_of_the_period_is_refused(buyers):
    orders = pd.DataFrame({"고객ID": buyers, "날": ["04/05/2027", "05/04/2027"] * 12})
    with pytest.raises(InputError, match="순서를 알 수 없습니다"):
        campaign_result(SAMPLE, buyers=orders, period=APRIL, **MONEY)


@pytest.mark.parametrize(
    ("name", "kept", "cancelled", "answer"),
    [
        ("단계", [f"단계{n}" for n in range(15)], "취소완료", "취소완료"),
        ("코드", [100], 900, 900),
        ("취소일시", [""], "2027-04-03", "(값 있음)"),
        ("환불금액", ["0"], "35,000", "(값 있음)"),
        ("금액", range(1_000, 1_024), 0, 0),
        ("변동", range(1_000, 1_024), "(35,000)", "음수"),
    ],
)
def test_other_ways_to_mark_a_cancellation(buyers, name, kept, cancelled, answer):
    others = [person for person in raw_orders(buyers)["고객ID"] if person not in buyers]
    marks = [*np.resize(list(kept), 24).tolist(), *[cancelled] * len(others)]
    orders = pd.DataFrame({"고객ID": [*buyers, *others, buyers[0]], name: [*marks, marks[0]]})
    with pytest.raises(InputError, match=f"(?s)'{name}' 열.*exclude="):
        campaign_result(SAMPLE, buyers=orders, **MONEY)
    answers = {"exclude": {name: answer}, "period": False, "amount": False}
    assert counts(campaign_result(SAMPLE, buyers=orders, **answers, **MONEY)) == (20, 40, 4, 20)


@pytest.mark.parametrize(
    ("table", "asked"),
    [
        (experiment(names=("group", "해약여부")), "churn=True"),
        (experiment(names=("group", "그것")), "churn=True"),
        (experiment(held=(0, 80)), "한 명도 없습니다"),
        (experiment().assign(상태=["취소", "완료"] * 75), "exclude="),
        (experiment().assign(구매일=lambda t: np.where(t["bought"], ["2027-02-01", "2027-04-01"] * 75, "")), "period="),
        (experiment().assign(발송여부=["Y", "N"] * 75), "group="),
        (experiment((1, 2), (1, 2)).assign(인원=[200, 800, 100, 900]), "합쳐 적은 표"),
    ],
)
def test_one_table_is_asked_about_too(table, asked):
    with pytest.raises(InputError, match=asked):
        campaign_result(table, **MONEY)


@pytest.mark.parametrize("name", ["첫구매여부", "재구매여부"])
def test_a_flag_on_an_order_is_not_whether_they_bought(buyers, name):
    orders = pd.DataFrame({"고객ID": [*buyers, buyers[0]], name: ["Y"] * 5 + ["N"] * 20})
    assert counts(campaign_result(SAMPLE, buyers=orders, **MONEY)) == (20, 40, 4, 20)


def test_an_order_cancelled_by_a_negative_row(buyers):
    orders = pd.DataFrame({"고객ID": [*buyers, buyers[0]], "금액": ["18,000원"] * 24 + ["-18,000원"]})
    for options in ({}, {"amount": False}, {"exclude": {"금액": "음수"}}):
        assert counts(campaign_result(SAMPLE, buyers=orders, **options, **MONEY)) == (19, 40, 4, 20)


@pytest.mark.parametrize("period", [("2026-04-01", "2026-04-30"), False])
def test_a_period_that_ended_before_the_list_was_drawn(buyers, period):
    orders = pd.DataFrame({"고객ID": buyers, "주문일": ["2026-04-01", "2026-04-30"] * 12})
    with pytest.raises(InputError, match="2026-12-26에 추첨했는데.*2026-04-30에 끝납니다"):
        campaign_result(SAMPLE, buyers=orders, period=period, **MONEY)


@pytest.mark.parametrize("name, values", [("visit", (1, 0)), ("방문일", ("2027-04-02", "2027-03-01")), ("열람", "YN")])
def test_what_the_campaign_caused_is_not_offered_to_divide_by(name, values):
    did = experiment((190, 800), (90, 200)).assign(**{name: values[0]})
    did_not = experiment((10, 200), (10, 800)).assign(**{name: values[1]})
    result = campaign_result(pd.concat([did, did_not]), label="bought", **MONEY)
    assert (counts(result), result.verdict) == ((200, 1_000, 100, 1_000), "gain")


def test_people_are_counted_and_not_rows():
    people = experiment((20, 100), (10, 100)).assign(token=[f"T{n}" for n in range(200)])
    log = pd.concat([people, *[people[:100].assign(bought=0)] * 2])
    with pytest.raises(InputError, match="(?s)'token' 열.*id=False"):
        campaign_result(log, **MONEY)
    assert counts(campaign_result(log, id="token", **MONEY)) == (20, 100, 10, 100)
    assert counts(campaign_result(log.rename(columns={"token": "user_id"}), **MONEY)) == (20, 100, 10, 100)


@pytest.mark.parametrize("weeks", [("1주", "2주"), ("2027-04-01 09:00", "2027-04-08 10:00")])
def test_a_split_that_changed_midway(weeks):
    table = pd.concat(
        [experiment((5, 100), (45, 900)).assign(때=weeks[0]), experiment((180, 900), (20, 100)).assign(때=weeks[1])]
    )
    with pytest.raises(InputError, match="(?s)'때' 열.*by=False"):
        campaign_result(table, **MONEY)
    result = campaign_result(table, by="때", **MONEY)
    assert (result.uplift, result.verdict) == (pytest.approx(0), "unclear")
    assert campaign_result(table, by=False, **MONEY).uplift == pytest.approx(0.12)
    even = pd.concat([experiment().assign(때=week) for week in weeks])
    assert counts(campaign_result(even, **MONEY)) == (112, 140, 96, 160)


def test_one_of_several_offers_and_a_group_column_of_an_unknown_name():
    table = pd.concat([experiment(), experiment(sent=(1, 50), groups=("우편", ""))[:50]])
    with pytest.raises(InputError, match='treated="우편"'):
        campaign_result(table, **MONEY)
    assert counts(campaign_result(table, treated="연락", **MONEY)) == (56, 70, 48, 80)
    unnamed = experiment(names=("화면", "bought"), groups=("새것", "옛것"))
    with pytest.raises(InputError, match=r"group=\.\.\., control=\.\.\.\)$"):
        campaign_result(unnamed, **MONEY)


def test_a_split_that_differs_from_the_plan():
    table = experiment((100, 700), (100, 1_000))
    assert "58.8%입니다. 계획한 비율과" in repr(campaign_result(table, **MONEY))
    assert campaign_result(table, planned=0.6, contact_cost=0, purchase_value=1).verdict == "gain"
    with pytest.raises(InputError, match="판정할 수 없습니다"):
        campaign_result(table, planned=0.5, **MONEY)


def test_errors_about_churn_speak_of_churn():
    for given in ([], ["모르는 사람"], None):
        with pytest.raises(InputError, match="이탈자") as caught:
            campaign_result(SAMPLE, buyers=given, churn=True, **MONEY)
        assert "구매" not in str(caught.value)


@pytest.mark.parametrize(
    "design", [(0.0005, 10_000, 200), (0.01, 10_000, 200), (0.002, 20, 3_000), (0.3, 40, 20), (0.05, 500, 500)]
)
def test_no_effect_is_called_a_gain_at_most_one_time_in_forty(design):
    assert false_gains(*design) <= 0.025


@pytest.mark.slow
@pytest.mark.parametrize("case", STRATA)
def test_so_too_within_strata(case):
    assert false_gains_by_strata(*case, repeats=1_500) <= 0.025


def test_exclude_takes_nobody_out_of_a_group():
    table = experiment().assign(지역=["서울", "부산"] * 75)
    with pytest.raises(InputError, match="집단에서 뺄 사람은 파일에서 지워"):
        campaign_result(table, exclude={"지역": "부산"}, **MONEY)


def test_a_failed_lookup_is_no_group():
    table = experiment()
    table.loc[4, "group"] = "#N/A"
    with pytest.raises(InputError, match=r"'#N/A' 같은 행이 1개\(5행\).*집단을 채워"):
        campaign_result(table, **MONEY, treated="연락")


def test_a_forgotten_cost_is_named_in_korean():
    with pytest.raises(InputError, match="연락 비용"):
        campaign_result(experiment(), purchase_value=20_000)


def test_the_page_explains_the_next_value_only_where_it_gives_one():
    for sent, has_one in (((56, 70), True), ((20, 70), False)):
        page = campaign_result(experiment(sent), **MONEY).path.read_text(encoding="utf-8")
        assert ("buyer_value=" in page, "다음에 쓸 값" in page) == (has_one, has_one)
