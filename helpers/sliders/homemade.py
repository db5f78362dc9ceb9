"""A slider and a label that the learner has wired together, given a still picture like ours."""

from typing import Any

import ipywidgets
import numpy as np
from matplotlib.figure import Figure

from helpers import frontend
from helpers.errors import InputError
from helpers.plots.style import BASELINE, INK, PIXELS_PER_INCH, Picture, course_style, paint

from .frames import Frames
from .markup import frame
from .page import page
from .still import FOOTER, with_caption
from .widget import bundle

_WIDTH, _HEIGHT = 520, 44
_MOST_STEPS = 200


class Homemade:
    """셀의 마지막 줄에 두면 나타나는, 직접 만든 슬라이더와 글자입니다."""

    def __init__(self, slider: Any, label: Any) -> None:
        if not isinstance(slider, ipywidgets.FloatSlider | ipywidgets.IntSlider):
            raise InputError("sliders.show(slider, label): 첫째 자리에는 FloatSlider나 IntSlider를 넣어 주세요.")
        if not isinstance(label, ipywidgets.Label):
            raise InputError("sliders.show(slider, label): 둘째 자리에는 Label을 넣어 주세요.")
        self._slider, self._label, self._box = slider, label, ipywidgets.VBox([slider, label])

    def _tick(self) -> str:
        return format(self._slider.value, self._slider.readout_format)

    def _still(self) -> Picture:
        slider, height = self._slider, _HEIGHT + FOOTER
        with course_style():
            figure = Figure((_WIDTH / PIXELS_PER_INCH, height / PIXELS_PER_INCH))
            ax = figure.add_axes((0.3, FOOTER / height, 0.65, _HEIGHT / height))
            ax.set_axis_off()
            ax.plot([slider.min, slider.max], [0, 0], color=BASELINE, lw=3)
            ax.plot(slider.value, 0, "o", ms=13, mfc="white", mec=INK)
            figure.text(0.02, (FOOTER + _HEIGHT / 2) / height, f"{slider.description} {self._tick()}", va="center")
            return Picture(with_caption(paint(figure), self._label.value), repr(self))

    def _page(self, still: Picture) -> str:
        """A page has no kernel, so the slider is walked from end to end now and the label noted at each step."""
        slider, start = self._slider, self._slider.value
        steps = min(round((slider.max - slider.min) / slider.step), _MOST_STEPS)
        values = sorted({*np.linspace(slider.min, slider.max, steps + 1).round(12).tolist(), start})
        ticks, html = [], []
        for value in values:
            slider.value = value
            ticks.append(self._tick())
            html.append(frame(value, self._label.value))
        slider.value = start
        return page(Frames(slider.description, values, ticks, values.index(start), html, still))

    def __repr__(self) -> str:
        return f"내 슬라이더({self._slider.description} {self._tick()}): {self._label.value}"

    def _repr_mimebundle_(self, **_options: object) -> tuple[dict[str, object], dict[str, object]]:
        still = self._still()
        return bundle(still, self._box if frontend.current().is_live else self._page(still))
