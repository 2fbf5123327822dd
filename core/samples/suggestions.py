"""Selecting the pixels to label next: one typical, homogeneous pixel from each cluster of doubtful ones."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from scipy.cluster.vq import kmeans, vq

from ..runtime.run import Run

COMPONENT_COUNT = 12
# The uncertain pool is at most this fraction of the candidates. If large enough, it ends at this margin.
MAX_POOL_FRACTION, MAX_MARGIN, MIN_POOL_PER_SUGGESTION = 1 / 3, 0.6, 10
MAX_UNFAMILIAR_FRACTION = 0.5  # of the suggestions


class Candidates(NamedTuple):
    """Pixels that could be labeled. Every array has length candidate_count."""

    positions: np.ndarray  # (candidate_count, 2): column and row
    X: np.ndarray  # the model's features; NaN marks a gap
    local_variances: np.ndarray  # like X: the mean squared difference from the neighboring pixels
    probabilities: np.ndarray  # (candidate_count, class_count)
    dissimilarity: np.ndarray  # NaN for a model without training spectra

    def select(self, selection: np.ndarray) -> Candidates:
        return Candidates(*(column[selection] for column in self))

    def compute_margins(self) -> np.ndarray:
        """Return the difference between the two highest probabilities."""
        return np.diff(np.sort(self.probabilities, axis=1)[:, -2:], axis=1)[:, 0]


def select_suggestions(
    candidates: Candidates, count: int, min_distance: float, rng: np.random.RandomState, run: Run
) -> np.ndarray:
    """Return the indices of up to `count` candidates by priority, at least `min_distance` pixels apart.

    Those outside the area of applicability come first. The least certain pixels would be a poor choice:
    they are mostly mixed, and resemble one another.
    """
    points, heterogeneity = _embed_candidates(candidates)
    is_unfamiliar, margins = candidates.dissimilarity > 1, candidates.compute_margins()
    # The square root gives a small area of unknown cover a suggestion too.
    unfamiliar_count = round(count * min(np.sqrt(is_unfamiliar.mean()), MAX_UNFAMILIAR_FRACTION))
    familiar = np.flatnonzero(~is_unfamiliar)
    pool_size = min(int(len(familiar) * MAX_POOL_FRACTION), (margins[familiar] < MAX_MARGIN).sum())
    pool_size = max(pool_size, MIN_POOL_PER_SUGGESTION * count)
    uncertain = familiar[np.argsort(margins[familiar], kind="stable")[:pool_size]]

    selected: list[int] = []
    is_available = np.ones(len(points), bool)
    unfamiliar = np.flatnonzero(is_unfamiliar)
    for pool, total_count in ((unfamiliar, unfamiliar_count), (uncertain, count), (unfamiliar, count)):
        # A pass falls short where a cluster lies wholly beside earlier suggestions.
        while len(selected) < total_count and len(pool := pool[is_available[pool]]):
            run.raise_if_cancelled()
            for members in _cluster_pool(pool, points, heterogeneity, total_count - len(selected), rng):
                for index in members[is_available[members]][:1]:
                    selected.append(index)
                    offsets = candidates.positions - candidates.positions[index]
                    is_available &= np.abs(offsets).max(axis=1) >= min_distance
    return np.array(selected, np.int64)


def _embed_candidates(candidates: Candidates) -> tuple[np.ndarray, np.ndarray]:
    """Return principal components of shape (candidate_count, component_count), and the heterogeneity.

    A feature counts by the fraction of its variance that lies between the mapped classes, which mutes noise.
    """
    is_valid = ~np.isnan(candidates.X)
    X = np.nan_to_num(candidates.X)
    X = (X - X.sum(axis=0, dtype=float) / np.maximum(is_valid.sum(axis=0), 1)) * is_valid
    variances = np.maximum((X**2).mean(axis=0), 1e-30)
    class_weights = np.maximum(candidates.probabilities.sum(axis=0), 1e-6)
    between_variances = ((candidates.probabilities.T @ X) ** 2).T @ (1 / class_weights) / len(X)
    weights = between_variances / variances**2
    X *= np.sqrt(weights / max((weights * variances).sum(), 1e-30))
    axes = np.linalg.eigh(X.T @ X)[1][:, -COMPONENT_COUNT:]
    return X @ axes, np.nan_to_num(candidates.local_variances) @ weights


def _cluster_pool(
    pool: np.ndarray, points: np.ndarray, heterogeneity: np.ndarray, count: int, rng: np.random.RandomState
) -> Iterator[np.ndarray]:
    """Yield the members of up to `count` k-means clusters of `pool`, the largest cluster first.

    The more homogeneous half of a cluster comes first, and within a half, the nearest to the centroid.
    """
    points, heterogeneity = points[pool], heterogeneity[pool]
    labels, distances = vq(points, kmeans(points, _seed_centroids(points, count, rng), thresh=1e-3)[0])
    for label in np.argsort(-np.bincount(labels), kind="stable"):
        if len(members := np.flatnonzero(labels == label)):
            is_heterogeneous = heterogeneity[members] > np.median(heterogeneity[members])
            yield pool[members[np.lexsort((distances[members], is_heterogeneous))]]


def _seed_centroids(points: np.ndarray, count: int, rng: np.random.RandomState) -> np.ndarray:
    """Return up to `count` distinct points by k-means++. SciPy's takes time quadratic in `count`."""
    indices, squared_distances = [rng.randint(len(points))], np.full(len(points), np.inf)
    while len(indices) < count:
        squared_distances = np.minimum(squared_distances, ((points - points[indices[-1]]) ** 2).sum(axis=1))
        if not squared_distances.any():
            break
        indices.append(rng.choice(len(points), p=squared_distances / squared_distances.sum()))
    return points[indices]
