"""Grow one tree and accumulate its predictions, without storing the tree."""

from __future__ import annotations

import numpy as np

from .gini_split import NO_SPLIT, find_best_split
from .jit import draw_random_bits, kernel
from .workspace import BIN_COUNT, Workspace


@kernel
def add_tree_votes(workspace: Workspace, train_count: int, test_count: int, key: np.uint64) -> None:
    """Add a fully grown tree's class probabilities to the votes of the test samples.

    Test samples are partitioned with the training samples, and nodes without any are skipped.
    """
    depth = _push_node(workspace, np.intp(0), (0, train_count, 0, test_count), key)
    while depth:
        depth -= 1
        nodes, key = workspace.nodes, workspace.keys[depth]
        start, stop, test_start, test_stop = (
            nodes[depth, 0],
            nodes[depth, 1],
            nodes[depth, 2],
            nodes[depth, 3],
        )
        class_count = _find_class_ends(workspace, start, stop)
        feature, threshold = (
            find_best_split(workspace, start, class_count, key) if class_count > 1 else (NO_SPLIT, 0)
        )
        if feature == NO_SPLIT:
            _add_leaf_votes(workspace, start, class_count, test_start, test_stop)
            continue
        values = workspace.bins[feature]
        middle, midpoint = _partition_samples(
            workspace.train, start, stop, values, threshold, workspace.partition_buffer
        )
        test_middle, _ = _partition_samples(
            workspace.test, test_start, test_stop, values, midpoint, workspace.partition_buffer
        )
        depth = _push_node(
            workspace, depth, (middle, stop, test_middle, test_stop), draw_random_bits(~key, np.intp(0))
        )
        depth = _push_node(
            workspace, depth, (start, middle, test_start, test_middle), draw_random_bits(~key, np.intp(1))
        )


@kernel
def _push_node(workspace: Workspace, depth: int, node: tuple[int, int, int, int], key: np.uint64) -> int:
    """Push a node onto the stack if it contains a test sample, and return the stack's depth."""
    nodes = workspace.nodes
    nodes[depth, 0], nodes[depth, 1], nodes[depth, 2], nodes[depth, 3] = node
    workspace.keys[depth] = key
    return depth + (node[2] < node[3])


@kernel
def _find_class_ends(workspace: Workspace, start: int, stop: int) -> int:
    """Fill `class_ends` for a node, and return its class count."""
    label = workspace.labels[workspace.train[start]]
    class_index = 0
    if label != workspace.labels[workspace.train[stop - 1]]:
        for position in range(start, stop):
            previous_label, label = label, workspace.labels[workspace.train[np.uint32(position)]]
            workspace.class_ends[np.uint32(class_index)] = position
            class_index += label != previous_label
    workspace.class_ends[class_index] = stop
    return class_index + 1


@kernel
def _add_leaf_votes(
    workspace: Workspace, start: int, class_count: int, test_start: int, test_stop: int
) -> None:
    """Add a leaf's class probabilities. It has several classes only if all its features are constant."""
    leaf_weight = (
        _sum_weights(workspace, start, workspace.class_ends[class_count - 1])
        if class_count > 1
        else np.float32(0)
    )
    for class_index in range(class_count):
        stop = workspace.class_ends[class_index]
        probability = _sum_weights(workspace, start, stop) / leaf_weight if class_count > 1 else np.float32(1)
        label = workspace.labels[workspace.train[start]]
        for position in range(test_start, test_stop):
            workspace.votes[workspace.test[np.uint32(position)], label] += probability
        start = stop


@kernel
def _sum_weights(workspace: Workspace, start: int, stop: int) -> np.float32:
    total = np.float32(0)
    for position in range(start, stop):
        total += workspace.weights[workspace.train[position]]
    return total


@kernel
def _partition_samples(
    samples: np.ndarray, start: int, stop: int, values: np.ndarray, threshold: int, buffer: np.ndarray
) -> tuple[np.integer, np.integer]:
    """Move the samples with values up to `threshold` to the front, preserving their order.

    Return the start of the right child, and the threshold midway between the children's values.
    """
    left, right = np.intp(start), 0
    # In unsigned bytes, a negative difference wraps around to a large number.
    left_gap = right_gap = np.uint8(BIN_COUNT)
    for position in range(start, stop):
        sample = samples[np.uint32(position)]
        value = values[sample]
        # Writing to both sides avoids a branch that the processor cannot predict.
        samples[np.uint32(left)] = buffer[np.uint32(right)] = sample
        left += value <= threshold
        right += value > threshold
        left_gap = min(left_gap, np.uint8(threshold - value))
        right_gap = min(right_gap, np.uint8(value - threshold - 1))
    for position in range(right):
        samples[np.uint32(left + position)] = buffer[position]
    return left, threshold + (right_gap + 1 - left_gap) // 2
