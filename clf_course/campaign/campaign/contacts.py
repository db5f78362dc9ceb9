"""From this month's scores to a file for the CRM team."""

import math
import secrets
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from numbers import Integral, Real
from pathlib import Path

import numpy as np
import pandas as pd

from clf_course.campaign.pages import Destination, Saved, targets
from clf_course.campaign.reader.column import Texts
from clf_course.campaign.reader.names import is_rank
from clf_course.campaign.reader.questions import UnclearInputError
from clf_course.campaign.reader.roles import find_column
from clf_course.campaign.reader.scores import read_scores
from clf_course.campaign.reader.source import Source, load
from clf_course.campaign.reader.table import read_table
from clf_course.files import cause, write_whole
from helpers.errors import InputError
from helpers.inputs import Floats, as_people, as_thresholds

from .ids import unique_ids
from .listfile import CONTACT, CONTROL, MAX_PEOPLE, People, read_list, seal, workbook_bytes
from .lottery import draw

_SEED = "추첨 번호(seed)"


@dataclass(frozen=True, repr=False, eq=False)
class ContactList(Saved):
    """저장한 명단입니다. path는 엑셀 파일이고, table의 열은 id, score, group(연락 또는 대조군)입니다."""

    table: pd.DataFrame


@dataclass(frozen=True)
class _Plan:
    """Everything that decides a list but the seed."""

    ids: Texts
    scores: Floats
    size: int
    control: int
    record: dict[str, str]

    def drawn(self, seed: int) -> tuple[dict[str, People], dict[str, str]]:
        lot = draw(self.ids, self.scores, self.size, self.control, seed)
        places = {CONTACT: lot.contact, CONTROL: lot.control}
        groups = {group: People(self.ids[at], self.scores[at]) for group, at in places.items()}
        ties = f"{lot.tied:,}명 가운데 {lot.seats:,}명을 추첨으로 넣었습니다" if lot.seats < lot.tied else ""
        record = {**self.record, _SEED: str(seed), "가장 낮은 점수": f"{lot.cut:.15g}", "경계의 동점": ties or "없음"}
        return groups, record | seal({group: people.ids for group, people in groups.items()})


def _rule(scores: Floats, budget: object, threshold: object, control: int) -> tuple[int, str]:
    """How many come from the top of the list, control group included, and the rule as it would be typed again."""
    if (budget is None) == (threshold is None):
        raise InputError("연락할 인원(budget)과 임곗값(threshold) 가운데 하나만 적어 주세요. 예: budget=3000")
    if budget is not None:
        contact = as_people(budget, "예산(budget)", least=1)
        if contact + control > len(scores):
            raise InputError(
                f"예산(budget) {contact:,}명과 대조군(control) {control:,}명을 더하면 파일의 고객 "
                f"{len(scores):,}명보다 많습니다. 인원을 줄여 주세요."
            )
        return contact + control, f"budget={contact}, control={control}"
    if isinstance(threshold, bool) or not isinstance(threshold, Real) or math.isnan(threshold):
        raise InputError(f"임곗값(threshold)은 0.15처럼 숫자로 적어 주세요. 받은 값: {threshold!r}")
    cut = float(as_thresholds(float(threshold), np.sort(scores))[0])
    size = int((scores >= cut).sum())
    if size <= control:
        raise InputError(
            f"점수가 {cut:g} 이상인 고객은 {size:,}명이어서 대조군 {control:,}명을 빼면 연락할 사람이 없습니다. "
            f"점수는 {scores.min():g}부터 {scores.max():g}까지입니다. 임곗값이나 대조군을 줄여 주세요."
        )
    return size, f"threshold={cut}, control={control}"


def _save(plan: _Plan, seed: int | None, paths: Iterable[Path]) -> tuple[Path, dict[str, People], dict[str, str]]:
    """Write to the first free path. One that holds this very list is used as it is: a rerun draws no new lot."""
    for target in paths:
        if not target.exists():
            groups, record = plan.drawn(secrets.randbelow(10**6) if seed is None else seed)
            write_whole(target, workbook_bytes(groups, record))
            return target, groups, record
        with suppress(InputError):  # some other file, or a list that has been edited
            if (stored := read_list(load(target))) and stored.record.get(_SEED, "").isdecimal():
                groups, record = plan.drawn(int(stored.record[_SEED]) if seed is None else seed)
                if record.items() <= stored.record.items():
                    return target, groups, record
    raise InputError(
        f"'{target}' 파일이 이미 있고, 지금의 점수와 조건으로 만든 명단이 아닙니다. "
        "이미 보낸 명단일 수 있어 덮어쓰지 않습니다. 새 명단에는 다른 파일 이름을 적어 주세요."
    )


def _sentences(plan: _Plan, record: dict[str, str]) -> list[str]:
    top = f"고객 {len(plan.ids):,}명 가운데 '{record['점수 열']}' 값이 높은 {plan.size:,}명"
    split = f"추첨으로 연락 {plan.size - plan.control:,}명과 대조군 {plan.control:,}명으로 나눴습니다."
    sentences = [f"{top}을 골라, {split}" if plan.control else f"{top}을 골랐습니다."]
    sentences.append(f"명단에서 가장 낮은 점수는 {record['가장 낮은 점수']}입니다.")
    if record["경계의 동점"] != "없음":
        sentences[-1] += f" 이 점수의 동점 {record['경계의 동점']}."
    sentences.append(f"추첨 번호(seed)는 {record[_SEED]}입니다. 다시 실행해도 이 파일의 명단은 바뀌지 않습니다.")
    return sentences


def _warnings(plan: _Plan) -> Iterator[str]:
    if is_rank(name := plan.record["점수 열"]):
        yield (
            f"'{name}' 열의 숫자가 큰 고객부터 뽑았습니다. 1등급이나 1위가 가장 유망하다면 거꾸로 된 명단이니, "
            "파일에서 부호를 바꿔 다시 만드세요."
        )
    if not plan.control:
        yield "대조군이 없어 나중에 캠페인의 효과를 잴 수 없습니다. 재려면 control에 인원을 적으세요."


def contact_list(
    source: Source,
    path: Destination = None,
    *,
    budget: int | None = None,
    threshold: float | None = None,
    control: int = 0,
    seed: int | None = None,
    id: str | None = None,
    score: str | None = None,
    sheet: str | None = None,
    decimal: str | None = None,
) -> ContactList:
    """점수가 높은 고객을 골라 연락할 사람과 대조군으로 추첨하고, 엑셀 파일로 저장합니다.

    budget을 적으면 상위 budget + control명을, threshold를 적으면 점수가 그 이상인 모두를 고른 다음,
    그 가운데 control명을 대조군으로 남깁니다. seed는 추첨 번호이고, 생략하면 새로 뽑아 파일에 적습니다.
    id, score, sheet는 열과 시트의 이름, decimal은 소수점 기호입니다. 이미 있는 파일은 덮어쓰지 않습니다.
    """
    control = as_people(control, "대조군(control)")
    if seed is not None and not (isinstance(seed, Integral) and 0 <= seed < 2**32):
        raise InputError(f"추첨 번호(seed)는 0부터 {2**32 - 1:,}까지의 정수로 적어 주세요. 받은 값: {seed!r}")
    try:
        table = read_table(source, sheet=sheet, needs={"id": id, "score": score})
        id_column = table.column(find_column(table, "id", id))
        score_column = table.column(find_column(table, "score", score))
        notes = list(table.notes)
        ids, scores = unique_ids(id_column), read_scores(score_column, notes, decimal)
    except UnclearInputError as error:
        raise error.offering({"id", "score", "sheet", "decimal"}) from None
    size, rule = _rule(scores, budget, threshold, control)
    if max(size - control, control) > MAX_PEOPLE:
        raise InputError(f"엑셀의 한 시트에는 {MAX_PEOPLE:,}명까지만 들어갑니다. 명단을 줄여 주세요.")
    origin = {"원본": table.name, "원본 시트": table.sheet or "없음", "원본 인원": str(len(ids))}
    origin |= {"ID 열": id_column.name, "점수 열": score_column.name, "조건": rule}
    plan = _Plan(ids, scores, size, control, origin)
    paths = targets(path, f"{Path(table.name).stem}_명단", (".xlsx",), "명단")
    try:
        target, groups, record = _save(plan, None if seed is None else int(seed), paths)
    except OSError as error:
        raise InputError(f"명단을 저장하지 못했습니다. {cause(error)}") from None
    parts = [pd.DataFrame({"id": ids, "score": scores, "group": group}) for group, (ids, scores) in groups.items()]
    warnings = list(_warnings(plan))
    return ContactList(target, _sentences(plan, record) + notes, warnings, pd.concat(parts, ignore_index=True))
