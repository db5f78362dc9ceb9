"""Lesson 05's generators against counts made from their facts, and against scikit-learn."""

import numpy as np
from pytest import approx
from sklearn.metrics import confusion_matrix, precision_score, roc_auc_score, roc_curve

from clf_course.questions.bank import variant

SEEDS, WITH_SKLEARN = range(1_000), 30


def test_roc_rates():
    for seed in SEEDS:
        question = variant("roc_rates", seed)
        counts = [question.facts[cell] for cell in ("tn", "fp", "fn", "tp")]
        y, chosen = np.repeat([0, 0, 1, 1], counts), np.repeat([0, 1, 0, 1], counts)
        assert question.answer == approx((chosen[y == 1].mean(), chosen[y == 0].mean()))
        if seed < WITH_SKLEARN:
            assert question.answer == approx(confusion_matrix(y, chosen, normalize="true")[::-1, 1])


def test_roc_walk():
    for seed in SEEDS:
        question = variant("roc_walk", seed)
        y, taken = np.array(question.facts["line"]), question.facts["taken"]
        chosen = np.arange(len(y)) < taken
        assert question.answer == approx((chosen[y == 0].mean(), chosen[y == 1].mean()))
        if seed < WITH_SKLEARN:
            fpr, tpr, _ = roc_curve(y, -np.arange(len(y)), drop_intermediate=False)
            assert question.answer == approx((fpr[taken], tpr[taken]))


def test_auc_pairs_has_one_tie():
    for seed in SEEDS:
        question = variant("auc_pairs", seed)
        high, low = question.facts["positives"], question.facts["negatives"]
        signs = np.sign(np.subtract.outer(high, low))
        assert (signs == 0).sum() == 1
        assert question.answer == approx((signs.mean() + 1) / 2)
        if seed < WITH_SKLEARN:
            assert question.answer == approx(roc_auc_score([1] * len(high) + [0] * len(low), high + low))


def test_reversed_auc():
    others = np.arange(100)
    for seed in SEEDS:
        question = variant("reversed_auc", seed)
        buyer = question.facts["reported"] * 100 - 0.5  # one buyer, who beats the reported share of the others
        assert question.answer == approx((-buyer > -others).mean())
        if seed < WITH_SKLEARN:
            y, scores = [1] + [0] * 100, np.append(buyer, others)
            assert roc_auc_score(y, scores) == approx(question.facts["reported"])
            assert roc_auc_score(y, -scores) == approx(question.answer)


def test_precision_from_roc():
    for seed in SEEDS:
        question = variant("precision_from_roc", seed)
        facts = question.facts
        tp, fp = facts["tpr"] * facts["positives"], facts["fpr"] * facts["negatives"]
        assert (tp, fp) == approx((round(tp), round(fp))), "the rates as shown give whole people"
        assert question.answer == approx(tp / (tp + fp))
        if seed < WITH_SKLEARN:
            assert question.answer == approx(precision_score([1, 0], [1, 1], sample_weight=[tp, fp]))
