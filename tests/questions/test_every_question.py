"""What holds for every question and every generator, whatever it is about."""

import inspect
import json
import re
from collections import Counter

import pytest
from prose import module_of

from clf_course.questions import bank, ranges
from clf_course.questions.kinds import Choice, Function, Number, Prediction, Task
from clf_course.tutor.checking import verdict_on
from clf_course.tutor.functions import run
from clf_course.tutor.history import mark
from clf_course.tutor.marking import Status, Verdict
from clf_course.tutor.output import to_html
from tools.lessons import lesson_paths, pin
from tools.web import export as web

EXERCISES = {key: question for key, question in bank.questions().items() if not isinstance(question, Prediction)}
RELEASED = {
    f"{lesson:02}-{number + 1}"
    for lesson, count in enumerate([4, 5, 4, 4, 4, 4, 5, 5, 5, 5, 14, 4])
    for number in range(count)
}


def generator_of(name):
    lesson = next(lesson for lesson in bank.lessons() if name in bank.generators(lesson))
    return f"clf_course/questions/practice/lesson{lesson:02}.py의 {name}"


def named_answers(question):
    """The key and each mistake as the record would keep it, with the verdict that it must get."""
    if isinstance(question, Choice):
        status = {question.answer: Status.RIGHT}
        return [(key, Verdict(status.get(key, Status.WRONG), question.feedback[key])) for key in question.options]
    if isinstance(question, Task):  # tests/lessons/test_tasks.py runs the code that earns each finding
        wrong = [({"finding": key}, Verdict(Status.WRONG, why)) for key, why in question.mistakes.items()]
        unnamed = {"finding": "other"}
        return [
            ({"finding": "right"}, Verdict(Status.RIGHT, question.right)),
            *(wrong or [(unnamed, mark(question, unnamed))]),
        ]
    mistakes = question.mistakes if isinstance(question, Function) else question.mistakes.items()
    named = [(question.answer, Verdict(Status.RIGHT, question.right))]
    named += [(wrong, Verdict(Status.WRONG, why)) for wrong, why in mistakes]
    if isinstance(question, Function):
        return [({"results": run(question, function)}, verdict) for function, verdict in named]
    return [(ranges.values(number), verdict) for number, verdict in named]


def as_a_learner_writes(value, unit):
    """Rounded no further than the quiz's instructions allow."""
    if unit in ("비율", "%p"):
        return f"{value * 100:.1f}{'%' if unit == '비율' else unit}"
    return f"{value:,.3f}".rstrip("0").rstrip(".") + unit


def assert_sound(question, where):
    assert question.topic in bank.topics(), f"{where}: topic '{question.topic}'을(를) TOPICS에 더하거나 고쳐 주세요."
    assert question.title and question.text and question.hint and question.solution, (
        f"{where}: title, text, hint, solution을 모두 채워 주세요."
    )
    for answer, verdict in named_answers(question):
        assert mark(question, answer) == verdict, (
            f"{where}: '{verdict.message}'의 답이 다른 답과 구별되지 않습니다. "
            "문제의 숫자(함수라면 trials)를 바꿔 주세요."
        )
        assert not re.search(r"\*\*|`", verdict.message), f"{where}: 정답·오답 안내는 평문입니다. **와 `를 빼 주세요."
    if isinstance(question, Number):
        key = ranges.values(question.answer)
        assert len(question.labels) == len(key) or len(key) == 1, f"{where}: labels에 칸마다 이름을 적어 주세요."
        assert question.unit != "비율" or max(map(abs, key)) <= 1, f"{where}: 비율은 25%를 0.25로 적어 주세요."
        typed = [as_a_learner_writes(value, question.unit) for value in key]
        assert mark(question, typed).status == Status.RIGHT or "자리까지" in question.text, (
            f"{where}: 반올림한 답 {typed}이(가) 오답이 됩니다. text에 몇째 자리까지 적을지 밝혀 주세요."
        )


@pytest.mark.parametrize("key", EXERCISES)
def test_the_key_passes_and_each_mistake_gets_its_own_message(key):
    assert_sound(EXERCISES[key], module_of(key))
    messages = [verdict.message for _, verdict in named_answers(EXERCISES[key])]
    assert len(set(messages)) == len(messages), f"{module_of(key)}: 답마다 서로 다른 안내를 적어 주세요."


@pytest.mark.parametrize("key", EXERCISES)
def test_an_empty_answer_never_passes(key, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    question = EXERCISES[key]
    if isinstance(question, Task):
        earlier = [...] * (len(inspect.signature(question.judge).parameters) - 1)
        assert verdict_on(key, ..., *earlier).status == Status.BLANK
    else:
        earlier = []
        assert {verdict_on(key, empty).status for empty in (..., None, "", " ", [], (..., ...))} == {Status.BLANK}
    useless = (lambda *_: ..., lambda *_: None, lambda *_: "모르겠어요", "모르겠어요", {}, [], None)
    assert Status.RIGHT not in {verdict_on(key, empty, *earlier).status for empty in useless}


def test_bold_text_renders():
    """Markdown leaves **this**(kind) alone beside some Korean particles and brackets."""
    worded = [(module_of(key), question) for key, question in bank.questions().items()]
    worded += [(generator_of(name), bank.variant(name, seed)) for name in bank.generators() for seed in range(3)]
    for where, question in worded:
        markdown = "\n\n".join(getattr(question, part, "") for part in ("text", "hint", "solution", "outcome"))
        assert "**" not in re.sub(r"(?s)<code.*?</code>", "", to_html(markdown)), (
            f"{where}: 굵은 글씨가 **로 보입니다. **정밀도**(precision)처럼 괄호나 기호 앞에서 닫아 주세요."
        )


def test_predictions_are_whole():
    for key, question in bank.questions().items():
        if isinstance(question, Prediction):
            where = module_of(key)
            assert re.fullmatch(r"\d\d-p\d+", key), f"{where}: 예상의 번호는 03-p1처럼 붙여 주세요."
            assert question.topic in bank.topics(), f"{where}: topic을 TOPICS에 더하거나 고쳐 주세요."
            assert question.outcome, f"{where}: outcome을 채워 주세요."
            assert len(question.options) != 1, f"{where}: options는 둘 이상 적거나, 숫자를 묻는다면 빼 주세요."


@pytest.mark.parametrize("listed", [bank.questions, bank.topics, bank.generators])
def test_no_lesson_takes_another_lessons_name(listed):
    names = Counter(name for lesson in bank.lessons() for name in listed(lesson))
    for lesson in reversed(bank.lessons()):
        taken = [name for name in listed(lesson) if names[name] > 1]
        assert not taken, (
            f"clf_course/questions/lesson{lesson:02}.py: {taken}은(는) 다른 강의에도 있습니다. "
            "새것의 이름을 바꿔 주세요."
        )


def assert_no_pattern_pays(choices):
    longest = sum(
        all(len(text) < len(each.options[each.answer]) for key, text in each.options.items() if key != each.answer)
        for each in choices
    )
    assert longest <= len(choices) / 3, (
        "clf_course/questions/: 정답이 가장 긴 보기인 문제가 많습니다. 새 문제의 정답을 줄여 주세요."
    )
    letters = Counter(each.answer for each in choices)
    assert all(0.2 <= letters[letter] / len(choices) <= 0.45 for letter in "ABC"), (
        f"clf_course/questions/: 정답의 글자가 치우쳤습니다. 새 문제의 정답을 드문 글자로 옮겨 주세요: {dict(letters)}"
    )


def test_neither_length_nor_letter_gives_a_new_choice_away():
    assert EXERCISES.keys() >= RELEASED
    assert_no_pattern_pays(
        [each for key, each in EXERCISES.items() if isinstance(each, Choice) and key not in RELEASED]
    )


@pytest.mark.parametrize(
    "seeds", [range(25), pytest.param(range(25, 1_000), marks=pytest.mark.slow)], ids=["few", "all"]
)
@pytest.mark.parametrize("name", bank.generators())
def test_every_variant_is_sound(name, seeds):
    variants = [bank.variant(name, seed) for seed in seeds]
    for question in variants:
        assert_sound(question, generator_of(name))
    assert {question.topic for question in variants} == {bank.topic_of_generator(name)}
    assert len({(question.text, *getattr(question, "options", {}).values()) for question in variants}) >= 10
    assert len({question.answer for question in variants}) > 1


def test_a_variant_is_drawn_again_while_a_mistake_would_pass(monkeypatch):
    def clashing(rng):
        words = dict.fromkeys(("topic", "title", "text", "hint", "solution", "right"), "")
        return Number(**words, answer=2 / 3, mistakes={rng.choice([2 / 3, 0.67, 0.5]): ""})

    monkeypatch.setitem(bank.generators(), "clashing", clashing)
    assert {wrong for seed in range(30) for wrong in bank.variant("clashing", seed).mistakes} == {0.5}


@pytest.mark.parametrize("path", lesson_paths(), ids=lambda path: path.stem)
def test_recorded_answers_keep_their_meaning(path):
    now, pinned = pin.current(int(path.name[:2])), pin.pinned()
    changed = [name for name in now if now[name] != pinned.get(name, now[name])]
    assert not changed, (
        f"clf_course/questions/lesson{path.name[:2]}.py: {changed}의 정답이 고정한 것과 다릅니다. "
        "학습자에게 나간 문제이면 되돌리고 새 번호로 내 주세요. "
        "아직 나가지 않았으면 tests/questions/pins.json에서 그 줄을 지워 주세요."
    )


def test_no_pinned_question_is_gone():
    gone = sorted(pin.pinned().keys() - {*bank.questions(), *bank.generators()})
    assert not gone, (
        f"tests/questions/pins.json: {gone}이(가) 없어졌습니다. "
        "학습자에게 나간 문제이면 되살리고, 아니면 그 줄을 지워 주세요."
    )


def test_every_question_is_pinned():
    new = sorted({*bank.questions(), *bank.generators()} - pin.pinned().keys())
    assert not new, f"tests/questions/pins.json: python start.py refresh에 강의 번호를 붙여 {new}을(를) 고정해 주세요."


def test_a_page_can_mark_from_the_export_alone():
    course = json.loads(json.dumps(web.export(variants=2), allow_nan=False))
    pairs = [(course["questions"][key], question) for key, question in EXERCISES.items()]
    pairs += [(each["variants"][1], bank.variant(name, 1)) for name, each in course["practice"].items()]
    for exported, question in pairs:
        for answer, verdict in named_answers(question) if exported["kind"] in ("choice", "number") else []:
            if exported["kind"] == "choice":
                found = exported["verdicts"][answer]
            else:
                found = next(band["verdict"] for band in exported["bands"] if ranges.within(answer, band["ranges"]))
            assert found == {"status": verdict.status.value, "message": verdict.message}
