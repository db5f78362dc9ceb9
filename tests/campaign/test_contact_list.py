"""The list for the CRM team: who is on it, what the file holds, and that it is never lost."""

import errno
import os
from pathlib import Path

import numpy as np
import openpyxl
import pandas as pd
import pytest

from clf_course.campaign.lists.contacts import draw
from helpers import InputError, contact_list

HELD = "대조군(연락 금지)"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def customers(size=100):
    return pd.DataFrame({"고객ID": [f"{n:05d}" for n in range(size)], "점수": np.arange(size) / size})


def cells(path, sheet):
    return [row[0] for row in openpyxl.load_workbook(path)[sheet].iter_rows(min_row=2)]


def members(listed, group):
    return listed.table.query("group == @group")["id"].tolist()


def test_the_top_is_split_into_two_sheets_of_the_sizes_asked():
    listed = contact_list(customers(), budget=20, control=10)
    contact, control = ([cell.value for cell in cells(listed.path, sheet)] for sheet in ("연락", HELD))
    assert (len(contact), len(control)) == (20, 10)
    assert sorted(contact + control) == [f"{n:05d}" for n in range(70, 100)]
    assert (members(listed, "연락"), members(listed, "대조군")) == (contact, control)
    assert list(listed.table) == ["id", "score", "group"]
    assert listed.table["score"].tolist() == [int(person) / 100 for person in contact + control]


def test_a_threshold_keeps_its_equals_and_the_control_group_comes_from_above_it():
    listed = contact_list(customers(10), threshold=0.1 * 3, control=2)
    assert sorted(listed.table["score"]) == [0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9]
    assert len(members(listed, "대조군")) == 2


def test_a_threshold_that_is_somebodys_score_keeps_them_whatever_its_digits():
    listed = contact_list(pd.DataFrame({"id": list("abc"), "score": [1 / 3, 2 / 3, 1]}), threshold=2 / 3)
    assert members(listed, "연락") == ["c", "b"]


def test_a_row_number_is_the_id_only_if_named_or_alone():
    table = pd.DataFrame({"No": [1, 2], "이메일": ["a@x.kr", "b@x.kr"], "점수": [0.2, 0.9]})
    with pytest.raises(InputError, match="(?s)고객 ID인지.*'이메일'"):
        contact_list(table, budget=1)
    assert members(contact_list(table, budget=1, id="No"), "연락") == ["2"]
    assert members(contact_list(table[["No", "점수"]], budget=1), "연락") == ["2"]


def test_everyone_has_the_same_chance_of_a_tied_seat_and_of_the_control_group():
    ids, scores = np.array(list("abcdefgh"), dtype=object), np.array([9, 8, 7, 5, 5, 5, 5, 1.0])
    draws = [draw(ids, scores, 5, 2, seed) for seed in range(1_500)]
    contact, control = (
        np.bincount(np.concatenate([lot[group] for lot in draws]), minlength=8) / 1_500 for group in ("연락", "대조군")
    )
    seat = np.array([1, 1, 1, 0.5, 0.5, 0.5, 0.5, 0])
    assert contact == pytest.approx(seat * 0.6, abs=0.04)
    assert control == pytest.approx(seat * 0.4, abs=0.04)


def test_a_tie_at_the_cut_is_said_aloud():
    tied = customers().assign(점수=[0.9] * 10 + [0.5] * 90)
    assert "동점 90명 가운데 15명을 추첨" in repr(contact_list(tied, budget=20, control=5))
    assert "동점" not in repr(contact_list(tied, budget=5, control=5))


def test_the_record_makes_the_list_again_in_any_row_order():
    source = customers().assign(점수=lambda table: table["점수"].round(1))
    source.to_csv("점수.csv", index=False, encoding="cp949")
    first = contact_list("점수.csv", budget=20, control=10)
    record = dict(openpyxl.load_workbook(first.path)["기록"].values)
    assert (record["원본"], record["조건"], record["형식 버전"]) == ("점수.csv", "budget=20, control=10", "1")
    again = contact_list(source[::-1], budget=20, control=10, seed=int(record["추첨 번호(seed)"]))
    assert again.path != first.path and again.table.equals(first.table)


def test_the_stored_sample_is_still_what_its_seed_draws():
    sample = Path(__file__).with_name("contact_list_v1.xlsx")
    listed = contact_list(customers().assign(점수=lambda table: table["점수"].round(1)), budget=40, control=20, seed=1)
    assert members(listed, "대조군") == [cell.value for cell in cells(sample, HELD)]


def test_ids_stay_text_exactly():
    ids = [
        "007",
        "7",
        "1234567890123456789",
        "=1+1",
        "+821012345678",
        "-5",
        "@x",
        "1e5",
        "3.0",
        "NA",
        "가 나",
        "{=1}",
        "<b>&",
    ]
    pd.DataFrame({"id": ids, "score": np.linspace(0.9, 0.1, len(ids))}).to_csv("s.csv", index=False)
    written = cells(contact_list("s.csv", budget=len(ids)).path, "연락")
    assert [cell.value for cell in written] == ids
    assert {(cell.data_type, cell.number_format) for cell in written} == {("s", "@")}


def test_running_again_draws_no_new_lot_and_touches_nothing():
    first = contact_list(customers(), "명단.xlsx", budget=20, control=10)
    before = first.path.read_bytes(), first.path.stat().st_mtime_ns
    again = contact_list(customers(), "명단.xlsx", budget=20, control=10)
    assert again.table.equals(first.table) and repr(again) == repr(first)
    assert (first.path.read_bytes(), first.path.stat().st_mtime_ns) == before


@pytest.mark.parametrize(
    "change", [{"budget": 21}, {"seed": 2}, {"source": customers().assign(점수=np.linspace(1, 0, 100))}]
)
def test_another_list_never_takes_the_place_of_the_first(change):
    arguments = {"source": customers(), "budget": 20, "control": 10, "seed": 1}
    first = contact_list(**arguments).path
    before = first.read_bytes()
    with pytest.raises(InputError, match="덮어쓰지 않습니다"):
        contact_list(**arguments | change, path=first)
    assert contact_list(**arguments | change).path.name == "DataFrame_명단_2.xlsx"
    assert first.read_bytes() == before


def test_nor_of_any_other_file():
    Path("mine.xlsx").write_bytes(b"my work")
    with pytest.raises(InputError, match="덮어쓰지 않습니다"):
        contact_list(customers(), "mine.xlsx", budget=5)
    assert Path("mine.xlsx").read_bytes() == b"my work"


def test_a_full_disk_is_named_and_leaves_no_file(monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "full")

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(InputError, match="남은 공간"):
        contact_list(customers(), budget=5)
    assert os.listdir() == []


def test_a_list_without_a_control_group_says_so():
    assert "대조군이 없어" in repr(contact_list(customers(), budget=5))


@pytest.mark.parametrize("name", ["등급", "tier", "점수"])
def test_grades_are_asked_about_under_any_header(name):
    grades = customers().drop(columns="점수").assign(**{name: np.arange(100) % 10 + 1})
    with pytest.raises(InputError, match="lower_is_better=True"):
        contact_list(grades, budget=10)
    assert os.listdir() == []
    for rule in ({"budget": 10}, {"threshold": 1}):
        assert contact_list(grades, **rule, lower_is_better=True).table["score"].tolist() == [1] * 10
    assert contact_list(grades, budget=10, lower_is_better=False).table["score"].tolist() == [10] * 10


@pytest.mark.parametrize("grade", [1, "A"])
def test_a_sheet_filtered_to_one_grade_is_one_big_tie(grade):
    listed = contact_list(customers().drop(columns="점수").assign(등급=grade), budget=20, control=10)
    assert (len(members(listed, "연락")), len(members(listed, "대조군"))) == (20, 10)
    assert "모두 같아" in repr(listed) and "동점 100명 가운데 30명을 추첨" in repr(listed)


def test_a_confidence_is_converted_as_in_the_report():
    table = pd.DataFrame(
        {"id": list("abcd"), "prediction_label": [0, 1, 0, 1], "prediction_score": [0.99, 0.6, 0.55, 0.9]}
    )
    with pytest.raises(InputError, match='predicted="prediction_label"'):
        contact_list(table, budget=3)
    listed = contact_list(table, threshold=0.45, predicted="prediction_label")
    assert members(listed, "연락") == ["d", "b", "c"] and listed.table["score"].tolist() == [0.9, 0.6, 0.45]


def test_a_list_that_was_moved_away_is_made_again_with_the_same_lot():
    first = contact_list(customers(), "명단.xlsx", budget=20, control=10)
    first.path.rename("보낸 명단.xlsx")
    assert contact_list(customers()[::-1], "명단.xlsx", budget=20, control=10).table.equals(first.table)
    next_month = contact_list(customers().assign(점수=lambda table: table["점수"] ** 2), budget=20, control=10)
    assert members(next_month, "대조군") != members(first, "대조군")


def test_a_list_with_other_columns_is_another_file():
    source = customers().assign(전화="010")
    with_phones = contact_list(source, budget=5, keep=["전화"])
    assert contact_list(source, budget=5).path != with_phones.path


def test_a_csv_holds_only_those_to_contact_with_the_kept_columns():
    source = customers().assign(전화=[f"010-0000-{n:04}" for n in range(100)])
    plain = contact_list(source, budget=20, control=10)
    assert members(contact_list(source, budget=20, control=10, keep=["전화"]), "대조군") == members(plain, "대조군")
    listed = contact_list(source, "올릴 것.csv", budget=20, control=10, keep="전화")
    written = pd.read_csv(listed.path, dtype=str)
    assert written["고객ID"].tolist() == members(listed, "연락") and len(cells(listed.workbook, HELD)) == 10
    assert written["전화"].str[-2:].equals(written["고객ID"].str[-2:])
    assert contact_list(source, "올릴 것.csv", budget=20, control=10, keep="전화").table.equals(listed.table)
    listed.path.write_bytes(b"mine")
    with pytest.raises(InputError, match="덮어쓰지 않습니다"):
        contact_list(source, "올릴 것.csv", budget=20, control=10, keep="전화")


@pytest.mark.parametrize("column", ["고객ID", "전화"])
@pytest.mark.parametrize("risky", ["=1+1", "+8210", "-x", "@x"])
def test_a_csv_that_would_hold_a_formula_is_not_written(column, risky):
    source = customers().assign(전화="010")
    source.loc[99, column] = risky
    with pytest.raises(InputError, match="수식.*xlsx"):
        contact_list(source, "명단.csv", budget=5, keep=["전화"])
    assert os.listdir() == []
    row = openpyxl.load_workbook(contact_list(source, budget=5, keep=["전화"]).path)["연락"][2]
    assert (risky, "s") in [(cell.value, cell.data_type) for cell in row]


@pytest.mark.parametrize(
    "content, arguments, message",
    [
        ("id,score\na,.9\n,.8\nc,.7", {"budget": 1}, r"열이 빈 행이 1개\(3행\)"),
        ("id,score\n#1,.9\n#N/A,.8\n#REF!,.7", {"budget": 1}, r"열이 빈 행이 2개\(3, 4행\).*#N/A"),
        ("id,score\na,.9\nb,.8\na,.7", {"budget": 1}, r"내용이 다른.*2개\(2, 4행\)"),
        ("id,score\n1.23457E+18,.9\nb,.8", {"budget": 1}, "뒷자리"),
        ("id,score\na,.9\nb,\nc,.7", {"budget": 1}, "(?s)3행.*skip_invalid=True"),
        ("name,mail,score\na,x,.9\nb,y,.8", {"budget": 1}, "id="),
        ("회원번호,등급,반품률\n1,A,.1\n2,B,.3\n3,A,.2", {"budget": 1}, "(?s)'등급' 열.*'반품률' 열.*score="),
        ("score\n.9\n.8", {"budget": 1}, "고객 ID 열이 없습니다"),
        (None, {"budget": 2, "control": 2}, "고객 3명보다 많습니다"),
        (None, {"budget": 0}, "1 이상의 정수"),
        (None, {"budget": 1, "control": 0.1}, "대조군.*정수"),
        (None, {}, "하나만"),
        (None, {"budget": 1, "threshold": 0.5}, "하나만"),
        (None, {"threshold": 15}, "0.7부터 0.9까지"),
        (None, {"threshold": "높게"}, "숫자로"),
        (None, {"budget": 1, "seed": -1}, "seed"),
        (None, {"budget": 1, "path": "명단.txt"}, r"\.xlsx로 끝나야"),
        (None, {"budget": 1, "path": "없는/명단.xlsx"}, "폴더가 없습니다"),
    ],
)
def test_bad_input_is_named_and_nothing_is_written(content, arguments, message):
    Path("s.csv").write_text(content or "id,score\na,.9\nb,.8\nc,.7", encoding="utf-8")
    with pytest.raises(InputError, match=message):
        contact_list("s.csv", **arguments)
    assert os.listdir() == ["s.csv"]


@pytest.mark.parametrize("name", ["P(0)", "prob_no", "비구매확률", "확률(미구매)", "상위%", "점수(낮을수록 좋음)"])
def test_a_header_that_hints_at_the_other_direction_is_asked_about(name):
    with pytest.raises(InputError, match="lower_is_better"):
        contact_list(customers().rename(columns={"점수": name}), budget=5)


def test_a_code_for_no_score_does_not_top_the_list():
    with pytest.raises(InputError, match="'999' 같은 행"):
        contact_list(customers().replace({"점수": {0.5: 999}}), budget=5)
