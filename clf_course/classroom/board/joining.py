"""`join_class`: from now on, each answer also goes to the class's sheet, from a thread of its own."""

import hashlib
import secrets

import ipywidgets as widgets

from clf_course.campaign.reader.headers import tidy
from clf_course.tutor import record
from clf_course.tutor.checking import told_of_errors
from clf_course.tutor.controls import button, name_row
from clf_course.tutor.entries import as_line
from clf_course.tutor.marking import Status
from clf_course.tutor.output import notice, show_controls

from .sheet import Sender, as_address

PATIENCE = 3.0  # seconds for the sheet's first answer
_LONGEST_NAME = 40
_ASK_NAME = f"내 이름을 {_LONGEST_NAME}자 안으로 적어 주세요. 같은 이름의 동료가 있다면 학번을 뒤에 붙이세요."
_WHAT = (
    "참여하면 '그만 보내기'를 누를 때까지 내 이름, 문제 번호, 낸 답과 시각, 문제의 셀에서 오류가 났다는 사실을 "
    "강사의 시트로 보냅니다. 코드, 파일, 참여하기 전의 기록은 보내지 않습니다."
)
_joined: list[Sender] = []


def _leave() -> None:
    told_of_errors.clear()
    record.watchers.pop("board", None)
    while _joined:
        _joined.pop().has_left.set()


def _enter(address: str) -> str:
    """Note in the record that answers from here on are for this board. Returns the record's own name for it."""
    mine, digest = record.read(), hashlib.sha256(address.encode()).hexdigest()[:12]
    board = next((known for known in mine.for_board if known.startswith(digest)), digest + secrets.token_hex(4))
    if mine.board != board:
        record.store().append(as_line(board=board))
    return board


def _state() -> str:
    if not _joined:
        return notice("지금은 아무것도 보내지 않습니다.")
    (sender,) = _joined
    if sender.problem:
        return notice(f"{sender.problem} 답은 모아 두었다가 다시 보냅니다. 채점은 그대로 됩니다.", Status.UNCLEAR)
    waiting = "참여했습니다. 시트에 닿았는지는 '상태 보기'로 확인합니다."
    return notice(f"{sender.name} 님의 답을 보내고 있습니다." if sender.has_tried.is_set() else waiting)


def join_class(address: str, name: str | None = None) -> None:
    """이제부터 낸 답을 학급 현황판에도 보냅니다. address는 강사가 알려 준 주소이고, name을 생략하면 칸에서 묻습니다.

    이름, 문제 번호, 답, 시각, 문제의 셀에서 오류가 났다는 사실만 보냅니다. 커널을 다시 켰다면 다시 참여하세요.
    못 보낸 답은 그때 기록에서 찾아 보냅니다.
    """
    address, state = as_address(address), widgets.HTML()

    def show_state() -> None:
        """At a click or an answer: Colab shows no change that is made from a thread."""
        state.value = _state()

    def join(typed: str) -> None:
        def follow() -> None:
            mine = record.read()
            for entry in mine.for_board.get(board, ()):
                if questions := mine.homework.get(entry.item.question.partition("-")[0]):
                    sender.send(questions)
                sender.send(entry.line)
            show_state()

        if not 0 < len(typed) <= _LONGEST_NAME:
            state.value = notice(_ASK_NAME, Status.UNCLEAR)
            return
        _leave()
        board = _enter(address)
        sender = Sender(address, typed, board)
        _joined.append(sender)
        sender.send(as_line(name=typed))
        sender.has_tried.wait(PATIENCE)
        told_of_errors.append(sender.send)
        record.watch("board", follow)

    def stop() -> None:
        _leave()
        if record.read().board:
            record.store().append(as_line(board=""))
        show_state()

    given = tidy(name) if isinstance(name, str) else ""
    controls = name_row(given, "참여하기", join, "primary")
    controls.children += (button("상태 보기", show_state), button("그만 보내기", stop))
    if name is not None:
        join(given)
    show_controls([widgets.HTML(notice(_WHAT)), controls, state], "학급 현황판에 참여하는 칸이", _WHAT)
