"""도구와 데이터를 안에 담은 Colab용 강의 사본을 만듭니다. 공개 저장소 없이 Google Drive로 나눠 줄 수 있습니다."""

import argparse
import base64
import io
import zipfile
from pathlib import Path

from nbformat import v4

from clf_course.launch import blank_lessons

from . import ROOT, write
from .address import set_colab_install

_UNPACK = """# @title 강의 도구와 데이터 (열어 볼 필요 없이 실행만 하세요)
import base64, io, sys, tempfile, zipfile

course_folder = tempfile.mkdtemp()
zipfile.ZipFile(io.BytesIO(base64.b64decode("{}"))).extractall(course_folder)
sys.path.insert(0, course_folder)"""


def _packed_course() -> str:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for path in sorted([*ROOT.glob("helpers/**/*.*"), *ROOT.glob("data/*.*"), *ROOT.glob("clf_course/**/*.*")]):
            if path.suffix != ".pyc":
                archive.write(path, path.relative_to(ROOT))
    return base64.b64encode(buffer.getvalue()).decode()


def build(folder: Path) -> None:
    lessons = blank_lessons()
    if existing := [name for name in lessons if (folder / name).exists()]:
        raise SystemExit(f"{folder}에 이미 {existing[0]} 파일이 있습니다. 그 폴더를 치우거나 다른 폴더를 적어 주세요.")
    folder.mkdir(parents=True, exist_ok=True)
    hidden = {"cellView": "form", "jupyter": {"source_hidden": True}}
    unpack = v4.new_code_cell(_UNPACK.format(_packed_course()), id="course", metadata=hidden)
    for name, notebook in lessons.items():
        set_colab_install(notebook, "")
        notebook.cells.insert([cell.cell_type for cell in notebook.cells].index("code"), unpack)
        write(notebook, folder / name)
    print(f"{folder}에 강의 {len(lessons)}개를 만들었습니다. Google Drive에 올려 공유하세요.")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python start.py colab", description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, default=ROOT / "colab", help="기본값: colab")
    build(parser.parse_args().folder)


if __name__ == "__main__":
    main()
