"""Grow one tree of a random forest with scikit-learn's builder, which is private API.

`DecisionTreeClassifier.fit` validates its input for every tree. That takes a fifth of the time,
and holds the GIL, which limits the search to a few cores.
"""

from __future__ import annotations

import math

import numpy as np
from sklearn.tree import DecisionTreeClassifier
from sklearn.tree._criterion import Gini
from sklearn.tree._splitter import BestSplitter
from sklearn.tree._tree import DepthFirstTreeBuilder, Tree

# Version 1.4 gave the splitter an argument for monotonic constraints.
_NO_CONSTRAINTS = [None] if "monotonic_cst" in DecisionTreeClassifier().get_params() else []
# Version 1.10 gave the tree an argument for each feature's category count; -1 marks a numeric feature.
_HAS_CATEGORY_COUNTS = "categorical_features" in DecisionTreeClassifier().get_params()


def grow_tree(
    X: np.ndarray,
    y: np.ndarray,
    sample_weight: np.ndarray,
    class_count: int,
    rng: np.random.RandomState,
) -> Tree:
    """Return the tree of `DecisionTreeClassifier(max_features="sqrt")`. `y` must contain every class."""
    sample_count, feature_count = X.shape
    class_counts = np.array([class_count], np.intp)
    category_counts = [np.full(feature_count, -1, np.intp)] if _HAS_CATEGORY_COUNTS else []
    try:
        tree = Tree(feature_count, class_counts, 1, *category_counts)
        splitter = BestSplitter(
            Gini(1, class_counts), math.isqrt(feature_count), 1, 0.0, rng, *_NO_CONSTRAINTS
        )
        builder = DepthFirstTreeBuilder(splitter, 2, 1, 0.0, sample_count, 0.0)
        builder.build(tree, X, y.astype(float).reshape(sample_count, 1), sample_weight)
    except TypeError:
        # A changed private signature only reduces speed. test_sklearn_tree.py detects this fallback.
        estimator = DecisionTreeClassifier(max_features="sqrt", random_state=rng)
        return estimator.fit(X, y, sample_weight=sample_weight, check_input=False).tree_
    return tree
