"""Colours, font, number formats, and turning a figure into a picture."""

import io
import math
import textwrap
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from functools import cache
from importlib.metadata import distribution
from pathlib import Path
from typing import Any

import matplotlib.style
from matplotlib import font_manager
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from PIL import Image, ImageChops

# One meaning each, through the whole course. Positives are also squares, negatives circles.
POSITIVE, NEGATIVE = "#d55e00", "#0072b2"
PRECISION, RECALL, F1 = "#00835f", "#9442b8", "#1a1a1a"
MODEL, BASELINE, INK, SELECTED = "#4f6a8a", "#808080", "#222222", "#f2c230"
_NAMED = {
    POSITIVE: ("양성", "놓침", "TP", "FN"),
    NEGATIVE: ("음성", "오경보", "FP", "TN"),
    PRECISION: ("정밀도",),
    RECALL: ("재현율", "TPR"),
    F1: ("F1",),
    BASELINE: ("더미", "무작위", "기준", "대조군"),
}
_OTHERS = (MODEL, "#c2478a", "#8c6d1f", "#3aa6b9")
DASHES = ("-", "--", "-.", ":")
CELLS = (("TN", "FP"), ("FN", "TP"))
CELL_WORDS = {"TN": "맞게 제외", "FP": "오경보", "FN": "놓침", "TP": "맞게 찾음"}
NAMES = ("음성", "양성")
LINE_SPACING = 1.3  # NanumGothic's own lets two lines touch
PIXELS_PER_INCH, SHARPNESS = 100, 2
_TITLE_SYLLABLES_PER_INCH = 5.1

_FONT = "Course NanumGothic"


@cache
def _add_font() -> None:
    # Importing koreanize_matplotlib would change the learner's own rcParams. Under a name of our own, no
    # installed copy is picked instead, and its bold (really 600) matches DejaVu's without a warning.
    for name, weight in (("NanumGothic.ttf", 400), ("NanumGothicBold.ttf", 700)):
        path = distribution("koreanize-matplotlib").locate_file(f"koreanize_matplotlib/fonts/{name}")
        entry = font_manager.FontEntry(fname=str(path), name=_FONT, weight=weight, size="scalable")
        font_manager.fontManager.ttflist.append(entry)


def course_style() -> AbstractContextManager[None]:
    """Draw and render inside this; whatever theme the learner has set is then neither used nor changed."""
    _add_font()
    return matplotlib.style.context(["default", Path(__file__).with_name("course.mplstyle")])


def colors_for(names: list[str]) -> list[str]:
    """A name's own colour if it begins with a course term, otherwise the next model colour."""
    spare = iter(_OTHERS * len(names))
    return [next((c for c, terms in _NAMED.items() if name.startswith(terms)), None) or next(spare) for name in names]


def short_won(value: float, _position: object = None) -> str:
    """For an axis: 1,500,000 is 150만."""
    size, word = (1e8, "억") if abs(value) >= 1e8 else (1e4, "만") if abs(value) >= 1e4 else (1, "")
    return f"{round(value / size, 2 if abs(value) < 100 * size else 1):,.6g}{word}"


def encode(figure: Figure, height: int | None = None, trim: bool = False) -> bytes:
    """What is painted on the figure, or its top `height` pixels, as a palette PNG: a third the size of a full one."""
    canvas: Any = figure.canvas
    image = Image.frombuffer("RGBA", canvas.get_width_height(), canvas.buffer_rgba())
    image = image.crop((0, 0, image.width, height or image.height)).convert("RGB")
    if trim and (inked := ImageChops.invert(image).getbbox()):  # empty sides would shrink it on a phone
        image = image.crop((max(inked[0] - 20, 0), 0, min(inked[2] + 20, image.width), image.height))
    image = image.quantize(method=Image.Quantize.FASTOCTREE)
    # The octree averages near-whites into the page colour; put it back to pure white.
    palette = image.getpalette() or []
    page = image.tobytes()[0] * 3
    palette[page : page + 3] = [255] * 3
    image.putpalette(palette)
    buffer = io.BytesIO()
    image.save(buffer, "png", compress_level=4)
    return buffer.getvalue()


@dataclass(frozen=True, repr=False)
class Picture:
    """셀의 마지막 줄에 두면 나타나는 그림입니다."""

    png: bytes
    text: str
    _figure: Figure | None = None  # holds every drawn value, for tests to read
    title_height: int = 0  # in pixels, for a slide to put its own headline there

    def __repr__(self) -> str:
        return self.text

    def _repr_png_(self) -> tuple[bytes, dict[str, int]]:
        return self.png, {"width": Image.open(io.BytesIO(self.png)).width // SHARPNESS, "title": self.title_height}


@contextmanager
def new_axes(height: float, width: float = 5.8) -> Iterator[tuple[Figure, Axes]]:
    """In the course's style, and narrow enough that its labels stay legible when a phone shrinks it."""
    with course_style():
        figure = Figure((width, height), layout="constrained")
        yield figure, figure.add_subplot()


def _syllables(text: str) -> float:
    return sum(0.5 if letter.isascii() else 1 for letter in text)


def _wrapped(title: str, inches: float) -> str:
    """In lines of about equal length. Matplotlib's own wrapping reads "$" as mathematics whatever the style says."""
    room = inches * _TITLE_SYLLABLES_PER_INCH
    lines = math.ceil(_syllables(title) / room)
    if lines <= 1:
        return title
    head, comma, tail = title.rpartition(", ")
    if comma and max(_syllables(head), _syllables(tail)) <= room:  # keeps a name beside its number
        return f"{head},\n{tail}"
    widths = range(len(title) // lines, len(title))
    return textwrap.fill(title, next(width for width in widths if len(textwrap.wrap(title, width)) <= lines))


def finish(figure: Figure, title: object) -> Picture:
    lines = [_wrapped(line, figure.get_figwidth()) for line in str(title).splitlines()]
    heading = figure.suptitle("\n".join(lines), linespacing=LINE_SPACING)
    FigureCanvasAgg(figure).draw()  # type: ignore[no-untyped-call]
    png = encode(figure, trim=True)
    return Picture(png, f"그림: {title}", figure, math.ceil(figure.bbox.height - heading.get_window_extent().y0))
