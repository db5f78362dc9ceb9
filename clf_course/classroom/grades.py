"""One person's mark for each assignment, from their own answers alone; and which assignments make the grade."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

from clf_course.questions import bank, homework
from clf_course.questions.kinds import Prediction
from clf_course.tutor.drills import Lessons, named_lessons
from clf_course.tutor.entries import Item, Paper, same_name
from clf_course.tutor.history import History, Tries
from helpers.errors import InputError

from .learners import Learner
from .quiz import quiz_items, sheet_item

LESSON, HOMEWORK, QUIZ = "강의", "숙제", "퀴즈"


class Assignment(NamedTuple):
    kind: str
    title: str

    def __str__(self) -> str:
        if self.kind == LESSON:
            return f"{self.title}강"
        return self.title if self.kind == HOMEWORK and HOMEWORK in self.title else f"{self.kind} {self.title}"


@dataclass(frozen=True)
class Work:
    """One go at an assignment. A homework that was made again, or a quiz with other settings, is another version."""

    assignment: Assignment
    items: list[Item]  # in the order in which they were put
    history: History
    size: int
    version: object = None
    taken_as: str = ""  # the name that a quiz was taken in

    @property
    def answered(self) -> list[Tries]:
        return self.history.answered(self.items)

    @property
    def right(self) -> int:
        return sum(tries.last_right for tries in self.answered if not tries.question.optional)

    def __str__(self) -> str:
        name = f"'{self.taken_as}' 이름으로 받은 " if self.taken_as else ""
        return f"{name}{self.size}문제(답 {len(self.answered)}개, {self.right}점)"


def lesson_work(lesson: int, history: History) -> Work:
    exercises = {Item(key): it for key, it in bank.questions(lesson).items() if not isinstance(it, Prediction)}
    size = sum(not exercise.optional for exercise in exercises.values())
    return Work(Assignment(LESSON, f"{lesson:02}"), list(exercises), history, size)


def _quiz_work(paper: Paper, history: History) -> Work:
    """Dealt again, for the order. A paper of another release may deal otherwise, and keeps the order of answering."""
    items = [item for item in history.tries if item.quiz == paper]
    with suppress(InputError):
        dealt = quiz_items(paper.code, paper.name, paper.lessons, paper.size)
        items = dealt if set(items) <= set(dealt) else items
    version = paper.lessons, paper.size
    return Work(Assignment(QUIZ, paper.code), items, history, paper.size, version, paper.name)


def _sheet_work(sheet: homework.Sheet, name: str, history: History) -> Work:
    assignment = Assignment(HOMEWORK, sheet.title) if sheet.steps else Assignment(QUIZ, same_name(sheet.quiz))
    items = [Item(key) if key in sheet.marked_ids else sheet_item(sheet, key, name) for key in sheet.ids]
    return Work(assignment, items, history, len(items), sheet.name, name)


def goes(learner: Learner) -> list[Work]:
    """The go that counts comes last: in their own name; of those, with the most answers; of those, the latest."""

    def rank(work: Work) -> tuple[object, ...]:
        latest = max(tries.entries[-1].time for tries in work.answered)
        return not work.taken_as or learner.is_called(work.taken_as), len(work.answered), latest

    history = learner.history
    papers = {item.quiz: item.generator for item in history.tries if item.quiz}
    works = [lesson_work(lesson, history) for lesson in bank.lessons()]
    works += [_quiz_work(paper, history) for paper, is_generated in papers.items() if is_generated]
    for sheet in homework.sheets():
        names = [paper.name for paper in papers if paper.lessons == sheet.name] or [""]
        works += [_sheet_work(sheet, name, history) for name in names]
    return sorted((work for work in works if work.answered), key=rank)


def _meant(handed_in: Collection[Assignment]) -> Collection[Assignment]:
    """A record keeps the lessons that were studied on the way to a homework or a quiz."""
    return [each for each in handed_in if each.kind != LESSON] or handed_in


def graded(by_person: Sequence[Collection[Assignment]], lessons: Lessons, title: str | None) -> list[Assignment]:
    """Those named, or the one that everyone meant to hand in. So a classmate's file never puts another in its place."""
    meant = sorted({each for handed_in in by_person for each in _meant(handed_in)})
    if lessons is None and title is None:
        return meant if len(meant) == 1 else []
    set_work = [each for each in meant if each.kind != LESSON]
    named = [each for each in set_work if title is not None and same_name(each.title) == same_name(str(title))]
    if title is not None and not named:
        titles = ", ".join(repr(each.title) for each in set_work) or "없음"
        raise InputError(f"낸 파일에 {title!r} 숙제나 퀴즈가 없습니다. 있는 것: {titles}")
    numbers = [] if lessons is None else named_lessons(lessons)
    return named + [Assignment(LESSON, f"{number:02}") for number in numbers]
