"""`join_class`: from now on, each answer also goes to the class's sheet, from a thread of its own."""

import hashlib
import random
import threading
import time
import unicodedata
from collections.abc import Callable

import ipywidgets as widgets

from clf_course.tutor import record
from clf_course.tutor.carrying import homework_lines
from clf_course.tutor.controls import button, row, text_box
from clf_course.tutor.entries import as_line
from clf_course.tutor.marking import Status
from clf_course.tutor.output import notice, show_controls
from helpers.errors import InputError

from .wire import NoAnswerError, as_address, post

FIRST_WAIT, LONGEST_WAIT = 1.0, 30.0  # seconds between tries
_BATCH, _LONGEST_NAME, _LONGEST_LINE = 50, 40, 45_000
_WHAT = (
    "참여하면 이제부터 내 이름, 문제 번호, 낸 답과 시각, 문제의 셀에서 오류가 났다는 사실을 강사의 시트로 보냅니다. "
    "코드, 파일, 지난 기록은 보내지 않습니다."
)


class Sender:
    """Keeps each line until the sheet has it. The sheet tells a line that is sent again by its id."""

    def __init__(self, address: str, name: str, report: Callable[[str], None]) -> None:
        self._address, self._name, self._report = address, name, report
        self.waiting: list[list[str]] = []
        self._changed, self._is_leaving = threading.Condition(), False
        threading.Thread(target=self._run, daemon=True).start()

    def send(self, line: bytes) -> None:
        if len(text := line.decode().strip()) <= _LONGEST_LINE:
            with self._changed:
                self.waiting.append([hashlib.sha256(self._name.encode() + line).hexdigest()[:16], self._name, text])
                self._changed.notify()

    def leave(self) -> None:
        with self._changed:
            self._is_leaving = True
            self._changed.notify()

    def _next_batch(self) -> list[list[str]]:
        with self._changed:
            self._changed.wait_for(lambda: self.waiting or self._is_leaving)
            return [] if self._is_leaving else self.waiting[:_BATCH]

    def _run(self) -> None:
        wait = FIRST_WAIT
        while batch := self._next_batch():
            try:
                post(self._address, {"rows": batch})
            except (NoAnswerError, InputError) as error:
                self._report(str(error))
                time.sleep(wait * random.SystemRandom().uniform(0.5, 1.5))  # or a whole class would retry together
                wait = min(2 * wait, LONGEST_WAIT)
            else:
                del self.waiting[: len(batch)]
                wait = FIRST_WAIT
                self._report("")


_joined: list[Sender] = []


def _leave() -> None:
    record.listeners.pop("board", None)
    while _joined:
        _joined.pop().leave()


def _as_name(name: object) -> str:
    text = unicodedata.normalize("NFC", name).strip() if isinstance(name, str) else ""
    if not 0 < len(text) <= _LONGEST_NAME:
        raise InputError(
            f"내 이름을 {_LONGEST_NAME}자 안으로 적어 주세요. 같은 이름의 동료가 있다면 학번을 뒤에 붙이세요."
        )
    return text


def join_class(address: str, name: str | None = None) -> None:
    """이제부터 낸 답을 학급 현황판에도 보냅니다. address는 강사가 알려 준 주소이고, name을 생략하면 칸에서 묻습니다.

    이름, 문제 번호, 답, 시각, 문제의 셀에서 오류가 났다는 사실만 보냅니다. 커널을 다시 켜면 다시 참여해야 합니다.
    """
    address, state = as_address(address), widgets.HTML()

    def join(typed: str) -> None:
        def report(problem: str) -> None:
            if _joined == [sender]:
                retrying = notice(f"{problem} 답은 모아 두었다가 다시 보냅니다. 채점은 그대로 됩니다.", Status.UNCLEAR)
                state.value = retrying if problem else notice(f"{typed} 님의 답을 보내고 있습니다.")

        _leave()
        state.value = notice("연결하는 중입니다. 기다리지 말고 계속하세요.")
        sender = Sender(address, typed, report)
        _joined.append(sender)
        record.listeners["board"] = sender.send
        for line in (as_line(name=typed), *homework_lines.values()):
            sender.send(line)

    def join_as_typed() -> None:
        try:
            join(_as_name(box.value))
        except InputError as error:
            state.value = notice(str(error), Status.UNCLEAR)

    def stop() -> None:
        _leave()
        state.value = notice("이제 아무것도 보내지 않습니다.")

    box = text_box("이름", "내 이름", join_as_typed)
    if name is not None:
        box.value = _as_name(name)
        join(box.value)
    controls = row(box, button("참여하기", join_as_typed, "primary"), button("그만 보내기", stop))
    show_controls([widgets.HTML(notice(_WHAT)), controls, state], "학급 현황판에 참여하는 칸이", _WHAT)
