"""Tables with no outcome, as the campaign tools read them, and DataFrames."""

import numpy as np
import pandas as pd
import pytest
from sample_files import SCORES, Y, as_csv, as_xlsx, read, refusal

from clf_course.campaign.campaign.ids import read_ids
from clf_course.campaign.reader.roles import experiment_column, find_column
from clf_course.campaign.reader.table import read_table
from helpers import InputError

IDS = ["007", "1234567890123456789", "=1+1", "+821012345678", "1E5", "NA"]


def ids_of(source):
    table = read_table(source, needs={"id": None})
    return read_ids(table.column(find_column(table, "id"))).tolist()


@pytest.mark.parametrize("above", [[], [["고객ID"]], [["구매자"]], [["3월 구매자 명단"], [], ["회원번호"]], [[]]])
def test_a_list_of_ids_with_or_without_a_name(above):
    assert ids_of(as_csv(above + [[name] for name in IDS])) == IDS


@pytest.mark.parametrize("ids", [["1001", "1002", "kim", "1003"], ["kim", "park", "david", "lee"]])
def test_an_id_that_looks_like_a_name_does_not_make_titles_of_those_above_it(ids):
    assert ids_of(as_csv([[name] for name in ids])) == ids


def test_ids_stay_as_they_were_in_every_source():
    rows = [["우편번호", "고객ID"], *(["04524", name] for name in IDS)]
    assert ids_of(as_csv(rows)) == ids_of(pd.DataFrame(rows[1:], columns=rows[0])) == IDS
    assert ids_of(as_xlsx(표지=[["안내"]], 명단=[["id"], ["007"], [123456789012345]])) == ["007", "123456789012345"]
    assert ids_of(pd.DataFrame({"id": pd.array([1234567890123456789, None], "Int64"), "x": 1})) == [IDS[1], ""]
    assert ids_of(pd.DataFrame({"x": 1, "id": [7.0, 8.0]}).set_index("id")) == ["7", "8"]


def test_ids_that_a_spreadsheet_has_rounded_are_refused():
    for source in (as_csv([["id"], ["1"], ["1.23457E+18"]]), as_xlsx(표=[["id"], [1], [1234567890123456789]])):
        with pytest.raises(InputError, match="3행의 ID가 숫자"):
            ids_of(source)


def test_a_score_is_found_with_no_outcome():
    def score_of(**columns):
        table = read_table(pd.DataFrame({"id": [1, 2, 3], **columns}), needs={"id": None, "score": None})
        return table.header[find_column(table, "score")]

    assert score_of(구매확률=[0.1, 0.2, 0.3], 예측=[0, 0, 1], 회원등급=list("ABC"), 할인율=[0.1, 0, 0.2]) == "구매확률"
    for columns in (
        {"모델A점수": [1, 2, 3], "모델B점수": [3, 2, 1]},
        {"만족도점수": [1, 5, 3], "p_churn": [0.1, 0.2, 0.3]},
        {"prob_0": [0.9, 0.8, 0.3]},
        {"prediction_label": [1, 0, 0], "prediction_score": [0.7, 0.9, 0.6]},
    ):
        with pytest.raises(InputError, match=list(columns)[-1]):
            score_of(**columns)


@pytest.mark.parametrize(
    ("name", "values", "found"),
    [
        ("구분", ["연락", "대조군"], True),
        ("segment", ["Mens E-Mail", "No E-Mail"], True),
        ("treatment", [1, 0], True),
        ("그룹", ["VIP", "일반"], False),
        ("수신동의", ["Y", "N"], False),
    ],
)
def test_an_experiments_groups_are_noticed(name, values, found):
    table = read_table(pd.DataFrame({"id": [1, 2], name: values}), needs={})
    assert experiment_column(table) == (name if found else None)


def test_a_dataframe_reads_like_its_file():
    frame = pd.DataFrame({"y": np.array(Y, bool), "score": np.float32(SCORES)}, index=range(80, 0, -10))
    read(frame)
    read(frame.astype({"y": "category"}).set_axis([0, 1], axis=1), label=0, score=1)
    assert "(2행)" in refusal(frame.assign(score=[0.9, None, *SCORES[2:]]))
    assert "비어" in refusal(frame[:0]) and "비어" in refusal(pd.DataFrame())
