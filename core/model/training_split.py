"""The rows that train one model, and the folds that select it without any other row."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple, Self

import numpy as np

from ..samples.fold import Fold

# Enough to rank the candidates. It bounds the memory that their held-out probabilities take.
MAX_SCORED_ROW_COUNT = 3000


class TrainingSplit(NamedTuple):
    """Rows of a sample table. `folds` lie within `train`, and may be none."""

    train: np.ndarray
    folds: list[Fold]

    @classmethod
    def from_folds(cls, train: np.ndarray, folds: Sequence[Fold]) -> Self:
        """Thin the test rows of `folds` to about MAX_SCORED_ROW_COUNT in all."""
        stride = -(-len(train) // MAX_SCORED_ROW_COUNT)
        return cls(train, [Fold(fold.train, fold.test[::stride]) for fold in folds])

    @property
    def scored_rows(self) -> np.ndarray:
        return np.concatenate([self.train[:0], *(fold.test for fold in self.folds)])

    def list_blocks(self) -> list[tuple[np.ndarray, np.ndarray]]:
        """Partition `train` by the folds that a row trains. Return each block's rows, and its fold mask."""
        masks = np.array([np.isin(self.train, fold.train) for fold in self.folds]).reshape(
            -1, len(self.train)
        )
        _, first_indices, block_indices = np.unique(
            2 ** np.arange(len(masks)) @ masks, return_index=True, return_inverse=True
        )
        return [
            (self.train[block_indices == index], masks[:, first]) for index, first in enumerate(first_indices)
        ]
