"""The command line, and what it tells the learner."""

import argparse
import sys
from pathlib import Path

from clf_course.files import cause, sweep_drafts
from clf_course.lessons import ROOT, lesson_files

from .copies import STATE, Folder
from .server import Server, end_kernel, point_to, serve, servers_above

_ABOUT = "강의를 폴더에 복사하고 JupyterLab을 엽니다. 고친 강의는 그대로 둡니다. 다른 옵션은 JupyterLab에 넘깁니다."


def _lesson_name(typed: str) -> str:
    lessons = lesson_files()
    for path in lessons:
        number = path.name[:2]
        if typed.removesuffix("강") in (number, str(int(number)), path.stem, path.name):
            return path.name
    span = f"{lessons[0].name[:2]}부터 {lessons[-1].name[:2]}까지"
    raise SystemExit(f"--reset 뒤에는 {span}의 강의 번호를 적어 주세요. 예: --reset 03. 받은 값: {typed!r}")


def _parse() -> tuple[argparse.Namespace, list[str]]:
    """Our options, and those that are passed on to JupyterLab."""
    usage = "clf-course [폴더(기본값: my_notebooks)] [옵션]"
    parser = argparse.ArgumentParser(prog="clf-course", usage=usage, description=_ABOUT, allow_abbrev=False)
    parser.add_argument("--no-launch", action="store_true", help="복사만 합니다")
    about_reset = "그 강의를 처음 상태로 되돌립니다. 쓰던 것은 날짜를 붙인 이름으로 남깁니다"
    parser.add_argument("--reset", nargs="?", const="", action="append", default=[], metavar="번호", help=about_reset)
    options, rest = parser.parse_known_args()
    # Only a word before JupyterLab's options is the folder, or the 8890 of "--port 8890" would be taken for it.
    options.folder = rest.pop(0) if rest and not rest[0].startswith("-") else "my_notebooks"
    if rest and not rest[0].startswith("-"):
        raise SystemExit(f"폴더는 하나만, --reset은 번호마다 한 번씩 적어 주세요. 남는 값: {rest[0]!r}")
    return options, rest


def _prepare(path: Path, resets: list[str], running: dict[Path, Server]) -> None:
    folder = Folder(path)
    sweep_drafts(path)
    print(f"내 강의 폴더: {path}")
    for name in resets:
        old = folder.reset(name)
        print(f"{name[:2]}강을 처음 상태로 되돌렸습니다." + (f" 쓰시던 것은 {old.name}에 있습니다." if old else ""))
        for top, server in running.items():
            end_kernel(server, (path / name).relative_to(top).as_posix())
    if resets:
        print("낸 답과 예상은 기록(my_record.jsonl)에 그대로 있습니다. 그것도 비우려면 그 파일의 이름을 바꾸세요.")
    if resets and running:
        print("그 강의가 브라우저에 열려 있다면 '덮어쓰기'를 누르지 말고 페이지를 새로 고치세요.")
    for news in folder.update(in_use=bool(running)):
        print(news)


def _last_worked_on(folder: Path) -> Path:
    ran = [path for path in folder.glob("[0-9][0-9]_*.ipynb") if b'"output_type"' in path.read_bytes()]
    ran = [path for path in ran if "_old_" not in path.name]
    return max(ran, key=lambda path: path.stat().st_mtime, default=folder / lesson_files()[0].name)


def main() -> None:
    from filelock import FileLock  # not needed where only the lessons are used

    sys.stdout.reconfigure(errors="replace", line_buffering=True)  # type: ignore[union-attr]
    options, passed_on = _parse()
    resets = [_lesson_name(typed) for typed in options.reset]
    folder = Path(options.folder).expanduser().resolve()
    originals = folder.exists() and folder.samefile(ROOT / "notebooks")
    if originals and resets:
        raise SystemExit("원본 강의는 --reset으로 되돌리지 않습니다. git restore를 쓰세요.")
    root = ROOT if originals else folder  # the originals link to ../docs
    # Held until the server can be found, so that of two starts at once the second points to the first.
    lock = FileLock(root / STATE / "lock")
    try:
        (root / STATE).mkdir(parents=True, exist_ok=True)
        lock.acquire()
        running = servers_above(folder)
        if not originals:
            _prepare(folder, resets, running)
        first = lesson_files()[0] if originals else folder / resets[0] if resets else _last_worked_on(folder)
    except OSError as error:
        raise SystemExit(f"{folder}에 강의를 복사하지 못했습니다. {cause(error)}") from None
    except KeyboardInterrupt:
        raise SystemExit("복사를 멈췄습니다. 다시 실행하면 이어서 합니다.") from None
    if options.no_launch:
        lock.release()
    elif root in running:
        lock.release()
        point_to(running[root], first.name if resets else "", browser="--no-browser" not in passed_on)
    else:
        serve(root, first, passed_on, started=lock.release)
