"""The fitness engine that grows scikit-learn trees on threads."""

from __future__ import annotations

import numpy as np

from ..runtime.run import Run
from .binning import bin_features
from .problem import FoldTask, SearchProblem
from .sklearn_tree import grow_tree


class SklearnEngine:
    name = "scikit-learn"

    def __init__(self, problem: SearchProblem, run: Run) -> None:
        self._problem = problem
        self._run = run
        self._bins = bin_features(problem.features, run)
        self._closed = False

    def score_masks(self, masks: np.ndarray) -> np.ndarray:
        folds = self._problem.create_fold_tasks()
        tasks = [(indices, fold) for indices in map(np.flatnonzero, masks) for fold in folds]
        counts = list(self._run.map(lambda task: self._count_correct(*task), tasks, report=False))
        return np.reshape(counts, (len(masks), len(folds))).sum(axis=1) / self._problem.test_count

    def close(self) -> None:
        self._closed = True

    def _count_correct(self, feature_indices: np.ndarray, fold: FoldTask) -> int:
        bins = self._bins[feature_indices]
        X_train = bins.take(fold.train, axis=1).astype(np.float32).T
        X_test = np.ascontiguousarray(bins.take(fold.test, axis=1).T, np.float32)
        classes, y_train = np.unique(self._problem.labels[fold.train], return_inverse=True)
        rng = np.random.RandomState(fold.seed)
        votes = np.zeros((len(X_test), len(classes)))
        for _ in range(fold.tree_count):
            if self._closed:
                break
            weights = np.bincount(rng.randint(len(X_train), size=len(X_train)), minlength=len(X_train))
            tree = grow_tree(X_train, y_train, weights.astype(float), len(classes), rng)
            # Nodes hold class weights in some versions and probabilities in others.
            node_values = tree.value[:, 0]
            votes += (node_values / node_values.sum(axis=1, keepdims=True)).take(tree.apply(X_test), axis=0)
        return int(np.sum(classes[votes.argmax(axis=1)] == self._problem.labels[fold.test]))
