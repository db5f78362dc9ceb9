"""What every panel draws, in every frame, against scikit-learn or a count; and proof that a mirrored one would fail."""

import csv
import io
import re
from dataclasses import dataclass, replace
from datetime import date
from functools import cache

import numpy as np
import pandas as pd
import pytest
from drawn import Mark, moving_marks
from matplotlib.colors import to_hex, to_rgb
from matplotlib.patches import StepPatch
from numpy.testing import assert_allclose
from PIL import Image
from samples import FAWCETT
from scipy.special import expit, logit
from scipy.stats import binomtest, norm
from sklearn import metrics

from helpers import InputError, data_file, explore, load_repurchase, load_soybean, sliders
from helpers.plots.style import BASELINE, F1, INK, MODEL, NEGATIVE, POSITIVE, PRECISION, RECALL, SELECTED
from helpers.sliders.demos import ranking, simulations
from helpers.sliders.panels import PANELS

COSTS = {"contact_cost": 4000, "buyer_value": 20000, "fp_cost": 2000, "fn_cost": 18000}
Y, SCORE = (load_repurchase("test")[column].to_numpy() for column in ("repurchased", "score"))
FEW_Y, FEW_SCORE = map(np.array, FAWCETT)
SOY = load_soybean()
SLIDERS = {
    "grid": lambda: explore(Y, SCORE, panels=list(PANELS), **COSTS),
    "few": lambda: explore(FEW_Y, FEW_SCORE, panels=["scores", "matrix"]),
    "budget": lambda: explore(Y, SCORE, budget=500, panels=["gains", "lift", "profit", "scores"], **COSTS),
    "quantile": lambda: explore(Y, SCORE, steps="quantile", panels=["scores", "profit"], **COSTS),
    "beta": lambda: sliders.beta(FEW_Y, FEW_SCORE),
    "distortion": lambda: sliders.distortion(Y, SCORE, contact_cost=3000),
    "classes": lambda: sliders.classes(SOY["disease"], SOY["predicted"]),
    "sample_size": sliders.sample_size,
    "separation": sliders.separation,
    "share": sliders.positive_share,
    "timeline": sliders.timeline,
}


@cache
def frames_of(name):
    return SLIDERS[name]()._frames


@dataclass
class Drawn:
    """One panel: its limits as (left, right) and (bottom, top), its labels, and its marks."""

    xlim: tuple
    ylim: tuple
    xticks: dict
    yticks: dict
    background: list
    frames: dict  # the slider's value: marks


def read(frames, k):
    ax, background = frames.axes[k], []
    for line in ax.lines:
        kind = {"o": "dots", "s": "squares"}.get(line.get_marker(), "line") if line.get_ls() == "None" else "line"
        kind = "level" if line.get_transform() is not ax.transData else kind
        background.append(Mark(kind, *line.get_xydata().T, to_hex(line.get_color()), line.get_label()))
    for patch in ax.patches:
        if isinstance(patch, StepPatch):
            heights, edges, _ = patch.get_data()
            background.append(Mark("bins", edges, heights, to_hex(patch.get_facecolor())))
        else:
            background.append(Mark("box", *patch.get_center()[:, None], to_hex(patch.get_facecolor())))
    background += [Mark("text", *np.array(text.get_position())[:, None], INK, text.get_text()) for text in ax.texts]
    xticks = {label.get_text(): label.get_position()[0] for label in ax.get_xticklabels()}
    yticks = {label.get_text(): label.get_position()[1] for label in ax.get_yticklabels()}
    moving = {value: marks[k] for value, marks in zip(frames.values, moving_marks(frames), strict=True)}
    return Drawn(ax.get_xlim(), ax.get_ylim(), xticks, yticks, background, moving)


def only(marks, kind, color=None):
    return [mark for mark in marks if mark.kind == kind and color in (None, mark.color)]


def assert_at(marks, x, y):
    """Exactly one mark at these points, or none if the value is undefined."""
    if np.isnan(x).all() or np.isnan(y).all():
        assert marks == []
    else:
        assert len(marks) == 1
        assert_allclose([marks[0].x, marks[0].y], np.broadcast_arrays(np.ravel(x), np.ravel(y)), atol=1e-9)


def assert_upright(drawn, rows_run_down=False):
    assert drawn.xlim[0] < drawn.xlim[1] and (drawn.ylim[0] > drawn.ylim[1]) == rows_run_down


def count(chosen, y=Y):
    """Every figure of one list, by counting."""
    tp, size, positives = int(y[chosen].sum()), int(chosen.sum()), int(y.sum())
    fp, fn = size - tp, positives - tp
    precision = tp / size if size else np.nan
    return {
        "cells": [[len(y) - size - fn, fp], [fn, tp]],
        "precision": precision,
        "recall": tp / positives,
        "f1": 2 * tp / (size + positives),
        "fpr": fp / (len(y) - positives),
        "share": size / len(y),
        "lift": precision / y.mean(),
        "profit": tp * 20000 - size * 4000,
        "cost": fp * 2000 + fn * 18000,
    }


def at_threshold(threshold):
    return count(threshold <= SCORE)


def within_budget(budget):
    return count(np.append(np.sort(SCORE)[::-1], -1)[budget] < SCORE)


def assert_on_curve(marks, xs, ys):
    """The model's curve visits only true points, and no true point is far from it."""
    (curve,) = only(marks, "line", MODEL)
    drawn, true = np.column_stack([curve.x, curve.y]), np.column_stack([xs, ys])
    assert {*map(tuple, drawn.round(9))} <= {*map(tuple, true.round(9))}
    assert np.abs(true[::10, None] - drawn).max(axis=2).min(axis=1).max() < 0.02


def assert_sides(drawn):
    assert_upright(drawn)
    assert drawn.yticks["실제 양성"] < 0 < drawn.yticks["실제 음성"]


def assert_chosen_zone(drawn, place=lambda value: value):
    assert_sides(drawn)
    for value, marks in drawn.frames.items():
        (zone,), (line,) = only(marks, "box", SELECTED), only(marks, "line")
        assert_allclose([*zone.x, *line.x], [place(value), drawn.xlim[1], place(value), place(value)])


def assert_histograms(drawn, places):
    for label, side, color in ((0, 1, NEGATIVE), (1, -1, POSITIVE)):
        bins = only(drawn.background, "bins", color)[0]
        assert bins.x[0] < bins.x[-1]
        counts, _ = np.histogram(places[label == Y], bins.x)
        assert counts.sum() == (label == Y).sum()
        assert_allclose(bins.y, side * counts / counts.max())


def many_scores(drawn):
    assert_chosen_zone(drawn)
    assert_histograms(drawn, SCORE)


def few_scores(drawn):
    assert_chosen_zone(drawn)
    for label, side, kind, color in ((0, 1, "dots", NEGATIVE), (1, -1, "squares", POSITIVE)):
        dots = only(drawn.background, kind, color)
        assert [sorted(mark.x) for mark in dots] == [sorted(FEW_SCORE[label == FEW_Y])]
        assert (np.sign(dots[0].y) == side).all()


def stretched_scores(drawn):
    stops = list(drawn.frames)
    assert_chosen_zone(drawn, stops.index)
    assert_histograms(drawn, np.interp(SCORE, stops, range(len(stops))))
    assert len(drawn.xticks) > 2 and all(stops[x] == float(text) for text, x in drawn.xticks.items())


def budget_scores(drawn):
    ranked = np.append(np.sort(SCORE)[::-1], -1)
    assert_chosen_zone(drawn, lambda budget: SCORE[ranked[budget] < SCORE].min(initial=drawn.xlim[1]))
    assert_histograms(drawn, SCORE)


def cells(marks):
    """The numbers written in unit squares, as rows from the top."""
    numbers = {
        (int(mark.y[0]), int(mark.x[0])): mark.text.replace(",", "") for mark in marks if mark.text[:1].isdigit()
    }
    return pd.Series(numbers).astype(int).unstack().to_numpy().tolist()


def assert_four_cells(drawn):
    assert_upright(drawn, rows_run_down=True)
    names = {mark.text[:2]: (int(mark.y[0]), int(mark.x[0])) for mark in only(drawn.background, "text")}
    assert names == {"TN": (0, 0), "FP": (0, 1), "FN": (1, 0), "TP": (1, 1)}
    assert {(int(box.y[0]), box.color) for box in only(drawn.background, "box")} == {(0, NEGATIVE), (1, POSITIVE)}


def many_in_matrix(drawn):
    assert_four_cells(drawn)
    assert drawn.xticks == drawn.yticks == {"음성": 0.5, "양성": 1.5}
    for threshold, marks in drawn.frames.items():
        assert cells(marks) == at_threshold(threshold)["cells"]


def few_in_matrix(drawn):
    assert_four_cells(drawn)
    for threshold, marks in drawn.frames.items():
        dots = np.zeros((2, 2))
        for row, (kind, color) in enumerate((("dots", NEGATIVE), ("squares", POSITIVE))):
            for mark in only(marks, kind, color):
                assert (mark.y.astype(int) == row).all()
                np.add.at(dots[row], mark.x.astype(int), 1)
        assert dots.tolist() == cells(marks) == count(threshold <= FEW_SCORE, FEW_Y)["cells"]


def metric_curves(*shown):
    def check(drawn):
        assert_upright(drawn)
        for name, color, label in shown:
            (curve,) = only(drawn.background, "line", color)
            assert curve.text == label
            assert_allclose(curve.y[::10], [at_threshold(x)[name] for x in curve.x[::10]])
            for threshold, marks in drawn.frames.items():
                assert_at(only(marks, "dots", color), threshold, at_threshold(threshold)[name])
                assert_allclose(only(marks, "line")[0].x, threshold)

    return check


def dot_on(across, up, listed, curve):
    def check(drawn):
        assert_upright(drawn)
        curve(drawn.background)
        for value, marks in drawn.frames.items():
            assert_at(only(marks, "dots"), listed(value)[across], listed(value)[up])

    return check


FPR, TPR, _ = metrics.roc_curve(Y, SCORE, drop_intermediate=False)
SHARES = TPR * Y.mean() + FPR * (1 - Y.mean())


def roc_curve(background):
    assert_on_curve(background, FPR, TPR)


def gains_curve(background):
    assert_on_curve(background, SHARES, TPR)


def pr_curve(background):
    precision, recall, _ = metrics.precision_recall_curve(Y, SCORE)
    (curve,) = only(background, "line", MODEL)
    true = {*zip(recall.round(9), precision.round(9), strict=True)}
    assert {*zip(curve.x[:-1].round(9), curve.y[:-1].round(9), strict=True)} <= true
    assert_allclose(only(background, "level")[0].y, Y.mean())


def lift_curve(background):
    (curve,) = only(background, "line", MODEL)
    some = curve.x > 0
    assert_allclose(curve.y[some], np.interp(curve.x[some], SHARES, TPR) / curve.x[some])
    assert_allclose(only(background, "level")[0].y, 1)


def assert_money(drawn, xs, amounts, best):
    assert_upright(drawn)
    curve, peak = only(drawn.background, "line", MODEL)
    assert_at([curve], xs, amounts)
    assert peak.x[0] == xs[best(amounts)]
    for x, amount, marks in zip(xs, amounts, drawn.frames.values(), strict=True):
        assert_allclose(only(marks, "line")[0].x, x)
        if drawn.ylim[0] <= amount <= drawn.ylim[1]:
            assert_at(only(marks, "dots"), x, amount)
        else:
            arrow = "↓" if amount < drawn.ylim[0] else "↑"
            (label,), words = marks[1:], [arrow, f"{amount / 10_000:,g}만"]
            assert label.text.split() == (words if label.x[0] > x else words[::-1])


def money(name, listed, best, stretched=False):
    def check(drawn):
        values = list(drawn.frames)
        amounts = [listed(value)[name] for value in values]
        assert_money(drawn, range(len(values)) if stretched else values, amounts, best)
        nobody = at_threshold(np.inf)[name]
        assert {level.text: level.y[0] for level in only(drawn.background, "level")} == {"아무도 안 고를 때": nobody}
        assert abs(amounts[best(amounts)] - nobody) > 0.4 * np.ptp(drawn.ylim), "the hump fills the panel"

    return check


def bars(colors, heights):
    """`colors` is name: colour from the left; `heights` gives the bars at a slider value."""

    def check(drawn):
        assert_upright(drawn)
        assert all(name in label for name, label in zip(colors, drawn.xticks, strict=True))
        for value, marks in drawn.frames.items():
            bars = zip(only(marks, "box"), only(marks, "text"), drawn.xticks.values(), heights(value), strict=True)
            for (box, text, x, height), color in zip(bars, colors.values(), strict=True):
                assert_allclose([box.x.mean(), text.x[0], *box.y], [x, x, 0, height], atol=1e-9)
                assert (box.color, text.text) == (color, f"{height:.3f}" if color == F1 else f"{height:.1%}")

    return check


def f_beta(beta):
    cuts = np.arange(101) / 100
    chosen = cuts <= FEW_SCORE[:, None]
    return cuts, metrics.fbeta_score(np.tile(FEW_Y[:, None], 101), chosen, beta=beta, average=None, zero_division=0)


def beta_curve(drawn):
    assert_upright(drawn)
    for beta, marks in drawn.frames.items():
        cuts, curve = f_beta(beta)
        assert_at(only(marks, "line", F1), cuts, curve)
        assert_at(only(marks, "dots"), cuts[curve.argmax()], curve.max())


def at_best_beta(beta):
    cuts, curve = f_beta(beta)
    best = count(cuts[curve.argmax()] <= FEW_SCORE, FEW_Y)
    return best["precision"], best["recall"]


def bent(weight):
    return expit(logit(SCORE) + np.log(weight)).round(12)


def reliability(drawn):
    assert_upright(drawn)
    groups = pd.cut(SCORE, [0, 0.05, 0.1, 0.2, 0.4, 1])
    for weight, marks in drawn.frames.items():
        means = pd.DataFrame({"score": bent(weight), "rate": Y}).groupby(groups, observed=True).mean()
        assert_at(only(marks, "dots"), means["score"], means["rate"])
        assert_at(only(marks, "line"), means["score"], means["rate"])


def distorted_profit(drawn):
    amounts = [(Y[bent(weight) >= 0.15] * 20000 - 3000).sum() for weight in drawn.frames]
    assert_money(drawn, range(len(amounts)), amounts, np.argmax)
    assert drawn.xticks == {"1/20배": 0, "1배": 5, "20배": 10}


DISEASES = list(SOY["disease"].value_counts().index)


def all_classes(drawn):
    assert_upright(drawn, rows_run_down=True)
    assert list(drawn.xticks) == list(drawn.yticks) == DISEASES
    whole = metrics.confusion_matrix(SOY["disease"], SOY["predicted"], labels=DISEASES)
    for number, marks in drawn.frames.items():
        i, others = number - 1, set(range(len(DISEASES))) - {number - 1}
        assert cells(marks) == whole.tolist()
        assert {int(box.y[0]) for box in only(marks, "box", POSITIVE)} == {i}
        tags = {(int(mark.y[0]), int(mark.x[0])): mark.text for mark in marks if mark.text.isalpha()}
        edges = {(i, i): "TP"} | {(i, k): "FN" for k in others} | {(k, i): "FP" for k in others}
        assert tags == edges | {(y, x): "TN" for y in others for x in others}


def folded_classes(drawn):
    assert_four_cells(drawn)
    folded = metrics.multilabel_confusion_matrix(SOY["disease"], SOY["predicted"], labels=DISEASES)
    assert [cells(marks) for marks in drawn.frames.values()] == folded.tolist()


def class_metrics(number):
    one = [DISEASES[number - 1]]
    return np.ravel(metrics.precision_recall_fscore_support(SOY["disease"], SOY["predicted"], labels=one)[:3])


@cache
def measured(size):
    bought = np.random.default_rng(simulations.SEED).random((20, 3200))[:, :size] < 0.3
    return [(hits / size, *binomtest(hits, size).proportion_ci(method="wilson")) for hits in bought.sum(axis=1)]


def repeats(drawn):
    assert_upright(drawn, rows_run_down=True)
    assert_allclose(only(drawn.background, "level")[0].x, 0.3)
    for size, marks in drawn.frames.items():
        rows = zip(measured(size), only(marks, "line"), only(marks, "dots"), strict=True)
        for number, ((rate, low, high), line, dot) in enumerate(rows, 1):
            assert_at([line], [low, high], number)
            assert_at([dot], rate, number)
            assert line.color == dot.color == (PRECISION if low <= 0.3 <= high else INK)
        assert [text.y[0] for text in only(marks, "text")] == [line.y[0] for line in only(marks, "line", INK)]


def narrowing(drawn):
    assert_upright(drawn)
    sizes = list(drawn.frames)
    widths = [100 * np.mean([high - low for _, low, high in measured(size)]) for size in sizes]
    assert_at(only(drawn.background, "line", PRECISION), range(len(sizes)), widths)
    assert all(text == f"{sizes[x]:,}" for text, x in drawn.xticks.items())
    for i, marks in enumerate(drawn.frames.values()):
        assert_at(only(marks, "dots"), i, widths[i])


def hills(drawn):
    assert_sides(drawn)
    for gap, marks in drawn.frames.items():
        for centre, side, color in ((-gap / 2, 1, NEGATIVE), (gap / 2, -1, POSITIVE)):
            (hill,) = only(marks, "line", color)
            assert_allclose(hill.y, side * norm.pdf(hill.x - centre) / norm.pdf(0))


def roc_of_hills(drawn):
    assert_upright(drawn)
    for gap, (curve,) in drawn.frames.items():
        assert_allclose(curve.y, norm.sf(norm.isf(curve.x) - gap), atol=1e-4)
        assert metrics.auc(curve.x, curve.y) == pytest.approx(norm.cdf(gap / np.sqrt(2)), abs=0.002)


def crowd(drawn):
    assert_upright(drawn, rows_run_down=True)
    for buyers, marks in drawn.frames.items():
        rows, seats = np.divmod(np.arange(100), 10)
        assert_at(only(marks, "squares", POSITIVE), seats[:buyers], rows[:buyers])
        assert_at(only(marks, "dots", NEGATIVE), seats[buyers:], rows[buyers:])


@cache
def order_days():
    """For each customer, the days of their orders, counted from New Year."""
    days = {}
    with data_file("orders.csv").open(encoding="utf-8") as file:
        for row in csv.DictReader(file):
            if row["customer_id"] and row["order_id"][0] != "C":
                days.setdefault(row["customer_id"], []).append(day_of(row["ordered_at"][:10]))
    return list(days.values())


def day_of(text):
    return (date.fromisoformat(text) - date(2011, 1, 1)).days


def assert_calendar(drawn):
    assert drawn.xticks == {f"{month}월": day_of(f"2011-{month:02}-01") for month in (1, 4, 7, 10)}


def customers_about_the_cutoff(drawn):
    assert_upright(drawn, rows_run_down=True)
    assert_calendar(drawn)
    end, seen = day_of("2011-12-10"), set()
    assert_allclose(only(drawn.background, "level")[0].x, end)
    for cut, marks in drawn.frames.items():
        assert_allclose([*only(marks, "line")[0].x, *only(marks, "box", SELECTED)[0].x], [cut, cut, cut, cut + 30])
        assert [text.y[0] for text in only(marks, "text")] == list(drawn.yticks.values())
        for text in only(marks, "text"):
            before, within, after = (
                [x for mark in only(marks, kind, color) if mark.y[0] == text.y[0] for x in mark.x]
                for kind, color in (("dots", MODEL), ("squares", POSITIVE), ("dots", BASELINE))
            )
            assert before + within + after in order_days()
            assert all(x < cut for x in before) and all(x >= cut + 30 * bool(before) for x in after)
            assert all(cut <= x < cut + 30 for x in within)
            assert text.text == ("제외" if not before else "1" if within else "?" if cut + 30 > end else "0")
            seen.add((text.text, bool(within)))
    assert seen == {("제외", False), ("1", True), ("0", False), ("?", False)}


@cache
def bought_again(cut):
    return np.mean([any(cut <= day < cut + 30 for day in days) for days in order_days() if min(days) < cut])


def repurchase_rate(drawn):
    assert_upright(drawn)
    assert_calendar(drawn)
    cuts = list(drawn.frames)
    last = cuts.index(day_of("2011-11-01"))
    rates = [bought_again(cut) for cut in cuts]
    assert_at(only(drawn.background, "line"), cuts[: last + 1], rates[: last + 1])
    for i, marks in enumerate(drawn.frames.values()):
        assert_at(only(marks, "dots"), cuts[i], rates[i])
        assert_at(only(marks, "line", BASELINE), cuts[last : i + 1] if i > last else np.nan, rates[last : i + 1])
        assert len(only(marks, "text")) == (i > last)


TWO = [("precision", PRECISION, "정밀도"), ("recall", RECALL, "재현율")]
ON_THE_GRID = {
    "scores": many_scores,
    "matrix": many_in_matrix,
    "metrics": metric_curves(*TWO),
    "f1": metric_curves(*TWO, ("f1", F1, "F1")),
    "roc": dot_on("fpr", "recall", at_threshold, roc_curve),
    "pr": dot_on("recall", "precision", at_threshold, pr_curve),
    "profit": money("profit", at_threshold, np.argmax),
    "cost": money("cost", at_threshold, np.argmin),
    "gains": dot_on("share", "recall", at_threshold, gains_curve),
    "lift": dot_on("share", "lift", at_threshold, lift_curve),
}
MODELS = {"더미": BASELINE, "80%": MODEL}
CHECKS = {
    "grid": [ON_THE_GRID[name] for name in PANELS],
    "few": [few_scores, few_in_matrix],
    "budget": [
        dot_on("share", "recall", within_budget, gains_curve),
        dot_on("share", "lift", within_budget, lift_curve),
        money("profit", within_budget, np.argmax),
        budget_scores,
    ],
    "quantile": [stretched_scores, money("profit", at_threshold, np.argmax, stretched=True)],
    "beta": [beta_curve, bars({"정밀도": PRECISION, "재현율": RECALL}, at_best_beta)],
    "distortion": [
        reliability,
        dot_on("fpr", "recall", lambda weight: count(bent(weight) >= 0.15), roc_curve),
        distorted_profit,
    ],
    "classes": [all_classes, folded_classes, bars({"정밀도": PRECISION, "재현율": RECALL, "F1": F1}, class_metrics)],
    "sample_size": [repeats, narrowing],
    "separation": [hills, roc_of_hills],
    "share": [crowd, bars(MODELS, lambda buyers: (1 - buyers / 100, 0.8)), bars(MODELS, lambda _: (0, 0.8))],
    "timeline": [customers_about_the_cutoff, repurchase_rate],
}
each_panel = pytest.mark.parametrize(("name", "k"), [(name, k) for name in CHECKS for k in range(len(CHECKS[name]))])


@each_panel
def test_what_is_drawn(name, k):
    assert len(frames_of(name).axes) == len(CHECKS[name])
    CHECKS[name][k](read(frames_of(name), k))


def with_marks(drawn, change):
    frames = {value: list(map(change, marks)) for value, marks in drawn.frames.items()}
    return replace(drawn, background=list(map(change, drawn.background)), frames=frames)


@each_panel
def test_a_mirrored_or_recoloured_panel_would_fail(name, k):
    drawn = read(frames_of(name), k)
    swap = {POSITIVE: NEGATIVE, NEGATIVE: POSITIVE, PRECISION: RECALL, RECALL: PRECISION}
    forgeries = [
        with_marks(drawn, lambda mark: mark._replace(x=sum(drawn.xlim) - mark.x)),
        with_marks(drawn, lambda mark: mark._replace(y=sum(drawn.ylim) - mark.y)),
        replace(drawn, xlim=drawn.xlim[::-1]),
        replace(drawn, ylim=drawn.ylim[::-1]),
    ]
    if any(mark.color in swap for mark in [*drawn.background, *next(iter(drawn.frames.values()))]):
        forgeries.append(with_marks(drawn, lambda mark: mark._replace(color=swap.get(mark.color, mark.color))))
    for forgery in forgeries:
        with pytest.raises(AssertionError):
            CHECKS[name][k](forgery)


def test_positives_at_the_lowest_scores_would_fail(monkeypatch):
    monkeypatch.setattr(ranking, "_centre", lambda gap, positive: (-1 if positive else 1) * gap / 2)
    with pytest.raises(AssertionError):
        hills(read(sliders.separation()._frames, 0))


@pytest.mark.parametrize("name", SLIDERS)
def test_the_svg_and_the_still_put_each_mark_where_matplotlib_does(name):
    frames = frames_of(name)
    moving, still = moving_marks(frames), Image.open(io.BytesIO(frames.still.png)).convert("RGB")
    for i in (0, frames.start, -1):
        pictures = re.findall("<svg.*?</svg>", frames.html[i])
        for ax, marks, picture in zip(frames.axes, moving[i], pictures, strict=True):
            elements = re.findall(r"<(?:path d='M([\d.]+) ([\d.]+)|text x='([\d.]+)' y='([\d.]+)')(.*?)>", picture)
            for mark, (*numbers, rest) in zip(marks, elements, strict=True):
                x, up = ax.transData.transform((mark.x[0], mark.y[0]))
                down = ax.figure.bbox.height - up
                assert_allclose([float(number) * 2 for number in numbers if number], [x, down], atol=0.11)
                assert mark.kind == "text" or mark.color in rest
                if i == frames.start and mark is marks[-1] and mark.kind == "dots":
                    assert_allclose(still.getpixel((x, down)), np.multiply(to_rgb(mark.color), 255), atol=20)


def test_exactly_the_panels_over_the_sliders_value_can_be_dragged_and_by_their_line():
    draggable = {name: [k for k, grip in enumerate(frames_of(name).grips) if grip] for name in SLIDERS}
    assert [list(PANELS)[k] for k in draggable["grid"]] == ["scores", "metrics", "f1", "profit", "cost"]
    others = {name: panels for name, panels in draggable.items() if panels and name != "grid"}
    assert others.pop("timeline") == [0, 1]
    assert others == {"few": [0], "budget": [0, 1, 2], "quantile": [0, 1], "distortion": [2], "sample_size": [1]}
    for name, panels in draggable.items():
        frames = frames_of(name)
        for k in panels:
            pictures = [re.findall("<svg.*?</svg>", html)[k] for html in frames.html]
            lines = [float(re.search(r"d='M([\d.]+) [\d.]+ \1 ", picture)[1]) for picture in pictures]
            assert_allclose(lines, (k + np.array(frames.grips[k])) * 340, atol=0.1)


@pytest.mark.parametrize(("horizon", "first_short"), [(7, None), (30, "11월 11일"), (90, "9월 21일")])
def test_the_timeline_counts_every_order_and_says_when_the_log_runs_out(horizon, first_short):
    frames = sliders.timeline(horizon)._frames
    days, end = np.concatenate(order_days()), day_of("2011-12-10")
    for cut, html in zip(frames.values, frames.html, strict=True):
        before, after = (days < cut).sum(), (days >= cut + horizon).sum()
        assert f"{before:,}건, 예측 기간에 {len(days) - before - after:,}건, 그 뒤에 {after:,}건" in html
        assert (f"{end - cut}일만 기록에" in html) == (cut + horizon > end)
    short = [tick for tick, html in zip(frames.ticks, frames.html, strict=True) if "일만 기록에" in html]
    assert next(iter(short), None) == first_short


@pytest.mark.parametrize("horizon", [0, 365, 7.5, "30", None])
def test_the_timeline_refuses_a_horizon_that_it_cannot_draw(horizon):
    with pytest.raises(InputError, match="7부터 90까지"):
        sliders.timeline(horizon)
