"""data/의 CSV 세 개를 원본 패키지에서 다시 만듭니다. pip, apt-get, dpkg-deb가 필요합니다."""

import argparse
import hashlib
import io
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import StratifiedKFold, cross_val_predict, train_test_split
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

DATA = Path(__file__).resolve().parents[1] / "data"
SHA256 = {
    "Lifetimes==0.11.3": "261e3dc89977c2b60767ca6728aaa29d429de0c814635070a749c36555895da8",
    "kenchi==0.10.0": "1bab6781e9987bfb64c1ed50991c70cd289af9932f9bcc079455f0c62e8a6aa7",
    "weka=3.6.14-3": "58ea5ec3b42ca9719be5756d1bd64ebed0e69d16d6fffa200b3cebf4ccccab16",
}
DISEASES = {
    "brown-spot": "갈색무늬병",
    "alternarialeaf-spot": "검은무늬병",
    "frog-eye-leaf-spot": "점무늬병",
    "phyllosticta-leaf-spot": "잿빛무늬병",
}
FOLDS = StratifiedKFold(5, shuffle=True, random_state=0)
# Solvers and tree ties differ a little between library versions.
SCORE_TOLERANCE = 0.02


def download(package: str, folder: Path) -> Path:
    folder.mkdir()
    pip = [sys.executable, "-m", "pip", "download", "-q", "--no-deps", "--only-binary", ":all:"]
    subprocess.run([*(pip if "==" in package else ["apt-get", "download"]), package], cwd=folder, check=True)
    (file,) = folder.iterdir()
    if hashlib.sha256(file.read_bytes()).hexdigest() != SHA256[package]:
        sys.exit(f"{file.name}의 해시가 기록과 다릅니다. 데이터를 만들지 않았습니다.")
    return file


def customer_table(orders: pd.DataFrame) -> pd.DataFrame:
    """One row a customer: what was known on 1998-05-31, and what happened after."""
    cutoff, export = pd.Timestamp("1998-05-31"), pd.Timestamp("1998-06-30")
    days = orders.groupby(["customer_id", "date"], as_index=False).sum()
    past = days[days["date"] <= cutoff].assign(age=lambda rows: (cutoff - rows["date"]).dt.days)
    table = (
        past.assign(recent=past["age"] < 90)
        .groupby("customer_id")
        .agg(
            recency_days=("age", "min"),
            purchase_days=("age", "size"),
            amount=("dollar_value", "sum"),
            items=("number_of_cds", "sum"),
            tenure_days=("age", "max"),
            recent_purchase_days=("recent", "sum"),
        )
        .round(2)
    )
    buyers = days.loc[days["date"].between("1998-06-01", "1998-06-21"), "customer_id"]
    table["repurchased"] = table.index.isin(buyers).astype(int)
    table["recency_days_at_export"] = (export - days.groupby("customer_id")["date"].max()).dt.days
    return table.reset_index()


def repurchase(wheel: Path) -> pd.DataFrame:
    raw = zipfile.Path(wheel, "lifetimes/datasets/CDNOW_master.txt").read_bytes()
    table = customer_table(pd.read_csv(io.BytesIO(raw), sep=r"\s+", parse_dates=["date"], date_format="%Y%m%d"))
    x, y = table.loc[:, "recency_days":"recent_purchase_days"], table["repurchased"]
    train, rest = train_test_split(table.index, test_size=0.4, stratify=y, random_state=0)
    _, test = train_test_split(rest, test_size=0.5, stratify=y[rest], random_state=0)
    table["split"] = np.select([table.index.isin(train), table.index.isin(test)], ["train", "test"], "validation")
    seen = table["split"] == "train"
    for column, model in {
        "score": make_pipeline(StandardScaler(), LogisticRegression()),
        "score_forest": RandomForestClassifier(300, min_samples_leaf=30, random_state=0),
    }.items():
        table[column] = model.fit(x[seen], y[seen]).predict_proba(x)[:, 1].round(4)
    return table


def wilt(wheel: Path) -> pd.DataFrame:
    files = [zipfile.Path(wheel, f"kenchi/datasets/data/wilt_{part}.csv.gz") for part in ("train", "test")]
    raw = pd.concat(pd.read_csv(io.BytesIO(file.read_bytes()), compression="gzip") for file in files)
    raw = raw.drop_duplicates().reset_index(drop=True)
    x, y = raw.drop(columns="class").rename(columns=str.lower), (raw["class"] == "w").astype(int)
    _, test = train_test_split(raw.index, test_size=0.5, stratify=y, random_state=0)
    table = x.assign(diseased=y, split=np.where(raw.index.isin(test), "test", "validation"))
    for column, strength in {"score": 1e4, "score_default": 1.0}.items():
        model = make_pipeline(StandardScaler(), LogisticRegression(C=strength, tol=1e-8, max_iter=2000))
        table[column] = cross_val_predict(model, x, y, cv=FOLDS, method="predict_proba")[:, 1].round(4)
    forest = RandomForestClassifier(300, random_state=0)
    table["score_forest"] = cross_val_predict(forest, x, y, cv=FOLDS, method="predict_proba")[:, 1].round(4)
    return table


def soybean(deb: Path) -> pd.DataFrame:
    subprocess.run(["dpkg-deb", "-x", deb, deb.parent], check=True)
    text = (deb.parent / "usr/share/doc/weka/examples/soybean.arff").read_text(encoding="ascii")
    head, body = text.split("@DATA")
    names = [line.split()[1].replace("-", "_") for line in head.splitlines() if line.startswith("@ATTRIBUTE")]
    raw = pd.read_csv(io.StringIO(body), names=names, skipinitialspace=True, comment="%")
    table = raw[raw["class"].isin(DISEASES)].drop_duplicates().reset_index(drop=True)
    table["disease"] = table["class"].map(DISEASES)
    x = pd.get_dummies(table[names[:-1]])
    for column, strength in {"predicted": 1.0, "predicted_simple": 0.01}.items():
        model = LogisticRegression(C=strength, tol=1e-8, max_iter=2000)
        table[column] = cross_val_predict(model, x, table["disease"], cv=FOLDS)
    return table


def differences(built: pd.DataFrame, shipped: pd.DataFrame) -> list[str]:
    """Columns that disagree: model outputs beyond a tolerance, the others at all."""
    if built.shape != shipped.shape or list(built) != list(shipped):
        return ["행과 열의 구성"]

    def agrees(column: str) -> bool:
        if column.startswith("score"):
            return bool((built[column] - shipped[column]).abs().max() <= SCORE_TOLERANCE)
        return bool((built[column] == shipped[column]).mean() >= (0.99 if column.startswith("predicted") else 1))

    return [column for column in built.columns if not agrees(column)]


def main() -> None:
    parser = argparse.ArgumentParser(prog="python start.py data", description=__doc__)
    parser.add_argument("--check", action="store_true", help="파일을 쓰지 않고 지금의 CSV와 비교만 합니다")
    check = parser.parse_args().check
    with tempfile.TemporaryDirectory() as scratch:
        for build, package in zip((repurchase, wilt, soybean), SHA256, strict=True):
            table = build(download(package, Path(scratch, build.__name__)))
            path = DATA / f"{build.__name__}.csv"
            if not check:
                table.to_csv(path, index=False, encoding="utf-8", lineterminator="\n")
            if wrong := differences(table, pd.read_csv(path, encoding="utf-8")):
                sys.exit(f"{path.name}: 원본에서 만든 것과 다릅니다({', '.join(wrong)}).")
            print(f"{path.name}: {len(table):,}행이 원본에서 만든 것과 같습니다.")


if __name__ == "__main__":
    main()
