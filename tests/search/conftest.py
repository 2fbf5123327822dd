import numpy as np
import pytest

from hyperveg.core.samples.fold import Fold
from hyperveg.core.search.problem import SearchProblem


@pytest.fixture
def create_problem():
    def create(sample_count=150, feature_count=12, tree_count=9, seed=0):
        """Create four overlapping classes in three folds. The first half of the features is informative."""
        rng = np.random.default_rng(7)
        labels = rng.integers(4, size=sample_count)
        centers = rng.normal(size=(4, feature_count)) * (np.arange(feature_count) < feature_count / 2)
        X = (centers[labels] + rng.normal(size=(sample_count, feature_count))).astype(np.float32)
        fold_indices = np.arange(sample_count) % 3
        folds = [
            Fold(np.flatnonzero(fold_indices != index), np.flatnonzero(fold_indices == index))
            for index in range(3)
        ]
        return SearchProblem(X, labels, folds, tree_count, seed)

    return create
