"""The preallocated arrays of the compiled forest."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

BIN_COUNT = 32


class Workspace(NamedTuple):
    """One thread's data and scratch space. A node is a slice of `train` and a slice of `test`."""

    bins: np.ndarray  # uint8 (feature_count, sample_count)
    labels: np.ndarray  # (sample_count,)
    feature_indices: np.ndarray  # the selected features
    swaps: np.ndarray  # a node's swaps in `feature_indices`, for reverting them
    weights: np.ndarray  # (sample_count,): the bootstrap count of each sample
    train: np.ndarray  # the drawn samples, sorted by class within every node
    test: np.ndarray  # the test samples that are still undecided
    partition_buffer: np.ndarray  # holds a node's right side while it is partitioned
    class_ends: np.ndarray  # where each class of the current node ends in `train`
    votes: np.ndarray  # (sample_count, class_count)
    nodes: np.ndarray  # the stack of nodes to grow: their slices of `train` and `test`
    keys: np.ndarray  # the random stream of each node on the stack


def create_workspace(
    bins: np.ndarray, labels: np.ndarray, feature_indices: np.ndarray, test: np.ndarray
) -> Workspace:
    sample_count, class_count = len(labels), int(labels.max()) + 1
    return Workspace(
        bins=bins,
        labels=labels.astype(np.uint32),
        feature_indices=feature_indices.astype(np.uint32),
        swaps=np.empty(len(feature_indices), np.uint32),
        weights=np.empty(sample_count, np.float32),
        train=np.empty(sample_count, np.uint32),
        test=test.astype(np.uint32),
        partition_buffer=np.empty(sample_count, np.uint32),
        class_ends=np.empty(class_count + 1, np.uint32),
        votes=np.zeros((sample_count, class_count), np.float32),
        nodes=np.empty((sample_count + 1, 4), np.uint32),
        keys=np.empty(sample_count + 1, np.uint64),
    )
