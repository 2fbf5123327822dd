"""The error of held-out fractions."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from scipy.sparse import csr_matrix

from ..assessment.bootstrap import compute_interval, resample_totals
from ..runtime.run import Run

# A bootstrap of fewer groups gives far too narrow an interval.
MIN_INTERVAL_GROUP_COUNT = 10


@dataclass(frozen=True)
class CoverError:
    """Each metric has shape (class_count + 1,): the classes, then their mean."""

    predicted: np.ndarray  # (row_count, class_count)
    reference: np.ndarray
    is_measured: bool  # False for synthetic mixtures of held-out pure pixels
    group_count: int
    fold_count: int
    metrics: dict[str, np.ndarray]
    interval: np.ndarray  # (2, class_count + 1): the 95 % limits of the mean absolute error, or NaN

    @classmethod
    def from_predictions(
        cls,
        predicted: np.ndarray,
        reference: np.ndarray,
        weights: np.ndarray,
        groups: np.ndarray,
        is_measured: bool,
        fold_count: int,
        seed: int,
        run: Run,
    ) -> Self:
        def compute_mean(values: np.ndarray) -> np.ndarray:
            return np.average(values, axis=0, weights=weights)

        residuals, deviations = (predicted - reference).astype(float), reference - compute_mean(reference)
        variances = compute_mean(deviations**2)
        metrics = {
            "mean_absolute_error": compute_mean(np.abs(residuals)),
            "root_mean_square_error": np.sqrt(compute_mean(residuals**2)),
            "bias": compute_mean(residuals),
            "r_squared": 1 - compute_mean(residuals**2) / np.where(variances > 0, variances, np.nan),
            "constant_error": compute_mean(np.abs(deviations)),
            "reference_mean": compute_mean(reference),
        }
        group_indices = np.unique(groups, return_inverse=True)[1]
        group_count, interval = int(group_indices.max()) + 1, np.full((2, reference.shape[1] + 1), np.nan)
        if is_measured and group_count >= MIN_INTERVAL_GROUP_COUNT:
            errors = np.abs(residuals)
            columns = np.column_stack([errors, errors.mean(axis=1), np.ones(len(errors))])
            membership = csr_matrix((weights, (group_indices, np.arange(len(errors)))))
            totals, _ = resample_totals(csr_matrix(membership @ columns), seed, run)
            replicates = totals[:, :-1] / totals[:, -1:]
            interval = compute_interval(replicates, replicates)
        metrics = {name: np.append(values, values.mean()) for name, values in metrics.items()}
        return cls(predicted, reference, is_measured, group_count, fold_count, metrics, interval)

    def get_record(self, index: int) -> dict[str, Any]:
        """Return the metrics of the class at `index`."""
        record = {name: values[index] for name, values in self.metrics.items()}
        return record | {"mean_absolute_error_interval": self.interval[:, index]}
