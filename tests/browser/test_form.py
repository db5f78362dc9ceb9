"""report_form() and Upload in real JupyterLab, from the button to the downloaded report."""

import nbformat
from nbformat import v4
from playwright.sync_api import expect

from clf_course.campaign.reader.source import MAX_BYTES
from tools.browser import PATIENCE, run_all

NAME = "3월 $예측$.csv"
# Of each ten customers the two with the highest scores buy, so the best list is known.
ROWS = [f"KIM-{i};{'구매' if i % 10 >= 8 else '미구매'};{i % 10}0,5" for i in range(400)]
CONTENT = "\r\n".join(["3월 예측", "고객ID;구매여부;점수", *ROWS, "합계;80;18200"]).encode("cp949")


def start(lab, page, name, code):
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    nbformat.write(v4.new_notebook(cells=[v4.new_code_cell(code)], metadata=kernel), lab.folder / name)
    lab.open(page, name)
    run_all(page)


def upload(page, path, content=b"", size=None):
    with path.open("wb") as file:
        file.write(content)
        file.truncate(size)
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="파일 올리기").click()
    chooser.value.set_files(path)


def test_from_upload_to_report(lab, page, tmp_path):
    (lab.folder / "옆.csv").write_text("결과,점수\n이탈,0.9\n잔존,0.2\n", encoding="utf-8")
    start(lab, page, "form.ipynb", "from helpers import report_form\nreport_form()")
    form = page.locator(".clf-form")
    make = form.get_by_role("button", name="보고서 만들기")

    form.get_by_label("노트북 옆의 파일").select_option(label="옆.csv")
    expect(form).to_contain_text("무엇이 양성(찾거나 세려는 쪽)인지")
    form.get_by_label("양성(찾으려는 값)").select_option(label="이탈")
    expect(form.get_by_label("연락을 받고 남는 비율")).to_be_visible()

    upload(page, tmp_path / "too large.csv", size=MAX_BYTES + 1)
    expect(form).to_contain_text("한도(200MB)를 넘어 받지 않았습니다")
    expect(make).to_be_hidden()
    upload(page, tmp_path / "large.csv", b"y,score,memo\n" + b"0,0.1,%0293d\n1,0.9,%0293d\n" % (0, 0) * 50_000)
    expect(form).to_contain_text("100,000행 가운데 양성 50,000행", timeout=PATIENCE)  # 30 MB
    upload(page, tmp_path / NAME, b"PAR1")
    expect(form).to_contain_text("Parquet")
    expect(form).not_to_contain_text("100,000행")

    upload(page, tmp_path / NAME, CONTENT)  # the same name, mended
    expect(form).to_contain_text("400행 가운데 양성 80행")
    page.set_viewport_size({"width": 390, "height": 800})
    page.evaluate("jupyterapp.shell.collapseLeft()")
    form.get_by_label("연락 1건의 비용").fill("1,000원")
    form.get_by_label("구매자의 가치").fill("8천 원")
    make.click()
    expect(form).to_contain_text("저장한 파일: 3월 $예측$_report.html", timeout=PATIENCE)
    expect(form.locator("pre")).to_contain_text(
        "make_report(predictions, contact_cost=1000, buyer_value=8000, churn=False)"
    )
    assert form.evaluate("box => box.scrollWidth <= box.clientWidth && box.getBoundingClientRect().right <= 390")
    form.get_by_text("보고서 전체를 여기서 보기").click()
    advice = form.frame_locator("iframe").locator("#advice")
    expect(advice).to_contain_text("80 이상인 80명")
    expect(advice).to_contain_text("80명, 이익은 560,000원")
    with page.expect_download() as download:
        form.get_by_role("link", name="보고서 내려받기").click()
    saved = lab.folder / download.value.suggested_filename
    assert download.value.path().read_bytes() == saved.read_bytes()
    expect(page.locator("[data-mime-type='application/vnd.jupyter.stderr']")).to_have_count(0)


def test_upload_on_another_server_refuses_aloud_and_lives_on(lab, page, tmp_path):
    start(lab, page, "upload.ipynb", "%env CLF_UPLOAD_LIMIT=\nfrom helpers import Upload\nUpload()")
    upload(page, tmp_path / "large.csv", size=11 * 10**6)
    expect(page.get_by_text("한도(10MB)를 넘어 받지 않았습니다")).to_be_visible()
    upload(page, tmp_path / NAME, CONTENT)
    expect(page.get_by_text(f"{NAME} 파일을 받았습니다")).to_be_visible()
