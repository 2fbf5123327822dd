"""Checks of the compiled forest. Run as a script, since Numba must not be imported in a QGIS process."""

import numpy as np
from numba import njit
from sklearn.tree import DecisionTreeClassifier

from hyperveg.core.kernels import forest, gini_split, tree
from hyperveg.core.kernels.jit import draw_random_bits
from hyperveg.core.kernels.workspace import create_workspace


@njit
def find_root_split(workspace, key):
    return gini_split.find_best_split(
        workspace, 0, tree._find_class_ends(workspace, 0, len(workspace.train)), key
    )


@njit
def add_all_tree_votes(workspace, train, tree_count, seed):
    for index in range(tree_count):
        drawn = forest._draw_bootstrap_sample(workspace, train, draw_random_bits(seed, 2 * index))
        tree.add_tree_votes(workspace, drawn, len(workspace.test), draw_random_bits(seed, 2 * index + 1))


def create_samples(seed, feature_count, rows=200):
    rng = np.random.default_rng(seed)
    labels = np.sort(rng.integers(5, size=rows))
    return (rng.integers(20, size=(feature_count, rows)) + 3 * labels).astype(np.uint8), labels


def compute_impurity(labels, weights, left):
    counts = [np.bincount(labels[side], weights[side]) for side in (left, ~left)]
    return sum(side.sum() - np.sum(side**2) / side.sum() for side in counts)


def check_find_best_split_matches_scikit_learn():
    for seed, feature_count in enumerate([1, 3, 4, 9, 16, 30, 40, 50, 170] * 5):
        bins, labels = create_samples(seed, feature_count)
        workspace = create_workspace(bins, labels, np.arange(feature_count), np.arange(1))
        workspace.train[:] = np.arange(len(labels))
        workspace.weights[:] = 1 + workspace.train % 3
        feature, threshold = find_root_split(workspace, np.uint64(seed))
        drawn = list(range(feature_count))
        count = int(feature_count**0.5)
        for position, swap_index in enumerate(workspace.swaps[:count]):
            drawn[position], drawn[swap_index] = drawn[swap_index], drawn[position]
        X = bins[drawn[:count]].T
        stump = DecisionTreeClassifier(max_depth=1).fit(X, labels, sample_weight=workspace.weights)
        expected = compute_impurity(labels, workspace.weights, stump.apply(X) == 1)
        assert feature in drawn[:count]
        np.testing.assert_allclose(
            compute_impurity(labels, workspace.weights, bins[feature] <= threshold), expected, 1e-6
        )


def check_count_correct_matches_unpruned_forest():
    feature_indices, train, test = np.arange(9), np.arange(0, 200, 2, dtype=np.uint32), np.arange(1, 200, 2)
    for seed in range(30):
        bins, labels = create_samples(seed, 9)
        # With every sample scored and none dropped, no node is skipped.
        workspace = create_workspace(bins, labels, feature_indices, np.arange(200))
        add_all_tree_votes(workspace, train, seed + 1, np.uint64(seed))
        np.testing.assert_allclose(workspace.votes.sum(axis=1), seed + 1, 1e-6)
        is_correct = workspace.votes.argmax(axis=1) == labels
        for rows in (test, test[::9]):
            correct = forest.count_correct(bins, labels, feature_indices, train, rows, seed + 1, seed)
            assert correct == is_correct[rows].sum()
        drawn = train[workspace.weights[train] > 0]
        assert workspace.weights[train].sum() == 100
        assert 50 < len(drawn) < 77  # 63 on average
        if seed == 0:
            assert is_correct[drawn].all()  # a fully grown tree fits its training samples


if __name__ == "__main__":
    check_find_best_split_matches_scikit_learn()
    check_count_correct_matches_unpruned_forest()
