"""The spoilers that fit a function, on every question that asks for one. tests/lessons/spoilers.py has the rest."""

import numpy as np
import pytest

from clf_course.questions import bank
from clf_course.questions.kinds import Function
from clf_course.tutor.functions import mark_function, run
from clf_course.tutor.marking import PERCENT, Status

FUNCTIONS = {key: question for key, question in bank.questions().items() if isinstance(question, Function)}


@pytest.mark.parametrize("question", FUNCTIONS.values(), ids=FUNCTIONS)
def test_a_spoiled_function_fails_and_is_blamed_only_for_what_it_does(question):
    right = question.answer
    spoilers = {
        "times 100": lambda *values: np.multiply(right(*values), 100),
        "first two swapped": lambda *values: right(*values[1::-1], *values[2:]),
        "last one dropped": lambda *values: right(*values[:-1]),
        "results swapped": lambda *values: np.flip(right(*values)),
    }
    named = {message: mistake for mistake, message in question.mistakes}
    for name, spoiled in spoilers.items():
        results = run(question, spoiled)
        verdict = mark_function(question, results)
        assert (verdict.status is Status.RIGHT) == (results == run(question, right)), name
        assert verdict.message != PERCENT.message or name == "times 100"
        if verdict.message in named:
            assert name.endswith("swapped") and not all(isinstance(result, str) for result in results), name
