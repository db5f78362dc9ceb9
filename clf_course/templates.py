"""How every page is rendered: text is escaped unless marked safe, and a missing value is an error."""

from collections.abc import Callable
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined


def environment(package: str, folder: str, **filters: Callable[..., Any]) -> Environment:
    loader = PackageLoader(package, folder)
    made = Environment(loader=loader, autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True)
    made.filters |= filters
    return made
