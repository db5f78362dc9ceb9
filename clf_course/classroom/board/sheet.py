"""The instructor's sheet, behind its Apps Script: learners write rows of id, name and line, and the board reads."""

import hashlib
import http.client
import json
import random
import re
import threading
import urllib.request
from pathlib import PurePosixPath
from typing import Any

from clf_course.classroom.learners import Learner
from clf_course.tutor.entries import parse, same_name
from helpers.errors import InputError

FIRST_WAIT, LONGEST_WAIT = 1.0, 30.0  # seconds between tries
_TICK = 0.2  # seconds between looks for new lines
_BATCH, _LONGEST_LINE = 50, 45_000
_NO_ANSWER = "시트에 닿지 못했습니다. 인터넷 연결과 주소, 웹 앱의 액세스 권한(모든 사용자)을 확인해 주세요."
_REFUSALS = {
    "key": "열쇠가 맞지 않습니다. Apps Script에서 setUp을 실행하고 실행 로그의 열쇠를 넣어 주세요.",
    "setUp": "시트가 아직 준비되지 않았습니다. 강사가 Apps Script에서 setUp을 한 번 실행해야 합니다.",
}


class NoAnswerError(InputError):
    """Worth another try."""


def as_address(address: object) -> str:
    """Answers go over https, or stay on this computer."""
    text = str(address).strip()
    if not re.fullmatch(r"(https://[\w.-]+|http://127\.0\.0\.1)(:\d+)?(/\S*)?", text):
        wanted = "https://script.google.com/macros/s/.../exec"
        raise InputError(f"주소는 강사가 알려 준 {wanted} 꼴이어야 합니다. 받은 값: {text[:80]!r}")
    return text


def post(address: str, message: dict[str, Any]) -> dict[str, Any]:
    """Apps Script answers through a redirect, and reports being busy or broken with a page of HTML."""
    request = urllib.request.Request(address, json.dumps(message).encode(), {"Content-Type": "text/plain"})
    try:
        with urllib.request.urlopen(request, timeout=40) as response:
            answer = dict(json.load(response))
    except (OSError, ValueError, TypeError, http.client.HTTPException):
        raise NoAnswerError(_NO_ANSWER) from None
    if not answer.get("ok"):
        raise InputError(_REFUSALS.get(str(answer.get("refused")), "시트가 요청을 받지 않았습니다."))
    return answer


class Sender:
    """Keeps each line until the sheet has it. The sheet tells a line that is sent again by its id."""

    def __init__(self, address: str, name: str, mark: str) -> None:
        self._address, self.name, self._mark = address, name, mark
        self.waiting: list[list[str]] = []
        self.problem, self._sent = "", set[bytes]()
        self.has_tried, self.has_left = threading.Event(), threading.Event()
        threading.Thread(target=self._run, daemon=True).start()

    def send(self, line: bytes) -> None:
        fields = {key: value for key, value in json.loads(line).items() if key != "code"}
        text = json.dumps(fields, ensure_ascii=False)
        if line not in self._sent and len(text) <= _LONGEST_LINE:
            self._sent.add(line)
            self.waiting.append([f"{self._mark}-{hashlib.sha256(line).hexdigest()[:16]}", self.name, text])

    def _run(self) -> None:
        pause = _TICK
        while not self.has_left.wait(pause * random.SystemRandom().uniform(0.5, 1.5)):  # or a class retries together
            if batch := self.waiting[:_BATCH]:
                try:
                    post(self._address, {"rows": batch})
                    del self.waiting[: len(batch)]
                    self.problem, pause = "", _TICK
                except InputError as error:
                    pause = min(2 * pause, LONGEST_WAIT) if self.problem else FIRST_WAIT
                    self.problem = str(error)
                self.has_tried.set()


def read_sheet(address: str, key: str, rows: list[list[str]]) -> list[Learner]:
    """`rows` are those that have been read so far, and only the rest are fetched.

    A row's id may begin with a mark of the record that sent it, whose rows all go by its latest name.
    """
    answer = post(address, {"key": key, "from": len(rows)})
    if answer["last"] < len(rows):  # the instructor has cleared the sheet
        rows.clear()
        return read_sheet(address, key, rows)
    rows += [list(map(str, row)) for row in answer["rows"]]
    sent = [(row_id.rpartition("-")[0] or name, row_id, name, line) for row_id, name, line in rows if row_id]
    latest_name = {mark: name for mark, _, name, _ in sent}
    learners: dict[str, Learner] = {}
    for mark, row_id, _, line in sent:
        learner = learners.setdefault(same_name(latest_name[mark]), Learner(latest_name[mark]))
        learner.files[PurePosixPath(row_id)] = parse(line.encode(errors="replace"))  # a row is a record of one line
    return list(learners.values())
