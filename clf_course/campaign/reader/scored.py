"""What the report and the list both read: a row for each person, with a score."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from .people import repeats
from .questions import Inquiry
from .roles import free_columns
from .scale import ask_about_confidence
from .scores import read_scores
from .table import Table, without


@dataclass(frozen=True)
class Scored:
    frame: pd.DataFrame  # the rows that have every score
    scores: pd.DataFrame  # by the column's name, on the file's own scale


def scored_rows(table: Table, frame: pd.DataFrame, inquiry: Inquiry) -> Scored:
    names = [inquiry.settled[role] for role in ("score", "compare") if role in inquiry.settled]
    scores = pd.DataFrame({name: read_scores(frame[name], inquiry) for name in names}, frame.index)
    if len(unread := frame.index[np.isnan(scores.to_numpy(dtype=float)).any(axis=1)]):
        kind = f"{', '.join(map(repr, names))} 열에서 점수를 읽을 수 없는 행"
        frame, scores = without(frame, unread, kind, inquiry), scores.drop(index=unread)
    if "score" in inquiry.settled:
        ask_about_confidence(table, frame, free_columns(table, inquiry), scores[names[0]].to_numpy(), inquiry)
    return Scored(frame, scores)


def merge_copies(
    ids: pd.Series, facts: pd.DataFrame, inquiry: Inquiry, within: pd.Series | None = None
) -> tuple[pd.Index, pd.Index]:
    """The rows that only repeat an earlier one; and the rows of the first id, if any, whose `facts` disagree."""
    if not repeats(ids):
        return ids.index[:0], ids.index[:0]
    people = ids if within is None else ids + "\0" + within
    is_copy = pd.concat([people.to_frame(), facts], axis=1, ignore_index=True).duplicated() & (ids != "")
    rest = people[~is_copy & (ids != "")]
    if is_copy.any():
        inquiry.notes.append(f"'{ids.name}' 열의 ID와 내용이 앞과 같은 {is_copy.sum():,}행은 한 사람으로 세었습니다.")
    return ids.index[is_copy], rest.index[rest.isin(rest[rest.duplicated()].head(1))]
