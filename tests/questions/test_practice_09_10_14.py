from fractions import Fraction

import numpy as np
import pytest
from scipy.stats import binomtest
from sklearn import metrics

from clf_course.questions import bank

SEEDS, WITH_SKLEARN = range(1000), 30


def cases(counts):
    """(actual, predicted) with this confusion matrix."""
    return np.divmod(np.repeat(np.arange(np.size(counts)), np.ravel(counts)), len(counts))


def test_size_for_width():
    def width(size):
        return np.diff(binomtest(size // 5, size).proportion_ci(method="wilson"))[0]

    for seed in SEEDS:
        drawn = bank.variant("size_for_width", seed)
        size, before, after = (drawn.facts[name] for name in ("size", "width", "target"))
        assert drawn.answer * after**2 == size * before**2
        if seed < WITH_SKLEARN:
            assert width(drawn.answer) / width(size) == pytest.approx(after / before, rel=0.02)


def test_leaking_feature():
    later = {"그 주문에 남긴 후기의 별점", "이번 메일을 연 시각", "체험 기간의 접속 일수", "그달 말에 남아 있는 적립금"}
    for seed in SEEDS:
        drawn = bank.variant("leaking_feature", seed)
        assert [letter for letter, feature in drawn.options.items() if feature in later] == [drawn.answer]


def test_class_rate():
    for seed in SEEDS:
        drawn = bank.variant("class_rate", seed)
        actual, predicted = cases(drawn.facts["counts"])
        is_precision = drawn.facts["asked"] == "정밀도"
        assert drawn.answer == pytest.approx((actual == predicted)[(predicted if is_precision else actual) == 2].mean())
        if seed < WITH_SKLEARN:
            metric = metrics.precision_score if is_precision else metrics.recall_score
            assert drawn.answer == pytest.approx(metric(actual, predicted, average=None)[2])


def test_average_f1():
    for seed in SEEDS:
        drawn = bank.variant("average_f1", seed)
        weights = drawn.facts["sizes"] if drawn.facts["asked"] == "가중" else None
        assert drawn.answer == pytest.approx(np.average(drawn.facts["f1s"], weights=weights))


def test_kappa():
    for seed in SEEDS:
        drawn = bank.variant("kappa", seed)
        tn, fp, fn, tp = (drawn.facts[cell] for cell in ("tn", "fp", "fn", "tp"))
        assert drawn.answer == pytest.approx(
            Fraction(2 * (tp * tn - fn * fp), (tp + fp) * (fp + tn) + (tp + fn) * (fn + tn))
        )
        if seed < WITH_SKLEARN:
            assert drawn.answer == pytest.approx(metrics.cohen_kappa_score(*cases([[tn, fp], [fn, tp]])))


def test_the_review_lessons_keys():
    kappa = bank.question("14-4")
    for tn, fp, fn, tp in kappa.trials:
        assert kappa.answer(tn, fp, fn, tp) == pytest.approx(metrics.cohen_kappa_score(*cases([[tn, fp], [fn, tp]])))
    actual, predicted = cases([[105, 45], [20, 30]])
    assert bank.question("14-1").answer == pytest.approx(metrics.recall_score(actual, predicted, average=None)[::-1])
    assert bank.question("14-3").answer == pytest.approx(metrics.fbeta_score(*cases([[0, 3], [1, 3]]), beta=2))
