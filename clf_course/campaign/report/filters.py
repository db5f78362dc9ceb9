"""A list's rule in words that are true of the user's own file, whose scores may fall or be confidences."""

import math

import numpy as np

from clf_course.campaign.reader.scale import Score


def _digits(value: float) -> str:
    return np.format_float_positional(round(value, 12) if abs(value) > 1e-6 else value, trim="-")


def cut_text(score: Score, threshold: float) -> str:
    """ "0.07 이상", on the scale of the score as it was read."""
    if math.isinf(threshold):
        return "-"
    number = np.format_float_positional(score.on_own_scale(threshold), trim="-")
    return f"{number} {'이하' if score.is_falling else '이상'}"


def filter_text(score: Score, threshold: float) -> str:
    """The rows to keep, as they would be filtered in a spreadsheet."""
    if threshold == -math.inf:
        return "모든 행"
    if (was := score.confidence) is None:
        return f"'{score.name}' 열이 {cut_text(score, threshold)}인 행"
    listed, parts = score.values >= threshold, []
    sides = [
        (was.said_positive, f"'{was.positive}'인", f"{cut_text(score, threshold)}"),
        (
            ~was.said_positive,
            f"'{was.positive}' 아닌" if was.positive else "음성인",
            f"{_digits(was.whole - threshold)} 이하",
        ),
    ]
    for rows, said, cut in sides:
        if listed[rows].any():
            condition = " 모두" if listed[rows].all() else f" 가운데 '{score.name}' 열이 {cut}인 행"
            parts.append(f"'{was.column}' 열이 {said} 행{condition}")
    return ", 그리고 ".join(parts)
