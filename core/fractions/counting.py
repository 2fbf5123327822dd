"""The class map on the finer image's grid, counted per cube pixel."""

from __future__ import annotations

import numpy as np

from ..model.predictor import Predictor
from ..raster.grid import Grid, PixelIndices, Window
from ..raster.resample import Resampler
from ..raster.tiles import split_into_tiles
from ..runtime.run import Run

# A cube pixel is counted only if this fraction of its fine pixels has a class.
MIN_MAPPED_FRACTION = 0.9


class ClassCounter:
    """A fine pixel is divided among the classes by its squared probabilities times `class_weights`.

    Whole votes would discard the mixed fine pixels, and plain probabilities would spread every class thinly.
    """

    def __init__(self, predictor: Predictor, class_weights: np.ndarray, cube_grid: Grid) -> None:
        self._predictor, self._cube_grid = predictor, cube_grid
        self._class_weights = class_weights.astype(np.float32)
        self._ratio = cube_grid.compute_pixel_size_ratio(predictor.stack.grid)

    def plan_tiles(self) -> list[Window]:
        """Return tiles of the cube's grid that are about as large on the ground as the predictor's."""
        tile, ratio = self._predictor.plan_tiles()[0], self._ratio
        return split_into_tiles(self._cube_grid, int(tile.height / ratio) + 1, int(tile.width / ratio) + 1)

    def count_tile(self, pixels: PixelIndices) -> np.ndarray:
        """Return float32 fractions of shape (pixel_count, class_count) within a tile; NaN marks nodata."""
        fine_grid, class_count = self._predictor.stack.grid, len(self._predictor.model.classes)
        # The halo lets a cube pixel on the finer image's edge count its missing part as nodata.
        halo = 2 * int(self._ratio + 1)
        resampler = Resampler(fine_grid.crop(fine_grid.window.pad(halo)), self._cube_grid, pixels)
        fine_pixels = PixelIndices(*(indices - halo for indices in resampler.source_pixels))
        inside_mask = fine_grid.window.contains(fine_pixels)
        votes = np.zeros((class_count, len(inside_mask)), np.float32)
        if inside_mask.any():
            squares = self._predictor.predict_proba(fine_pixels.select(inside_mask)).T ** 2
            squares *= self._class_weights[:, None]
            votes[:, inside_mask] = np.nan_to_num(squares / sum(squares))
        fractions = resampler.resample_values(votes).T
        totals = fractions.sum(axis=1, keepdims=True)
        return fractions / np.where(totals >= MIN_MAPPED_FRACTION, totals, np.float32(np.nan))

    def count_pixels(self, pixels: PixelIndices, run: Run) -> np.ndarray:
        """Count as `count_tile` does, for distinct pixels anywhere."""
        batches = [np.flatnonzero(tile.contains(pixels)) for tile in self.plan_tiles()]
        batches = [batch for batch in batches if len(batch)]
        fractions = np.empty((len(pixels.rows), len(self._predictor.model.classes)), np.float32)
        results = run.map(lambda batch: self.count_tile(pixels.select(batch)), batches)
        for values, batch in zip(results, batches, strict=True):
            fractions[batch] = values
        return fractions
