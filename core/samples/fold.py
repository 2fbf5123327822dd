"""One cross-validation fold."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np


class Fold(NamedTuple):
    """Sample indices into a `SampleTable`. A sample may be in neither array."""

    train: np.ndarray
    test: np.ndarray

    @staticmethod
    def from_indices(train: np.ndarray, test: np.ndarray, cell_indices: np.ndarray) -> Fold | None:
        """Drop the `test` samples that share a cell with a `train` sample. Return None if none remain."""
        test = test[~np.isin(cell_indices[test], cell_indices[train])]
        return Fold(train, test) if len(test) else None
