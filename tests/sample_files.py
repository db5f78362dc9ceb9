"""Small files for the reader's tests, made in memory."""

import csv
import io

import openpyxl
import pytest
import xlwt

from clf_course.campaign.reader.source import File
from helpers import InputError, read_predictions

Y = [1, 1, 0, 1, 0, 0, 0, 0]
SCORES = [0.9, 0.7, 0.6, 0.4, 0.3, 0.2, 0.15, 0.1]
HEADER = ["고객ID", "구매여부", "구매확률"]


def table(yes=1, no=0, scores=SCORES, header=HEADER):
    return [list(header)] + [
        [f"{i:04}", yes if y else no, s] for i, (y, s) in enumerate(zip(Y, scores, strict=True), 1)
    ]


def with_column(rows, name, values):
    return [[*row, value] for row, value in zip(rows, [name, *values], strict=True)]


def as_csv(rows, encoding="utf-8", delimiter=","):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows(rows)
    return File("예측.csv", text.getvalue().encode(encoding))


def as_xlsx(hidden=(), **tables):
    book, raw = openpyxl.Workbook(), io.BytesIO()
    for name, rows in tables.items():
        sheet = book.create_sheet(name)
        sheet.sheet_state = "hidden" if name in hidden else "visible"
        for row in rows:
            sheet.append([None if cell == "" else cell for cell in row])
    book.save(raw)
    return File("예측.xlsx", raw.getvalue())


def as_xls(**tables):
    book, raw = xlwt.Workbook(), io.BytesIO()
    for name, rows in tables.items():
        sheet = book.add_sheet(name)
        for r, row in enumerate(rows):
            for c, cell in enumerate(row):
                sheet.write(r, c, cell)
    book.save(raw)
    return File("예측.XLS", raw.getvalue())


def read(source, y=Y, scores=SCORES, **options):
    """Reads, checks the values, and returns the notes."""
    found = read_predictions(as_csv(source) if isinstance(source, list) else source, **options)
    assert (found.y_true.tolist(), found.y_score.tolist()) == (y, scores)
    return " ".join(found.notes)


def refusal(source, **options):
    with pytest.raises(InputError) as caught:
        read_predictions(as_csv(source) if isinstance(source, list) else source, **options)
    return str(caught.value)
