"""도구와 데이터를 안에 담은 Colab용 강의 사본을 만듭니다. 공개 저장소 없이 Google Drive로 나눠 줄 수 있습니다."""

import argparse
import inspect
import posixpath
import re
from collections.abc import Mapping
from importlib import import_module
from pathlib import Path

from nbformat import NotebookNode

from clf_course.launch.copies import blank_lesson
from clf_course.lessons import lesson_files
from clf_course.portable import unpacking_cells
from helpers import sliders

from . import ROOT, write
from .address import colab_address, set_colab_install

_RELATIVE_LINK = re.compile(r"\[([^]]+)\]\((?!\w+:|#)([^)#]+)(#[^)]*)?\)")


def _relinked(text: str, repository: str | None) -> str:
    """Colab resolves no relative link. A copy on Drive has no address to lead to, so it keeps just the words."""

    def link(found: re.Match[str]) -> str:
        words, target, anchor = found.groups("")
        if repository is None:
            return words
        if target.endswith(".ipynb"):
            return f"[{words}]({colab_address(repository, target)})"
        path = posixpath.normpath(f"notebooks/{target}")
        return f"[{words}](https://github.com/{repository}/blob/HEAD/{path}{anchor})"

    return _RELATIVE_LINK.sub(link, text)


def _reached(text: str, names: Mapping[str, object], sources: dict[int, str]) -> None:
    """Add the source of each module, class and function of the questions and sliders that `text` leads to."""
    for thing in map(names.get, set(re.findall(r"\w+", text))):
        is_code = inspect.ismodule(thing) or inspect.isclass(thing) or inspect.isroutine(thing)
        home = inspect.getmodule(thing) if is_code else None
        if home and home.__name__.startswith(("clf_course.questions.", "helpers.sliders")) and id(thing) not in sources:
            sources[id(thing)] = inspect.getsource(thing)  # type: ignore[arg-type]
            _reached(sources[id(thing)], vars(home), sources)


def data_for(number: str, notebook: NotebookNode) -> list[Path]:
    """The files that the lesson, its questions, their judges or its sliders name, as x.csv or by load_x."""
    text, sources = "\n".join(cell.source for cell in notebook.cells), dict[int, str]()
    _reached("questions", {"questions": import_module(f"clf_course.questions.lesson{number}")}, sources)
    _reached(" ".join(re.findall(r"sliders\.(\w+)", text)), vars(sliders), sources)
    text = "\n".join([text, *sources.values()])
    return [path for path in sorted(ROOT.glob("data/*.csv")) if path.name in text or f"load_{path.stem}" in text]


def copies(repository: str | None = None) -> dict[str, NotebookNode]:
    lessons = {path.name: blank_lesson(path) for path in lesson_files()}
    for name, notebook in lessons.items():
        data = {f"data/{path.name}": path.read_bytes() for path in data_for(name[:2], notebook)}
        set_colab_install(notebook, "")
        for cell in notebook.cells:
            if cell.cell_type == "markdown":
                cell.source = _relinked(cell.source, repository)
        first = [cell.cell_type for cell in notebook.cells].index("code")
        notebook.cells[first:first] = unpacking_cells(data)
    return lessons


def build(folder: Path) -> None:
    lessons = copies()
    if existing := [name for name in lessons if (folder / name).exists()]:
        raise SystemExit(f"{folder}에 이미 {existing[0]} 파일이 있습니다. 그 폴더를 치우거나 다른 폴더를 적어 주세요.")
    folder.mkdir(parents=True, exist_ok=True)
    for name, notebook in lessons.items():
        write(notebook, folder / name)
    print(f"{folder}에 강의 {len(lessons)}개를 만들었습니다. Google Drive에 올려 공유하세요.")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python start.py colab", description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, default=ROOT / "colab", help="기본값: colab")
    build(parser.parse_args().folder)


if __name__ == "__main__":
    main()
