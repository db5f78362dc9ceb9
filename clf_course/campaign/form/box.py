"""The form's widgets. All that is known of a file is in its Draft, which the next file replaces whole."""

import base64
from collections.abc import Callable
from functools import partial
from typing import Any

import ipywidgets
from IPython.display import Markdown

from clf_course.campaign.reader.inquiry import Inquiry, UnclearInputError
from clf_course.campaign.reader.source import File
from clf_course.campaign.report.doubts import LEAVERS, who_is_positive
from clf_course.campaign.report.make import as_share, make_report
from helpers import frontend
from helpers.errors import InputError
from helpers.inputs import as_amount, as_fraction, as_people

from .draft import OF_THE_REPORT, RESAMPLED, Draft
from .parts import TEXTS, Choice, button, row, show, working
from .upload import Upload

_LISTS = {
    "sheet": "시트",
    "hidden": "가린 행",
    "label": "실제 결과 열",
    "score": "점수 열",
    "positive": "양성(찾으려는 값)",
    "predicted": "점수의 뜻",
    "lower_is_better": "점수의 방향",
    "id": "고객 ID",
    "blank": "빈 결과의 뜻",
    "decimal": "쉼표의 뜻",
    "skip_invalid": "점수가 없는 행",
    "base_rate": "파일의 양성 비율",
    "group": "대조군으로 보이는 열",
    "compare": "비교할 점수 열(선택)",
    "by": "나누어 볼 열(선택)",
}
_BOXES: dict[str, tuple[str, str, Callable[[str, str], float]]] = {  # argument: title, example, how it is read
    "contact_cost": ("연락 1건의 비용", "1,000원", as_amount),
    "buyer_value": ("구매자의 가치", "1만 3천 원", as_amount),
    "save_rate": ("연락을 받고 남는 비율", "20%", as_share),
    "budget": ("연락할 최대 인원", "500명", as_people),
    "base_rate": ("실제 고객의 양성 비율", "2%", as_fraction),
}
_ABOUT_PURCHASE = "구매자의 가치는 구매 한 건의 이익 × 연락이 구매를 늘리는 비율입니다."
_ABOUT_CHURN = "남는 비율은 떠나려던 고객 가운데 연락을 받고 마음을 돌리는 비율입니다."
_EITHER = "비용과 가치만 적어도, 인원만 적어도 됩니다. 모두 비우면 F1이 가장 높은 명단을 고릅니다."


class GoalBoxes:
    """The purpose, the amounts and a budget."""

    def __init__(self, changed: Callable[[], None]) -> None:
        self._changed, self._is_touched = changed, False
        self.churn = ipywidgets.Dropdown(
            options=[("구매를 늘리기", False), ("이탈을 막기", True)], description="캠페인의 목적"
        )
        self.boxes = {
            name: ipywidgets.Text(description=title, placeholder=f"예: {example}")
            for name, (title, example, _) in _BOXES.items()
        }
        controls = [self.churn, *self.boxes.values()]
        for control in controls:
            control.observe(self._change, "value")
        self._help = ipywidgets.HTML()
        self.widget = ipywidgets.VBox([row(*controls), self._help])
        self._word()

    def _word(self) -> None:
        churn = self.churn.value
        self.boxes["buyer_value"].description = "남은 고객 1명의 가치" if churn else "구매자의 가치"
        show(self.boxes["save_rate"], churn)
        self._help.value = TEXTS.hint(f"{_ABOUT_CHURN if churn else _ABOUT_PURCHASE} {_EITHER}")

    def _change(self, _value: object) -> None:
        self._is_touched = True
        self._word()
        self._changed()

    def clear(self) -> None:
        for box in self.boxes.values():
            box.value = ""
        self._is_touched = False

    def suggest(self, *, churn: bool) -> None:
        """Never over the learner's own choice, nor under amounts, which mean other things for the other purpose."""
        if not self._is_touched:
            self.churn.value = churn
            self._is_touched = False

    def number(self, name: str) -> float:
        box, (_, _, read) = self.boxes[name], _BOXES[name]
        number = read(box.value, f"'{box.description}' 칸")
        return number if number % 1 else int(number)  # the code that the form shows says 1000, not 1000.0

    def arguments(self) -> dict[str, Any]:
        """For make_report."""
        together = ["contact_cost", "buyer_value", *(["save_rate"] if self.churn.value else [])]
        goal = {name: self.number(name) for name in [*together, "budget"] if self.boxes[name].value.strip()}
        missing = [f"'{self.boxes[name].description}'" for name in together if name not in goal]
        if 0 < len(missing) < len(together):
            raise InputError(f"이익을 계산하려면 {', '.join(missing)} 칸도 채워 주세요.")
        return goal | {"churn": self.churn.value}


def _step(title: str, *children: Any) -> Any:
    return ipywidgets.VBox([ipywidgets.HTML(TEXTS.step(title)), *children])


class ReportForm(Upload):
    """셀의 마지막 줄에 두면 나타나는 보고서 양식입니다."""

    draft: Draft  # while there is a file; without one, all that uses it is hidden

    def __init__(self) -> None:
        super().__init__()
        self.lists = {name: Choice(title, partial(self._answer, name)) for name, title in _LISTS.items()}
        self.goal = GoalBoxes(self._drop_report)
        self.make = button("보고서 만들기", self._make, "primary")
        self.download = button("보고서 내려받기", self._download)
        self.preview, self.reading, self.result = (ipywidgets.HTML() for _ in range(3))
        self._columns = _step("2. 열 확인하기", self.preview, row(*self.lists.values()), self.reading)
        self._report = _step("3. 비용이나 인원 넣기", self.goal.widget, row(self.make, self.download), self.result)
        self.widget.children = [_step("1. 파일 고르기", *self.widget.children), self._columns, self._report]
        self._take(None)

    def _take(self, file: File | None) -> None:
        if file is None:
            self.status.value = ""
            self.goal.clear()
            show(self._columns, False)
            show(self._report, False)
        elif file != self.file:
            self.draft = Draft(file)
            self._draw()
        self.file = file

    def _answer(self, argument: str, value: object) -> None:
        self._drop_report()
        with working(self.reading, "다시 읽는 중입니다."):
            self.draft.answer(argument, value)
            self._draw()

    def _draw(self) -> None:
        draft = self.draft
        for name, choice in self.lists.items():
            is_optional = name in ("compare", "by")
            choice.offer(draft.lists.get(name, {}), draft.value(name), "없음" if is_optional else "골라 주세요")
            show(choice, name in draft.lists)
            mark = choice.remove_class if is_optional or choice.value is not None else choice.add_class
            mark("clf-form-open")
        doubts = {_LISTS[doubt.argument]: doubt.text for doubt in draft.doubts}
        self.preview.value = TEXTS.preview(draft.file.name, draft.table)
        self.reading.value = TEXTS.reading(draft.problem, doubts, draft.predictions)
        if draft.predictions is not None:
            self.goal.suggest(churn=who_is_positive(draft.predictions) == LEAVERS)
        self._drop_report()
        show(self.goal.boxes["base_rate"], draft.value("base_rate") == RESAMPLED)
        show(self._columns, True)
        show(self._report, draft.predictions is not None)

    def _drop_report(self) -> None:
        """A report on screen is always that of the choices above it."""
        self.result.value = ""
        show(self.download, False)

    def _make(self) -> None:
        self._drop_report()
        if self.file is None or self.draft.predictions is None:  # clicked while another choice was on its way
            return
        with working(self.result, "보고서를 만드는 중입니다."):
            goal = self.goal.arguments() | {name: self.draft.value(name) for name in OF_THE_REPORT}
            if goal["base_rate"] == RESAMPLED:
                goal["base_rate"] = self.goal.number("base_rate")
            try:
                report = make_report(self.draft.predictions, **goal)
            except UnclearInputError as error:
                self.draft.ask(error.doubts)
                self._draw()
                self.result.value = TEXTS.alert("'2. 열 확인하기'에 나타난 물음에 먼저 답해 주세요.")
                return
            self.saved, page = report.path, report.path.read_bytes()
            link = None if frontend.current().file_dialogs else base64.b64encode(page).decode()
            code = f"{self.draft.inquiry.call()}\n{Inquiry('make_report', 'predictions', **goal).call()}"
            self.result.value = TEXTS.result(report, page.decode(), link, code)
            show(self.download, link is None)

    def _download(self) -> None:
        with working(self.status, "내려받는 중입니다."):
            frontend.current().file_dialogs.download(str(self.saved))

    def __repr__(self) -> str:
        return (
            "파일을 골라 보고서를 만드는 양식이 이 자리에 나타납니다. 메뉴에서 실행 → 모든 셀 실행을 누르세요. "
            "(Colab: 런타임 → 모두 실행)"
        )


def report_form() -> ReportForm | Markdown:
    """파일을 고르고, 열을 확인하고, 비용이나 인원을 넣어 보고서를 받는 양식입니다. 셀의 마지막 줄에 두세요."""
    if frontend.current().is_live:
        return ReportForm()
    return Markdown("*노트북에서는 이 자리에 내 파일을 골라 보고서를 만드는 양식이 나타납니다.*")
