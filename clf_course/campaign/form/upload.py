"""A box that takes a file from the learner's computer, or from the notebook's folder."""

import os
from importlib.resources import files
from pathlib import Path
from typing import Any

import anywidget
import ipywidgets
import traitlets

from clf_course.campaign.reader.source import MAX_BYTES, SUFFIXES, File, load
from helpers import frontend

from .parts import TEXTS, Choice, button, row, show, working

_JUPYTERS_LIMIT = 10 * 2**20 - 2**16  # of a whole message, less room for its envelope
_ACCEPT = ",".join(SUFFIXES)
_STYLE = files(__package__).joinpath("form.css").read_text(encoding="utf-8")


class _CheckedButton(anywidget.AnyWidget):
    _esm = files(__package__).joinpath("upload.js").read_text(encoding="utf-8")
    accept = traitlets.Unicode(_ACCEPT).tag(sync=True)
    limit = traitlets.Int().tag(sync=True)


class Upload:
    """셀의 마지막 줄에 두면 나타나는 파일 올리기 단추입니다. 올린 파일은 .file이고, 받은 파일이 없으면 None입니다."""

    def __init__(self) -> None:
        self.file: File | None = None
        self._limit = min(int(os.environ.get("CLF_UPLOAD_LIMIT") or _JUPYTERS_LIMIT), MAX_BYTES)
        if frontend.current().outlet == "anywidget":
            self.button: Any = _CheckedButton(limit=self._limit)
            self.button.on_msg(self._from_browser)
        else:
            self.button = ipywidgets.FileUpload(accept=_ACCEPT, description="파일 올리기", layout={"width": "180px"})
            self.button.observe(self._from_widget, "value")
        hint = f"CSV나 엑셀 파일을 {self._limit // 10**6}MB까지 올릴 수 있습니다."
        # On Colab a widget's message over 1 MB drops the connection, and its own dialog blocks the kernel until it is
        # answered, which in VS Code is never. Its file pane has neither fault.
        if frontend.current().is_alone:
            show(self.button, False)
            hint = "파일을 왼쪽 파일 창(폴더 모양)에 끌어 놓고, 다 올라가면 '목록 새로 고침'을 눌러 고르세요."
        self.beside = Choice("노트북 옆의 파일", self._pick)
        self.look_again = button("목록 새로 고침", self._look_again)
        self.status = ipywidgets.HTML()
        styled_hint = ipywidgets.HTML(f"<style>{_STYLE}</style>{TEXTS.hint(hint)}")
        self.widget = ipywidgets.VBox([row(self.button, self.beside, self.look_again), styled_hint, self.status])
        self.widget.add_class("clf-form").add_class("tex2jax_ignore").add_class("mathjax_ignore")
        self._list_files()

    def _take(self, file: File | None) -> None:
        """None: the earlier file is given up, whether or not another one follows."""
        self.file = file
        self.status.value = TEXTS.received(file.name) if file else ""

    def _read(self, source: File | str | None) -> None:
        if source is not None:
            with working(self.status, "파일을 읽는 중입니다."):
                self._take(load(source))

    def _list_files(self, keep: str | None = None) -> None:
        paths = (path for path in Path().iterdir() if path.suffix.lower() in SUFFIXES and path.is_file())
        names = sorted(path.name for path in paths if not path.name.startswith(("~", ".")))  # ~$ is Excel's lock
        self.beside.offer({name: name for name in names}, keep, "골라 주세요" if names else "파일이 없습니다")

    def _pick(self, name: str | None) -> None:
        self._take(None)
        self._read(name)

    def _look_again(self) -> None:
        """A file that has been mended since is read again."""
        self._list_files(keep=self.beside.value)
        self._read(self.beside.value)

    def _expect(self, name: str, size: int) -> None:
        self._take(None)
        self._list_files()
        way = "파일을 노트북과 같은 폴더에 두면 올리지 않고 읽을 수 있습니다."
        if size > MAX_BYTES:
            way = "필요한 열과 행만 새 파일에 옮겨 저장해 주세요."
        refusal = f"'{name}' 파일({size / 10**6:,.1f}MB)은 한도({self._limit // 10**6}MB)를 넘어 받지 않았습니다. {way}"
        self.status.value = TEXTS.alert(refusal if size > self._limit else f"'{name}' 파일을 올리는 중입니다.")

    def _from_browser(self, _widget: object, message: dict[str, Any], buffers: list[memoryview]) -> None:
        name = message["name"]
        if message["event"] == "chosen":
            self._expect(name, message["size"])
        elif message["event"] == "read":
            self._read(File(name, b"".join(buffers)))
        else:
            self.status.value = TEXTS.alert(f"'{name}' 파일을 열 수 없습니다. 엑셀에서 열었다면 닫고 다시 올려 주세요.")

    def _from_widget(self, change: dict[str, Any]) -> None:
        value = change["new"]
        # ipywidgets 7 keys the files by name; 8 lists them.
        for name, item in value.items() if isinstance(value, dict) else ((item["name"], item) for item in value):
            self._expect(name, len(item["content"]))
            if len(item["content"]) <= self._limit:
                self._read(File(name, bytes(item["content"])))

    def __repr__(self) -> str:
        return "셀을 실행하면 '파일 올리기' 단추가 나타납니다."

    def _repr_mimebundle_(self, **_options: object) -> dict[str, object]:
        view = frontend.widget_view(self.widget) if frontend.current().is_live else {}
        return {"text/markdown": f"*{self!r}*"} | view
