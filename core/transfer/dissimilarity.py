"""The dissimilarity of a map's pixels, computed once for each cube pixel."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
from scipy.ndimage import maximum_filter

from ..features.source import FeatureSource
from ..features.stack import FeatureStack
from ..raster.bands import BandMetadata
from ..raster.grid import Grid, PixelIndices, Window
from ..raster.reader import RasterReader
from ..raster.resample import gather_pixels
from .training_spectra import TrainingSpectra

BLOCK_SIZE = 128
NOT_COMPUTED = -1


class DissimilaritySource(FeatureSource):
    """One instance serves one tile. Reading the cube costs more than the dissimilarity does, so `record`
    computes it from the windows that the model reads; only the rest is read here."""

    is_interpolated = True
    scratch_values = 2

    def __init__(self, cube: RasterReader, spectra: TrainingSpectra) -> None:
        self.raster, self.features = cube, [BandMetadata(1, "dissimilarity")]
        self._spectra = spectra
        self._records: list[tuple[Window, np.ndarray]] = []

    def record(self, window: Window, bands: Sequence[BandMetadata], planes: np.ndarray) -> None:
        if tuple(band.number for band in bands) == self._spectra.band_numbers:
            self._records.append((window, self._compute_plane(planes)))

    def find_candidates(self, grid: Grid, pixels: PixelIndices) -> np.ndarray:
        """Return a mask of the `pixels` of `grid` that may exceed 1, so that the rest need no value."""
        step = int(self.raster.grid.compute_pixel_size_ratio(grid))
        if step < 2:
            return np.ones(len(pixels.rows), bool)
        # A block is at most one cube pixel wide, so its pixels read only cells within two of its center's.
        blocks = PixelIndices(pixels.rows // step, pixels.cols // step)
        block_window = blocks.get_bounding_window()
        centers = PixelIndices(*(indices * step + step // 2 for indices in block_window.to_pixels()))
        cells = grid.transform_pixels(self.raster.grid, centers)
        window = cells.get_bounding_window().pad(2)
        plane = self._paste_records(window)
        # A cell that the model did not read takes no part in its pixels.
        mask = maximum_filter(plane > 1, 5) if self._records else np.ones(plane.shape, bool)
        return mask.ravel()[window.ravel_indices(cells)][block_window.ravel_indices(blocks)]

    def resample(self, grid: Grid, pixels: PixelIndices) -> np.ndarray:
        """Return the dissimilarity at `pixels` of `grid`, shape (pixel_count,); NaN marks nodata."""
        (values,), valid_mask = FeatureStack([self], grid, self.raster).read_pixels(pixels, np.array([0]))
        return np.where(valid_mask, values, np.float32(np.nan))

    def read_pixels(
        self, pixels: PixelIndices, feature_indices: Sequence[int]
    ) -> tuple[np.ndarray, np.ndarray]:
        window = pixels.get_bounding_window()
        (values,) = gather_pixels(self._paste_records(window)[None], window, pixels)
        missing_indices = np.flatnonzero(values == NOT_COMPUTED)
        missing = pixels.select(missing_indices)
        block_indices = missing.rows // BLOCK_SIZE * (1 << 24) + missing.cols // BLOCK_SIZE
        bands = [self.raster.get_band(number) for number in self._spectra.band_numbers]
        for block_index in np.unique(block_indices):
            block_pixels = missing.select(block_indices == block_index)
            block = block_pixels.get_bounding_window()
            spectra = gather_pixels(self.raster.read(block, bands), block, block_pixels)
            values[missing_indices[block_indices == block_index]] = self._compute_plane(spectra)
        return values[None], ~np.isnan(values)

    def _paste_records(self, window: Window) -> np.ndarray:
        plane = np.full((window.height, window.width), NOT_COMPUTED, np.float32)
        for recorded_window, recorded_plane in self._records:
            if (overlap := recorded_window.intersect(window)).size:
                plane[window.get_slices(overlap)] = recorded_plane[recorded_window.get_slices(overlap)]
        return plane

    def _compute_plane(self, planes: np.ndarray) -> np.ndarray:
        values = self._spectra.applicability.compute_dissimilarity(planes.reshape(len(planes), -1))
        return values.reshape(planes.shape[1:])
