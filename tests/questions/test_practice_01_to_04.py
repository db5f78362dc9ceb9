"""The keys of the core lessons' practice, against the cases that each question's own facts describe."""

import re

import numpy as np
import pytest
from sklearn import metrics
from sklearn.dummy import DummyClassifier

from clf_course.questions import bank

SEEDS, WITH_SKLEARN = 1_000, 30


def cases(tn, fp, fn, tp):
    assert min(tn, fp, fn, tp) >= 0
    return np.repeat([0, 0, 1, 1], [tn, fp, fn, tp]), np.repeat([0, 1, 0, 1], [tn, fp, fn, tp])


def of_campaign(listed, tp, rest, fn):
    return cases(rest - fn, listed - tp, fn, tp)


def of_accuracy(total, flagged, tp, passed, fn):
    assert flagged + passed == total
    return of_campaign(flagged, tp, passed, fn)


def of_mix(total, positives, found, cleared):
    (tp, left), (tn, over) = divmod(positives * found, 100), divmod((total - positives) * cleared, 100)
    assert left == over == 0
    return cases(tn, total - positives - tn, positives - tp, tp)


def of_dummy(counts):
    y = np.repeat(np.arange(len(counts)), counts)
    return y, np.full(len(y), np.argmax(counts))


def of_rates(precision, recall):
    p, r = round(precision * 100), round(recall * 100)
    return cases(0, r * (100 - p), p * (100 - r), p * r)


def of_ranks(size, ranks):
    return np.isin(np.arange(1, size + 1), ranks), -np.arange(size)


def of_table(order, rows):
    count = {(order[x], order[y]): rows[y][x] for y, x in np.ndindex(2, 2)}  # (actual, predicted)
    return cases(count[0, 0], count[0, 1], count[1, 0], count[1, 1])


def of_totals(total, positives, flagged, tp):
    at = np.arange(total)
    return at < positives, (at >= positives - tp) & (at < positives - tp + flagged)


def of_scores(scores, labels, threshold):
    assert sorted(label for score, label in zip(scores, labels, strict=True) if score == threshold) == [0, 1]
    return np.array(labels), np.array(scores) >= threshold


def hits(y, predicted):
    return np.mean(y == predicted)


def dummy(y, _):
    return DummyClassifier().fit(y[:, None], y).score(y[:, None], y)


def harmonic(y, predicted, beta=1):
    return (1 + beta**2) / (1 / y[predicted == 1].mean() + beta**2 / predicted[y == 1].mean())


def cells(*places):
    """The chosen cells of the matrix (0 is TN, 3 is TP), by counting and by scikit-learn."""
    return (
        lambda y, predicted: np.bincount(2 * y + predicted, minlength=4)[list(places)],
        lambda y, predicted: metrics.confusion_matrix(y, predicted).ravel()[list(places)],
    )


# name: the cases behind the facts, a count of the key, and scikit-learn's
CHECKS = {
    "accuracy": (of_accuracy, hits, metrics.accuracy_score),
    "dummy_baseline": (lambda total, positives, reported: of_dummy([total - positives, positives]), hits, dummy),
    "dummy_of_many": (of_dummy, hits, dummy),
    "accuracy_of_mix": (of_mix, hits, metrics.accuracy_score),
    "cells_from_totals": (of_totals, *cells(0, 1, 2, 3)),
    "transposed_matrix": (of_table, *cells(3, 1, 2)),
    "specificity": (cases, lambda y, p: 1 - p[y == 0].mean(), lambda y, p: metrics.recall_score(y, p, pos_label=0)),
    "precision": (of_campaign, lambda y, p: y[p == 1].mean(), metrics.precision_score),
    "recall": (of_campaign, lambda y, p: p[y == 1].mean(), metrics.recall_score),
    "counts_at_threshold": (of_scores, *cells(3, 1, 2)),
    "average_precision": (
        of_ranks,
        lambda y, s: np.mean([y[s >= cut].mean() for cut in s[y]]),
        metrics.average_precision_score,
    ),
    "f1_from_rates": (of_rates, harmonic, metrics.f1_score),
    "f1_from_cells": (cases, harmonic, metrics.f1_score),
    "f1_baseline": (lambda total, positives: cases(0, total - positives, 0, positives), harmonic, metrics.f1_score),
}


def variants(name):
    return (bank.variant(name, seed) for seed in range(SEEDS))


@pytest.mark.parametrize("name", CHECKS)
def test_the_key_is_what_the_facts_give(name):
    build, count, reference = CHECKS[name]
    for seed, question in enumerate(variants(name)):
        data = build(**question.facts)
        for method in (count, reference) if seed < WITH_SKLEARN else (count,):
            assert np.allclose(question.answer, method(*data), rtol=1e-9), (seed, question.text)
        written = {int(number) for number in re.findall(r"\d+", question.text.replace(",", ""))}
        assert {fact for fact in question.facts.values() if isinstance(fact, int)} <= written, question.text


def test_f_beta():
    for seed, question in enumerate(variants("f_beta")):
        counts = dict(question.facts)
        beta = counts.pop("beta")
        data = cases(tn=0, **counts)
        assert question.answer == pytest.approx(harmonic(*data, beta))
        assert seed >= WITH_SKLEARN or question.answer == pytest.approx(metrics.fbeta_score(*data, beta=beta))


def test_the_reported_f1_is_the_test_score_of_the_validation_peak():
    for question in variants("f1_to_report"):
        valid, test = question.facts["valid"], question.facts["test"]
        assert valid.count(max(valid)) == 1
        assert question.answer == test[np.argmax(valid)] < max(test)


def test_a_cell_is_named_by_the_prediction_and_whether_it_held():
    for question in variants("name_the_cell"):
        actual, predicted = question.facts["actual"], question.facts["predicted"]
        assert question.options[question.answer] == "FT"[actual == predicted] + "NP"[predicted]


def test_the_chosen_model_is_cheapest_but_not_the_most_accurate():
    for question in variants("costly_error"):
        models, costly = question.facts["models"], question.facts["costly"]
        for extra in (9, 99):  # the stories put the costly error at ten times the other, or more
            costs = {letter: sum(model.values()) + extra * model[costly] for letter, model in models.items()}
            assert question.answer == min(costs, key=costs.get)
        assert question.answer != min(models, key=lambda letter: sum(models[letter].values()))


def test_the_chosen_metric_has_the_denominator_that_is_asked_about():
    denominators = {
        "정밀도": "건 전화 가운데|보낸 샘플이|경보가 울렸을 때|넘긴 고객 가운데|가린 글이",
        "재현율": "떠나는 회원이 없는지|빠짐없이|그런 문의 가운데|구매자 가운데|빠져나가지",
        "특이도": "정상 주문 가운데|멀쩡한 (메일|제품) 가운데",
        "정확도": "모든 (문의|후기) 가운데",
    }
    for question in variants("choose_metric"):
        asked = [name for name, words in denominators.items() if re.search(words, question.text)]
        assert asked == [question.options[question.answer]]
