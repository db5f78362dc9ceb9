"""The board as a page on this computer alone."""

import secrets
import threading
import time
from collections import Counter
from contextlib import suppress
from datetime import UTC, datetime
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from clf_course.questions.kinds import Prediction
from clf_course.templates import environment
from clf_course.tutor.controls import plain
from clf_course.tutor.output import to_html
from helpers.errors import InputError
from helpers.typed import read_number

from .sources import FolderSource, SheetSource
from .state import board
from .wire import NoAnswerError

SECONDS = 5


def ago(minutes: int | None) -> str:
    if minutes is None:
        return "답하기 전"
    days, hours = minutes // (24 * 60), minutes // 60
    return f"{days}일 전" if days else f"{hours}시간 전" if hours else f"{minutes}분 전"


_TEMPLATE = environment(__package__, "", markdown=to_html, ago=ago).get_template("board.html")


def distribution(question: Prediction, said: Counter[str]) -> list[tuple[str, int]]:
    """Numbers in their order, and written by us: what a learner typed is never put on a shared screen."""
    if question.options:
        return [(f"{letter}. {plain(text)}", said[letter]) for letter, text in question.options.items()]
    values = Counter[float]()
    for typed, people in said.items():
        with suppress(InputError):
            values[float(f"{read_number(typed, question.unit):.3g}")] += people
    scale, unit = {"비율": (100, "%"), "%p": (100, "%p")}.get(question.unit, (1, question.unit))
    return [(f"{value * scale:,.10g}{unit}", values[value]) for value in sorted(values)]


class BoardServer(ThreadingHTTPServer):
    """Its address holds a secret, since other users of a JupyterHub share this computer's loopback."""

    def __init__(self, source: FolderSource | SheetSource) -> None:
        self._source, self._lock, self._problem = source, threading.Lock(), ""
        self._asked, self._board, self._updated = 0.0, board({}, datetime.now(UTC)), datetime.now()
        try:
            self._fetch()  # so that a wrong key is told at once
        except NoAnswerError as error:  # a busy sheet is not
            self._problem = str(error)
        super().__init__(("127.0.0.1", 0), _Handler)
        self.secret = secrets.token_urlsafe(16)
        self.url = f"http://127.0.0.1:{self.server_port}/{self.secret}/"

    def _fetch(self) -> None:
        self._asked = time.monotonic()
        self._board, self._updated = board(self._source.records(), datetime.now(UTC)), datetime.now()

    def page(self, *, names: bool) -> str:
        with self._lock:
            if time.monotonic() - self._asked >= SECONDS - 1:
                try:
                    self._fetch()
                    self._problem = ""
                except (InputError, NoAnswerError, OSError) as error:
                    self._problem = "폴더를 읽지 못했습니다." if isinstance(error, OSError) else str(error)
            shown = {"board": self._board, "problem": self._problem, "updated": f"{self._updated:%H:%M:%S}"}
        return _TEMPLATE.render(shown, names=names, seconds=SECONDS, distribution=distribution)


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
        self.end_headers()
        self.wfile.write(content)

    def log_message(self, *_: object, **__: object) -> None:
        """The terminal is the instructor's."""
