"""Tables with no outcome, as the campaign tools read them, and DataFrames."""

import io

import numpy as np
import openpyxl
import pandas as pd
import pytest
import xlwt
from sample_files import SCORES, Y, as_csv, as_xlsx, read, refusal, table

from clf_course.campaign.reader.inquiry import Inquiry
from clf_course.campaign.reader.people import read_ids
from clf_course.campaign.reader.roles import group_columns, settle_id
from clf_course.campaign.reader.source import File
from clf_course.campaign.reader.table import read_table
from clf_course.campaign.reader.text import text_cells
from helpers import InputError

IDS = ["007", "1234567890123456789", "=1+1", "+821012345678", "1E5", "NA"]


def ids_of(source):
    found = read_table(source, Inquiry(""))
    return read_ids(found.frame[settle_id(found, found.header, Inquiry(""))]).tolist()


@pytest.mark.parametrize("above", [[], [["고객ID"]], [["구매자"]], [["3월 구매자 명단"], [], ["회원번호"]], [[]]])
def test_a_list_of_ids_with_or_without_a_name(above):
    assert ids_of(as_csv(above + [[name] for name in IDS])) == IDS


def test_an_id_that_looks_like_a_name_does_not_make_titles_of_those_above_it():
    ids = ["1001", "1002", "kim", "1003"]
    assert ids_of(as_csv([[name] for name in ids])) == ids


def test_ids_stay_as_they_were_in_every_source():
    rows = [["우편번호", "고객ID"], *(["04524", name] for name in IDS)]
    assert ids_of(as_csv(rows)) == ids_of(pd.DataFrame(rows[1:], columns=rows[0])) == IDS
    assert ids_of(as_xlsx(명단=[["id"], ["007"], [123456789012345]])) == ["007", "123456789012345"]
    assert ids_of(pd.DataFrame({"id": pd.array([1234567890123456789, None], "Int64"), "x": 1})) == [IDS[1], ""]
    assert ids_of(pd.DataFrame({"x": 1, "id": [7.0, 8.0]}).set_index("id")) == ["7", "8"]


def test_ids_that_a_spreadsheet_has_rounded_are_refused():
    for source in (as_csv([["id"], ["1"], ["1.23457E+18"]]), as_xlsx(표=[["id"], [1], [1234567890123456789]])):
        with pytest.raises(InputError, match="3행.*숫자로 저장"):
            ids_of(source)


def changed(rows, change):
    book, raw = openpyxl.load_workbook(io.BytesIO(as_xlsx(표=rows).content)), io.BytesIO()
    change(book["표"])
    book.save(raw)
    return File("a.xlsx", raw.getvalue())


@pytest.mark.parametrize(
    ("number_format", "shown"),
    [("00000", "00007"), ('"C"000', "C007"), (r"000\-0000", "000-0007"), ("0.00", "7"), ("#,##0", "7")],
)
def test_an_id_is_read_as_excel_shows_it(number_format, shown):
    assert ids_of(changed([["id"], [7]], lambda sheet: setattr(sheet["A2"], "number_format", number_format))) == [shown]


def test_hidden_rows_are_asked_about():
    rows = [*table(), ["9", 1, 0.5]]
    book, raw = xlwt.Workbook(), io.BytesIO()
    sheet = book.add_sheet("표")
    for y, x in np.ndindex(len(rows), 3):
        sheet.write(y, x, rows[y][x])
    sheet.row(9).hidden = True
    book.save(raw)
    for file in (
        changed(rows, lambda sheet: setattr(sheet.row_dimensions[10], "hidden", True)),
        File("a.xls", raw.getvalue()),
    ):
        assert "1개(10행)" in refusal(file) and 'hidden="skip"' in refusal(file)
        read(file, hidden="skip")
        read(file, [*Y, 1], [*SCORES, 0.5], hidden="read")


@pytest.mark.parametrize("broken", ["#REF!", "#DIV/0!", "=A1>0"])
def test_a_broken_or_uncalculated_formula_is_no_blank(broken):
    rows = table("O", "")
    rows[3][1] = rows[8][1] = broken
    assert "2개(4, 9행)" in refusal(as_xlsx(표=rows), blank="negative")


@pytest.mark.parametrize(
    ("name", "values", "found"),
    [
        ("구분", ["연락", "대조군"], True),
        ("segment", ["Mens E-Mail", "No E-Mail"], True),
        ("treatment", [1, 0], True),
        ("상품코드", ["CG", "TV"], False),
        ("그룹", ["VIP", "일반"], False),
        ("수신동의", ["Y", "N"], False),
    ],
)
def test_an_experiments_groups_are_noticed(name, values, found):
    file = read_table(pd.DataFrame({"id": [1, 2], name: values}), Inquiry(""))
    assert group_columns(file, file.header) == [name] * found


def test_a_dataframe_reads_like_its_file():
    frame = pd.DataFrame({"y": np.array(Y, bool), "score": np.float32(SCORES)}, index=range(80, 0, -10))
    read(frame)
    read(frame.astype({"y": "category"}).set_axis([0, 1], axis=1), label=0, score=1)
    assert "(2행)" in refusal(frame.assign(score=[0.9, None, *SCORES[2:]]))
    assert "비어" in refusal(frame[:0]) and "비어" in refusal(pd.DataFrame())


@pytest.mark.parametrize("line", ["1,2,3,4\n", '"1",2,3,4\n', "1;2;3;4\r", "1, 2, 3, 4\r\n"])
def test_the_cell_limit_holds_for_every_csv(line, monkeypatch):
    monkeypatch.setattr("clf_course.campaign.reader.text.MAX_CELLS", 40)
    assert text_cells(line.encode() * 10).shape == (10, 4)
    for text in (line * 11, (line * 11).rstrip(), line + "1\n" * 10):
        with pytest.raises(InputError, match="한도"):
            text_cells(text.encode())
    assert text_cells(b'"a,b,c,d,e",1\n' * 20).shape == (20, 2)


def test_sparse_sheets_are_refused_even_if_each_alone_would_fit():
    book, raw = openpyxl.Workbook(), io.BytesIO()
    for name in "abc":
        book.create_sheet(name)["J400000"] = 1
    book.save(raw)
    with pytest.raises(InputError, match="값이 든 칸은 3개.*J400000"):
        read_table(File("a.xlsx", raw.getvalue()), Inquiry(""))
