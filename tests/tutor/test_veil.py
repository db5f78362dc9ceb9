"""What lies between a prediction and its outcome stays hidden until the prediction is made, however it is run."""

import pytest
from IPython.core.interactiveshell import InteractiveShell

from clf_course.tutor import record, veil
from clf_course.tutor.entries import Item

GUESS = Item("03-p1")


@pytest.fixture
def shows(capsys, monkeypatch, tmp_path):
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path / "ipython"))
    shell = InteractiveShell()
    for name, value in {
        "get_ipython": lambda: shell,
        "is_watched": lambda: True,
        "awaited": set(),
        "_behind": {},
    }.items():
        monkeypatch.setattr(veil, name, value)
    shell.events.register("pre_run_cell", veil._before_cell)
    shell.events.register("post_run_cell", veil._after_cell)

    def run(text, cell_id):
        shell.run_cell(f"print({text!r})", cell_id=cell_id)
        return text in capsys.readouterr().out

    yield run
    shell.restore_sys_module_state()


@pytest.mark.parametrize("cell_id", ["between", None])
def test_a_veiled_cell_that_is_run_again_by_itself_stays_veiled(shows, cell_id):
    veil.awaited.add(GUESS)
    assert not shows("the answer", cell_id)
    veil.awaited.discard(GUESS)
    assert shows("a later cell", cell_id and "later")
    assert not shows("the answer", cell_id)
    record.add(GUESS, "A")
    assert shows("the answer", cell_id)


def test_a_veiled_cell_that_runs_another_gives_the_screen_back(shows):
    veil.awaited.add(GUESS)
    assert not shows("the answer", "between")
    veil.awaited.discard(GUESS)
    veil.get_ipython().run_cell("%%capture\nprint('the answer')", cell_id="between")
    assert shows("a later cell", "later")
