"""One column for one role, where there is no outcome to check it against."""

import re
from collections.abc import Collection
from itertools import islice

from .evidence import Sample
from .given import given_column, given_score, which
from .names import is_person, is_row_number, is_score, key, proposed
from .questions import UnclearInputError
from .score_choice import choose_score, require_positive_order
from .table import Table

_CONTROL = re.compile(
    r"(대조|통제|비교)(군|그룹|집단)?|(컨트롤|홀드아웃)(군|그룹)?|(미|비|무)(발송|연락|노출|처치)(군|그룹)?|"
    r"(발송|연락)안함|(control|ctrl|holdout)(group)?|cg|no(e?mail|treatment|contact)|untreated"
)
_CONTROL_FLAG = re.compile(r"(is)?(treat(ment|ed)?|control|holdout|대조군|실험군|처치|홀드아웃)(여부|yn|flag|group)?")


def is_control(text: object) -> bool:
    return _CONTROL.fullmatch(key(text)) is not None


def _group_columns(table: Table, besides: Collection[int] = ()) -> list[int]:
    """Columns of a few values, one of which says "control", and yes-or-no columns named for a treatment."""
    found = []
    for at, name in enumerate(table.header):
        if at in besides:
            continue
        column = table.column(at)
        if len(set(islice(column, 1000))) <= 10 and 1 < len(values := set(column) - {""}) <= 10:
            flag = len(values) == 2 and _CONTROL_FLAG.fullmatch(key(name))
            if flag or any(map(is_control, values)):
                found.append(at)
    return found


def experiment_column(table: Table, besides: Collection[int] = ()) -> str | None:
    """The name of a column that looks like an experiment's groups."""
    return next((table.header[at] for at in _group_columns(table, besides)), None)


def _score_column(table: Table, name: str | None) -> int:
    sample, free = Sample(table), list(range(len(table.header)))
    at = choose_score(sample, None, free) if name is None else given_score(table.header, "score", name)
    require_positive_order(sample, at, by_name=name is None)
    return at


def _id_columns(table: Table) -> list[int]:
    header = table.header
    filled = [at for at, name in enumerate(header) if name or not table.column(at).blank().all()]
    unscored = [at for at in filled if not is_score(header[at])]
    if len(filled) == 1:
        return unscored
    found = proposed(header, "id")
    if len(unscored) > 1 and all(is_row_number(header[at]) for at in found):
        return []  # row numbers match those of any other file, so the join would never fail
    return [at for at in found if is_person(header[at])] or found


def find_column(table: Table, role: str, name: str | None = None) -> int:
    """The "id", "score", "label" or "group" column: the one called `name`, or else the only one that fits."""
    if role == "score":
        return _score_column(table, name)
    if name is not None:
        return given_column(table.header, role, name)
    if role == "id":
        found = _id_columns(table)
    elif role == "group":
        found = _group_columns(table) or proposed(table.header, role)
    else:
        found = proposed(table.header, role)
    if len(found) != 1:
        raise UnclearInputError(which(table.header, role, found))
    return found[0]
