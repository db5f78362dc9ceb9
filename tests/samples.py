"""Small published cases, and a generator of awkward ones."""

import numpy as np
from hypothesis import strategies as st

# Fawcett (2006), "An introduction to ROC analysis": the twenty cases of its worked example.
FAWCETT = (
    [1, 1, 0, 1, 1, 1, 0, 0, 1, 0, 1, 0, 1, 0, 0, 0, 1, 0, 1, 0],
    (
        np.array([900, 800, 700, 600, 550, 540, 530, 520, 510, 505, 400, 390, 380, 370, 360, 350, 340, 330, 300, 100])
        / 1000
    ),
)
# Hanley & McNeil (1982): ratings 1 to 5 of 58 negatives and 51 positives.
HANLEY = np.repeat([0, 1], [58, 51]), np.repeat([1, 2, 3, 4, 5] * 2, [33, 6, 6, 11, 2, 3, 2, 2, 11, 33])
SET_A = [1, 1, 0, 1, 0, 0, 0, 0], [0.9, 0.7, 0.6, 0.4, 0.3, 0.2, 0.15, 0.1]

_TIED = st.integers(0, 10).map(lambda tenth: tenth / 10)
_ANY = st.floats(-1e6, 1e6).map(lambda score: round(score, 6))
cases = st.one_of(
    *(st.lists(st.tuples(st.integers(0, 1), kind), min_size=1, max_size=60) for kind in (_TIED, _ANY))
).map(lambda rows: tuple(np.array(column) for column in zip(*rows, strict=True)))
