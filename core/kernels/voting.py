"""The votes of decision trees, compiled. `estimators/voting` documents the arguments.

A sample descends eight trees at once. Their loads are independent, so the processor overlaps them, and
comparisons feed additions instead of branches. Unsigned indices spare Numba's test for negative values.
"""

from __future__ import annotations

from concurrent.futures import ThreadPoolExecutor
from functools import cache

import numpy as np

from .jit import entry_point, kernel

GROUP_SIZE = 8
# A group of trees stays in the CPU cache while this many samples descend it.
BLOCK_SIZE = 256
LEVELS_PER_LEAF_TEST = 4
MIN_SAMPLES_PER_THREAD = 2048
_get_executor = cache(ThreadPoolExecutor)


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
    """Return uint16 "votes" of shape (sample_count, class_count)."""
    votes = np.zeros((values.shape[1], int(class_count)), np.uint16)
    # A value goes left if its key is below the limit, and no key is below a leaf's limit of 0.
    limits = np.empty(len(thresholds), np.uint32)
    _fill_sort_keys(thresholds.view(np.uint32), limits)
    limits += np.uint32(1)
    trees = (children.astype(np.uint32), features.astype(np.uint32), limits, leaf_classes.astype(np.int16))

    def add_range_votes(start: int, stop: int) -> None:
        block, undecided = np.empty((BLOCK_SIZE, len(values)), np.uint32), np.empty(BLOCK_SIZE, np.uint32)
        keys = np.empty(BLOCK_SIZE, np.uint32)
        _add_votes(values.view(np.uint32), start, stop, stops, trees, keys, block, undecided, votes)

    task_count = max(1, min(int(thread_count), len(votes) // MIN_SAMPLES_PER_THREAD))
    edges = [len(votes) * index // task_count for index in range(task_count + 1)]
    list(_get_executor(int(thread_count)).map(add_range_votes, edges[:-1], edges[1:]))
    return {"votes": votes}


@entry_point
def _fill_sort_keys(float_bits: np.ndarray, keys: np.ndarray) -> None:
    """Convert float32 to uint32 of the same order. Both zeros get one key, and NaN gets the largest."""
    for index in range(len(float_bits)):
        bits = float_bits[index]
        magnitude = bits & 0x7FFFFFFF
        key = 0x80000000 - magnitude if bits >> 31 else 0x80000000 + magnitude
        keys[index] = 0xFFFFFFFF if magnitude > 0x7F800000 else key


@entry_point
def _add_votes(
    float_bits: np.ndarray,
    first_sample: int,
    stop_sample: int,
    stops: np.ndarray,
    trees: tuple[np.ndarray, ...],
    keys: np.ndarray,
    block: np.ndarray,
    undecided: np.ndarray,
    votes: np.ndarray,
) -> None:
    for start in range(first_sample, stop_sample, BLOCK_SIZE):
        undecided_count = min(BLOCK_SIZE, stop_sample - start)
        for feature in range(len(float_bits)):
            _fill_sort_keys(float_bits[feature][start : start + undecided_count], keys)
            for sample in range(undecided_count):
                block[sample, feature] = keys[sample]
        for sample in range(undecided_count):
            undecided[sample] = sample
        first_tree = 0
        for stop in stops:
            for root in range(first_tree, stop, GROUP_SIZE):
                for index in range(undecided_count):
                    sample = undecided[index]
                    _add_group_votes(block[sample], root, stop, trees, votes[start + sample])
            first_tree, previous_count, undecided_count = stop, undecided_count, 0
            for index in range(previous_count):
                undecided[undecided_count] = sample = undecided[index]
                undecided_count += _compute_margin(votes[start + sample]) <= stops[-1] - stop


@kernel
def _add_group_votes(
    keys: np.ndarray, root: int, stop: int, trees: tuple[np.ndarray, ...], votes: np.ndarray
) -> None:
    """Add the votes of up to GROUP_SIZE trees from `root`. Scalar variables keep the nodes in registers."""
    children, features, limits, labels = trees

    def get_root(offset: int) -> np.uint64:
        return np.uint64(min(root + offset, stop - 1))

    def descend(node: np.uint64) -> np.uint64:
        return children[node] + np.uint64(keys[features[node]] < limits[node])

    a, b, c, d = get_root(0), get_root(1), get_root(2), get_root(3)
    e, f, g, h = get_root(4), get_root(5), get_root(6), get_root(7)
    while True:
        for _ in range(LEVELS_PER_LEAF_TEST):
            a, b, c, d = descend(a), descend(b), descend(c), descend(d)
            e, f, g, h = descend(e), descend(f), descend(g), descend(h)
        if not limits[a] | limits[b] | limits[c] | limits[d] | limits[e] | limits[f] | limits[g] | limits[h]:
            break
    for offset, leaf in enumerate((a, b, c, d, e, f, g, h)):
        votes[np.uint16(labels[leaf])] += root + offset < stop


@kernel
def _compute_margin(votes: np.ndarray) -> int:
    """Return the votes of the majority class minus those of the runner-up."""
    max_votes = runner_up_votes = -(2**16)
    for vote_count in votes:
        runner_up_votes = max(runner_up_votes, min(max_votes, vote_count))
        max_votes = max(max_votes, vote_count)
    return max_votes - runner_up_votes
