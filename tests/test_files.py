import errno
import os

import pytest

from clf_course.files import cause, write_whole


@pytest.mark.parametrize("failure", [OSError(errno.ENOSPC, "full"), KeyboardInterrupt()])
def test_a_failed_write_leaves_the_old_file_and_nothing_else(tmp_path, monkeypatch, failure):
    def fail(_):
        raise failure

    path = tmp_path / "report.html"
    write_whole(path, b"old")
    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises(type(failure)):
        write_whole(path, b"new", overwrite=True)
    assert [(file.name, file.read_bytes()) for file in tmp_path.iterdir()] == [("report.html", b"old")]


def test_overwrites_only_when_told(tmp_path):
    path = tmp_path / "list.xlsx"
    write_whole(path, b"first")
    with pytest.raises(FileExistsError) as refused:
        write_whole(path, b"second")
    assert path.read_bytes() == b"first" and "이미 있습니다" in cause(refused.value)
    write_whole(path, b"third", overwrite=True)
    assert path.read_bytes() == b"third"


def test_a_missing_folder_is_named(tmp_path):
    with pytest.raises(OSError) as refused:
        write_whole(tmp_path / "none" / "report.html", b"")
    assert "폴더가 없습니다" in cause(refused.value)


def test_the_draft_of_a_killed_write_goes_with_the_next_write(tmp_path):
    left, learners = tmp_path / f".{'0' * 16}.tmp", tmp_path / ".notes.tmp"
    for path in (left, learners):
        path.write_bytes(b"ids")
        os.utime(path, (0, 0))
    write_whole(tmp_path / "list.xlsx", b"new")
    assert sorted(path.name for path in tmp_path.iterdir()) == [".notes.tmp", "list.xlsx"]
