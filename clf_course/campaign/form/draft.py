"""One file in the form: what the reader has settled, and what the learner has answered."""

from collections.abc import Mapping
from typing import Any

from clf_course.campaign.reader.inquiry import Doubt, Inquiry, UnclearInputError, as_code
from clf_course.campaign.reader.outcomes import spelling
from clf_course.campaign.reader.predictions import Predictions, predictions_from
from clf_course.campaign.reader.source import File
from clf_course.campaign.reader.table import Table, read_table
from clf_course.campaign.report.doubts import about_direction
from helpers.errors import InputError

OF_THE_REPORT = ("base_rate", "group")  # make_report asks these, and the reader all others
RESAMPLED = "줄이거나 늘려 맞춘 것임"  # an answer to base_rate that a typed share completes
# An answer about one column says nothing of the next, so choosing again drops it.
_ABOUT = {
    "label": ("positive", "blank", "predicted", "lower_is_better", "base_rate"),
    "score": ("decimal", "skip_invalid", "predicted", "lower_is_better"),
    "positive": ("lower_is_better", "base_rate"),
    "compare": ("predicted", "lower_is_better"),
}


class Draft:
    def __init__(self, file: File) -> None:
        self.file = file
        # By the argument that each one sets, wording -> value. An answered list stays, so that it can be changed.
        self.lists: dict[str, Mapping[str, object]] = {}
        self._answers: dict[str, Any] = {}
        self._read()

    def answer(self, argument: str, value: object) -> None:
        for other in self.lists.keys() - {"sheet"} if argument == "sheet" else _ABOUT.get(argument, ()):
            self._answers.pop(other, None)
            self.lists.pop(other, None)
        if argument in ("compare", "by"):  # or the reader would settle others around them
            self._answers |= {role: self.value(role) for role in ("label", "score")}
        self._answers[argument] = value
        self._read()

    def ask(self, doubts: list[Doubt]) -> None:
        self.doubts = doubts
        for doubt in doubts:
            columns = {f"'{name}' 열": name for name in doubt.columns}
            more = {RESAMPLED: RESAMPLED} if doubt.argument == "base_rate" else {}
            self.lists[doubt.argument] = {**columns, **doubt.choices, **more}

    def _read(self) -> None:
        options = {name: value for name, value in self._answers.items() if name not in OF_THE_REPORT}
        self.inquiry = Inquiry("predictions = read_predictions", as_code(self.file.name), **options)
        self.table: Table | None = None
        self.predictions: Predictions | None = None
        self.doubts, self.problem = [], ""  # a problem is a fault that no list can mend
        try:
            self.table = read_table(self.file, self.inquiry)
            found = predictions_from(self.table, self.inquiry)
            self.inquiry.settled["positive"] = found.positive
            if direction := about_direction(found):
                self.ask([direction])
            else:
                self.predictions = found
        except UnclearInputError as error:
            self.ask(error.doubts)
        except InputError as error:
            self.problem = str(error)
        if self.table is not None:
            columns, settled = {name: name for name in self.table.header}, self.inquiry.settled
            self.lists |= dict.fromkeys(("label", "score", "compare", "by"), columns)
            if "label" in settled and ("positive" in settled or "positive" in self.lists):
                self.lists["positive"] = {it: it for it in self.table.kinds(settled["label"]) or () if spelling(it)}

    def value(self, argument: str) -> Any:
        """What its list shows."""
        is_open = any(doubt.argument == argument for doubt in self.doubts)
        return None if is_open else (self._answers | self.inquiry.settled).get(argument)
