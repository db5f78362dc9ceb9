"""What holds for every question and every generator, whatever it is about."""

import inspect
import json
import re
from collections import Counter

import pytest

from clf_course.questions import bank, ranges
from clf_course.questions.kinds import Choice, Function, Number, Prediction, Task
from clf_course.tutor.checking import verdict_on
from clf_course.tutor.functions import try_out
from clf_course.tutor.history import mark
from clf_course.tutor.marking import Status, Verdict
from clf_course.tutor.output import to_html
from tools.lessons import pin
from tools.web import export as web

EXERCISES = {key: question for key, question in bank.questions().items() if not isinstance(question, Prediction)}
RELEASED = {
    f"{lesson:02}-{number + 1}"
    for lesson, count in enumerate([4, 5, 4, 4, 4, 4, 5, 5, 5, 5, 14, 4])
    for number in range(count)
}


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
        return [(try_out(question, function), verdict) for function, verdict in named]
    return [(ranges.values(number), verdict) for number, verdict in named]


def as_a_learner_writes(value, unit):
    """Rounded no further than the quiz's instructions allow."""
    if unit in ("비율", "%p"):
        return f"{value * 100:.1f}{'%' if unit == '비율' else unit}"
    return f"{value:,.3f}".rstrip("0").rstrip(".") + unit


def assert_sound(question):
    assert question.topic in bank.topics()
    assert question.title and question.text and question.hint and question.solution
    named = named_answers(question)
    assert len(named) > 1
    assert [mark(question, answer) for answer, _ in named] == [verdict for _, verdict in named]
    assert not any(re.search(r"\*\*|`", verdict.message) for _, verdict in named), "feedback is plain text"
    if isinstance(question, Number):
        key = ranges.values(question.answer)
        assert len(question.labels) == len(key) or len(key) == 1
        assert question.unit != "비율" or max(map(abs, key)) <= 1
        typed = [as_a_learner_writes(value, question.unit) for value in key]
        assert mark(question, typed).status == Status.RIGHT or "자리까지" in question.text, typed


@pytest.mark.parametrize("key", EXERCISES)
def test_the_key_passes_and_each_mistake_gets_its_own_message(key):
    assert_sound(EXERCISES[key])
    messages = [verdict.message for _, verdict in named_answers(EXERCISES[key])]
    assert len(set(messages)) == len(messages)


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
    drawn = [bank.variant(name, seed) for name in bank.generators() for seed in range(3)]
    for question in [*bank.questions().values(), *drawn]:
        markdown = "\n\n".join(getattr(question, part, "") for part in ("text", "hint", "solution", "outcome"))
        assert "**" not in re.sub(r"(?s)<code.*?</code>", "", to_html(markdown))


def test_predictions_are_whole():
    for key, question in bank.questions().items():
        if isinstance(question, Prediction):
            assert re.fullmatch(r"\d\d-p\d+", key) and question.topic in bank.topics()
            assert question.outcome and len(question.options) != 1


@pytest.mark.parametrize("listed", [bank.questions, bank.topics, bank.generators])
def test_no_lesson_takes_another_lessons_name(listed):
    names = Counter(name for lesson in bank.lessons() for name in listed(lesson))
    assert [name for name, count in names.items() if count > 1] == []


def assert_no_pattern_pays(choices):
    longest = sum(
        all(len(text) < len(each.options[each.answer]) for key, text in each.options.items() if key != each.answer)
        for each in choices
    )
    assert longest <= len(choices) / 3
    letters = Counter(each.answer for each in choices)
    assert all(0.2 <= letters[letter] / len(choices) <= 0.45 for letter in "ABC"), letters


def test_neither_length_nor_letter_gives_a_new_choice_away():
    assert EXERCISES.keys() >= RELEASED
    assert_no_pattern_pays(
        [each for key, each in EXERCISES.items() if isinstance(each, Choice) and key not in RELEASED]
    )


def test_every_lesson_from_01_to_10_has_practice():
    assert len(bank.generators()) >= 25 and all(bank.generators(lesson) for lesson in range(1, 11))


@pytest.mark.parametrize(
    "seeds", [range(25), pytest.param(range(25, 1_000), marks=pytest.mark.slow)], ids=["few", "all"]
)
@pytest.mark.parametrize("name", bank.generators())
def test_every_variant_is_sound(name, seeds):
    variants = [bank.variant(name, seed) for seed in seeds]
    for question in variants:
        assert_sound(question)
    assert {question.topic for question in variants} == {bank.topic_of_generator(name)}
    assert len({(question.text, *getattr(question, "options", {}).values()) for question in variants}) >= 10
    assert len({question.answer for question in variants}) > 1


def test_a_variant_is_drawn_again_while_a_mistake_would_pass(monkeypatch):
    def clashing(rng):
        words = dict.fromkeys(("topic", "title", "text", "hint", "solution", "right"), "")
        return Number(**words, answer=2 / 3, mistakes={rng.choice([2 / 3, 0.67, 0.5]): ""})

    monkeypatch.setitem(bank.generators(), "clashing", clashing)
    assert {wrong for seed in range(30) for wrong in bank.variant("clashing", seed).mistakes} == {0.5}


def test_recorded_answers_keep_their_meaning():
    now, pinned = pin.current(), pin.pinned()
    assert [name for name in pinned if now.get(name) != pinned[name]] == [], "give a changed question a new name"
    assert sorted(now.keys() - pinned.keys()) == [], "run: python -m tools.lessons.pin"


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
