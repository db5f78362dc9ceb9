"""The learner's folder, through the command."""

import errno
import json
import os
import shutil
import subprocess
import sys
from datetime import date
from pathlib import Path
from types import SimpleNamespace

import pytest
from nbformat import v4

from clf_course.launch import command, copies, main
from tools.lessons import ROOT, lesson_paths, read, write

NAME = "03_lesson.ipynb"
NEW, OLD = "03_lesson_new_2026-03-02.ipynb", "03_lesson_old_2026-03-02.ipynb"


class Course:
    """A course of one lesson and one page of docs, whose author can publish a new edition."""

    def __init__(self, root, monkeypatch, capsys):
        self.root, self.folder, self.servers = root, root / "mine", {}
        self.copy, self.day = self.folder / NAME, date(2026, 3, 2)
        self._patch, self._capsys = monkeypatch.setattr, capsys
        (root / "notebooks").mkdir()
        (root / "docs").mkdir()
        for module in (command, copies):
            self._patch(module, "ROOT", root)
            self._patch(module, "lesson_files", lambda: [root / "notebooks" / NAME])
        self._patch(copies, "DATA", root / "data")
        self._patch(copies, "date", SimpleNamespace(today=lambda: self.day))
        self._patch(command, "servers_above", lambda _: self.servers)
        self.publish("첫 판")

    def publish(self, text):
        code = v4.new_code_cell("answer = None", metadata={"tags": ["exercise"], "clf": {"slide": {"title": "답"}}})
        code.outputs = [v4.new_output("stream", text="42")]
        cells = [v4.new_markdown_cell(text), code, v4.new_markdown_cell("[용어집](../docs/glossary.md)")]
        write(v4.new_notebook(cells=cells), self.root / "notebooks" / NAME)
        (self.root / "docs/glossary.md").write_text(f"{text} [03](../notebooks/{NAME})", encoding="utf-8")

    def start(self, *words):
        self._patch(sys, "argv", ["clf-course", *(words or [str(self.folder)]), "--no-launch"])
        main()
        return self._capsys.readouterr().out

    def change(self, how):
        notebook = read(self.copy)
        how(notebook)
        write(notebook, self.copy)
        return self.copy.read_bytes()

    def files(self):
        return {path.name: path.read_bytes() for path in self.folder.iterdir() if path.is_file()}


@pytest.fixture
def course(tmp_path, monkeypatch, capsys):
    made = Course(tmp_path, monkeypatch, capsys)
    made.start()
    return made


def answer(notebook):
    notebook.cells[1].source = "answer = 3"


def run_through(notebook):
    notebook.cells[1].update(outputs=[v4.new_output("stream", text="ran")], execution_count=1)
    notebook.cells[1].metadata["trusted"] = True
    notebook.metadata["language_info"] = {"name": "python", "version": "3.14"}
    notebook.cells.append(v4.new_code_cell(""))


def test_copying_the_real_course_strips_outputs_and_never_overwrites(tmp_path):
    folder, first, second = tmp_path / "내 폴더", *lesson_paths()[:2]
    start = [sys.executable, "-m", "clf_course.launch", folder, "--no-launch"]
    at_once = [subprocess.Popen(start) for _ in range(2)]
    assert [process.wait() for process in at_once] == [0, 0]
    given = {path.name for path in [*lesson_paths(), *copies.DATA.glob("*.csv")]}
    assert {path.name for path in folder.iterdir()} == {*given, "docs", "helpers", copies.STATE}
    (folder / first.name).write_text("my work", encoding="ascii")
    (folder / second.name).unlink()
    copies.Folder(folder).update(in_use=False)
    assert (folder / first.name).read_text(encoding="ascii") == "my work"
    cells = read(folder / second.name).cells
    assert [cell.source for cell in cells] == [cell.source.replace("../docs/", "docs/") for cell in read(second).cells]
    assert not any(cell.get("outputs") for cell in cells)
    assert {"troubleshooting.md", "glossary.md"} <= {path.name for path in (folder / "docs").iterdir()}
    assert "](../03_precision_recall.ipynb#cell-id=" in (folder / "docs/glossary.md").read_text(encoding="utf-8")


def test_a_copy_keeps_tags_drops_authors_notes_and_links_inside_the_folder(course):
    _, code, links = read(course.copy).cells
    assert (code.metadata, code.outputs) == ({"tags": ["exercise"]}, [])
    assert links.source == "[용어집](docs/glossary.md)"
    assert (course.folder / "docs/glossary.md").read_text(encoding="utf-8").endswith(f"(../{NAME})")


@pytest.mark.parametrize("how", [answer, run_through])
def test_without_a_new_edition_nothing_changes(course, how):
    before = course.change(how)
    assert "새" not in course.start().replace(str(course.folder), "")
    assert course.files() == {NAME: before}


def test_a_copy_that_was_only_run_is_brought_up_to_date(course):
    course.change(run_through)
    course.publish("둘째 판")
    assert "03강은 고치신 데가 없어 새 판으로" in course.start()
    assert list(course.files()) == [NAME]
    assert read(course.copy).cells[0].source == "둘째 판"


@pytest.mark.parametrize(
    "how",
    [
        answer,
        lambda notebook: notebook.cells.pop(0),
        lambda notebook: notebook.cells.append(v4.new_markdown_cell("내 메모")),
        lambda notebook: notebook.metadata.pop("clf"),
        lambda notebook: notebook.metadata["clf"].update(format=2),
    ],
    ids=["answered", "cell deleted", "note added", "first release", "later format"],
)
def test_any_other_copy_stays_and_each_new_edition_is_put_beside_it_once(course, how):
    before = course.change(how)
    course.publish("둘째 판")
    assert NEW in course.start()
    assert read(course.folder / NEW).cells[0].source == "둘째 판"
    assert NEW not in course.start()
    course.publish("셋째 판")
    course.start()
    second = course.folder / NEW.replace(".ipynb", "_2.ipynb")
    assert read(second).cells[0].source == "셋째 판"
    second.unlink()
    course.start()
    assert sorted(course.files()) == [NAME, NEW]
    assert course.copy.read_bytes() == before


def test_an_edition_is_not_offered_again_on_a_later_day_and_the_next_bears_its_own_date(course):
    course.change(answer)
    course.publish("둘째 판")
    course.start()
    course.day = date(2027, 1, 1)
    course.start()
    assert sorted(course.files()) == [NAME, NEW]
    course.publish("셋째 판")
    course.start()
    assert sorted(course.files()) == [NAME, NEW, "03_lesson_new_2027-01-01.ipynb"]


def test_a_folder_stored_in_format_1_keeps_its_meaning(course):
    sample = Path(__file__).with_name("format1")
    shutil.copy(sample / "unedited.json", course.copy)
    shutil.copy(sample / "given.json", course.folder / copies.STATE)
    course.publish("둘째 판")
    course.start()
    assert read(course.copy).cells[0].source == "둘째 판"
    shutil.copy(sample / "unedited.json", course.copy)
    before = course.change(answer)
    course.start()  # given.json says that this edition has been offered
    assert course.files() == {NAME: before}


def test_a_copy_is_not_swapped_under_a_running_server(course):
    before = course.files()
    course.publish("둘째 판")
    course.servers[course.root] = {}
    assert "끈 뒤" in course.start()
    assert course.files() == before
    course.servers.clear()
    course.start()
    assert read(course.copy).cells[0].source == "둘째 판"


def test_an_empty_copy_is_repaired_and_a_torn_one_gets_a_whole_one_beside_it(course):
    whole = course.copy.read_bytes()
    course.copy.write_bytes(b"")
    course.start()
    assert course.files() == {NAME: whole}
    course.copy.write_bytes(whole[:100])
    (course.folder / copies.STATE / "given.json").write_bytes(b"{")
    course.start()
    assert course.files() == {NAME: whole[:100], NEW: whole}


def test_docs_follow_the_course_until_the_learner_writes_in_them(course):
    page = course.folder / "docs/glossary.md"
    course.publish("둘째 판")
    course.start()
    assert "둘째 판" in page.read_text(encoding="utf-8")
    page.write_bytes(b"my notes")
    course.publish("셋째 판")
    course.start()
    assert page.read_bytes() == b"my notes"


@pytest.mark.parametrize("typed", ["03", "3", "03강", NAME])
def test_reset_gives_a_clean_lesson_and_keeps_every_old_one(course, typed):
    clean, first = course.copy.read_bytes(), course.change(answer)
    assert OLD in course.start(str(course.folder), "--reset", typed)
    second = course.change(run_through)
    course.start("--reset", typed, str(course.folder))
    assert course.files() == {NAME: clean, OLD: first, OLD.replace(".ipynb", "_2.ipynb"): second}


@pytest.mark.parametrize("words", [["--reset"], ["--reset", "99"], ["--reset", "03", "04"]], ids=" ".join)
def test_a_wrong_reset_is_explained_and_changes_nothing(course, words):
    before = course.change(answer)
    with pytest.raises(SystemExit, match="--reset.*번호"):
        course.start(str(course.folder), *words)
    assert course.files() == {NAME: before}


def test_reset_without_a_number_does_not_take_lesson_00(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "argv", ["clf-course", str(tmp_path), "--reset", "--no-launch"])
    with pytest.raises(SystemExit, match="--reset.*번호"):
        main()
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    ("failure", "said"), [(OSError(errno.ENOSPC, "full"), "남은 공간"), (KeyboardInterrupt(), "다시 실행")]
)
@pytest.mark.parametrize("words", [[], ["--reset", "03"]], ids=["update", "reset"])
def test_a_failed_write_names_its_cause_and_leaves_the_old_file(course, monkeypatch, failure, said, words):
    def fail(_):
        raise failure

    before = course.files()
    course.publish("둘째 판")
    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises(SystemExit, match=said):
        course.start(str(course.folder), *words)
    assert course.files() == before


def test_the_originals_are_never_written_to(course):
    originals = course.root / "notebooks"
    before = (originals / NAME).read_bytes()
    course.start(str(originals))
    with pytest.raises(SystemExit, match="원본"):
        course.start(str(originals), "--reset", "03")
    assert {path.name: path.read_bytes() for path in originals.iterdir()} == {NAME: before}


def test_a_new_notebook_reaches_the_data_and_the_learners_own_file_of_that_name_is_kept(tmp_path):
    (tmp_path / copies.STATE).mkdir()
    (tmp_path / "orders.csv").write_bytes(b"mine")
    copies.Folder(tmp_path).update(in_use=False)
    assert (tmp_path / "orders.csv").read_bytes() == b"mine"
    assert "def threshold_table" in (tmp_path / "helpers/metrics.py").read_text(encoding="utf-8")
    code = "import pandas as pd, helpers; assert pd.read_csv('repurchase.csv').equals(helpers.load_repurchase())"
    subprocess.run([sys.executable, "-c", code], cwd=tmp_path, check=True)


def test_every_docs_link_of_a_lesson_opens_in_a_copy():
    text = json.dumps(list(map(copies.learners_copy, lesson_paths())))
    assert "](../" not in text
    pages = {link.split(")")[0].split("#")[0] for link in text.split("](docs/")[1:]}
    assert pages <= {path.name for path in (ROOT / "docs").glob("*.md")}
