"""The board, a page on the instructor's computer: who is stuck, on what, and what the class expects."""

import getpass
import os
import secrets
import threading
import webbrowser
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from functools import partial
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from clf_course.classroom import tally
from clf_course.classroom.learners import Learner, without_roster
from clf_course.classroom.submissions import Submissions
from clf_course.pages import render
from clf_course.questions import bank
from clf_course.questions.kinds import Function
from clf_course.tutor.entries import Item
from clf_course.tutor.history import Tries
from clf_course.tutor.marking import UNNAMED, Status
from clf_course.tutor.output import to_html
from clf_course.tutor.record import FILE_NAME
from helpers.errors import InputError

from .sheet import NoAnswerError, as_address, read_sheet

Source = Callable[[], list[Learner]]  # gives the class as it is now
_STUCK_TRIES, _STUCK_MINUTES = 2, 3


@dataclass(frozen=True)
class Row:
    name: str
    solved: int
    last_question: str = ""
    last_seen: str = "답하기 전"
    stuck: str = ""  # on that question: how long, and with which mistake


def _minutes(since: timedelta) -> int:
    return max(since // timedelta(minutes=1), 0)


def ago(minutes: int) -> str:
    days, hours = minutes // (24 * 60), minutes // 60
    return f"{days}일 전" if days else f"{hours}시간 전" if hours else f"{minutes}분 전"


def _row(learner: Learner, now: datetime) -> Row:
    """Stuck: the last thing they did was a miss or a broken run, and not their first on it or not just now."""
    history, exercises = learner.history, learner.history.exercises()
    solved = sum(tries.last_right for item, tries in exercises.items() if item.question)
    known = set(map(Item, bank.questions() | bank.INSTRUCTORS))
    acts = [(entry.time, entry.item) for tries in history.tries.values() for entry in tries.entries]
    acts += [(time, item) for record in learner.files.values() for time, item in record.broken_runs if item in known]
    if not acts:
        return Row(learner.name, solved)
    time, item = max(acts, key=lambda act: act[0])
    tries, times = exercises.get(item), [when for when, each in acts if each == item]
    is_open = not tries.last_right if tries else item not in history.tries
    minutes, stuck = _minutes(now - min(times)), ""
    if is_open and (len(times) >= _STUCK_TRIES or minutes >= _STUCK_MINUTES):
        why = tries.verdicts[-1].message if tries and tries.entries[-1].time == time else "코드에서 오류가 났습니다."
        stuck = f"{len(times)}번, {minutes}분째. {why}"
    where = "퀴즈" if item.quiz else tally.name_of(item.question) or "새 문제 연습"
    return Row(learner.name, solved, where, ago(_minutes(now - time)), stuck)


def _is_named_mistake(tries: Tries) -> bool:
    """Whether the first verdict is in our words alone: it is shown on a shared screen. Others may quote the learner."""
    verdict = tries.verdicts[0]
    if isinstance(tries.question, Function):
        return verdict.message in [message for _, message in tries.question.mistakes]
    return verdict.status is Status.WRONG and verdict is not UNNAMED


class Board:
    def __init__(self, learners: list[Learner], now: datetime) -> None:
        self.time, self.predictions = now, tally.predictions(learners)
        self.rows = sorted((_row(learner, now) for learner in learners), key=lambda row: (not row.stuck, row.name))
        self.stuck_on = Counter(row.last_question for row in self.rows if row.stuck).most_common()
        tried = [(learner.name, tries) for learner in learners for tries in learner.history.exercises().values()]
        made = {(tally.label(it), it.verdicts[0].message, name) for name, it in tried if _is_named_mistake(it)}
        self.mistakes = Counter((question, mistake) for question, mistake, _ in sorted(made)).most_common(5)


class BoardServer(ThreadingHTTPServer):
    """For this computer alone. Its address holds a secret, since other users of a JupyterHub share the loopback."""

    def __init__(self, source: Source) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        self._source, self._lock = source, threading.Lock()
        self._board = Board([], datetime.now(UTC))
        self.secret = secrets.token_urlsafe(16)
        self.url = f"http://127.0.0.1:{self.server_port}/{self.secret}/"

    def page(self, *, names: bool) -> str:
        problem = ""
        try:
            with self._lock:
                self._board = Board(self._source(), datetime.now(UTC))
        except (InputError, OSError) as error:
            problem = "폴더를 읽지 못했습니다." if isinstance(error, OSError) else str(error)
        return render("board.html", board=self._board, problem=problem, names=names, bank=bank, to_html=to_html)


class _Handler(BaseHTTPRequestHandler):
    server: BoardServer

    def do_GET(self) -> None:
        views = {f"/{self.server.secret}/": True, f"/{self.server.secret}/shared": False}
        if self.path not in views:
            self.send_error(404)
            return
        content = self.server.page(names=views[self.path]).encode()
        self.send_response(200)
        self.send_header("Content-Type", "text/html; charset=utf-8")
        self.send_header("Content-Security-Policy", "default-src 'none'; style-src 'unsafe-inline'")
        self.send_header("Refresh", "5")
        self.end_headers()
        self.wfile.write(content)

    def log_message(self, *_: object, **__: object) -> None:
        """The terminal is the instructor's."""


def read_folder(folder: Path) -> list[Learner]:
    files = Submissions(folder, "*.jsonl").records
    # A file made for handing in is an older copy of the record beside it.
    copies = {place for place in files if place.name != FILE_NAME and place.with_name(FILE_NAME) in files}
    return without_roster({place: record for place, record in files.items() if place not in copies})


def _source(typed: str) -> Source:
    if Path(typed).is_dir():
        return partial(read_folder, Path(typed))
    if "://" not in typed:
        raise InputError(f"'{typed}' 폴더를 찾지 못했습니다. 폴더나 https로 시작하는 주소를 적어 주세요.")
    address = as_address(typed)
    key = os.environ.get("CLF_BOARD_KEY") or getpass.getpass("열쇠(붙여 넣어도 화면에는 보이지 않습니다): ")
    source = partial(read_sheet, address, key.strip(), [])
    with suppress(NoAnswerError):  # A wrong key is told at once. A busy sheet is told on the page.
        source()
    return source


def show_board(address: str, no_browser: bool) -> str:
    """학습자들이 어디서 막혔는지 보여 주는 현황판을 내 컴퓨터의 브라우저에 띄웁니다. Ctrl+C로 끝냅니다."""
    server = BoardServer(_source(address))
    print(f"현황판: {server.url}\n화면 공유용: {server.url}shared\n끝낼 때는 Ctrl+C를 누릅니다.", flush=True)
    if not no_browser:
        webbrowser.open(server.url)
    with suppress(KeyboardInterrupt):
        server.serve_forever()
    return "현황판을 껐습니다."
