"""However a history is exported, its purchases are the same; or there is a question, whose answer makes them so."""

import random
from datetime import date
from types import SimpleNamespace

import histories
import pandas as pd
import pytest

from clf_course.campaign.reader.inquiry import UnclearInputError
from helpers import InputError, campaign_result, read_orders

COLUMNS = ["회원ID", "주문번호", "주문일시", "주문상태", "결제금액"]
CANCELLED = {"exclude": {"주문상태": ["취소"]}}


def answering(call, answers):
    """Give only the options that are asked for."""
    given = {}
    while True:
        try:
            return call(**given)
        except UnclearInputError as error:
            asked = {doubt.argument for doubt in error.doubts}
            assert not asked & given.keys(), error
            given |= {name: answers[name] for name in asked}


@pytest.mark.parametrize("seed", range(40))
def test_every_export_of_a_history_has_the_same_purchases(seed, tmp_path):
    orders = histories.history(seed)
    export = histories.export(orders, seed)
    export.table.to_csv(file := tmp_path / "주문.csv", index=False, encoding="utf-8-sig")
    found = answering(lambda **options: read_orders(file, **options), export.answers)
    rows = zip(found["customer_id"], found["ordered_at"].dt.date, found["amount"], strict=True)
    assert sorted(rows) == sorted((export.ids[who], day, won) for who, day, won in histories.purchases(orders))


@pytest.mark.parametrize("seed", range(100, 115))
def test_and_gives_a_campaign_the_same_buyers_and_profit(seed, tmp_path, monkeypatch):
    monkeypatch.setattr("clf_course.campaign.verdict.result.picture", lambda _: SimpleNamespace(png=b""))
    orders = histories.history(seed)
    export = histories.export(orders, seed)
    groups = pd.DataFrame({"고객ID": export.ids.values(), "집단": [("연락", "대조군")[who % 2] for who in export.ids]})
    terms = {"contact_cost": 100, "margin": 0.3, "discount": 2_000, "buyers": export.table}
    result = answering(
        lambda **options: campaign_result(groups, tmp_path / "결과.html", **terms, **options),
        export.answers | {"period": ("2027-04-01", "2027-04-30")},
    )
    april = [(who, won) for who, day, won in histories.purchases(orders) if day >= date(2027, 4, 1)]
    sent, held = ([(who, won) for who, won in april if who % 2 == arm] for arm in (0, 1))
    sizes, buyers = groups["집단"].value_counts(), len(dict(sent))
    assert (result.experiment.contacted.positives, result.experiment.control.positives) == (buyers, len(dict(held)))
    more_paid = sum(won for _, won in sent) - sum(won for _, won in held) * sizes["연락"] / sizes["대조군"]
    assert result.profit == pytest.approx(0.3 * more_paid - buyers * 2_000 * 0.7 - sizes["연락"] * 100)


def log(*rows):
    """Rows as "customer order day status amount", with _ for a blank and days of April 2027."""
    cells = [[cell.replace("_", "") for cell in row.split()] for row in rows]
    table = pd.DataFrame(cells, columns=COLUMNS)
    return table.assign(주문일시=[day and f"2027-04-{day.replace('@', ' ')}" for day in table["주문일시"]])


@pytest.mark.parametrize(
    ("rows", "options", "left"),
    [
        (["a 1 01 완료 100", "a 1 05 완료 -50"], {}, {"1": 50}),  # half is not more than half
        (["a 1 01 완료 100", "a 1 05 완료 -30", "a 1 06 완료 -30"], {}, {}),
        (["a 1 01 완료 100", "a 2 02 완료 70", "a R 05 완료 -100"], {}, {"2": 70}),
        (["a 1 01 완료 100", "a 2 02 완료 70", "a R 05 완료 -20", "a 3 06 완료 20"], {}, {"1": 100, "2": 50, "3": 20}),
        (["a 1 01 완료 100", "a 2 02 완료 100", "a R 05 완료 -100", "a S 05 완료 -100"], {}, {}),
        (["a 1 01@9:00 완료 100", "a R 01@10:00 완료 -90", "a 2 01@11:00 완료 120"], {}, {"2": 120}),
        (["a 1 01 완료 33", "a 2 02 완료 43", "a R 05 완료 -30", "a S 06 완료 -40"], {}, {}),
        (["a 1 01 완료 83", "a 2 02 완료 20", "a R 05 완료 -80"], {}, {"2": 20}),
        (["a 1 01 완료 83", "a 2 02 완료 20", "a R 05 완료 -23"], {}, {"1": 83}),  # the postage came back too
        (["a R 01 완료 -100", "a 1 02 완료 100"], {}, {"1": 100}),
        (["a 1 01 취소 100", "a 2 02 완료 70", "a R 05 취소 -100"], CANCELLED, {"2": 70}),
        (["a 1 01 완료 100", "a 1 01 취소 70"], CANCELLED | {"reversal": False}, {"1": 100}),
        (["a 1 01 완료 100", "a 1 03 취소 30"], CANCELLED | {"reversal": True}, {"1": 70}),
        (["a 1 01 완료 100", "a 1 03 취소 _"], CANCELLED | {"reversal": True}, {}),
        (["a 1 01 완료 100", "a R 03 취소 97"], CANCELLED | {"reversal": True}, {}),
        (
            ["a 1 01 완료 100", "a 2 03 취소 97", "b 3 01 대기 5"],
            {"exclude": {"주문상태": ["취소", "대기"]}, "reversal": True},  # it cannot be said of both
            {"1": 100},
        ),
        (["a 1 01 취소 100", "_ 1 _ _ 70"], CANCELLED, {}),
        (["비회원 1 01 완료 100", "_ 2 01 완료 100", "- 3 01 완료 100", "x 4 01 완료 5"], {"guests": ["x"]}, {}),
    ],
)
def test_the_rules_by_hand(rows, options, left):
    found = read_orders(log(*rows, "z 9 01 완료 1"), **options)
    assert dict(zip(found["order_id"], found["amount"], strict=True)) == left | {"9": 1}


def test_it_lists_the_statuses_and_returns_the_four_columns(capsys):
    found = read_orders(log('="007" 1 02 완료 100', "b 2 01 배송 70", "c 3 01 취소 70"), **CANCELLED)
    days = list(pd.to_datetime(["2027-04-01", "2027-04-02"]))
    expected = {"customer_id": ["b", "007"], "order_id": ["2", "1"], "ordered_at": days, "amount": [70, 100]}
    assert found.to_dict("list") == expected
    assert "센 값은 '완료' 1행, '배송' 1행, 뺀 값은 '취소' 1행" in capsys.readouterr().out


def test_one_amount_on_every_product_row_is_asked_about():
    rows = [f"a {n} 01 완료 {n}00" for n in (1, 2, 3, 1, 2, 3, 4)]
    with pytest.raises(InputError, match='"결제금액": "once"'):
        read_orders(log(*rows))
    for way, amounts in {"once": [100, 200, 300, 400], "sum": [200, 400, 600, 400]}.items():
        assert read_orders(log(*rows), amount={"결제금액": way})["amount"].tolist() == amounts


@pytest.mark.parametrize(("amount", "left"), [(["UnitPrice", "Quantity"], 7.5), ("UnitPrice", 2.5)])
def test_a_negative_quantity_is_a_refund(amount, left):
    rows = [("1", "7", "2027-04-01", 2, 1.25), ("2", "7", "2027-04-02", 3, 2.5), ("C3", "7", "2027-04-03", -2, 1.25)]
    table = pd.DataFrame(rows, columns=["InvoiceNo", "CustomerID", "InvoiceDate", "Quantity", "UnitPrice"])
    with pytest.raises(InputError, match="(?s)'UnitPrice' 열.*amount="):
        read_orders(table)
    assert read_orders(table, amount=amount, exclude={})["amount"].tolist() == [left]


def test_a_claim_on_one_product_does_not_spread_to_the_others():
    table = log("a 1 01 취소 30", "a 1 01 _ 70", "b 2 01 _ 10", "c 3 01 _ 20")
    assert read_orders(table, reversal=False, **CANCELLED)["amount"].tolist() == [70, 10, 20]


@pytest.fixture
def busy():
    days = pd.date_range("2027-01-01", "2027-04-30").repeat(6)
    numbers = pd.RangeIndex(len(days))
    values = [(numbers % 200).astype(str), numbers.astype(str), days.strftime("%Y-%m-%d"), "완료", "1000"]
    return pd.DataFrame(dict(zip(COLUMNS, values, strict=True)))


@pytest.mark.parametrize(
    ("column", "value", "problem"),
    [
        ("주문일시", "어제", "'어제'.*51행.*날짜"),
        ("주문일시", "", "빈 행이 1개.51행.*주문한 날"),
        ("주문일시", "2027-05-07", "2027-04-30 뒤로는.*1건뿐"),
        ("주문일시", "2062-03-01", "2027-04-30 뒤로는"),
        *[("결제금액", text, "51행.*금액") for text in ("1만8천원", "", "inf", "1,5")],
        ("주문번호", "2.02603E+15", "51행.*뒷자리"),
        ("주문번호", "3", "서로 다른 고객"),
        ("회원ID", "1.23E+11", "51행.*뒷자리"),
        ("회원ID", "kim****", "51행.*가려진"),
        *[("회원ID", text, "수식") for text in ("=1+1", "+cmd", "-kim", "@kim")],
    ],
)
def test_a_cell_that_cannot_be_read_is_named(busy, column, value, problem):
    busy.loc[50, column] = value
    with pytest.raises(InputError, match=problem):
        read_orders(busy)


@pytest.mark.parametrize("column", ["회원ID", "주문번호"])
def test_long_numbers_that_excel_has_rounded(busy, column):
    busy[column] = [f"{2027 * 10**14 + 7 * int(text)}" for text in busy[column]]
    assert len(read_orders(busy)) == len(busy)
    with pytest.raises(InputError, match="15자리"):
        read_orders(busy.assign(**{column: busy[column].str[:15] + "000"}))


def test_a_missing_month_stops_a_busy_log_but_a_holiday_does_not(busy):
    with pytest.raises(InputError, match="2027-02-01부터 2027-02-28까지 주문이 하나도"):
        read_orders(busy[~busy["주문일시"].str.startswith("2027-02")])
    assert len(read_orders(busy[~busy["주문일시"].str.startswith("2027-02-0")])) == len(busy) - 54


@pytest.mark.parametrize("form", ["%d/%m/%Y", "%m/%d/%Y"])
def test_day_and_month_are_told_apart_only_where_one_reading_fits(busy, form):
    written = busy.assign(주문일시=pd.to_datetime(busy["주문일시"]).dt.strftime(form))
    pd.testing.assert_frame_equal(read_orders(written), read_orders(busy))
    with pytest.raises(InputError, match="순서를 알 수 없습니다"):
        read_orders(written.head(60))


def test_an_id_that_many_share_is_asked_about(busy):
    busy.loc[::5, "회원ID"] = "walk-in"
    with pytest.raises(InputError, match=r'guests=\["walk-in"\]'):
        read_orders(busy)
    assert [len(read_orders(busy, guests=guests)) for guests in (["walk-in"], [])] == [576, 720]


@pytest.mark.parametrize("caption", ["", "합계"])
def test_a_title_above_and_a_total_below_change_nothing(busy, caption, tmp_path):
    busy["결제금액"] = [f"{won}원" for won in range(1_000, 1_720)]
    text = f'주문 내역\n\n{busy.to_csv(index=False)},{caption},,,"{sum(range(1_000, 1_720)):,}원"\n'
    (file := tmp_path / "주문.csv").write_text(text, encoding="cp949")
    pd.testing.assert_frame_equal(read_orders(file), read_orders(busy))


@pytest.mark.parametrize(
    ("options", "problem"),
    [
        ({"exclude": {"주문상태": ["취소"]}}, "'취소' 값이 없습니다"),
        ({"exclude": {"주문상태": ["완료"]}}, "남은 주문이 없습니다"),
        ({"guests": ["손님"]}, "'손님' 값이 없습니다"),
        ({"reversal": "False"}, "따옴표 없이"),
        ({"amount": "값"}, "'값' 열이 없습니다"),
    ],
)
def test_an_option_that_cannot_be_meant(busy, options, problem):
    with pytest.raises(InputError, match=problem):
        read_orders(busy, **options)


@pytest.mark.parametrize(
    "cancelled",
    [["a 2 09 취소 -50"], ["a 2 09 취소 -30", "c 4 09 취소 -30", "d 5 09 취소 -30"]],
    ids=["larger", "same"],
)
def test_a_cancelled_order_turned_negative_in_place_takes_no_other_with_it(cancelled):
    table = log("a 1 01 완료 30", *cancelled, "b 3 09 완료 10")
    with pytest.raises(InputError, match="reversal="):
        read_orders(table, **CANCELLED)
    assert read_orders(table, reversal=False, **CANCELLED)["order_id"].tolist() == ["1", "3"]


def shop(own_rows, postage):
    """Each customer buys on the 1st, and the first twenty cancel on the 3rd: in a row of its own, or in the order's."""
    rows = []
    for n in range(100):
        won, cancels = 50_000 + 10 * n, n < 20
        rows += [f"c{n} A{n} 01 {'취소' if cancels and n >= own_rows else '완료'} {won}"]
        rows += [f"c{n} R{n} 03 취소 {won - postage[n % len(postage)]}"] if n < own_rows else []
    return log(*rows)


@pytest.mark.parametrize("postage", [(3_000,), (-3_000,), (0, 3_000, 6_000)])
@pytest.mark.parametrize("own_rows", [20, 9])
def test_cancellations_under_their_own_numbers_need_not_repeat_the_amount(own_rows, postage):
    table = shop(own_rows, postage)
    with pytest.raises(InputError, match="reversal="):
        read_orders(table, **CANCELLED)
    assert set(read_orders(table, reversal=True, **CANCELLED)["order_id"]) == {f"A{n}" for n in range(20, 100)}
    assert len(read_orders(table, reversal=False, **CANCELLED)) == 80 + own_rows


def test_an_unpaid_order_beside_such_cancellations_undoes_no_purchase():
    unpaid = log(*(f"c{n} U{n} 02 입금대기 45000" for n in range(98, 130)))
    table = pd.concat([shop(20, postage=(3_000,)), unpaid], ignore_index=True)
    options = {"exclude": {"주문상태": ["취소", "입금대기"]}}
    with pytest.raises(InputError, match="reversal="):
        read_orders(table, **options)
    assert set(read_orders(table, reversal=True, **options)["order_id"]) == {f"A{n}" for n in range(20, 100)}


def test_a_partial_return_under_its_own_number_leaves_the_rest():
    found = read_orders(shop(20, postage=(40_000,)), reversal=True, **CANCELLED)
    assert found["amount"].tolist() == [40_000] * 20 + [50_000 + 10 * n for n in range(20, 100)]


@pytest.mark.parametrize("customers", [10, 60, 300])
@pytest.mark.parametrize("days", [1, 28])
def test_orders_cancelled_in_place_raise_no_question_however_often_customers_return(customers, days):
    rng = random.Random(0)
    statuses = rng.choices(["완료", "취소"], [85, 15], k=300)
    rows = [
        f"c{rng.randrange(customers)} {n} {rng.randint(1, days):02} {status} {n + 1}00"
        for n, status in enumerate(statuses)
    ]
    assert len(read_orders(log(*rows), guests=[], **CANCELLED)) == statuses.count("완료")


def test_a_column_of_refunded_amounts():
    table = log("a 1 01 완료 100", "b 2 01 완료 200", "c 3 01 완료 300").assign(환불금액=["80", "40", "0"])
    with pytest.raises(InputError, match="환불액"):
        read_orders(table)
    assert read_orders(table, exclude={"환불금액": "(환불액)"})["amount"].tolist() == [160, 300]


@pytest.mark.parametrize("names", [{"회원ID": "Email", "주문번호": "Id"}, {"주문번호": "customer_unique_id"}])
def test_a_column_that_may_be_the_orders_own_id_is_asked_about(busy, names):
    with pytest.raises(InputError, match="어느 열이 고객 ID"):
        read_orders(busy.rename(columns=names))


@pytest.mark.parametrize(
    ("rows", "problem"),
    [
        (["057 1 01 완료 10", "57 2 01 완료 10"], "0이 없는 ID"),
        (["a 1 01 완료 12.000", "b 2 01 완료 5.500"], "천 단위"),
    ],
)
def test_what_could_be_read_in_two_ways(rows, problem):
    with pytest.raises(InputError, match=problem):
        read_orders(log(*rows))


def test_a_file_that_stops_short_of_the_period_is_not_judged(busy):
    groups = pd.DataFrame({"고객ID": range(400), "집단": ["연락", "대조군"] * 200})
    with pytest.raises(InputError, match="2027-04-30뿐입니다"):
        campaign_result(groups, buyers=busy, period=("2027-04-20", "2027-05-19"), contact_cost=0, margin=0.4)
