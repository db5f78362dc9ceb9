"""`progress`: where the learner stands, and the file to hand in."""

import re
from base64 import b64encode
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from html import escape
from pathlib import Path

import ipywidgets as widgets
from IPython.display import display

from clf_course.files import cause, write_whole
from clf_course.lessons import section_link
from clf_course.questions import bank
from clf_course.questions.kinds import Prediction
from helpers import frontend

from . import record
from .controls import button, row, text_box
from .history import History, replay
from .marking import UNNAMED, Status
from .output import Text, notice, show_controls, show_placeholder
from .record import Item

_REVIEW_LINES = 6
_ON_COLAB = (
    "Colab에서는 기록이 노트북마다 따로 쌓이고, 런타임이 끝나면 함께 사라집니다. 닫기 전에 기록을 내려받아 두세요."
)


@dataclass(frozen=True)
class _LessonState:
    lesson: int
    solved: int
    exercises: int
    predicted: int
    predictions: int
    begun: bool
    left: list[str]  # Exercises not yet right.


def _lesson_state(history: History, lesson: int) -> _LessonState:
    questions = {key: question for key, question in bank.questions(lesson).items() if not question.optional}
    tries = history.in_lesson(lesson)
    predictions = {key for key, question in questions.items() if isinstance(question, Prediction)}
    exercises = [key for key in questions if key not in predictions]
    left = [key for key in exercises if key not in tries or not tries[key].last_right]
    predicted = len(predictions & tries.keys())
    return _LessonState(
        lesson, len(exercises) - len(left), len(exercises), predicted, len(predictions), bool(tries), left
    )


def _as_text(text: str) -> str:
    return re.sub(r"([\\`*_~\[\]|$])", r"\\\1", escape(text, quote=False))


def _link(text: str, lesson: int, section: str = "") -> str:
    """Colab opens a notebook alone, and a copy made for it carries no other lesson, so a link would lead nowhere."""
    name, _ = bank.notebook(lesson)
    if frontend.current().is_alone or not name:
        return _as_text(text)
    return f"[{_as_text(text)}]({section_link(name, section) if section else name})"


def _lesson_link(lesson: int) -> str:
    _, title = bank.notebook(lesson)
    return _link(title, lesson)


def _table(states: Sequence[_LessonState]) -> str:
    rows = []
    for state in states:
        if state.begun:
            counts = f"{state.solved}/{state.exercises} | {state.predicted}/{state.predictions}"
            rows.append(f"| {_lesson_link(state.lesson)} | {'하는 중' if state.left else '마침'} | {counts} |")
    return "\n".join(["| 강의 | 상태 | 맞힌 문제 | 남긴 예상 |", "|:--|:--|--:|--:|", *rows]) if rows else ""


def _not_begun(states: Sequence[_LessonState]) -> str:
    links = [_link(f"{state.lesson:02}", state.lesson) for state in states if not state.begun]
    return f"시작 전: {', '.join(links)}" if links else ""


def _review(history: History) -> list[str]:
    lines = []
    for key, tries in history.to_review().items():
        topic, lesson = bank.topics()[key], bank.lesson_of_topic(key)
        mistake = tries.verdicts[-1 if tries.first_right else 0]
        why = "" if mistake is UNNAMED else f" {_as_text(mistake.message)}"
        since = "고쳐서 맞힘" if tries.last_right else "아직 못 맞힘"
        where = _link(f"{lesson:02}강 '{topic.section}'", lesson, topic.section)
        lines.append(f"- **{_as_text(topic.name)}** ({since}):{why} → {where}")
    if len(lines) > _REVIEW_LINES:
        lines[_REVIEW_LINES:] = [f"- 그 밖에 {len(lines) - _REVIEW_LINES}개"]
    advice = "새 셀에서 `practice()`를 실행하면 이 주제부터 새 문제를 냅니다. 첫 시도에 맞히면 목록에서 빠집니다."
    return ["**다시 볼 것**", "\n".join(lines), advice] if lines else []


def _next_step(history: History, states: Sequence[_LessonState]) -> str:
    latest = next((bank.lesson_of_question(item.question) for item in reversed(history.tries) if item.question), 0)
    unfinished = sorted((state for state in states if state.left), key=lambda state: state.lesson < latest)
    if not unfinished:
        return "**이어서 할 곳:** 모든 문제를 맞혔습니다. `practice()`로 새 문제를 풀어 보세요."
    state = unfinished[0]
    which = f"의 문제 {', '.join(state.left[:5])}" if state.begun else ""
    return f"**이어서 할 곳:** {_lesson_link(state.lesson)}{which}"


def _extras(history: History) -> list[str]:
    practised = history.practised()
    right = sum(tries.first_right for tries in practised)
    lines = [f"새 문제 연습: {len(practised)}문제 가운데 {right}문제를 첫 시도에 맞혔습니다."] if practised else []
    papers = [item.quiz for item in history.tries if item.quiz]
    for paper in dict.fromkeys(papers):
        lines.append(f"퀴즈 {_as_text(paper.code)}: {paper.size}문제 가운데 {papers.count(paper)}문제에 답했습니다.")
    return lines


def _report() -> Text:
    mine = record.read()
    history = replay(mine.entries)
    parts = ["아직 기록된 답이 없습니다. 문제에 답하면 강의별 진도와 다시 볼 곳이 여기에 나옵니다."]
    if history.tries:
        states = [_lesson_state(history, lesson) for lesson in bank.lessons()]
        parts = [_table(states), _not_begun(states), *_extras(history), *_review(history), _next_step(history, states)]
    if unread := mine.damaged + mine.newer + history.unknown:
        parts.append(f"기록에서 읽지 못한 {unread}줄은 건너뛰었습니다. 파일에는 그대로 있습니다.")
    return Text("\n\n".join(["**내 진도**", *filter(None, parts)]))


def _deliver(name: str) -> str:
    """Save the file to hand in beside the notebook, and offer it to the browser."""
    content, safe_name = record.to_hand_in(name), re.sub(r"\W+", "_", name)[:30]
    path = Path(f"record_{safe_name}_{datetime.now():%m%d_%H%M%S}.jsonl")
    address = f"data:application/octet-stream;base64,{b64encode(content).decode()}"
    link = f'<p><a download="{path}" href="{address}"><b>{path} 내려받기</b></a></p>'
    try:
        write_whole(path, content, overwrite=True)
    except OSError as error:
        return link + notice(f"노트북 폴더에는 저장하지 못했으니 위의 링크로 내려받으세요. {cause(error)}")
    if dialogs := frontend.current().file_dialogs:
        dialogs.download(str(path))
    return link + "<p>이 파일을 강사에게 내면 됩니다. 노트북이 있는 폴더에도 저장했습니다.</p>"


def hand_in_box(name: str = "", quiz: Sequence[Item] = ()) -> widgets.Widget:
    message, colab_script = widgets.HTML(), widgets.Output()

    def hand_in() -> None:
        answered = {entry.item for entry in record.read().entries}
        if not answered or not box.value.strip():
            message.value = notice("이름을 적어 주세요." if answered else "아직 기록된 답이 없습니다.", Status.UNCLEAR)
            return
        missing = ", ".join(f"{place}번" for place, item in enumerate(quiz, 1) if item not in answered)
        warning = notice(f"답을 저장하지 않은 문제가 있습니다: {missing}", Status.UNCLEAR) if missing else ""
        with colab_script:  # Colab downloads by displaying a script, which needs somewhere to appear.
            message.value = warning + _deliver(box.value.strip())

    def withdraw() -> None:
        message.value = message.value and notice("새 답이 기록되었습니다. 제출하려면 파일을 다시 만드세요.")

    box = text_box("이름", "예: 김하나", hand_in)
    box.value = name
    record.watchers["quiz file" if quiz else "file"] = withdraw
    warnings = [widgets.HTML(notice(_ON_COLAB))] if frontend.current().is_alone else []
    return widgets.VBox([*warnings, row(box, button("제출할 기록 파일 만들기", hand_in)), message, colab_script])


def progress() -> None:
    """강의별 진도, 다시 볼 실수, 이어서 할 곳을 보여 주고, 강사에게 낼 기록 파일을 만듭니다."""
    if not frontend.current().is_live:
        show_placeholder("progress")
        return
    with record.lock:  # or an answer given between reading and watching would be missed
        # Under one id, so that every progress() in the notebook follows the record, and not just the last.
        if shown := display(_report(), display_id="clf-progress"):
            record.watchers["progress"] = lambda: shown.update(_report())
    show_controls(hand_in_box(), "지금의 진도와 기록을 내려받는 단추가")
