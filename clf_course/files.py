"""Every file that the course writes is written whole or not at all."""

import errno
import hashlib
import os
import secrets
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

from helpers.errors import InputError

_CAUSES = {
    errno.ENOSPC: "디스크에 남은 공간이 없습니다. 공간을 비운 뒤 다시 해 주세요.",
    errno.EACCES: "쓸 권한이 없거나 다른 프로그램이 그 파일을 열고 있습니다. 파일을 닫거나 다른 폴더를 골라 주세요.",
    errno.EROFS: "읽기만 할 수 있는 폴더입니다. 다른 폴더를 골라 주세요.",
    errno.ENOENT: "저장할 폴더가 없습니다. 폴더를 먼저 만들어 주세요.",
    errno.ENOTDIR: "경로의 중간에 폴더가 아닌 파일이 있습니다. 경로를 확인해 주세요.",
    errno.EISDIR: "같은 이름의 폴더가 있습니다. 다른 이름을 써 주세요.",
    errno.EEXIST: "같은 이름의 파일이 이미 있습니다. 다른 이름을 써 주세요.",
    errno.ENAMETOOLONG: "이름이나 경로가 너무 깁니다. 더 짧게 적어 주세요.",
    errno.EFBIG: "파일이 이 디스크가 허용하는 크기를 넘습니다.",
}
_CAUSES |= {errno.EDQUOT: _CAUSES[errno.ENOSPC], errno.EPERM: _CAUSES[errno.EACCES]}


def cause(error: OSError) -> str:
    """Why a write failed and what to do, in Korean."""
    return _CAUSES.get(error.errno or 0, f"운영체제가 알려 준 원인: {error.strerror or error}")


@contextmanager
def saving(what: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError(f"{what} 저장하지 못했습니다. {cause(error)}") from None


def numbered(path: Path) -> Iterator[Path]:
    """Names to try in turn: report.html, report_2.html, report_3.html, ..."""
    yield path
    for number in count(2):
        yield path.with_stem(f"{path.stem}_{number}")


def sweep_drafts(folder: Path, own: str = "/") -> None:
    """A killed write leaves its draft, which may hold customers' ids. Another file's is left a minute to finish."""
    with suppress(OSError):
        for draft in folder.glob(f".{'[0-9a-f]' * 16}.tmp"):
            if draft.name.startswith(f".{own}") or draft.stat().st_mtime < time.time() - 60:
                draft.unlink()


def write_whole(path: Path, content: bytes, *, overwrite: bool = False) -> None:
    """Write beside `path`, then rename. Raises FileExistsError if it is there and may not be overwritten."""
    own = hashlib.sha256(os.fsencode(path.name)).hexdigest()[:8]
    sweep_drafts(path.parent, own)
    draft = path.with_name(f".{own}{secrets.token_hex(4)}.tmp")
    try:
        with draft.open("xb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        if not overwrite and path.exists():
            raise FileExistsError(errno.EEXIST, os.strerror(errno.EEXIST), str(path))
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
