"""Groups for samples without a GROUP_FIELD value, from their positions and classes alone."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.sparse import coo_matrix
from scipy.sparse.csgraph import connected_components
from scipy.spatial import Delaunay, cKDTree

from ..raster.crs import get_meters_per_unit
from ..raster.geometry import GeometryPart
from .outlines import Outlines, sample_outlines

# The median distance between neighbors of different classes, over that between neighbors of one class.
# It is rarely above 2.5 where samples were placed regardless of patches.
CLUSTERED_SPACING_RATIO = 2.7
# Many samples in very few patches are unlikely to cover the map, so less evidence is needed.
FEW_PATCHES_SPACING_RATIO, FEW_PATCHES_PER_CLASS, MIN_PATCH_SIZE = 2, 2, 4
CLUSTERED_CLASS_SPACING_RATIO = 5  # for one class alone, whose median is noisier
# Samples nearer to each other than this fraction of the map is to any sample are never separated.
MAP_DISTANCE_QUANTILE = 0.15
MAP_GRID_SIDE = 48
EXTENT_PERCENTILES = (1, 99)  # a stray sample must not stretch the extent
# A class counts as a single patch only if no wider gap is needed to connect it.
MAX_SINGLE_PATCH_GAP_METERS = 200


class Patches(NamedTuple):
    indices: np.ndarray  # (geometry_count,)
    is_clustered: bool  # whether the samples were placed patch by patch


def find_patches(geometries: Sequence[GeometryPart], labels: np.ndarray, crs: str) -> Patches:
    """Join geometries of one class that are near each other and have no other sample between them.

    In a clustered design, most of the map lies in unsampled patches, so whole patches must be held out.
    In a spread design, most of it lies near a sample, so only very near samples are joined.
    """
    outlines = sample_outlines(geometries, crs)
    center_pairs = _find_neighbors(outlines.centers, labels)
    max_gaps, is_clustered = _compute_max_gaps(outlines, labels, center_pairs)

    only_points = not outlines.radii.any()
    pairs = (
        center_pairs if only_points else _find_neighbors(outlines.points, labels[outlines.geometry_indices])
    )
    gaps = _compute_distances(outlines.points, pairs) - outlines.radii[pairs].sum(axis=0)
    pairs = outlines.geometry_indices[pairs]
    pair_labels = labels[pairs[0]]
    joined = (pair_labels == labels[pairs[1]]) & (gaps <= max_gaps[pair_labels])

    first_members = np.unique(_label_components(pairs[:, joined], len(labels)), return_index=True)[1]
    is_single_patch = np.bincount(labels[first_members]) == 1
    joined &= ~(
        is_single_patch[pair_labels] & (gaps * get_meters_per_unit(crs) > MAX_SINGLE_PATCH_GAP_METERS)
    )
    return Patches(_label_components(pairs[:, joined], len(labels)), is_clustered)


def _compute_max_gaps(outlines: Outlines, labels: np.ndarray, pairs: np.ndarray) -> tuple[np.ndarray, bool]:
    """Return the widest gap within a patch for each class, and whether the design is clustered."""
    max_gaps = np.full(labels.max() + 1, _compute_map_distance(outlines))
    distances = _compute_distances(outlines.centers, pairs)
    same_class = labels[pairs[0]] == labels[pairs[1]]
    if same_class.all():
        return max_gaps, False
    patch_spacing = np.median(distances[~same_class])

    is_link = same_class & (distances <= patch_spacing)
    patch_count = _label_components(pairs[:, is_link], len(labels)).max() + 1
    has_few_patches = patch_count <= min(
        FEW_PATCHES_PER_CLASS * len(set(labels)), len(labels) / MIN_PATCH_SIZE
    )

    def compute_spacing_ratio(selection: np.ndarray, sample_count: int) -> float:
        spacings = distances[selection & (distances > 0)]
        # A few close pairs among scattered samples are not a design.
        if len(spacings) < max(sample_count / 2, MIN_PATCH_SIZE):
            return 0
        return float(patch_spacing / np.median(spacings))

    min_ratio = FEW_PATCHES_SPACING_RATIO if has_few_patches else CLUSTERED_SPACING_RATIO
    if compute_spacing_ratio(same_class, len(labels)) >= min_ratio:
        return np.full(len(max_gaps), patch_spacing), True
    for label, sample_count in enumerate(np.bincount(labels).tolist()):
        selection = same_class & (labels[pairs[0]] == label)
        if compute_spacing_ratio(selection, sample_count) >= CLUSTERED_CLASS_SPACING_RATIO:
            max_gaps[label] = patch_spacing
    return np.minimum(max_gaps, patch_spacing), False


def _compute_map_distance(outlines: Outlines) -> float:
    """Return a low quantile of the distance from the map to the nearest sample.

    The samples' extent substitutes for the map, because `split_samples` has no raster.
    """
    low, high = np.percentile(outlines.points, EXTENT_PERCENTILES, axis=0)
    fractions = (np.indices((MAP_GRID_SIDE, MAP_GRID_SIDE)).reshape(2, -1).T + 0.5) / MAP_GRID_SIDE
    distances = cKDTree(outlines.points).query(low + fractions * (high - low))[0]
    return float(np.quantile(distances, MAP_DISTANCE_QUANTILE))


def _find_neighbors(points: np.ndarray, labels: np.ndarray) -> np.ndarray:
    """Return the Delaunay edges as indices of shape (2, edge_count), and link repeated points."""
    _, first, inverse = np.unique(
        np.column_stack([points, labels]), axis=0, return_index=True, return_inverse=True
    )
    offsets = points[first] - points.mean(axis=0)
    # Three distant corners let a few points, or collinear ones, be triangulated too.
    corners = np.array([[-1, -1], [1, -1], [0, 1]]) * 10 * (np.abs(offsets).max() or 1)
    starts, ends = Delaunay(np.vstack([offsets, corners])).vertex_neighbor_vertices
    edges = np.array([np.repeat(np.arange(len(starts) - 1), np.diff(starts)), ends])
    edges = edges[:, (edges[0] < edges[1]) & (edges[1] < len(first))]
    repeats = np.array([np.arange(len(points)), first[inverse.ravel()]])
    return np.hstack([first[edges], repeats[:, repeats[0] != repeats[1]]])


def _compute_distances(points: np.ndarray, pairs: np.ndarray) -> np.ndarray:
    return np.hypot(*(points[pairs[0]] - points[pairs[1]]).T)


def _label_components(pairs: np.ndarray, node_count: int) -> np.ndarray:
    graph = coo_matrix((np.ones(pairs.shape[1]), tuple(pairs)), shape=(node_count, node_count))
    return connected_components(graph, directed=False)[1]
