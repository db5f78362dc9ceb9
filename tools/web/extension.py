"""What Sphinx needs for a Korean book that works offline: Hangul anchors and MathML."""

from typing import Any

from docutils import nodes
from sphinx.application import Sphinx

from .lesson import mathml


def _name_sections(_app: Sphinx, document: nodes.document) -> None:
    """Docutils numbers a Hangul heading id1, id2, ... Jupyter's own anchors last, and links already use them."""
    for section in document.findall(nodes.section):
        section["ids"] = [section[0].astext().replace(" ", "-")]


def _visit_math(translator: Any, node: nodes.Element) -> None:
    translator.body.append(mathml(node.astext(), isinstance(node, nodes.math_block)))
    raise nodes.SkipNode


def setup(app: Sphinx) -> None:
    app.add_html_math_renderer("mathml", (_visit_math, None), (_visit_math, None))
    app.connect("doctree-read", _name_sections, priority=100)  # before the contents are collected
