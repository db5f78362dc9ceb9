"""The project's figures and claims; then its last cells, on invented exports as Korean shops write them."""

from pathlib import Path

import matplotlib.pyplot as plt
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from running import run
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.metrics import roc_auc_score

from clf_course.questions import bank
from helpers import contact_list, read_predictions
from tools.benchmarks.order_log import EXCLUDE, _cells, export, run_cells


def test_the_comparison_is_the_documented_one_and_tame_boosting_only_ties():
    names = run("17").names
    X, y = names["X_valid"], names["y_valid"]
    assert names["aucs"] == pytest.approx({"규칙": 0.707, "로지스틱 회귀": 0.720, "부스팅": 0.696}, abs=0.0006)
    assert roc_auc_score(y, -X["recency"]) == pytest.approx(0.642, abs=0.0005)
    tame = HistGradientBoostingClassifier(max_depth=2).fit(names["X_train"], names["y_train"])
    assert roc_auc_score(y, tame.predict_proba(X)[:, 1]) == pytest.approx(0.72, abs=0.006)


def test_the_missed_buyers_and_the_weights_are_as_described():
    names = run("17").names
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
    assert (months["모델"] - months["자주 산 순"]).between(0.005, 0.03).all()
    assert (months["모델"] - months["최근에 산 순"] > 0.04).all()
    assert months["실제"].tolist()[-4:] == [749, 967, 977, 1341]
    off = months["예상"] / months["실제"] - 1
    assert off.min() < -0.15 and off.max() > 0.15
    plt.close("all")


def test_the_lead_over_the_rule_and_of_the_fifth_feature_are_as_slight_as_said():
    names = run("17").names
    orders, gains = names["orders"], []
    for day in pd.date_range("2011-04-01", "2011-11-01", freq="MS"):
        days = (day - pd.Timedelta(days=30), day)
        X_old, X = (names["more_features"](orders, each) for each in days)
        y_old, y = (names["make_target"](table, orders, each, 30) for table, each in zip((X_old, X), days, strict=True))
        four, five = (
            roc_auc_score(y, names["new_model"]().fit(X_old.iloc[:, :n], y_old).predict_proba(X.iloc[:, :n])[:, 1])
            for n in (4, 5)
        )
        assert abs(four - roc_auc_score(y, X["frequency"] * 10**7 + X["amount"])) < 0.007
        gains.append(five - four)
    assert min(gains) < 0 < max(gains)


def test_the_practice_file_goes_into_a_contact_list(tmp_path):
    listed = contact_list(f"{run('17').folder.name}/연습_다음달.csv", tmp_path / "명단.xlsx", budget=500, control=300)
    assert len(listed.table) == 800


@pytest.fixture
def shop(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return export(3_000)


def own_cells(table, **changes):
    table.to_csv("주문.csv", index=False, encoding="cp949")
    return run_cells(f"'주문.csv', exclude={EXCLUDE}", **changes)


def saved(kind, n=1):
    return pd.read_csv(f"가게_{kind}_{n}.csv", dtype={"고객ID": str}, encoding="utf-8")


def test_the_practice_shop_is_as_described():
    lesson = run("17")
    tested = lesson.names["tested"]
    model, frequency, recency = (roc_auc_score(tested["구매여부"], score) for score in lesson.names["rivals"].values())
    assert recency < frequency < model < frequency + 0.02 and tested["구매확률"].sum() < tested["구매여부"].sum()
    assert 0.95 < len(lesson.names["my_orders"]) / len(lesson.names["orders"]) < 1
    saved = [path.name for path in Path(lesson.folder.name).glob("*.csv")]
    assert saved == ["연습_다음달.csv"], "but for the exercise's file, nothing is saved until it is given a name"


def test_an_export_becomes_the_two_files_that_lessons_11_and_13_take(shop):
    names, tested = own_cells(shop), saved("채점")
    waits = {}
    for row in shop[(shop["회원ID"] != "") & (shop["주문상태"] == "배송완료")].itertuples():
        day = pd.Timestamp(row.주문일시.split()[0])
        waits.setdefault(row.회원ID, []).append((day - pd.Timestamp("2026-03-02")).days)
    known = {who: each for who, each in waits.items() if any(-names["history"].days <= n < 0 for n in each)}
    assert dict(tested[["고객ID", "구매여부"]].to_numpy()) == {who: max(each) >= 0 for who, each in known.items()}

    predictions = read_predictions("가게_채점_1.csv")
    assert_allclose([predictions.y_true, predictions.y_score], [tested["구매여부"], tested["구매확률"]])
    best = saved("다음달").nlargest(500, "구매확률")
    assert set(contact_list("가게_다음달_1.csv", budget=100, control=50).table["id"]) == set(best["고객ID"][:150])
    assert names["profit"] == pytest.approx(
        sum(min(p / 10, 1 - p) for p in best["구매확률"]) * 20_000 - len(best) * 100
    )


def test_nothing_after_the_cutoff_reaches_the_tested_scores_and_no_file_is_overwritten(shop):
    own_cells(shop)
    later = shop["주문일시"].str.match(r"2026\.3\.(?!1 )") & (shop["회원ID"] != "")
    shop.loc[later, "회원ID"] = (shop.loc[later, "회원ID"].astype(int) // 2).map("{:07}".format)
    own_cells(shop)
    assert saved("채점", 1)["구매확률"].equals(saved("채점", 2)["구매확률"])
    assert not saved("다음달", 1).equals(saved("다음달", 2))


def test_a_full_disk_leaves_no_half_written_scores(shop, monkeypatch):
    def half(table, path, **options):
        Path(path).write_bytes(b"half")
        raise OSError("No space left on device")

    shop.to_csv("주문.csv", index=False, encoding="utf-8")
    monkeypatch.setattr(pd.DataFrame, "to_csv", half)
    with pytest.raises(OSError):
        run_cells(f"'주문.csv', exclude={EXCLUDE}")
    assert not list(Path().glob("가게*"))


@pytest.mark.parametrize("days", [90, 180, 365])
def test_the_expected_buyers_do_not_depend_on_the_length_of_the_log(shop, days):
    steady = export(40_000)
    ordered = pd.to_datetime(steady["주문일시"].str.split().str[0], format="%Y.%m.%d")
    tested = own_cells(steady[ordered > ordered.max() - pd.Timedelta(days=days)])["tested"]
    assert tested["구매확률"].sum() == pytest.approx(tested["구매여부"].sum(), rel=0.05)


def test_a_feature_of_ones_own_reaches_the_model(shop):
    names = own_cells(shop)
    exec(bank.question("17-2").code.replace("check(", "("), names)
    before = names["scored"](names["my_today"])
    exec(next(cell for cell in _cells() if "def scored" in cell).replace("return make_", "return more_"), names)
    after = names["scored"](names["my_today"])
    assert "recent" in after and not after["구매확률"].equals(before["구매확률"])


@pytest.mark.parametrize(("horizon", "problem"), [("150", "기록이 짧습니다"), ("1", "20명씩")])
def test_a_horizon_that_cannot_work_is_explained(shop, horizon, problem):
    with pytest.raises(ValueError, match=problem):
        own_cells(shop, horizon=horizon)
