"""What the instructor needs to see now: who is stuck, on what, and what the class expects."""

from collections import Counter
from dataclasses import dataclass
from datetime import datetime, timedelta
from pathlib import Path

from clf_course.classroom import tally
from clf_course.classroom.learners import Learner, without_roster
from clf_course.classroom.submissions import read_submissions
from clf_course.questions import bank
from clf_course.questions.kinds import Function
from clf_course.tutor.entries import Item
from clf_course.tutor.history import Tries
from clf_course.tutor.marking import UNNAMED, Status
from clf_course.tutor.record import FILE_NAME

_STUCK_TRIES, _STUCK_MINUTES = 2, 3


@dataclass(frozen=True)
class Row:
    name: str
    solved: int
    last_question: str = ""
    last_seen: str = "답하기 전"
    stuck: str = ""  # on that question: how long, and with which mistake


@dataclass(frozen=True)
class Board:
    time: datetime
    rows: list[Row]  # those who are stuck first
    stuck_on: list[tuple[str, int]]
    mistakes: list[tuple[tuple[str, str], int]]  # a question and its named mistake, and how many made it
    predictions: list[tally.Guesses]  # the latest first


def read_folder(folder: Path) -> list[Learner]:
    files = read_submissions(folder, "*.jsonl").records
    # A file made for handing in is an older copy of the record beside it.
    copies = {place for place in files if place.name != FILE_NAME and place.with_name(FILE_NAME) in files}
    return without_roster({place: record for place, record in files.items() if place not in copies})


def _minutes(since: timedelta) -> int:
    return max(since // timedelta(minutes=1), 0)


def ago(minutes: int) -> str:
    days, hours = minutes // (24 * 60), minutes // 60
    return f"{days}일 전" if days else f"{hours}시간 전" if hours else f"{minutes}분 전"


def _row(learner: Learner, now: datetime) -> Row:
    """Stuck: the last thing they did was a miss or a broken run, and not their first on it or not just now."""
    history, exercises = learner.history, learner.history.exercises()
    solved = sum(tries.last_right for item, tries in exercises.items() if item.question)
    known = set(map(Item, bank.questions() | bank.INSTRUCTORS))
    acts = [(entry.time, entry.item) for tries in history.tries.values() for entry in tries.entries]
    acts += [(time, item) for record in learner.files.values() for time, item in record.broken_runs if item in known]
    if not acts:
        return Row(learner.name, solved)
    time, item = max(acts, key=lambda act: act[0])
    tries, times = exercises.get(item), [when for when, each in acts if each == item]
    is_open = not tries.last_right if tries else item not in history.tries
    minutes, stuck = _minutes(now - min(times)), ""
    if is_open and (len(times) >= _STUCK_TRIES or minutes >= _STUCK_MINUTES):
        why = tries.verdicts[-1].message if tries and tries.entries[-1].time == time else "코드에서 오류가 났습니다."
        stuck = f"{len(times)}번, {minutes}분째. {why}"
    where = "퀴즈" if item.quiz else tally.name_of(item.question) or "새 문제 연습"
    return Row(learner.name, solved, where, ago(_minutes(now - time)), stuck)


def _is_named_mistake(tries: Tries) -> bool:
    """Whether the first verdict is in our words alone: it is shown on a shared screen. Others may quote the learner."""
    verdict = tries.verdicts[0]
    if isinstance(tries.question, Function):
        return verdict.message in [message for _, message in tries.question.mistakes]
    return verdict.status is Status.WRONG and verdict is not UNNAMED


def board(learners: list[Learner], now: datetime) -> Board:
    rows = sorted((_row(learner, now) for learner in learners), key=lambda row: (not row.stuck, row.name))
    stuck_on = Counter(row.last_question for row in rows if row.stuck)
    tried = [tries for learner in learners for tries in learner.history.exercises().values()]
    mistakes = Counter((tally.label(tries), tries.verdicts[0].message) for tries in tried if _is_named_mistake(tries))
    predictions = sorted(tally.predictions(learners), key=lambda guesses: guesses.latest, reverse=True)
    return Board(now, rows, stuck_on.most_common(), mistakes.most_common(5), predictions)
