"""Reference cover from polygons and points that have a class."""

from __future__ import annotations

from collections.abc import Callable

import numpy as np

from ..i18n import tr
from ..raster.grid import Grid, PixelIndices
from ..raster.rasterize import rasterize_geometries
from ..raster.reader import RasterReader
from ..runtime.run import Run
from ..samples.labeled_geometries import LabeledGeometries
from ..samples.pixel_sampling import draw_pixels
from .reference import MIN_PURE_FRACTION, ReferenceCover, group_by_blocks

SUBPIXEL_COUNT = 16  # along each side of a pixel
MAX_PIXEL_COUNT, MAX_PIXELS_PER_CLASS = 12_000, 2000
MIN_TILED_FRACTION = 0.95  # of a pixel's area
# With fewer mixed pixels than this, the polygons mark pure patches of which a few happen to touch.
MIN_MIXED_COUNT, MIN_MIXED_FRACTION = 20, 0.1
MIN_PURE_COUNT, MIN_MAJORITY_FRACTION = 3, 0.5


def build_polygon_cover(
    samples: LabeledGeometries,
    cube: RasterReader,
    find_valid: Callable[[PixelIndices], np.ndarray],
    seed: int,
    run: Run,
) -> ReferenceCover:
    """Return the pixels that the polygons tile if enough of them are mixed, and else the pure pixels.

    A point counts as a pure pixel. A class may have no row. `find_valid` masks the pixels that have data.
    """
    grid, class_count = cube.grid, len(samples.classes)
    pixels_per_class = min(MAX_PIXELS_PER_CLASS, MAX_PIXEL_COUNT // class_count)
    runs = samples.rasterize(grid, cube.name)
    pixels, geometry_indices, weights = draw_pixels(samples, runs, pixels_per_class, seed, by_area=True)
    _, first_indices, inverse_indices = np.unique(
        grid.window.ravel_indices(pixels), return_index=True, return_inverse=True
    )
    pixels, groups = pixels.select(first_indices), samples.groups[geometry_indices[first_indices]]
    areas = run.call_cancellable(lambda: compute_class_areas(samples, grid, pixels))
    valid_mask, totals = find_valid(pixels), areas.sum(axis=1)
    weights = weights[first_indices]

    mask = valid_mask & (totals >= MIN_TILED_FRACTION)
    mixed_mask = mask & (areas.max(axis=1) < MIN_PURE_FRACTION * totals)
    is_measured = bool(
        mixed_mask.sum() >= MIN_MIXED_COUNT
        and weights[mixed_mask].sum() >= MIN_MIXED_FRACTION * weights[mask].sum()
    )
    block_size = 0
    if not is_measured:
        is_point = np.array([part.is_point for part in samples.geometries])[geometry_indices]
        areas[inverse_indices[is_point], samples.labels[geometry_indices[is_point]]] = 1
        mask = _find_pure_pixels(areas * valid_mask[:, None], samples, run)
    elif samples.grouping != "group_field":
        groups[mask], block_size = group_by_blocks(pixels.select(mask), grid)
    return ReferenceCover(
        samples.classes,
        (areas[mask] / areas[mask].sum(axis=1, keepdims=True)).astype(np.float32),
        groups[mask],
        weights[mask],
        pixels.select(mask),
        np.arange(mask.sum()),
        is_measured,
        block_size,
    )


def compute_class_areas(samples: LabeledGeometries, grid: Grid, pixels: PixelIndices) -> np.ndarray:
    """Return the fraction of each pixel that each class covers, of shape (pixel_count, class_count).

    Where polygons of two classes overlap, neither counts.
    """
    count = SUBPIXEL_COUNT
    transform = tuple(value / count if index % 3 else value for index, value in enumerate(grid.transform))
    subgrid = Grid(transform, grid.height * count, grid.width * count, grid.crs)
    runs, _ = rasterize_geometries(samples.geometries, samples.layer.crs, subgrid).resolve_overlaps(
        samples.labels
    )
    # In row-major order, the covered length of a pixel's subrow is a difference of cumulative lengths.
    starts = (pixels.rows[:, None] * count + np.arange(count)) * subgrid.width + pixels.cols[:, None] * count
    areas = np.zeros((len(starts), len(samples.classes)))
    run_labels = samples.labels[runs.geometry_indices]
    for label in np.unique(run_labels):
        rows, cols, lengths, _ = runs.select(run_labels == label)
        run_starts, totals = rows * subgrid.width + cols, np.cumsum(lengths)
        positions = np.column_stack([run_starts, run_starts + lengths]).ravel()
        cumulative = np.column_stack([totals - lengths, totals]).ravel()
        covered = np.interp(starts + count, positions, cumulative) - np.interp(starts, positions, cumulative)
        areas[:, label] = covered.sum(axis=1) / count**2
    return areas


def _find_pure_pixels(areas: np.ndarray, samples: LabeledGeometries, run: Run) -> np.ndarray:
    """Return a pixel mask. A class with very few pure pixels also takes those that it covers most of."""
    pure_mask, majority_mask = areas >= MIN_PURE_FRACTION, areas > MIN_MAJORITY_FRACTION
    is_scarce = (pure_mask.sum(axis=0) < MIN_PURE_COUNT) & (majority_mask & ~pure_mask).any(axis=0)
    if is_scarce.any():
        run.warn(
            tr(
                "The polygons of {names} cover few whole pixels, so pixels that they cover only in part "
                "count as pure. Draw larger polygons.",
                names=", ".join(f"'{samples.classes[label].name}'" for label in np.flatnonzero(is_scarce)),
            )
        )
    return np.where(is_scarce, majority_mask, pure_mask).sum(axis=1) == 1
