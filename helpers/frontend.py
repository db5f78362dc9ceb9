"""노트북이 어디서 열렸는지(JupyterLab, Colab, VS Code, 웹 교재)를 아는 곳은 이 파일뿐입니다."""

import os
import sys
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from typing import Any

WIDGET_MIME = "application/vnd.jupyter.widget-view+json"
OUTLETS = ("anywidget", "html", "page")
DRIVE = Path("/content/drive")


@dataclass(frozen=True)
class FrontEnd:
    """What the place where the notebook is shown can do."""

    outlet: str  # how a slider is shown: one of OUTLETS
    is_alone: bool  # no other lesson is beside this one, and its files end with the runtime

    @property
    def is_live(self) -> bool:
        """Whether a kernel will be there to answer a widget."""
        return self.outlet != "page"

    @property
    def file_dialogs(self) -> Any:
        """The host's own `upload` and `download`, where a widget or a link can't carry a file. Else None."""
        return import_module("google.colab.files") if self.is_alone else None

    @property
    def drive(self) -> Path | None:
        """The learner's Google Drive, once it is mounted."""
        return DRIVE / "MyDrive" if self.is_alone and (DRIVE / "MyDrive").is_dir() else None

    def mount_drive(self) -> None:
        """Asks for consent and waits. A refusal, the learner's or their company's, is an exception."""
        import_module("google.colab.drive").mount(str(DRIVE))


def current() -> FrontEnd:
    on_colab = "google.colab" in sys.modules
    # Colab and VS Code fetch a custom widget's code from a CDN, which may be blocked.
    outlet = "html" if on_colab or "VSCODE_PID" in os.environ else "anywidget"
    return FrontEnd(os.environ.get("CLF_OUTLET", outlet), is_alone=on_colab)


def widget_view(widget: Any) -> dict[str, object]:
    """The widget's part of a MIME bundle. ipywidgets 7 has no method that returns it."""
    return {WIDGET_MIME: {"version_major": 2, "version_minor": 0, "model_id": widget.model_id}}
