"""The verdict on a campaign: counted rightly from files as they come, or refused aloud."""

import re
from pathlib import Path
from types import SimpleNamespace

import drawn
import numpy as np
import openpyxl
import pandas as pd
import pytest

from clf_course.campaign.campaign.wording import picture
from helpers import InputError, campaign_result, contact_list, load_donors

SAMPLE = Path(__file__).with_name("contact_list_v1.xlsx")  # 40 to contact and 20 held out, of ids 00000 to 00099
MONEY = {"contact_cost": 1_000, "purchase_value": 20_000}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    # Drawing takes most of the time, and has a test of its own.
    monkeypatch.setattr("clf_course.campaign.campaign.wording.picture", lambda _: SimpleNamespace(png=b""))


@pytest.fixture(scope="module")
def buyers():
    """Twenty of the contacted and four of the control group."""
    sheets = openpyxl.load_workbook(SAMPLE).worksheets
    return [cell.value for sheet, count in zip(sheets, (20, 4), strict=False) for cell in sheet["A"][1 : count + 1]]


def experiment(sent=(56, 70), held=(48, 80), names=("group", "bought"), groups=("연락", "대조군")):
    outcomes = np.concatenate([np.arange(size) < hits for hits, size in (sent, held)]).astype(int)
    return pd.DataFrame({names[0]: np.repeat(groups, [sent[1], held[1]]), names[1]: outcomes})


def counts(result):
    return *result._experiment.contacted, *result._experiment.control


def test_one_table_gives_newcombes_published_interval_and_its_money():
    result = campaign_result(experiment(), **MONEY)
    assert (result.uplift, result.low, result.high) == pytest.approx((0.2, 0.0524, 0.3339), abs=5e-5)
    expected = [70 * (uplift * 20_000 - 1_000) for uplift in (0.2, result.low, result.high)]
    assert [result.profit, result.profit_low, result.profit_high] == pytest.approx(expected)
    assert result.verdict == "gain"
    for shown in (repr(result), result.path.read_text(encoding="utf-8")):
        assert re.search("벌었습니다.*210,000원.*1,050,000원.*파일이면 6,667원.*파일이면 5,000원", shown, re.DOTALL)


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
    with pytest.raises(InputError, match="churn=True.*churn=False"):
        campaign_result(SAMPLE, buyers="해지자.csv", **MONEY)
    assert campaign_result(SAMPLE, buyers="해지자.csv", churn=True, **MONEY).verdict == "loss"


def test_the_stored_list_and_orders_with_repeats_guests_and_strangers(buyers):
    ids = [*buyers, buyers[0], "", "00001", "00002"]
    pd.DataFrame({"주문번호": range(len(ids)), "회원번호": ids, "주문결과": "완료"}).to_excel("주문.xlsx", index=False)
    result = campaign_result(SAMPLE, buyers="주문.xlsx", **MONEY)
    assert counts(result) == (20, 40, 4, 20)
    page = result.path.read_text(encoding="utf-8")
    assert "명단에 없는 구매자 2명" in page and "다시 나온 1행" in page and "ID가 빈 행 1개" in page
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
    listed = contact_list(pd.DataFrame({"id": ids, "score": 0.5}), budget=6, control=5, seed=0)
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
    made = contact_list(pd.DataFrame({"id": listed, "score": 0.5}), budget=2, control=1)
    with pytest.raises(InputError, match=message):
        campaign_result(made.path, buyers=written, **MONEY)


def test_a_stranger_with_a_long_id_like_ours_is_only_a_stranger():
    ids = [f"12345678901234567{n}" for n in range(11, 15)]
    made = contact_list(pd.DataFrame({"id": ids, "score": 0.5}), budget=2, control=2)
    assert "없는 구매자 1명" in repr(campaign_result(made, buyers=[ids[0], "1234567890123450000"], **MONEY))


def test_coupon_users_alone_draw_a_warning(buyers):
    assert "주의: 대조군에 구매자가 한 명도 없습니다" in repr(campaign_result(SAMPLE, buyers=buyers[:20], **MONEY))


def test_no_control_group_no_verdict():
    made = contact_list(pd.DataFrame({"id": list("abc"), "score": 0.5}), budget=2)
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
        (experiment(groups=("A", "B")), {}, 'control="A" 또는 control="B"'),
        (experiment(groups=(1, 0)), {}, 'control="1" 또는 control="0"'),
        (experiment(), {"control": 3_000}, "어느 쪽이 대조군"),
        (experiment().assign(group=["a", "b", "대조군"] * 50), {}, "3가지"),
        (experiment().assign(group=["a", None, "대조군"] * 50), {}, "빈 행"),
        (experiment().assign(고객ID=[*range(149), 0]), {}, "같은 ID"),
        (experiment().replace({"bought": {0: "가", 1: "나"}}), {}, "산 쪽"),
        (experiment().assign(bought=[1, 0, None] * 50), {}, "빈칸.*파일을 고쳐"),
        (experiment(), {"purchase_value": 0}, "0보다 커야"),
        (experiment(), {"contact_cost": -1}, "음수"),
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


@pytest.mark.parametrize("churn, bar, side", [(False, 0.05, "오른쪽"), (True, -0.05, "왼쪽")])
def test_the_picture_shows_the_interval_and_break_even(churn, bar, side):
    figure = picture(campaign_result(experiment(), churn=churn, **MONEY)._experiment)
    assert drawn.intervals(figure) == {"증분": pytest.approx((0.2, 0.0524, 0.3339), abs=5e-5)}
    assert drawn.line(figure, f"손익분기 {bar:+.2%}p").get_xdata()[0] == bar
    assert side in drawn.axes(figure).get_xlabel()


def test_the_first_buyer_of_a_file_without_a_header_is_counted():
    made = contact_list(pd.DataFrame({"id": ["가영", "나래", "다온", "라희"], "score": 0.5}), budget=2, control=2)
    Path("b.csv").write_text("가영\n나래\n다온\n", encoding="utf-8")
    sent, _, held, _ = counts(campaign_result(made, buyers="b.csv", **MONEY))
    assert sent + held == 3


def test_buyers_are_not_filtered_by_some_other_outcome(buyers):
    orders = pd.DataFrame({"고객ID": buyers, "클릭여부": [0, 1] * 12})
    with pytest.raises(InputError, match='label="클릭여부"'):
        campaign_result(SAMPLE, buyers=orders, **MONEY)
    assert counts(campaign_result(SAMPLE, buyers=orders, label="클릭여부", **MONEY)) == (10, 40, 2, 20)


def test_those_who_did_not_buy_are_not_taken_for_buyers(buyers):
    with pytest.raises(InputError, match="한 가지뿐입니다\\('미구매'\\)"):
        campaign_result(SAMPLE, buyers=pd.DataFrame({"고객ID": buyers, "구매여부": "미구매"}), **MONEY)


def test_row_numbers_are_not_joined_with_customer_numbers():
    made = contact_list(pd.DataFrame({"id": range(1, 9), "score": 0.5}), budget=4, control=4)
    with pytest.raises(InputError, match="고객 ID 열을 찾지 못했습니다"):
        campaign_result(made, buyers=pd.DataFrame({"순번": [1, 2], "이름": ["가영", "나래"]}), **MONEY)
