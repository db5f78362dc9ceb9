"""새 문제와 새 생성기의 뜻을 tests/questions/pins.json에 고정합니다. 이미 있는 줄은 바꾸지 않습니다."""

import hashlib
import json

from clf_course.questions import bank
from clf_course.questions.kinds import Function, Prediction, Question, Task
from clf_course.tutor.functions import run

from . import ROOT

PINS = ROOT / "tests" / "questions" / "pins.json"


def _meaning(question: Question) -> object:
    """What a recorded answer depends on. Wording is left out, so that it can be mended."""
    if isinstance(question, Prediction):
        return list(question.options) or question.unit
    if isinstance(question, Task):
        return "task"  # its record names a finding, whose sentence may be mended
    if isinstance(question, Function):
        return question.trials, run(question, question.answer)
    return question.answer, getattr(question, "unit", ""), question.facts


def _digest(value: object) -> str:
    text = json.dumps(value, default=lambda array: array.tolist())
    rounded = json.loads(text, parse_float=lambda digits: f"{float(digits):.8g}")  # Last digits differ by platform.
    return hashlib.sha256(json.dumps(rounded, sort_keys=True).encode()).hexdigest()[:12]


def current() -> dict[str, str]:
    pins = {key: _digest(_meaning(question)) for key, question in bank.questions().items()}
    for name in bank.generators():
        pins[name] = _digest([_meaning(bank.variant(name, seed)) for seed in [*range(20), 2**47]])
    return pins


def pinned() -> dict[str, str]:
    return dict(json.loads(PINS.read_bytes()))


def main() -> None:
    before = pinned()
    after = current() | before
    PINS.write_text(json.dumps(after, indent=1, sort_keys=True) + "\n", encoding="utf-8", newline="\n")
    print(f"새로 고정한 것: {', '.join(sorted(after.keys() - before.keys())) or '없음'}")


if __name__ == "__main__":
    main()
