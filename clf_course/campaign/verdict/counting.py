"""From a list and its buyers, or from one table, to counted groups. People are counted, never rows."""

import re
import unicodedata
from dataclasses import dataclass

import pandas as pd

from clf_course.campaign.lists.listfile import CONTACT, CONTROL, StoredList, read_list
from clf_course.campaign.orders.cells import same_person
from clf_course.campaign.reader.inquiry import Doubt, Inquiry, refuse
from clf_course.campaign.reader.people import EXPORT_AGAIN, read_ids, repeats, require_ids
from clf_course.campaign.reader.roles import settle, settle_id
from clf_course.campaign.reader.source import File, Source, load
from clf_course.campaign.reader.table import Table, read_table
from helpers.errors import InputError
from helpers.inputs import as_fraction

from . import strata
from .arms import NO_CONTROL, group_column, held_out
from .buyers import Buyers, from_a_file, from_own_column, who_is_counted

_TOO_MANY_TO_MISS = 3  # where so many buyers are expected, chance gives none once in twenty times


@dataclass(frozen=True)
class Counted:
    name: str
    counts: pd.DataFrame  # a row for each stratum; see strata.tally
    buyers: Buyers
    strangers: int  # buyers who are not on the list
    drawn_on: str | None = None  # the day on which contact_list drew the groups, if it did
    by: str | None = None


def _loosely(text: str) -> str:
    """What is left of an id whatever a spreadsheet or a typist has done to it. Phone numbers lose their hyphens."""
    plain = unicodedata.normalize("NFKC", text).casefold()
    return re.sub(r"\.0+$|[\s,]|(?<=\d{3})-(?=\d{4})", "", plain).lstrip("'=+\"").rstrip('"').lstrip("0")


def _require_a_match(ids: list[str], buyers: set[str], who: str) -> None:
    """A buyer who is on the list under another spelling would be counted, silently, as one who did not buy."""
    strangers = sorted(buyers.difference(ids))
    spelled = {_loosely(text): text for text in ids} if strangers else {}
    if twins := [text for text in strangers if _loosely(text) in spelled]:
        raise InputError(
            f"{who} {len(twins):,}명의 ID가 맨 앞의 0이나 대소문자 같은 표기만 명단과 다릅니다"
            f"(명단은 '{spelled[_loosely(twins[0])][:40]}', {who}는 '{twins[0][:40]}'). "
            f"{EXPORT_AGAIN} 정말 다른 고객이라면 그 행을 지워 주세요."
        )
    if len(strangers) == len(buyers):
        raise InputError(
            f"{who} {len(buyers):,}명 가운데 명단에 든 사람이 하나도 없습니다(명단의 ID는 '{ids[0][:40]}', {who}의 "
            f"ID는 '{strangers[0][:40]}' 같은 꼴입니다). 두 파일이 같은 고객 ID를 쓰는지 확인해 주세요."
        )
    if buyers.issuperset(ids):
        raise InputError(f"명단의 모든 사람이 buyers에 있습니다. {who}만 남기거나, 그것이 적힌 열을 label=에 적으세요.")


def _people(ids: pd.Series, held: pd.Series, buyers: Buyers) -> tuple[pd.DataFrame, int]:
    """A row a person, as strata.tally takes them; and how many buyers are none of these people."""
    require_ids(ids)
    if repeats(ids):
        is_in_both = held[ids.index].groupby(ids).transform("nunique") > 1
        refuse(ids, is_in_both, "같은 ID가 두 집단에 모두 나옵니다. 한 사람은 한 집단에만 들어야 합니다.")
        ids = ids.drop_duplicates()
    _require_a_match(ids.tolist(), set(buyers.paid.index), who_is_counted(buyers.churn))
    paid = buyers.paid.reindex(ids.to_numpy()).set_axis(ids.index)
    people = pd.DataFrame({"held": held[ids.index], "positive": paid.notna(), "paid": paid})
    return people, len(buyers.paid) - paid.count()


def _from_list(name: str, stored: StoredList, source: object, inquiry: Inquiry) -> Counted:
    groups, record = stored
    if not groups[CONTROL]:
        raise InputError(NO_CONTROL)
    if source is None:
        who = who_is_counted(inquiry["churn"])
        raise InputError(f'명단에는 결과가 없습니다. {who}의 ID가 든 파일을 buyers="파일.csv"처럼 알려 주세요.')
    if inquiry["by"]:
        raise InputError("contact_list의 명단은 한 번에 추첨했으므로 나누어 비교할 필요가 없습니다. by를 빼 주세요.")
    everyone = list(map(same_person, groups[CONTACT] + groups[CONTROL]))
    ids = pd.Series(everyone, dtype=object, name=record.get("ID 열", ""))
    buyers, drawn_on = from_a_file(source, ids, record.get("점수 열", ""), inquiry), record.get("만든 날", "")
    if buyers.last_day is not None and buyers.last_day < pd.to_datetime(drawn_on, errors="coerce"):
        raise InputError(
            f"명단은 {drawn_on}에 추첨했는데, 센 주문은 그보다 앞선 {buyers.last_day:%Y-%m-%d}에 끝납니다. "
            "주문 파일과 기간(period)이 연락한 뒤의 것인지 확인해 주세요. "
            "같은 명단을 다시 만든 것이라면 '기록' 시트의 '만든 날'을 처음 추첨한 날로 고칩니다."
        )
    people, strangers = _people(ids, pd.Series(ids.index >= len(groups[CONTACT])), buyers)
    return Counted(name, strata.tally(people), buyers, strangers, drawn_on)


def _by(table: Table, people: pd.DataFrame, free: list[str], inquiry: Inquiry) -> str | None:
    times = [name for name in free if inquiry["by"] is None and strata.is_time_of_assignment(table.sample(name))]
    maybe = [name for name in times if strata.changes_the_answer(people, table.frame.loc[people.index, name])]
    question = "때에 따라 대조군의 비율이 크게 다릅니다. 도중에 배정 비율을 바꿨다면 배정한 때의 열을 골라 주세요."
    return settle("by", question, table, inquiry, [], maybe, none="나누지 않고 비교하기")


def _from_table(table: Table, source: object, inquiry: Inquiry) -> Counted:
    group = inquiry.settled["group"] = group_column(table, inquiry)
    held = held_out(table.frame[group], inquiry)
    rows = table.frame if held is None else table.frame.loc[held.index]
    if source is None:
        ids, buyers = from_own_column(table, rows, inquiry)
    elif who := settle_id(table, [name for name in table.header if name not in (group, inquiry["by"])], inquiry):
        ids = read_ids(rows[who]).map(same_person).astype(object)
        buyers = from_a_file(source, ids, "", inquiry)
    if held is None or inquiry.doubts:
        raise inquiry.error()

    people, strangers = _people(ids, held, buyers)
    if len(people) < len(ids):
        inquiry.notes.append(f"{len(ids):,}행을 '{ids.name}' 열로 묶어 {len(people):,}명으로 세었습니다.")
    if people["held"].nunique() == 1:
        raise InputError("한 집단에 결과를 아는 사람이 남지 않았습니다. 두 집단의 결과가 모두 있어야 합니다.")
    by = _by(table, people, [name for name in table.header if name not in (group, ids.name)], inquiry)
    counts = strata.tally(people, strata.strata_of(rows.loc[people.index, by]) if by else None)
    if strata.comparable(counts).empty:
        raise InputError(f"'{by}' 열의 어느 값에도 두 집단이 함께 있지 않아 비교할 수 없습니다.")
    return Counted(table.name, counts, buyers, strangers, by=by)


def _ask_about_an_empty_group(totals: pd.Series, who: str, inquiry: Inquiry) -> None:
    """Those who used the coupon are all in one group, and are not all who bought."""
    rate = (totals["sent_hits"] + totals["held_hits"]) / (totals["sent"] + totals["held"])
    for name, group in {"대조군": "held", "연락한 집단": "sent"}.items():
        found, expected = totals[f"{group}_hits"], rate * totals[group]
        if not found and expected >= _TOO_MANY_TO_MISS and inquiry["blank"] != "negative":
            doubt = f"{name}에 {who}가 한 명도 없습니다. 두 집단을 같은 기준으로 센 파일인지 확인해 주세요."
            inquiry.ask(Doubt("blank", doubt, {"정말 한 명도 없음": "negative"}))


def _require_the_planned_split(held: int, total: int, planned: float) -> None:
    """People were lost from one group, or never put in it, and those who are left are no longer alike."""
    from scipy.stats import binomtest  # takes a second

    if binomtest(held, total, planned).pvalue < strata.UNLIKELY:
        raise InputError(
            f"판정할 수 없습니다. 대조군은 {planned:.1%}로 계획했는데 파일에서는 {total:,}명 가운데 {held:,}명, "
            f"{held / total:.1%}입니다. 추첨의 운으로 보기 어렵습니다. 발송에 실패한 사람처럼 한 집단에서만 빠진 "
            "사람이 없는지 확인하고, 처음 배정한 모두가 든 파일을 넣어 주세요."
        )


def count(source: Source, buyers: object, inquiry: Inquiry) -> Counted:
    file = source if isinstance(source, pd.DataFrame) else load(source)
    if isinstance(file, File) and (stored := read_list(file)):
        counted = _from_list(file.name, stored, buyers, inquiry)
    else:
        counted = _from_table(read_table(file, inquiry), buyers, inquiry)
    totals = counted.counts.sum()
    _ask_about_an_empty_group(totals, who_is_counted(counted.buyers.churn), inquiry)
    inquiry.require_answers()
    if inquiry["planned"] is not None:
        planned = as_fraction(inquiry["planned"], "대조군의 비율(planned)")
        _require_the_planned_split(int(totals["held"]), int(totals["held"] + totals["sent"]), planned)
    return counted
