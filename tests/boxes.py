"""Works a question's widgets without a browser."""

import html
import re
from unittest import mock

import ipywidgets as widgets

from clf_course.tutor import asking, keeping, output, standing

VIEW = "application/vnd.jupyter.widget-view+json"


class Cell:
    """The outputs of one call, such as `Cell(ask, "03-1")`."""

    def __init__(self, function, *arguments, **options):
        self.bundles, roots = [], []

        def display(shown, raw=False, **_):
            self.bundles.append(shown if raw else shown._repr_mimebundle_())

        with (
            mock.patch.object(asking, "display", display),
            mock.patch.object(keeping, "display", display),
            mock.patch.object(output, "display", display),
            mock.patch.object(standing, "display", display),
            mock.patch.object(widgets.Widget, "_widget_construction_callback", roots.append),
        ):
            function(*arguments, **options)
        self.root = roots[-1] if roots else None
        while roots and not isinstance(self.root, widgets.VBox):
            self.root = roots.pop()

    @property
    def saved(self):
        """What a saved notebook keeps."""
        return "\n".join(value for bundle in self.bundles for mime, value in bundle.items() if mime != VIEW)

    def all(self, kind, under=None):
        under = under or self.root
        inside = [found for child in getattr(under, "children", ()) for found in self.all(kind, child)]
        return [under] * isinstance(under, kind) + inside

    @property
    def html(self):
        return "\n".join(part.value for part in self.all(widgets.HTML)[1:])

    @property
    def text(self):
        return html.unescape(re.sub(r"<[^>]*>", "", self.html))

    def click(self, start, nth=0):
        [button for button in self.all(widgets.Button) if button.description.startswith(start)][nth].click()
        return self.text

    def type(self, *texts):
        for box, text in zip(self.all(widgets.Text), texts, strict=False):
            box.value = text
        return self
