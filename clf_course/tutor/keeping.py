"""How answers outlive the kernel: in the notebook's own outputs, on Colab's Drive, and in a file to hand in."""

import json
import re
from base64 import b64encode
from collections.abc import Callable
from datetime import datetime
from typing import Any

import ipywidgets as widgets
from IPython.display import display

from clf_course.files import cause, write_whole
from helpers import frontend

from . import record
from .controls import button, name_row, row
from .entries import Item, as_line, stamp
from .marking import Status
from .output import as_markdown, notice

_OFFER = "Colab에서는 런타임이 끝나면 답도 사라집니다. Drive에 보관하면 다른 강의와 다음 접속에도 이어집니다."
_REFUSED = "Drive에 연결하지 못했습니다. 그대로 공부하셔도 됩니다. 닫기 전에 기록을 내려받거나 노트북을 저장하세요."
_KEPT = f"이제 답이 내 드라이브의 {record.DRIVE_FOLDER} 폴더에도 쌓입니다. 지난번의 답을 보려면 셀을 다시 실행하세요."
_UNREAD = f"{record.FILE_NAME}에서 읽을 수 있는 답이 없습니다. 고쳐 저장했다면 UTF-8로 다시 저장해 주세요."
_offered: list[widgets.Widget] = []


def carried(wanted: Callable[[Item], bool]) -> str:
    return stamp(b"\n".join(entry.line for entry in record.read().entries if wanted(entry.item)))


def show_carrying(text: str, name: str, wanted: Callable[[Item], bool], preamble: bytes = b"") -> list[widgets.Widget]:
    """Show a heading whose unseen text follows the wanted answers. JupyterLab saves that.

    Returns what Colab needs under it: a hidden widget that holds the same, and the first time, the offer of Drive.
    """
    hidden = widgets.HTML(layout={"display": "none"})

    def follow() -> None:
        hidden.value = f"{stamp(preamble)} {carried(wanted)}".strip()

    with record.lock:
        record.watch(f"carry {name}", follow)
        if shown := display(as_markdown(text, unseen=hidden.value), display_id=f"clf-{name}"):
            hidden.observe(lambda change: shown.update(as_markdown(text, unseen=change.new)), "value")
    return [hidden] if _offered else [hidden, *offer_drive()]


def remember(homework: dict[str, Any]) -> bytes:
    """Put an instructor's questions into the record, once: without them its answers could not be marked."""
    line = as_line(homework=homework)
    if json.dumps(homework, ensure_ascii=False).encode() not in record.store().content():
        record.store().append(line)
    return line


def offer_drive() -> list[widgets.Widget]:
    """The button, where it is of use."""
    front = frontend.current()
    if not front.is_alone or front.drive:
        return []
    message, prompt = widgets.HTML(notice(_OFFER)), widgets.Output()

    def mount() -> None:
        with prompt:  # Colab asks for consent through an output, which needs somewhere to appear.
            try:
                front.mount_drive()
            except Exception:  # Colab has an error of its own for each kind of refusal.
                message.value = notice(_REFUSED, Status.UNCLEAR)
                return
        record.notify()
        message.value = notice(record.store().trouble or _KEPT)

    _offered.append(widgets.VBox([message, row(button("Drive에 기록 보관하기", mount)), prompt]))
    return _offered[-1:]


def _deliver(name: str) -> str:
    """Save the record and the name beside the notebook, and offer that file to the browser."""
    content, safe_name = record.store().content() + as_line(name=name), re.sub(r"\W+", "_", name)[:30]
    path = record.store().path.with_stem(f"record_{safe_name}_{datetime.now():%m%d_%H%M%S}")
    address = f"data:application/octet-stream;base64,{b64encode(content).decode()}"
    link = f'<p><a download="{path.name}" href="{address}"><b>{path.name} 내려받기</b></a></p>'
    try:
        write_whole(path, content, overwrite=True)
    except OSError as error:
        return link + notice(f"노트북 폴더에는 저장하지 못했으니 위의 링크로 내려받으세요. {cause(error)}")
    if dialogs := frontend.current().file_dialogs:
        dialogs.download(str(path))
    return link + "<p>이 파일을 강사에게 내면 됩니다. 노트북이 있는 폴더에도 저장했습니다.</p>"


def _why_not(name: str) -> str:
    mine = record.read()
    if trouble := record.store().trouble:
        return f"{trouble} 이대로 내면 답이 빠지므로 파일을 만들지 않았습니다."
    if not mine.entries:
        return _UNREAD if mine.damaged or mine.newer else "아직 기록된 답이 없습니다."
    return "" if name else "이름을 적어 주세요."


def hand_in_box(name: str = "", review: Callable[[], tuple[str, str]] = lambda: ("", "")) -> widgets.Widget:
    """`review` gives a reason not to hand in yet, and a remark to show if there is none."""
    message, colab_script = widgets.HTML(), widgets.Output()

    def hand_in(typed: str) -> None:
        obstacle, remark = review()
        if obstacle := obstacle or _why_not(typed):
            message.value = notice(obstacle, Status.UNCLEAR)
            return
        with colab_script:  # Colab downloads by displaying a script, which needs somewhere to appear.
            message.value = (remark and notice(remark, Status.UNCLEAR)) + _deliver(typed)

    def withdraw() -> None:
        message.value = message.value and notice("새 답이 기록되었습니다. 제출하려면 파일을 다시 만드세요.")

    record.watchers["quiz file" if name else "file"] = withdraw
    return widgets.VBox([name_row(name, "제출할 기록 파일 만들기", hand_in), message, colab_script])
