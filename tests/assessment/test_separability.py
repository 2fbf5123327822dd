import numpy as np
import pytest
from pytest import approx
from sklearn.covariance import ledoit_wolf

from hyperveg.core.assessment.separability import compute_cross_validated_jm, compute_distances
from hyperveg.core.estimators.covariance import estimate_covariance
from hyperveg.core.samples.fold import Fold

EXAMPLE = np.array([(1, 2), (2, 1), (3, 4), (4, 3), (5, 5), (4, 1), (6, 3), (6, 0), (8, 2), (11, 4)], float)


def label_halves(X):
    return np.arange(len(X)) * 2 // len(X)


def compute_half_distances(X):
    return compute_distances(X, label_halves(X), np.bincount(label_halves(X)))


def compute_corrected_jm(X):
    fold_indices = np.arange(len(X)) % 3
    folds = [
        Fold(np.flatnonzero(fold_indices != fold), np.flatnonzero(fold_indices == fold)) for fold in range(3)
    ]
    return compute_cross_validated_jm(X, label_halves(X), folds)[0, 1]


@pytest.mark.parametrize("scale", [1, 1e-6, 1e6])
def test_compute_distances_is_scale_invariant(scale):
    actual = compute_half_distances(EXAMPLE * scale)
    assert actual.bhattacharyya[0, 1] == approx(1.564750, abs=1e-5)
    assert actual.jm[0, 1] == approx(1.581720, abs=1e-5)
    assert actual.transformed_divergence[0, 1] == approx(1.801447, abs=1e-5)
    assert -8 * np.log1p(-actual.transformed_divergence[0, 1] / 2) == approx(18.478758, abs=1e-3)


def test_compute_distances_matches_univariate_example():
    actual = compute_half_distances(np.array([[-1.0], [0], [1], [1], [2], [3]]))
    assert (actual.bhattacharyya[0, 1], actual.jm[0, 1]) == approx((0.5, 0.786939), abs=1e-6)


def test_compute_distances_ignores_duplicate_and_constant_features():
    assert compute_half_distances(EXAMPLE[:, [0, 0, 1]]).jm[0, 1] == approx(1.581718, abs=1e-6)
    assert compute_half_distances(np.column_stack([EXAMPLE, np.full(10, 7)])).jm[0, 1] == approx(
        1.581720, abs=1e-5
    )


def test_estimate_covariance_matches_scikit_learn():
    X = np.random.RandomState(0).normal(size=(20, 30)).cumsum(axis=1)
    for actual, expected in zip(estimate_covariance(X - X.mean(axis=0), True), ledoit_wolf(X)):
        assert actual == approx(expected)


def test_compute_distances_returns_nan_for_single_pixel():
    assert np.isnan(compute_distances(EXAMPLE[:6], np.array([0] * 5 + [1]), np.array([5, 1])).jm[0, 1])


@pytest.mark.parametrize(
    ("band_count", "expected_bias"), [(8, 0.09), (32, 1.02), (40, 1.39), (160, 2.0), (320, 2.0)]
)
def test_compute_cross_validated_jm_removes_dimensionality_bias(band_count, expected_bias):
    factor = np.linalg.cholesky(
        0.9 ** np.abs(np.subtract.outer(np.arange(band_count), np.arange(band_count)))
    )
    datasets = [np.random.RandomState(seed).normal(size=(400, band_count)) @ factor.T for seed in range(5)]
    assert np.median([compute_half_distances(X).jm[0, 1] for X in datasets]) == approx(expected_bias, abs=0.1)
    assert max(map(compute_corrected_jm, datasets)) < 0.1


def test_compute_cross_validated_jm_matches_gaussian_distance():
    X = np.random.RandomState(0).normal(size=(6000, 10))
    X[3000:, 0] += 2
    assert compute_corrected_jm(X) == approx(0.786939, abs=0.05)
