"""Calibration of class probabilities by temperature scaling (Guo et al. 2017)."""

from __future__ import annotations

import math
from collections.abc import Mapping
from typing import ClassVar, Self

import numpy as np
from scipy.optimize import minimize_scalar
from scipy.special import softmax

from ..runtime.run import Run
from .base import TrainableEstimator
from .validation import get_array


class TemperatureScaling(TrainableEstimator):
    """Its `X` is another estimator's probabilities. Fit it on held-out ones.

    `bounds` limits the inverse temperature, the factor on the log probabilities.
    """

    kind: ClassVar[str] = "temperature"

    def __init__(self, bounds: tuple[float, float] = (1 / 8, 8)) -> None:
        self.bounds = bounds

    def fit(self, X: np.ndarray, y: np.ndarray, *, run: Run, sample_weight: np.ndarray | None = None) -> Self:
        weights = np.ones(len(y)) if sample_weight is None else sample_weight
        self.inverse_temperature_ = fit_inverse_temperature(_compute_logits(X), y, weights, self.bounds)
        return self

    def predict_proba(self, X: np.ndarray) -> np.ndarray:
        return softmax(self.inverse_temperature_ * _compute_logits(X), axis=1)

    def export_arrays(self) -> dict[str, np.ndarray]:
        return {"inverse_temperature": np.array(self.inverse_temperature_)}

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, np.ndarray], *, feature_count: int) -> Self:
        calibrator = cls()
        calibrator.inverse_temperature_ = float(get_array(arrays, "inverse_temperature", ()))
        return calibrator


def fit_inverse_temperature(
    logits: np.ndarray, y: np.ndarray, weights: np.ndarray, bounds: tuple[float, float]
) -> float:
    """Return the factor on (sample_count, class_count) that minimizes the weighted negative log likelihood.

    Without samples it is the geometric mean of `bounds`.
    """
    if not len(y):
        return math.sqrt(bounds[0] * bounds[1])
    margins = np.ascontiguousarray(logits.T)
    margins = margins - margins.max(axis=0)
    own_margin_sum = margins[y, np.arange(len(y))] @ weights

    def compute_loss(log_factor: float) -> float:
        factor = math.exp(log_factor)
        return (
            np.log(np.exp(np.maximum(factor * margins, -50)).sum(axis=0)) @ weights - factor * own_margin_sum
        )

    return math.exp(
        minimize_scalar(compute_loss, bounds=np.log(bounds), method="bounded", options={"xatol": 0.01}).x
    )


def _compute_logits(probabilities: np.ndarray) -> np.ndarray:
    return np.log(np.maximum(probabilities, np.finfo(np.float32).tiny), dtype=float)
