"""The picture that stands for a slider when no kernel is running."""

import textwrap

from matplotlib.figure import Figure

from helpers.plots.marks import Mark
from helpers.plots.style import INK, SHARPNESS, Picture, encode

FOOTER = 220  # pixels to leave under the drawing; what the words do not need is cut off
LINE, LETTER = 22, 12  # pixels
WAKE = "멈춘 그림입니다. 슬라이더를 움직이려면 메뉴에서 실행 → 모든 셀 실행을 누르세요. (Colab: 런타임 → 모두 실행)"


def still_picture(figure: Figure, marks: list[list[Mark]], caption: str) -> Picture:
    """The marks, the caption and how to wake the slider, painted straight over a figure that is already painted."""
    artists = [mark.paint(ax) for ax, over in zip(figure.axes, marks, strict=True) for mark in over]
    for artist in sorted(artists, key=lambda artist: artist.get_zorder()):
        figure.draw_artist(artist)
        artist.remove()
    width, height = (side / SHARPNESS for side in figure.canvas.get_width_height())
    letters = int(width / LETTER)
    lines = [(line, 11, INK) for line in textwrap.wrap(caption, letters, max_lines=6, placeholder=" …")]
    lines += [(line, 10, "#595959") for line in textwrap.wrap(WAKE, letters + 2)]
    for number, (line, size, color) in enumerate(lines, 1):
        baseline = FOOTER - LINE * number
        figure.draw_artist(figure.text(10 / width, baseline / height, line, size=size, color=color))
    return Picture(encode(figure, int(height - baseline + 10) * SHARPNESS), f"슬라이더: {caption}")
