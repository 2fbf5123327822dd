"""Gaussian class models and the distances between them."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.linalg.lapack import dtrtri

from ..estimators.covariance import RIDGE, estimate_covariance


class Gaussians(NamedTuple):
    """Parameters with a leading class axis. `whiteners` are the inverse Cholesky factors of `covariances`."""

    means: np.ndarray
    covariances: np.ndarray
    whiteners: np.ndarray
    log_determinants: np.ndarray
    shrinkage: np.ndarray


def standardize_within_classes(X: np.ndarray, labels: np.ndarray) -> np.ndarray:
    """Scale X to unit within-class variance in float64, so that RIDGE is equal for every feature."""
    X = X - X.mean(axis=0, dtype=float)
    X_by_class = [X[labels == label] for label in np.unique(labels)]
    variance = np.mean([X_class.var(axis=0, ddof=min(1, len(X_class) - 1)) for X_class in X_by_class], axis=0)
    variance = np.where(variance > 1e-20 * X.var(axis=0), variance, X.var(axis=0))
    return X / np.sqrt(np.where(variance > 0, variance, 1))


def fit_gaussians(X_by_class: Sequence[np.ndarray], shrink_mask: Sequence[bool]) -> Gaussians:
    """Fit one Gaussian to each standardized array of shape (sample_count, feature_count)."""
    means = np.array([X.mean(axis=0) for X in X_by_class])
    estimates, shrinkage = zip(
        *(estimate_covariance(X - mean, shrink) for X, mean, shrink in zip(X_by_class, means, shrink_mask))
    )
    covariances = np.array(estimates) + RIDGE * np.eye(means.shape[1])
    factors = np.linalg.cholesky(covariances)
    whiteners = np.array([dtrtri(factor, lower=True)[0] for factor in factors])
    return Gaussians(means, covariances, whiteners, _compute_log_determinants(factors), np.array(shrinkage))


def compute_bhattacharyya(gaussians: Gaussians) -> np.ndarray:
    """Return Bhattacharyya distances of shape (class_count, class_count).

    B = d' S^-1 d / 8 + ln|S| / 2 - (ln|S1| + ln|S2|) / 4, where S is the mean covariance.
    """
    class_count, feature_count = gaussians.means.shape
    distances = np.zeros((class_count, class_count))
    for first in range(class_count - 1):
        others = slice(first + 1, class_count)
        # Bordered by d, the Cholesky factor's last row is L^-1 d: one batched call does the solving too.
        bordered = np.full((class_count - first - 1, feature_count + 1, feature_count + 1), 1e300)
        np.add(gaussians.covariances[first] / 2, gaussians.covariances[others] / 2, out=bordered[:, :-1, :-1])
        bordered[:, -1, :-1] = bordered[:, :-1, -1] = gaussians.means[others] - gaussians.means[first]
        factors = np.linalg.cholesky(bordered)
        log_det_sums = gaussians.log_determinants[first] + gaussians.log_determinants[others]
        mean_term = (factors[:, -1, :-1] ** 2).sum(axis=1) / 8
        distances[first, others] = (
            mean_term + _compute_log_determinants(factors[:, :-1, :-1]) / 2 - log_det_sums / 4
        )
    return np.maximum(distances + distances.T, 0)


def compute_divergence(gaussians: Gaussians) -> np.ndarray:
    """Return symmetric Kullback-Leibler divergences of shape (class_count, class_count)."""
    class_count, feature_count = gaussians.means.shape
    precisions = np.array([whitener.T @ whitener for whitener in gaussians.whiteners])
    traces = precisions.reshape(class_count, -1) @ gaussians.covariances.reshape(class_count, -1).T
    directed = traces + compute_squared_mahalanobis(gaussians, gaussians.means).T
    return np.maximum((directed + directed.T) / 2 - feature_count, 0)


def compute_squared_mahalanobis(gaussians: Gaussians, X: np.ndarray) -> np.ndarray:
    """Return squared Mahalanobis distances of shape (sample_count, class_count)."""
    whitened = ((X - mean) @ whitener.T for mean, whitener in zip(gaussians.means, gaussians.whiteners))
    return np.array([np.einsum("ij,ij->i", points, points) for points in whitened]).T


def saturate_distance(distance: np.ndarray) -> np.ndarray:
    """Map to [0, 2]: a Bhattacharyya distance to J-M, or divergence / 8 to transformed divergence."""
    return -2 * np.expm1(-distance)


def _compute_log_determinants(factors: np.ndarray) -> np.ndarray:
    return 2 * np.log(np.diagonal(factors, 0, -2, -1)).sum(axis=-1)
