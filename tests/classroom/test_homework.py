import re
import sys
from pathlib import Path

import nbformat
import pandas as pd
import pytest
from boxes import Cell
from company import customers, solved

from clf_course.classroom import homework as command
from clf_course.classroom.homework_table import read_homework_table
from clf_course.classroom.question_sheet import read_questions
from clf_course.questions import bank, homework
from clf_course.tutor import record
from helpers import InputError, class_summary, quiz
from tools.lessons import ROOT, execute, read

TEMPLATE = str(ROOT / "docs/questions_template.csv")


@pytest.fixture
def build(monkeypatch):
    def run(table, *options, out="숙제1.ipynb"):
        table.to_csv("고객.csv", index=False, encoding="cp949")
        monkeypatch.setattr(sys, "argv", ["homework", "고객.csv", "--label", "상태", "--out", out, *options])
        command.main()
        return read(Path(out))

    return run


def verdicts(notebook):
    texts = [
        output.get("data", {}).get("text/plain", "") for cell in notebook.cells for output in cell.get("outputs", [])
    ]
    return [text[1 : text.index("]")] for text in texts if re.match(r"\[(정답|풀기 전|다시 보기)", text)]


def test_a_raw_export_becomes_a_notebook_that_is_solved_handed_in_and_graded(build, capsys, monkeypatch):
    notebook = build(customers(), "--positive", "이탈", "--questions", TEMPLATE)
    said = capsys.readouterr().out
    assert "데이터 400행이 들어 있습니다" in said and "고객ID(ID), 이름(" in said
    assert "데이터가 들어 있습니다" in notebook.cells[0].source
    name = homework.sheets()[-1].steps[0].split("-")[0]
    notebook.cells.append(nbformat.v4.new_code_cell(f'check("{name}-9", "A"); check("{name}-10", 0.15)'))
    done = execute(solved(notebook))
    assert verdicts(done) == ["정답"] * 8 + ["다시 보기", "정답"]

    monkeypatch.setattr(homework, "_sheets", {})  # the instructor's summary knows only what is handed in
    monkeypatch.setattr(bank, "INSTRUCTORS", {})
    Path("낸 것").mkdir()
    nbformat.write(done, "낸 것/김하나.ipynb")
    summary = class_summary("낸 것")
    assert summary.table[["이름", "점수", "만점", "백분율"]].values.tolist() == [["김하나", 9, 11, 82]]
    assert "get_dummies" in pd.read_excel(summary.path.with_suffix(".xlsx"), "코드", engine="openpyxl")["코드"][0]


def test_an_untouched_notebook_runs_through_and_nothing_in_it_speaks_of_the_bank(build):
    table = customers().assign(상태=lambda rows: (rows["상태"] == "이탈").astype(int))
    assert verdicts(execute(build(table, "--questions", TEMPLATE, "--quiz"))) == ["풀기 전"] * 8
    for task in map(bank.question, homework.sheets()[-1].steps):
        words = " ".join([task.text, task.hint, task.right, task.solution, task.code, *task.mistakes.values()])
        assert not re.findall(r"가입|bank|subscribed|known|model2|풀이대로|전화|\d단계", words)


def test_values_are_read_as_they_were_meant():
    table = read_homework_table(customers(), "상태", "이탈")
    assert list(table.frame.columns) == ["방문 수", "구매액", "등급", "상태"]
    assert table.frame["구매액"][1] == int(re.sub(r"\D", "", customers()["구매액"][1]))
    assert table.frame["구매액"].isna().sum() == 45


def changed(row, column, value):
    table = customers().astype(str)
    table.loc[row - 2, column] = value
    return table


@pytest.mark.parametrize(
    ("table", "words"),
    [
        (changed(7, "상태", ""), "빈 행.*7"),
        (changed(7, "상태", "보류"), "두 가지"),
        (changed(12, "방문 수", "세 번"), "숫자가 아닌 행.*12.*세 번"),
        (changed(30, "고객ID", "00001"), "30.*한 사람은 한 행"),
        (customers(50), "드문 쪽"),
        (customers().assign(해지=lambda rows: rows["상태"]), "정답과 같은"),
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


def test_a_quiz_of_own_questions_asks_the_name_and_hands_in_what_is_on_the_screen():
    box = Cell(quiz, "1주차", questions=TEMPLATE)
    box.type("김하나").click("시작")
    box.click("B")
    box.type("10%", "100만").click("답 저장")
    box.type("15%").click("제출할")
    assert "정답" not in box.text.replace("정답 여부", "")
    Path(record.FILE_NAME).unlink()
    assert class_summary(".").table[["이름", "퀴즈 1주차"]].values.tolist() == [["김하나", 3]]
