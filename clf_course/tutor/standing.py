"""`progress`: where the learner stands."""

from typing import Any

from IPython.display import display

from clf_course.lessons import section_link
from clf_course.questions import bank, homework
from clf_course.questions.homework import as_text
from clf_course.questions.kinds import Exercise, Prediction
from helpers import frontend

from . import record, veil
from .entries import Item
from .history import History, replay
from .keeping import hand_in_box, offer_drive
from .marking import UNNAMED
from .output import Shown, as_markdown, show_controls, show_placeholder

_PRACTICE = "`from helpers import practice; practice()`"


def _required(lesson: int, kind: Any) -> list[str]:
    """The ids of a lesson's predictions or exercises, without the optional ones."""
    return [key for key, asked in bank.questions(lesson).items() if isinstance(asked, kind) and not asked.optional]


def _unsolved(history: History, lesson: int) -> list[str]:
    solved = {item for item, tries in history.tries.items() if tries.last_right}
    return [key for key in _required(lesson, Exercise) if Item(key) not in solved]


def _link(lesson: int, text: str = "", section: str = "") -> str:
    """Colab opens a notebook alone, and a copy made for it carries no other lesson, so a link would lead nowhere."""
    name, title = bank.notebook(lesson)
    if frontend.current().is_alone or not name:
        return as_text(text or title)
    return f"[{as_text(text or title)}]({section_link(name, section) if section else name})"


def _lessons(history: History) -> list[str]:
    rows, begun = [], history.begun()
    for lesson in sorted(set(begun)):
        exercises, predictions = _required(lesson, Exercise), _required(lesson, Prediction)
        left, predicted = _unsolved(history, lesson), history.answered(map(Item, predictions))
        counts = f"{len(exercises) - len(left)}/{len(exercises)} | {len(predicted)}/{len(predictions)}"
        rows.append(f"| {_link(lesson)} | {'하는 중' if left else '마침'} | {counts} |")
    table = "\n".join(["| 강의 | 상태 | 맞힌 문제 | 남긴 예상 |", "|:--|:--|--:|--:|", *rows])
    not_begun = [_link(lesson, f"{lesson:02}") for lesson in bank.lessons() if lesson not in begun]
    return [table if rows else "", f"시작 전: {', '.join(not_begun)}" if not_begun else ""]


def _extras(history: History) -> list[str]:
    practised = history.practised()
    right = sum(tries.first_right for tries in practised)
    lines = [f"새 문제 연습: {len(practised)}문제 가운데 {right}문제를 첫 시도에 맞혔습니다."] if practised else []
    for sheet in homework.sheets():
        if tried := history.answered(map(Item, sheet.ids)):
            right = sum(tries.last_right for tries in tried)
            lines.append(f"숙제 {as_text(sheet.title)}: {len(sheet.marked_ids)}문제 가운데 {right}문제를 맞혔습니다.")
    papers = [item.quiz for item in history.tries if item.quiz]
    for paper in dict.fromkeys(papers):
        lines.append(f"퀴즈 {as_text(paper.code)}: {paper.size}문제 가운데 {papers.count(paper)}문제에 답했습니다.")
    return lines


def _review(history: History) -> list[str]:
    lines = []
    for key, tries in history.to_review().items():
        topic, lesson = bank.topics()[key], bank.lesson_of_topic(key)
        mistake = tries.verdicts[-1 if tries.first_right else 0]
        why = "" if mistake is UNNAMED else f" {as_text(mistake.message)}"
        since = "고쳐서 맞힘" if tries.last_right else "아직 못 맞힘"
        where = _link(lesson, f"{lesson:02}강 '{topic.section}'", topic.section)
        lines.append(f"- **{as_text(topic.name)}** ({since}):{why} → {where}")
    advice = f"새 셀에서 {_PRACTICE}를 실행하면 이 주제부터 새 문제를 냅니다. 첫 시도에 맞히면 목록에서 빠집니다."
    return ["**다시 볼 것**", "\n".join(lines), advice] if lines else []


def _next_step(history: History) -> str:
    """The first unfinished lesson from the latest one on, or else before it."""
    begun = history.begun()
    latest = begun[-1] if begun else 0
    for lesson in sorted(bank.lessons(), key=lambda lesson: lesson < latest):
        if left := _unsolved(history, lesson):
            return _link(lesson) + (f"의 문제 {', '.join(left[:5])}" if lesson in begun else "")
    return f"모든 문제를 맞혔습니다. {_PRACTICE}로 새 문제를 풀어 보세요."


def _report() -> Shown:
    mine = record.read()
    history = replay(mine.entries)
    parts = []
    if history.tries:
        parts += [*_lessons(history), *_extras(history), *_review(history), f"**이어서 할 곳:** {_next_step(history)}"]
    parts.append(as_text(record.store().trouble))
    if unread := mine.damaged + mine.newer + history.unknown:
        parts.append(f"기록에서 읽지 못한 {unread}줄은 건너뛰었습니다. 파일에는 그대로 있습니다.")
    nothing_yet = "아직 기록된 답이 없습니다. 문제에 답하면 강의별 진도와 다시 볼 곳이 여기에 나옵니다."
    return as_markdown("**내 진도**\n\n" + ("\n\n".join(filter(None, parts)) or nothing_yet))


def progress() -> None:
    """강의별 진도, 다시 볼 실수, 이어서 할 곳을 보여 주고, 강사에게 낼 기록 파일을 만듭니다."""
    if not frontend.current().is_live:
        show_placeholder("progress")
        return
    veil.awaited.clear()
    record.store().from_drive = None  # another runtime may have added to it
    with record.lock:  # or an answer given between reading and watching would be missed
        # Under one id, so that every progress() in the notebook follows the record, and not just the last.
        if shown := display(_report(), display_id="clf-progress"):
            record.watchers["progress"] = lambda: shown.update(_report())
    show_controls([*offer_drive(), hand_in_box()], "지금의 진도와 기록을 내려받는 단추가")
