"""What the reports and the contact list share: templates, a file's name, and the notebook's box."""

import base64
import os
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from clf_course.files import cause, numbered, write_whole
from clf_course.templates import environment
from helpers.errors import InputError
from helpers.notation import decimal, percent

Destination = str | os.PathLike[str] | None

won, people = "{:z,.0f}원".format, "{:z,.0f}명".format
comma, exact = "{:z,.0f}".format, "{:,.12g}".format
TEMPLATES = environment(
    __package__, "templates", won=won, people=people, comma=comma, exact=exact, percent=percent, decimal=decimal
)


def render(template: str, **values: Any) -> str:
    return TEMPLATES.get_template(template).render(values)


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
    try:
        for target in targets(path, default_stem, (".html", ".htm"), "보고서"):
            if overwrite or not target.exists() or (target.is_file() and target.read_bytes() == content):
                write_whole(target, content, overwrite=True)
                return target
    except OSError as error:
        raise InputError(f"보고서를 저장하지 못했습니다. {cause(error)}") from None
    raise InputError(f"'{path}' 파일이 이미 있습니다. 다른 이름을 쓰거나, 덮어쓰려면 overwrite=True를 적어 주세요.")
