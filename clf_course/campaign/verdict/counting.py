"""From a list and its buyers, or from one table, to counted groups. People are counted, never rows."""

import re
from dataclasses import dataclass

import pandas as pd

from clf_course.campaign.lists.listfile import CONTACT, CONTROL, StoredList, read_list
from clf_course.campaign.reader import headers
from clf_course.campaign.reader.dates import date_columns
from clf_course.campaign.reader.headers import is_on, key
from clf_course.campaign.reader.outcomes import read_outcomes, require_both, unknown_rows
from clf_course.campaign.reader.people import read_ids, repeats, require_ids, settle_repeating_id
from clf_course.campaign.reader.questions import Inquiry, Question
from clf_course.campaign.reader.roles import free_columns, given_id, settle_id, settle_outcome
from clf_course.campaign.reader.rows import listed
from clf_course.campaign.reader.scores import numbers_in
from clf_course.campaign.reader.source import File, Source, load
from clf_course.campaign.reader.table import FEW, Table, read_table, without
from helpers.errors import InputError
from helpers.inputs import Flags

from . import strata
from .arms import NO_CONTROL, held_out, settle_group
from .matching import join
from .orders import buyers_table, read_buyers
from .selecting import ask_about_statuses, excluded_rows, exclusions, within_period, without_refunded


@dataclass(frozen=True)
class Counted:
    name: str
    counts: pd.DataFrame  # a row for each stratum; see strata.tally
    churn: bool
    source: str  # a sentence: where the outcomes were counted, and over which period
    drawn_on: str | None = None  # the day on which contact_list drew the groups, if it did
    strangers: int = 0  # buyers who are not on the list
    by: str | None = None


@dataclass(frozen=True)
class _Outcomes:
    positive: pd.Series  # for each row
    churn: bool
    source: str
    strangers: int = 0


def _who(inquiry: Inquiry) -> str:
    return "이탈자" if inquiry["churn"] else "구매자"


def _is_churn(label: str | None, names: list[str], inquiry: Inquiry) -> bool:
    """The wrong direction turns a gain into a loss, so a mere hint gets a question."""
    if inquiry["churn"] is not None:
        return bool(inquiry["churn"])
    if label and is_on(label, headers.CHURN) and inquiry["positive"] is None:
        return True
    hints = [name for name in names if headers.ABOUT_CHURN.search(key(name)) or re.search("[미비]구매", name)]
    is_unknown = label and inquiry["label"] is None and not is_on(label, headers.OUTCOME)
    if hints or is_unknown:
        doubt = (
            f"'{hints[0] if hints else label}'(이)라는 이름만으로는 늘어야 좋은 결과인지 알 수 없습니다. "
            "센 사람은 누구인가요?"
        )
        inquiry.ask(Question("churn", doubt, {"떠난 고객(줄어야 이익)": True, "사거나 남은 고객(늘어야 이익)": False}))
    return False


def _joined(ids: pd.Series, buyers: object, hints: list[str], inquiry: Inquiry) -> _Outcomes:
    """Whether each id is among the buyers, and what was learned on the way."""
    who = _who(inquiry)
    found = read_buyers(buyers_table(buyers, who, inquiry), str(ids.name), set(ids), who, inquiry)
    churn = _is_churn(found.label, found.names + hints, inquiry)
    inquiry.require_answers()
    positive, strangers = join(ids.tolist(), found.people, "이탈자" if churn else who)
    source = found.counted.replace(who, "이탈자", 1) if churn else found.counted
    return _Outcomes(pd.Series(positive, ids.index), churn, source, strangers)


def _from_list(name: str, stored: StoredList, buyers: object, inquiry: Inquiry) -> Counted:
    groups, record = stored
    if not groups[CONTROL]:
        raise InputError(NO_CONTROL)
    if buyers is None:
        raise InputError(
            f'명단에는 결과가 없습니다. {_who(inquiry)}의 ID가 든 파일을 buyers="파일.csv"처럼 알려 주세요.'
        )
    if inquiry["by"]:
        raise InputError("contact_list의 명단은 한 번에 추첨했으므로 나누어 견줄 필요가 없습니다. by를 빼 주세요.")
    ids = pd.Series(groups[CONTACT] + groups[CONTROL], dtype=object, name=record.get("ID 열", ""))
    held = pd.Series(ids.index >= len(groups[CONTACT]))
    found = _joined(ids, buyers, [record.get("점수 열", "")], inquiry)
    counts = strata.tally(pd.DataFrame({"held": held, "positive": found.positive}))
    return Counted(name, counts, found.churn, found.source, record.get("만든 날", ""), found.strangers)


def _that_count(table: Table, rows: pd.DataFrame, is_positive: Flags, inquiry: Inquiry) -> tuple[pd.DataFrame, str]:
    """The positive rows that stay positive. Everyone stays in their group."""
    free, dates = free_columns(table, inquiry), date_columns(table)
    statuses = [name for name in free if headers.ABOUT_CANCELLING.search(" ".join([name, *(table.kinds(name) or ())]))]
    ask_about_statuses(table, statuses, dates, inquiry)
    excluded = excluded_rows(table, inquiry)[rows.index]
    if (excluded & ~is_positive).any() and not set(exclusions(table, inquiry)) <= set(statuses):
        raise InputError(
            "exclude는 취소된 구매를 세지 않을 뿐, 사람을 집단에서 빼지 않습니다. 뺄 사람은 파일에서 지워 주세요."
        )
    counted, period = rows[is_positive & ~excluded], ""
    of_the_outcome = [name for name in dates if (rows.loc[~is_positive, name] == "").all()]
    if inquiry["period"] or of_the_outcome:
        counted, period = within_period(table, counted, of_the_outcome or dates, inquiry)
    return without_refunded(table, counted, counted.index.to_series(), inquiry), period


def _refuse_a_summary(table: Table, free: list[str]) -> None:
    counts = [
        name
        for name in free
        if not is_on(name, headers.ID) and (numbers_in(table.sample(name)) > len(table.frame)).any()
    ]
    if len(table.frame) <= FEW and counts:
        raise InputError(f"'{counts[0]}' 열로 보아 인원을 합쳐 적은 표 같습니다. 한 사람이 한 행인 표를 넣어 주세요.")


def _own_outcomes(table: Table, rows: pd.DataFrame, label: str, inquiry: Inquiry) -> _Outcomes | None:
    if inquiry["blank"] == "skip":
        rows = without(rows, unknown_rows(rows[label]), "결과가 빈 행", inquiry)
    outcomes = read_outcomes(rows[label], inquiry)
    churn = _is_churn(label, [label, *(outcomes[1] if outcomes else [])], inquiry)
    if outcomes is None:
        return None
    require_both(outcomes[0], rows[label])
    counted, period = _that_count(table, rows, outcomes[0], inquiry)
    source = f"{'이탈자' if churn else '구매자'}는 '{table.name}'의 '{label}' 열에서 {period} 세었습니다.".replace(
        "  ", " "
    )
    return _Outcomes(pd.Series(rows.index.isin(counted.index), rows.index), churn, source)


def _a_row_each(people: pd.DataFrame, ids: pd.Series, inquiry: Inquiry) -> pd.DataFrame:
    """A person is positive if any of their rows is."""
    require_ids(ids)
    if not repeats(ids):
        return people
    by_person = people.groupby(ids)
    if len(torn := ids.index[by_person["held"].transform("nunique") > 1]):
        raise InputError(
            f"'{ids.name}' 열의 같은 ID가 두 집단에 모두 나오는 행이 {listed(torn)} 있습니다. "
            "한 사람은 한 집단에만 들어야 합니다."
        )
    merged = people.assign(positive=by_person["positive"].transform("any"))[~ids.duplicated()]
    inquiry.notes.append(
        f"{len(people):,}행을 '{ids.name}' 열로 묶어 {len(merged):,}명으로 세었습니다. 한 행이라도 양성이면 양성입니다."
    )
    return merged


def _settle_by(table: Table, people: pd.DataFrame, free: list[str], inquiry: Inquiry) -> str | None:
    if inquiry["by"] is not None:
        return inquiry.column("by")
    if found := [name for name in free if strata.changes_the_answer(people, table.frame.loc[people.index, name])]:
        doubt = (
            "값에 따라 대조군의 비율이 크게 달라지는 열이 있습니다. "
            "도중에 배정 비율을 바꿨다면 그 열의 값마다 따로 견줘야 "
            "합니다. 열어 봤는지처럼 연락한 뒤에 정해지는 열이라면 나누지 않습니다."
        )
        inquiry.ask(Question("by", doubt, {"나누지 않고 견주기": False}, table.describe(found)))
    return None


def _from_table(table: Table, buyers: object, inquiry: Inquiry) -> Counted:
    group = settle_group(table, inquiry)
    if group is None:
        raise inquiry.error()
    inquiry.settled["group"] = group
    held = held_out(table.frame[group], inquiry)
    rows = table.frame if held is None else table.frame.loc[held.index]
    if buyers is None:
        settle_outcome(table, inquiry)
        free, label = free_columns(table, inquiry), inquiry.column("label")
        _refuse_a_summary(table, free)
        id_column = settle_repeating_id(table, free, group, inquiry)
        outcomes = _own_outcomes(table, rows, label, inquiry) if label else None
    else:
        inquiry.settled |= {"by": table.column(inquiry["by"])} if inquiry["by"] else {}
        free = [name for name in table.header if name not in inquiry.settled.values()]
        id_column = given_id(table, inquiry) or settle_id(table, free, inquiry)
        outcomes = (
            None if held is None or id_column is None else _joined(read_ids(rows[id_column]), buyers, [], inquiry)
        )
    if held is None or outcomes is None:
        raise inquiry.error()

    people = pd.DataFrame({"held": held[outcomes.positive.index], "positive": outcomes.positive})
    if id_column:
        people = _a_row_each(people, read_ids(rows.loc[people.index, id_column]), inquiry)
    if people["held"].nunique() == 1:
        raise InputError("한 집단에 결과를 아는 사람이 남지 않았습니다. 두 집단의 결과가 모두 있어야 합니다.")
    unsettled = {name for question in inquiry.questions for name in question.columns}
    by = None if unsettled else _settle_by(table, people, [name for name in free if name != id_column], inquiry)
    counts = strata.tally(people, strata.strata_of(rows.loc[people.index, by]) if by else None)
    if strata.comparable(counts).empty:
        raise InputError(f"'{by}' 열의 어느 값에도 두 집단이 함께 있지 않아 견줄 수 없습니다.")
    return Counted(table.name, counts, outcomes.churn, outcomes.source, strangers=outcomes.strangers, by=by)


def _ask_about_an_empty_group(counted: Counted, inquiry: Inquiry) -> None:
    """Those who used the coupon are all in one group, and are not all who bought."""
    totals, who = counted.counts.sum(), "이탈자" if counted.churn else "구매자"
    rate = (totals["sent_hits"] + totals["held_hits"]) / (totals["sent"] + totals["held"])
    for name, group in {"대조군": "held", "연락한 집단": "sent"}.items():
        if not totals[f"{group}_hits"] and rate * totals[group] >= 3 and inquiry["blank"] != "negative":
            doubt = (
                f"{name}에 {who}가 한 명도 없습니다. 한 집단에서만 생기는 기록이라면, "
                "두 집단을 같은 기준으로 센 파일을 받아 주세요."
            )
            inquiry.ask(Question("blank", doubt, {"정말 한 명도 없음": "negative"}))


def count(source: Source, buyers: object, inquiry: Inquiry) -> Counted:
    file = source if isinstance(source, pd.DataFrame) else load(source)
    if isinstance(file, File) and (stored := read_list(file)):
        counted = _from_list(file.name, stored, buyers, inquiry)
    else:
        counted = _from_table(read_table(file, inquiry), buyers, inquiry)
    if not inquiry.questions:
        _ask_about_an_empty_group(counted, inquiry)
    inquiry.require_answers()
    return counted
