"""Accuracy of a dummy and of a useful model as buyers get rarer."""

import numpy as np
from matplotlib.axes import Axes

from helpers.plots.pen import Pen
from helpers.plots.style import NEGATIVE, POSITIVE
from helpers.sliders.bars import bar_panel
from helpers.sliders.frames import Frames, Overlay, make_frames

_HIT_RATE = 0.8


def share_frames() -> Frames:
    buyers = list(range(1, 51))
    dummy_accuracy = [(100 - count) / 100 for count in buyers]
    names = ["더미 모델\n(아무도 안 산다)", "양쪽 모두 80%\n맞히는 모델"]

    def crowd(ax: Axes) -> Overlay:
        ax.set(title="가상의 고객 (하나가 1%)", xlabel="■ 구매   ● 미구매", xlim=(-0.6, 9.6), ylim=(9.6, -0.6))
        ax.set(xticks=[], yticks=[], frame_on=False)
        y, x = np.divmod(np.arange(100), 10)

        def overlay(pen: Pen, i: int) -> None:
            pen.dots(x[: buyers[i]], y[: buyers[i]], POSITIVE, 16, square=True)
            pen.dots(x[buyers[i] :], y[buyers[i] :], NEGATIVE, 15)

        return overlay

    def sentence(i: int) -> str:
        dummy = dummy_accuracy[i]
        versus = "보다 높습니다" if dummy > _HIT_RATE else "보다 낮습니다"
        if dummy == _HIT_RATE:
            versus = "과 같습니다"
        return f"구매자가 {buyers[i]}%일 때 더미 모델의 정확도는 {dummy:.0%}로, 옆의 모델{versus}."

    accuracy = bar_panel("정확도", names, lambda i: [dummy_accuracy[i], _HIT_RATE])
    found = bar_panel("구매자 가운데 찾아낸 비율", names, lambda _: [0, _HIT_RATE])
    return make_frames("구매자 비율(%)", buyers, buyers.index(50), [crowd, accuracy, found], sentence, opening=1)
