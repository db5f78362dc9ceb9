"""A saved report in a real browser: on paper, on a phone, and with its slider moved."""

import re

import numpy as np
import pandas as pd
import pytest
from playwright.sync_api import expect

from helpers import make_report, read_predictions

RANDOM = np.random.default_rng(0)
SCORES = RANDOM.beta(1, 12, 5000).round(4)
TABLE = pd.DataFrame(
    {"구매여부": RANDOM.random(5000) < SCORES, "점수": SCORES, "다른 업체": SCORES.round(1), "월": np.arange(5000) % 3}
)


def printed(page):
    return len(re.findall(rb"/Type\s*/Page\b", page.pdf(prefer_css_page_size=True)))


@pytest.mark.parametrize(
    ("reading", "goal", "sheets"),
    [({}, {}, 2), ({}, {"save_rate": 0.5, "budget": 300}, 2), ({"compare": "다른 업체", "by": "월"}, {}, 3)],
    ids=["purchase", "churn", "compare and by"],
)
def test_a_report_prints_fits_a_phone_and_slides(page, tmp_path, reading, goal, sheets):
    predictions = read_predictions(TABLE, label="구매여부", score="점수", **reading)
    report = make_report(predictions, tmp_path / "report.html", contact_cost=1000, buyer_value=13_333, **goal)
    page.set_viewport_size({"width": 390, "height": 720})
    page.goto(report.path.as_uri())
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    assert page.evaluate("[...document.querySelectorAll('.scroll')].every(box => box.scrollWidth <= box.clientWidth)")
    expect(page.locator("[data-name=tp]")).to_have_text(f"{report.counted.tp:,}")
    page.get_by_role("slider").press("Home")
    expect(page.locator("[data-name=fp]")).to_have_text(f"{(~TABLE['구매여부']).sum():,}")
    assert printed(page) <= sheets


def test_warnings_and_a_long_reading_record_still_fit_two_sheets(page, tmp_path):
    predictions = read_predictions(TABLE.assign(구매여부=SCORES > 0.2), label="구매여부", score="점수")
    predictions.notes.extend(["건너뛴 행이 있습니다."] * 5)
    report = make_report(predictions, tmp_path / "report.html", contact_cost=1000, buyer_value=13_333)
    page.goto(report.path.as_uri())
    assert len(report.warnings) == 2 and printed(page) == 2
