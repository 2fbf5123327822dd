"""Expected values are published (Olofsson et al. 2014; Stehman 2014), computed by hand, or from SciPy."""

from dataclasses import replace

import numpy as np
import pytest
from pytest import approx
from scipy import optimize, stats

from hyperveg.core.assessment.metrics import compute_metrics
from hyperveg.core.assessment.model_assisted import estimate_model_assisted_areas
from hyperveg.core.assessment.probability_sample import stratify_matrix
from hyperveg.core.assessment.stratified import StratifiedSample, estimate_adjusted_areas

OLOFSSON_MATRIX = np.array([[66, 0, 5, 4], [0, 55, 8, 12], [1, 0, 153, 11], [2, 1, 9, 313]])
OLOFSSON_WEIGHTS, OLOFSSON_HECTARES = np.array([0.02, 0.015, 0.32, 0.645]), 900_000


def create_sample(strata, mapped, reference, weights, class_count):
    trained_mask = np.zeros(len(strata), bool)
    return StratifiedSample(*map(np.array, (strata, mapped, reference, trained_mask, weights)), class_count)


def test_estimate_adjusted_areas_matches_olofsson_example():
    estimate = estimate_adjusted_areas(stratify_matrix(OLOFSSON_MATRIX, OLOFSSON_WEIGHTS, "abcd"))
    expected = {
        "overall_accuracy": (0.9465, 0.0185, 1e-4),
        "users_accuracy": ([0.88, 0.7333, 0.9273, 0.9631], [0.074, 0.1008, 0.0397, 0.0205], 1e-4),
        "producers_accuracy": ([0.7487, 0.8472, 0.9345, 0.9616], [0.2133, 0.2544, 0.0343, 0.0184], 1e-4),
        "area": ([21_158, 11_686, 285_770, 581_386], [6_158, 3_756, 15_510, 16_282], 1),
    }
    for name, (value, margin, tolerance) in expected.items():
        scale = OLOFSSON_HECTARES if name == "area" else 1
        assert estimate.metrics[name] * scale == approx(value, abs=tolerance)
        assert estimate.margins[name] * scale == approx(margin, abs=tolerance)


def test_estimate_adjusted_areas_matches_stehman_example():
    reference = (np.arange(10) >= np.array([[6], [3], [1], [0]])).ravel().astype(int)
    sample = create_sample(np.arange(40) // 10, np.arange(40) % 2, reference, [0.4, 0.3, 0.2, 0.1], 2)
    estimate = estimate_adjusted_areas(sample)
    assert (estimate.metrics["area"][0], estimate.margins["area"][0] / 1.96) == approx((0.35, 0.08225975))


@pytest.mark.parametrize(("correct_count", "point_count"), [(10, 10), (7, 10), (1, 3), (95, 100)])
def test_interval_of_one_stratum_is_mid_p_binomial(correct_count, point_count):
    def compute_mid_p(rate):
        distribution = stats.binom(point_count, rate)
        return distribution.sf(correct_count) + distribution.pmf(correct_count) / 2

    expected = [
        optimize.brentq(lambda rate, p=p: compute_mid_p(rate) - p, 0, 1) if compute_mid_p(1) > p else 1
        for p in (0.025, 0.975)
    ]
    zeros, reference = [0] * point_count, (np.arange(point_count) >= correct_count).astype(int)
    estimate = estimate_adjusted_areas(create_sample(zeros, zeros, reference, [1.0], 2))
    assert estimate.intervals["overall_accuracy"] == approx(expected, abs=1e-6)


def test_sample_without_errors_has_intervals_and_no_margins():
    estimate = estimate_adjusted_areas(stratify_matrix(np.diag([10, 10]), np.array([0.05, 0.95]), "ab"))
    assert all(np.isnan(margin).all() for margin in estimate.margins.values())
    # Ten points cannot exclude that the large stratum holds more of the rare class than is mapped.
    assert estimate.intervals["producers_accuracy"][0, 0] < 0.5
    assert estimate.intervals["area"][1, 0] > 0.1


def test_training_pixels_count_for_areas_but_not_for_accuracy():
    sample = create_sample([0] * 4, [0] * 4, [0, 0, 0, 1], [1.0], 2)
    estimate = estimate_adjusted_areas(replace(sample, trained_mask=np.array([True, True, False, False])))
    assert (estimate.metrics["overall_accuracy"], estimate.metrics["area"][0]) == approx((0.5, 0.75))


@pytest.mark.parametrize(("coefficient", "expected"), [(0, (0.375, 0.18298)), (1, (0.325, 0.09955))])
def test_model_assisted_areas_match_worked_example(coefficient, expected):
    values = np.array([0.9, 0.7, 0.2, 0.1, 0.6, 0.4, 0, 0.3])
    sample = create_sample([0] * 8, [0] * 8, [0, 0, 1, 1, 0, 1, 1, 1], [1.0], 2)
    probabilities, means = np.column_stack([values, 1 - values]), np.array([0.35, 0.65])
    areas = estimate_model_assisted_areas(sample, probabilities, means, coefficient)
    assert (areas.fractions[0], areas.standard_errors[0]) == approx(expected, abs=1e-5)


def simulate_coverage(point_counts, logit_scale, is_revised, replicate_count):
    """Return the coverage of each metric's intervals on a synthetic map of four classes."""
    rng = np.random.RandomState(0)
    logits = logit_scale * (rng.normal(size=(50_000, 4)) + 0.6 * np.log([0.03, 0.1, 0.3, 0.57]))
    probabilities = np.exp(logits) / np.exp(logits).sum(axis=1, keepdims=True)
    reference, strata = (logits + rng.gumbel(size=logits.shape)).argmax(axis=1), logits.argmax(axis=1)
    mapped = (logits + is_revised * rng.normal(size=logits.shape)).argmax(axis=1)
    matrix = np.bincount(4 * mapped + reference).reshape(4, 4) / len(mapped)
    expected = {**compute_metrics(matrix), "area": matrix.sum(axis=0), "assisted": matrix.sum(axis=0)}
    weights, means = np.bincount(strata) / len(strata), probabilities.mean(axis=0)
    members, hits = [np.flatnonzero(strata == stratum) for stratum in range(4)], {}
    for _ in range(replicate_count):
        points = np.concatenate([rng.choice(*pair) for pair in zip(members, point_counts)])
        sample = create_sample(strata[points], mapped[points], reference[points], weights, 4)
        sample = replace(sample, stratum_classes=None if is_revised else np.arange(4))
        assisted = estimate_model_assisted_areas(sample, probabilities[points], means).intervals
        for name, (low, high) in {**estimate_adjusted_areas(sample).intervals, "assisted": assisted}.items():
            if not np.isnan(low).any():
                hits.setdefault(name, []).append((low <= expected[name]) & (expected[name] <= high))
    return {name: np.mean(values) for name, values in hits.items()}


@pytest.mark.parametrize("is_revised", [False, True])
def test_intervals_cover_93_to_97_percent(is_revised):
    coverage = simulate_coverage([50, 50, 100, 200], 2, is_revised, 400)
    assert len(coverage) == 6
    assert all(0.93 <= value <= 0.97 for value in coverage.values()), coverage


@pytest.mark.parametrize(("point_count", "logit_scale"), [(3, 2), (10, 20)], ids=["few_points", "few_errors"])
def test_intervals_cover_90_percent_with_small_counts(point_count, logit_scale):
    coverage = simulate_coverage([point_count] * 4, logit_scale, False, 100)
    assert min(coverage.values()) >= 0.9, coverage
