"""Vectorized scanline rasterization. Unlike GDAL's, it keeps overlaps and allocates no raster."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from ..errors import HyperVegError
from ..i18n import tr
from ..settings.inputs import VectorSource
from .geometry import GeometryPart
from .grid import Grid, PixelIndices
from .run_length import RunLengthMask, concatenate_ranges

# Vertices on pixel centers must not change side through floating-point error.
POSITION_DECIMALS = 6


def rasterize_geometries(parts: Sequence[GeometryPart], crs: str, grid: Grid) -> RunLengthMask:
    """Return the pixels whose centers each part covers; `geometry_indices` index into `parts`.

    A point, or a polygon that covers no center, gets the pixel that contains it.
    Self-intersecting rings follow the even-odd rule.
    """
    if not parts:
        return RunLengthMask.concatenate([])
    rings = [ring for part in parts for ring in part.rings]
    ring_lengths = np.array([len(ring) for ring in rings])
    part_indices = np.repeat(
        np.repeat(np.arange(len(parts)), [len(part.rings) for part in parts]), ring_lengths
    )
    x, y = grid.from_world(np.concatenate(rings), crs).round(POSITION_DECIMALS).T
    edges = np.delete(np.arange(len(x)), np.cumsum(ring_lengths) - 1)

    rows, left, right, span_parts = _compute_spans(x, y, edges, part_indices, (0, grid.height))
    cols = np.floor(left + 0.5).astype(np.int64)
    covered_runs = RunLengthMask(rows, cols, np.floor(right + 0.5).astype(np.int64) - cols, span_parts)
    covered_runs = covered_runs.select(covered_runs.lengths > 0)

    first_vertices = np.searchsorted(part_indices, np.arange(len(parts)))
    center_y = (np.minimum.reduceat(y, first_vertices) + np.maximum.reduceat(y, first_vertices)) / 2
    is_subpixel = covered_runs.count_pixels_by_geometry(len(parts)) == 0
    # Shifting each subpixel part onto the scanline of row 0 finds an interior point.
    _, left, right, subpixel_parts = _compute_spans(
        x, y - center_y[part_indices] + 0.5, edges[is_subpixel[part_indices[edges]]], part_indices, (0, 1)
    )
    center_x = x[first_vertices]
    center_x[subpixel_parts] = (left + right) / 2
    interior_pixels = PixelIndices(*np.floor([center_y, center_x]).astype(np.int64)).select(is_subpixel)
    subpixel_runs = RunLengthMask.from_pixels(interior_pixels, np.flatnonzero(is_subpixel))
    return RunLengthMask.concatenate([covered_runs, subpixel_runs]).crop(grid.window)


def check_not_swapped(parts: Sequence[GeometryPart], layer: VectorSource, grid: Grid) -> None:
    """Reject `parts`, which miss `grid`, if they would overlap it with x and y exchanged."""
    swapped_parts = [part._replace(rings=[ring[:, ::-1] for ring in part.rings]) for part in parts]
    try:
        if not rasterize_geometries(swapped_parts, layer.crs, grid).pixel_count:
            return
    except HyperVegError:
        return
    raise HyperVegError(
        tr(
            "Layer '{layer}' has x and y (longitude and latitude) swapped, so it misses the "
            "image. Import it again with X_FIELD and Y_FIELD exchanged.",
            layer=layer.name,
        )
    )


def _compute_spans(
    x: np.ndarray, y: np.ndarray, edges: np.ndarray, part_indices: np.ndarray, row_limits: tuple[int, int]
) -> tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray]:
    """Return the row, left x, right x and part index of each scanline span inside a part."""
    ends = np.ceil(np.sort([y[edges], y[edges + 1]], axis=0) - 0.5).clip(*row_limits).astype(np.int64)
    crossing_counts = ends[1] - ends[0]
    rows, edge_indices = concatenate_ranges(ends[0], crossing_counts), np.repeat(edges, crossing_counts)
    x0, y0, x1, y1 = x[edge_indices], y[edge_indices], x[edge_indices + 1], y[edge_indices + 1]
    crossing_x = x0 + (rows + 0.5 - y0) * (x1 - x0) / (y1 - y0)
    order = np.lexsort((crossing_x, rows, part_indices[edge_indices]))
    entries, exits = order[0::2], order[1::2]
    return rows[entries], crossing_x[entries], crossing_x[exits], part_indices[edge_indices[entries]]
