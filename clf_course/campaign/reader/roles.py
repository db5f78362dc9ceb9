"""Which column fills a role: the user's choice, a listed header, or the only one that could."""

from helpers.errors import InputError
from helpers.inputs import is_probability

from . import headers
from .dates import date_columns
from .headers import is_on, on_list, quoted
from .outcomes import classes, spelling
from .people import could_be_ids, repeats
from .questions import Inquiry, Question
from .scores import numbers_in
from .table import Table

_ROW_NUMBERS = ("no", "번호", "순번", "일련번호", "index", "unnamed0", "1번째열")


def free_columns(table: Table, inquiry: Inquiry) -> list[str]:
    """Those that no role has taken. The user's own choices are checked and noted on the way."""
    taken: dict[str, str] = {}
    for role in ("id", "label", "score", "predicted", "compare", "by", "group"):
        wanted = inquiry.settled.get(role, inquiry[role])
        if wanted is not None and wanted is not False:
            name = inquiry.settled[role] = table.column(wanted)
            if taken.setdefault(name, role) != role:
                raise InputError(f"같은 열('{name}')을 두 곳에 골랐습니다. 서로 다른 열이어야 합니다.")
    return [name for name in table.header if name not in taken]


def settle(role: str, what: str, listed: list[str], candidates: list[str], table: Table, inquiry: Inquiry) -> None:
    found = listed or candidates
    if len(found) == 1:
        inquiry.settled[role] = found[0]
    else:
        inquiry.ask(Question(role, f"어느 열이 {what}인지 알 수 없습니다.", columns=table.describe(found)))


def two_valued(table: Table, columns: list[str]) -> list[str]:
    """Those that could say yes or no. One word among blanks will do; 0.1 and 0.9 are scores."""

    def fits(name: str) -> bool:
        kinds = table.kinds(name) or []
        count = len(classes(kinds)) + (len(classes(kinds)) == 1 and "" in map(spelling, kinds))
        return count == 2 and not (numbers_in(table.sample(name)) % 1).any()

    return [name for name in columns if not is_on(name, headers.BYSTANDERS | headers.ID) and fits(name)]


def settle_outcome(table: Table, inquiry: Inquiry) -> None:
    free = [name for name in free_columns(table, inquiry) if not is_on(name, headers.SCORE)]
    if "label" in inquiry.settled:
        return
    listed = [name for name in on_list(free, headers.OUTCOME) if table.kinds(name) is not None]
    candidates = two_valued(table, free)
    if not listed and not candidates:
        doubt = "실제 결과 열을 찾지 못했습니다. 실제로 일어난 결과가 두 가지 값으로 적힌 열이 있어야 합니다."
        inquiry.ask(Question("label", doubt, columns=table.describe(table.header)))
    else:
        settle("label", "실제로 일어난 결과", listed, candidates, table, inquiry)


def _score_candidates(table: Table, free: list[str], inquiry: Inquiry) -> tuple[list[str], list[str]]:
    """The columns of numbers that could rank people, and those of them that are probabilities."""
    candidates, probabilities, distinct = [], [], []
    yes_or_no = two_valued(table, free)
    for name in free:
        cells, values = table.sample(name), numbers_in(table.sample(name))
        is_code = cells.str.fullmatch(r"0\d+").any() or is_on(name, headers.ID | headers.BYSTANDERS)
        is_whole = not (values % 1).any()
        is_answer = (name in yes_or_no or (is_whole and cells.nunique() == 1)) and not is_on(
            name, headers.SCORE - headers.PREDICTED
        )
        if len(values) and not (is_code or is_answer or (is_whole and is_on(name, _ROW_NUMBERS))):
            candidates.append(name)
            probabilities += [name] if is_probability(values) and not is_whole else []
            distinct += (
                [name] if is_whole and cells.is_unique and not is_on(name, headers.SCORE | headers.FALLING) else []
            )
    # Beside a probability in a plain file, or all alone, whole numbers that never repeat are somebody's ids.
    is_alone = candidates == distinct and "label" in inquiry.settled and not on_list(table.header, headers.ID)
    if is_alone or (len(table.header) <= 3 and probabilities):
        candidates = [name for name in candidates if name not in distinct]
    return candidates, probabilities


def settle_score(table: Table, inquiry: Inquiry) -> None:
    free = free_columns(table, inquiry)
    if "score" in inquiry.settled:
        return
    candidates, probabilities = _score_candidates(table, free, inquiry)
    listed = on_list(candidates, headers.SCORE)
    if not set(listed) & set(probabilities):  # a bare 점수 beside a probability may well be a survey's
        listed += probabilities if listed else []
    candidates = candidates or on_list(free, headers.SCORE - headers.PREDICTED)  # reading it will name the fault
    if candidates:
        settle("score", "모델의 점수", listed, candidates, table, inquiry)
    else:
        doubt = "점수 열을 찾지 못했습니다. 예측한 분류만으로는 안 되고, 확률처럼 순서를 매길 숫자 점수가 필요합니다."
        inquiry.ask(Question("score", doubt, columns=table.describe(free or table.header)))


def settle_id(table: Table, free: list[str], inquiry: Inquiry) -> str | None:
    """For a table whose people are to be named. Row numbers would match those of any other file."""
    candidates = [name for name in could_be_ids(table, free) if not is_on(name, _ROW_NUMBERS)]
    found = on_list(free, headers.ID) or (free if len(free) == 1 else candidates)
    is_saved_index = found == ["1번째 열"] and len(table.header) > 1
    if len(found) == 1 and (len(free) == 1 or is_on(found[0], headers.ID)) and not is_saved_index:
        return found[0]
    if not free:
        raise InputError(f"'{table.name}'에 고객 ID 열이 없습니다. 있는 열은 {quoted(table.header)}입니다.")
    doubt = f"'{table.name}'에서 어느 열이 고객 ID인지 알 수 없습니다."
    how = '두 파일의 ID 열을 함께 적을 때는 id=["열1", "열2"]처럼 적습니다.' if inquiry["id"] else ""
    inquiry.ask(Question("id", doubt, columns=table.describe(found or free), how=how))
    return None


def refuse_a_log(table: Table, inquiry: Inquiry) -> None:
    """An order log has two-valued and numeric columns too, and none of them is what it would be taken for."""
    if inquiry["label"] or inquiry["score"] or on_list(table.header, headers.SCORE | headers.FALLING):
        return
    people = on_list(table.header, headers.ID)
    if not people and (dates := date_columns(table)):
        texts = (name for name in table.header if name not in dates and not len(numbers_in(table.sample(name))))
        people = could_be_ids(table, texts)
    has_probability = _score_candidates(table, table.header, inquiry)[1]
    if not has_probability and (repeating := [name for name in people if repeats(table.frame[name])]):
        raise InputError(
            f"'{repeating[0]}' 열로 보아 한 사람이 여러 행에 나오는 주문 기록 같은 파일이고, 예측 표가 아닙니다. "
            "한 사람이 한 행이고 모델의 점수가 든 표가 필요합니다. "
            "주문 기록으로 그 표를 만드는 법은 16강과 17강에 있습니다."
        )


def given_id(table: Table, inquiry: Inquiry) -> str | None:
    """In a call that reads two files, the user may have named the id of either, or of both."""
    wanted = inquiry["id"] if isinstance(inquiry["id"], list) else [inquiry["id"]]
    return next((name for each in wanted if each for name in headers.named(table.header, each)), None)
