"""On Colab the record ends with the runtime, unless the learner lets it live on their Drive."""

import ipywidgets as widgets

from helpers import frontend

from . import record
from .controls import button, row
from .marking import Status
from .output import notice

_OFFER = "Colab에서는 런타임이 끝나면 답도 사라집니다. Drive에 보관하면 다른 강의와 다음 접속에도 이어집니다."
_REFUSED = (
    "Drive에 연결하지 못했습니다. 그대로 공부하셔도 됩니다. "
    "닫기 전에 맨 아래에서 기록을 내려받거나 노트북을 저장하세요."
)
_offered: list[widgets.Widget] = []


def offer(*, only_once: bool) -> list[widgets.Widget]:
    """The button, where it is of use. Under a question it is shown once; in `progress`, until Drive is mounted."""
    front = frontend.current()
    if not front.is_alone or front.drive or (only_once and _offered):
        return []
    message, prompt = widgets.HTML(notice(_OFFER)), widgets.Output()

    def mount() -> None:
        with prompt:  # Colab asks for consent through an output, which needs somewhere to appear.
            try:
                front.mount_drive()
            except Exception:  # Colab has an error of its own for each kind of refusal.
                message.value = notice(_REFUSED, Status.UNCLEAR)
                return
        record.read()
        record.notify()
        kept = (
            f"이제 답이 내 드라이브의 {record.DRIVE_FOLDER} 폴더에도 쌓입니다. "
            "지난번의 답을 보려면 셀을 다시 실행하세요."
        )
        message.value = notice(record.trouble() or kept)

    _offered.append(widgets.VBox([message, row(button("Drive에 기록 보관하기", mount)), prompt]))
    return _offered[-1:]
