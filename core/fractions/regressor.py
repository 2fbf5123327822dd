"""Ridge regression of class fractions, linear or with a Gaussian kernel."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from ..errors import check_range
from ..estimators.batches import map_column_batches, multiply_batch
from ..estimators.nystroem import NystroemMap
from ..estimators.validation import get_array

LANDMARK_COUNT = 256
MAX_INPUT_COUNT = 4096  # bounds the memory that a model file can demand


def project_onto_simplex(values: np.ndarray) -> np.ndarray:
    """Return the nearest columns that are at least 0 and sum to 1, of shape (class_count, sample_count)."""
    counts = np.arange(1, len(values) + 1, dtype=values.dtype)[:, None]
    thresholds = ((np.sort(values, axis=0)[::-1].cumsum(axis=0) - 1) / counts).max(axis=0)
    return np.clip(values - thresholds, 0, 1)


@dataclass(frozen=True)
class FractionRegressor:
    """Reads x = (X - mean) * scale: directly, or as exp(-|x - landmark|²) for each of `landmarks`."""

    mean: np.ndarray
    scale: np.ndarray
    coefficients: np.ndarray  # (class_count, feature_count or landmark_count)
    intercepts: np.ndarray
    landmarks: np.ndarray | None = None  # (landmark_count, feature_count)

    def predict(self, X: np.ndarray) -> np.ndarray:
        """Convert finite (sample_count, feature_count) to float32 fractions (sample_count, class_count)."""

        def predict_batch(columns: np.ndarray) -> np.ndarray:
            features = (columns - self.mean[:, None]) * self.scale[:, None]
            if self.landmarks is not None:
                features = _compute_kernel(self.landmarks, features)
            return project_onto_simplex(
                multiply_batch(self.coefficients, features) + self.intercepts[:, None]
            )

        return map_column_batches(predict_batch, X.T, len(self.intercepts)).T

    def export_arrays(self) -> dict[str, np.ndarray]:
        return {key: array for key, array in vars(self).items() if array is not None}

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, np.ndarray], *, feature_count: int, class_count: int) -> Self:
        """Restore the result of `export_arrays`. Raise ModelFormatError for an invalid shape."""

        def get_floats(key: str, *shape: int | None) -> np.ndarray:
            return np.ascontiguousarray(get_array(arrays, key, shape), np.float32)

        landmarks = get_floats("landmarks", None, feature_count) if "landmarks" in arrays else None
        input_count = feature_count if landmarks is None else len(landmarks)
        check_range("len(landmarks)", input_count, 1, MAX_INPUT_COUNT)
        return cls(
            get_floats("mean", feature_count),
            get_floats("scale", feature_count),
            get_floats("coefficients", class_count, input_count),
            get_floats("intercepts", class_count),
            landmarks,
        )


def _compute_kernel(landmarks: np.ndarray, columns: np.ndarray) -> np.ndarray:
    """Return the kernel of a batch, with the squared norms folded into one product of uniform rounding."""
    matrix = np.column_stack([2 * landmarks, -(landmarks**2).sum(axis=1), -np.ones_like(landmarks[:, 0])])
    values = multiply_batch(matrix, np.vstack([columns, np.ones_like(columns[0]), (columns**2).sum(axis=0)]))
    # Subnormal numbers would slow down the product that follows.
    return np.exp(np.clip(values, -30, 0, out=values), out=values)


def fit_regressors(
    X: np.ndarray,
    fractions: np.ndarray,
    scale: np.ndarray,
    gamma: float | None,
    penalties: Sequence[float],
    rng: np.random.RandomState,
) -> Iterator[FractionRegressor]:
    """Yield a regressor for each of `penalties`; a linear one if `gamma` is None.

    `X` is float32 of shape (sample_count, feature_count), and `fractions` (sample_count, class_count).
    """
    mean = X.mean(axis=0, dtype=float).astype(np.float32)
    scale = (scale * (gamma or 1) ** 0.5).astype(np.float32)
    features, landmarks, whitener = (X - mean) * scale, None, np.eye(X.shape[1])
    if gamma is not None:
        landmarks = features[rng.permutation(len(X))[:LANDMARK_COUNT]]
        kernel_map = NystroemMap(landmarks, gamma=1)
        features, whitener = kernel_map.transform(features), kernel_map.whitener
    feature_mean = features.mean(axis=0, dtype=float)
    features = features - feature_mean
    scatter, products = features.T @ features, features.T @ fractions
    for penalty in penalties:
        coefficients = np.linalg.solve(scatter + penalty * np.eye(len(scatter)), products)
        intercepts = fractions.mean(axis=0) - feature_mean @ coefficients
        coefficients = np.ascontiguousarray((whitener @ coefficients).T, np.float32)
        yield FractionRegressor(mean, scale, coefficients, intercepts.astype(np.float32), landmarks)
