"""`quiz`: the same topics for a class, with other numbers for each learner."""

from collections import Counter
from collections.abc import Sequence
from itertools import cycle, islice
from typing import Any

import ipywidgets as widgets

from clf_course.campaign.reader.headers import tidy
from clf_course.questions import bank, homework
from clf_course.questions.kinds import Choice, Number
from clf_course.tutor.controls import AnswerBox, name_row
from clf_course.tutor.drills import Lessons, as_count, drilled_lessons, spread, stable_number, wording
from clf_course.tutor.entries import Item, Paper, same_name
from clf_course.tutor.history import answer_text, earlier, save
from clf_course.tutor.keeping import hand_in_box, remember, show_carrying
from clf_course.tutor.marking import Status, question_back
from clf_course.tutor.output import notice, show_controls
from helpers.errors import InputError

from .lists import read_questions

_RULES = (
    "고쳐 적으면 마지막 답으로 채점합니다. 정답 여부는 보여 주지 않습니다. "
    "나누어떨어지지 않으면 식을 그대로 적거나 소수 셋째 자리까지 적으세요."
)


def quiz_items(code: str, name: str, lessons: Lessons, n: int) -> list[Item]:
    for label, value in (("code에는 강사가 알려 준 퀴즈 코드를", code), ("name에는 내 이름을", name)):
        if not isinstance(value, str | int) or not str(value).strip():
            raise InputError(f'{label} 넣어 주세요. 예: quiz("1주차"). 받은 값: {value!r}')
    chosen = drilled_lessons(lessons)
    paper = Paper(same_name(str(code)), same_name(str(name)), as_count(n), ",".join(map(str, chosen)))
    dealt = Counter(islice(cycle(spread(chosen, paper.code)), paper.size))
    return [
        Item(generator=generator, seed=stable_number("quiz", paper.code, paper.name, generator, turn), quiz=paper)
        for generator in bank.generators()
        for turn in range(1, dealt[generator] + 1)
    ]


def sheet_item(sheet: homework.Sheet, key: str, name: str = "") -> Item:
    return Item(key, quiz=Paper(same_name(sheet.quiz), same_name(name), len(sheet.questions), sheet.name))


class _QuizBox(AnswerBox):
    """Whatever stands in its boxes is the answer: it is saved as soon as the learner leaves them."""

    def __init__(self, item: Item, heading: str) -> None:
        self.item, question = item, item.look_up()
        assert isinstance(question, Number | Choice)
        super().__init__(question, "답 저장", self._save)
        if item.question and isinstance(question, Choice):  # an instructor's words are not Markdown
            for letter, text in question.options.items():
                self.options[letter].description = f"{letter}. {text}"
        if tries := earlier(item):
            self.show(tries.answers[-1])
            self.say(f"저장한 답: {answer_text(tries.answers[-1])}")
        for box in self.boxes:
            box.observe(lambda _: self.is_unclear(), "value")
        self.widget = widgets.VBox([wording(heading, question), self.widget], layout={"margin": "0 0 14px"})

    def _save(self, answer: Any) -> bool:
        if self.options:
            self.show(answer)
        elif unclear := question_back(answer, self.unit):
            self.say(f"{unclear} 이 답은 저장하지 않았습니다.", Status.UNCLEAR)
            return False
        self.say(f"저장한 답: {answer_text(answer)}{save(self.item, answer)}")
        return True

    def is_unclear(self) -> bool:
        """Saves what is on the screen, and says whether the record is left holding something else."""
        if self.options:
            return False
        texts = self.texts()
        return not self._save(texts) if all(texts) else any(texts) or earlier(self.item) is not None


def _paper(items: Sequence[Item], code: str, name: str) -> list[widgets.Widget]:
    boxes = {f"{place}번": _QuizBox(item, f"{place}번") for place, item in enumerate(items, 1)}

    def review() -> tuple[str, str]:
        unclear = ", ".join(place for place, box in boxes.items() if box.is_unclear())
        missing = ", ".join(place for place, box in boxes.items() if not earlier(box.item))
        obstacle = unclear and f"적은 답을 읽을 수 없는 문제를 먼저 고쳐 주세요: {unclear}"
        return obstacle, missing and f"답하지 않은 문제가 있습니다: {missing}"

    rules = widgets.HTML(notice(f"퀴즈 {code}, {name}. {_RULES}"))
    return [rules, *(box.widget for box in boxes.values()), hand_in_box(name, review)]


def quiz(
    code: str, name: str | None = None, *, lessons: Lessons = None, n: int = 10, questions: str | None = None
) -> None:
    """퀴즈를 냅니다. code가 같으면 주제가 같고, 숫자는 사람마다 다릅니다. 정답은 알려 주지 않습니다.

    name을 생략하면 칸에서 묻습니다. questions에 강사의 문제 파일을 적으면 lessons와 n 대신 그 문제를 냅니다.
    """
    quiz_items(code, "?" if name is None else name, lessons, n)  # so that a bad argument is named at once
    code, sheet, preamble = str(code), None, b""
    if questions is not None:
        spec = {"title": code, "quiz": code, "table": None, "questions": read_questions(questions)}
        sheet, preamble = homework.register(spec), remember(spec)

    def begin(who: str) -> None:
        if not who:
            return
        items = [sheet_item(sheet, key, who) for key in sheet.questions] if sheet else quiz_items(code, who, lessons, n)
        stage.children = _paper(items, code, who)

    def is_of_this_quiz(item: Item) -> bool:
        return item.quiz is not None and item.quiz.code == same_name(code)

    asking = widgets.HTML(notice("이름을 적으면 문제가 나옵니다. 같은 이름의 동료가 있다면 학번을 뒤에 붙이세요."))
    stage = widgets.VBox([asking, name_row("", "시작", begin, "primary")])
    begin("" if name is None else tidy(name))
    show_controls([stage, *show_carrying("**퀴즈**", f"quiz {code}", is_of_this_quiz, preamble)], "퀴즈와 저장한 답이")
