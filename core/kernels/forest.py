"""The compiled random forest: bootstrap samples, Gini splits, sqrt(feature_count) candidates, no pruning."""

from __future__ import annotations

from concurrent.futures import ThreadPoolExecutor

import numpy as np

from .jit import draw_random_bits, draw_random_index, entry_point, kernel
from .tree import add_tree_votes
from .workspace import Workspace, create_workspace


def score_masks(
    masks: np.ndarray,
    bins: np.ndarray,
    labels: np.ndarray,
    fold_indices: np.ndarray,
    fold_offsets: np.ndarray,
    tree_counts: np.ndarray,
    seeds: np.ndarray,
    thread_count: np.ndarray,
) -> dict[str, np.ndarray]:
    """Return "correct_counts" of shape (mask_count,): the correct test predictions, summed over the folds.

    `masks` is bool (mask_count, feature_count) and `bins` is uint8 (feature_count, sample_count).
    Splitting `fold_indices` at `fold_offsets` gives the training and then the test indices of each fold.
    """
    index_arrays = np.split(fold_indices, fold_offsets)
    folds = list(zip(index_arrays[::2], index_arrays[1::2], tree_counts.tolist(), seeds.tolist()))
    tasks = [(indices, *fold) for indices in map(np.flatnonzero, masks) for fold in folds]
    with ThreadPoolExecutor(int(thread_count)) as executor:
        counts = list(executor.map(lambda task: count_correct(bins, labels, *task), tasks))
    return {"correct_counts": np.reshape(counts, (len(masks), len(folds))).sum(axis=1)}


def count_correct(
    bins: np.ndarray,
    labels: np.ndarray,
    feature_indices: np.ndarray,
    train: np.ndarray,
    test: np.ndarray,
    tree_count: int,
    seed: int,
) -> int:
    """Count the samples of `test` that a forest trained on `train` predicts correctly."""
    workspace = create_workspace(bins, labels, feature_indices, test)
    sorted_train = train[np.argsort(labels[train], kind="stable")].astype(np.uint32)
    _grow_forest(workspace, sorted_train, tree_count, np.uint64(seed))
    return int(np.sum(workspace.votes[test].argmax(axis=1) == labels[test]))


@entry_point
def _grow_forest(workspace: Workspace, train: np.ndarray, tree_count: int, seed: np.uint64) -> None:
    test_count = len(workspace.test)
    for tree_index in range(tree_count):
        train_count = _draw_bootstrap_sample(workspace, train, draw_random_bits(seed, 2 * tree_index))
        add_tree_votes(workspace, train_count, test_count, draw_random_bits(seed, 2 * tree_index + 1))
        if 2 * (tree_index + 1) > tree_count:
            test_count = _drop_decided_samples(workspace, test_count, tree_count - tree_index - 1)


@kernel
def _draw_bootstrap_sample(workspace: Workspace, train: np.ndarray, key: np.uint64) -> int:
    """Draw len(train) samples with replacement, and return the number of distinct samples."""
    for sample in train:
        workspace.weights[sample] = 0
    for draw_index in range(len(train)):
        workspace.weights[train[draw_random_index(key, draw_index, len(train))]] += np.float32(1)
    distinct_count = 0
    for sample in train:
        workspace.train[np.uint32(distinct_count)] = sample
        distinct_count += workspace.weights[sample] > 0
    return distinct_count


@kernel
def _drop_decided_samples(workspace: Workspace, test_count: int, remaining_tree_count: int) -> int:
    """Keep the test samples whose correctness the remaining trees can change, and return their count."""
    undecided_count = 0
    for position in range(test_count):
        sample = workspace.test[position]
        label = workspace.labels[sample]
        runner_up_votes = np.float32(0)
        for other_label in range(workspace.votes.shape[1]):
            runner_up_votes = max(
                runner_up_votes, workspace.votes[sample, other_label] * np.float32(other_label != label)
            )
        workspace.test[np.uint32(undecided_count)] = sample
        undecided_count += abs(workspace.votes[sample, label] - runner_up_votes) <= remaining_tree_count
    return undecided_count
