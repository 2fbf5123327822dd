"""Pairwise class separability in a group of bands."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.special import ndtri

from ..samples.fold import Fold
from .gaussians import (
    compute_bhattacharyya,
    compute_divergence,
    compute_squared_mahalanobis,
    fit_gaussians,
    saturate_distance,
    standardize_within_classes,
)
from .metrics import divide_or_nan

MIN_GOOD_JM, MIN_MODERATE_JM = 1.9, 1.0


class Distances(NamedTuple):
    """Arrays of shape (class_count, class_count); `shrinkage` has shape (class_count,)."""

    jm: np.ndarray
    bhattacharyya: np.ndarray
    transformed_divergence: np.ndarray
    shrinkage: np.ndarray


def compute_distances(X: np.ndarray, labels: np.ndarray, independent_counts: np.ndarray) -> Distances:
    """Compute the uncorrected distances from X of shape (pixel_count, band_count).

    `independent_counts`, shape (class_count,), excludes pixels that resampling duplicated.
    """
    X = standardize_within_classes(X, labels)
    X_by_class = [X[labels == label] for label in range(len(independent_counts))]
    gaussians = fit_gaussians(X_by_class, list(independent_counts <= X.shape[1]))
    defined = np.where(np.minimum.outer(independent_counts, independent_counts) < 2, np.nan, 1)
    distance = compute_bhattacharyya(gaussians) * defined
    return Distances(
        saturate_distance(distance),
        distance,
        saturate_distance(compute_divergence(gaussians) / 8) * defined,
        gaussians.shrinkage,
    )


def compute_cross_validated_jm(X: np.ndarray, labels: np.ndarray, folds: Sequence[Fold]) -> np.ndarray:
    """Return J-M distances of shape (class_count, class_count) from the cross-validated error rate.

    Two Gaussians of equal variance with error rate e lie 2 z(1 - e) apart, so B = z^2 / 2. Identical classes
    have e near 0.5 and a distance near 0 for any number of bands.
    """
    X, class_count = standardize_within_classes(X, labels), labels.max() + 1
    error_counts, test_counts = np.zeros((2, class_count, class_count)), np.zeros((class_count, class_count))
    for fold in folds:
        train_labels = np.unique(labels[fold.train])
        gaussians = fit_gaussians(
            [X[fold.train[labels[fold.train] == label]] for label in train_labels], [True] * len(train_labels)
        )
        directions = np.zeros((len(train_labels), *gaussians.means.shape))
        for first, label in enumerate(train_labels):
            others = slice(first + 1, None)
            pooled = gaussians.covariances[first] + gaussians.covariances[others]
            offsets = gaussians.means[first] - gaussians.means[others]
            solved = np.linalg.solve(pooled, offsets[..., None])[..., 0]
            directions[first, others], directions[others, first] = solved, -solved

            X_test = X[fold.test[labels[fold.test] == label]]
            midpoints = (gaussians.means[first] + gaussians.means) / 2
            linear_margins = X_test @ directions[first].T - (midpoints * directions[first]).sum(axis=1)
            deviance = compute_squared_mahalanobis(gaussians, X_test) + gaussians.log_determinants
            for errors, margins in zip(error_counts, (linear_margins, deviance - deviance[:, [first]])):
                errors[label, train_labels] += (1 - np.sign(margins)).sum(axis=0) / 2
            test_counts[label, train_labels] += len(X_test)
    error_rates = divide_or_nan(error_counts, test_counts)
    # Use the better of the linear and quadratic discriminants. Zero errors count as 0.5 errors.
    error_rate = ((error_rates + error_rates.transpose(0, 2, 1)) / 2).min(axis=0)
    error_rate = np.clip(error_rate, 0.5 / (test_counts + test_counts.T + 1), 0.5)
    return saturate_distance(ndtri(error_rate) ** 2 / 2)


def rate_separability(jm: float, has_single_group: bool) -> str:
    """Rate a distance. With a single group, "moderate" is "unknown": a spatial gradient can cause it."""
    if np.isnan(jm) or (has_single_group and MIN_MODERATE_JM <= jm < MIN_GOOD_JM):
        return "unknown"
    return "good" if jm >= MIN_GOOD_JM else "moderate" if jm >= MIN_MODERATE_JM else "poor"
