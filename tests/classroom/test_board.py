import json
import shutil
import subprocess
import sys
import threading
import time
import urllib.error
import urllib.request
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from functools import partial
from pathlib import Path

import ipywidgets as widgets
import pytest
from boxes import Cell

from clf_course.classroom.board import joining, sheet
from clf_course.classroom.board.page import Board, BoardServer, ago, read_folder
from clf_course.classroom.learners import Learner
from clf_course.questions import bank, ranges
from clf_course.questions.kinds import Number
from clf_course.tutor import checking, record
from clf_course.tutor.entries import Item, as_line, parse
from helpers import InputError, check, join_class
from tools.lessons import ROOT

needs_node = pytest.mark.skipif(not shutil.which("node"), reason="needs node")


@contextmanager
def apps_script(fail_every=0):
    script = ROOT / "clf_course/classroom/board/Code.gs"
    command = ["node", Path(__file__).with_name("apps_script.js"), script, str(fail_every)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as node:
        try:
            port, key = node.stdout.readline().split()
            yield f"http://127.0.0.1:{port}/exec", key
        finally:
            joining._leave()
            node.kill()


def get(address):
    with urllib.request.urlopen(address) as response:
        return response.read().decode()


def inspect(address):
    return json.loads(get(address.replace("exec", "inspect")))


def until(holds):
    for _ in range(1_200):
        if holds():
            return
        time.sleep(0.05)
    pytest.fail("It never happened.")


def by_name(learners):
    return {learner.name: learner for learner in learners}


def learner(name, *lines):
    return Learner(name, {Path(name): parse(b"".join(lines))})


@contextmanager
def served(source):
    with BoardServer(source) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()


@needs_node
def test_35_learners_at_once_are_each_counted_once_through_throttling_and_lost_answers(monkeypatch):
    monkeypatch.setattr(sheet, "FIRST_WAIT", 0.05)
    with apps_script(fail_every=4) as (address, key):
        senders = [sheet.Sender(address, f"학습자{number}", f"mark{number}") for number in range(35)]
        for answer in (0.625, 0.25):
            for number, sender in enumerate(senders):
                sender.send(as_line(question="03-1", answer=[answer if number >= 5 else 0.625]))
        until(lambda: not any(sender.waiting for sender in senders))
        for sender in senders:
            sender.has_left.set()
        seen, source = inspect(address), partial(sheet.read_sheet, address, key, [])
        assert seen["throttled"] and seen["failed"] and len(seen["rows"]) == len({row[0] for row in seen["rows"]})
        try:
            records = source()
        except sheet.NoAnswerError:  # every fourth
            records = source()
    assert len(records) == 35 and all(len(by_name(records)[f"학습자{number}"].entries) == 2 for number in range(5, 35))
    shown = Board(records, datetime.now(UTC) + timedelta(minutes=4))
    assert shown.stuck_on == [("03-1", 5)] and sum(row.solved for row in shown.rows) == 30
    assert [(words, people) for (_, words), people in shown.mistakes] == [(bank.question("03-1").mistakes[0.625], 35)]


@needs_node
def test_only_what_the_learner_is_told_of_is_sent_and_only_while_joined():
    with apps_script() as (address, key):
        check("01-1", 0.9)
        box = Cell(join_class, address)
        check("01-2", 0.97)
        assert not inspect(address)["requests"] and "보내지 않습니다" in box.text
        box.type("=1+1<i>님</i>").click("참여하기")
        record.add(Item("03-1"), [0.25], "check", code="secret = 1")
        until(lambda: len(inspect(address)["rows"]) == 2)
        box.click("그만")
        assert not checking.told_of_errors
        seen = inspect(address)
        assert not seen["formulas"] and {row[1] for row in seen["rows"]} == {"=1+1<i>님</i>"}
        assert "03-1" in str(seen) and "secret" not in str(seen) and "01-" not in str(seen["rows"][1][2][50:])
        with served(partial(sheet.read_sheet, address, key, [])) as server:
            assert "=1+1&lt;i&gt;님" in get(server.url) and "님" not in get(server.url + "shared")


@needs_node
def test_what_waited_at_a_restart_is_sent_from_the_record_and_a_fuller_name_keeps_its_row(monkeypatch):
    def no_answer(*_):
        raise sheet.NoAnswerError("닿지 못했습니다.")

    with apps_script() as (address, key):
        assert "작동하고 있습니다" in get(address)
        box = Cell(join_class, address, "김하나")
        assert "보내고 있습니다" in box.text
        check("01-1", 0.6)
        until(lambda: len(inspect(address)["rows"]) == 2)
        with monkeypatch.context() as offline:
            offline.setattr(sheet, "post", no_answer)
            check("01-1", 0.9)
            until(lambda: joining._joined[0].problem)
            assert "닿지 못했습니다" in box.click("상태 보기")
            joining._leave()  # as a restart does
        Cell(join_class, address, "김하나 2026").click("그만")
        check("01-2", 0.97)
        Cell(join_class, address, "김하나 2026")
        until(lambda: not joining._joined[0].waiting)
        records = sheet.read_sheet(address, key, [])
    assert {name: [entry.answer for entry in it.entries] for name, it in by_name(records).items()} == {
        "김하나 2026": [[0.6], [0.9]]
    }


def test_the_status_line_is_never_changed_from_a_thread(monkeypatch):
    release, changers = threading.Event(), []
    monkeypatch.setattr(sheet, "post", lambda *_: release.wait())
    monkeypatch.setattr(joining, "PATIENCE", 0)
    box = Cell(join_class, "http://127.0.0.1/never-called", "가")
    box.all(widgets.HTML)[-1].observe(lambda _: changers.append(threading.current_thread()), "value")
    release.set()
    until(lambda: not joining._joined[0].waiting)
    assert "보내고 있습니다" in box.click("상태 보기") and changers == [threading.current_thread()]
    joining._leave()


def test_rows_of_the_first_format_are_read(monkeypatch):
    rows = [["0123456789abcdef", "김하나", as_line(question="01-1", answer=[0.9]).decode()]]
    rows.append(["123456789abcdef0", "김 하나", as_line(question="01-2", answer=[0.97]).decode()])
    monkeypatch.setattr(sheet, "post", lambda *_: {"last": 2, "rows": rows})
    assert [(name, len(it.entries)) for name, it in by_name(sheet.read_sheet("", "", [])).items()] == [("김하나", 2)]


def test_only_new_rows_are_fetched_and_a_cleared_sheet_is_read_afresh(monkeypatch):
    rows = [[f"{name}-1", name, as_line(question="01-1", answer=[0.9]).decode()] for name in "가나"]
    monkeypatch.setattr(sheet, "post", lambda _, asked: {"last": len(rows), "rows": rows[asked["from"] :]})
    source = partial(sheet.read_sheet, "", "", [])
    assert list(by_name(source())) == list(by_name(source())) == ["가", "나"]
    del rows[0]
    assert list(by_name(source())) == ["나"]


def test_the_shared_view_holds_nothing_that_a_learner_typed():
    check("03-2", lambda y, score, threshold: my_secret)  # noqa: F821
    record.store().append(as_line(question="03-1", answer=["1,5"]) + as_line(broke="my_secret") * 2)
    shown = Board([learner("가", record.store().content())], datetime.now(UTC))
    assert shown.mistakes == [] and "my_secret" not in str(shown.stuck_on)


@needs_node
@pytest.mark.parametrize("key", ["", "guess", None])
def test_reading_needs_the_key(key):
    with apps_script() as (address, _), pytest.raises(InputError, match="열쇠가 맞지"):
        sheet.read_sheet(address, key, [])


def test_marking_goes_on_while_the_sheet_never_answers(monkeypatch):
    release = threading.Event()
    monkeypatch.setattr(sheet, "post", lambda *_: release.wait())
    monkeypatch.setattr(joining, "PATIENCE", 0)
    Cell(join_class, "http://127.0.0.1/never-called", "가")
    check("01-1", 0.9)
    assert len(record.read().entries) == 1 and len(joining._joined[0].waiting) == 2
    joining._leave()
    release.set()


@pytest.mark.parametrize("address", ["", "script.google.com/x", "http://school.invalid/exec", 3])
def test_an_address_that_is_not_https_is_refused(address):
    with pytest.raises(InputError, match="https://"):
        sheet.as_address(address)


def test_a_folder_is_watched_and_the_page_is_only_for_its_address(tmp_path):
    (tmp_path / "kim").mkdir()
    path, source = tmp_path / "kim" / record.FILE_NAME, partial(read_folder, tmp_path)
    path.write_bytes(as_line(question="03-1", answer=[0.625]))
    assert len(by_name(source())["kim"].entries) == 1
    key, prediction = next((key, it) for key, it in bank.questions(1).items() if "-p" in key and it.options)
    path.write_bytes(path.read_bytes() + as_line(question=key, answer="A"))
    with served(source) as server:
        assert server.server_address[0] == "127.0.0.1"
        assert "kim" in get(server.url) and "kim" not in (shared := get(server.url + "shared"))
        assert f"<b>{key}</b> (1명)" in shared and shared.count('class="bar"') == len(prediction.options)
        with pytest.raises(urllib.error.HTTPError, match="404"):
            get(f"http://127.0.0.1:{server.server_port}/")


@pytest.mark.parametrize("name", [" ", "가" * 41, ...])
def test_without_a_usable_name_nobody_joins(name):
    assert "내 이름을" in Cell(join_class, "http://127.0.0.1/never-called", name).text and not joining._joined


def test_the_command_serves_a_folder(tmp_path):
    (tmp_path / "김하나.jsonl").write_bytes(as_line(question="03-1", answer=[0.625]))
    command = [sys.executable, "-X", "utf8", "-m", "clf_course.classroom", "board", tmp_path, "--no-browser"]
    with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE, encoding="utf-8") as process:
        try:
            page = get(process.stdout.readline().split()[1])
        finally:
            process.kill()
    assert "김하나" in page and bank.question("03-1").mistakes[0.625] in page


def test_code_that_keeps_breaking_counts_as_stuck():
    records = [learner("가", as_line(broke="03-2") * 2), learner("나", as_line(broke="03-2"))]
    shown = Board(records, datetime.now(UTC))
    assert [(row.name, bool(row.stuck)) for row in shown.rows] == [("가", True), ("나", False)]
    assert shown.stuck_on == [("03-2", 1)]


def test_a_mistake_counts_people_however_many_fresh_questions_one_makes_it_on():
    items = [Item(generator=generator, seed=seed) for generator in bank.generators() for seed in (1, 2)]
    numbers = [item for item in items if isinstance(item.look_up(), Number) and item.look_up().mistakes]
    slips = {item: ranges.values(next(iter(item.look_up().mistakes))) for item in numbers}
    lines = [as_line(**item.fields(), answer=list(answer)) for item, answer in slips.items()]
    shown = Board([learner("가", *lines), learner("나", *lines)], datetime.now(UTC))
    assert [people for _, people in shown.mistakes] == [2] * 5


def test_a_long_silence_is_told_in_hours_or_days():
    assert list(map(ago, [0, 59, 60, 1439, 4000])) == ["0분 전", "59분 전", "1시간 전", "23시간 전", "2일 전"]
    assert Board([learner("가")], datetime.now(UTC)).rows[0].last_seen == "답하기 전"
