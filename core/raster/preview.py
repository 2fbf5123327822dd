"""A subsampled copy of a raster, filled tile by tile."""

from __future__ import annotations

import math

import numpy as np

from .grid import Grid, Window


class PreviewGrid:
    """Every `step`-th row and column of `grid`, so that neither side exceeds `max_size`."""

    def __init__(self, grid: Grid, max_size: int) -> None:
        self.step = math.ceil(max(grid.height, grid.width) / max_size)
        self.shape = math.ceil(grid.height / self.step), math.ceil(grid.width / self.step)

    def subsample_tile(self, tile: Window, values: np.ndarray) -> tuple[Window, np.ndarray]:
        """Return the window of `tile` in the preview, and that subset of `values` (..., height, width)."""
        step = self.step
        subset = values[..., -tile.row % step :: step, -tile.col % step :: step]
        return Window(math.ceil(tile.row / step), math.ceil(tile.col / step), *subset.shape[-2:]), subset
