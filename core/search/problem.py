"""The input of a feature search."""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ..samples.fold import Fold


class FoldTask(NamedTuple):
    """The sample indices, tree count and seed of one fold's forest."""

    train: np.ndarray
    test: np.ndarray
    tree_count: int
    seed: int


@dataclass(frozen=True)
class SearchProblem:
    """The score of a feature mask is the overall accuracy over the test samples of all folds together."""

    features: np.ndarray  # float32 (sample_count, feature_count), finite
    labels: np.ndarray  # int (sample_count,), from 0
    folds: list[Fold]
    tree_count: int
    seed: int

    @property
    def test_count(self) -> int:
        return sum(len(fold.test) for fold in self.folds)

    def create_fold_tasks(self) -> list[FoldTask]:
        """Divide the trees among the folds, at least one each. Skip folds with no train or test samples."""
        fold_count = len(self.folds)
        seeds = np.random.SeedSequence(self.seed).generate_state(fold_count)
        return [
            FoldTask(
                fold.train,
                fold.test,
                max(1, len(range(index, self.tree_count, fold_count))),
                int(seeds[index]),
            )
            for index, fold in enumerate(self.folds)
            if len(fold.train) and len(fold.test)
        ]
