"""One file in the form: what the reader proposes, what the learner has answered, and the same as code."""

import json
from dataclasses import dataclass
from typing import Any

from clf_course.campaign.reader.choice import Options, choose
from clf_course.campaign.reader.labels import positive_spellings, spelling
from clf_course.campaign.reader.predictions import Predictions, predictions_from
from clf_course.campaign.reader.questions import Question, UnclearInputError, option
from clf_course.campaign.reader.source import File
from clf_course.campaign.reader.table import Table, read_table
from helpers.errors import InputError

# An answer about one column says nothing of the next, so choosing again drops it.
_ABOUT = {"label": ("positive", "blank", "predicted"), "score": ("decimal", "skip_invalid", "predicted")}
_MOST_VALUES = 12


@dataclass(frozen=True)
class Field:
    """A list to choose from."""

    choices: dict[str, object]  # wording -> value
    value: object = None
    doubt: str = ""
    required: bool = True


class Draft:
    def __init__(self, file: File) -> None:
        self.file = file
        self.table: Table | None = None
        self.predictions: Predictions | None = None
        self.problem = ""  # a fault that no list can mend
        self._answers: dict[str, Any] = {}
        self._proposed: dict[str, object] = {}
        self._open: dict[str, Question] = {}
        self._asked: dict[str, Question] = {}  # answered ones too, so that the answer can be changed
        self._values: list[str] = []
        self._read()

    def answer(self, argument: str, value: object) -> None:
        if argument == "sheet":
            self.table, self._answers = None, {}
            self._asked = {name: question for name, question in self._asked.items() if name == "sheet"}
        for other in _ABOUT.get(argument, ()):
            self._answers.pop(other, None)
            self._asked.pop(other, None)
        if argument in ("compare", "by") and self.predictions:  # or the reader would propose others around them
            self._answers |= {name: self._proposed[name] for name in _ABOUT}
        self._answers[argument] = value
        self._answers = {name: given for name, given in self._answers.items() if given is not None}
        self._read()

    def _read(self) -> None:
        self.predictions, self.problem, self._proposed, self._open, self._values = None, "", {}, {}, []
        options = Options(**{name: value for name, value in self._answers.items() if name != "sheet"})
        try:
            if self.table is None:
                needs = {"label": None, "score": None}
                self.table = read_table(self.file, sheet=self._answers.get("sheet"), needs=needs)
            choice = choose(self.table, options)
            self._proposed = {role: self.table.header[at] for role, at in choice.columns.items()}
            if "label" in choice.columns:
                self._propose_positive(self.table.column(choice.columns["label"]).factorized()[1])
            self.predictions = predictions_from(self.table, choice, options)
        except UnclearInputError as error:
            self._open = {question.argument: question for question in error.questions}
            self._asked |= {name: question for name, question in self._open.items() if question.choices}
        except InputError as error:
            self.problem = str(error)

    def _propose_positive(self, texts: list[str]) -> None:
        self._values = [text for text in texts[:_MOST_VALUES] if spelling(text)]
        names = " ".join(str(self._proposed.get(role, "")) for role in ("label", "score"))
        spellings = list(dict.fromkeys(map(spelling, self._values)))
        chosen = positive_spellings(spellings, None, names) if 0 < len(spellings) <= 2 else None
        self._proposed["positive"] = next((text for text in self._values if spelling(text) in (chosen or ())), None)

    def _value(self, argument: str) -> object:
        if argument in self._open:
            return None
        settled = {"positive": self.predictions.positive} if self.predictions else {}
        return (self._proposed | settled | self._answers).get(argument)

    def fields(self) -> dict[str, Field]:
        """The lists to show, by the argument that each one sets."""
        fields = {name: Field(asked.choices, self._value(name), asked.doubt) for name, asked in self._asked.items()}
        if self.table is None:
            return fields
        if len(self.table.sheets) > 1:
            fields["sheet"] = Field({name: name for name in self.table.sheets}, self.table.sheet)
        columns = [name for name in self.table.header if name]
        lists = {"label": columns, "score": columns, "positive": self._values, "compare": columns, "by": columns}
        for name, choices in lists.items():
            doubt = self._open[name].doubt if name in self._open else ""
            required = name not in ("compare", "by")
            fields[name] = Field({choice: choice for choice in choices}, self._value(name), doubt, required)
        return fields

    def code(self, goal: dict[str, float]) -> str:
        """The two lines that make the same report."""
        spelled = {name: self._value(name) for name in ("label", "score", "positive")} | self._answers
        reading = [json.dumps(self.file.name, ensure_ascii=False), *(option(*item) for item in spelled.items())]
        reporting = ["predictions", *(option(*item) for item in goal.items())]
        return f"predictions = read_predictions({', '.join(reading)})\nmake_report({', '.join(reporting)})"
