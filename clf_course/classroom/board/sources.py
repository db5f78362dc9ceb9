"""Where a board's answers come from: the sheet, or a folder of records."""

from pathlib import Path, PurePosixPath

from clf_course.classroom.learners import learners_of
from clf_course.classroom.submissions import Submissions, files_in
from clf_course.tutor.entries import Record, parse, same_name

from .wire import post


class SheetSource:
    def __init__(self, address: str, key: str) -> None:
        self._address, self._key = address, key
        self._rows_read, self._seen = 0, set[str]()
        self._records: dict[str, Record] = {}

    def records(self) -> dict[str, Record]:
        answer = post(self._address, {"key": self._key, "from": self._rows_read})
        if answer["last"] < self._rows_read:  # the instructor has cleared the sheet
            self._rows_read, self._seen, self._records = 0, set(), {}
            return self.records()
        self._rows_read = answer["last"]
        for line_id, name, line in (map(str, row) for row in answer["rows"]):
            if line_id and line_id not in self._seen:
                self._seen.add(line_id)
                parse(line.encode(errors="replace"), self._records.setdefault(same_name(name), Record(name=name)))
        return {record.name: record for record in self._records.values()}


class FolderSource:
    """A file is read again only when it has changed."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._read: dict[Path, tuple[object, dict[PurePosixPath, Record]]] = {}

    def records(self) -> dict[str, Record]:
        files: dict[PurePosixPath, Record] = {}
        for path, place in files_in(self._folder, "*.jsonl"):
            version = path.stat().st_mtime_ns, path.stat().st_size
            if path not in self._read or self._read[path][0] != version:
                found = Submissions()
                found.add_file(path, place)
                self._read[path] = version, found.records
            files |= self._read[path][1]
        records: dict[str, Record] = {}
        for learner in learners_of(files, []):
            name = f"{learner.name} ({learner.places[0]})" if learner.name in records else learner.name
            records[name] = Record(name, learner.entries)
        return records
