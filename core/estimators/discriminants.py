"""Fisher's linear discriminants as features, as model format 1 holds them."""

from __future__ import annotations

from collections.abc import Mapping
from typing import ClassVar, Self

import numpy as np

from .validation import get_array


class LinearDiscriminants:
    """Projects onto at most class_count - 1 axes. `keep_inputs` puts the input features before them."""

    kind: ClassVar[str] = "discriminants"
    axes_: np.ndarray  # (feature_count, axis_count)

    def __init__(self, keep_inputs: bool = False) -> None:
        self.keep_inputs = keep_inputs

    def transform(self, X: np.ndarray) -> np.ndarray:
        projected = (X @ self.axes_).astype(np.float32)
        return np.hstack([X, projected]) if self.keep_inputs else projected

    def export_arrays(self) -> dict[str, np.ndarray]:
        return {"axes": self.axes_, "keep_inputs": np.array(int(self.keep_inputs))}

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, np.ndarray], *, feature_count: int) -> Self:
        transformer = cls(bool(get_array(arrays, "keep_inputs", ())))
        transformer.axes_ = get_array(arrays, "axes", (feature_count, None))
        return transformer
