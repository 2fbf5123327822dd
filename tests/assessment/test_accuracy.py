"""Expected values are computed independently from the formulas."""

import numpy as np
import pytest
from pytest import approx
from sklearn import metrics

from hyperveg.core.api import Run
from hyperveg.core.assessment.bootstrap import GroupedConfusion
from hyperveg.core.assessment.metrics import compute_kappa_variance, compute_metrics
from hyperveg.core.assessment.significance import compare_accuracies, compute_mcnemar_p

MATRIX = np.array([[45, 4, 1], [10, 30, 5], [5, 6, 44]])


def create_confusion(correct, totals, labels):
    """Create a two-class confusion from the correct and total pixel counts of each polygon."""
    correct, totals, labels = map(np.array, (correct, totals, labels))
    groups = np.tile(np.arange(len(correct)), 2)
    return GroupedConfusion(
        groups, np.append(labels, 1 - labels), np.tile(labels, 2), np.append(correct, totals - correct), 2
    )


def test_compute_metrics_matches_worked_example():
    assert compute_metrics(MATRIX) == {
        "overall_accuracy": approx(0.793333, abs=1e-6),
        "kappa": approx(0.688963, abs=1e-6),
        "quantity_disagreement": approx(0.066667, abs=1e-6),
        "allocation_disagreement": approx(0.14),
        "producers_accuracy": approx([0.75, 0.75, 0.88]),
        "users_accuracy": approx([0.9, 0.666667, 0.8], abs=1e-6),
        "f1": approx([0.818182, 0.705882, 0.838095], abs=1e-6),
    }
    assert compute_kappa_variance(MATRIX) == approx(0.00242309, abs=1e-8)


def test_compute_metrics_matches_scikit_learn():
    reference, mapped = np.random.RandomState(0).randint(5, size=(2, 400))
    actual = compute_metrics(metrics.confusion_matrix(reference, mapped).T)
    assert actual["kappa"] == approx(metrics.cohen_kappa_score(reference, mapped))
    assert actual["users_accuracy"] == approx(metrics.precision_score(reference, mapped, average=None))
    assert actual["producers_accuracy"] == approx(metrics.recall_score(reference, mapped, average=None))


def test_compute_metrics_returns_nan_for_zero_denominator():
    actual = compute_metrics(np.array([[5, 0], [0, 0]]))
    assert np.isnan([actual["kappa"], actual["users_accuracy"][1], actual["producers_accuracy"][1]]).all()


@pytest.mark.parametrize(("first", "second", "expected"), [(15, 5, 0.041389), (0, 0, 1), (20, 10, 0.100348)])
def test_compute_mcnemar_p_matches_known_values(first, second, expected):
    assert compute_mcnemar_p(first, second) == approx(expected, abs=1e-6)


def test_compute_mcnemar_p_matches_chi_square_example(monkeypatch):
    monkeypatch.setattr("hyperveg.core.assessment.significance.MIN_CHI_SQUARE_COUNT", 0)
    assert compute_mcnemar_p(15, 5) == approx(0.044171, abs=1e-6)


def test_compare_accuracies_rejects_gain_from_single_group():
    baseline, totals, labels = np.arange(100) % 6 + 4, [30] * 99 + [300], np.arange(100) % 2
    outlier = baseline + 290 * (np.arange(100) == 99)
    uniform_difference, outlier_difference, _ = compare_accuracies(
        [[create_confusion(correct, totals, labels)] for correct in (baseline, baseline + 9, outlier)],
        None,
        0,
        Run(),
    )
    assert (uniform_difference.gain, outlier_difference.gain) == approx((900 / 3270, 290 / 3270))
    assert (uniform_difference.is_significant, outlier_difference.is_significant) == (True, False)
