"""The records in a folder or a zip: as files of their own, inside notebooks, or zipped again."""

import io
import unicodedata
import zipfile
from collections.abc import Callable
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO, Any

import charset_normalizer

from clf_course.tutor.entries import Record, parse, stamped
from helpers.errors import InputError

from .assignment import written_report

OUTPUT_STEM = "class_summary"
LARGEST_FILE, LARGEST_ZIP, MOST_FILES = 50 * 10**6, 1_000 * 10**6, 5_000  # bytes, bytes unpacked, files in one zip
_UTF8_NAME = 0x800  # a zip entry's flag


class Submissions:
    def __init__(self, source: Path, pattern: str = "*") -> None:
        self.records: dict[PurePosixPath, Record] = {}
        self.reports: dict[PurePosixPath, str] = {}  # the sentences that a homework asks for
        self.faults: dict[PurePosixPath, str] = {}  # of each file whose answers may be missing
        self.others: list[PurePosixPath] = []  # files that are no record at all
        if not source.is_dir() and not (source.is_file() and source.suffix.lower() == ".zip"):
            remedy = "낸 파일들이 든 폴더나 zip 파일을 적어 주세요."
            raise InputError(f"'{source}' 폴더를 찾지 못했습니다. {remedy} 지금 위치: {Path.cwd()}")
        for path in filter(Path.is_file, sorted(source.rglob(pattern)) if source.is_dir() else [source]):
            place = PurePosixPath(_text(path.relative_to(source).as_posix()))
            self._add(place, path.stat().st_size, partial(path.open, "rb"))

    def notes(self) -> list[str]:
        return [f"{place}: {fault}" if place.name else fault for place, fault in self.faults.items()]

    def _add_record(self, place: PurePosixPath, content: bytes) -> None:
        is_notebook = place.suffix.lower() == ".ipynb"
        found = parse(stamped(content) if is_notebook else content)
        if found.newer:
            self.faults[place] = f"더 새로운 판에서 쓴 {found.newer}줄을 건너뛰었습니다. 강의를 새 판으로 바꿔 주세요."
        elif not found.entries and is_notebook:
            self.faults[place] = "노트북에 든 답이 없습니다. 답한 뒤 출력을 지우지 않고 저장한 노트북이어야 합니다."
        elif not found.entries and b"clf_record" not in content and place.suffix != ".jsonl":
            self.others.append(place)
        elif not found.entries:
            self.faults[place] = "읽을 수 있는 답이 없어 건너뛰었습니다."
        elif found.damaged:
            self.faults[place] = f"깨진 {found.damaged}줄을 건너뛰고 나머지는 읽었습니다."
        if found.entries:
            self.records[place] = found
            self.reports[place] = written_report(content) if is_notebook and found.homework else ""

    def _add_zip(self, place: PurePosixPath, archive: zipfile.ZipFile, depth: int) -> None:
        """Nothing is unpacked to disk. An LMS's zip may hold a learner's own, and no deeper."""
        members = [member for member in archive.infolist() if not member.is_dir()]
        unpacked = sum(member.file_size for member in members if member.file_size <= LARGEST_FILE)
        if depth > 1 or len(members) > MOST_FILES or unpacked > LARGEST_ZIP:
            self.faults[place] = f"한도(파일 {MOST_FILES:,}개, 풀어서 1GB, 압축 속의 압축 한 겹)를 넘어 건너뛰었습니다."
            return
        for member in members:
            inner = place / _text(_name_of(member)).replace("\\", "/").lstrip("/")
            self._add(inner, member.file_size, partial(archive.open, member), depth + 1)

    def _add(self, place: PurePosixPath, size: int, opener: Callable[[], IO[Any]], depth: int = 0) -> None:
        if _is_hidden_or_ours(place):
            return
        is_zip = place.suffix.lower() == ".zip" or not place.name  # the zip that was given has no place
        if size > LARGEST_FILE and (depth or not is_zip):
            self.faults[place] = f"{LARGEST_FILE // 10**6}MB를 넘어 건너뛰었습니다."
            return
        try:
            with opener() as file:
                if is_zip:  # one inside another is slow to seek in
                    self._add_zip(place, zipfile.ZipFile(io.BytesIO(file.read()) if depth else file), depth)
                else:
                    self._add_record(place, file.read())
        except Exception:  # zipfile alone raises five kinds, for damage and for a password
            self.faults[place] = "열 수 없거나, 손상되었거나, 암호가 걸려 있어 건너뛰었습니다."


def _text(name: str) -> str:
    return unicodedata.normalize("NFC", name.encode(errors="replace").decode())


def _name_of(member: zipfile.ZipInfo) -> str:
    """Korean Windows writes names in cp949 and macOS in UTF-8, and neither says so."""
    if member.flag_bits & _UTF8_NAME or member.filename.isascii():
        return member.filename
    raw = member.orig_filename.encode("cp437")
    readings = charset_normalizer.from_bytes(raw, cp_isolation=["utf_8", "cp949"], threshold=1.0)
    return str(readings.best() or member.filename)


def _is_hidden_or_ours(place: PurePosixPath) -> bool:
    is_hidden = any(part.startswith((".", "~$", "__MACOSX")) for part in place.parts)
    return is_hidden or (place.name.startswith(OUTPUT_STEM) and place.suffix in (".html", ".xlsx"))
