"""Every question stands in its lesson, and every model solution passes when run there."""

import re
from collections import Counter

import pytest
from prose import asked, module_of
from running import run

from clf_course.questions import bank
from clf_course.questions.kinds import Prediction
from tools.lessons import lesson_paths, read

pytestmark = pytest.mark.parametrize("path", lesson_paths(), ids=lambda path: path.stem)


def test_each_question_is_asked_once(path):
    cells = Counter(cell.source for cell in read(path).cells if asked(cell))
    questions = bank.questions(int(path.name[:2]))
    results = [f"{key}-result" for key, question in questions.items() if isinstance(question, Prediction)]
    wanted = [f'ask("{key}")' for key in [*questions, *results]]
    faults = [f"{ask}만 적은 코드 셀을 하나 두세요. 지금은 {cells[ask]}개입니다." for ask in wanted if cells[ask] != 1]
    faults += [f"{ask}은(는) 이 강의의 문제가 아닙니다. 번호를 고쳐 주세요." for ask in cells if ask not in wanted]
    assert not faults, "\n".join(f"notebooks/{path.name}: {fault}" for fault in faults)


def test_each_topic_links_to_a_heading(path):
    prose = "\n".join(cell.source for cell in read(path).cells if cell.cell_type == "markdown")
    headings = re.findall(r"^#+ (.+)", prose, re.MULTILINE)
    for name, topic in bank.topics(int(path.name[:2])).items():
        assert topic.section in headings, (
            f"clf_course/questions/lesson{path.name[:2]}.py의 TOPICS: {name}의 section에 노트북의 제목 하나를 "
            f"그대로 적어 주세요: {', '.join(headings)}"
        )


def test_only_what_follows_the_summary_is_optional(path):
    sources = [cell.source for cell in read(path).cells]
    extras = "\n".join(sources[sources.index("progress()") :])
    for key, question in bank.questions(int(path.name[:2])).items():
        assert question.optional == (f'ask("{key}")' in extras), (
            f"{module_of(key)}: progress() 뒤에서 묻는 문제에는 optional=True를 적고, 그 앞의 문제에서는 빼 주세요."
        )


@pytest.mark.filterwarnings("error:Glyph .* missing from font")
def test_model_solutions_pass_in_the_learners_cell(path):
    solved = run(path.name[:2]).solved
    for key, question in bank.questions(int(path.name[:2])).items():
        if not getattr(question, "code", ""):
            continue
        assert key in solved, f'notebooks/{path.name}: ask("{key}") 바로 아래에 check("{key}", …)로 끝나는 셀을 두세요.'
        printed = solved[key]
        assert re.findall(r"\[(정답|다시 보기|풀기 전|확인 필요)\]", printed) == ["정답"], (
            f"{module_of(key)}: code가 check를 한 번 불러 [정답]을 받도록 code나 answer를 고쳐 주세요. 출력:\n{printed}"
        )
        assert not question.prints or f"\n{question.prints}\n" in f"\n{printed}\n", (
            f"{module_of(key)}: prints의 '{question.prints}'이(가) code의 출력에 없습니다. 틀린 쪽을 고쳐 주세요. "
            f"출력:\n{printed}"
        )
