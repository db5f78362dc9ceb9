"""Pages and sentences from templates/, and a saved file as a notebook shows it."""

import base64
import os
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined, select_autoescape

from helpers.errors import InputError
from helpers.notation import decimal, percent

from .files import numbered, saving, write_whole

Destination = str | os.PathLike[str] | None

# A .txt template is plain text: whatever shows its sentences escapes them.
TEMPLATES = Environment(loader=PackageLoader("clf_course"), autoescape=select_autoescape(), undefined=StrictUndefined)
TEMPLATES.trim_blocks = TEMPLATES.lstrip_blocks = True
won, people, comma, exact = "{:z,.0f}원".format, "{:z,.0f}명".format, "{:z,.0f}".format, "{:,.12g}".format
TEMPLATES.filters.update(won=won, people=people, comma=comma, exact=exact, percent=percent, decimal=decimal)


def render(template: str, **values: Any) -> str:
    return TEMPLATES.get_template(template).render(values)


def paragraphs(text: str) -> list[str]:
    """Of a .txt template, which has one to a line."""
    return [line.strip() for line in text.split("\n") if line.strip()]


def image_source(png: bytes) -> str:
    return "data:image/png;base64," + base64.b64encode(png).decode()


@dataclass(frozen=True, repr=False, eq=False)
class Saved:
    """A file that was written, and what it shows as the last value of a cell."""

    path: Path
    _sentences: list[str]
    warnings: list[str]

    def __repr__(self) -> str:
        warnings = [f"주의: {warning}" for warning in self.warnings]
        return "\n".join([*self._sentences, *warnings, f"저장한 파일: {self.path.name}"])

    def _repr_html_(self) -> str:
        return render("box.html", sentences=self._sentences, warnings=self.warnings, name=self.path.name)


def targets(path: Destination, default: str, suffixes: tuple[str, ...], what: str) -> Iterable[Path]:
    """Where a file may go: to `path`, or with none to the numbered names of `default`."""
    if path is None:
        return numbered(Path(default + suffixes[0]))
    if not isinstance(path, str | os.PathLike) or Path(path).suffix.lower() not in suffixes:
        suffix = suffixes[0]
        raise InputError(f'{what}의 파일 이름은 "{what}{suffix}"처럼 {suffix}로 끝나야 합니다. 받은 값: {path}')
    return [Path(os.path.expanduser(path))]


def save_page(page: str, path: Destination, default_stem: str, *, overwrite: bool = False) -> Path:
    """Save at `path`, or else under the first free name of `default_stem`.html, `default_stem`_2.html, ...

    A file that already holds this very page counts as free, so running a cell again leaves no copies.
    """
    content = page.encode()
    with saving("보고서를"):
        for target in targets(path, default_stem, (".html", ".htm"), "보고서"):
            if overwrite or not target.exists() or (target.is_file() and target.read_bytes() == content):
                write_whole(target, content, overwrite=True)
                return target
    raise InputError(f"'{path}' 파일이 이미 있습니다. 다른 이름을 쓰거나, 덮어쓰려면 overwrite=True를 적어 주세요.")
