"""An experiment's table: who was held out, and who got the offer that is being judged."""

import pandas as pd

from clf_course.campaign.reader import headers
from clf_course.campaign.reader.headers import on_list, tidy
from clf_course.campaign.reader.inquiry import Doubt, Inquiry, quoted, refuse
from clf_course.campaign.reader.outcomes import control_values, spelling, yes_and_no
from clf_course.campaign.reader.people import read_ids
from clf_course.campaign.reader.roles import group_columns, settle
from clf_course.campaign.reader.table import Table
from helpers.errors import InputError

NO_CONTROL = (
    "대조군이 없어 판정할 수 없습니다. 명단 밖의 고객은 처음부터 달라서 대신 쓸 수 없습니다. 다음 캠페인에서는 "
    "contact_list에 control=을 적어 주세요. contact_list로 만든 명단이라면 CSV가 아니라 엑셀 파일을 넣습니다."
)


def group_column(table: Table, inquiry: Inquiry) -> str:
    free = [name for name in table.header if name != inquiry["label"] and not headers.is_on(name, headers.OUTCOME)]
    sure = list(dict.fromkeys(group_columns(table, free) + on_list(free, headers.GROUP | headers.TREATED)))
    maybe = [name for name in free if 1 < len(table.kinds(name) or []) < len(table.frame) / 2]
    if group := settle("group", "어느 열이 추첨으로 나눈 집단인지 알 수 없습니다.", table, inquiry, sure, maybe):
        return group
    if not sure and not maybe:
        raise InputError(f"'{table.name}'에 집단을 적은 열이 없습니다. {NO_CONTROL}")
    if inquiry["control"] is None and not group_columns(table, sure or maybe):
        how = "그 값을 따옴표로 감싸 control= 뒤에 적습니다."
        inquiry.ask(Doubt("control", "그 열에서 어느 값이 대조군인가요?", how=how))
    raise inquiry.error()


def _arms(cells: pd.Series) -> dict[str, str]:
    """Each text's arm, named by the first text that means the same: Y and yes are one, and "-" can name a group."""
    texts, first = list(cells.unique()), dict[object, str]()
    family = yes_and_no(texts)

    def meaning(text: str) -> object:
        return spelling(text) in family.yes if family and spelling(text) else spelling(text) or tidy(text)

    return {text: first.setdefault(meaning(text), tidy(text)) for text in texts}


def _chosen(argument: str, arms: dict[str, str], inquiry: Inquiry) -> list[str]:
    if (wanted := inquiry[argument]) is None:
        return []
    for text, arm in arms.items():
        if (spelling(text) or tidy(text)) == (spelling(wanted) or tidy(wanted)):
            return [arm]
    raise InputError(f"집단 열에 {argument}={wanted!r} 값이 없습니다. 있는 값은 {quoted(arms)}입니다.")


def held_out(cells: pd.Series, inquiry: Inquiry) -> pd.Series | None:
    """For the rows of the two arms to compare, whether each is a control. None if that has to be asked."""
    refuse(cells, read_ids(cells, exact=False) == "", "집단을 채워 주세요.")
    arms = _arms(cells)
    names = list(dict.fromkeys(arms.values()))
    if len(names) == 1:
        raise InputError(f"'{cells.name}' 열의 집단이 {quoted(names)} 하나뿐입니다. {NO_CONTROL}")
    control = _chosen("control", arms, inquiry) or control_values(str(cells.name), names)
    others = [name for name in names if name not in control]
    treated = _chosen("treated", arms, inquiry) or others
    if len(control) != 1:
        doubt = f"'{cells.name}' 열에서 어느 쪽이 대조군인지 알 수 없습니다."
        inquiry.ask(Doubt("control", doubt, {name: name for name in names[:12]}))
    if len(names) > 2 and inquiry["treated"] is None:
        doubt = f"'{cells.name}' 열의 집단이 {len(names):,}가지입니다. 어느 것을 대조군과 비교할까요?"
        inquiry.ask(Doubt("treated", doubt, {name: name for name in others[:12]}))
    if len(control) != 1 or len(treated) != 1:
        return None
    if control == treated:
        raise InputError("control과 treated에 같은 집단을 골랐습니다. 서로 달라야 합니다.")
    inquiry.notes.append(f"'{cells.name}' 열의 '{treated[0]}' 집단을 대조군인 '{control[0]}' 집단과 비교했습니다.")
    arm = cells.map(arms)
    return arm[arm.isin(control + treated)] == control[0]
