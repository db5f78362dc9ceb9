"""Who is on the list, and who of them is held out."""

import hashlib
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from helpers.inputs import Floats

Numbers = NDArray[np.intp]
Texts = NDArray[np.object_]


class Draw(NamedTuple):
    contact: Numbers  # places in the source, highest score first
    control: Numbers
    cut: float  # the lowest score on the list
    tied: int  # people with exactly that score
    seats: int  # those of them on the list


def draw(ids: Texts, scores: Floats, size: int, control: int, seed: int) -> Draw:
    """The `size` highest scores, `control` of them held out. The order of the rows plays no part."""
    cut = np.partition(scores, -size)[-size]
    candidates = np.array(sorted(np.flatnonzero(scores >= cut).tolist(), key=ids.__getitem__))
    # NumPy promises that RandomState, unlike default_rng, draws the same in every release.
    lot = np.random.RandomState(seed)
    shuffled = lot.permutation(candidates)
    top = shuffled[np.argsort(-scores[shuffled], kind="stable")[:size]]
    held = lot.permutation(size) < control
    return Draw(top[~held], top[held], float(cut), int((scores == cut).sum()), int((scores[top] == cut).sum()))


def seed_of(ids: Texts, scores: Floats, size: int) -> int:
    """A seed that follows from the people at the top and their scores, so that a list made again is the same list."""
    top = scores >= np.partition(scores, -size)[-size]
    lines = sorted(f"{person}\t{score!r}" for person, score in zip(ids[top], scores[top].tolist(), strict=True))
    return int.from_bytes(hashlib.sha256("\n".join(lines).encode()).digest()[:8]) % 10**6
