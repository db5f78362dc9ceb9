"""From a folder of handed-in files to one record for each learner."""

import json
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from clf_course.tutor import record
from clf_course.tutor.record import Entry, Record, same_name

OUTPUT_STEM = "class_summary"
_LARGEST = 20_000_000  # bytes; a whole course makes about 50,000


def _text(place: Path) -> str:
    return unicodedata.normalize("NFC", place.as_posix().encode(errors="replace").decode())


def _places(folder: Path) -> Iterator[Path]:
    for path in sorted(folder.rglob("*")):
        place = path.relative_to(folder)
        hidden = any(part.startswith((".", "~$", "__MACOSX")) for part in place.parts)
        ours = place.name.startswith(OUTPUT_STEM) and place.suffix in (".html", ".xlsx")
        if path.is_file() and not hidden and not ours:
            yield place


def _read(path: Path) -> tuple[Record, str]:
    """The record in a file, and what was wrong with it."""
    try:
        found = record.parse(path.read_bytes()) if path.stat().st_size <= _LARGEST else Record()
    except OSError:
        return Record(), "열 수 없어 건너뛰었습니다."
    if found.newer:
        return found, f"더 새로운 판에서 쓴 {found.newer}줄을 건너뛰었습니다. 강의를 새 판으로 바꿔 주세요."
    if not found.entries and path.suffix.lower() == ".zip":
        return found, "압축 파일은 건너뜁니다. 먼저 풀어 주세요."
    if not found.entries:
        return found, "학습 기록이 아니거나 읽을 수 있는 답이 없어 건너뛰었습니다."
    return found, f"깨진 {found.damaged}줄을 건너뛰고 나머지는 읽었습니다." if found.damaged else ""


def _identity(entry: Entry) -> object:
    return entry.time, entry.item, json.dumps(entry.answer, sort_keys=True)


def _name_by_place(place: Path) -> str:
    """A file that still has the name that every learner's has is known by its folder."""
    unrenamed = place.name.startswith(Path(record.FILE_NAME).stem) and place.parent.name
    return _text(place.parent if unrenamed else place.with_suffix(""))


def _by_learner(records: dict[Path, Record]) -> dict[str, list[Entry]]:
    owners: dict[object, str] = {}
    names: dict[str, str] = {}
    merged: defaultdict[str, dict[object, Entry]] = defaultdict(dict)
    for place, found in sorted(records.items(), key=lambda pair: not pair[1].name):
        # A nameless file that begins as another in its folder does is an earlier or later copy of that one.
        beginning = place.parent, _identity(found.entries[0])
        name = unicodedata.normalize("NFC", found.name) or owners.get(beginning) or _name_by_place(place)
        owners.setdefault(beginning, name)
        names.setdefault(same_name(name), name)
        merged[same_name(name)] |= {_identity(entry): entry for entry in found.entries}
    return {names[key]: sorted(merged[key].values(), key=lambda entry: entry.time) for key in sorted(merged)}


def collect(folder: Path) -> tuple[dict[str, list[Entry]], list[str]]:
    """Each learner's answers by name, and a note on each file that was skipped in whole or in part."""
    records, notes = {}, []
    for place in _places(folder):
        found, trouble = _read(folder / place)
        if trouble:
            notes.append(f"{_text(place)}: {trouble}")
        if found.entries:
            records[place] = found
    return _by_learner(records), notes
