import shutil
import sys
import threading
from base64 import b64decode
from pathlib import Path
from types import SimpleNamespace

import pytest
from boxes import Cell

from clf_course.questions import bank
from clf_course.questions.kinds import Prediction, Task
from clf_course.tutor import keeping, record, standing
from clf_course.tutor.history import replay
from helpers import ask, check, class_summary, frontend, progress
from tools.lessons import lesson_paths, read

FILE = Path(record.FILE_NAME)


def recorded():
    return [entry.answer for entry in record.read().entries]


def test_a_version_1_record_still_means_what_it_did(tmp_path):
    shutil.copy(Path(__file__).with_name("record_v1.jsonl"), FILE)
    mine = record.read()
    history = replay(mine.entries)
    assert (mine.name, mine.damaged, history.unknown) == ("김하나", 0, 0)
    statuses = [[verdict.status.name for verdict in tries.verdicts] for tries in history.tries.values()]
    assert statuses == [["BLANK"], *[["WRONG", "RIGHT"]] * 3, ["RIGHT"], ["RIGHT"], ["RIGHT"], ["WRONG"]]
    assert class_summary(tmp_path).table.loc[0, "퀴즈 1주차"] == 1


def test_running_all_again_adds_nothing():
    def run_all():
        check("01-1", 0.6)
        check("01-1", 0.9)
        check("01-2", ...)
        check("01-3", lambda y: y[y > 5].mean())
        Cell(ask, "01-1"), Cell(progress)
        return FILE.read_bytes()

    run_all()
    Cell(ask, "01-1").type("0.1").click("확인")
    assert FILE.read_bytes() == run_all() and len(recorded()) == 4


def test_a_return_to_the_right_answer_is_the_last_answer():
    for answer in (0.9, 0.6, 0.9, 0.9):
        check("01-1", answer)
    assert recorded() == [[0.9], [0.6], [0.9]]


@pytest.mark.parametrize(
    "line",
    [
        '{"clf_record": 1, "time": "20',
        '{"clf_record": 1, "name": "김'.encode()[:-1],
        "[1]",
        '{"clf_record": 2, "anything": []}',
        '{"clf_record": 1, "time": "2026-03-02T01:00:00Z", "question": "01-1", "answer": {"a": 1}}',
        '{"clf_record": 1, "time": "2026-03-02T01:00:00Z", "generator": "gone", "seed": 1, "answer": "A"}',
    ],
)
def test_a_bad_line_costs_only_itself_and_is_kept(line):
    line = line if isinstance(line, bytes) else line.encode()
    FILE.write_bytes(line)
    assert "[정답]" in Cell(ask, "01-1").type("90%").click("확인")
    assert recorded()[-1] == ["90%"] and FILE.read_bytes().startswith(line + b"\n")
    assert "읽지 못한 1줄" in Cell(progress).saved


def test_a_record_that_cannot_be_written_stops_nothing_and_is_saved_later(capsys):
    FILE.mkdir()
    check("01-1", 0.9)
    printed = capsys.readouterr().out
    assert printed.startswith("[정답]") and "저장하지 못했습니다" in printed
    assert "| 1/" in Cell(progress).saved
    FILE.rmdir()
    check("01-2", 0.97)
    assert [entry.answer for entry in record.parse(FILE.read_bytes()).entries] == [[0.9], [0.97]]


def test_progress_says_what_to_look_at_again_and_where_to_go_on():
    assert "아직 기록된 답이 없습니다" in Cell(progress).saved
    for key, question in bank.questions(1).items():
        if isinstance(question, Task):
            record.add(record.Item(key), {"finding": "right"})
        elif not isinstance(question, Prediction) and not question.optional:
            check(key, question.answer)
    shown = Cell(progress).saved
    assert "마침" in shown and "다시 볼 것" not in shown and "**이어서 할 곳:** [02" in shown
    check("03-1", 50 / 80)
    shown, question = Cell(progress).saved, bank.question("03-1")
    section = bank.topics()[question.topic].section
    (taught,) = (cell for cell in read(lesson_paths(["03"])[0]).cells if f"# {section}" in cell.source)
    assert "하는 중" in shown and question.mistakes[50 / 80] in shown
    assert f"03_precision_recall.ipynb#cell-id={taught.id})" in shown
    assert "의 문제 03-" in shown


def test_progress_names_the_mistake_of_a_learner_who_was_right_at_first():
    question = bank.question("00-1")
    mistake, message = next(iter(question.mistakes.items()))
    check("00-1", question.answer)
    check("00-1", mistake)
    assert f"(아직 못 맞힘): {message}" in Cell(progress).saved


def test_progress_counts_an_answer_given_while_it_is_being_shown(monkeypatch):
    check("01-1", 0.9)
    click, versions = threading.Thread(target=record.add, args=(record.Item("01-4"), "C")), []

    def display(report, **_):
        versions.append(report.text)
        click.start()
        click.join(0.3)
        return SimpleNamespace(update=lambda newer: versions.append(newer.text))

    monkeypatch.setattr(standing, "display", display)
    progress()
    click.join()
    assert "하는 중 | 1/" in versions[0] and "하는 중 | 2/" in versions[-1]


def test_the_file_to_hand_in_is_the_record_and_a_name():
    check("01-1", 0.9)
    before, cell = FILE.read_bytes(), Cell(progress)
    assert "이름을 적어" in cell.click("제출할")
    cell.type('3반/김 "하나"').click("제출할")
    (saved,) = Path().glob("record_3반_김_하나_*.jsonl")
    assert b64decode(cell.html.split("base64,")[1].split('"')[0]) == saved.read_bytes()
    assert saved.read_bytes().startswith(before) and record.parse(saved.read_bytes()).name == '3반/김 "하나"'
    check("01-2", 0.97)
    assert "base64" not in cell.html and "다시 만드세요" in cell.text


def test_colab_warns_and_downloads_in_its_own_way(monkeypatch):
    downloads = []
    monkeypatch.setitem(sys.modules, "google.colab", SimpleNamespace())
    monkeypatch.setitem(sys.modules, "google.colab.files", SimpleNamespace(download=downloads.append))
    check("01-1", 0.6)
    cell = Cell(progress)
    assert "런타임이 끝나면" in cell.text and ".ipynb" not in cell.saved
    cell.type("김하나").click("제출할")
    assert [record.parse(Path(name).read_bytes()).name for name in downloads] == ["김하나"]


def test_a_colab_copy_shows_progress_in_jupyter_too(monkeypatch):
    monkeypatch.setattr(bank, "lesson_files", list)
    monkeypatch.setattr(bank, "notebook", bank.notebook.__wrapped__)
    check("03-1", 50 / 80)
    shown = Cell(progress).saved
    assert "| 03강 | 하는 중 |" in shown and "다시 볼 것" in shown and "](" not in shown


def test_a_question_belongs_to_the_lesson_that_asks_it():
    check("10-5", "B")
    assert "**이어서 할 곳:** [14" in Cell(progress).saved


def test_every_weak_topic_is_shown():
    wrong = {key: question for key, question in bank.questions(14).items() if key.startswith("10-")}
    for key, question in wrong.items():
        check(key, next(letter for letter in question.options if letter != question.answer))
    topics = {bank.topics()[question.topic].name for question in wrong.values()}
    assert len(topics) > 6 and Cell(progress).saved.count("(아직 못 맞힘)") == len(topics)


def test_the_record_stays_where_the_kernel_started(tmp_path, monkeypatch):
    monkeypatch.setattr(record, "get_ipython", lambda: SimpleNamespace(starting_dir=str(tmp_path)))
    check("01-1", 0.9)
    (tmp_path / "자료").mkdir()
    monkeypatch.chdir(tmp_path / "자료")
    check("01-2", 0.97)
    assert len(record.read().entries) == 2 and not FILE.exists()


@pytest.mark.parametrize("damage", ["locked", "utf-16"])
def test_an_unreadable_record_is_neither_empty_nor_handed_in(damage):
    check("01-1", 0.9)
    if damage == "locked":
        FILE.unlink(), FILE.mkdir()
    else:
        FILE.write_text(FILE.read_text("utf-8"), "utf-16")
    cell = Cell(progress)
    assert "아직 기록된 답이 없습니다" not in cell.saved + cell.type("김하나").click("제출할")
    assert "[확인 필요]" in cell.text and not list(Path().glob("record_*"))


@pytest.fixture
def colab(tmp_path, monkeypatch):
    """Call it for a new runtime, whose Drive is mounted only when asked, and only if allowed."""
    cloud = tmp_path / "cloud"
    cloud.mkdir()

    def runtime(name, allowed=True):
        def mount(place):
            if not allowed:
                raise RuntimeError("credential propagation was unsuccessful")
            Path(place).mkdir()
            Path(place, "MyDrive").symlink_to(cloud)

        (tmp_path / name).mkdir()
        monkeypatch.chdir(tmp_path / name)
        monkeypatch.setattr(frontend, "DRIVE", tmp_path / name / "drive")
        monkeypatch.setattr(keeping, "_offered", [])
        monkeypatch.setitem(sys.modules, "google.colab", SimpleNamespace())
        monkeypatch.setitem(sys.modules, "google.colab.drive", SimpleNamespace(mount=mount))

    return runtime


def test_on_drive_the_record_spans_lessons_and_runtimes(colab):
    colab("월요일")
    first = Cell(ask, "01-1")
    first.type("90%").click("확인")
    assert "Drive" not in Cell(ask, "01-2").text, "it is offered once"
    assert "폴더에도 쌓입니다" in first.click("Drive")
    check("03-1", 0.625)
    colab("화요일")
    check("02-1", (4, 3, 1, 2))
    Cell(progress).click("Drive")
    assert recorded() == [["90%"], [0.625], [4, 3, 1, 2]] and "다시 볼 것" in Cell(progress).saved
    colab("수요일", allowed=False)
    assert "그대로 공부하셔도" in Cell(progress).click("Drive")
    assert "[정답]" in Cell(ask, "01-1").type("90%").click("확인") and recorded() == [["90%"]]
