"""Linear classifiers solved from additive sums, so that cross-validation passes over the samples once."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple, Self

import numpy as np
from scipy.linalg import cho_factor, cho_solve

# Keeps a covariance of standardized features positive definite where a feature is constant.
MIN_VARIANCE = 1e-6


class LinearClassifier(NamedTuple):
    coefficients: np.ndarray  # (feature_count, class_count)
    intercepts: np.ndarray

    def decision_function(self, X: np.ndarray) -> np.ndarray:
        """Return float32 scores of shape (sample_count, class_count)."""
        return X @ self.coefficients.astype(np.float32) + self.intercepts.astype(np.float32)


class ClassMoments(NamedTuple):
    """The sufficient statistics of both solvers. Center `X` roughly first: products are taken in float32."""

    counts: np.ndarray  # (class_count,)
    sums: np.ndarray  # (class_count, feature_count)
    products: np.ndarray  # X.T @ X

    @classmethod
    def from_samples(cls, X: np.ndarray, y: np.ndarray, class_count: int) -> Self:
        indicators = np.eye(class_count, dtype=X.dtype)[y]
        counts = np.bincount(y, minlength=class_count)
        return cls(counts, (indicators.T @ X).astype(float), (X.T @ X).astype(float))

    @classmethod
    def merge(cls, parts: Sequence[ClassMoments]) -> Self:
        return cls(*(sum(arrays[1:], arrays[0]) for arrays in zip(*parts, strict=True)))


def solve_ridge(moments: ClassMoments, alpha: float) -> LinearClassifier:
    """Regress the 0/1 class indicators on the features, with the penalty `alpha` on squared coefficients."""
    sample_count = moments.counts.sum()
    mean = moments.sums.sum(axis=0) / sample_count
    scatter = moments.products - np.outer(sample_count * mean, mean)
    coefficients = _solve_regularized(scatter, alpha, moments.sums - np.outer(moments.counts, mean))
    return LinearClassifier(coefficients, moments.counts / sample_count - mean @ coefficients)


def solve_lda(moments: ClassMoments, shrinkage: float) -> LinearClassifier:
    """Fit linear discriminant analysis, with `shrinkage` times each pooled variance added to itself."""
    counts = np.maximum(moments.counts, 1)
    means = moments.sums / counts[:, None]
    covariance = (moments.products - means.T @ moments.sums) / moments.counts.sum()
    # The second term bounds the rounding error of the float32 products.
    penalty = shrinkage * np.diag(covariance) + MIN_VARIANCE * len(covariance)
    coefficients = _solve_regularized(covariance, penalty, means)
    return LinearClassifier(coefficients, np.log(counts) - (means * coefficients.T).sum(axis=1) / 2)


def _solve_regularized(matrix: np.ndarray, penalty: float | np.ndarray, targets: np.ndarray) -> np.ndarray:
    matrix[np.diag_indices_from(matrix)] += penalty
    # The transpose of a symmetric matrix is the same matrix in LAPACK's order, which saves a copy.
    factor = cho_factor(matrix.T, lower=True, overwrite_a=True, check_finite=False)
    return cho_solve(factor, targets.T, check_finite=False)
