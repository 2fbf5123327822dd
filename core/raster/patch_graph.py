"""The adjacency graph of a map's patches, and the merging of small patches on it."""

from __future__ import annotations

from collections.abc import Collection
from typing import NamedTuple

import numpy as np
from scipy.sparse import coo_matrix
from scipy.sparse.csgraph import connected_components

# Patches merge in rounds of ascending area, so that a small patch can grow by absorbing smaller ones.
AREA_LIMIT_GROWTH = 3


class Borders(NamedTuple):
    """Border i is `lengths[i]` pixel edges between two patches. A pair of patches may have several."""

    first: np.ndarray
    second: np.ndarray
    lengths: np.ndarray

    def select(self, mask: np.ndarray) -> Borders:
        indices = np.flatnonzero(mask)
        return Borders(*(column.take(indices) for column in self))

    def sum_pairs(self) -> Borders:
        """Return one border for each ordered pair of patches."""
        keys, inverse_indices = np.unique(
            self.first.astype(np.int64) << 32 | self.second, return_inverse=True
        )
        columns = (keys >> 32, keys & 0xFFFFFFFF, np.bincount(inverse_indices, self.lengths))
        return Borders(*(column.astype(np.int32) for column in columns))


class PatchGraph(NamedTuple):
    codes: np.ndarray  # class codes, (patch_count,)
    areas: np.ndarray  # (patch_count,)
    borders: Borders

    def keep_small_borders(self, min_area: float) -> PatchGraph:
        """Drop the borders between patches of at least `min_area`, which never change."""
        is_small, (first, second, _) = self.areas < min_area, self.borders
        return self._replace(borders=self.borders.select(is_small.take(first) | is_small.take(second)))


def dissolve_patches(graph: PatchGraph) -> tuple[PatchGraph, np.ndarray]:
    """Unite adjacent patches of one class. Return the new graph, and the new index of each old patch."""
    codes, areas, borders = graph
    is_internal = codes.take(borders.first) == codes.take(borders.second)
    (first, second, lengths), outer = borders.select(is_internal), borders.select(~is_internal)
    adjacency = coo_matrix((lengths.astype(float), (first, second)), (len(codes), len(codes)))
    adjacency.has_canonical_format = True  # This skips a sort: duplicate entries do not affect connectivity.
    patch_count, indices = connected_components(adjacency.tocsr(), directed=False)
    new_codes = np.empty(patch_count, codes.dtype)
    new_codes[indices] = codes
    new_borders = Borders(indices.take(outer.first), indices.take(outer.second), outer.lengths)
    return PatchGraph(new_codes, np.bincount(indices, areas, patch_count), new_borders), indices


def merge_small_patches(
    graph: PatchGraph, min_area: float, unclassified_codes: Collection[int], deferred_indices: np.ndarray
) -> tuple[PatchGraph, np.ndarray]:
    """Merge each patch under `min_area` into the neighbor with which it shares the longest border.

    A neighbor in `unclassified_codes` is chosen only if there is no other. Patches at `deferred_indices`
    keep their class. Return the new graph, and the new index of each old patch.
    """
    patch_indices, area_limit = np.arange(len(graph.codes)), graph.areas.min() / 2
    while True:
        area_limit = min(area_limit * AREA_LIMIT_GROWTH, min_area)
        is_candidate = graph.areas < area_limit
        is_candidate[patch_indices[deferred_indices]] = False
        roots = _find_merge_roots(graph, is_candidate, unclassified_codes)
        if roots is not None:
            graph, indices = dissolve_patches(graph._replace(codes=graph.codes.take(roots)))
            patch_indices = indices.take(patch_indices)
        elif area_limit == min_area:
            return graph, patch_indices


def _find_merge_roots(
    graph: PatchGraph, is_candidate: np.ndarray, unclassified_codes: Collection[int]
) -> np.ndarray | None:
    """Return the patch whose class each patch takes, or None if no candidate has a neighbor."""
    codes, areas, borders = graph
    directions = (borders, Borders(borders.second, borders.first, borders.lengths))
    selections = [direction.select(is_candidate.take(direction.first)) for direction in directions]
    first, second, lengths = map(np.concatenate, zip(*selections))
    if not len(first):
        return None
    # The conversion sums the borders of each pair.
    matrix = coo_matrix((lengths, (first, second)), (len(codes), len(codes))).tocsr()
    neighbor_counts = np.diff(matrix.indptr)
    sources = np.flatnonzero(neighbor_counts)
    # The area term is under one pixel edge, so it only resolves ties.
    scores = matrix.data + (areas / (2 * areas.max())).take(matrix.indices)
    if unclassified_codes:
        scores[np.isin(codes, list(unclassified_codes)).take(matrix.indices)] -= scores.max()
    starts = matrix.indptr[sources]
    best_entries = np.flatnonzero(
        scores == np.maximum.reduceat(scores, starts).repeat(neighbor_counts[sources])
    )
    targets = matrix.indices[best_entries[np.searchsorted(best_entries, starts)]]
    # A candidate merges only into a larger candidate, which prevents cycles. The others wait for a round.
    is_larger = (areas[targets] > areas[sources]) | ((areas[targets] == areas[sources]) & (targets < sources))
    is_merged = is_larger | ~is_candidate[targets]
    roots = np.arange(len(codes))
    roots[sources[is_merged]] = targets[is_merged]
    while not np.array_equal(ancestors := roots.take(roots), roots):
        roots = ancestors
    return roots
