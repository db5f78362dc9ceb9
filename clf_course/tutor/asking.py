"""`ask`: a question answered where it stands."""

from html import escape
from typing import Any

import ipywidgets as widgets
from IPython.display import display

from clf_course.questions import bank
from clf_course.questions.kinds import Choice, Exercise, Function, Number, Prediction, Task
from helpers import frontend
from helpers.errors import InputError

from . import checking, record, veil
from .controls import AnswerBox, button, plain, row
from .entries import Item
from .history import earlier, mark, save
from .keeping import show_carrying
from .marking import Status, doubt_about_a_guess, with_unit
from .output import as_markdown, is_watched, notice, show_controls, show_placeholder, to_html
from .tasks import shuffled_lines


def worked_solution(question: Exercise) -> str:
    return question.solution + (f"\n\n```python\n{question.code.strip()}\n```" if question.code else "")


def _panel(heading: str, markdown: str) -> str:
    return f'<div class="clf-panel"><b>{heading}</b>{to_html(markdown)}</div>'


def help_box(item: Item, question: Exercise) -> widgets.VBox:
    """A row of buttons, and the panel that they open: the hint on request, and the solution after a try."""
    panel = widgets.HTML()

    def toggle(html: str) -> None:
        panel.value = "" if panel.value == html else html

    def open_lines(task: Task) -> None:
        """Someone who does not know how to begin has no try to make, and must not be stranded."""
        checking.attempted.add(item.question)
        toggle(_panel("힌트 2", shuffled_lines(task)))

    def open_solution() -> None:
        if earlier(item) or item.question in checking.attempted:
            toggle(_panel("풀이", worked_solution(question)))
            return
        when = {Function: "아래 셀에 코드를 적어 한 번 실행하면", Task: "코드를 한 번 실행해 보거나 '힌트 2'를 본 뒤에"}
        panel.value = notice(f"풀이는 {when.get(type(question), '한 번 답하면')} 열 수 있습니다. 틀려도 괜찮습니다.")

    buttons = [button("힌트", lambda: toggle(_panel("힌트", question.hint))), button("풀이", open_solution)]
    if isinstance(question, Task):
        buttons.insert(1, button("힌트 2", lambda: open_lines(question)))
    return widgets.VBox([row(*buttons), panel])


def exercise_box(item: Item, question: Number | Choice) -> widgets.Widget:
    def submit(answer: Any) -> bool:
        verdict = mark(question, answer)
        problem = save(item, answer) if verdict.is_try else ""
        box.show(answer)
        box.say(verdict.message + problem, verdict.status)
        if "clf-notice" in panel.value:
            panel.value = ""
        return verdict.status is Status.RIGHT

    box = AnswerBox(question, "확인", submit)
    helps, panel = help_box(item, question).children
    box.row.children += helps.children
    if tries := earlier(item):
        box.show(tries.answers[-1])
        box.say(f"앞서 낸 답입니다. {tries.verdicts[-1].message}", tries.verdicts[-1].status)
    return widgets.VBox([box.widget, panel])


def _said(question: Prediction, answer: str) -> str:
    return f"{answer}. {plain(question.options[answer])}" if question.options else answer


def _prediction_box(item: Item, question: Prediction) -> widgets.Widget:
    def show_committed(closing: str) -> bool:
        if tries := earlier(item):
            box.show(tries.answers[0])
            box.say(f"내 예상: {_said(question, tries.answers[0])} — {closing}")
        return tries is not None

    def commit(answer: Any) -> bool:
        if show_committed("예상은 처음 것만 남깁니다. 맞고 틀림은 따지지 않습니다."):
            return True
        if not question.options:
            answer = with_unit(answer[0], question.unit)
            if unclear := doubt_about_a_guess(answer, question):
                box.say(unclear, Status.UNCLEAR)
                return False
        return show_committed("이제 아래에서 직접 확인해 보세요." + record.add(item, answer))

    box = AnswerBox(question, "예상 남기기", commit)
    show_committed("앞서 남긴 예상입니다.")
    return box.widget


def _show_outcome(item: Item, question: Prediction) -> None:
    """Its cell may have been run before the prediction was made, so it watches the record."""
    panel = widgets.HTML(notice("위의 '먼저 예상해 보세요'에 답하면 여기에 결과가 나타납니다."))

    def open_outcome() -> None:
        if tries := earlier(item):
            said = f"<p><b>내 예상</b> {escape(_said(question, tries.answers[0]))}</p>"
            panel.value = said + _panel("실제로는", question.outcome)
            record.watchers.pop(item.question, None)

    veil.awaited.discard(item)
    record.watch(item.question, open_outcome)
    folded = f"<details><summary>예상한 뒤에 펼쳐 보세요</summary>{to_html(question.outcome)}</details>"
    for_a_reader = "" if is_watched() else folded  # of the stored notebook, as on GitHub
    show_controls([panel], "내 예상과 결과가", for_a_reader)


def ask(question_id: str) -> None:
    """문제를 보여 주고 그 자리에서 답을 받습니다. 예상 문제의 번호 뒤에 "-result"를 붙이면 결과를 엽니다."""
    asked = str(question_id).strip()
    item = Item(asked.removesuffix("-result"))
    question, is_result = bank.question(item.question), asked != item.question
    if is_result and not isinstance(question, Prediction):
        raise InputError(f'"-result"는 예상 문제에만 붙입니다. ask("{item.question}")처럼 적어 주세요.')
    heading = "먼저 예상해 보세요" if isinstance(question, Prediction) else f"문제 {asked}. {question.title}"
    wording = f"**{heading}**\n\n{question.text}"
    if not frontend.current().is_live:
        if not is_result:
            display(as_markdown(wording))
        show_placeholder("outcome" if is_result else "question", id=item.question)
    elif isinstance(question, Prediction) and is_result:
        _show_outcome(item, question)
    else:
        beside = show_carrying(wording, asked, item.__eq__)
        options = "\n".join(f"- {letter}. {text}" for letter, text in getattr(question, "options", {}).items())
        if isinstance(question, Prediction):
            veil.awaited.add(item)
            show_controls([_prediction_box(item, question), *beside], "예상을 남기는 칸이", options)
            return
        veil.awaited.clear()
        if isinstance(question, Function | Task):
            show_controls([help_box(item, question), *beside], "힌트와 풀이 단추가")
        else:
            show_controls([exercise_box(item, question), *beside], "답하는 칸과 지난번에 낸 답이", options)
