"""Decision trees as flat arrays."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..errors import ModelFormatError
from ..i18n import tr
from .voting import INTERNAL

LEAF = -1


@dataclass(frozen=True)
class TreeArrays:
    """Tree t is nodes `starts[t]` to `starts[t + 1]`. A sample x goes left if `x[feature] <= threshold`."""

    starts: np.ndarray
    left: np.ndarray  # relative to the tree's start; LEAF at a leaf
    right: np.ndarray
    feature: np.ndarray
    threshold: np.ndarray
    vote: np.ndarray  # the class index of a leaf
    class_count: int

    def check_structure(self) -> None:
        """Require each child to follow its parent within their tree, so that every traversal ends."""
        sizes = np.diff(self.starts)
        if (self.starts[0], self.starts[-1]) != (0, len(self.left)) or sizes.min() <= 0:
            raise ModelFormatError(tr("{key} must be in ascending order.", key="starts"))
        node_indices = np.arange(len(self.left)) - np.repeat(self.starts[:-1], sizes)
        for key, children in (("left", self.left), ("right", self.right)):
            valid_mask = (children > node_indices) & (children < np.repeat(sizes, sizes))
            if not (valid_mask | (self.left == LEAF)).all():
                raise ModelFormatError(tr("{key} holds a node index that is out of range.", key=key))

    @cached_property
    def traversal_tables(self) -> dict[str, np.ndarray]:
        """The arguments of `count_votes` that describe the trees."""
        is_leaf, roots = self.left == LEAF, self.starts[:-1]
        children = np.array([self.right, self.left]) + np.repeat(roots, np.diff(self.starts))
        # The roots come first, and then the two children of each internal node.
        order = np.concatenate([roots, children[:, ~is_leaf].T.ravel()])
        right_children = len(roots) + 2 * (np.cumsum(~is_leaf) - 1)
        # A float32 is at most the threshold exactly if it is at most the threshold rounded down.
        with np.errstate(over="ignore"):
            nearest = self.threshold.astype(np.float32)
            lower = np.nextafter(nearest, np.float32(-np.inf))
        thresholds = np.where(nearest > self.threshold, lower, nearest)
        thresholds[is_leaf] = np.nan
        return {
            "children": np.where(is_leaf[order], np.arange(len(order)), right_children[order]),
            "features": self.feature[order].astype(np.intp),
            "thresholds": thresholds[order],
            "leaf_classes": np.where(is_leaf, self.vote, INTERNAL)[order].astype(np.intp),
            "class_count": np.array(self.class_count),
        }
