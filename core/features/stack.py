"""All features of a scene on one grid, computed only for the requested pixels."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from ..raster.common_grid import select_grid_by_resolution
from ..raster.grid import Grid, PixelIndices, Window
from ..raster.interpolation import BilinearResampler
from ..raster.pixel_clusters import split_into_clusters
from ..raster.reader import RasterReader
from ..raster.resample import Resampler
from ..raster.tiles import plan_tiles
from ..runtime.run import Run
from .source import FeatureSource, compute_cube_pixel_size, find_native_grid

# The memory of a pixel's index arrays, in float32 values.
INDEX_VALUES_PER_PIXEL = 24
TYPICAL_HALO = 16
NO_INDICES = np.empty(0, np.int64)


class FeatureStack:
    """Features are indexed through `sources` in order. At least one source reads `cube`.

    `grid` is that of the output. `cube_grid` is the cube's native grid, the unit of smoothing. Pixels in one
    cell of `leakage_grid` share an input pixel, so they must not be on both sides of a split.
    """

    def __init__(
        self,
        sources: Sequence[FeatureSource],
        grid: Grid,
        cube: RasterReader,
        fine_image: RasterReader | None = None,
    ) -> None:
        self.sources, self.grid, self.cube = list(sources), grid, cube
        self.features = [feature for source in sources for feature in source.features]
        self._offsets = np.cumsum([0] + [len(source.features) for source in sources])
        cube_features = [
            feature for source in sources if source.raster is cube for feature in source.features
        ]
        self.cube_grid = find_native_grid(cube, cube_features)
        # Other inputs do not count: a 1 km climate layer would exclude most validation pixels.
        grids = [grid, self.cube_grid, fine_image.grid if fine_image else grid]
        self.leakage_grid = select_grid_by_resolution(grids, finest=False)
        self.cube_pixel_size = compute_cube_pixel_size(self.cube_grid, grid)

    def get_repeated_feature_indices(self) -> np.ndarray:
        """Return the features that are constant over a pixel of the cube, if `grid` is finer than that."""
        is_upsampled = self.grid.is_finer_than(self.cube.grid)
        sources = [source for source in self.sources if is_upsampled and source.raster is self.cube]
        sources = [source for source in sources if not source.is_interpolated]
        return np.concatenate([NO_INDICES, *map(self.get_feature_indices, sources)])

    def get_feature_indices(self, source: FeatureSource) -> np.ndarray:
        index = self.sources.index(source)
        return np.arange(self._offsets[index], self._offsets[index + 1])

    def plan_tiles(self, feature_indices: np.ndarray, run: Run, extra_values: float = 0) -> list[Window]:
        """Return tiles within the memory bound. The caller needs `extra_values` float32 for each pixel."""
        values_per_pixel = INDEX_VALUES_PER_PIXEL + len(feature_indices) + extra_values
        for source in self.sources:
            area_ratio = self.grid.compute_pixel_size_ratio(source.raster.grid) ** 2
            averaged_count = len(self._to_source_indices(source, feature_indices)) * (area_ratio > 1.1)
            values_per_pixel += area_ratio * (source.scratch_values + averaged_count + INDEX_VALUES_PER_PIXEL)
        return plan_tiles(self.grid, values_per_pixel, run, [source.raster for source in self.sources])

    def is_empty(self, window: Window) -> bool:
        """Return True if a cheap test shows that `window` has no valid pixel."""
        source = self.sources[0]
        # The padding covers the error of transforming a window between two CRSs.
        return source.is_empty(self.grid.transform_window(source.raster.grid, window).pad(1))

    def read_pixels(self, pixels: PixelIndices, feature_indices: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Return float32 values of shape (feature_count, pixel_count), and a valid mask.

        `pixels` are distinct and lie in one tile. `feature_indices` is ascending. Values are undefined
        where the mask is False.
        """
        valid_mask = np.ones(len(pixels.rows), bool)
        parts = []
        for source in self.sources:
            if not valid_mask.any():
                return np.zeros((len(feature_indices), len(valid_mask)), np.float32), valid_mask
            source_indices = self._to_source_indices(source, feature_indices)
            if source.allows_gaps and not source_indices:
                continue
            is_interpolated = source.is_interpolated and self.grid.is_finer_than(source.raster.grid)
            create_resampler = BilinearResampler if is_interpolated and source_indices else Resampler
            resampler = create_resampler(source.raster.grid, self.grid, pixels)
            values, source_mask = source.read_pixels(resampler.source_pixels, source_indices)
            if not (source.allows_gaps or source_mask.any()):
                return np.zeros((len(feature_indices), len(valid_mask)), np.float32), np.zeros_like(
                    valid_mask
                )
            if len(values):
                parts.append(resampler.resample_values(values))
            if not source.allows_gaps:
                valid_mask &= resampler.resample_mask(source_mask)
                if len(values):
                    valid_mask &= ~np.isnan(parts[-1].min(axis=0))
        if len(parts) == 1:
            return parts[0], valid_mask
        return np.concatenate([np.empty((0, len(valid_mask)), np.float32), *parts]), valid_mask

    def sample_pixels(
        self, pixels: PixelIndices, feature_indices: np.ndarray, run: Run
    ) -> tuple[np.ndarray, np.ndarray]:
        """Return float32 X of shape (pixel_count, feature_count) for pixels anywhere, and a valid mask."""
        flat_indices, inverse_indices = np.unique(self.grid.window.ravel_indices(pixels), return_inverse=True)
        unique_pixels = self.grid.window.unravel_indices(flat_indices)
        tile = self.plan_tiles(feature_indices, run)[0]
        tile_indices = unique_pixels.rows // tile.height * self.grid.width + unique_pixels.cols // tile.width
        order = np.argsort(tile_indices, kind="stable")
        batches = [
            batch[cluster]
            for batch in np.split(order, np.flatnonzero(np.diff(tile_indices[order])) + 1)
            for cluster in split_into_clusters(unique_pixels.select(batch), TYPICAL_HALO)
        ]
        X = np.empty((len(flat_indices), len(feature_indices)), np.float32)
        valid_mask = np.empty(len(flat_indices), bool)
        results = run.map(
            lambda batch: self.read_pixels(unique_pixels.select(batch), feature_indices), batches
        )
        for (values, batch_mask), batch in zip(results, batches):
            X[batch], valid_mask[batch] = values.T, batch_mask
        return X[inverse_indices], valid_mask[inverse_indices]

    def _to_source_indices(self, source: FeatureSource, feature_indices: np.ndarray) -> list[int]:
        return np.flatnonzero(np.isin(self.get_feature_indices(source), feature_indices)).tolist()
