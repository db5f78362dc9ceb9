"""The form's boxes for the purpose, the amounts and a budget, and what the report asks about them."""

from collections.abc import Callable
from typing import Any

import ipywidgets

from clf_course.campaign.reader.inquiry import Doubt
from clf_course.campaign.report.make import as_share
from helpers.errors import InputError
from helpers.inputs import as_amount, as_fraction, as_people

from .parts import TEXTS, Choice, row, show

_BOXES: dict[str, tuple[str, str, Callable[[str, str], float]]] = {  # argument: title, example, how it is read
    "contact_cost": ("연락 1건의 비용", "1,000원", as_amount),
    "buyer_value": ("구매자의 가치", "1만 3천 원", as_amount),
    "save_rate": ("연락을 받고 남는 비율", "20%", as_share),
    "budget": ("연락할 최대 인원", "500명", as_people),
    "base_rate": ("실제 고객의 양성 비율", "2%", as_fraction),
}
_LISTS = {"base_rate": "파일의 양성 비율", "group": "대조군으로 보이는 열"}
_RESAMPLED = "줄이거나 늘려 맞춘 것임"
_ABOUT_PURCHASE = "구매자의 가치는 구매 한 건의 이익 × 연락이 구매를 늘리는 비율입니다."
_ABOUT_CHURN = "남는 비율은 떠나려던 고객 가운데 연락을 받고 마음을 돌리는 비율입니다."
_EITHER = "비용과 가치만 적어도, 인원만 적어도 됩니다. 모두 비우면 F1이 가장 높은 명단을 고릅니다."


class GoalBoxes:
    def __init__(self, changed: Callable[[], None]) -> None:
        self._changed, self._is_touched = changed, False
        self.churn = ipywidgets.Dropdown(
            options=[("구매를 늘리기", False), ("이탈을 막기", True)], description="캠페인의 목적"
        )
        self.boxes = {
            name: ipywidgets.Text(description=title, placeholder=f"예: {example}")
            for name, (title, example, _) in _BOXES.items()
        }
        for control in (self.churn, *self.boxes.values()):
            control.observe(self._change, "value")
        self.lists = {name: Choice(title, self._change) for name, title in _LISTS.items()}
        self._help = ipywidgets.HTML()
        *amounts, real_share = self.boxes.values()
        self.widget = ipywidgets.VBox([row(self.churn, *amounts, *self.lists.values(), real_share), self._help])

    def _word(self) -> None:
        churn = self.churn.value
        self.boxes["buyer_value"].description = "남은 고객 1명의 가치" if churn else "구매자의 가치"
        show(self.boxes["save_rate"], churn)
        show(self.boxes["base_rate"], self.lists["base_rate"].value == _RESAMPLED)
        self._help.value = TEXTS.hint(f"{_ABOUT_CHURN if churn else _ABOUT_PURCHASE} {_EITHER}")

    def _change(self, _value: object) -> None:
        self._is_touched = True
        self._word()
        self._changed()

    def clear(self) -> None:
        for box in self.boxes.values():
            box.value = ""
        for choice in self.lists.values():
            choice.offer({})
            show(choice, False)
        self._is_touched = False
        self._word()

    def suggest(self, *, churn: bool) -> None:
        """Never over the learner's own choice, nor under amounts, which mean other things for the other purpose."""
        if not self._is_touched:
            self.churn.value = churn
            self._is_touched = False

    def ask(self, doubt: Doubt) -> str:
        """Show a list for one of the report's questions. Returns the list's title."""
        more = {_RESAMPLED: _RESAMPLED} if doubt.argument == "base_rate" else {}
        self.lists[doubt.argument].offer({**doubt.choices, **more})
        show(self.lists[doubt.argument], True)
        return _LISTS[doubt.argument]

    def _number(self, name: str) -> float:
        box, (_, _, read) = self.boxes[name], _BOXES[name]
        number = read(box.value, f"'{box.description}' 칸")
        return number if number % 1 else int(number)  # the code that the form shows says 1000, not 1000.0

    def arguments(self) -> dict[str, Any]:
        """For make_report."""
        together = ["contact_cost", "buyer_value", *(["save_rate"] if self.churn.value else [])]
        goal = {name: self._number(name) for name in [*together, "budget"] if self.boxes[name].value.strip()}
        missing = [f"'{self.boxes[name].description}'" for name in together if name not in goal]
        if 0 < len(missing) < len(together):
            raise InputError(f"이익을 계산하려면 {', '.join(missing)} 칸도 채워 주세요.")
        answers = {name: choice.value for name, choice in self.lists.items()}
        if answers["base_rate"] == _RESAMPLED:
            answers["base_rate"] = self._number("base_rate")
        return goal | answers | {"churn": self.churn.value}
