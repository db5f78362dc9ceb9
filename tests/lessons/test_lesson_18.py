"""What lesson 18 says of the reviews is so, and its cells for one's own sheet can be trusted with one."""

import re
import tempfile
from pathlib import Path

import numpy as np
import openpyxl
import pandas as pd
import pytest
from pytest import approx
from running import Lesson, run
from sklearn.metrics import confusion_matrix, roc_auc_score

from tools.lessons import lesson_paths, read

CELLS = {cell.id: cell.source for cell in read(lesson_paths(["18"])[0]).cells}


def test_the_figures_of_the_data_page():
    names = run("18").names
    reviews, y = names["reviews"], names["y"]
    assert confusion_matrix(y, names["keyword"]).ravel().tolist() == [1054, 53, 156, 37]
    for prompt, counts, auc in [("short", [913, 194, 16, 177], 0.945), ("detailed", [1034, 73, 43, 150], 0.949)]:
        answer, confidence = reviews[f"{prompt}_answer"], reviews[f"{prompt}_confidence"]
        assert confusion_matrix(y, answer).ravel().tolist() == counts
        assert roc_auc_score(y, confidence.where(answer == 1, 100 - confidence)) == approx(auc, abs=5e-4)


def test_what_is_said_in_words():
    names = run("18").names
    reviews, ranges, ways = names["reviews"], names["ranges"], names["ways"]
    assert (names["ten"]["평점"] <= 4).sum() == 4
    assert reviews["short_answer"][:20].equals(reviews["complaint"][:20])
    assert [round(recall * 10) for recall in names["recalls"].values()] == [0, 2, 9]
    assert names["right"].is_monotonic_increasing
    assert ranges["100건 검수"][1:] == approx([0.55, 1], abs=0.02)
    assert ranges["400건 검수"][1:] == approx([0.66, 0.88], abs=0.02)
    assert np.ptp(ranges["400건 검수"]) / np.ptp(ranges["100건 검수"]) == approx(0.5, abs=0.05)
    assert np.ptp(ways["AI의 답을 바로잡기"]) / np.ptp(ways["표본만 세기"]) == approx(0.75, abs=0.05)
    assert names["result"]["추정"].tolist() == approx([0.6, 0.77, names["my_share"]], abs=0.01)


def test_the_slider_keeps_rough_reviews_off_the_screen():
    shown = "".join(run("18").shown("explore(truth")._frames.html)
    assert "칙칙하다" in shown and not re.search("강간|동성연애|동성커플|쌐카|야한|개거품|범한건", shown)


@pytest.mark.parametrize("prompt", ["short_answer", "detailed_answer"])
@pytest.mark.parametrize("size", [100, 200])
def test_each_interval_covers_about_95_percent(prompt, size):
    names = run("18").names
    ai, y = names["reviews"][prompt], names["y"]
    true = np.array([y[ai == 1].mean(), ai[y == 1].mean(), y.mean()])
    tables = [names["report"](ai, y.sample(size, random_state=seed)) for seed in range(1_000, 1_250)]
    precision, recall, share = np.mean([(t["아래 끝"] <= true) & (true <= t["위 끝"]) for t in tables], axis=0)
    assert 0.92 <= share <= 0.99 and min(precision, recall) >= 0.9


class Own:
    """A learner with 리뷰.xlsx, whose first 20 of 60 reviews the AI flagged."""

    def __init__(self, answers=()):
        self.lesson = Lesson(tempfile.TemporaryDirectory(), {"np": np, "pd": pd})
        self.source, self.sheet = (Path(self.lesson.folder.name, name) for name in ("리뷰.xlsx", "리뷰_검수표.xlsx"))
        self.texts = ["=1+1", "NA", "007", "=_= 별로", *(f"리뷰 {k}" for k in range(4, 60))]
        self.save([*answers, *([1] * 20 + [0] * 40)[len(answers) :]])

    def save(self, answers):
        book = openpyxl.Workbook()
        for row in [("리뷰", "AI 답"), *zip(self.texts, answers, strict=True)]:
            book.active.append(row)
        for cell in book.active["A"]:
            cell.data_type = "s"
        book.save(self.source)

    def run(self, *steps):
        for step in steps or ("read", "settle", "draw", "interval", "report"):
            value, _ = self.lesson.execute(CELLS[f"own-{step}"].replace('my_file = ""', 'my_file = "리뷰.xlsx"'))
        return value

    def fill(self, answer):
        self.run("read", "settle", "draw")
        book = openpyxl.load_workbook(self.sheet)
        for number, _, blank in book.active.iter_rows(min_row=2):
            blank.value = answer(number.value)
        book.save(self.sheet)


def test_the_sheet_hides_the_answers_and_keeps_reviews_as_text():
    own = Own()
    own.run("read", "settle", "draw")
    head, *rows = openpyxl.load_workbook(own.sheet).active.iter_rows()
    assert [cell.value for cell in head] == ["번호", "리뷰", "불만"]
    assert {(text.value, text.data_type, blank.value) for _, text, blank in rows} == {(t, "s", None) for t in own.texts}


def test_a_filled_sheet_is_marked_and_never_overwritten():
    own = Own()
    own.fill(lambda number: int(5 <= number < 30))
    before = own.sheet.read_bytes()
    table = own.run()
    assert table["추정"].tolist() == approx([15 / 20, 15 / 25, 25 / 60], abs=5e-4)
    assert list(table) == ["추정"], "every review was read, so chance plays no part"
    assert own.sheet.read_bytes() == before


@pytest.mark.parametrize("answer", ["부정.", "1 (불만)", None, "N/A"])
def test_an_odd_answer_stops_it_whoever_gave_it(answer):
    with pytest.raises(ValueError, match=rf"'AI 답' 열.*{re.escape(repr(answer or ''))}: 1"):
        Own([answer]).run()
    own = Own()
    own.fill(lambda number: answer if number == 7 else 0)
    with pytest.raises(ValueError, match=rf"'불만' 열.*{re.escape(repr(answer or ''))}: 1"):
        own.run()


def test_a_sheet_drawn_from_other_reviews_is_refused():
    own = Own()
    own.fill(lambda number: number % 2)
    own.texts.reverse()
    own.save([1, 0] * 30)
    with pytest.raises(ValueError, match="지금의 표본과 다릅니다"):
        own.run()
