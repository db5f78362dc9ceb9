"""From this month's scores to a file for the CRM team."""

import hashlib
import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from numbers import Integral, Real
from pathlib import Path

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from clf_course.campaign.reader.inquiry import Inquiry, as_option
from clf_course.campaign.reader.scale import Score
from clf_course.campaign.reader.source import Source
from clf_course.campaign.reader.table import read_table
from clf_course.files import saving
from clf_course.pages import Destination, Saved, targets
from helpers.errors import InputError
from helpers.inputs import Floats, as_people, as_thresholds

from .candidates import read_candidates
from .listfile import CONTACT, CONTROL, ID, KEPT, MAX_PEOPLE, SCORE, save, seal

_SEED = "추첨 번호(seed)"
_MEANINGS = ("predicted", "positive", "lower_is_better", "hidden")  # the options that change who is at the top


@dataclass(frozen=True, repr=False, eq=False)
class ContactList(Saved):
    """저장한 명단입니다. table의 열은 id, score, group(연락 또는 대조군)과 keep에 적은 열입니다.

    path는 저장한 파일이고, workbook은 두 집단이 모두 든 엑셀 파일입니다. CSV로 저장하지 않았다면 둘은 같습니다.
    """

    table: pd.DataFrame
    workbook: Path


def draw(ids: NDArray[np.object_], scores: Floats, size: int, control: int, seed: int) -> dict[str, NDArray[np.intp]]:
    """The places of the `size` highest scores, `control` of them held out. The order of the rows plays no part."""
    cut = np.partition(scores, -size)[-size]
    candidates = np.array(sorted(np.flatnonzero(scores >= cut).tolist(), key=ids.__getitem__))
    # NumPy promises that RandomState, unlike default_rng, draws the same in every release.
    lot = np.random.RandomState(seed)
    shuffled = lot.permutation(candidates)
    top = shuffled[np.argsort(-scores[shuffled], kind="stable")[:size]]
    held = lot.permutation(size) < control
    return {CONTACT: top[~held], CONTROL: top[held]}


def _seed_of(ids: pd.Series, scores: Floats, size: int) -> int:
    """A seed that follows from the people at the top and their scores, so that a list made again is the same list."""
    top = scores >= np.partition(scores, -size)[-size]
    lines = sorted(f"{person}\t{score!r}" for person, score in zip(ids[top], scores[top].tolist(), strict=True))
    return int.from_bytes(hashlib.sha256("\n".join(lines).encode()).digest()[:8]) % 10**6


def _about_the_cut(score: Score, size: int) -> dict[str, str]:
    cut = np.partition(score.values, -size)[-size]
    tied, seats = (score.values == cut).sum(), size - (score.values > cut).sum()
    ties = f"{tied:,}명 가운데 {seats:,}명을 추첨으로 넣었습니다" if seats < tied else "없음"
    return {"가장 낮은 점수": f"{score.on_own_scale(cut):.15g}", "경계의 동점": ties}


def _rule(score: Score, budget: object, threshold: object, control: int) -> tuple[int, str]:
    """How many come from the top of the list, control group included, and the rule as it would be typed again."""
    scores = score.values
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
    cut = float(as_thresholds(score.on_own_scale(float(threshold)), np.sort(scores))[0])
    size = int((scores >= cut).sum())
    if size <= control:
        low, high = sorted(map(score.on_own_scale, (scores.min(), scores.max())))
        raise InputError(
            f"점수가 {threshold:g} {'이하' if score.is_falling else '이상'}인 고객은 {size:,}명이어서 대조군 "
            f"{control:,}명을 빼면 "
            f"연락할 사람이 없습니다. 점수는 {low:g}부터 {high:g}까지입니다. 임곗값이나 대조군을 고쳐 주세요."
        )
    return size, f"threshold={score.on_own_scale(cut)}, control={control}"


def _sentences(score: Score, size: int, control: int, record: dict[str, str], saved: Path) -> Iterable[str]:
    best, last = ("낮은", "높은") if score.is_falling else ("높은", "낮은")
    measure = "바꿔 읽은 점수가" if score.predicted else f"'{score.name}' 값이"
    top = f"고객 {len(score.values):,}명 가운데 {measure} {best} {size:,}명"
    if np.ptp(score.values) == 0:
        top = f"{measure} 모두 같아, 고객 {len(score.values):,}명 가운데 무작위로 {size:,}명"
    if control:
        yield f"{top}을 골라, 추첨으로 연락 {size - control:,}명과 대조군 {control:,}명으로 나눴습니다."
    else:
        yield f"{top}을 골랐습니다. 대조군이 없어 나중에 효과를 잴 수는 없습니다. 재려면 control에 인원을 적으세요."
    ties = "" if record["경계의 동점"] == "없음" else f" 이 점수의 동점 {record['경계의 동점']}."
    yield f"명단에서 가장 {last} 점수는 {record['가장 낮은 점수']}입니다.{ties}"
    yield f"추첨 번호(seed)는 {record[_SEED]}입니다. 다시 실행해도 이 파일의 명단은 바뀌지 않습니다."
    if saved.suffix.lower() == ".csv":
        yield (
            "CSV에는 연락할 사람만 있습니다. 엑셀로 열면 맨 앞의 0이 사라지니 열지 말고 그대로 올리세요. "
            f"판정에 쓸 대조군은 {saved.with_suffix('.xlsx').name}에 있으니 보관하세요."
        )


def contact_list(
    source: Source,
    path: Destination = None,
    *,
    budget: int | None = None,
    threshold: float | None = None,
    control: int = 0,
    seed: int | None = None,
    keep: Sequence[str] = (),
    id: str | None = None,
    score: str | None = None,
    predicted: str | bool | None = None,
    positive: object = None,
    lower_is_better: bool | None = None,
    sheet: str | None = None,
    hidden: str | None = None,
    decimal: str | None = None,
    skip_invalid: bool = False,
) -> ContactList:
    """점수가 좋은 고객을 골라 연락할 사람과 대조군으로 추첨하고, 파일로 저장합니다. 있는 파일은 덮어쓰지 않습니다.

    path: 저장할 .xlsx. .csv로 적으면 연락할 사람만 든 CSV를 쓰고, 같은 이름의 엑셀 파일을 옆에 둡니다.
    budget: 연락할 인원. 상위 budget + control명을 고릅니다.
    threshold: budget 대신, 점수가 이 값 이상(lower_is_better이면 이하)인 모두를 고릅니다.
    control: 고른 사람 가운데 대조군으로 남길 인원
    seed: 추첨 번호. 생략하면 점수에서 정해지므로, 같은 파일로 다시 만든 명단은 같은 명단입니다.
    keep: 전화번호처럼 명단에 함께 담을 열의 이름들
    나머지는 read_predictions와 같고, 물음이 나올 때만 적습니다.
    """
    inquiry = Inquiry.of(contact_list, locals())
    control = as_people(control, "대조군(control)")
    if seed is not None and not (isinstance(seed, Integral) and 0 <= seed < 2**32):
        raise InputError(f"추첨 번호(seed)는 0부터 {2**32 - 1:,}까지의 정수로 적어 주세요. 받은 값: {seed!r}")
    table = read_table(source, inquiry)
    ids, ranking, kept = read_candidates(table, list(map(str, inquiry.each("keep"))), inquiry)

    size, typed = _rule(ranking, budget, threshold, control)
    if max(size - control, control) > MAX_PEOPLE:
        raise InputError(f"엑셀의 한 시트에는 {MAX_PEOPLE:,}명까지만 들어갑니다. 명단을 줄여 주세요.")
    typed = ", ".join([typed, *(as_option(name, inquiry[name]) for name in _MEANINGS if inquiry[name])])
    record = {"원본": table.name, "원본 시트": table.sheet or "없음", "원본 인원": str(len(ids))}
    record |= {"ID 열": str(ids.name), "점수 열": ranking.name, "조건": typed}
    record |= {KEPT: ", ".join(kept.columns)} if len(kept.columns) else {}
    seed = _seed_of(ids, ranking.values, size) if seed is None else int(seed)
    record |= {_SEED: str(seed)} | _about_the_cut(ranking, size)
    groups = {}
    for group, places in draw(ids.to_numpy(), ranking.values, size, control, seed).items():
        scores = [ranking.on_own_scale(value) for value in ranking.values[places]]
        groups[group] = pd.concat([ids.iloc[places].to_frame(ID).assign(**{SCORE: scores}), kept.iloc[places]], axis=1)
        record |= seal(group, ids.iloc[places].tolist())
    with saving("명단을"):
        target = save(groups, record, targets(path, f"{Path(table.name).stem}_명단", (".xlsx", ".csv"), "명단"))

    listed = pd.concat(groups.values(), ignore_index=True).set_axis(["id", "score", *kept.columns], axis=1)
    listed.insert(2, "group", np.repeat([CONTACT, CONTROL], [size - control, control]), allow_duplicates=True)
    sentences = [*_sentences(ranking, size, control, record, target), *inquiry.notes]
    return ContactList(target, sentences, [], listed, target.with_suffix(".xlsx"))
