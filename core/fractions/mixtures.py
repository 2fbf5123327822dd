"""Synthetic linear mixtures of labeled spectra (Okujeni et al. 2017)."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

# Of mixtures with one, two and three members. Members may share a class.
MEMBER_COUNT_PROBABILITIES = (0.15, 0.45, 0.4)


class Mixtures(NamedTuple):
    """Mixture i sums, over j, `weights[i, j]` times row `indices[i, j]`. Its first member is largest."""

    indices: np.ndarray
    weights: np.ndarray

    @staticmethod
    def from_rows(rows: np.ndarray) -> Mixtures:
        """Return each of `rows` unmixed."""
        return Mixtures(rows[:, None], np.ones((len(rows), 1), np.float32))

    def mix(self, values: np.ndarray) -> np.ndarray:
        """Convert (row_count, value_count) to (mixture_count, value_count)."""
        return np.einsum("ij,ijk->ik", self.weights, values[self.indices])


def draw_mixtures(rows: np.ndarray, labels: np.ndarray, count: int, rng: np.random.RandomState) -> Mixtures:
    """Mix `rows`, whose classes are `labels`, with uniform random weights and equally likely classes."""
    max_members = len(MEMBER_COUNT_PROBABILITIES)
    sizes = np.unique(labels, return_counts=True)[1]
    classes = rng.randint(len(sizes), size=(count, max_members))
    offsets = (np.cumsum(sizes) - sizes)[classes] + (rng.random_sample(classes.shape) * sizes[classes])
    indices = rows[np.argsort(labels, kind="stable")][offsets.astype(np.int64)]
    is_member = np.arange(max_members) <= rng.choice(max_members, (count, 1), p=MEMBER_COUNT_PROBABILITIES)
    weights = -np.sort(-rng.standard_exponential(classes.shape) * is_member, axis=1)
    weights /= weights.sum(axis=1, keepdims=True)
    return Mixtures(np.where(is_member, indices, indices[:, :1]), weights.astype(np.float32))
