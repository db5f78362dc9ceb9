import re
import shlex
import sys
from pathlib import Path

import nbformat
import numpy as np
import openpyxl
import pandas as pd
import pytest
from boxes import Cell
from company import customers, solved

from clf_course.classroom import __main__ as command
from clf_course.classroom.assignment import as_typed
from clf_course.classroom.homework_table import read_homework_table
from clf_course.classroom.lists import read_questions
from clf_course.questions import bank, homework
from clf_course.tutor import record
from clf_course.tutor.history import mark
from clf_course.tutor.output import to_html
from helpers import InputError, class_summary, quiz
from tools.lessons import ROOT, execute, read

TEMPLATE = str(ROOT / "docs/questions_template.csv")


@pytest.fixture
def build(monkeypatch):
    def run(table, *options, out="숙제1.ipynb"):
        table.to_csv("고객.csv", index=False, encoding="cp949")
        monkeypatch.setattr(
            sys, "argv", ["start.py", "homework", "고객.csv", "--label", "상태", "--out", out, *options]
        )
        command.main()
        return read(Path(out))

    return run


def verdicts(notebook):
    texts = [
        output.get("data", {}).get("text/plain", "") for cell in notebook.cells for output in cell.get("outputs", [])
    ]
    return [text[1 : text.index("]")] for text in texts if re.match(r"\[(정답|풀기 전|다시 보기)", text)]


def answered(notebook, *answers):
    cells = [cell for cell in notebook.cells if cell.source.startswith("answer = ...")]
    for cell, answer in zip(cells, answers, strict=False):
        cell.source = cell.source.replace("...", answer, 1)
    return notebook


def test_a_raw_export_becomes_a_notebook_that_is_solved_handed_in_and_graded(build, capsys, monkeypatch):
    notebook = build(customers(), "--positive", "이탈", "--questions", TEMPLATE)
    said = capsys.readouterr().out
    assert "데이터 400행이 들어 있습니다" in said and "고객ID(ID), 이름(" in said
    assert "데이터가 들어 있습니다" in notebook.cells[0].source
    next(cell for cell in notebook.cells if "## 보고하기" in cell.source).source = "명단은 <기준선>보다 낫습니다."
    done = execute(answered(solved(notebook), '"A"', "60 / 400"))
    assert verdicts(done) == ["정답"] * 8 + ["다시 보기", "정답", "풀기 전"]

    monkeypatch.setattr(homework, "_sheets", {})  # the instructor's summary knows only what is handed in
    monkeypatch.setattr(bank, "INSTRUCTORS", {})
    Path("낸 것").mkdir()
    nbformat.write(done, "낸 것/김하나.ipynb")
    summary = class_summary("낸 것")
    assert summary.table[["이름", "점수", "만점", "백분율"]].values.tolist() == [["김하나", 9, 11, 82]]
    assert "get_dummies" in pd.read_excel(summary.path.with_suffix(".xlsx"), "코드", engine="openpyxl")["코드"][0]
    page = summary.path.read_text(encoding="utf-8")
    assert "명단은 &lt;기준선&gt;보다 낫습니다." in page and "숙제1 9. 구매율이 3%인" in page
    assert not re.search(r"H[0-9a-f]{6}-", page)


def test_a_quiz_answer_is_saved_again_wherever_the_notebook_is_run_and_the_table_stays_off_the_disk(build):
    notebook = answered(build(customers(), "--positive", "이탈", "--questions", TEMPLATE, "--quiz"), '"b"', "15", "1e6")
    probe = "import pathlib, matplotlib\n"
    probe += "print(list(pathlib.Path(course_folder).rglob('*.csv')), matplotlib.rcParams['font.family'])"
    notebook.cells.append(nbformat.v4.new_code_cell(probe))
    done = execute(execute(notebook))  # each time in a new folder, with no record
    assert done.cells[-1].outputs[0].text == "[] ['NanumGothic']\n"
    assert verdicts(done) == ["풀기 전"] * 8 and "15%라는 뜻인가요" in str(done)
    Path("낸 것").mkdir()
    nbformat.write(done, "낸 것/김하나.ipynb")
    assert class_summary("낸 것").table[["점수", "만점"]].values.tolist() == [[2, 11]]


def test_nothing_in_the_steps_speaks_of_the_bank(build):
    build(customers().assign(상태=lambda rows: (rows["상태"] == "이탈").astype(int)))
    for task in map(bank.question, homework.sheets()[-1].steps):
        words = " ".join([task.text, task.hint, task.right, task.solution, task.code, *task.mistakes.values()])
        assert not re.findall(r"가입|bank|subscribed|known|model2|풀이대로|전화|\d단계", words)


def test_values_are_read_as_they_were_meant():
    table = read_homework_table(customers(), "상태", "이탈")
    assert list(table.frame.columns) == ["방문 수", "구매액", "등급", "상태"]
    assert table.frame["구매액"][1] == int(re.sub(r"\D", "", customers()["구매액"][1]))
    assert table.frame["구매액"].isna().sum() == 45


def test_money_is_a_number_and_a_capped_count_is_text():
    table = customers().assign(
        소득=[f"${won:,}.00" for won in range(24_403, 24_803)], 자녀수=["0", "1", "2", "1", "3+"] * 80
    )
    table.loc[table["자녀수"] == "3+", "자녀수"] = ["3+"] * 10 + ["0"] * 70
    frame = read_homework_table(table, "상태", "이탈").frame
    assert frame["소득"][0] == 24_403 and set(frame["자녀수"]) == {"0", "1", "2", "3+"}


def test_a_column_of_ticks_and_blanks_is_kept():
    table = customers().assign(VIP=["Y", ""] * 200, 쿠폰=["1", ""] * 200, 나라="KR", 빈=np.nan)
    frame = read_homework_table(table, "상태", "이탈").frame
    assert list(frame["VIP"]) == list(frame["쿠폰"]) == [1, 0] * 200 and not {"나라", "빈"} & set(frame)


ROWS = np.arange(400)
LEAVES = (customers()["상태"] == "이탈").to_numpy()
DOUBTFUL = {
    "가": 8501011234567 + ROWS % 50,  # a resident number
    "나": 1012345678 + ROWS % 50,  # a phone number that lost its zero
    "다": 19850101 + ROWS % 28,
    "라": 7000 + ROWS * 3,
    "마": np.where(ROWS == 7, "연락은 010-1234-5678로", "없음"),
    "담당자 이름": np.array(["김", "이", "박", "최"])[ROWS % 4],
    "휴대폰(뒷자리)": 1000 + ROWS % 90,
    "바": np.where(ROWS % 20, 0, 8501011234560),  # 0 stands for a missing value
    "사": np.where(ROWS % 5, 0, 1012345678 + ROWS),
    "아": np.where(ROWS % 2, 0, 7000 + ROWS),
    "자": 4503077922864298 + ROWS % 9,
    "차": 20219974 + ROWS % 99,
    "카": np.array(["홍길동", "없음"])[ROWS % 2],
    "타": np.array(["테헤란로 6길 12", "역삼동 737"])[ROWS % 2],
    **{name: np.array(["갑", "을"])[ROWS % 2] for name in ("고객명", "성명(한글)", "담당자")},
    **{name: 1000 + ROWS % 90 for name in ("사원코드", "휴대폰 뒷자리", "HP")},
    "해지후경과일": np.where(LEAVES, ROWS % 90 + 1, 0),
    "남은날": np.where(LEAVES, 0, ROWS % 90 + 1),
    "위약금": np.where(LEAVES, ROWS % 90, np.nan),
}


def test_every_doubtful_column_is_asked_about_at_once_and_no_other(build):
    table = customers().assign(
        **DOUBTFUL, **{"지역코드": ROWS % 7, "비율": ROWS % 7 / 7, "amount_paid": ROWS % 50 * 100}
    )
    with pytest.raises(SystemExit) as stop:
        build(pd.concat([table, table.head(3)]), "--positive", "이탈")
    assert re.findall(r"(?m)^- (.+?):", str(stop.value)) == [*DOUBTFUL, "중복행"] and not Path("숙제1.ipynb").exists()
    build(pd.concat([table, table.head(3)]), "--positive", "이탈", *shlex.split(str(stop.value).splitlines()[-1]))
    kept = read_homework_table("고객.csv", "상태", "이탈", drop=[*list(DOUBTFUL)[1:], "중복행"], keep=["가"])
    assert kept.doubtful == ["가"] and set(kept.frame) & set(DOUBTFUL) == {"가"} and len(kept.frame) == 400


def sheet_of(*rows, shown="0.0%"):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    for cell in (cell for row in book.active for cell in row if isinstance(cell.value, float)):
        cell.number_format = shown
    book.save("문제.xlsx")
    return read_questions("문제.xlsx")


def test_a_question_sheet_is_read_as_it_is_shown():
    rows = [
        ["전체 고객은 몇 명인가요?", None, None, 90, "쉬움"],
        ["평균", 0.15, "2*P*R", "A"],
        ["합계", None, None, 0.667],
    ]
    questions = sheet_of(["문제", "보기A", "보기B", "정답", "비고"], *rows)
    assert [(row["text"], row["options"]) for row in questions] == [(row[0], []) for row in rows[:1]] + [
        ("평균", ["15.0%", "2*P*R"]),
        ("합계", []),
    ]
    assert (questions[2]["unit"], questions[2]["slack"]) == ("비율", pytest.approx(0.0005))
    sheet_of(["문제", "보기A", "보기B", "정답"], ["식은?", "P**2", "2*P*R", "A"])
    Cell(quiz, "식", "가", questions="문제.xlsx").click("A. P**2")
    assert to_html(homework.as_text("1. 2*P*R <b> $_a_")).strip() == "<p>1. 2*P*R &lt;b&gt; ＄_a_</p>"


@pytest.mark.parametrize(
    ("key", "right", "wrong"),
    [
        ("66.7%", ["60/90", 60 / 90, "66.7%", "0.6667"], ["0.67", "66.6%", "66.76%"]),
        ("0.67", ["60/90", "0.674"], ["0.7", "0.66"]),
        ("0.6667", ["60/90", "0.667"], ["0.67"]),
        ("2/3", ["60/90", "0.67"], ["0.7"]),
        ("33", ["100/3"], ["33.6"]),
        ("1", ["1.0"], ["0.8"]),
        ("100만", ["1,000,000"], ["999,000"]),
    ],
)
def test_whatever_rounds_to_the_key_is_right(key, right, wrong):
    spec = {"title": "반올림", "quiz": "", "table": None, "questions": sheet_of(["문제", "정답"], ["얼마?", key])}
    question = bank.question(homework.register(spec).questions[0])
    assert [mark(question, [answer]).status for answer in right + wrong] == ["정답"] * len(right) + ["다시 보기"] * len(
        wrong
    )


@pytest.mark.parametrize(
    ("key", "shown", "right", "wrong"),
    [
        (0.8, "0.00", 0.804, 0.76),
        (0.125, "0.00_ ", 0.13, 0.12),
        (0.5, "0.0%", 0.5004, 0.504),
        (1234.5, "[$₩-412]#,##0", 1235, 1234),
        (0.25, "0.##", 0.25, 0.3),
        ("3개", "General", 3, 3.4),
        ("3배", "General", 3.4, 3.6),
        ("2.5%p", "General", 2.5, 2.6),
    ],
)
def test_a_key_is_what_its_cell_shows(key, shown, right, wrong):
    spec = {
        "title": "서식",
        "quiz": "",
        "table": None,
        "questions": sheet_of(["문제", "정답"], ["얼마?", key], shown=shown),
    }
    question = bank.question(homework.register(spec).questions[0])
    assert [mark(question, [as_typed(answer)]).status for answer in (right, wrong)] == ["정답", "다시 보기"]


def changed(row, column, value):
    table = customers().astype(str)
    table.loc[row - 2, column] = value
    return table


@pytest.mark.parametrize(
    ("table", "words"),
    [
        (changed(7, "상태", ""), "빈 행.*7"),
        (changed(7, "상태", "보류"), "두 가지"),
        (changed(12, "방문 수", "세 번"), "세 번.*12행.*숫자가 아닙니다"),
        (changed(30, "고객ID", "00001"), "30.*한 사람은 한 행"),
        (customers(50), "드문 쪽"),
        (customers().assign(해지=lambda rows: rows["상태"]), "해지: 이 열 하나로"),
        (customers()[["이름", "상태"]], "특성으로 쓸 열"),
        (customers(20_001), "20,000행"),
        (customers().drop(columns="상태"), "열이 없습니다"),
    ],
)
def test_a_table_that_will_not_do_is_refused_by_row_and_cause(build, table, words):
    with pytest.raises(SystemExit, match=words):
        build(table, "--positive", "이탈")
    assert not Path("숙제1.ipynb").exists()


def test_the_positive_value_is_asked_for_and_no_notebook_is_overwritten(build):
    with pytest.raises(SystemExit, match='--positive "이탈"'):
        build(customers())
    build(customers(), "--positive", "이탈")
    with pytest.raises(SystemExit, match="이미 있습니다"):
        build(customers(), "--positive", "유지")


def test_every_faulty_question_is_named_by_its_row():
    rows = [
        "문제,보기A,보기B,정답,단위",
        "좋은 문제,가,나,b,",
        "보기 하나,가,,A,",
        "없는 답,가,나,C,",
        "글자,,,많이,",
        "큰 비율,,,15,비율",
    ]
    Path("문제.csv").write_text("\n".join(rows), encoding="cp949")
    with pytest.raises(InputError) as caught:
        read_questions("문제.csv")
    assert re.findall(r"(?m)^(\d)행", str(caught.value)) == ["3", "4", "5", "6"]


def test_a_hidden_or_shifted_question_is_not_taken_in_silence():
    Path("문제.csv").write_text("문제,정답\n비용은?,1,000", encoding="utf-8")
    sheet_of(["문제", "정답"], ["하나", 1], ["둘", 2])
    book = openpyxl.load_workbook("문제.xlsx")
    book.active.row_dimensions[3].hidden = True
    book.save("문제.xlsx")
    for name, words in {"문제.csv": "2행은 열 이름보다", "문제.xlsx": "3행이 숨겨져"}.items():
        with pytest.raises(InputError, match=words):
            read_questions(name)


def test_a_quiz_of_own_questions_asks_the_name_and_hands_in_what_is_on_the_screen():
    box = Cell(quiz, "1주차", questions=TEMPLATE)
    box.type("김하나").click("시작")
    box.click("B")
    box.type("10%", "100만").click("답 저장")
    box.type("15%").click("제출할")
    assert "정답" not in box.text.replace("정답 여부", "")
    Path(record.FILE_NAME).unlink()
    assert class_summary(".").table[["이름", "퀴즈 1주차"]].values.tolist() == [["김하나", 3]]
