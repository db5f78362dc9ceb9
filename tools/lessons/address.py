"""GitHub 저장소 주소를 받아 README의 배지와 모든 강의의 Colab 설치 줄을 적습니다."""

import argparse
import re
from pathlib import Path

from nbformat import NotebookNode

from clf_course.files import write_whole
from clf_course.lessons import lesson_files
from clf_course.portable import COLAB_INSTALL

from . import ROOT, read, write

BRANCH = "colab"  # where publish.py puts the copies
BADGE = "![Colab에서 열기](https://colab.research.google.com/assets/colab-badge.svg)"
_COLAB_LINE = re.compile(r'(?<=if "google.colab" in sys.modules:\n).*')
_README_BLOCK = re.compile(r"(?<=<!-- address -->\n).*?(?=<!-- /address -->)", re.S)


def as_repository(typed: str) -> str:
    repository = typed.strip().removeprefix("https://github.com/").rstrip("/").removesuffix(".git")
    if not re.fullmatch(r"[\w-]+/[\w.-]+", repository, re.ASCII):
        raise SystemExit(f"저장소는 OWNER/REPO처럼 계정 이름과 저장소 이름을 /로 이어 적어 주세요. 받은 값: {typed!r}")
    return repository


def colab_address(repository: str, lesson: str) -> str:
    return f"https://colab.research.google.com/github/{repository}/blob/{BRANCH}/{lesson}"


def set_colab_install(notebook: NotebookNode, source: str) -> None:
    (cell,) = (cell for cell in notebook.cells if "setup" in cell.metadata.get("tags", []))
    line = f"    {COLAB_INSTALL} {source}"
    cell.source = _COLAB_LINE.sub(line.rstrip(), cell.source)


def write_address(repository: str, root: Path = ROOT) -> None:
    source = f"git+https://github.com/{repository}"
    lessons = lesson_files(root)
    for path in lessons:
        notebook = read(path)
        set_colab_install(notebook, source)
        write(notebook, path)
    links = " · ".join(f"[{path.name[:2]}]({colab_address(repository, path.name)})" for path in lessons)
    binder = f"https://mybinder.org/v2/gh/{repository}/HEAD?urlpath=lab/tree/notebooks/{lessons[0].name}"
    block = (
        f"[{BADGE}]({colab_address(repository, lessons[0].name)})\n"
        f"[![Binder에서 열기](https://mybinder.org/badge_logo.svg)]({binder})\n\n"
        f"Colab에서 강의별로 열기: {links}\n\n"
        f"내려받지 않고 설치하려면 `pip install --prefer-binary {source}` 뒤에 `clf-course`를 실행합니다.\n"
    )
    readme = root / "README.md"
    write_whole(readme, _README_BLOCK.sub(block, readme.read_text(encoding="utf-8")).encode(), overwrite=True)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python start.py address", description=__doc__)
    parser.add_argument("repository", metavar="OWNER/REPO")
    repository = as_repository(parser.parse_args().repository)
    write_address(repository)
    print(f"{repository}의 주소를 적었습니다. 바뀐 파일을 커밋해 main 브랜치에 올리세요.")


if __name__ == "__main__":
    main()
