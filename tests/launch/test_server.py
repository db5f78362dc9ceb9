"""What the course adds to a server, without starting one."""

import copy
import json
import os
import socket

from nbformat import from_dict, v4, validate

from clf_course.campaign.reader.source import MAX_BYTES
from clf_course.launch import extension, server
from helpers.frontend import WIDGET_MIME


def saved(*bundles):
    cell = v4.new_code_cell(outputs=[v4.new_output("stream", text="kept")])
    cell.outputs += [v4.new_output("display_data", {WIDGET_MIME: {"model_id": "1"}, **data}) for data in bundles]
    model = {"type": "notebook", "content": v4.new_notebook(cells=[v4.new_markdown_cell(), cell])}
    extension.save_stills(model)
    once = copy.deepcopy(model)
    extension.save_stills(model)
    assert model == once
    validate(from_dict(model["content"]))
    printed, *outputs = model["content"].cells[1].outputs
    assert printed["text"] == "kept"
    return [output["data"] for output in outputs]


def test_a_saved_widget_is_its_fallback_or_a_line_on_how_to_wake_it():
    still, told = {"image/png": "AAAA", "text/plain": "슬라이더"}, {"text/markdown": "실행 → 모든 셀 실행"}
    (wake,) = saved({"text/plain": "IntSlider(value=0)"})
    assert "실행 → 모든 셀 실행" in wake["text/markdown"]
    assert saved(still, told) == [still, told]


def test_the_server_takes_every_file_that_the_reader_does():
    assert extension.UPLOAD_LIMIT == MAX_BYTES


def test_only_a_server_that_answers_and_can_open_the_folder_counts(tmp_path, monkeypatch):
    monkeypatch.setenv("JUPYTER_RUNTIME_DIR", str(tmp_path))
    with socket.create_server(("127.0.0.1", 0)) as listening:
        url = f"http://127.0.0.1:{listening.getsockname()[1]}/"
        record = {"pid": os.getpid(), "root_dir": str(tmp_path / "home"), "url": url}
        (tmp_path / "jpserver-1.json").write_text(json.dumps(record), encoding="utf-8")
        assert list(server.servers_above(tmp_path / "home/mine").values()) == [record]
        assert server.servers_above(tmp_path / "elsewhere") == {}
    assert server.servers_above(tmp_path / "home/mine") == {}
