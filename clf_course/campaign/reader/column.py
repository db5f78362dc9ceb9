"""A column of text, kept as one string."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, compress
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from helpers.inputs import Flags

from .names import tidy

Numbers = NDArray[np.integer[Any]]
Texts = NDArray[np.object_]


@dataclass(frozen=True, eq=False)
class Column:
    name: str
    rows: Numbers  # as Excel numbers them
    packed: str  # NUL between cells: a million small strings cost more time and memory than the parsing

    def __len__(self) -> int:
        return len(self.rows)

    def __iter__(self) -> Iterator[str]:
        blocks = re.finditer(r"(?s)(.{200000}[^\0]*|.*)\0", self.packed + "\0" if len(self) else "")
        return chain.from_iterable(block[1].split("\0") for block in blocks)

    def where(self, keep: Flags) -> "Column":
        return self if keep.all() else Column(self.name, self.rows[keep], "\0".join(compress(self, keep.tolist())))

    def factorized(self) -> tuple[Numbers, list[str]]:
        """Each row's place in the list of distinct tidy texts, which is in order of first appearance."""
        codes, written = pd.factorize(np.fromiter(self, object, len(self)))
        merged, texts = pd.factorize(np.array([tidy(text) for text in written], dtype=object))
        return merged[codes], list(texts)

    def blank(self) -> Flags:
        text = f"\0{self.packed}\0"
        spaced = len(text.split(maxsplit=1)) > 1
        if not (re.search(r"\0\s*\0", text) if spaced else "\0\0" in text):  # the usual case, and much cheaper
            return np.zeros(len(self), dtype=bool)
        return np.array([not cell.strip() for cell in self], dtype=bool)
