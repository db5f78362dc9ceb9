"""What every committed lesson must be, read from the file. nbval checks that the outputs are current.

`start.py refresh` shows these failures to authors, so each names the file to change first, and then how.
"""

import re
from dataclasses import replace
from itertools import pairwise

import numpy as np
import pandas as pd
import pytest
from nbformat import v4
from prose import about, asked, failed_checks, module_of, output_text, own, unaccounted
from running import run

import helpers
from clf_course.questions import bank
from clf_course.questions.kinds import Prediction
from helpers.frontend import WIDGET_MIME
from tools.lessons import ROOT, lesson_paths, minutes, read

pytestmark = pytest.mark.parametrize("path", lesson_paths(), ids=lambda path: path.stem)
TAGS = {"setup", "example", "exercise"}
KEYS = {"alt", "checked", "invented", "recipe", "slide", "web"}
NOISE = re.compile(r"Warning|findfont|Glyph|np\.\w+\(|site-packages|/(tmp|home|root|Users)/")


def tagged(cells, tag):
    return [cell for cell in cells if tag in cell.metadata.get("tags", [])]


def stale(path):
    return f"notebooks/{path.name}: python start.py refresh {path.name[:2]} 명령으로 갱신해 주세요."


def link_to(path, folder=""):
    title = read(path).cells[0].source.partition("\n")[0].removeprefix("# ")
    return f"[{title}]({folder}{path.name})"


def test_numbers_in_prose_match_the_outputs(path):
    faults = unaccounted(path, read(path).cells)
    assert not faults, "\n".join(faults)


def test_numbers_read_from_data_or_a_slider_are_true(path):
    tools = {name: getattr(helpers, name) for name in helpers.__all__}
    names = {"np": np, "pd": pd, **tools, **run(path.name[:2]).names}
    faults = list(failed_checks(path, read(path).cells, names))
    assert not faults, "\n".join(faults)


def test_a_stale_number_would_be_caught(path, monkeypatch):
    text = "정확도는 43.21%, 전환율은 12.34%이고 고객은 98,765명입니다."
    declared = {"checked": {"12.34%": "rate"}, "invented": ["777"]}
    monkeypatch.setitem(bank.questions(), "01-p1", replace(bank.question("01-p1"), text=text, options={}, **declared))
    for cell in v4.new_markdown_cell(text, metadata={"clf": declared}), v4.new_code_cell('ask("01-p1")'):
        faults = unaccounted(path, [*read(path).cells, cell])
        assert {"43.21%", "98,765", "777"} <= set(re.findall(r"숫자 ([\d.,%]+)", "\n".join(faults)))
        assert not any("숫자 12.34%" in fault for fault in faults)
        assert [len(list(failed_checks(path, [cell], {"rate": rate}))) for rate in (0.12341, 0.1235)] == [0, 1]


def test_metadata_is_under_one_key(path):
    for cell in read(path).cells:
        unknown = (set(cell.metadata) - {"clf", "tags"}) | (set(cell.metadata.get("tags", [])) - TAGS)
        unknown |= set(own(cell)) - KEYS
        assert not unknown, (
            f"{about(path, cell)}: 메타데이터의 {unknown}은(는) 모르는 이름입니다. 고치거나 지워 주세요."
        )
        assert not (asked(cell) and {"invented", "checked"} & set(own(cell))), (
            f"{about(path, cell)}: invented와 checked는 셀이 아니라 {module_of(asked(cell)[1])}에 적어 주세요."
        )


def test_outputs_are_clean(path):
    notebook = read(path)
    assert "widgets" not in notebook.metadata, stale(path)
    for cell in notebook.cells:
        assert cell.cell_type == "markdown" or cell.execution_count, stale(path)
        noise = NOISE.search(output_text(cell))
        assert not noise, (
            f"{about(path, cell)}: 출력에 '{noise[0]}'이(가) 나오지 않게 해 주세요. 값은 print로 보입니다."
        )
        for output in cell.get("outputs", []):
            assert output.output_type != "error" and output.get("name") != "stderr", (
                f"{about(path, cell)}: 오류나 경고가 나지 않게 고쳐 주세요."
            )
            assert WIDGET_MIME not in output.get("data", {}), stale(path)


def test_has_the_parts_that_the_tools_look_for(path):
    cells, file = read(path).cells, f"notebooks/{path.name}"
    assert re.match(rf"# {path.name[:2]}\. .+\n\n\*\*.+\*\*", cells[0].source), (
        f"{file}: 첫 셀은 '# {path.name[:2]}. 제목', 빈 줄, '**질문**'으로 시작해 주세요."
    )
    assert len(tagged(cells, "setup")) == 1, f"{file}: setup 태그가 붙은 준비 셀을 다른 강의에서 복사해 하나만 두세요."
    after = cells[[cell.source for cell in cells].index("progress()") + 1 :]
    assert all(cell.cell_type == "markdown" for cell in after) or any("## 더 해 보기" in c.source for c in after), (
        f"{file}: progress() 뒤의 코드 셀은 그 앞으로 옮기거나 '## 더 해 보기' 제목 아래에 두세요."
    )


def test_exercises_start_blank_under_their_question(path):
    for before, cell in pairwise(read(path).cells):
        if "check(" in cell.source and cell.cell_type == "code":
            assert asked(before) and f'check("{asked(before)[1]}"' in cell.source, (
                f'{about(path, cell)}: 바로 위에 ask("번호")만 적은 셀을 두고, check에 같은 번호를 적어 주세요.'
            )
            assert tagged([cell], "exercise"), stale(path)
            assert output_text(cell).count("[풀기 전]") == cell.source.count("check("), (
                f"{about(path, cell)}: 학습자가 채울 자리를 ...으로 비워 '[풀기 전]'이 나오게 해 주세요."
            )
            key = asked(before)[1]
            assert getattr(bank.question(key), "code", ""), f"{module_of(key)}: code에 모범 풀이를 적어 주세요."


def test_a_prediction_is_made_first_and_opened_afterwards(path):
    cells = read(path).cells
    places = {cell.source: index for index, cell in enumerate(cells) if asked(cell)}
    for key, question in bank.questions(int(path.name[:2])).items():
        if isinstance(question, Prediction):
            between = cells[places.get(f'ask("{key}")', len(cells)) : places.get(f'ask("{key}-result")', 0)]
            assert any(cell.cell_type == "code" and not asked(cell) for cell in between), (
                f'notebooks/{path.name}: ask("{key}"), 결과를 보여 주는 코드 셀, ask("{key}-result")의 순서로 두세요.'
            )


def test_states_its_time_by_the_one_rule(path):
    notebook = read(path)
    reading, coding = minutes.minutes(notebook)
    sentence = f"읽는 데 {reading}분, 코드를 쓰는 데 {coding}분쯤"
    assert sentence in notebook.cells[0].source, (
        f"notebooks/{path.name}: 첫 셀 끝에 '{sentence} 걸립니다.'를 적어 주세요."
    )


def test_a_reader_of_the_stored_notebook_finds_each_outcome_folded(path):
    for cell in read(path).cells:
        if (found := asked(cell)) and found[2]:
            folded = r"(?s)<details><summary>.*</summary><p>.+</details>"
            assert re.fullmatch(folded, output_text(cell).strip()), stale(path)


def test_it_and_its_neighbours_link_to_each_other(path):
    """tests/test_docs.py checks that no link is dead."""
    pairs = [pair for pair in pairwise(lesson_paths()) if path in pair]
    faults = [
        f"notebooks/{source.name}: 마지막 셀에 링크를 더해 주세요: {link_to(target)}"
        for first, second in pairs
        for source, target in ((first, second), (second, first))
        if not any(f"]({target.name})" in cell.source for cell in read(source).cells)
    ]
    assert not faults, "\n".join(faults)


def test_the_tables_of_lessons_list_it(path):
    rows = {
        "README.md": f"| {link_to(path, 'notebooks/')} | (이 강의가 답하는 질문) | 0분 | 0분 |",
        "docs/instructor.md": f"| {link_to(path, '../notebooks/')} | 0분 | 0분 |",
    }
    faults = [
        f"{page}: 강의의 표에서 앞 강의 다음에 이 줄을 더해 주세요(분은 refresh가 적습니다): {row}"
        for page, row in rows.items()
        if not re.search(rf"(?m)^\| \[.*{path.name}\).*분 \|$", (ROOT / page).read_text(encoding="utf-8"))
    ]
    assert not faults, "\n".join(faults)


def test_slides_introduce_the_new_terms_they_use(path):
    """A term that a slide uses is on a slide of its own lesson by then, or in the notes that go with it."""
    cells = read(path).cells
    listed = re.findall(r"\*\*새로 (?:배운 말|쓴 도구):\*\* (.*)", "\n".join(cell.source for cell in cells))
    starts = [index for index, cell in enumerate(cells) if "slide" in own(cell)]
    for term in (term for line in listed for term in re.sub(r"\(.*?\)", "", line).split(", ")):
        defined = next((index for index, cell in enumerate(cells) if f"**{term}**" in cell.source), 0)
        for start, end in pairwise([*starts, len(cells)]):
            assert defined < end or term not in str(own(cells[start])["slide"]), (
                f"{about(path, cells[start])}: 본문이 '{term}'을(를) 설명하기 전입니다. 슬라이드에서 그 말을 빼 주세요."
            )
