"""The project's figures and claims; then its last cells, on invented exports as Korean shops write them."""

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from running import run, run_solved
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.metrics import roc_auc_score

from helpers import contact_list, data_file, read_predictions
from tools.benchmarks.order_log import export, run_cells

ORDERS = 3000
STATUS_COUNTS = ("취소완료", "반품완료", "입금대기")


def test_the_comparison_is_the_documented_one_and_tame_boosting_only_ties():
    names = run_solved("17").names
    X, y = names["X_valid"], names["y_valid"]
    assert names["aucs"] == pytest.approx({"규칙": 0.707, "로지스틱 회귀": 0.720, "부스팅": 0.696}, abs=0.0006)
    assert roc_auc_score(y, -X["recency"]) == pytest.approx(0.642, abs=0.0005)
    tame = HistGradientBoostingClassifier(max_depth=2).fit(names["X_train"], names["y_train"])
    assert roc_auc_score(y, tame.predict_proba(X)[:, 1]) == pytest.approx(0.72, abs=0.006)


def test_the_missed_buyers_and_the_weights_are_as_described():
    names = run_solved("17").names
    medians = pd.DataFrame(names["medians"])
    assert medians.loc[["frequency", "recency"]].to_numpy().tolist() == [[6, 1, 1], [21, 81, 119]]
    recency, frequency, amount, tenure = names["logistic"][-1].coef_[0]
    assert abs(recency) < 0.05 and tenure < 0 < amount < frequency


def test_the_charts_draw_what_their_titles_say():
    lesson = run("17")
    visits, distance = lesson.after["coef"]["ax"].containers[0].datavalues
    assert distance < 0 < visits
    months = lesson.names["months"]
    for ax in (lesson.names["upper"], lesson.names["lower"]):
        for line in ax.lines:
            assert_allclose(line.get_ydata(), months[line.get_label()])
            assert ax.get_ylim()[0] < min(line.get_ydata()) and max(line.get_ydata()) < ax.get_ylim()[1]
    assert (months["모델"] - months["규칙"]).between(0.005, 0.03).all()
    assert months["실제"].tolist()[-4:] == [749, 967, 977, 1341]
    off = months["예상"] / months["실제"] - 1
    assert off.min() < -0.15 and off.max() > 0.15
    plt.close("all")


def test_the_lead_over_the_rule_and_of_the_fifth_feature_are_as_slight_as_said():
    names = run_solved("17").names
    orders, gains = names["orders"], []
    for day in pd.date_range("2011-04-01", "2011-11-01", freq="MS"):
        days = (day - pd.Timedelta(days=30), day)
        X_old, X = (names["more_features"](orders, each) for each in days)
        y_old, y = (names["make_target"](table, orders, each, 30) for table, each in zip((X_old, X), days, strict=True))
        four, five = (
            roc_auc_score(y, names["new_model"]().fit(X_old.iloc[:, :n], y_old).predict_proba(X.iloc[:, :n])[:, 1])
            for n in (4, 5)
        )
        rule, untied = roc_auc_score(y, X["frequency"]), roc_auc_score(y, X["frequency"] * 10**7 + X["amount"])
        assert abs(four - untied) < four - rule
        gains.append(five - four)
    assert min(gains) < 0 < max(gains)


def test_the_practice_file_goes_into_a_contact_list(tmp_path):
    listed = contact_list(
        f"{run_solved('17').folder.name}/연습_다음달.csv", tmp_path / "명단.xlsx", budget=500, control=300
    )
    assert len(listed.table) == 800


@pytest.fixture
def shop(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return export(ORDERS)


def outcome(table, name="주문.csv", encoding="cp949", **settings):
    """What the cells print about this export."""
    if name.endswith(".xlsx"):
        table.to_excel(name, index=False)
    else:
        table.to_csv(name, index=False, encoding=encoding)
    return run_cells(my_file=name, **settings)


def saved(kind, n=1):
    return pd.read_csv(f"주문_{kind}_{n}.csv", dtype={"고객ID": str}, keep_default_na=False, encoding="utf-8")


def buyers_by_hand(shop, cutoff, horizon=30):
    days = {}
    for row in shop.itertuples():
        if row.회원ID and row.주문상태 not in STATUS_COUNTS:
            days.setdefault(row.회원ID, []).append(pd.Timestamp(*map(int, row.주문일시.split()[0].split("."))))
    waits = {who: [(day - pd.Timestamp(cutoff)).days for day in each] for who, each in days.items()}
    return {who: int(any(0 <= n < horizon for n in each)) for who, each in waits.items() if min(each) < 0}


def test_nothing_happens_while_the_file_name_is_empty(shop, tmp_path):
    assert run_cells() == "" and not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("name", "encoding"), [("주문.csv", "cp949"), ("주문.csv", "utf-8"), ("주문.CSV", "utf-8-sig"), ("주문.xlsx", None)]
)
def test_an_export_becomes_two_files_and_every_row_is_accounted_for(shop, tmp_path, name, encoding):
    printed = outcome(shop, name, encoding)
    assert shop["주문번호"].duplicated().any() and shop["주문일시"].str.contains("오후").any()
    sold = shop[~shop["주문상태"].isin(STATUS_COUNTS)]
    kept = sold[sold["회원ID"] != ""]
    counts = {status: (shop["주문상태"] == status).sum() for status in STATUS_COUNTS}
    for reason, count in (counts | {"비회원": len(sold) - len(kept)}).items():
        assert count and f"뺀 행, {reason}: {count:,}\n" in printed
    assert f"읽은 행: {len(shop):,}\n" in printed
    assert f"남은 행: {len(kept):,} (주문 {kept['주문번호'].nunique():,}건)" in printed

    tested, coming = saved("채점"), saved("다음달")
    assert (list(tested), list(coming)) == (["고객ID", "구매여부", "구매확률"], ["고객ID", "구매확률"])
    assert dict(zip(tested["고객ID"], tested["구매여부"], strict=True)) == buyers_by_hand(shop, "2026-03-02")
    assert coming["고객ID"].tolist() == sorted(set(kept["회원ID"])) and coming["고객ID"][0].startswith("00")
    assert roc_auc_score(tested["구매여부"], tested["구매확률"]) > 0.65
    assert all(path.read_bytes().startswith(b"\xef\xbb\xbf") for path in tmp_path.glob("주문_*"))


def test_both_files_go_into_lessons_11_and_13_with_no_option(shop):
    outcome(shop)
    predictions, tested = read_predictions("주문_채점_1.csv"), saved("채점")
    assert_allclose([predictions.y_true, predictions.y_score], [tested["구매여부"], tested["구매확률"]])
    listed = contact_list("주문_다음달_1.csv", budget=100, control=50)
    assert set(listed.table["id"]) == set(saved("다음달").nlargest(150, "구매확률")["고객ID"])


def test_a_row_a_product_scores_as_a_row_an_order(shop):
    outcome(shop)
    won = shop["결제금액"].str.replace(r"\D", "", regex=True).astype(int)
    outcome(shop.assign(결제금액=won.groupby(shop["주문번호"]).transform("sum")).drop_duplicates("주문번호"))
    pd.testing.assert_frame_equal(saved("다음달", 1), saved("다음달", 2))


def test_real_dates_and_numbers_in_a_workbook_read_as_their_text_does(shop):
    outcome(shop)
    days = pd.to_datetime(shop["주문일시"].str.split().str[0], format="%Y.%m.%d") + pd.Timedelta(hours=15)
    outcome(
        shop.assign(주문일시=days, 결제금액=shop["결제금액"].str.replace(r"\D", "", regex=True).astype(int)),
        "주문.xlsx",
    )
    pd.testing.assert_frame_equal(saved("채점", 1), saved("채점", 2))


def test_nothing_after_the_cutoff_reaches_the_held_out_scores(shop):
    outcome(shop, my_cutoff="2026.2.1", my_horizon=14)
    assert dict(saved("채점")[["고객ID", "구매여부"]].to_numpy()) == buyers_by_hand(shop, "2026-02-01", 14)
    later = shop["주문일시"].str.match(r"2026\.[23]\.") & (shop["회원ID"] != "")
    shop.loc[later, "회원ID"] = np.random.default_rng(0).permutation(shop.loc[later, "회원ID"].to_numpy())
    outcome(shop, my_cutoff="2026.2.1", my_horizon=14)
    assert saved("채점", 1)["구매확률"].equals(saved("채점", 2)["구매확률"])
    assert not saved("다음달", 1).equals(saved("다음달", 2))


def test_on_the_bundled_log_it_gives_the_lessons_figures(shop):
    columns = {name: name for name in ("customer_id", "order_id", "ordered_at", "amount")} | {"status": ""}
    printed = run_cells(my_file=data_file("orders.csv"), my_columns=columns, my_cutoff="2011-10-01")
    for text in ("비회원: 3,710", "음수: 3,654", "남은 행: 18,536", "3,616명 가운데 977명", "규칙 0.707"):
        assert text in printed
    tested = pd.read_csv("orders_채점_1.csv", encoding="utf-8")
    assert roc_auc_score(tested["구매여부"], tested["구매확률"]) == pytest.approx(0.720, abs=0.001)  # days, not hours


def test_product_names_full_of_symbols_are_not_taken_for_a_wrong_encoding(shop):
    assert "저장한 파일" in outcome(shop.assign(상품명="★☆[특가]☆★ 1+1 ♥♥ ㅋㅋㅋ ㈜※→●■ aBcD_x|~~!!<>" * 3))


def test_no_file_is_overwritten(shop, tmp_path):
    (tmp_path / "주문_다음달_1.csv").write_bytes(b"mine")
    assert "주문_채점_2.csv" in outcome(shop) and "주문_다음달_3.csv" in outcome(shop)
    assert (tmp_path / "주문_다음달_1.csv").read_bytes() == b"mine"


def test_ways_to_write_a_day():
    to_days = run("17").names["to_days"]
    good = ["2026.3.2 오후 3:05", "2026. 3. 2. 오전 12:05:09", "2026-03-02T15:05:00+09:00", "2026/03/02", "20260302"]
    good += ["20260302150500", "2026년 3월 2일 (월)"]
    assert set(to_days(pd.Series(good))) == {pd.Timestamp("2026-03-02")}
    bad = ["", "26.3.2", "3/2/2026", "2026-11", "202611", "2026.2.30", "46083", "1900-01-01", "9999/12/31", "now"]
    assert to_days(pd.Series(bad)).isna().all()


def a_kept_row(shop):
    return shop.index[(shop["주문상태"] == "배송완료") & (shop["회원ID"] != "")][50]


@pytest.mark.parametrize(
    ("column", "value", "problem"),
    [
        ("주문일시", "어제", "날짜"),
        ("주문일시", "", "날짜"),
        ("결제금액", "1만8천원", "금액"),
        ("결제금액", "", "금액"),
        ("결제금액", "inf", "금액"),
        ("주문번호", "", "비어"),
        ("주문번호", "2.02603E+15", "줄여 쓴"),
        ("회원ID", "1.23E+11", "줄여 쓴"),
        ("회원ID", "kim****", "가려진"),
        *[("회원ID", value, "수식") for value in ("=1+1", "+8210", "-kim", "@kim")],
    ],
)
def test_what_cannot_be_read_is_named_by_row_and_value(shop, tmp_path, column, value, problem):
    shop.loc[row := a_kept_row(shop), column] = value
    last = outcome(shop).splitlines()[-1]
    assert last.startswith(f"멈췄습니다. {row + 2}행의 '{value}'") and problem in last
    assert not list(tmp_path.glob("주문_*"))


@pytest.mark.parametrize("name", ["주문.csv", "주문.xlsx"])
@pytest.mark.parametrize("titles", [["주문 내역"], ["", "조회 기준: 주문일시\n결제금액 포함", "주문일시", ""]])
def test_title_rows_are_passed_over_and_rows_keep_the_numbers_excel_shows(shop, tmp_path, name, titles):
    def titled():
        if name.endswith(".xlsx"):
            with pd.ExcelWriter(name, engine="openpyxl") as book:
                pd.Series(titles).to_excel(book, index=False, header=False)
                shop.to_excel(book, index=False, startrow=len(titles))
        else:
            above = "".join(f'"{title}"\r\n' if title else "\r\n" for title in titles)
            (tmp_path / name).write_bytes((above + shop.to_csv(index=False, lineterminator="\r\n")).encode("cp949"))
        return run_cells(my_file=name)

    outcome(shop)
    assert f"{len(titles) + 1}행을 열 이름으로" in titled()
    pd.testing.assert_frame_equal(saved("채점", 1), saved("채점", 2))
    shop.loc[row := a_kept_row(shop), "결제금액"] = "확인중"
    assert f"멈췄습니다. {row + len(titles) + 2}행의 '확인중'" in titled()


@pytest.mark.parametrize("merged", [["주문번호", "주문일시", "회원ID"], ["회원ID"]])
def test_the_lower_rows_of_merged_cells_stop_the_run(shop, merged):
    lower = shop["주문번호"].duplicated() & (shop["회원ID"] != "")
    shop.loc[lower, merged] = ""
    last = outcome(shop).splitlines()[-1]
    assert last.startswith(f"멈췄습니다. {lower.idxmax() + 2}행") and "병합" in last


@pytest.mark.parametrize("caption", ["", "합계"])
def test_a_total_under_the_table_changes_nothing(shop, caption):
    outcome(shop)
    shop.loc[len(shop)] = dict.fromkeys(shop, "") | {"주문번호": caption, "결제금액": "99,000,000원"}
    outcome(shop)
    pd.testing.assert_frame_equal(saved("다음달", 1), saved("다음달", 2))


@pytest.mark.parametrize(
    ("status", "question"), [("취소요청", "주문 상태 ['취소요청']도 구매인가요?"), ("", "행의 '': 주문 상태가 비어")]
)
def test_a_status_on_neither_list_is_asked_about(shop, tmp_path, status, question):
    shop.loc[a_kept_row(shop), "주문상태"] = status
    assert question in outcome(shop) and not list(tmp_path.glob("주문_*"))
    assert f"뺀 행, {status or '주문 상태가 빈칸'}: 1\n" in outcome(shop, my_left_out=[*STATUS_COUNTS, status])
    assert "저장한 파일" in outcome(shop, my_bought=["배송완료", status])


@pytest.mark.parametrize("status", ["취소완료", "배송완료"])
def test_an_order_cancelled_by_rows_of_its_own_is_no_purchase(shop, status):
    gone = shop["주문번호"].str.endswith("7")
    outcome(shop[~gone])
    refunds = shop[gone].assign(주문상태=status, 결제금액="-" + shop["결제금액"][gone])
    assert f"전액 취소된 주문: {2 * gone.sum()}\n" in outcome(pd.concat([shop, refunds]))
    pd.testing.assert_frame_equal(saved("다음달", 1), saved("다음달", 2))


def test_guests_under_another_name_are_left_out_or_shown(shop):
    outcome(shop)
    outcome(shop.replace({"회원ID": {"": "비회원주문"}}))
    pd.testing.assert_frame_equal(saved("다음달", 1), saved("다음달", 2))
    assert "가장 많은 ID: {'walk-in'" in outcome(shop.replace({"회원ID": {"": "walk-in"}}))


@pytest.mark.parametrize(
    "days", [["2026.4.1"], ["2026.4.7"], ["2026.4.12"] * 9, ["2026.4.20", *["2026.4.25"] * 4], ["2062.3.1"]]
)
def test_stray_late_orders_do_not_lengthen_the_log(shop, days):
    outcome(shop)
    late = shop.loc[[a_kept_row(shop)] * len(days)].assign(주문일시=days, 주문번호=range(len(days)))
    last = outcome(pd.concat([shop, late])).splitlines()[-1]
    assert last.startswith("멈췄습니다. 2026-03-31 뒤로는") and "my_last_day" in last
    assert f"마지막 날 뒤: {len(days)}\n" in outcome(pd.concat([shop, late]), my_last_day="2026-03-31")
    pd.testing.assert_frame_equal(saved("다음달", 1), saved("다음달", 2))


def test_a_short_log_of_a_steady_shop_does_not_inflate_the_chances(shop):
    steady = export(60_000)
    outcome(steady[steady["주문일시"].str.startswith("2026")])
    tested, coming = saved("채점"), saved("다음달")
    assert tested["구매확률"].mean() == pytest.approx(tested["구매여부"].mean(), rel=0.1)
    assert coming["구매확률"].mean() == pytest.approx(tested["구매여부"].mean(), rel=0.05)


@pytest.mark.parametrize("name", ["주문.csv", "주문.xlsx"])
def test_unknown_headers_under_a_title_are_offered(shop, name):
    rows = [["주문 내역", *[""] * 5], [f"내 {header}" for header in shop], *shop.head(50).to_numpy().tolist()]
    write = pd.DataFrame(rows).to_excel if name.endswith(".xlsx") else pd.DataFrame(rows).to_csv
    write(name, header=False, index=False)
    last = run_cells(my_file=name).splitlines()[-1]
    assert "my_columns" in last and "'내 회원ID'" in last


def test_blank_lines_and_refunds_are_shown_and_odd_ids_survive(shop, tmp_path):
    row = a_kept_row(shop)
    odd = ["NA", "null", "김,민지", "12e3"]
    for place, who in enumerate([*odd, "비회원"]):
        shop.loc[len(shop)] = shop.loc[row].to_dict() | {"회원ID": who, "결제금액": ["₩1,000", "\\1,000"][place % 2]}
    shop.loc[row, "결제금액"] = "-3,000원"
    (tmp_path / "주문.csv").write_bytes(
        shop.to_csv(index=False, lineterminator="\r\n").replace("\n", "\n\r\n", 1).encode()
    )
    printed = run_cells(my_file="주문.csv")
    assert all(text in printed for text in ("빈 줄: 1\n", "음수: 1\n"))
    assert set(odd) <= set(saved("다음달")["고객ID"]) and "비회원" not in set(saved("다음달")["고객ID"])


@pytest.mark.parametrize(
    ("settings", "problem"),
    [
        ({"my_cutoff": "2026-03-03"}, "2026-03-02 또는 그 앞"),
        ({"my_cutoff": "지난달"}, "기준일 '지난달'"),
        ({"my_cutoff": "2025-05-30"}, "60일의 기록"),
        ({"my_last_day": "어제"}, "마지막 날 '어제'"),
        ({"my_last_day": "2026-04-01"}, "기록 안의 날짜"),
        ({"my_horizon": 122}, "244일의 기록"),
        ({"my_horizon": 1}, "my_horizon을 늘리고"),
        ({"my_horizon": "30"}, "예측 기간 '30'"),
        ({"my_horizon": 0}, "예측 기간 0"),
        ({"my_columns": {"customer_id": "아이디"}}, "'아이디' 열이 없거나"),
        ({"my_left_out": ["배송완료", *STATUS_COUNTS]}, "남은 주문이 없습니다"),
    ],
)
def test_a_setting_that_cannot_work_is_explained(shop, tmp_path, settings, problem):
    last = outcome(shop, **settings).splitlines()[-1]
    assert last.startswith("멈췄습니다.") and problem in last and not list(tmp_path.glob("주문_*"))


@pytest.mark.parametrize(
    ("name", "content", "problem"),
    [
        ("없음.csv", None, "파일의 이름"),
        ("주문.xls", b"x", "파일의 이름"),
        ("주문.csv", b"", "표로 읽지 못했습니다"),
        ("주문.csv", bytes(range(256)), "표로 읽지 못했습니다"),
        ("주문.xlsx", b"\xd0\xcf\x11\xe0", "암호"),
        ("주문.csv", "회원ID,결제금액\n1,900원\n2,18,000원\n".encode("cp949"), "line 3"),
        ("주문.csv", "회원ID,회원ID\n1,2\n".encode(), "둘 이상"),
    ],
)
def test_a_file_that_is_no_table_is_explained(shop, tmp_path, name, content, problem):
    if content is not None:
        (tmp_path / name).write_bytes(content)
    last = run_cells(my_file=name).splitlines()[-1]
    assert last.startswith("멈췄습니다.") and problem in last
