"""강의에 필요한 것을 .venv 폴더에 설치하고 실행합니다. 뒤에 붙인 인자는 그대로 전달합니다.

python start.py            내 사본(my_notebooks/)으로 JupyterLab 열기
python start.py homework   내 데이터와 문제로 숙제 노트북 만들기
python start.py summary    폴더나 zip을 받아 학습자들이 낸 것을 채점하기
python start.py board      주소나 폴더를 받아 학급 현황판 띄우기
python start.py --reset 03 03강을 처음 상태로 되돌리고 열기(쓰던 것은 남깁니다)
python start.py test       테스트
python start.py site       웹 교재와 슬라이드를 site/에 만들기
python start.py pictures   site/에서 README의 그림과 수업 PDF 다시 만들기
python start.py colab      Drive로 나눠 줄 Colab용 사본을 colab/에 만들기
python start.py publish    OWNER/REPO를 받아 그 사본을 colab 브랜치에 올리기
python start.py address    OWNER/REPO를 받아 배지와 설치 주소 적기
python start.py edit       원본 강의(notebooks/)로 JupyterLab 열기
python start.py refresh    번호를 받아 고친 강의의 출력을 갱신하고 검사하기
python start.py data       데이터를 원본에서 다시 만들기
python start.py benchmark  속도 재기
python start.py lint       ruff와 mypy
"""

import hashlib
import itertools
import os
import shutil
import signal
import subprocess
import sys
import time
import venv
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

if sys.platform == "win32":
    import msvcrt
else:
    import fcntl

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
STAMP = VENV / "installed.txt"
LOCK = ROOT / ".clf-course" / "install.lock"
UV = "uv>=0.11"
EXTRAS = ["", "[site]", "[test]", "[dev]"]  # each includes those before it
CLASSROOM = ("summary", "homework", "board")  # their files are meant from where the instructor stands
IN_PARALLEL = ("--numprocesses=auto", "--maxprocesses=4", "--dist=loadgroup", "--no-loadscope-reorder")
COMMANDS = {
    "": ("", "clf_course.launch", "my_notebooks"),
    "edit": ("", "clf_course.launch", "notebooks"),
    "test": ("[test]", "pytest", *IN_PARALLEL),
    "refresh": ("[test]", "tools.lessons.refresh"),
    "site": ("[site]", "tools.web.site"),
    "pictures": ("[test]", "tools.web.pictures"),
    "benchmark": ("[test]", "tools.benchmarks"),
    "lint": ("[dev]", "tools.lint"),
    **{name: ("", "clf_course.classroom", name) for name in CLASSROOM},
    "data": ("", "tools.data"),
    **{name: ("", "tools.lessons." + name) for name in ("address", "colab", "publish")},
}
DEEPEST_FILE = 162  # characters that the environment adds to this folder's path; Windows allows 259 in all


def pip_is_configured() -> bool:
    """A company's index, certificate or proxy is set up for pip, and uv would not read it."""
    return bool(subprocess.check_output([PYTHON, "-m", "pip", "config", "list"]).strip())


def install_with_uv(pip: "list[str]", target: str) -> bool:
    """Much quicker than pip, which fetches it. Returns whether it worked."""
    if subprocess.run([*pip, "--only-binary=uv", UV], capture_output=True).returncode:
        return False
    # Copies, because a synced folder such as OneDrive refuses hard links.
    options = ["--no-config", "--system-certs", f"--python={PYTHON}", "--only-binary=:all:", "--link-mode=copy"]
    command = [str(PYTHON), "-m", "uv", "pip", "install", *options, "-e", target]
    return subprocess.run(command, capture_output=True).returncode == 0


def install_packages(target: str) -> None:
    """Neither installer may need a compiler."""
    pip = [str(PYTHON), "-m", "pip", "install", "-q", "--disable-pip-version-check", "--no-compile", "--prefer-binary"]
    if pip_is_configured() or not install_with_uv(pip, target):
        subprocess.run([*pip, "-e", target], check=True)


def point_to_source_in_ascii() -> None:
    """The install writes this folder's path in UTF-8. Python 3.11 reads it as cp949 on Korean Windows, and dies."""
    for path in VENV.glob(f"{'Lib' if os.name == 'nt' else 'lib/*'}/site-packages/*clf_course.pth"):
        relative = os.path.relpath(ROOT, path.parent).encode("ascii")
        if path.read_bytes() != relative:
            path.write_bytes(relative)


def windows_path_limit() -> "int | None":
    """The longest path that this folder may have, if there is a limit."""
    if sys.platform == "win32":
        import winreg

        place = r"SYSTEM\CurrentControlSet\Control\FileSystem"
        with suppress(OSError), winreg.OpenKey(winreg.HKEY_LOCAL_MACHINE, place) as key:
            if winreg.QueryValueEx(key, "LongPathsEnabled")[0]:
                return None
        return 259 - DEEPEST_FILE
    return None


@contextmanager
def one_at_a_time() -> "Iterator[None]":
    """A second start would clear the environment under the first. The system frees the lock if we are killed."""
    LOCK.parent.mkdir(exist_ok=True)
    with LOCK.open("ab") as file:
        for attempt in itertools.count():
            try:
                if sys.platform == "win32":
                    msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
                else:
                    fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
                break
            except (BlockingIOError, PermissionError):
                if attempt == 1:
                    print("다른 창에서 설치하고 있습니다. 끝나기를 기다립니다.", flush=True)
                time.sleep(0.5)
        yield


def install(extra: str) -> None:
    place = hashlib.sha256(os.fsencode(ROOT)).hexdigest()  # a virtual environment cannot be moved
    key = place + hashlib.sha256((ROOT / "pyproject.toml").read_bytes()).hexdigest()
    stamp = STAMP.read_text(encoding="ascii") if STAMP.exists() and PYTHON.exists() else ""
    if stamp in [key + enough for enough in EXTRAS[EXTRAS.index(extra) :]]:
        return
    limit = windows_path_limit()
    if limit and len(str(ROOT)) > limit:
        sys.exit(
            f"폴더의 경로가 너무 깁니다({len(str(ROOT))}자). Windows에서는 {limit}자까지만 설치할 수 있습니다.\n"
            "이 폴더를 C:\\course처럼 짧은 곳으로 옮긴 뒤 다시 실행해 주세요."
        )
    # The stamp is written last, so an interrupted install starts over.
    if stamp.startswith(place):
        STAMP.unlink()
    else:
        print("[1/2] 가상 환경(.venv)을 만듭니다.", flush=True)
        venv.create(VENV, clear=True, symlinks=os.name != "nt", with_pip=True)
    print("[2/2] 패키지를 설치합니다. 처음에는 몇 분 걸릴 수 있고, 그동안 아무것도 나오지 않습니다.", flush=True)
    install_packages("." + extra)
    STAMP.write_text(key + extra, encoding="ascii")


def why(error: BaseException) -> str:
    if isinstance(error, KeyboardInterrupt):
        return "Ctrl+C로 멈췄습니다."
    if shutil.disk_usage(ROOT).free < 200 * 10**6:
        return "디스크에 남은 공간이 모자랍니다. 2GB쯤 비워 주세요."
    if isinstance(error, OSError):
        return f"운영체제가 알려 준 원인: {error}"
    return "인터넷 연결과 회사 프록시를 확인해 주세요."


def main(arguments: "list[str]") -> int:  # annotations are quoted, or an old Python would crash before the message
    sys.stdout.reconfigure(errors="replace")  # type: ignore[union-attr]
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit(f"Python 3.11 이상이 필요합니다. 지금 실행한 것은 {sys.version.split()[0]}입니다.")
    name = arguments.pop(0) if arguments and not arguments[0].startswith("-") else ""
    if name not in COMMANDS or (not name and arguments[:1] in (["-h"], ["--help"])):
        print(f"{name!r}은(는) 없는 명령입니다.\n\n{__doc__}" if name else __doc__)
        return 2 if name else 0
    extra, *module = COMMANDS[name]
    here = Path.cwd()
    os.chdir(ROOT)
    try:
        with one_at_a_time():
            point_to_source_in_ascii()  # an install that stopped half way may have left it
            install(extra)
            point_to_source_in_ascii()
    except (KeyboardInterrupt, OSError, subprocess.CalledProcessError) as error:
        sys.exit(
            f"설치를 마치지 못했습니다. {why(error)}\n다시 실행하면 새로 설치합니다. 도움말: docs/troubleshooting.md"
        )
    os.chdir(here if name in CLASSROOM else ROOT)
    # Nothing was compiled at install. Without the cache, every import would compile its library again.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    os.environ.setdefault("PYTHONIOENCODING", ":replace")
    command = [str(PYTHON), "-m", *module, *arguments]
    if os.name != "nt":
        os.execv(PYTHON, command)
    signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl+C is for JupyterLab to answer
    return subprocess.call(command)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
