"""report_form() and Upload, driven through their widgets."""

import html
import re
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest
from sample_files import SCORES, Y, as_csv, as_xlsx, table, with_column

import helpers
from clf_course.campaign.reader.source import File
from helpers import Upload, report_form
from helpers.frontend import WIDGET_MIME


@pytest.fixture(autouse=True)
def beside_a_notebook(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("CLF_OUTLET", "anywidget")
    monkeypatch.delenv("CLF_UPLOAD_LIMIT", raising=False)


@pytest.fixture
def form():
    return report_form()


def send(box, file, size=None):
    """As upload.js does."""
    size = size or len(file.content)
    box.button._handle_custom_msg({"event": "chosen", "name": file.name, "size": size}, [])
    if size <= box.button.limit:
        box.button._handle_custom_msg({"event": "read", "name": file.name}, [memoryview(file.content)])


def visible(widget):
    if widget.layout.display != "none":
        yield widget
        for child in getattr(widget, "children", ()):
            yield from visible(child)


def text(form):
    return html.unescape(" ".join(it.value for it in visible(form.widget) if type(it).__name__ == "HTML"))


def lists(form):
    shown = list(visible(form.widget))
    return {name: choices.value for name, choices in form.lists.items() if choices in shown}


def make(form, **typed):
    for name, value in typed.items():
        form.goal.boxes[name].value = value
    assert form.make in visible(form.widget)
    form.make.click()


def assert_the_code_makes_the_same_report(form, file):
    code = html.unescape(re.findall(r"<pre>(.*?)</pre>", form.result.value, re.DOTALL)[-1])
    first, second = code.split("\n")
    Path(file.name).write_bytes(file.content)
    names = {"read_predictions": helpers.read_predictions, "make_report": helpers.make_report}
    exec(first, names)
    assert eval(second, names).path == form.saved  # a report that differs would get a name of its own
    return code


def test_from_a_file_to_its_report_and_code(form):
    rows = with_column(table("구매", "미구매", header=["고객ID", "구매여부", '"<b>" 확률\\']), "월", "11112222")
    file = File("3월 '예측' & 결과.csv", as_csv(rows).content)
    send(form, file)
    form.lists["score"].value = rows[0][2]
    assert lists(form) == {
        "label": "구매여부",
        "score": '"<b>" 확률\\',
        "positive": "구매",
        "compare": None,
        "by": None,
    }
    assert "<td>0005</td>" in form.preview.value and "<td>0006</td>" not in form.preview.value
    assert "&lt;b&gt;" in form.preview.value and "8행 가운데 양성 3행" in text(form)
    form.lists["by"].value = "월"
    make(form, contact_cost="1,000원", buyer_value="1만 3천 원", budget="5명")
    code = assert_the_code_makes_the_same_report(form, file)
    assert 'by="월"' in code and "contact_cost=1000, buyer_value=13000, budget=5, churn=False)" in code
    form.goal.boxes["budget"].value = "4"
    assert form.result.value == ""


def test_every_question_of_the_reader_is_a_list(form):
    rows = [
        ["결과", "pred", "score"],
        ["이탈", "이탈", "90,500"],
        ["잔존", "이탈", "60,000"],
        ["잔존", "잔존", "80,250"],
    ]
    rows += [["", "잔존", "70,000"], ["이탈", "잔존", "#N/A"]]
    file = as_xlsx(삼월=table(), 사월=rows)
    send(form, file)
    assert lists(form) == {"sheet": None}
    answers = {"sheet": "사월", "decimal": ",", "skip_invalid": True, "blank": "skip", "positive": "이탈"}
    for name, value in (answers | {"predicted": "pred"}).items():
        assert lists(form)[name] is None and form.make not in visible(form.widget)
        form.lists[name].value = value
    assert form.draft.predictions.y_score.tolist() == [90.5, 60, 19.75]
    make(form, contact_cost="500", buyer_value="5만 원")
    assert "'연락을 받고 남는 비율' 칸도" in text(form)
    make(form, save_rate="20%")
    assert "save_rate=0.2" in assert_the_code_makes_the_same_report(form, file)
    form.lists["sheet"].value = "삼월"
    assert lists(form) == {
        "sheet": "삼월",
        "label": "구매여부",
        "score": "구매확률",
        "positive": "1",
        "compare": None,
        "by": None,
    }
    assert form.result.value == ""


def test_the_meaning_of_a_second_score_is_a_list_too(form):
    rows = with_column(table(), "pred", [1, 1, 1, 0, 0, 0, 0, 0])
    send(form, as_csv(with_column(rows, "vendor", [0.9, 0.7, 0.6, 0.6, 0.7, 0.8, 0.85, 0.9])))
    form.lists["compare"].value = "vendor"
    form.lists["predicted"].label = "'pred' 열"
    assert form.draft.predictions.origin.scores[1].values.tolist() == SCORES


def test_a_column_in_doubt_is_left_for_the_learner(form):
    send(form, as_csv(with_column(table(), "점수", [s / 2 for s in SCORES])))
    assert lists(form)["score"] is None and "어느 열이 모델의 점수" in text(form)
    form.lists["score"].value = "구매확률"
    form.lists["compare"].value = "구매확률"
    assert "같은 열" in text(form) and form.make not in visible(form.widget)
    form.lists["compare"].value = "점수"
    assert form.draft.predictions.y_score.tolist() == SCORES and "점수의 방향" not in text(form)


@pytest.mark.parametrize(
    ("box", "typed"), [("budget", "300만 원"), ("budget", "2.5"), ("contact_cost", "-5"), ("buyer_value", "많이")]
)
def test_an_amount_that_cannot_be_read_names_its_box(form, box, typed):
    send(form, as_csv(table()))
    make(form, **{box: typed})
    assert re.search(f"'{form.goal.boxes[box].description}' 칸: .*받은 값: '?{typed}", text(form))
    assert not list(Path().iterdir())


def test_nothing_is_left_of_the_earlier_file():
    Path("옆.csv").write_bytes(as_csv(table(0, 1)).content)
    form = report_form()
    form.beside.value = "옆.csv"
    form.lists["positive"].value = "0"
    form.goal.boxes["budget"].value = "3"
    form.result.value = "이전 보고서"
    send(form, File("깨진.xlsx", b"x"))
    assert "통합 문서가 아닙니다" in text(form) and not re.search("옆.csv|이전 보고서|0001", text(form))
    assert form.beside.value is None and lists(form) == {} and form.make not in visible(form.widget)
    send(form, as_csv(table()))
    assert form.draft.predictions.y_true.tolist() == Y and not any(form.goal.arguments().values())
    send(form, File("큰.csv", b""), size=11 * 10**6)
    assert "한도(10MB)를 넘어" in text(form) and lists(form) == {} and form.make not in visible(form.widget)


def test_a_file_saved_later_appears_and_one_that_has_gone_is_named(form):
    for name in ("새.csv", "~$새.xlsx", "노트.ipynb"):
        Path(name).touch()
    form.look_again.click()
    assert [value for _, value in form.beside.options] == [None, "새.csv"]
    Path("새.csv").unlink()
    form.beside.value = "새.csv"
    assert "찾을 수 없습니다" in text(form)


def test_on_colab_a_file_comes_through_the_file_pane_and_nothing_waits_for_it(monkeypatch):
    (name, content), downloads = as_csv(table()), []
    files = SimpleNamespace(download=downloads.append)  # with no upload, which would block the kernel
    monkeypatch.setitem(sys.modules, "google.colab", SimpleNamespace(files=files))
    monkeypatch.setitem(sys.modules, "google.colab.files", files)
    form, upload = report_form(), Upload()
    assert "왼쪽 파일 창" in text(form) and form.button not in visible(form.widget)
    Path(name).write_bytes(content)
    for box in (form, upload):
        box.look_again.click()
        box.beside.value = name
    assert upload.file == (name, content)
    make(form)
    assert form.download in visible(form.widget) and "data:text/html" not in form.result.value
    form.download.click()
    assert downloads == ["예측_report.html"] and Path(downloads[0]).is_file()


def test_a_saved_notebook_and_a_page_get_a_note(monkeypatch):
    live = report_form()._repr_mimebundle_()
    assert WIDGET_MIME in live and "모든 셀 실행" in live["text/markdown"]
    monkeypatch.setenv("CLF_OUTLET", "page")
    assert report_form().data == "*노트북에서는 이 자리에 내 파일을 골라 보고서를 만드는 양식이 나타납니다.*"


@pytest.mark.parametrize("value", [{"<a>.csv": {"content": b"1"}}, ({"name": "<a>.csv", "content": memoryview(b"1")},)])
def test_upload_takes_either_shape_of_the_plain_widget(value, monkeypatch):
    monkeypatch.setenv("CLF_OUTLET", "html")
    upload = Upload()
    assert upload.file is None
    upload._from_widget({"new": value})
    assert upload.file == ("<a>.csv", b"1") and "&lt;a&gt;.csv" in upload.status.value


def test_upload_refuses_aloud_and_forgets_the_earlier_file(monkeypatch):
    monkeypatch.setenv("CLF_UPLOAD_LIMIT", "50000000")
    upload = Upload()
    send(upload, File("a.csv", b"1"), size=50_000_000)
    assert upload.file == ("a.csv", b"1")
    send(upload, File("b.csv", b"2"), size=50_000_001)
    assert upload.file is None and "한도(50MB)" in upload.status.value


def test_the_new_questions_are_lists_and_no_word_is_code(form):
    rows = [["token", "이탈여부", "tier", "집단"]]
    rows += [
        [f"T{n}", int(n < 20), 1 + (n + 9 * (n % 3 == 0)) // 5, ("대조군", "연락")[n % 2]]
        for n in [*range(40), 0, 1, 2]
    ]
    send(form, file := as_csv(rows))
    for name, value in {"score": "tier", "id": "token", "lower_is_better": True}.items():
        assert lists(form)[name] is None and not re.search(r"[a-z]{2}[_=]", re.sub("<[^>]*>", "", form.reading.value))
        form.lists[name].value = value
    form.goal.churn.label = "구매를 늘리기"
    form.lists["by"].value = "집단"
    assert form.goal.churn.label == "구매를 늘리기", "the chosen purpose is obeyed"
    make(form, contact_cost="1,000", buyer_value="1만 원")
    assert "파일의 양성 비율" in text(form) and not re.search(
        r"[a-z]{2}[_=]", re.sub("<[^>]*>", "", form.reading.value)
    )
    form.lists["base_rate"].label, form.lists["group"].value = "줄이거나 늘려 맞춘 것임", False
    make(form, base_rate="20%")
    assert "base_rate=0.2" in assert_the_code_makes_the_same_report(form, file) and "이탈 고객" not in text(form)
    form.lists["positive"].value = "0"
    assert "base_rate" not in lists(form), "it was the share of the other class"


def test_choosing_a_segment_does_not_answer_an_open_question(form):
    rows = [["구매여부", "샀나", "구매확률", "월"]]
    rows += [[int(score > 0.5), y, score, n % 3] for n, (y, score) in enumerate(zip(Y, SCORES, strict=True))]
    send(form, as_csv(rows))
    form.lists["by"].value = "월"
    assert lists(form)["label"] is None and "모델의 답일 수 있습니다" in text(form)


def test_refreshing_the_list_keeps_what_was_typed():
    Path("옆.csv").write_bytes(as_csv(table()).content)
    form = report_form()
    form.beside.value = "옆.csv"
    form.goal.boxes["budget"].value = "3"
    Path("옆.csv").write_bytes(as_csv(table()[:-1]).content)
    form.look_again.click()
    assert (form.beside.value, form.goal.boxes["budget"].value, len(form.draft.predictions.y_true)) == (
        "옆.csv",
        "3",
        7,
    )
