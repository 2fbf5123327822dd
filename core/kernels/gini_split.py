"""Find a node's best Gini split, at every threshold of two features at once."""

from __future__ import annotations

import math
from typing import Any

import numpy as np

from .jit import draw_random_index, kernel
from .simd import FEATURE_BATCH_SIZE, broadcast_scalar, compute_left_mask, find_first_lane, reduce_max
from .workspace import BIN_COUNT, Workspace

NO_SPLIT = -1


@kernel
def find_best_split(workspace: Workspace, start: int, class_count: int, key: np.uint64) -> tuple[int, int]:
    """Return the best of sqrt(feature_count) features drawn by `key`, and the highest bin of its left child.

    As in scikit-learn, drawing continues while all drawn features are constant in the node.
    """
    features = workspace.feature_indices
    max_features = int(math.sqrt(len(features)))
    drawn_count = 0
    best_purity, feature, threshold = np.float32(0), NO_SPLIT, 0
    while drawn_count < max_features or (feature == NO_SPLIT and drawn_count < len(features)):
        batch_start = drawn_count
        drawn_count = min(batch_start + FEATURE_BATCH_SIZE, max(max_features, batch_start + 1))
        for position in range(batch_start, drawn_count):
            swap_index = position + draw_random_index(key, position, len(features) - position)
            features[position], features[swap_index] = features[swap_index], features[position]
            workspace.swaps[position] = swap_index
        # An unpaired feature is paired with itself.
        purity = _compute_purity(
            workspace, start, class_count, features[batch_start], features[drawn_count - 1]
        )
        max_purity = reduce_max(purity)
        if max_purity > best_purity:
            lane = find_first_lane(purity, max_purity)
            best_purity, feature, threshold = (
                max_purity,
                features[batch_start + lane // BIN_COUNT],
                lane % BIN_COUNT,
            )
    # Reverting the shuffle makes a node's draw independent of the other nodes.
    for position in range(drawn_count - 1, -1, -1):
        swap_index = workspace.swaps[position]
        features[position], features[swap_index] = features[swap_index], features[position]
    return feature, threshold


@kernel
def _compute_purity(
    workspace: Workspace, start: int, class_count: int, feature_a: int, feature_b: int
) -> Any:
    """Return sum(left_c^2) / left + sum(right_c^2) / right per lane, or 0 if a child is empty.

    It increases as Gini impurity decreases. Samples are sorted by class, so counts accumulate in registers.
    """
    bins = workspace.bins
    left_weight = left_squares = right_squares = broadcast_scalar(0)
    node_weight = np.float32(0)
    for class_index in range(class_count):
        stop = workspace.class_ends[class_index]
        left = broadcast_scalar(0)
        class_weight = np.float32(0)
        for position in range(start, stop):
            sample = workspace.train[np.uint32(position)]
            left = left + compute_left_mask(
                (bins[feature_a, sample], bins[feature_b, sample])
            ) * broadcast_scalar(workspace.weights[sample])
            class_weight += workspace.weights[sample]
        right = broadcast_scalar(class_weight) - left
        left_squares = left_squares + left * left
        right_squares = right_squares + right * right
        left_weight = left_weight + left
        node_weight += class_weight
        start = stop
    right_weight = broadcast_scalar(node_weight) - left_weight
    # The epsilon is below the rounding error of any count, and turns 0 / 0 into 0.
    return (left_squares * right_weight + right_squares * left_weight) / (
        left_weight * right_weight + broadcast_scalar(1e-20)
    )
