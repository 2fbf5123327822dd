"""Pixels and plots of known cover, and the spatial blocks that group them."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from ..raster.grid import Grid, PixelIndices
from ..raster.legend import MapClass

MAX_BLOCK_SIZE = 8  # cube pixels
MIN_BLOCK_COUNT = 5
# A pixel is pure if one class has this fraction.
MIN_PURE_FRACTION = 0.9


@dataclass(frozen=True)
class ReferenceCover:
    """A row is one cube pixel, or one plot of any number of pixels."""

    classes: list[MapClass]
    fractions: np.ndarray  # float32 (row_count, class_count)
    groups: np.ndarray  # (row_count,)
    weights: np.ndarray  # the number of pixels or plots that each row represents
    pixels: PixelIndices  # on the cube's grid, in the order of the rows
    pixel_rows: np.ndarray  # the row of each pixel
    is_measured: bool  # False if the rows are only pure patches, which must be mixed synthetically
    block_size: int = 0  # of the groups, if they are blocks

    @property
    def first_pixels(self) -> PixelIndices:
        return self.pixels.select(self._get_row_starts())

    def average_pixels(self, values: np.ndarray) -> np.ndarray:
        """Convert (pixel_count, value_count) to the mean of each row. NaN propagates."""
        sums = np.add.reduceat(values, self._get_row_starts(), axis=0)
        return (sums / np.bincount(self.pixel_rows)[:, None]).astype(np.float32)

    def _get_row_starts(self) -> np.ndarray:
        return np.flatnonzero(np.diff(self.pixel_rows, prepend=-1))


def compute_block_indices(pixels: PixelIndices, grid: Grid, block_size: int) -> np.ndarray:
    """Return the index of the square block that contains each pixel, or is nearest to it."""
    rows, cols = pixels.rows.clip(0, grid.height - 1), pixels.cols.clip(0, grid.width - 1)
    return rows // block_size * (grid.width // block_size + 1) + cols // block_size


def group_by_blocks(pixels: PixelIndices, grid: Grid) -> tuple[np.ndarray, int]:
    """Return each pixel's block, and the largest block size that gives MIN_BLOCK_COUNT blocks."""
    for block_size in range(MAX_BLOCK_SIZE, 1, -1):
        blocks = compute_block_indices(pixels, grid, block_size)
        if len(np.unique(blocks)) >= MIN_BLOCK_COUNT:
            break
    return blocks, block_size
