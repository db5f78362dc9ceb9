"""강의에 든 데이터를 찾고 읽습니다. 열의 뜻과 출처는 data/README.md에 있습니다."""

from pathlib import Path

import pandas as pd

from .errors import require_choice

_PACKAGE = Path(__file__).resolve().parent
# A wheel carries the files inside the package; a checkout keeps them beside it.
_FOLDER = _PACKAGE / "datasets" if (_PACKAGE / "datasets").is_dir() else _PACKAGE.parent / "data"


def data_file(name: str) -> Path:
    """강의에 든 CSV 파일의 경로입니다. pd.read_csv(data_file("orders.csv"))처럼 씁니다."""
    require_choice("data_file", name, sorted(path.name for path in _FOLDER.glob("*.csv")))
    return _FOLDER / name


def _load(name: str, split: str | None = None) -> pd.DataFrame:
    table = pd.read_csv(data_file(f"{name}.csv"), encoding="utf-8")
    if split is None:
        return table
    require_choice("split", split, sorted(set(table["split"])))
    return table[table["split"] == split].reset_index(drop=True)


def load_repurchase(split: str | None = None) -> pd.DataFrame:
    """음반 쇼핑몰 고객의 재구매 데이터입니다. split은 "train", "validation", "test"이고, 생략하면 전체입니다."""
    return _load("repurchase", split)


def load_wilt(split: str | None = None) -> pd.DataFrame:
    """병든 나무를 찾는 위성 사진 데이터입니다. split은 "validation", "test"이고, 생략하면 전체입니다."""
    return _load("wilt", split)


def load_soybean() -> pd.DataFrame:
    """콩잎에 반점이 생기는 네 가지 병의 진단 데이터입니다."""
    return _load("soybean")


def load_donors() -> pd.DataFrame:
    """기부자를 추첨으로 나눠 두 가지 편지를 보낸 실제 실험의 데이터입니다. 금액은 미국 달러입니다."""
    return _load("donors")
