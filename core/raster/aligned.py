"""A raster resampled to the grid of a stack."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from ..runtime.run import Run
from .grid import Grid, Window
from .reader import RasterReader
from .resample import Resampler, gather_pixels


class AlignedRaster:
    """Reads `(physical value - minimums) / value_ranges` on `grid`. Each band keeps its own nodata."""

    def __init__(self, raster: RasterReader, grid: Grid) -> None:
        self.raster, self.grid = raster, grid
        self.bands = [band for band in raster.bands if not band.is_alpha]
        self.minimums, self.value_ranges = np.zeros(len(self.bands)), np.ones(len(self.bands))
        self.values_per_pixel = len(self.bands) * (2 + 2 * grid.compute_pixel_size_ratio(raster.grid) ** 2)

    def read(self, tile: Window) -> np.ndarray:
        """Return float32 values of shape (band_count, pixel_count)."""
        resampler = Resampler(self.raster.grid, self.grid, tile.to_pixels())
        window = resampler.source_pixels.get_bounding_window()
        values = resampler.resample_values(
            gather_pixels(self.raster.read(window, self.bands), window, resampler.source_pixels)
        )
        for band_values, minimum, value_range in zip(values, self.minimums, self.value_ranges):
            if (minimum, value_range) != (0, 1):
                band_values[:] = (band_values.astype(float) - minimum) / value_range
        return values

    def fit_normalization(self, tiles: Sequence[Window], run: Run) -> None:
        """Make `read` scale each band to [0, 1]. A constant band becomes 0."""

        def compute_extrema(tile: Window) -> np.ndarray:
            values = self.read(tile)
            return np.array([np.fmin.reduce(values, 1), np.fmax.reduce(values, 1)], float)

        extrema = np.concatenate(list(run.map(compute_extrema, tiles)))
        self.minimums = np.nan_to_num(np.fmin.reduce(extrema))
        maximums = np.fmax.reduce(extrema)
        self.value_ranges = np.where(maximums > self.minimums, maximums - self.minimums, 1)
