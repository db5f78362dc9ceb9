"""Frames under a plain range input: HTML that needs no kernel and no other file."""

import json
from collections.abc import Sequence
from typing import NamedTuple

from .frames import Frames
from .markup import HINT, STYLE, asset


class Preset(NamedTuple):
    """One of several sets of frames over the same values, which a page lets the reader choose from."""

    name: str
    note: str
    style: str
    html: list[str]


def page(frames: Frames, presets: Sequence[Preset] = ()) -> str:
    from jinja2 import Template  # a notebook never needs it

    presets = presets or [Preset("", "", frames.style, frames.html)]
    data = {"ticks": list(frames.ticks), "grips": frames.grips, "presets": [preset.html for preset in presets]}
    # Escaping only what could end the <script>: Jinja's own tojson would make the frames half as long again.
    safe_data = json.dumps(data, ensure_ascii=False).replace("</", r"<\/").replace("<!", r"\u003c!")
    script = asset("drag.js") + asset("page.js")
    template = Template(asset("page.html"), autoescape=True, trim_blocks=True, lstrip_blocks=True)
    return str(template.render(frames=frames, presets=presets, data=safe_data, style=STYLE, script=script, hint=HINT))
