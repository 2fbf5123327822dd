"""A random forest: grown by scikit-learn, stored as plain arrays, and evaluated by majority vote."""

from __future__ import annotations

from collections.abc import Mapping
from copy import copy
from typing import ClassVar, Self

import numpy as np

from ..runtime.random_streams import RandomStream, create_rng
from ..runtime.run import Run
from ..runtime.worker.accelerator import Accelerator
from .base import TrainableEstimator
from .trees import TreeArrays
from .validation import get_array, get_integer_array
from .voting import count_votes

# Integer data often lands exactly on a threshold, where another scale factor would round it either way.
THRESHOLD_MARGIN = 4 * float(np.finfo(np.float32).eps)
MAX_CLASS_COUNT = 256
TREES_PER_STOP = 8  # the kernel's GROUP_SIZE
# NumPy takes longer for this many (sample, tree) pairs than the worker takes to start and compile.
MIN_COMPILED_TRAVERSALS = 25_000_000


class ForestClassifier(TrainableEstimator):
    """Breiman's forest: bootstrap samples, the square root of the features at each split, fully grown."""

    kind: ClassVar[str] = "forest"
    trees_: TreeArrays
    feature_importances_: np.ndarray  # each feature's fraction of the decrease in Gini impurity
    _accelerator: Accelerator | None = None

    def __init__(self, tree_count: int = 100, seed: int = 0) -> None:
        self.tree_count, self.seed = tree_count, seed

    def fit(self, X: np.ndarray, y: np.ndarray, *, run: Run) -> Self:
        # Imported here, because prediction does not need scikit-learn.
        from sklearn.tree import DecisionTreeClassifier

        # scikit-learn treats values within 1e-7 as equal. Scaling by a power of two avoids that exactly.
        scale = np.exp2(20 - np.frexp(np.abs(X).max(axis=0))[1].astype(float))
        X_scaled = np.asfortranarray(X * scale, np.float32)

        def grow_tree(tree_index: int) -> tuple[np.ndarray, ...]:
            rng = create_rng(self.seed, RandomStream.FOREST, tree_index)
            weights = np.bincount(rng.randint(len(X), size=len(X)), minlength=len(X))
            classifier = DecisionTreeClassifier(max_features="sqrt", random_state=rng)
            tree = classifier.fit(X_scaled, y, weights.astype(float), check_input=False).tree_
            feature = tree.feature.clip(0)
            threshold = (tree.threshold + np.abs(tree.threshold) * THRESHOLD_MARGIN) / scale[feature]
            vote = classifier.classes_[tree.value[:, 0].argmax(axis=1)]
            return (
                tree.children_left,
                tree.children_right,
                feature,
                vote,
                threshold,
                tree.compute_feature_importances(),
            )

        *node_arrays, thresholds, importances = zip(*run.map(grow_tree, range(self.tree_count)))
        left, right, feature, vote = (np.concatenate(arrays).astype(np.int32) for arrays in node_arrays)
        starts = np.cumsum([0, *map(len, thresholds)])
        self.trees_ = TreeArrays(
            starts, left, right, feature, np.concatenate(thresholds), vote, int(y.max()) + 1
        )
        self.feature_importances_ = np.mean(importances, axis=0)
        return self

    def predict_proba(self, X: np.ndarray) -> np.ndarray:
        """Return each class's fraction of the votes."""
        return self._count_votes(X, [self.tree_count]) / self.tree_count

    def predict(self, X: np.ndarray) -> np.ndarray:
        """Return the majority class. A sample skips the remaining trees once they cannot change it."""
        stops = [stop for stop in range(0, self.tree_count, TREES_PER_STOP) if 2 * stop > self.tree_count]
        return self._count_votes(X, [*stops, self.tree_count]).argmax(axis=1)

    def accelerate(self, sample_count: int, run: Run) -> Self:
        if sample_count * self.tree_count < MIN_COMPILED_TRAVERSALS:
            return self
        forest = copy(self)
        constants = self.trees_.traversal_tables | {"thread_count": np.array(run.threads)}
        forest._accelerator = Accelerator("voting.count_votes", count_votes, constants, run)
        return forest

    def _count_votes(self, X: np.ndarray, stops: list[int]) -> np.ndarray:
        arguments: dict[str, np.ndarray] = {
            "values": X.T.astype(np.float32, copy=False),
            "stops": np.array(stops, np.intp),
        }
        if self._accelerator:
            return self._accelerator.call(**arguments)["votes"]
        return count_votes(**arguments, **self.trees_.traversal_tables, thread_count=np.array(1))["votes"]

    def export_arrays(self) -> dict[str, np.ndarray]:
        trees = self.trees_
        return {
            "starts": trees.starts,
            "left": trees.left,
            "right": trees.right,
            "feature": trees.feature,
            "threshold": trees.threshold,
            "vote": trees.vote,
            "class_count": np.array(trees.class_count),
            "importance": self.feature_importances_,
        }

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, np.ndarray], *, feature_count: int) -> Self:
        threshold = get_array(arrays, "threshold", (None,))
        node_count, class_count = (
            len(threshold),
            int(get_integer_array(arrays, "class_count", (), 1, MAX_CLASS_COUNT)),
        )
        trees = TreeArrays(
            get_integer_array(arrays, "starts", (None,), 0, node_count),
            get_integer_array(arrays, "left", (node_count,), -1, node_count),
            get_integer_array(arrays, "right", (node_count,), -1, node_count),
            get_integer_array(arrays, "feature", (node_count,), 0, feature_count - 1),
            threshold,
            get_integer_array(arrays, "vote", (node_count,), 0, class_count - 1),
            class_count,
        )
        trees.check_structure()
        forest = cls(len(trees.starts) - 1)
        forest.trees_, forest.feature_importances_ = trees, get_array(arrays, "importance", (feature_count,))
        return forest
