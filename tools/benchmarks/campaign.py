"""A campaign on a million customers, and how often its intervals and verdicts are right."""

import tempfile
import timeit
from pathlib import Path

import numpy as np
import pandas as pd

from clf_course.campaign.campaign.contacts import contact_list
from clf_course.campaign.campaign.result import campaign_result
from helpers.experiment import Experiment, Group, control_size

ROWS, BUDGET, CONTROL, REPEATS = 1_000_000, 50_000, 10_000, 20_000
# The control group's rate, the uplift, the contacted, the control group.
CASES = [
    (0.018, 0.004, 30_000, 15_000),
    (0.15, 0.05, 6_000, 3_000),
    (0.05, 0.02, 5_000, 500),
    (0.01, 0.005, 10_000, 200),
    (0.3, 0.1, 40, 20),
]


def _speed(folder: Path) -> list[tuple[str, str]]:
    random = np.random.default_rng(0)
    table = pd.DataFrame({"고객ID": [f"{n:08d}" for n in range(ROWS)], "점수": random.beta(1, 19, ROWS).round(4)})
    table.to_csv(scores := folder / "scores.csv", index=False, encoding="utf-8")
    table["구매여부"] = (random.random(ROWS) < table["점수"]).astype(int)
    table["집단"] = random.choice(["연락", "대조군"], ROWS)
    table.to_csv(whole := folder / "whole.csv", index=False, encoding="utf-8")
    table.loc[table["구매여부"] == 1, ["고객ID"]].to_csv(buyers := folder / "buyers.csv", index=False, encoding="utf-8")
    listed = folder / "list.xlsx"

    def judge(source: Path, buyers: Path | None = None) -> object:
        return campaign_result(source, source.with_suffix(".html"), buyers=buyers, contact_cost=500, purchase_value=2e4)

    jobs = {
        f"contact_list, {ROWS:,}행에서 {BUDGET + CONTROL:,}명": lambda: contact_list(
            scores, listed, budget=BUDGET, control=CONTROL
        ),
        f"campaign_result, 그 명단과 구매자 {table['구매여부'].sum():,}명": lambda: judge(listed, buyers),
        f"campaign_result, {ROWS:,}행의 표 하나": lambda: judge(whole),
    }
    return [(name, f"{timeit.timeit(job, number=1):.1f}초") for name, job in jobs.items()]


def _simulated(base: float, uplift: float, contacted: int, control: int, churn: bool = False) -> list[Experiment]:
    """Contact is free, so that any apparent effect can be called a gain."""
    random = np.random.default_rng(0)
    sent, held = random.binomial(contacted, base + uplift, REPEATS), random.binomial(control, base, REPEATS)
    pairs = zip(sent.tolist(), held.tolist(), strict=True)
    return [Experiment(Group(a, contacted), Group(b, control), 0, 1, churn) for a, b in pairs]


def _gains(experiments: list[Experiment]) -> str:
    return f"{np.mean([experiment.verdict == 'gain' for experiment in experiments]):.1%}"


def accuracy() -> list[tuple[str, str]]:
    rows = []
    for base, uplift, contacted, control in CASES:
        _, low, high = np.array([each.uplift for each in _simulated(base, uplift, contacted, control)]).T
        purchase, churn = (_gains(_simulated(base, 0, contacted, control, churn)) for churn in (False, True))
        rows.append(
            (
                f"{base:.1%}에 +{uplift:.1%}p, 연락 {contacted:,}명, 대조군 {control:,}명",
                f"적중률 {np.mean((low <= uplift) & (uplift <= high)):.1%}, "
                f"효과 없이 '벌었다' 구매 {purchase}, 이탈 {churn}",
            )
        )
    for base, uplift, contacted, _ in CASES[:3]:
        size = control_size(base, uplift, contacted)
        found = _gains(_simulated(base, uplift, contacted, size))
        rows.append((f"control_size({base}, {uplift}, {contacted}) = {size:,}", f"모의실험의 검정력 {found}"))
    return rows


def measure() -> list[tuple[str, str]]:
    with tempfile.TemporaryDirectory() as folder:
        return _speed(Path(folder)) + accuracy()
