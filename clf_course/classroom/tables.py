"""An instructor's tables, read as the campaign tools read theirs."""

from collections.abc import Sequence

from clf_course.campaign.reader.questions import Inquiry, UnclearInputError
from clf_course.campaign.reader.source import Source
from clf_course.campaign.reader.table import Table, read_table
from helpers.errors import InputError


def plain_table(source: Source, known: Sequence[str] = ()) -> Table:
    """A command has no options for a sheet or a filter, so such a file is to be mended. `known` are its headers."""
    inquiry = Inquiry("")
    try:
        table = read_table(source, inquiry, known)
        inquiry.require_answers()
    except UnclearInputError as error:
        doubts = " ".join(question.doubt for question in error.questions)
        raise InputError(f"{doubts} 쓸 시트와 행만 남긴 파일을 넣어 주세요.") from None
    return table
