"""What the reader asks instead of guessing."""

import json
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from helpers.errors import InputError


def option(argument: str, value: object) -> str:
    """An argument as Python code, ready to copy."""
    return f"{argument}={json.dumps(value, ensure_ascii=False) if isinstance(value, str) else value}"


@dataclass(frozen=True)
class Question:
    argument: str  # the one that answers it
    doubt: str  # what is unclear, with no word of code: the form shows this beside a list
    advice: str  # how to answer in code
    choices: dict[str, object] = field(default_factory=dict)  # wording -> value, where the answer is not a column


class UnclearInputError(InputError):
    """파일의 뜻이 분명하지 않을 때 나는 InputError입니다. 적어야 할 옵션을 한꺼번에 알려 줍니다."""

    def __init__(self, *questions: Question) -> None:
        super().__init__(*questions)
        self.questions = questions

    def __str__(self) -> str:
        lines = [f"{question.doubt} {question.advice}" for question in self.questions]
        if len(lines) == 1:
            return lines[0]
        return "\n".join([f"확인할 것이 {len(lines)}가지 있습니다.", *(f"- {line}" for line in lines)])

    def offering(self, arguments: Collection[str]) -> "UnclearInputError":
        """The same questions from a function that takes only these arguments."""
        fix = "뜻이 분명하도록 파일을 고쳐 주세요."
        return UnclearInputError(
            *(q if q.argument in arguments else Question(q.argument, q.doubt, fix) for q in self.questions)
        )


@contextmanager
def noting(questions: list[Question]) -> Iterator[None]:
    """Keep a step's questions and go on, so that all are asked at once."""
    try:
        yield
    except UnclearInputError as error:
        questions.extend(error.questions)
