"""When a number counts as another. Said as a range, so that a web page can apply the very same rule."""

import math
from collections.abc import Sequence

Range = tuple[float, float]


def values(answer: float | Sequence[float]) -> list[float]:
    return [float(value) for value in answer] if isinstance(answer, Sequence) else [float(answer)]


def exactly(value: float) -> Range:
    slack = max(abs(value) * 1e-6, 1e-9) if abs(value) < 1_000 else 1e-3  # float32 passes; one won off does not
    return value - slack, value + slack


def decimals(value: float) -> int:
    """The fewest decimals to which `value` may be rounded."""
    return 3 if abs(value) < 0.1 else 2 if abs(value) < 1 else 1 if abs(value) < 100 else 0


def roughly(value: float) -> Range:
    """Spans `value` rounded to `decimals` or more places, and cut off after three or more."""
    size, fewest = abs(value), decimals(value)
    written = [size, math.floor(size * 1_000 + 1e-9) / 1_000]
    for scale in (10.0**places for places in range(fewest, 7)):
        # A half may go either way.
        written += [math.floor(size * scale + 0.500001) / scale, math.ceil(size * scale - 0.500001) / scale]
    low, high = exactly(min(written))[0], exactly(max(written))[1]
    return (low, high) if value >= 0 else (-high, -low)


def within(given: Sequence[float], ranges: Sequence[Range]) -> bool:
    return len(given) == len(ranges) and all(low <= x <= high for x, (low, high) in zip(given, ranges, strict=True))


def overlap(first: Sequence[float], second: Sequence[float]) -> bool:
    """Whether one typed answer could be a rounding of both."""
    if any(abs(a - b) > 1.1 * 10.0 ** -min(decimals(a), decimals(b)) for a, b in zip(first, second, strict=True)):
        return False
    pairs = zip(map(roughly, first), map(roughly, second), strict=True)
    return all(a[0] <= b[1] and b[0] <= a[1] for a, b in pairs)
