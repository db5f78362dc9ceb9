"""Runs the tests that concern some lessons, and keeps only what their failures tell an author."""

import contextlib
import io
import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import pytest

from clf_course.questions import bank

from . import ROOT, lesson_paths

_FILES = (
    "tests/lessons/test_lessons.py",
    "tests/lessons/test_solutions.py",
    "tests/lessons/test_tasks.py",
    "tests/lessons/test_glossary.py",
    "tests/questions/test_every_question.py",
    "tests/test_docs.py::test_links_lead_to_a_file_and_its_heading",
)
_AFTER_THE_CHECKS = "test_every_question_is_pinned"


def _subjects(lesson: int) -> list[object]:
    """The parameters of the tests that are about this lesson."""
    return [*lesson_paths([f"{lesson:02}"]), *bank.questions(lesson), *bank.generators(lesson)]


@dataclass(eq=False)
class _Plugin:
    left_out: list[object]
    faults: list[str] = field(default_factory=list)

    def _is_wanted(self, item: pytest.Item) -> bool:
        parameters = item.callspec.params.values() if hasattr(item, "callspec") else ()
        is_elsewhere = any(isinstance(value, str | Path) and value in self.left_out for value in parameters)
        return not is_elsewhere and item.name != _AFTER_THE_CHECKS

    def pytest_collection_modifyitems(self, items: list[pytest.Item]) -> None:
        items[:] = filter(self._is_wanted, items)

    def pytest_exception_interact(self, node: pytest.Item | pytest.Collector, call: pytest.CallInfo[Any]) -> None:
        """The tests that every lesson meets word their own failures, which begin with the file to change."""
        assert call.excinfo
        message = str(call.excinfo.value)
        if not re.match(r"(notebooks|clf_course|tests|docs)/|README", message):
            message = (
                f"{node.nodeid}: 이 테스트가 기대하는 것과 다릅니다({call.excinfo.exconly()}). "
                f'값을 보려면: python start.py test --slow "{node.nodeid}"'
            )
        self.faults.append(message)


def faults(lessons: list[int]) -> list[str]:
    others = [int(path.name[:2]) for path in lesson_paths() if int(path.name[:2]) not in lessons]
    plugin = _Plugin(left_out=[subject for lesson in others for subject in _subjects(lesson)])
    own_tests = [str(path) for lesson in lessons for path in ROOT.glob(f"tests/lessons/test_lesson_{lesson:02}.py")]
    with contextlib.chdir(ROOT), contextlib.redirect_stdout(io.StringIO()) as printed:
        status = pytest.main(["--assert=plain", "--slow", *_FILES, *own_tests], plugins=[plugin])
    if status != pytest.ExitCode.OK and not plugin.faults:
        return [f"검사를 끝내지 못했습니다.\n{printed.getvalue()}"]
    return list(dict.fromkeys(plugin.faults))
