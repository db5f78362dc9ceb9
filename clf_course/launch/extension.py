"""What the course adds to a Jupyter server. config/ switches it on, both for `clf-course` and on Binder."""

import os
from typing import Any

from helpers.frontend import WIDGET_MIME

UPLOAD_LIMIT = 200 * 10**6  # the reader's largest file
_MESSAGE_OVERHEAD = 10**6
_FALLBACKS = {"text/html", "text/markdown", "image/png"}
_WAKE = "*저장해 둔 화면입니다. 메뉴에서 **실행 → 모든 셀 실행**을 누르면 여기에 다시 나타납니다.*"


def save_stills(model: dict[str, Any], **_: object) -> None:
    """A widget dies with its kernel. The course's own come with a fallback that says how to wake them."""
    if model.get("type") != "notebook":
        return
    for cell in model["content"]["cells"]:
        for output in cell.get("outputs", []):
            data = output.get("data", {})
            if data.pop(WIDGET_MIME, None) and _FALLBACKS.isdisjoint(data):
                data["text/markdown"] = _WAKE


def _load_jupyter_server_extension(server: Any) -> None:
    server.contents_manager.register_pre_save_hook(save_stills)
    # An upload is one websocket message, and tornado drops the connection at a larger one.
    server.web_app.settings["websocket_max_message_size"] = UPLOAD_LIMIT + _MESSAGE_OVERHEAD
    os.environ["CLF_UPLOAD_LIMIT"] = str(UPLOAD_LIMIT)
