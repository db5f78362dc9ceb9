"""The project's own code gives the figures of data/README.md, and its prose is true of them."""

import re

import pandas as pd
import pytest
from running import copied, exercise_in, run
from sklearn.metrics import roc_auc_score

from clf_course.questions import bank
from tools.lessons import ROOT, lesson_paths, read


def documented(row):
    line = re.search(rf"(?m)^\| {row} \|.*", (ROOT / "data/README.md").read_text(encoding="utf-8"))[0]
    return [int(count.replace(",", "")) for count in re.findall(r"[\d,]+", line)]


def test_customers_and_buyers_at_each_cutoff_are_those_documented():
    names = run("16").names
    days = pd.date_range("2011-08-01", "2011-11-01", freq="MS")
    tables = [names["make_features"](names["orders"], day) for day in days]
    bought = [names["make_target"](table, names["orders"], day, 30) for table, day in zip(tables, days, strict=True)]
    assert [len(table) for table in tables] == documented("그때까지의 고객") == [3148, 3317, 3616, 3974]
    assert [each.sum() for each in bought] == documented("그중 다시 주문한 고객") == [749, 967, 977, 1341]


def test_two_or_more_orders_is_perfect_even_without_its_column_and_fails_next_month():
    names = run("16").names
    learn, held = (names[part].drop(columns="frequency") for part in ("X_learn", "X_held"))
    scores = names["new_model"]().fit(learn, names["y_learn"]).predict_proba(held)[:, 1]
    assert names["first_auc"] == 1
    assert roc_auc_score(names["y_held"], scores) == pytest.approx(0.987, abs=0.001)
    assert names["real_auc"] < names["test_auc"] == pytest.approx(0.720, abs=0.0005)
    assert names["first_score"].sum() > 2 * names["bought"].sum()


def test_the_four_rows_shown_are_as_described():
    first, second, third, fourth = run("16").shown("log.loc").itertuples()
    assert first.customer_id == second.customer_id and pd.isna(fourth.customer_id)
    assert third.order_id.startswith("C") and third.amount < 0


def test_later_solutions_pass_on_a_learners_own_cleaning():
    """Ids read as numbers, times dropped, and the orders for nothing left out."""
    lesson = run("16")
    names = copied(lesson.names)
    own = 'orders = pd.read_csv(data_file("orders.csv")).dropna().query("amount > 0")\n'
    lesson.execute(own + 'orders = orders.assign(ordered_at=pd.to_datetime(orders["ordered_at"].str[:10]))', names)
    for key in list(filter(None, map(exercise_in, read(lesson_paths(["16"])[0]).cells)))[1:]:
        assert "[정답]" in lesson.execute(bank.question(key).code, names)[1], key


def test_the_recipe_builds_the_projects_tables():
    names = run("16").names
    assert list(names["y_new"]) == list(names["y_test"])
    assert (names["X_new"] - names["X_test"]).abs().max().to_dict() == {
        "recency": 1,  # the recipe counts a day that has begun
        "frequency": 0,
        "amount": 0,
        "tenure": 1,
    }
