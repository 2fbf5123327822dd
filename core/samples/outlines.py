"""Geometries as points in a plane, so that distances between them are distances between points."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ..raster.crs import is_geographic
from ..raster.geometry import GeometryPart
from ..raster.run_length import concatenate_ranges

POINTS_PER_POLYGON = 24  # on average
MAX_OUTLINE_POINTS = 160_000
# As a fraction of the point spacing. It separates the points of two polygons that share an edge.
INSET = 0.25


class Outlines(NamedTuple):
    """Points along each geometry's boundary, in CRS units; for degrees, in those of a meridian."""

    points: np.ndarray  # (point_count, 2)
    geometry_indices: np.ndarray  # (point_count,)
    radii: np.ndarray  # (point_count,): how far the boundary extends beyond each point
    centers: np.ndarray  # (geometry_count, 2)


def get_axis_scales(points: np.ndarray, crs: str) -> np.ndarray:
    """Return the factors of x and y that make distances isotropic around `points` of shape (n, 2)."""
    return np.array([np.cos(np.radians(np.median(points[:, 1]))) if is_geographic(crs) else 1, 1])


def sample_outlines(geometries: Sequence[GeometryPart], crs: str) -> Outlines:
    """Sample the outer rings evenly, whatever their vertex counts, first vertices and directions."""
    count = len(geometries)
    vertex_counts = np.array([len(geometry.rings[0]) for geometry in geometries])
    vertices = np.concatenate([geometry.rings[0] for geometry in geometries])
    vertices = (vertices - vertices.min(axis=0)) * get_axis_scales(vertices, crs)
    first_vertices = np.cumsum(vertex_counts) - vertex_counts
    centers = (
        np.minimum.reduceat(vertices, first_vertices) + np.maximum.reduceat(vertices, first_vertices)
    ) / 2

    edges = np.delete(np.arange(len(vertices)), first_vertices + vertex_counts - 1)
    owners = np.repeat(np.arange(count), vertex_counts - 1)
    starts, vectors = vertices[edges] - centers[owners], vertices[edges + 1] - vertices[edges]
    lengths = np.hypot(*vectors.T)
    perimeters = np.bincount(owners, lengths, count)
    point_indices = np.flatnonzero(perimeters == 0)
    if len(point_indices) == count:
        return Outlines(centers, point_indices, np.zeros(count), centers)

    budget = min(POINTS_PER_POLYGON * (count - len(point_indices)), MAX_OUTLINE_POINTS)
    spacings = np.where(perimeters > 0, np.minimum(perimeters / 8, perimeters.sum() / budget), 1)
    normals = vectors[:, ::-1] * (-1, 1)
    normals *= -np.sign(np.bincount(owners, (starts * normals).sum(axis=1), count))[owners, None]

    step_counts = np.ceil((lengths / spacings[owners]).round(6)).astype(np.int64)
    edge = np.repeat(np.arange(len(edges)), step_counts)
    fractions = (concatenate_ranges(np.zeros_like(step_counts), step_counts) + 0.5) / step_counts[edge]
    owners = owners[edge]
    offsets = (starts[edge] + fractions[:, None] * vectors[edge]) / spacings[owners, None]
    offsets += INSET * normals[edge] / lengths[edge, None]
    offsets, owners = _merge_by_cell(offsets, owners)
    return Outlines(
        np.concatenate([centers[point_indices], centers[owners] + offsets * spacings[owners, None]]),
        np.concatenate([point_indices, owners]),
        np.concatenate([np.zeros(len(point_indices)), spacings[owners] / 2]),
        centers,
    )


def _merge_by_cell(offsets: np.ndarray, owners: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Average each owner's `offsets` within unit cells, which thins rings that have many short edges."""
    cells = np.floor(offsets.round(6)).astype(np.int64)
    cells -= cells.min(axis=0)
    keys = np.ravel_multi_index((owners, *cells.T), (owners.max() + 1, *(cells.max(axis=0) + 1)))
    _, first, inverse, counts = np.unique(keys, return_index=True, return_inverse=True, return_counts=True)
    return np.column_stack([np.bincount(inverse, axis) / counts for axis in offsets.T]), owners[first]
