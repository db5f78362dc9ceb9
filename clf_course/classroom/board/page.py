"""The board as a page on the instructor's computer."""

import getpass
import os
import secrets
import threading
import webbrowser
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime
from functools import partial
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from clf_course.classroom.learners import Learner
from clf_course.pages import render
from clf_course.tutor.output import to_html
from helpers.errors import InputError

from .sheet import NoAnswerError, as_address, read_sheet
from .state import board, read_folder

Source = Callable[[], list[Learner]]  # gives the class as it is now


class BoardServer(ThreadingHTTPServer):
    """For this computer alone. Its address holds a secret, since other users of a JupyterHub share the loopback."""

    def __init__(self, source: Source) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        self._source, self._lock = source, threading.Lock()
        self._board = board([], datetime.now(UTC))
        self.secret = secrets.token_urlsafe(16)
        self.url = f"http://127.0.0.1:{self.server_port}/{self.secret}/"

    def page(self, *, names: bool) -> str:
        problem = ""
        try:
            with self._lock:
                self._board = board(self._source(), datetime.now(UTC))
        except (InputError, OSError) as error:
            problem = "폴더를 읽지 못했습니다." if isinstance(error, OSError) else str(error)
        return render("board.html", board=self._board, problem=problem, names=names, to_html=to_html)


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
