"""A classifier with the features it reads and the steps around it."""

from __future__ import annotations

from copy import copy
from dataclasses import dataclass, replace

import numpy as np

from ..estimators.base import Estimator, TrainableEstimator, Transformer
from ..runtime.run import Run


@dataclass(frozen=True)
class EstimatorPipeline:
    """Fitted steps. Its `X` is float32 of shape (sample_count, len(feature_indices))."""

    feature_indices: np.ndarray  # ascending, into the feature stack
    transformers: tuple[Transformer, ...]
    estimator: Estimator
    calibrator: Estimator | None = None

    def predict_proba(self, X: np.ndarray) -> np.ndarray:
        """Return float32 probabilities of shape (sample_count, class_count)."""
        probabilities = self.estimator.predict_proba(self._transform(X))
        if self.calibrator:
            probabilities = self.calibrator.predict_proba(probabilities)
        return probabilities.astype(np.float32, copy=False)

    def predict(self, X: np.ndarray) -> np.ndarray:
        """Return class indices of shape (sample_count,)."""
        if self.calibrator:
            return self.predict_proba(X).argmax(axis=1)
        return self.estimator.predict(self._transform(X))

    def accelerate(self, sample_count: int, run: Run) -> EstimatorPipeline:
        """Return a pipeline with identical results. See `Estimator.accelerate`."""
        return replace(self, estimator=self.estimator.accelerate(sample_count, run))

    def _transform(self, X: np.ndarray) -> np.ndarray:
        for transformer in self.transformers:
            X = transformer.transform(X)
        return X


@dataclass(frozen=True)
class PipelineConfig:
    """An unfitted estimator and the features that it reads."""

    name: str
    feature_indices: np.ndarray
    estimator: TrainableEstimator

    def fit(self, X: np.ndarray, y: np.ndarray, *, run: Run) -> EstimatorPipeline:
        """Fit a copy of the estimator. `X` has every feature of the stack, and `y` every class."""
        return EstimatorPipeline(
            self.feature_indices, (), copy(self.estimator).fit(X[:, self.feature_indices], y, run=run)
        )
