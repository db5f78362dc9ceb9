"""The form's boxes for costs and a budget."""

from collections.abc import Callable

import ipywidgets

from helpers.errors import InputError
from helpers.typed import read_number

_PURCHASE, _CHURN = "구매를 늘리기", "이탈을 막기"
_BOXES = {  # argument: title, unit, example
    "contact_cost": ("연락 1건의 비용", "원", "1,000원"),
    "buyer_value": ("구매자의 가치", "원", "1만 3천 원"),
    "save_rate": ("연락을 받고 남는 비율", "비율", "20%"),
    "budget": ("연락할 최대 인원", "명", "500명"),
}
_KEPT_VALUE = "남은 고객 1명의 가치"
_HELP = {
    _PURCHASE: "구매자의 가치는 이 파일의 구매자 1명당, 연락 덕분에 더 생기는 이익입니다.",
    _CHURN: "남는 비율은 떠나려던 고객 가운데 연락을 받고 마음을 돌리는 비율입니다.",
}
_EITHER = "비용과 가치만 적어도, 인원만 적어도 됩니다. 모두 비우면 F1이 가장 높은 명단을 고릅니다."


class GoalBoxes:
    def __init__(self, changed: Callable[[], None]) -> None:
        self._changed = changed
        self.kind = ipywidgets.Dropdown(options=[_PURCHASE, _CHURN], description="캠페인의 목적")
        self.boxes = {
            name: ipywidgets.Text(description=title, placeholder=f"예: {example}")
            for name, (title, _, example) in _BOXES.items()
        }
        self._help = ipywidgets.HTML()
        for control in (self.kind, *self.boxes.values()):
            control.observe(self._change, "value")
        row = ipywidgets.Box([self.kind, *self.boxes.values()]).add_class("clf-form-row")
        self.widget = ipywidgets.VBox([row, self._help])
        self._word()

    def _word(self) -> None:
        churn = self.kind.value == _CHURN
        self.boxes["buyer_value"].description = _KEPT_VALUE if churn else _BOXES["buyer_value"][0]
        self.boxes["save_rate"].layout.display = None if churn else "none"
        self._help.value = f"<p class='clf-form-hint'>{_HELP[self.kind.value]} {_EITHER}</p>"

    def _change(self, _change: object) -> None:
        self._word()
        self._changed()

    def clear(self) -> None:
        self.kind.value = _PURCHASE
        for box in self.boxes.values():
            box.value = ""

    def suggest(self, *, churn: bool) -> None:
        """Only while nothing is typed: the amounts mean other things under the other purpose."""
        if not any(box.value for box in self.boxes.values()):
            self.kind.value = _CHURN if churn else _PURCHASE

    def _number(self, name: str) -> float:
        box, (_, unit, example) = self.boxes[name], _BOXES[name]
        try:
            value = round(read_number(box.value, unit), 10)
        except InputError:
            value = -1
        if value < 0 or (unit == "비율" and value > 1) or (unit == "명" and value % 1):
            raise InputError(
                f"'{box.description}' 칸에 적은 '{box.value[:40]}' 값은 쓸 수 없습니다. {example}처럼 적어 주세요."
            )
        return value if value % 1 else int(value)

    def arguments(self) -> dict[str, float]:
        """For make_report."""
        together = ["contact_cost", "buyer_value", *(["save_rate"] if self.kind.value == _CHURN else [])]
        goal = {name: self._number(name) for name in [*together, "budget"] if self.boxes[name].value.strip()}
        missing = [f"'{self.boxes[name].description}'" for name in together if name not in goal]
        if 0 < len(missing) < len(together):
            raise InputError(f"이익을 계산하려면 {', '.join(missing)} 칸도 채워 주세요.")
        return goal
