"""A raster presented with the bands, units and pixel size of a model's input."""

from __future__ import annotations

import math
import threading
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from scipy.sparse import csr_matrix

from ..features.signature import RasterSignature
from ..raster.bands import BandMetadata
from ..raster.grid import Grid, Window
from ..raster.reader import RasterReader
from .band_matching import BandMatch
from .band_regression import BandCorrection


class AdaptedRaster(RasterReader):
    """`raster` times `scale`, in the bands of `match`, with pixels `pixel_ratio` times as wide.

    Feature sources need only `read`, `bands` and `grid`. Other members still describe `raster`.
    """

    def __init__(
        self,
        raster: RasterReader,
        expected: RasterSignature,
        match: BandMatch,
        correction: BandCorrection | None,
        scale: float,
        pixel_ratio: float,
    ) -> None:
        vars(self).update(vars(raster), _thread_state=threading.local())
        self._raster, self._match, self._correction = raster, match, correction
        self._scale, self._pixel_ratio = scale, pixel_ratio
        self.bands = [
            replace(raster.get_band(max(terms, key=terms.__getitem__)), number=number, wavelength=wavelength)
            if (terms := match.weights.get(number))
            else BandMetadata(number, f"band {number}", wavelength)
            for number, wavelength in enumerate(expected.wavelengths, 1)
        ]
        if pixel_ratio != 1:
            # The new pixels are anchored to the file, so that EXTENT does not move them.
            x, x_by_col, x_by_row, y, y_by_col, y_by_row = (grid := raster.file_grid).transform
            steps = [pixel_ratio * step for step in (x_by_col, x_by_row, y_by_col, y_by_row)]
            height, width = (math.ceil(length / pixel_ratio) for length in (grid.height, grid.width))
            grid = Grid((x, *steps[:2], y, *steps[2:]), height, width, grid.crs)
            self._window = raster.grid.transform_window(grid, raster.grid.window, by_centers=True)
            self.grid = grid.crop(self._window)

    def is_empty(self, window: Window, bands: Sequence[BandMetadata]) -> bool:
        # The correction fills no nodata, and would read every band.
        return bool(np.isnan(self._read_strip(window, [bands[len(bands) // 2]], None)).all())

    def _read_values(self, window: Window, bands: Sequence[BandMetadata]) -> np.ndarray:
        correction = self._correction
        if correction:
            target_numbers = np.take(correction.band_numbers, correction.target_indices)
            correction = (
                correction if np.isin(target_numbers, [band.number for band in bands]).any() else None
            )
        # Tiles are sized for this raster, and the source may have several times as many values.
        strip_count = round(self._pixel_ratio**2 * len(self._raster.bands) / len(self.bands))
        if strip_count <= 1:
            return self._read_strip(window, bands, correction)
        strips = [
            window._replace(row=int(rows[0]), height=len(rows))
            for rows in np.array_split(window.row + np.arange(window.height), strip_count)
            if len(rows)
        ]
        return np.hstack([self._read_strip(strip, bands, correction) for strip in strips])

    def _read_strip(
        self, window: Window, bands: Sequence[BandMetadata], correction: BandCorrection | None
    ) -> np.ndarray:
        requested_numbers = [band.number for band in bands]
        numbers = list(dict.fromkeys([*(correction.band_numbers if correction else ()), *requested_numbers]))
        source_numbers, matrix = self._match.build_matrix(numbers)
        # A sparse product spreads a band's nodata only to the bands that read it.
        sparse_matrix = csr_matrix(self._scale * matrix, dtype=np.float32)
        source_bands = [self._raster.get_band(number) for number in source_numbers]

        def read_bands(source_window: Window) -> np.ndarray:
            planes = sparse_matrix @ self._raster.read(source_window, source_bands).reshape(
                len(source_bands), -1
            )
            if correction:
                correction.apply(planes[: len(correction.band_numbers)])
            if numbers != requested_numbers:
                planes = planes[[numbers.index(number) for number in requested_numbers]]
            return planes.reshape(len(bands), source_window.height, source_window.width)

        if self._pixel_ratio == 1:
            return read_bands(window)
        (row_weights, top, nearest_rows), (col_weights, left, nearest_cols) = (
            _compute_axis_weights(self._window.row + window.row, window.height, self._pixel_ratio),
            _compute_axis_weights(self._window.col + window.col, window.width, self._pixel_ratio),
        )
        crop = self._raster.crop_window
        planes = read_bands(
            Window(top - crop.row, left - crop.col, row_weights.shape[1], col_weights.shape[1])
        )
        outside_mask = ~self.grid.window.contains(window.to_pixels()).reshape(window.height, window.width)
        values = np.empty((len(bands), window.height, window.width), np.float32)
        previous_mask = None
        for result, plane in zip(values, planes):
            valid_mask = ~np.isnan(plane)
            if previous_mask is None or not np.array_equal(valid_mask, previous_mask):
                totals = (col_weights @ (row_weights @ valid_mask.astype(np.float32)).T).T
                totals[outside_mask | ~valid_mask[np.ix_(nearest_rows, nearest_cols)]] = np.nan
                previous_mask = valid_mask
            result[:] = (
                col_weights @ (row_weights @ np.where(valid_mask, plane, np.float32(0))).T
            ).T / totals
        return values


def _compute_axis_weights(start: int, length: int, ratio: float) -> tuple[csr_matrix, int, np.ndarray]:
    """Return (length, source_length) weights, the first source index, and each nearest index from there.

    The weights are overlaps with a box at least one source pixel wide: an area average of finer pixels, and
    linear interpolation of coarser ones.
    """
    centers, half_width = (np.arange(start, start + length) + 0.5) * ratio, max(ratio, 1) / 2
    indices = np.floor(centers - half_width).astype(int)[:, None] + np.arange(math.ceil(2 * half_width) + 1)
    overlaps = np.minimum(indices + 1, centers[:, None] + half_width) - np.maximum(
        indices, centers[:, None] - half_width
    )
    first = int(indices[0, 0])
    row_starts = np.arange(0, indices.size + 1, indices.shape[1])
    weights = csr_matrix((overlaps.clip(0).astype(np.float32).ravel(), indices.ravel() - first, row_starts))
    return weights, first, np.floor(centers).astype(int) - first
