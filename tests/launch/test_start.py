"""start.py's decisions, with nothing installed. tests/routes installs for real."""

import os
import re
import subprocess
import sys
import threading
import tomllib
from pathlib import Path

import pytest

import start
from clf_course.portable import COLAB_LACKS
from tools.lessons import ROOT


@pytest.fixture
def course(tmp_path, monkeypatch):
    """A course folder, and the list of what start.py does to it."""
    done = []
    (tmp_path / "pyproject.toml").write_bytes(b"first")
    for name in ("VENV", "PYTHON", "STAMP", "LOCK", "ROOT"):
        monkeypatch.setattr(start, name, tmp_path / getattr(start, name).relative_to(ROOT))

    def create(*_, **__):
        done.append("create")
        start.PYTHON.parent.mkdir(parents=True, exist_ok=True)
        start.PYTHON.touch()

    monkeypatch.setattr(start.venv, "create", create)
    monkeypatch.setattr(start, "install_packages", done.append)
    monkeypatch.setattr(start, "windows_path_limit", lambda: None)
    return done


def test_only_what_is_missing_is_installed_and_new_dependencies_keep_the_environment(course):
    for extra in ("", "", "[test]", "[site]", ""):
        start.install(extra)
    (start.ROOT / "pyproject.toml").write_bytes(b"second")
    start.install("")
    assert course == ["create", ".", ".[test]", "."]


def test_a_path_too_long_for_windows_is_named_before_the_install(course, monkeypatch):
    monkeypatch.setattr(start, "windows_path_limit", lambda: len(str(start.ROOT)) - 1)
    with pytest.raises(SystemExit, match="경로가 너무 깁니다"):
        start.install("")
    assert course == []
    monkeypatch.setattr(start, "windows_path_limit", lambda: len(str(start.ROOT)))
    start.install("")
    assert course == ["create", "."]


def test_a_second_start_waits_for_the_first_install(course):
    def second():
        with start.one_at_a_time():
            course.append("second")

    waiting = threading.Thread(target=second)
    with start.one_at_a_time():
        waiting.start()
        waiting.join(0.2)
        course.append("first")
    waiting.join()
    assert course == ["first", "second"]


def test_a_companys_index_means_that_pip_is_configured(monkeypatch):
    monkeypatch.setattr(start, "PYTHON", Path(sys.executable))
    monkeypatch.setenv("PIP_INDEX_URL", "https://a.invalid")
    assert start.pip_is_configured()
    monkeypatch.setattr(subprocess, "check_output", lambda _: b"")  # what pip prints when nothing is set
    assert not start.pip_is_configured()


@pytest.mark.parametrize(
    ("configured", "failing", "tools"),
    [(False, None, ["pip", "uv"]), (False, "uv", ["pip", "uv", "pip"]), (True, None, ["pip"])],
)
def test_pip_installs_where_uv_cannot_and_both_take_wheels(monkeypatch, configured, failing, tools):
    commands = []

    def run(command, **_):
        commands.append(command)
        return subprocess.CompletedProcess(command, int(command[2] == failing))

    monkeypatch.setattr(start, "pip_is_configured", lambda: configured)
    monkeypatch.setattr(subprocess, "run", run)
    start.install_packages(".")
    assert [command[2] for command in commands] == tools
    assert commands[-1][-2:] == ["-e", "."]
    assert all({"--prefer-binary", "--only-binary=:all:"} & set(command) for command in commands)


def test_colab_has_or_installs_all_that_a_lesson_needs():
    needed = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="ascii"))["project"]["dependencies"]
    has = (ROOT / "tests/routes/colab-versions.txt").read_text(encoding="utf-8").lower()
    lacking = {name for line in needed if f"\n{(name := re.split('[<>=]', line)[0].lower())}==" not in has}
    not_for_lessons = {"filelock", "jupyterlab", "jupyterlab-language-pack-ko-kr", "nbformat"}
    assert lacking - not_for_lessons == set(COLAB_LACKS)


@pytest.mark.slow
@pytest.mark.skipif(os.name == "nt", reason="Windows에는 root가 없습니다.")
def test_root_is_told_what_to_do_and_not_that_jupyterlab_opens(tmp_path):
    as_root = "import os; os.geteuid = lambda: 0; from clf_course.launch import main; main()"
    env = os.environ | dict.fromkeys(("JUPYTER_CONFIG_DIR", "JUPYTER_RUNTIME_DIR"), str(tmp_path / "jupyter"))
    command = [sys.executable, "-c", as_root, tmp_path, "--no-browser"]
    done = subprocess.run(command, env=env, capture_output=True, encoding="utf-8", timeout=300)
    assert done.returncode == 1
    assert "--allow-root를 붙여" in done.stderr
    assert "엽니다" not in done.stdout
