"""Each way of starting the course on one's own computer, installed for real."""

import json
import os
import shutil
import signal
import subprocess
import sys
import time
import urllib.error
import urllib.request
from contextlib import contextmanager

import pytest
from installing import find_python, nbval, new_venv, run, uv_pip

import start
from tools.browser import free_port, own_jupyter, wait_for_port
from tools.lessons import lesson_paths


@contextmanager
def serving(command, env, first="00_start.ipynb"):
    """Start JupyterLab as a user would, see that it wants a token, and yield a function that calls its API."""
    port = free_port()
    arguments = ["--no-browser", "--allow-root", "--port", str(port)]
    server = subprocess.Popen([*command, *arguments], env={**env, "JUPYTER_TOKEN": "secret"})

    def get(path):
        return urllib.request.build_opener(urllib.request.ProxyHandler({})).open(f"http://127.0.0.1:{port}{path}")

    try:
        wait_for_port(port, server)
        with pytest.raises(urllib.error.HTTPError, match="403"):
            get("/api/contents")
        assert f"/lab/tree/{first}" in get("/?token=secret").url
        yield lambda path, app="": json.load(get(f"{app}/api/{path}?token=secret"))
    finally:
        server.terminate()
        server.wait()


def test_installed_from_a_wheel_and_from_git(repository, tmp_path):
    bin_folder = new_venv(sys.executable, tmp_path / "venv", "nbval")
    run(bin_folder / "pip", "wheel", "--no-deps", shutil.copytree(repository, tmp_path / "source"), cwd=tmp_path)
    shutil.rmtree(tmp_path / "source")
    (wheel,) = tmp_path.glob("*.whl")
    uv_pip("install", f"--python={bin_folder / 'python'}", wheel)  # the dependencies, sooner than pip would
    env = own_jupyter(tmp_path / "jupyter")
    env.pop("PYTHONPATH", None)
    # Between them, these lessons use the first three data files and the report.
    for number, (source, lessons) in enumerate([(wheel, ["02", "11"]), (f"git+{repository.as_uri()}", ["10"])]):
        run(bin_folder / "pip", "uninstall", "-y", "clf-course")
        run(bin_folder / "pip", "install", "--no-compile", source)
        with serving([bin_folder / "clf-course", tmp_path / f"copy{number}"], env) as api:
            assert [item["type"] for item in api("contents")["content"]].count("notebook") == len(lesson_paths())
            assert "정밀도" in api("contents/docs/glossary.md")["content"]
            language = api("settings/@jupyterlab/translation-extension:plugin", app="/lab")
            assert language["schema"]["properties"]["locale"]["default"] == "ko_KR"
        nbval(bin_folder, *(shutil.copy(path, tmp_path) for path in lesson_paths(lessons)), cwd=tmp_path, env=env)
        (package,) = tmp_path.glob("venv/lib/*/site-packages/helpers")
        assert sorted(os.listdir(package / "datasets")) == sorted(os.listdir(repository / "data"))


def test_the_oldest_versions_that_we_allow(repository, tmp_path):
    """conda and an environment from an earlier release hold older libraries than a fresh install does."""
    bin_folder = new_venv(sys.executable, tmp_path / "venv", "hypothesis", "nbval", "pytest-xdist", "xlwt")
    oldest = [f"--python={bin_folder / 'python'}", "--resolution=lowest-direct", "-r", repository / "pyproject.toml"]
    uv_pip("install", *oldest, "-e", repository)
    lessons = [repository / "notebooks" / path.name for path in lesson_paths(["02", "11", "14"])]
    files = ["tests/campaign/test_reader.py", "tests/campaign/test_campaign_result.py"]
    nbval(bin_folder, *lessons, *files, cwd=repository, env=own_jupyter(tmp_path / "jupyter"))


def test_start_recovers_from_a_killed_install_and_runs_the_originals_on_the_newest_libraries(repository, tmp_path):
    folder = shutil.copytree(repository, tmp_path / "내 강의")
    command, packages = [find_python("python3.14"), folder / "start.py"], folder / ".venv/lib/python3.14/site-packages"
    env = own_jupyter(tmp_path / "jupyter") | {"PYTHONPATH": ""}
    interrupted = subprocess.Popen([*command, "--no-launch"], env=env, start_new_session=True)
    while not (packages / "numpy").exists():
        assert interrupted.poll() is None
        time.sleep(0.02)
    os.killpg(interrupted.pid, signal.SIGKILL)
    interrupted.wait()

    assert "[2/2]" in run(*command, "--no-launch", env=env)
    configured = run(folder / ".venv/bin/python", "-m", "pip", "config", "list", env=env).strip()
    installer = next(packages.glob("jupyterlab-*/INSTALLER")).read_text(encoding="ascii").strip()
    assert installer == ("pip" if configured else "uv")
    files = [path.relative_to(packages) for path in packages.rglob("*") if path.suffix != ".pyc"]
    assert max(len(f"/.venv/Lib/site-packages/{path}") for path in files) <= start.DEEPEST_FILE
    with serving([*command, "edit"], env, first="notebooks/00_start.ipynb") as api:
        assert any(cell.get("outputs") for cell in api("contents/notebooks/00_start.ipynb")["content"]["cells"])
    assert (folder / ".venv/share/jupyter/labextensions/clf-course/static/remoteEntry.js").exists()
    # This environment has the newest libraries, which warn first. These lessons call the most of them.
    uv_pip("install", f"--python={folder / '.venv/bin/python'}", "nbval")
    lessons = [f"notebooks/{path.name}" for path in lesson_paths(["00", "02", "09", "12", "17"])]
    nbval(folder / ".venv/bin", *lessons, cwd=folder, env=env)
    assert run("git", "status", "--porcelain", cwd=folder) == ""


def test_start_on_python_311_in_a_hangul_path_under_cp949(repository, tmp_path):
    """uv refuses a path that is not UTF-8, so this is also the test of falling back on pip."""
    python = find_python("python3.11")
    run("localedef", "-i", "ko_KR", "-f", "CP949", tmp_path / "ko_KR.CP949")
    korean = {"LOCPATH": str(tmp_path), "LC_ALL": "ko_KR.CP949", "PYTHONUTF8": "0", "PYTHONPATH": ""}
    env = own_jupyter(tmp_path / "jupyter") | korean
    assert "949" in run(python, "-c", "import locale; print(locale.getencoding())", env=env).lower()
    folder = shutil.copytree(repository, tmp_path / os.fsdecode("바탕 화면".encode("cp949")))
    command = [python, folder / "start.py"]

    assert "[2/2]" in run(*command, "--no-launch", env=env)
    assert "[2/2]" not in run(*command, "--no-launch", env=env)
    with serving(command, env) as api:
        assert not any(cell.get("outputs") for cell in api("contents/00_start.ipynb")["content"]["cells"])
    # The first lesson, and those that read and write the learner's files.
    lessons = [path for path in sorted(folder.glob("notebooks/*.ipynb")) if path.name[:2] in ("00", "11", "13")]
    run(folder / ".venv/bin/python", "-m", "pip", "install", "--no-compile", "nbval", env=env)
    nbval(folder / ".venv/bin", *lessons, cwd=folder, env=env)
    assert run("git", "status", "--porcelain", cwd=folder) == ""
