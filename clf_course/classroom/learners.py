"""Whose each record is. Two people are never made one in silence."""

import re
import unicodedata
from collections import defaultdict
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import PurePosixPath

from clf_course.tutor.entries import Entry, Item, Record, same_name


@dataclass(eq=False)
class Learner:
    name: str  # the one that they wrote, or else their file's place
    is_named: bool
    places: list[PurePosixPath] = field(default_factory=list)
    lines: dict[bytes, Entry] = field(default_factory=dict)
    handed_in: datetime | None = None  # when they made their last file or, failing that, gave their last answer

    @property
    def entries(self) -> list[Entry]:
        return sorted(self.lines.values(), key=lambda entry: entry.time)

    def absorb(self, other: "Learner") -> None:
        if other.is_named and not self.is_named:
            self.name, self.is_named = other.name, True
        self.places += other.places
        self.lines |= other.lines
        self.handed_in = max(filter(None, (self.handed_in, other.handed_in)))

    def could_be(self, other: "Learner") -> bool:
        """One person's files share their answers, or are of different questions. Two people answer the same ones."""
        return not self.lines.keys().isdisjoint(other.lines) or _questions(self).isdisjoint(_questions(other))


def _questions(learner: Learner) -> set[Item | str]:
    return {entry.item.quiz.code if entry.item.quiz else entry.item for entry in learner.lines.values()}


def _of_one_file(place: PurePosixPath, record: Record) -> Learner:
    """A file that still has the name that everyone's has is known by its folder."""
    sat_as = [entry.item.quiz.name for entry in record.entries if entry.item.quiz]
    name = unicodedata.normalize("NFC", record.name or "".join(sat_as[-1:]))
    is_unrenamed = place.parent.name and re.match(r"my_record|\d\d_[a-z_]+\d?\b", place.name)
    by_place = str(place.parent if is_unrenamed else place.with_suffix(""))
    lines = {entry.line: entry for entry in record.entries}
    return Learner(name or by_place, bool(name), [place], lines, record.named_at or record.entries[-1].time)


def merge(learners: list[Learner], notes: list[str]) -> list[Learner]:
    """Files under one name, as few people as they can be."""
    people: list[Learner] = []
    for each in learners:
        same = next((person for person in people if person.could_be(each)), None)
        if same is None:
            people.append(each)
            continue
        if same.lines.keys().isdisjoint(each.lines):
            notes.append(
                f"{same.name}: 이름이 같고 푼 문제가 겹치지 않는 {same.places[0]}, "
                f"{each.places[0]} 파일을 한 사람으로 합쳤습니다."
            )
        same.absorb(each)
    return people


def learners_of(records: dict[PurePosixPath, Record], notes: list[str]) -> list[Learner]:
    by_name: defaultdict[str, list[Learner]] = defaultdict(list)
    owners: dict[tuple[PurePosixPath, bytes], Learner] = {}
    files = [_of_one_file(place, record) for place, record in records.items()]
    has_nameless = not all(each.is_named for each in files)
    for each in sorted(files, key=lambda each: not each.is_named):
        # A nameless file with an answer of another in its folder is a copy of that one, or its notebook.
        keys = [(each.places[0].parent, line) for line in each.lines] if has_nameless else []
        owner = None if each.is_named else next((owners[key] for key in keys if key in owners), None)
        if owner:
            owner.absorb(each)
        else:
            by_name[same_name(each.name)].append(each)
        owners |= dict.fromkeys(keys, owner or each)
    learners = []
    for name in sorted(by_name):
        people = merge(by_name[name], notes)
        if len(people) > 1:
            places = ", ".join(str(person.places[0]) for person in people)
            notes.append(
                f"{people[0].name}: 같은 문제에 따로 답한 기록이 {len(people)}개여서 합치지 않았습니다({places})."
            )
        learners += people
    return learners
