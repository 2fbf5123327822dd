"""The interfaces of a pipeline's steps. They follow scikit-learn's conventions."""

from __future__ import annotations

from collections.abc import Mapping
from typing import ClassVar, Protocol, Self

import numpy as np

from ..runtime.run import Run


class PipelineStep(Protocol):
    """A fitted step that a model file can hold. Its fitted attributes end in an underscore."""

    kind: ClassVar[str]  # its key in the registry and in the model file

    def export_arrays(self) -> dict[str, np.ndarray]:
        """Return the fitted state as finite integer or float arrays."""

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, np.ndarray], *, feature_count: int) -> Self:
        """Restore the result of `export_arrays`. Raise ModelFormatError for an invalid shape or index."""


class Transformer(PipelineStep, Protocol):
    def transform(self, X: np.ndarray) -> np.ndarray:
        """Return float32 features of shape (sample_count, output_count)."""


class Estimator(PipelineStep, Protocol):
    feature_importances_: np.ndarray | None = None

    def predict_proba(self, X: np.ndarray) -> np.ndarray:
        """Return probabilities of shape (sample_count, class_count)."""

    def predict(self, X: np.ndarray) -> np.ndarray:
        """Return class indices of shape (sample_count,)."""
        return self.predict_proba(X).argmax(axis=1)

    def accelerate(self, sample_count: int, run: Run) -> Self:
        """Return an estimator with identical results, which may be faster on `sample_count` samples."""
        return self


class TrainableEstimator(Estimator, Protocol):
    """Takes its hyperparameters in `__init__`. Steps that only format 1 holds are loaded, never trained."""

    def fit(self, X: np.ndarray, y: np.ndarray, *, run: Run) -> Self:
        """Fit to float32 `X` of shape (sample_count, feature_count). `y` holds every class index from 0."""
