"""A class's marks and answers as tables."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import PurePosixPath

import pandas as pd

from clf_course.questions.kinds import Prediction
from clf_course.tutor.drills import Lessons
from clf_course.tutor.history import History, Tries, answer_text
from clf_course.tutor.marking import Status

from . import grades
from .grades import LESSON, QUIZ, Assignment, Work
from .learners import Learner
from .tally import name_of

Works = dict[Assignment, Work]  # one person's go at each assignment that counts


def _symbol(tries: Tries) -> str:
    first, last = ("O" if is_right else "X" for is_right in (tries.first_right, tries.last_right))
    return last if first == last else f"{first}→{last}"


def _symbols(works: Works) -> dict[str, str]:
    tried = [tries for work in works.values() for tries in work.answered]
    return {name_of(tries.entries[0].item.question): _symbol(tries) for tries in tried}


def _counts(history: History) -> dict[str, int]:
    exercises = [tries for item, tries in history.exercises().items() if item.question]
    return {
        "푼 문제": len(exercises),
        "첫 시도 정답": sum(tries.first_right for tries in exercises),
        "마지막 정답": sum(tries.last_right for tries in exercises),
        "남긴 예상": sum(isinstance(tries.question, Prediction) for tries in history.tries.values()),
        "새 문제 연습": len(history.practised()),
        "연습 첫 시도 정답": sum(tries.first_right for tries in history.practised()),
    }


def _time(learner: Learner) -> str:
    """That of their last file or, failing that, their last answer."""
    times = [record.named_at or max(entry.time for entry in record.entries) for record in learner.files.values()]
    return f"{max(times).astimezone():%Y-%m-%d %H:%M %Z}" if times else ""


class Gradebook:
    def __init__(self, learners: list[Learner], lessons: Lessons, homework: str | None) -> None:
        self.learners, self._goes = learners, list(map(grades.goes, learners))
        by_person = [{work.assignment: work for work in goes} for goes in self._goes]
        self.rows = list(zip(learners, by_person, strict=True))
        self.graded = grades.graded(by_person, lessons, homework)
        handed_in = sorted({assignment for works in by_person for assignment in works})
        self.works = {each: self._works_for(each) for each in (*self.graded, *handed_in)}

    def _works_for(self, assignment: Assignment) -> list[Work]:
        """Everyone's, the commonest version first. A lesson has one version, whether or not anyone did it."""
        if assignment.kind == LESSON:
            return [grades.lesson_work(int(assignment.title), History())]
        everyones = [works[assignment] for _, works in self.rows if assignment in works]
        versions = Counter(work.version for work in everyones)
        return sorted(everyones, key=lambda work: -versions[work.version])

    def notes(self) -> Iterator[str]:
        if self.works and not self.graded:
            yield "낸 과제가 여럿이어서 합계는 내지 않았습니다. --lessons 1-3이나 --homework 제목으로 정해 주세요."
        for (learner, works), goes in zip(self.rows, self._goes, strict=True):
            if unknown := learner.history.unknown:
                yield f"{learner.name}: 이 판의 문제와 맞지 않는 답 {unknown}개를 건너뛰었습니다."
            for work in goes:
                whose = f"{learner.name}의 {work.assignment}"
                counted, usual = works[work.assignment], self.works[work.assignment][0]
                if work is not counted:
                    yield f"{whose}: 여러 번 풀었습니다. 채점한 것은 {counted}, 뺀 것은 {work}입니다."
                    continue
                if work.taken_as and not learner.is_called(work.taken_as):
                    yield f"{whose}: 다른 이름({work.taken_as})으로 받은 문제입니다."
                if work.version != usual.version:
                    differs = f"받은 문제가 남들({usual.size}문제)과 다른 판이어서"
                    yield f"{whose}: {differs}, 받은 {work.size}문제로 채점했습니다."

    def _state(self, learner: Learner, works: Works) -> str:
        if learner.why_unplaced:
            return "명렬에서 못 찾음"
        if not learner.files:
            return "읽지 못함" if learner.unread else "안 냄"
        return "다른 것만 냄" if self.graded and works.keys().isdisjoint(self.graded) else "냄"

    def _grade(self, works: Works) -> dict[str, int]:
        """None for someone who handed in no part of what is graded. No maximum where theirs can't be told."""
        if works.keys().isdisjoint(self.graded):
            return {}
        score = sum(works[each].right for each in self.graded if each in works)
        if any(len(self._sizes(each)) > 1 for each in self.graded if each not in works):
            return {"점수": score}
        most = sum(works.get(each, self.works[each][0]).size for each in self.graded)
        return {"점수": score, "만점": most, "백분율": round(100 * score / max(most, 1))}

    def _sizes(self, assignment: Assignment) -> list[int]:
        return sorted({work.size for work in self.works[assignment]})

    def _heading(self, assignment: Assignment) -> str:
        sizes = " 또는 ".join(map(str, self._sizes(assignment)))
        return str(assignment) if assignment.kind == QUIZ else f"{assignment} (만점 {sizes})"

    def table(self) -> pd.DataFrame:
        headings = {each: self._heading(each) for each in self.works}
        who = [(learner.name, self._state(learner, works), _time(learner)) for learner, works in self.rows]
        marks = [self._grade(works) | {headings[each]: works[each].right for each in works} for _, works in self.rows]
        totals = ["점수", "만점", "백분율"] if self.graded else []
        items = (item for works in self.works.values() for work in works for item in work.items if item.question)
        questions = dict.fromkeys(name_of(item.question) for item in items)
        parts = [
            pd.DataFrame(who, columns=["이름", "제출", "낸 때"]),
            pd.DataFrame(marks, columns=[*totals, *headings.values()], dtype="Int64"),
            pd.DataFrame([_counts(learner.history) for learner in self.learners]),
            pd.DataFrame([_symbols(works) for _, works in self.rows], columns=list(questions), dtype=object).fillna(""),
        ]
        return pd.concat(parts, axis=1)

    def answers(self) -> pd.DataFrame:
        """What the table's O does not tell: each answer, in order, to a question that was missed or is a quiz's."""
        shown: defaultdict[tuple[Assignment, int, str], dict[int, str]] = defaultdict(dict)
        for number, (learner, works) in enumerate(self.rows):
            for each, work in works.items():
                for place, item in enumerate(work.items, 1):
                    tries = learner.history.tries.get(item)
                    if tries and (item.quiz or any(verdict.status is Status.WRONG for verdict in tries.verdicts)):
                        heading = name_of(item.question) or f"{each} ({place})"
                        shown[each, place, heading][number] = " → ".join(map(answer_text, tries.answers))
        names = dict(enumerate(learner.name for learner in self.learners))
        columns = {heading: cells for (*_, heading), cells in sorted(shown.items())}
        return pd.DataFrame({"이름": names, **columns}, dtype=object).fillna("")

    def code(self) -> pd.DataFrame:
        cells = [
            (learner.name, name_of(item.question), _symbol(tries), tries.entries[-1].code)
            for learner in self.learners
            for item, tries in learner.history.tries.items()
            if tries.entries[-1].code
        ]
        return pd.DataFrame(cells, columns=["이름", "문제", "채점", "코드"])

    def reports(self, written: dict[PurePosixPath, str]) -> pd.DataFrame:
        cells = [(each.name, str(at), written[at]) for each in self.learners for at in each.files if written[at]]
        return pd.DataFrame(cells, columns=["이름", "파일", "세 문장"])
