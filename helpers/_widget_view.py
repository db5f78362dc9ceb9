"""How a notebook's output points at a live widget."""

from typing import Any

WIDGET_MIME = "application/vnd.jupyter.widget-view+json"


def widget_view(widget: Any) -> dict[str, object]:
    """The widget's part of a MIME bundle. ipywidgets 7 has no method that returns it."""
    return {WIDGET_MIME: {"version_major": 2, "version_minor": 0, "model_id": widget.model_id}}
