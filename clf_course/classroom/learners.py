"""Whose each file is. That follows from the file and the roster, and never from a classmate's file."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import combinations
from pathlib import PurePosixPath

from clf_course.campaign.reader.headers import key
from clf_course.lessons import lesson_files
from clf_course.questions import homework
from clf_course.tutor.entries import Entry, Record, same_name
from clf_course.tutor.history import History, replay

Files = dict[PurePosixPath, Record]
_COPY = re.compile(r"([._]ipynb의[ _]사본| ?\(\d+\))+$")  # as Colab and browsers name a copy
_MOODLE = re.compile(r"(.+)_assignsubmission_")
_LONG_NUMBER = 5  # digits
# Words that are joined to a name without a space.
_ATTACHED = re.compile("(의?(?:숙제|과제|퀴즈|기록|노트북|보고서)|제출|최종|수정|사본|주차|학생|님|씨)")
# Numbers that Moodle, Canvas and our own record files add.
_NOT_THEIRS = re.compile(r"_\d+_assignsubmission|_\d{1,4}_\d+(?=_)|_\d{4}_\d{6}(?!\d)")
_CANVAS_IDS = re.compile(r"_\d+_\d{3,}_")


@dataclass(frozen=True)
class Student:
    name: str
    number: str = ""

    def __str__(self) -> str:
        return f"{self.name} {self.number}".strip()

    @cached_property
    def spellings(self) -> set[str]:
        """Without punctuation, and with the family name at either end."""
        parts = re.split(r"[\s,]+", self.name)
        if re.fullmatch("[가-힣]{3,}", self.name):
            parts = [self.name[0], self.name[1:]]
        return {key("".join(parts[at:] + parts[:at])) for at in range(len(parts))}

    @cached_property
    def digits(self) -> str:
        return re.sub(r"\D", "", self.number)


def _by_name(text: str, students: list[Student]) -> list[Student]:
    """A name must be whole words. Ann Lee is not named by Mary Ann Lee, if both are in the class."""
    parts = [key(part) for run in re.findall(r"[^\W\d_]+|\d+", text) for part in _ATTACHED.split(run)]
    runs = {"".join(parts[start : start + size]) for start in range(len(parts)) for size in range(1, 9)}
    found = {spelling for student in students for spelling in student.spellings & runs}
    whole = {spelling for spelling in found if not any(spelling in other for other in found - {spelling})}
    return [student for student in students if student.spellings & whole]


def _numbers(texts: list[str]) -> set[str]:
    text = "/".join(texts)
    return {number.replace("-", "") for number in re.findall(r"\d+", text) + re.findall(r"\d+-\d+", text)}


def named_in(texts: list[str], students: list[Student]) -> list[Student]:
    """Those whose name or long number is in one of the texts. Any number, right after a name, tells namesakes apart.

    A name is not theirs beside another long number of their number's length.
    """
    texts = [_NOT_THEIRS.sub("_", unicodedata.normalize("NFKC", text)) for text in texts]
    numbers = _numbers(texts)
    by_number = [each for each in students if len(each.digits) >= _LONG_NUMBER and each.digits in numbers]
    strangers = _numbers([_CANVAS_IDS.sub("_", text) for text in texts]) - {each.digits for each in students}
    lengths = {len(number) for number in strangers if len(number) >= _LONG_NUMBER}
    by_name = [each for text in texts for each in _by_name(text, students)]
    if not by_number and any(len(each.digits) in lengths for each in by_name):
        return []
    for each in by_name:  # Canvas marks a second hand-in with -1, so a hyphen brings no number
        after_name = rf"{re.escape(each.name)}[\s_]*0*{each.digits.lstrip('0')}번?(?![^\W_])"
        if each.digits and any(re.search(after_name, text, re.IGNORECASE) for text in texts):
            by_number.append(each)
    told_apart = {spelling for each in by_number for spelling in each.spellings}
    return list(dict.fromkeys(by_number + [each for each in by_name if not each.spellings & told_apart]))


@dataclass
class Learner:
    name: str
    files: Files = field(default_factory=dict)
    student: Student | None = None
    unread: list[PurePosixPath] = field(default_factory=list)  # files in their name that gave no answer
    why_unplaced: str = ""

    @cached_property
    def entries(self) -> list[Entry]:
        """An answer that is in two of their files counts once."""
        lines = {entry.line: entry for record in self.files.values() for entry in record.entries}
        return sorted(lines.values(), key=lambda entry: entry.time)

    @cached_property
    def history(self) -> History:
        return replay(self.entries)

    def is_called(self, name: str) -> bool:
        if self.student:
            return bool(named_in([name], [self.student]))
        return name in [same_name(_typed(record)) for record in self.files.values()]

    def has_rival_files(self) -> bool:
        """One person's files share answers, or are of different questions. Two people answer the same ones."""
        pairs = combinations(self.files.values(), 2)
        return any(one.by_item.keys() & other.by_item and not _lines(one) & _lines(other) for one, other in pairs)


def _lines(record: Record) -> set[bytes]:
    return {entry.line for entry in record.entries}


def _typed(record: Record) -> str:
    """The name that it was handed in under, or else the one in which its last quiz was taken."""
    taken_as = (item.quiz.name for item in reversed(record.by_item) if item.quiz and item.quiz.name)
    return unicodedata.normalize("NFC", record.name) or next(taken_as, "")


def _name_without_roster(place: PurePosixPath, files: Files, given_names: set[str]) -> str:
    """The typed name or the file's own. A file that still has the name that everyone's has is known by its folder."""
    if moodle := next(filter(None, map(_MOODLE.match, place.parent.parts)), None):
        return moodle[1]
    if typed := _typed(files[place]):
        return typed
    if not place.parent.name or _COPY.sub("", place.stem) not in given_names:
        return str(place.with_suffix(""))
    # A named file in its folder that holds all of its answers gains nothing by it, and gives it a name.
    beside = (record for other, record in files.items() if other.parent == place.parent and record.name)
    return next((_typed(record) for record in beside if _lines(files[place]) <= _lines(record)), str(place.parent))


def without_roster(files: Files) -> list[Learner]:
    given_names = {"my_record", *(path.stem for path in lesson_files()), *(sheet.title for sheet in homework.sheets())}
    learners: dict[str, Learner] = {}
    for place, record in files.items():
        name = _name_without_roster(place, files, given_names)
        learners.setdefault(same_name(name), Learner(name)).files[place] = record
    return [learners[name] for name in sorted(learners)]


def _unplaced(place: PurePosixPath, record: Record, found: list[Student]) -> Learner:
    several = f"{', '.join(map(str, found))} 가운데 누구인지 알 수 없습니다."
    why = several if found else "이름과 학번이 명렬과 맞는 사람이 없습니다."
    name, remedy = str(place), "파일과 폴더의 이름에 주인의 이름과 학번만 남겨 다시 실행하세요."
    if typed := _typed(record):
        name = f"{typed} ({place})"
        remedy = f"파일 안의 이름({typed})이 주인의 것이 아니면 다시 받으세요. 맞다면 {remedy}"
    return Learner(name, {place: record}, why_unplaced=f"{why} {remedy}")


def by_roster(files: Files, students: list[Student], unread: Iterable[PurePosixPath] = ()) -> list[Learner]:
    """Every student, and then each file that names none of them or several."""
    seats, unplaced = {student: Learner(str(student), student=student) for student in students}, []
    for place, record in files.items():
        found = named_in([_typed(record), *place.parts], students)
        if len(found) == 1:
            seats[found[0]].files[place] = record
        else:
            unplaced.append(_unplaced(place, record, found))
    for place in unread:
        for student in named_in(list(place.parts), students):
            seats[student].unread.append(place)
    return [*seats.values(), *unplaced]


def notes_on_owners(learners: list[Learner]) -> Iterator[str]:
    """An answer's line holds its time to the millisecond, so one that two people have was copied."""
    owners: defaultdict[bytes, list[str]] = defaultdict(list)
    yield from (f"{learner.name}: {learner.why_unplaced}" for learner in learners if learner.why_unplaced)
    for learner in learners:
        for entry in learner.entries:
            owners[entry.line].append(learner.name)
        if learner.unread and not learner.files:
            places = ", ".join(map(str, learner.unread))
            yield f"{learner.name}: 낸 파일({places})에서 답을 읽지 못했습니다. 노트북이나 기록 파일로 다시 받으세요."
        if learner.has_rival_files():
            places = ", ".join(map(str, learner.files))
            yield f"{learner.name}: 같은 문제에 따로 답한 파일을 합쳤습니다({places}). 한 사람인지 확인하세요."
    for names, count in Counter(", ".join(names) for names in owners.values() if len(names) > 1).items():
        yield f"{names}: 답 {count}개가 낸 시각까지 같습니다. 복사한 파일인지 확인하세요."
