"""The form's widgets. All that is known of a file is in its Draft, which the next file replaces whole."""

import base64
from functools import partial
from typing import Any

import ipywidgets
from IPython.display import Markdown

from clf_course.campaign.reader.inquiry import Inquiry, UnclearInputError
from clf_course.campaign.reader.source import File
from clf_course.campaign.report.doubts import LEAVERS, who_is_positive
from clf_course.campaign.report.make import make_report
from helpers import frontend

from .draft import Draft
from .goal import GoalBoxes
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
    "compare": "비교할 점수 열(선택)",
    "by": "나누어 볼 열(선택)",
}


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
            (choice.add_class if choice.value is None and not is_optional else choice.remove_class)("clf-form-open")
        doubts = {_LISTS[doubt.argument]: doubt.text for doubt in draft.doubts}
        self.preview.value = TEXTS.preview(draft.file.name, draft.table)
        self.reading.value = TEXTS.reading(draft.problem, doubts, draft.predictions)
        if draft.predictions is not None:
            self.goal.suggest(churn=who_is_positive(draft.predictions) == LEAVERS)
        self._drop_report()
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
            goal = self.goal.arguments()
            try:
                report = make_report(self.draft.predictions, **goal)
            except UnclearInputError as error:
                doubts = {self.goal.ask(doubt): doubt.text for doubt in error.doubts}
                self.result.value = TEXTS.reading("", doubts, None)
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
