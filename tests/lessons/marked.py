"""Runs code in place of a model solution, after those of the steps before it, and keeps what check saw."""

import warnings
from dataclasses import dataclass
from functools import cache
from unittest import mock

import matplotlib
import matplotlib.pyplot as plt
import numpy as np
from running import copied, exercise_in, run

from clf_course.questions import bank
from clf_course.questions.judges import Miss
from tools.lessons import lesson_paths, read


@dataclass
class Marked:
    names: dict
    finding: str = "right"  # or "error"
    given: tuple = ()
    error: Exception | None = None


@cache
def exercise_cell(key):
    (path,) = lesson_paths([f"{bank.lesson_of_question(key):02}"])
    (cell,) = (cell for cell in read(path).cells if exercise_in(cell) == key)
    return cell


def marked(key, code):
    lesson = run(f"{bank.lesson_of_question(key):02}")
    result = Marked({"np": np, **copied(lesson.after[exercise_cell(key).id])})

    def check(_, *given):
        result.given = given
        bank.question(key).judge(*given)

    result.names["check"] = check
    with matplotlib.rc_context(lesson.style), mock.patch.object(plt, "show"), warnings.catch_warnings(action="ignore"):
        try:
            lesson.execute(code, result.names)
        except Miss as miss:
            result.finding = miss.finding
        except Exception as error:
            result.finding, result.error = "error", error
        plt.close("all")
    return result
