"""Which column fills a role: the user's choice, a listed header, or the only one left."""

from collections.abc import Sequence

from helpers.errors import InputError
from helpers.inputs import is_probability

from . import headers
from .dates import date_columns
from .headers import is_on, on_list
from .inquiry import Doubt, Inquiry, quoted
from .outcomes import classes, control_values, spelling
from .people import could_be_ids, repeats
from .table import Table

EACH_ROW = "행마다 다른 사람으로 세기"
_ROW_NUMBERS = ("no", "번호", "순번", "일련번호", "index", "unnamed0", "1번째열")
_RANKING = headers.SCORE | headers.FALLING


def settle(
    role: str, question: str, table: Table, inquiry: Inquiry, sure: Sequence[str], maybe: Sequence[str], none: str = ""
) -> str | None:
    """The user's column, or the one that is `sure`. Otherwise asks among the `sure` or, failing those, the `maybe`.

    `none` words the answer that no column has this role.
    """
    if inquiry[role] is not None:
        return None if none and inquiry[role] is False else table.column(inquiry[role])
    if len(sure) == 1:
        return sure[0]
    if sure or maybe:
        inquiry.ask(Doubt(role, question, {none: False} if none else {}, table.describe(sure or maybe)))
    return None


def free_columns(table: Table, inquiry: Inquiry) -> list[str]:
    """Those that no role has taken. The user's own choices are checked and noted on the way."""
    taken: dict[str, str] = {}
    for role in ("id", "label", "score", "predicted", "compare", "by", "group"):
        wanted = inquiry.settled.get(role, inquiry[role])
        if wanted is not None and not isinstance(wanted, bool | dict):
            name = inquiry.settled[role] = table.column(wanted)
            if taken.setdefault(name, role) != role:
                raise InputError(f"같은 열('{name}')을 두 곳에 골랐습니다. 서로 다른 열이어야 합니다.")
    return [name for name in table.header if name not in taken]


def two_valued(table: Table, columns: list[str]) -> list[str]:
    """Those that could say yes or no. One word among blanks will do; 0.1 and 0.9 are scores."""

    def fits(name: str) -> bool:
        kinds = table.kinds(name) or []
        count = len(classes(kinds))
        is_one_among_blanks = count == 1 and "" in map(spelling, kinds)
        return (count == 2 or is_one_among_blanks) and not table.has_fractions(name)

    return [name for name in columns if not is_on(name, headers.BYSTANDERS | headers.ID) and fits(name)]


def group_columns(table: Table, columns: list[str]) -> list[str]:
    """Those of a few values, one of which is a control."""
    return [name for name in columns if len(kinds := table.kinds(name) or []) > 1 and control_values(name, kinds)]


def settle_outcome(table: Table, inquiry: Inquiry) -> None:
    free = [name for name in free_columns(table, inquiry) if not is_on(name, headers.SCORE)]
    found = [name for name in on_list(free, headers.OUTCOME) if table.kinds(name)] or two_valued(table, free)
    question = "어느 열이 실제로 일어난 결과인지 알 수 없습니다."
    if not found:
        question = "실제 결과 열을 찾지 못했습니다. 실제로 일어난 결과가 두 가지 값으로 적힌 열이 있어야 합니다."
    if label := settle("label", question, table, inquiry, found, table.header):
        inquiry.settled["label"] = label


def _probabilities(table: Table, columns: list[str]) -> list[str]:
    return [name for name in columns if table.has_fractions(name) and is_probability(table.numbers(name))]


def _could_be_scores(table: Table, inquiry: Inquiry) -> list[str]:
    """All that are free, but for ids, row numbers and the model's own yes or no."""
    free = [name for name in free_columns(table, inquiry) if not is_on(name, headers.ID)]
    whole = [name for name in free if not table.has_fractions(name)]
    answers = [name for name in on_list(whole, headers.PREDICTED) if 0 < len(table.kinds(name) or []) <= 2]
    aside = answers + on_list(whole, _ROW_NUMBERS)
    never_repeat = [name for name in whole if table.sample(name).is_unique and not is_on(name, _RANKING)]
    if len(never_repeat) == 1 and inquiry["id"] is None and not on_list(table.header, headers.ID):
        aside += never_repeat  # the ids, under a header that we don't know
    return [name for name in free if name not in aside]


def settle_score(table: Table, inquiry: Inquiry) -> None:
    left = _could_be_scores(table, inquiry)
    numeric = [name for name in left if len(table.numbers(name))]
    by_header = on_list(numeric, headers.SCORE) or on_list(left, headers.SCORE)
    if by_header and not _probabilities(table, by_header):  # beside a probability, a 점수 may well be a survey's
        by_header += _probabilities(table, left)
    graded = set(numeric) - set(two_valued(table, left))
    candidates = [name for name in left if name in graded or is_on(name, headers.FALLING)]
    sure = by_header or (candidates if len(left) == 1 else [])
    question = "어느 열이 모델의 점수인지 알 수 없습니다."
    if not sure and not candidates:
        question = "점수 열을 찾지 못했습니다. 예측한 분류만으로는 안 되고, 확률 같은 숫자 점수가 필요합니다."
    if score := settle("score", question, table, inquiry, sure, candidates or table.header):
        inquiry.settled["score"] = score


def settle_id(table: Table, free: list[str], inquiry: Inquiry, sure: list[str] | None = None) -> str | None:
    """For a table whose people are to be named. In a call that reads two files, the user may name the id of either."""
    if given := [name for each in inquiry.each("id") for name in headers.named(table.header, each)]:
        return given[0]
    if not free:
        raise InputError(f"'{table.name}'에 고객 ID 열이 없습니다. 있는 열은 {quoted(table.header)}입니다.")
    is_saved_index = free == ["1번째 열"] and len(table.header) > 1
    if len(free) == 1 and not is_saved_index:
        return free[0]
    sure = on_list(free, headers.ID) if sure is None else sure
    if len(sure) == 1:
        return sure[0]
    # Row numbers would match those of any other file.
    maybe = [name for name in could_be_ids(table, free) if not is_on(name, _ROW_NUMBERS)]
    question = f"'{table.name}'에서 어느 열이 고객 ID인지 알 수 없습니다."
    how = '두 파일의 ID 열을 함께 적을 때는 id=["열1", "열2"]처럼 적습니다.' if inquiry["id"] else ""
    inquiry.ask(Doubt("id", question, columns=table.describe(sure or maybe or free), how=how))
    return None


def settle_repeating_id(table: Table, free: list[str], same_for_a_person: str, inquiry: Inquiry) -> str | None:
    """The id column of a table that is only counted, where it matters just if people repeat.

    Under an unknown header, values that repeat are no ids unless their rows agree in `same_for_a_person`.
    """
    known = on_list(free, headers.ID)

    def may_be_people(name: str) -> bool:
        rows = table.frame.loc[table.frame[name] != "", [name, same_for_a_person]]
        agree = rows[rows[name].duplicated(keep=False)].groupby(name)[same_for_a_person].nunique() == 1
        return len(agree) > 0 if known else len(agree) > 2 and bool(agree.mean() >= 0.9)

    sure = known if len(known) == 1 else []
    is_open = not sure and inquiry["id"] is None
    maybe = list(filter(may_be_people, known or could_be_ids(table, free))) if is_open else []
    question = "같은 값이 여러 행에 되풀이되는 열이 있습니다. 고객의 ID라면 행이 아니라 사람을 세어야 합니다."
    return settle("id", question, table, inquiry, sure, maybe, none=EACH_ROW)


def refuse_a_log(table: Table, inquiry: Inquiry) -> None:
    """An order log has two-valued and numeric columns too, and none of them is what it would be taken for."""
    if inquiry["label"] or inquiry["score"] or on_list(table.header, _RANKING):
        return
    people = on_list(table.header, headers.ID)
    if not people and (dates := date_columns(table)):
        texts = (name for name in table.header if name not in dates and not len(table.numbers(name)))
        people = could_be_ids(table, texts)
    repeating = [name for name in people if repeats(table.frame[name])]
    if repeating and not _probabilities(table, table.header):
        raise InputError(
            f"'{repeating[0]}' 열로 보아 한 사람이 여러 행에 나오는 주문 기록 같습니다. "
            "한 사람이 한 행이고 모델의 점수가 든 표가 필요합니다. 만드는 법은 16강과 17강에 있습니다."
        )
