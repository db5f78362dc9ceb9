"""Colab용 사본과 그 목차를 origin의 colab 브랜치에 올립니다. GitHub Actions의 colab 워크플로가 이 명령을 씁니다."""

import argparse
import os
import subprocess
import tempfile
from pathlib import Path

from clf_course.questions import bank

from . import ROOT, write
from .address import BADGE, BRANCH, as_repository, colab_address
from .colab import copies

_INDEX = """# 분류 모델 평가: Colab에서 열기

배지를 누른 뒤 **Drive로 복사**를 누르고, 위에서부터 Shift+Enter로 실행하세요. 설치할 것은 없습니다.

| 강의 | 열기 |
|---|---|
{rows}

이 브랜치는 자동으로 만들어집니다. 강의를 고치려면 [원본](https://github.com/{repository})을 고치세요.
"""
_AUTHOR = ["-c", "user.name=github-actions[bot]", "-c", "user.email=github-actions[bot]@users.noreply.github.com"]


def _write_copies(repository: str, folder: Path) -> None:
    rows = []
    for name, notebook in copies(repository).items():
        write(notebook, folder / name)
        rows.append(f"| {bank.notebook(int(name[:2]))[1]} | [{BADGE}]({colab_address(repository, name)}) |")
    (folder / "README.md").write_bytes(_INDEX.format(rows="\n".join(rows), repository=repository).encode())


def publish(repository: str, checkout: Path = ROOT) -> bool:
    """A new commit on top of the branch, made without touching the checkout. Returns whether anything had changed."""
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch, "copies")
        folder.mkdir()
        _write_copies(repository, folder)

        def git(*words: str) -> str:
            own_index = {**os.environ, "GIT_INDEX_FILE": str(Path(scratch, "index"))}
            return subprocess.check_output(["git", *_AUTHOR, *words], cwd=checkout, env=own_index, text=True).strip()

        parent = []
        if git("ls-remote", "origin", f"refs/heads/{BRANCH}"):
            git("fetch", "--quiet", "origin", f"refs/heads/{BRANCH}")
            git("read-tree", "FETCH_HEAD")  # what someone else saved there stays
            parent = ["-p", git("rev-parse", "FETCH_HEAD")]
        git(f"--work-tree={folder}", "add", "--force", "--ignore-removal", ".")
        tree = git("write-tree")
        if parent and tree == git("rev-parse", "FETCH_HEAD^{tree}"):
            return False
        commit = git("commit-tree", tree, *parent, "-m", "Publish the Colab copies")
        git("push", "--quiet", "origin", f"{commit}:refs/heads/{BRANCH}")
        return True


def main() -> None:
    parser = argparse.ArgumentParser(prog="python start.py publish", description=__doc__)
    parser.add_argument("repository", metavar="OWNER/REPO")
    repository = as_repository(parser.parse_args().repository)
    try:
        news = "올렸습니다" if publish(repository) else "바뀐 것이 없습니다"
    except (OSError, subprocess.CalledProcessError):
        raise SystemExit("올리지 못했습니다. git이 있고 origin에 쓸 권한이 있는지 확인해 주세요.") from None
    print(f"{news}. 학습자에게 줄 주소: https://github.com/{repository}/tree/{BRANCH}")


if __name__ == "__main__":
    main()
