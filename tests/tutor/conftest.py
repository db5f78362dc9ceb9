import pytest

from clf_course.tutor import checking, record


@pytest.fixture(autouse=True)
def own_folder(tmp_path, monkeypatch):
    """Every answer is recorded in the working folder."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("CLF_OUTLET", raising=False)
    monkeypatch.setattr(record, "watchers", {})
    monkeypatch.setattr(checking, "attempted", set())
