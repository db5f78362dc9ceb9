"""A button that brings a file from the learner's computer, in whichever way this front end can."""

import contextlib
import hashlib
import os
import tempfile
from collections.abc import Callable
from html import escape
from importlib.resources import files
from pathlib import Path
from typing import Any

import anywidget
import ipywidgets
import traitlets

from clf_course.campaign.reader.source import MAX_BYTES, SUFFIXES, File
from clf_course.files import write_whole
from helpers import frontend
from helpers.frontend import widget_view

_JUPYTERS_LIMIT = 10 * 2**20 - 2**16  # of a whole message, less room for its envelope
_ACCEPT = ",".join(SUFFIXES)
_TITLE = "파일 올리기"
_uploaded: set[bytes] = set()  # the digests of what has come through Colab's dialog


class _CheckedButton(anywidget.AnyWidget):
    _esm = files(__package__).joinpath("upload.js").read_text(encoding="utf-8")
    accept = traitlets.Unicode(_ACCEPT).tag(sync=True)
    limit = traitlets.Int().tag(sync=True)


class Picker:
    """Calls `clear(message)` as soon as another file is chosen or refused, and `take(file)` when one has arrived."""

    def __init__(self, take: Callable[[File], None], clear: Callable[[str], None]) -> None:
        self._take, self._clear = take, clear
        self._limit = min(int(os.environ.get("CLF_UPLOAD_LIMIT") or _JUPYTERS_LIMIT), MAX_BYTES)
        self.hint = f"CSV나 엑셀 파일을 {self._limit // 10**6}MB까지 올릴 수 있습니다."
        self._front = frontend.current()
        if self._front.file_dialogs:  # Colab, where FileUpload is reported to fail in silence from about 1 MB
            self._limit = MAX_BYTES
            self.hint = (
                "단추를 누르면 이 상자 아래에 Colab의 파일 선택 단추가 나타납니다. 왼쪽 파일 창에 끌어 놓아도 됩니다."
            )
            self.button: Any = ipywidgets.Button(description=_TITLE, button_style="primary")
            self.button.on_click(self._from_colab)
        elif self._front.outlet == "anywidget":
            self.button = _CheckedButton(limit=self._limit)
            self.button.on_msg(self._from_browser)
        else:
            self.button = ipywidgets.FileUpload(accept=_ACCEPT, description=_TITLE, layout={"width": "180px"})
            self.button.observe(self._from_widget, "value")

    def _fits(self, name: str, size: int) -> bool:
        if size <= self._limit:
            return True
        way = "필요한 열과 행만 새 파일에 옮겨 저장해 주세요."
        if size <= MAX_BYTES:
            way = "파일을 노트북과 같은 폴더에 두면 올리지 않고 읽을 수 있습니다."
        self._clear(
            f"'{name}' 파일({size / 10**6:,.1f}MB)은 한도({self._limit // 10**6}MB)를 넘어 받지 않았습니다. {way}"
        )
        return False

    def _from_browser(self, _widget: object, message: dict[str, Any], buffers: list[memoryview]) -> None:
        name = message["name"]
        if message["event"] == "read":
            self._take(File(name, b"".join(buffers)))
        elif message["event"] == "unreadable":
            self._clear(f"'{name}' 파일을 열 수 없습니다. 엑셀에서 열었다면 닫고 다시 올려 주세요.")
        elif self._fits(name, message["size"]):
            self._clear(f"'{name}' 파일을 올리는 중입니다.")

    def _from_widget(self, change: dict[str, Any]) -> None:
        value = change["new"]
        # ipywidgets 7 keys the files by name; 8 lists them.
        for name, item in value.items() if isinstance(value, dict) else ((item["name"], item) for item in value):
            if self._fits(name, len(item["content"])):
                self._take(File(name, bytes(item["content"])))

    def _from_colab(self, _button: object) -> None:
        self._clear("아래에 나타난 Colab의 단추로 파일을 하나 골라 주세요.")
        try:
            # Colab saves what it gets in the current folder, a second time as "name (1).csv".
            with tempfile.TemporaryDirectory() as elsewhere, contextlib.chdir(elsewhere):
                received = self._front.file_dialogs.upload()
        except Exception:  # Colab passes on any error of the browser's, as when it blocks third-party cookies
            self._clear(
                "Colab이 파일을 받지 못했습니다. 왼쪽 파일 창에 파일을 끌어 놓으면 올리지 않고 읽을 수 있습니다."
            )
            return
        if len(received) != 1:
            self._clear(f"파일 {len(received)}개를 골랐습니다. 단추를 다시 눌러 하나만 골라 주세요.")
            return
        ((name, content),) = received.items()
        if not self._fits(name, len(content)):
            return
        path = Path(Path(name).name)
        if not path.exists() or (path.is_file() and _digest(path.read_bytes()) in _uploaded):  # never the learner's own
            with contextlib.suppress(OSError):  # it is read from memory; the copy is for the code that the form prints
                write_whole(path, content, overwrite=True)
        _uploaded.add(_digest(content))
        self._take(File(path.name, content))


def _digest(content: bytes) -> bytes:
    return hashlib.sha256(content).digest()


class Upload:
    """셀의 마지막 줄에 두면 나타나는 파일 올리기 단추입니다. 올린 파일은 .file이고, 받은 파일이 없으면 None입니다."""

    def __init__(self) -> None:
        self.file: File | None = None
        self._picker = Picker(self._take, self._clear)
        self._status = ipywidgets.HTML("아직 올린 파일이 없습니다.")
        self._status.add_class("tex2jax_ignore").add_class("mathjax_ignore")
        self._box = ipywidgets.VBox([self._picker.button, self._status, ipywidgets.HTML(self._picker.hint)])

    def _take(self, file: File) -> None:
        self.file = file
        self._status.value = f"<b>{escape(file.name)}</b> 파일을 받았습니다. 아래 셀부터 다시 실행해 주세요."

    def _clear(self, message: str) -> None:
        self.file = None
        self._status.value = f"<b role='alert'>{escape(message)}</b>"

    def __repr__(self) -> str:
        return "셀을 실행하면 '파일 올리기' 단추가 나타납니다."

    def _repr_mimebundle_(self, **_options: object) -> dict[str, object]:
        return widget_view(self._box) if frontend.current().is_live else {"text/plain": repr(self)}
