"""From a list and its buyers, or from one table, to two counted groups."""

import re
from dataclasses import dataclass, field, replace
from pathlib import Path

import numpy as np
import pandas as pd

from clf_course.campaign.reader.column import Column, Texts
from clf_course.campaign.reader.labels import classes, positive_spellings, read_outcomes, spelling
from clf_course.campaign.reader.names import CHURN, PURCHASE, is_person, key, named, proposed, quoted
from clf_course.campaign.reader.questions import option
from clf_course.campaign.reader.roles import experiment_column, find_column, is_control
from clf_course.campaign.reader.rows import listed
from clf_course.campaign.reader.source import File, Source, load
from clf_course.campaign.reader.table import Table, read_table
from helpers.errors import InputError
from helpers.experiment import Group
from helpers.inputs import Flags

from .ids import join, read_ids, unique_ids
from .listfile import CONTACT, CONTROL, StoredList, read_list

_NO_CONTROL = (
    "대조군이 없어 판정할 수 없습니다. 연락하지 않았어도 샀을 사람이 몇 명인지 모르기 때문입니다. 명단 밖의 고객은 "
    "처음부터 달라서 대신 쓸 수 없습니다. 다음 캠페인에서는 contact_list에 control=을 적어 대조군을 남겨 주세요."
)
_TREATED = ("treat", "treatment", "treated", "contacted", "sent", "실험군", "처치", "발송", "연락")


@dataclass
class Reading:
    """Takes the user's choices, and keeps what it learns on the way. No note holds an id."""

    id: str | None
    label: str | None
    positive: object
    group: str | None
    control: object
    name: str = ""
    by_lot: bool = False  # known, because contact_list drew it
    strangers: int | None = None  # buyers who are not on the list
    outcome_name: str = ""
    other_names: list[str] = field(default_factory=list)  # these too may tell churn from purchase
    notes: list[str] = field(default_factory=list)

    def count(self, source: Source, buyers: object) -> tuple[Group, Group]:
        file = source if isinstance(source, pd.DataFrame) else load(source)
        if isinstance(file, File) and (stored := read_list(file)):
            held, positive = self._from_list(file.name, stored, buyers)
        else:
            held, positive = self._from_table(file, buyers)
        contacted, control = (Group(int(positive[rows].sum()), int(rows.sum())) for rows in (~held, held))
        return contacted, control

    def _from_list(self, name: str, stored: StoredList, buyers: object) -> tuple[Flags, Flags]:
        groups, record = stored
        if not len(groups[CONTROL]):
            raise InputError(_NO_CONTROL)
        if buyers is None:
            raise InputError('명단에는 누가 샀는지가 없습니다. 산 사람의 ID를 buyers="구매자.csv"처럼 알려 주세요.')
        self.name, self.by_lot = name, True
        self.other_names.append(record.get("점수 열", ""))
        ids = np.concatenate([groups[CONTACT], groups[CONTROL]])
        positive, self.strangers = join(ids, self._buyers(buyers, record.get("ID 열", ""), ids))
        return np.arange(len(ids)) >= len(groups[CONTACT]), positive

    def _from_table(self, source: Source, buyers: object) -> tuple[Flags, Flags]:
        outcome = {"label": self.label} if buyers is None else {"id": None}
        table = read_table(source, needs={"group": self.group, **outcome})
        self.name = table.name
        self.notes += table.notes
        if self.group is None and not proposed(table.header, "group") and not experiment_column(table):
            raise InputError(
                f'{_NO_CONTROL} 집단이 적힌 열이 있다면 group="열 이름"으로 알려 주세요: {quoted(table.header, 40)}'
            )
        held = self._held_out(table.column(find_column(table, "group", self.group)))
        if buyers is not None:
            column = table.column(find_column(table, "id", self.id if named(table.header, self.id) else None))
            ids = unique_ids(column)
            positive, self.strangers = join(ids, self._buyers(buyers, column.name, ids))
            return held, positive
        # A table of orders would count a customer once for each. Other ids, such as a campaign's, may repeat.
        people = [
            at for at in proposed(table.header, "id") if is_person(table.header[at]) or key(table.header[at]) == "id"
        ]
        if self.id is not None or len(people) == 1:
            unique_ids(table.column(people[0] if self.id is None else find_column(table, "id", self.id)))
        return held, self._outcomes(table.column(find_column(table, "label", self.label)))

    def _held_out(self, column: Column) -> Flags:
        if (blank := column.blank()).any():
            raise InputError(f"'{column.name}' 열이 빈 행이 {listed(column.rows[blank])} 있습니다. 집단을 채워 주세요.")
        codes, texts = column.factorized()
        spellings = list(map(_group_spelling, texts))
        kinds = list(dict.fromkeys(spellings))
        if len(kinds) == 1:
            raise InputError(f"'{column.name}' 열의 집단이 {quoted(texts)} 하나뿐입니다. {_NO_CONTROL}")
        if len(kinds) > 2:
            raise InputError(
                f"'{column.name}' 열의 집단이 {len(kinds):,}가지입니다. 연락한 집단 하나와 대조군만 남겨 주세요: "
                f"{quoted(texts, 6)}"
            )
        found = [_group_spelling(self.control)] if self.control is not None else _controls(column.name, kinds)
        if len(found) != 1 or found[0] not in kinds:
            options = " 또는 ".join(option("control", texts[spellings.index(kind)]) for kind in kinds)
            raise InputError(f"'{column.name}' 열에서 어느 쪽이 대조군인지 적어 주세요: {options}")
        self.notes.append(f"'{column.name}' 열이 '{texts[spellings.index(found[0])]}'인 행을 대조군으로 보았습니다.")
        return np.isin(spellings, found)[codes]

    def _outcomes(self, column: Column) -> Flags:
        self.outcome_name = column.name
        flags, written = read_outcomes(column, self.notes, self.positive)
        self.other_names.append(written)
        return flags

    def _positive_rows(self, table: Table) -> Table:
        """A file of buyers may hold everyone, with a column that says who bought."""
        if self.label is None and not proposed(table.header, "label"):
            return table
        column = table.column(find_column(table, "label", self.label))
        if _all_positive(column):
            return table
        if self.label is None and not re.search(f"{PURCHASE}|{CHURN}", key(column.name)):
            raise InputError(
                f"buyers의 '{column.name}' 열이 샀는지를 뜻하는지 알 수 없습니다. 맞다면 "
                f"{option('label', column.name)} 옵션을 적고, 파일의 모두가 산 사람이라면 그 열을 지워 주세요."
            )
        return table.where(self._outcomes(column))

    def _buyers(self, buyers: object, id_name: str, on_list: Texts) -> set[str]:
        table = _buyers_table(buyers, self.id)
        self.other_names += [Path(table.name).stem, *table.header]
        self.notes += [f"{table.name}: {note}" for note in table.notes]
        table = self._positive_rows(table)
        same_name = id_name if self.id is None and len(named(table.header, id_name)) == 1 else None
        column = table.column(find_column(table, "id", self.id or same_name))
        ids = read_ids(column)
        if column.name in on_list:  # the file has no header
            ids = np.append(ids, column.name)
        people = set(ids) - {""}
        if not people:
            raise InputError(f"buyers의 '{column.name}' 열에 ID가 하나도 없습니다. 파일을 확인해 주세요.")
        if (blank := column.blank()).any():
            self.notes.append(f"{table.name}: ID가 빈 행 {listed(column.rows[blank])}는 세지 않았습니다.")
        if again := len(ids) - blank.sum() - len(people):
            self.notes.append(f"{table.name}: 같은 ID가 다시 나온 {again:,}행은 한 사람으로 세었습니다.")
        return people


def _group_spelling(value: object) -> str:
    """A mark such as "-" is no outcome, but it can name a group."""
    return spelling(value) or str(value)


def _controls(name: str, kinds: list[str]) -> list[str]:
    """The values that say "control", by themselves or as the yes or no of a column such as holdout or 발송여부."""
    _, yes = classes(kinds)
    if yes is None:
        return [kind for kind in kinds if is_control(kind)]
    subject = re.sub("^is|(여부|yn|flag)$", "", key(name))
    if is_control(subject):
        return [kind for kind in kinds if kind in yes]
    return [kind for kind in kinds if kind not in yes and subject in _TREATED]


def _all_positive(column: Column) -> bool:
    """A list of buyers may carry a column that says 구매, 완료 or 1 on every row."""
    values = list({spelling(text) for text in column.factorized()[1]})
    return len(values) == 1 and values[0] in (positive_spellings(values, None, column.name) or ())


def _buyers_table(buyers: object, id_name: str | None) -> Table:
    if not isinstance(buyers, File) and isinstance(buyers, list | tuple | set | np.ndarray | pd.Series | pd.Index):
        if not len(buyers):
            raise InputError("buyers가 비어 있습니다. 산 사람의 ID를 제대로 뽑았는지 확인해 주세요.")
        frame = pd.DataFrame({"id": pd.Series(list(buyers), dtype=object)})
        return replace(read_table(frame, needs={"id": None}), name="buyers")
    return read_table(buyers if isinstance(buyers, pd.DataFrame) else load(buyers), needs={"id": id_name})
