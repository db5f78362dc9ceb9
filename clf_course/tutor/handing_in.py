"""The file that a learner hands in: their record, and their name."""

import re
from base64 import b64encode
from collections.abc import Callable
from datetime import datetime

import ipywidgets as widgets

from clf_course.files import cause, write_whole
from helpers import frontend

from . import record
from .controls import button, row, text_box
from .marking import Status
from .output import notice


def _deliver(name: str) -> str:
    """Save the file to hand in beside the notebook, and offer it to the browser."""
    content, safe_name = record.to_hand_in(name), re.sub(r"\W+", "_", name)[:30]
    path = record.folder() / f"record_{safe_name}_{datetime.now():%m%d_%H%M%S}.jsonl"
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
    if record.trouble():
        return f"{record.trouble()} 이대로 내면 답이 빠지므로 파일을 만들지 않았습니다."
    if not mine.entries:
        unread = (
            f"{record.FILE_NAME}에서 읽을 수 있는 답이 없습니다. "
            "다른 프로그램으로 고쳐 저장했다면 UTF-8로 다시 저장해 주세요."
        )
        return unread if mine.damaged or mine.newer else "아직 기록된 답이 없습니다."
    return "" if name else "이름을 적어 주세요."


def hand_in_box(name: str = "", review: Callable[[], tuple[str, str]] = lambda: ("", "")) -> widgets.Widget:
    """`review` gives a reason not to hand in yet, and a remark to show if there is none."""
    message, colab_script = widgets.HTML(), widgets.Output()

    def hand_in() -> None:
        obstacle, remark = review()
        if obstacle := obstacle or _why_not(box.value.strip()):
            message.value = notice(obstacle, Status.UNCLEAR)
            return
        with colab_script:  # Colab downloads by displaying a script, which needs somewhere to appear.
            message.value = (remark and notice(remark, Status.UNCLEAR)) + _deliver(box.value.strip())

    def withdraw() -> None:
        message.value = message.value and notice("새 답이 기록되었습니다. 제출하려면 파일을 다시 만드세요.")

    box = text_box("이름", "내 이름", hand_in)
    box.value = name
    record.watchers["quiz file" if name else "file"] = withdraw
    return widgets.VBox([row(box, button("제출할 기록 파일 만들기", hand_in)), message, colab_script])
