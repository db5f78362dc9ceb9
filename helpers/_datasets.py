"""The data that ships with the course."""

import pandas as pd

from ._errors import require_choice
from ._lessons import ROOT


def _load(name: str, split: str | None = None) -> pd.DataFrame:
    table = pd.read_csv(ROOT / "data" / f"{name}.csv", encoding="utf-8")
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
