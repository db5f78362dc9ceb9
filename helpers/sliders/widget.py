"""Shows frames under a slider: a real ipywidgets one or, in a page with no kernel, a plain range input."""

import json
from collections.abc import Sequence
from importlib.resources import files
from typing import Any

import anywidget
import ipywidgets
import traitlets

from helpers import frontend
from helpers.errors import InputError, require_choice

from .frames import Frames

HINT = "세로선이 있는 그림은 끌거나 눌러도 움직입니다."
FULL_LABEL = {"description_width": "initial"}
Preset = tuple[str, str, Frames]  # a button's name, its note, and the frames that it chooses


def asset(name: str) -> str:
    return files(__package__).joinpath("assets", name).read_text(encoding="utf-8")


STYLE = f"<style>{asset('frames.css')}</style>"


def page(frames: Frames, presets: Sequence[Preset] = ()) -> str:
    """HTML that needs no kernel and no other file."""
    from jinja2 import Template  # a notebook never needs it

    presets = presets or [("", "", frames)]
    data = {"ticks": list(frames.ticks), "grips": frames.grips, "presets": [preset.html for _, _, preset in presets]}
    # Escaping only what could end the <script>: Jinja's own tojson would make the frames half as long again.
    safe_data = json.dumps(data, ensure_ascii=False).replace("</", r"<\/").replace("<!", r"\u003c!")
    script = asset("drag.js") + asset("page.js")
    template = Template(asset("page.html"), autoescape=True, trim_blocks=True, lstrip_blocks=True)
    return str(template.render(frames=frames, presets=presets, data=safe_data, style=STYLE, script=script, hint=HINT))


class _FramePicker(anywidget.AnyWidget):
    _esm = asset("drag.js") + asset("widget.js")
    position = traitlets.Int().tag(sync=True)
    frames: Any = traitlets.List().tag(sync=True)
    grips: Any = traitlets.List().tag(sync=True)


class Slider:
    """셀의 마지막 줄에 두면 나타나는 슬라이더와 그림입니다."""

    def __init__(self, frames: Frames, outlet: str | None = None) -> None:
        self._frames = frames
        self._outlet = frontend.current().outlet if outlet is None else outlet
        require_choice("outlet", self._outlet, frontend.OUTLETS)
        if self._outlet != "page":
            self._make_widgets()
            self._lay_out()

    def _make_widgets(self) -> None:
        """Those that stay when the stops change."""
        self._box = ipywidgets.VBox().add_class("clf-explorer")
        self._style = ipywidgets.HTML(layout={"display": "none"})
        self._tabs = ipywidgets.HTML(self._frames.tabs, layout={"margin": "0"})
        self._above = [self._style]
        self._beside = [self._step_button("‹", "한 칸 왼쪽으로", -1), self._step_button("›", "한 칸 오른쪽으로", 1)]

    def _step_button(self, arrow: str, tooltip: str, step: int) -> Any:
        def move(_button: object) -> None:
            if 0 <= self._slider.index + step < len(self._frames.values):
                self._slider.index += step

        button = ipywidgets.Button(description=arrow, tooltip=tooltip).add_class("clf-step")
        button.on_click(move)
        return button

    def _lay_out(self) -> None:
        """A new slider and picture for the frames' stops."""
        frames, hint = self._frames, []
        options = list(zip(frames.ticks, frames.values, strict=True))
        self._slider: Any = ipywidgets.SelectionSlider(
            options=options, index=frames.start, description=frames.label, style=FULL_LABEL
        )
        if self._outlet == "anywidget":
            self._view: Any = _FramePicker(position=frames.start, grips=frames.grips)
            # In the browser only: a Python link beside it makes the picture jump back during a drag.
            self._link = ipywidgets.jslink((self._slider, "index"), (self._view, "position"))
            hint = [ipywidgets.HTML(HINT).add_class("clf-note")] if any(frames.grips) else []
        else:
            self._view = ipywidgets.HTML()
            self._slider.observe(self._send_frames, "index")
        self._send_frames()
        controls = ipywidgets.HBox([self._slider, *self._beside]).add_class("clf-controls")
        self._box.children = [*self._above, controls, self._tabs, self._view, *hint]

    def _send_frames(self, _change: object = None) -> None:
        """All of them where the browser picks one, otherwise the one that the slider is at."""
        self._style.value = STYLE + self._frames.style
        if self._outlet == "anywidget":
            self._view.frames = self._frames.html
        else:
            self._view.value = self._frames.html[self._slider.index]

    def __repr__(self) -> str:
        return self._frames.still.text

    def to_html(self) -> str:
        """파이썬 없이도 움직이는 HTML 조각입니다."""
        return page(self._frames)

    def _repr_mimebundle_(self, **_options: object) -> tuple[dict[str, object], dict[str, object]]:
        """The live slider, and the still picture to fall back on."""
        png, size = self._frames.still._repr_png_()
        live = {"text/html": self.to_html()} if self._outlet == "page" else frontend.widget_view(self._box)
        return {"image/png": png, **live}, {"image/png": size}


def show(slider: object, label: object) -> Any:
    """직접 만든 FloatSlider와 Label을 위아래로 보여 줍니다."""
    if not isinstance(slider, ipywidgets.Widget) or not isinstance(label, ipywidgets.Widget):
        raise InputError("sliders.show(slider, label)에는 FloatSlider와 Label 같은 위젯 둘을 넣어 주세요.")
    return ipywidgets.VBox([slider, label])
