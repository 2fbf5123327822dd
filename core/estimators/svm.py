"""A support vector machine with an RBF kernel, as model format 1 holds it."""

from __future__ import annotations

from collections.abc import Mapping
from typing import ClassVar, Self

import numpy as np
from scipy.special import logsumexp, softmax

from ..errors import ModelFormatError
from ..i18n import tr
from .base import Estimator
from .validation import get_array, get_integer_array

BATCH_SIZE = 256


class SvmClassifier(Estimator):
    """One machine for each pair of classes, on standardized features, in libsvm's layout."""

    kind: ClassVar[str] = "svm"

    mean_: np.ndarray
    scale_: np.ndarray  # includes gamma, so the kernel is exp(-squared distance)
    support_vectors_: np.ndarray  # (vector_count, feature_count), ordered by class
    support_classes_: np.ndarray
    dual_coefficients_: np.ndarray  # (class_count - 1, vector_count)
    intercepts_: np.ndarray  # for the pairs (0, 1), (0, 2), ..., (1, 2), ...

    def predict_proba(self, X: np.ndarray) -> np.ndarray:
        batches = np.array_split(X, len(X) // BATCH_SIZE + 1)
        return softmax(np.concatenate([self._compute_scores(batch) for batch in batches]), axis=1)

    def export_arrays(self) -> dict[str, np.ndarray]:
        return {
            "mean": self.mean_,
            "scale": self.scale_,
            "support": self.support_vectors_,
            "support_class": self.support_classes_,
            "coefficients": self.dual_coefficients_,
            "intercepts": self.intercepts_,
        }

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, np.ndarray], *, feature_count: int) -> Self:
        svm = cls()
        svm.mean_, svm.scale_ = (get_array(arrays, key, (feature_count,)) for key in ("mean", "scale"))
        svm.support_vectors_ = get_array(arrays, "support", (None, feature_count))
        vector_count = len(svm.support_vectors_)
        svm.dual_coefficients_ = get_array(arrays, "coefficients", (None, vector_count))
        class_count = len(svm.dual_coefficients_) + 1
        svm.intercepts_ = get_array(arrays, "intercepts", (class_count * (class_count - 1) // 2,))
        svm.support_classes_ = get_integer_array(arrays, "support_class", (vector_count,), 0, class_count - 1)
        if (np.diff(svm.support_classes_) < 0).any():
            raise ModelFormatError(tr("{key} must be in ascending order.", key="support_class"))
        return svm

    def _compute_scores(self, X: np.ndarray) -> np.ndarray:
        """Return each class's soft minimum of its margins against the other classes."""
        class_count = len(self.dual_coefficients_) + 1
        kernel = _compute_rbf_kernel((X - self.mean_) * self.scale_, self.support_vectors_)
        bounds = np.searchsorted(self.support_classes_, np.arange(class_count + 1))
        class_slices = map(slice, bounds, bounds[1:])
        sums = np.stack([kernel[:, part] @ self.dual_coefficients_[:, part].T for part in class_slices], 1)
        first, second = np.triu_indices(class_count, 1)
        margins = np.full((len(X), class_count, class_count), np.inf)
        margins[:, first, second] = sums[:, first, second - 1] + sums[:, second, first] + self.intercepts_
        margins[:, second, first] = -margins[:, first, second]
        return -logsumexp(-2 * margins, axis=2) / 2


def _compute_rbf_kernel(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    exponent = (2 * first) @ second.T
    exponent -= np.einsum("ij,ij->i", first, first)[:, None]
    exponent -= np.einsum("ij,ij->i", second, second)
    return np.exp(exponent, out=exponent)
