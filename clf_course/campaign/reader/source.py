"""What may be read, and how much of it."""

import os
from pathlib import Path
from typing import NamedTuple, TypeAlias

import pandas as pd

from helpers.errors import InputError

MAX_BYTES = 200 * 10**6
MAX_CELLS = 50 * 10**6
HEAD_ROWS = 1_000  # the header is looked for this far down
WORKBOOKS = (".xlsx", ".xlsm", ".xls")
SUFFIXES = (".csv", ".tsv", ".txt", *WORKBOOKS)


class File(NamedTuple):
    name: str
    content: bytes


Source: TypeAlias = str | os.PathLike[str] | File | pd.DataFrame


def require_within(size: int, limit: int, what: str, unit: str) -> None:
    if size > limit:
        raise InputError(f"{what} 한도({limit:,}{unit})를 넘습니다. 필요한 열과 행만 새 파일에 옮겨 저장해 주세요.")


def load(source: object) -> File:
    if isinstance(source, File):
        require_within(len(source.content), MAX_BYTES, "파일 크기가", "바이트")
        return source
    if not isinstance(source, str | os.PathLike):
        raise InputError('읽을 파일을 "예측.csv"처럼 따옴표로 감싼 경로나 upload.file, DataFrame으로 알려 주세요.')
    path = Path(os.path.expanduser(str(source).strip(' "')))  # Windows copies a path with quotes around it
    try:
        if not path.is_file():
            raise InputError(f"'{source}' 파일을 찾을 수 없습니다. 노트북과 같은 폴더에 두고 확장자까지 적어 주세요.")
        require_within(path.stat().st_size, MAX_BYTES, "파일 크기가", "바이트")
        return File(path.name, path.read_bytes())
    except OSError as error:
        raise InputError(
            f"'{source}' 파일을 열 수 없습니다({error.strerror}). 엑셀에서 열었다면 닫아 주세요."
        ) from None
