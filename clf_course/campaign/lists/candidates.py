"""This month's customers: an id and a score each, and no outcome yet."""

import pandas as pd

from clf_course.campaign.reader.headers import FALLING, ID, is_on
from clf_course.campaign.reader.inquiry import Inquiry, listed
from clf_course.campaign.reader.people import merge_copies, read_ids, require_ids
from clf_course.campaign.reader.roles import free_columns, refuse_a_log, settle_id, settle_score
from clf_course.campaign.reader.scale import Score, as_score, direction_doubt, scored_rows
from clf_course.campaign.reader.table import Table
from helpers.errors import InputError


def _scored(table: Table, column: str, inquiry: Inquiry) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Grades in letters have no order that we know, but a sheet filtered to one of them needs none."""
    kinds = table.kinds(column) or []
    if len(kinds) == 1 and kinds[0].isalpha() and is_on(column, FALLING):
        inquiry.notes.append(f"'{column}' 열이 모두 '{kinds[0]}'여서 점수는 모두 0으로 적었습니다.")
        return table.frame, pd.DataFrame({column: 0.0}, table.frame.index)
    return scored_rows(table, table.frame, inquiry)


def read_candidates(table: Table, keep: list[str], inquiry: Inquiry) -> tuple[pd.Series, Score, pd.DataFrame]:
    """The ids, the scores, and the columns to carry into the list."""
    refuse_a_log(table, inquiry)
    kept = [table.column(name) for name in keep]
    settle_score(table, inquiry)
    free = [name for name in free_columns(table, inquiry) if name not in kept or is_on(name, ID)]
    id_column, score_column = inquiry.column("id") or settle_id(table, free, inquiry), inquiry.column("score")
    if score_column is None:
        raise inquiry.error()
    frame, numbers = _scored(table, score_column, inquiry)
    if id_column is not None:
        require_ids(ids := read_ids(frame[id_column]))
        copies, disagreeing = merge_copies(ids, pd.concat([numbers, frame[kept]], axis=1), inquiry)
        if len(disagreeing):
            raise InputError(
                f"'{id_column}' 열의 ID가 같은데 내용이 다른 행이 있습니다. 예를 들어 {listed(disagreeing)}입니다. "
                "한 사람이 한 행에만 나오게 해 주세요."
            )
        frame = frame.drop(index=copies)
    score = as_score(numbers.loc[frame.index, score_column], table, frame, inquiry)
    is_one_tie = score.values.min() == score.values.max() and inquiry["threshold"] is None
    if score.is_falling is None and not score.is_plainly_rising and not is_one_tie:
        inquiry.ask(direction_doubt(score, "등급이나 순위처럼 낮을수록 좋은 숫자일 수 있습니다."))
    if id_column is None or inquiry.doubts:
        raise inquiry.error()
    return ids[frame.index], score, frame[kept]
