"""read_predictions on files as people save them."""

import io
import itertools
import unicodedata
import zipfile

import numpy as np
import openpyxl
import pytest
from sample_files import HEADER, SCORES, Y, as_csv, as_xls, as_xlsx, read, refusal, table, with_column

from clf_course.campaign.reader.predictions import read_predictions
from clf_course.campaign.reader.source import MAX_BYTES, File
from clf_course.campaign.reader.text import MAX_LINES


def dressed(rows):
    return [["3월 예측, 최종; 대외비"], [], *rows[:4], ["", "", ""], *rows[4:], ["합계", 3, 3.35], ["※ 출처: CRM"]]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp949", "utf-16"])
@pytest.mark.parametrize("delimiter", [",", "\t", ";"])
def test_kinds_combined(encoding, delimiter):
    spelled = [
        SCORES,
        [str(s).replace(".", ",") for s in SCORES],
        [f" {s * 100:.1f} %".replace(".", ",") for s in SCORES],
    ]
    for pair, scores in itertools.product([(1, 0), ("○", "×"), (" 구매", "미구매 "), ("yes", "No")], spelled):
        notes = read(as_csv(dressed(table(*pair, scores)), encoding, delimiter))
        assert "2개(1, 2행)" in notes and "2개(7, 14행)" in notes and "합계나 평균 행 1개(13행)" in notes


@pytest.mark.parametrize(("delimiter", "name"), [("\t", "확률(A, B, C)"), (";", "확률(0,1)"), (",", "확률(A;B)")])
def test_another_delimiter_inside_a_column_name(delimiter, name):
    read(as_csv(table(header=["고객ID", "구매여부", name]), delimiter=delimiter))


@pytest.mark.parametrize("save", [as_xlsx, as_xls])
@pytest.mark.parametrize("pair", [(1, 0), (True, False), ("Y", "N")])
def test_workbook_with_a_cover_sheet(save, pair):
    notes = read(save(표지=[["예측 결과"]], 데이터=dressed(table(*pair))))
    assert "'데이터' 시트" in notes and "1개(13행)" in notes


def test_rows_are_numbered_as_in_excel_when_the_table_starts_at_c4():
    rows = [[], [], [], *[["", "", *row] for row in table(scores=[0.9, "#N/A", *SCORES[2:]])]]
    assert "(6행)" in refusal(as_xlsx(표=rows))


def test_two_sheets_of_data_need_a_choice():
    book = as_xlsx(삼월=table(0, 1), 사월=table())
    assert "'삼월', '사월'" in refusal(book) and "sheet=" in refusal(book)
    read(book, sheet="사월")
    assert "'삼월'" in refusal(book, sheet="오월")
    read(as_xlsx(hidden=["삼월"], 삼월=table(0, 1), 사월=table()))


def test_path_nfd_and_column_order(tmp_path):
    rows = [[row[2], "메모, 줄\n바꿈", row[1], row[0]] for row in dressed(table("예", "아니오")) if len(row) == 3]
    path = tmp_path / "예측.csv"
    path.write_bytes(unicodedata.normalize("NFD", as_csv(rows).content.decode()).encode())
    read(path)
    read(f'"{path}"', label="구매 여부", positive="예")


@pytest.mark.parametrize(
    "header",
    [["id", "y_true", "y_score"], ["Customer ID", " Churned", "Churn Probability"], ["", "환불 여부", "환불 확률(%)"]],
)
def test_headers(header):
    read(table(header=header))


@pytest.mark.parametrize(
    ("yes", "no"),
    [("1.0", "0.0"), ("TRUE", "false"), ("O", "x"), ("네", "아니요"), ("구매함", "구매 안 함"), ("paid", "Not paid")],
)
def test_unambiguous_labels(yes, no):
    assert f"양성으로 본 값은 '{yes}'" in read(table(yes, no))
    read(table(yes, no), y=[1 - y for y in Y], positive=no)


@pytest.mark.parametrize(
    ("yes", "no"), [("이탈", "잔존"), (1, 2), (1, -1), ("비정상", "정상"), ("O", "0"), ("악성", "양성")]
)
def test_ambiguous_labels_need_positive(yes, no):
    assert all(f'positive="{word}"' in refusal(table(yes, no)) for word in (yes, no))
    read(table(yes, no), positive=yes)
    assert "값이 없습니다" in refusal(table(yes, no), positive="보류")


def test_a_score_for_the_negation_is_not_reversed_silently():
    assert "positive=" in refusal(table("미구매", "구매", header=["id", "결과", "미구매확률"]))


def test_a_third_label_is_named_with_its_row():
    assert "'환불'(10행)" in refusal([*table("구매", "미구매"), ["9", "환불", 0.5]], positive="구매")


@pytest.mark.parametrize(("yes", "no"), [("O", ""), ("구매", "#N/A"), (1, " ")])
def test_blank_outcomes(yes, no):
    message = refusal(table(yes, no))
    assert 'blank="negative"' in message and 'blank="skip"' in message
    assert "5개(4, 6, 7, 8, 9행)를 음성으로" in read(table(yes, no), blank="negative")
    assert "한 가지뿐" in refusal(table(yes, no), blank="skip")
    assert "1개(10행)를 건너" in read([*table(), ["9", no, 0.5]], blank="skip")


def test_blanks_do_not_make_a_negative_word_positive():
    assert "한 가지뿐" in refusal(table("N", ""), blank="negative")
    assert "positive=" in refusal(table("미구매", ""), blank="negative")


def test_columns_that_could_be_confused():
    assert "score=" in refusal(with_column(table(), "이탈확률", SCORES[::-1]))
    assert "label=" in refusal(with_column(table(), "이탈여부", Y[::-1]))
    assert "'구매확률 (2)' 열" in refusal(with_column(table(), "구매확률", SCORES[::-1]))
    for name, values in [
        ("예측구매여부", Y[::-1]),
        ("수신동의여부", Y[::-1]),
        ("회원등급", "ABABABAB"),
        ("score_id", range(8)),
    ]:
        read(with_column(table(), name, values))


def test_an_id_is_never_a_score():
    rows = [row[:2] for row in table()]
    assert "점수 열을 찾지 못했습니다" in refusal(rows)


def test_a_row_without_an_id_is_asked_about():
    rows = [*table(), ["", 1, 0.5]]
    assert "빈 행이 1개(10행)" in refusal(rows)
    read(rows, [*Y, 1], [*SCORES, 0.5], id=False)


def test_unknown_headers_under_a_title():
    rows = [["제목"], *table(header=["가", "나", "다"])]
    assert "'가', '나', '다'" in refusal(rows, label="라", score="다")
    read(rows)


@pytest.mark.parametrize(
    "total", [["합계", 1, 0.6], ["Grand Total", 1, 0.6], ["서울 소계", 1, 0.6], ["평균", 0.33, 0.2]]
)
def test_a_total_that_looks_like_a_customer(total):
    read([HEADER, [1, 1, 0.2], [2, 0, 0.3], total, [3, 0, 0.1]], [1, 0, 0], [0.2, 0.3, 0.1])


@pytest.mark.parametrize("login", ["sum", "Mean", "kim_total"])
def test_a_customer_who_looks_like_a_total(login):
    rows = table()
    rows[3][0] = login
    assert "합계" not in read(rows)
    assert "합계나 평균 행 1개" in read([*table(), [login, 1, 0.6]])


def test_a_segment_is_not_a_total():
    rows = [["전체" if i else "세그먼트", *row] for i, row in enumerate(table())]
    read(rows)
    assert "ID 열" in refusal([[row[0], *row[2:]] for row in rows])


def test_files_pasted_together():
    notes = read(table() + table())
    assert "되풀이된 행 1개(10행)" in notes and "8행은 한 사람으로" in notes
    read([["", *row[1:]] if i else row for i, row in enumerate(table())])


@pytest.mark.parametrize("bad", ["#N/A", "", "inf", "nan", "1_0", "높음"])
def test_unreadable_scores(bad):
    rows = table(scores=[0.9, bad, *SCORES[2:]])
    assert "(3행)" in refusal(rows) and "skip_invalid=True" in refusal(rows)
    assert "1개(3행)를 건너" in read(rows, Y[1:], [0.9, *SCORES[2:]], skip_invalid=True)


@pytest.mark.parametrize(
    ("written", "values"),
    [
        (["85점", "3등급"], [85, 3]),
        (["−1.5", "2e0"], [-1.5, 2]),
        (["1,200.5", "1,300"], [1200.5, 1300]),
        (["1.200,5", "1,300"], [1200.5, 1.3]),
    ],
)
def test_scores_keep_their_own_scale(written, values):
    assert "확률로 보지 않고" in read(table(scores=written * 4), scores=values * 4)


def test_ambiguous_numbers():
    rows = table(scores=["1,200", "900"] * 4)
    assert "2행의 점수 '1,200'" in refusal(rows)
    read(rows, scores=[1200, 900] * 4, decimal=".")
    read(rows, scores=[1.2, 900] * 4, decimal=",")
    assert "'70' 같은 행이 4개(3, 5" in refusal(table(scores=["90%", "70"] * 4))
    read(table(scores=["33.3%", "0.7"] * 4), scores=[0.333, 0.7] * 4)


def test_printing_shows_the_counts_and_the_notes():
    summary, columns, _ = repr(read_predictions(as_csv(table()))).splitlines()
    assert summary == "예측.csv: 8행, 양성 3행(37.5%)" and columns.startswith("- 실제 결과는 '구매여부' 열")


@pytest.mark.parametrize("rows_before", [0, 2000])
@pytest.mark.parametrize(("line", "cause"), [("1,1,0,9", "행은 열 이름보다"), ('1,1,"0.9', "행의 큰따옴표")])
def test_broken_lines_are_not_misread(rows_before, line, cause):
    text = "id,y,score\n" + "1,0,0.1\n" * rows_before + line + "\n2,0,0.2\n"
    assert f"{rows_before + 2}{cause}" in refusal(File("a.csv", text.encode()))


def test_files_that_cannot_be_read(tmp_path):
    workbook, old = as_xlsx(표=table()).content, as_xls(표=table()).content
    for name, content, cause in [
        ("a.csv", b"", "비어"),
        ("a.csv", b"\xef\xbb\xbf\r\n", "비어"),
        ("a.xlsx", as_xlsx().content, "비어"),
        ("a.csv", as_csv([HEADER]).content, "열 이름만"),
        ("a.csv", as_csv(table(0, 0)).content, "한 가지뿐"),
        ("a.csv", as_csv(table("Y", "yes")).content, "한 가지뿐"),
        ("a.csv", b"score\n0.5\n", "열을 나눌 수"),
        ("a.csv", workbook, "확장자"),
        ("a.xlsx", as_csv(table()).content, "통합 문서가 아닙니다"),
        ("a.xlsx", workbook[:-200], "손상"),
        ("a.xls", old[:700], "손상"),
        # BIFF's FILEPASS record (0x2F) in place of the one after the opening BOF marks a workbook as encrypted.
        ("a.xls", old.replace(b"\xe1\x00\x02\x00\xb0\x04", b"\x2f\x00\x02\x00\x01\x00"), "암호"),
    ]:
        assert cause in refusal(File(name, content)), (name, cause)
    assert "찾을 수 없습니다" in refusal(tmp_path / "없는.csv")
    assert "경로" in refusal(None)
    assert "'negative', 'skip'" in refusal(table(), blank="no")


def test_limits(tmp_path, monkeypatch):
    with open(tmp_path / "big.csv", "wb") as big:
        big.truncate(MAX_BYTES + 1)
    assert "파일 크기가 한도" in refusal(tmp_path / "big.csv")
    assert "줄 수가 한도" in refusal(File("a.csv", b"\n" * (MAX_LINES + 1)))
    book = openpyxl.Workbook()
    book.active["A1"] = book.active["XFD1048576"] = 1
    book.save(tmp_path / "stray.xlsx")
    assert "XFD1048576" in refusal(tmp_path / "stray.xlsx")
    workbook = as_xlsx(표=table())
    unpacked = sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(workbook.content)).infolist())
    monkeypatch.setattr("clf_course.campaign.reader.workbook.MAX_UNPACKED_BYTES", unpacked - 1)
    assert "압축을 푼 크기" in refusal(workbook)


def test_a_long_file_keeps_every_row_in_place(tmp_path):
    lines = [f"{i},{i % 2},{i / 7}" for i in range(45_000)]
    lines[20_000], lines[31_234], lines[-1] = ",,", "7,0,#N/A", "44999,1,"
    (tmp_path / "long.csv").write_text("\n".join(["id,y,score", *lines]), encoding="utf-8")
    found = read_predictions(tmp_path / "long.csv", skip_invalid=True)
    kept = [i for i in range(44_999) if i not in (20_000, 31_234)]
    assert found.y_score.tolist() == [i / 7 for i in kept] and found.y_true.tolist() == [i % 2 for i in kept]
    assert all(words in " ".join(found.notes) for words in ("20002행", "31236, 45001행"))


@pytest.mark.parametrize("space", [" ", "\u00a0", "\u202f", "'"])
def test_thousands_set_apart_by_a_space(space):
    read(table(scores=[f"1{space}956,0", "956,5"] * 4), scores=[1956, 956.5] * 4)
    read(table(scores=[f"1{space}956{space}000", "956"] * 4), scores=[1956000, 956] * 4)


def test_skipping_is_not_offered_for_a_notation():
    message = refusal(table(scores=["1.2K", "900"] * 4))
    assert "'1.2K' 같은 행이 4개(2, 4" in message and "skip_invalid" not in message


def test_a_workbook_is_as_large_as_its_values():
    def saved(change):
        book, raw = openpyxl.load_workbook(io.BytesIO(as_xlsx(표=table()).content)), io.BytesIO()
        change(book["표"])
        book.save(raw)
        return File("a.xlsx", raw.getvalue())

    read(saved(lambda sheet: setattr(sheet["XFD1048576"], "number_format", "0.0%")))
    assert "AU1048576" in refusal(saved(lambda sheet: sheet.cell(1048576, 47, 1)))


def test_the_cause_is_named_for_other_formats_and_a_low_header_is_found():
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        archive.writestr("a.csv", as_csv(table()).content)
    assert "zip" in refusal(File("a.zip", packed.getvalue()))
    assert "Parquet" in refusal(File("a.parquet", b"PAR1\x15\x04\x15 PAR1"))
    for above in ([["안내문"]] * 120, [[]] * 120, [["항목", "값"]] * 120):
        for file in (as_csv(above + table()), as_csv(above + table(), delimiter=";"), as_xlsx(표=above + table())):
            assert "120개(1, 2, 3, 4, 5행 등)" in read(file)


def test_outcomes_as_numpy_saves_them(tmp_path):
    np.savetxt(tmp_path / "a.csv", [[1, 0.9], [0, 0.2], [0, 0.4]], delimiter=",", header="y_true,score", comments="")
    assert read_predictions(tmp_path / "a.csv").y_true.tolist() == [1, 0, 0]


def test_a_value_with_stray_spaces_is_named_once():
    rows = table("Y", "N")
    next(row for row in rows if "Y" in row)[1] = "Y "
    assert "양성으로 본 값은 'Y', 음성으로" in read(as_csv(rows))
