"""The votes of decision trees, with NumPy. `kernels/voting` is the compiled equivalent."""

from __future__ import annotations

import numpy as np

INTERNAL = -1
# (tree, sample) pairs traversed together: enough to amortize a NumPy call, few enough for the CPU cache.
BATCH_SIZE = 2**15
LEVELS_PER_COMPACTION = 4


def count_votes(
    values: np.ndarray,
    stops: np.ndarray,
    children: np.ndarray,
    features: np.ndarray,
    thresholds: np.ndarray,
    leaf_classes: np.ndarray,
    class_count: np.ndarray,
    thread_count: np.ndarray,
) -> dict[str, np.ndarray]:
    """Return uint16 "votes" of shape (sample_count, class_count) for float32 (feature_count, sample_count).

    `stops` are ascending tree counts that end with all trees. At each, a sample whose majority class is
    decided gets no more votes. Node t is the root of tree t. `children` holds each node's right child, which
    the left child follows. A leaf is its own right child, with a threshold of NaN, and `leaf_classes` is
    INTERNAL at the other nodes. Only the kernel uses `thread_count`.
    """

    def find_leaves(X: np.ndarray, roots: np.ndarray) -> np.ndarray:
        """Return leaf node indices of shape (tree_count, sample_count), descending level by level."""
        flat_values, nodes = X.ravel(), np.repeat(roots, len(X))
        offsets = np.tile(np.arange(len(X)) * X.shape[1], len(roots))
        leaves, active = np.empty_like(nodes), np.arange(len(nodes))
        while len(active):
            for _ in range(LEVELS_PER_COMPACTION):
                goes_left = flat_values.take(features.take(nodes) + offsets) <= thresholds.take(nodes)
                nodes = children.take(nodes) + goes_left
            leaves[active] = nodes
            internal = np.flatnonzero(leaf_classes.take(nodes) == INTERNAL)
            active, nodes, offsets = (array.take(internal) for array in (active, nodes, offsets))
        return leaves.reshape(len(roots), len(X))

    X = np.ascontiguousarray(values.T)
    votes, active_indices = np.zeros((len(X), int(class_count)), np.uint16), np.arange(len(X))
    for start, stop in zip([0, *stops], stops):
        batch_size = max(1, BATCH_SIZE // (stop - start))
        for offset in range(0, len(active_indices), batch_size):
            batch = active_indices[offset : offset + batch_size]
            labels = leaf_classes.take(find_leaves(X.take(batch, axis=0), np.arange(start, stop)))
            labels += np.arange(len(batch)) * class_count
            counts = np.bincount(labels.ravel(), minlength=len(batch) * int(class_count))
            votes[batch] += counts.reshape(len(batch), -1).astype(np.uint16)
        active_votes = votes.take(active_indices, axis=0).T.astype(np.int32, order="C")
        contender_counts = (active_votes + int(stops[-1] - stop) >= active_votes.max(axis=0)).sum(axis=0)
        active_indices = active_indices[contender_counts > 1]
    return {"votes": votes}
