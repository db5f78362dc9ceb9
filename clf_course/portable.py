"""The course packed into one notebook cell, for a notebook that must run where nothing is installed."""

import base64
import io
import zipfile
from collections.abc import Mapping
from pathlib import Path

from nbformat import NotebookNode, v4

COLAB_LACKS = ("koreanize-matplotlib", "python-calamine", "xlrd", "xlsxwriter")
# --no-deps, because upgrading what Colab has (ipywidgets above all) breaks it.
COLAB_INSTALL = f"!pip install -qq --no-deps {' '.join(COLAB_LACKS)}"

_PACKAGES = Path(__file__).resolve().parents[1]
_UNPACK = """# @title 강의 도구와 데이터 (열어 볼 필요 없이 실행만 하세요)
import base64, io, sys, tempfile, zipfile

course_folder = tempfile.mkdtemp()
zipfile.ZipFile(io.BytesIO(base64.b64decode("{}"))).extractall(course_folder)
sys.path.insert(0, course_folder)"""


def unpacking_cell(more_files: Mapping[str, bytes]) -> NotebookNode:
    """The same code gives the same cell, whenever its files were written."""
    paths = [path for package in ("helpers", "clf_course") for path in (_PACKAGES / package).rglob("*.*")]
    code = {
        path.relative_to(_PACKAGES).as_posix(): path.read_bytes()
        for path in paths
        if path.is_file() and path.suffix != ".pyc"
    }
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in sorted({**code, **more_files}.items()):
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    source = _UNPACK.format(base64.b64encode(buffer.getvalue()).decode())
    hidden = {"cellView": "form", "jupyter": {"source_hidden": True}}
    cell: NotebookNode = v4.new_code_cell(source, id="course", metadata=hidden)
    return cell
