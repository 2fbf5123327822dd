"""Bilinear resampling of a coarser raster, which skips nodata."""

from __future__ import annotations

import numpy as np

from .crs import is_same_crs
from .grid import EDGE_TOLERANCE, Grid, PixelIndices, Window
from .resample import PixelSelection


class BilinearResampler:
    """Has the interface of `Resampler`. A target pixel has data if the source pixel under its center has."""

    def __init__(self, source: Grid, target: Grid, pixels: PixelIndices) -> None:
        self._selection, window = None, pixels.get_bounding_window()
        is_north_up = not any(grid.transform[2] or grid.transform[4] for grid in (source, target))
        if is_north_up and is_same_crs(source.crs, target.crs) and 4 * len(pixels.rows) > window.size:
            # Rows and columns transform independently, so the window's diagonal gives all positions.
            steps = np.arange(max(window.height, window.width))
            self._selection = PixelSelection(window, pixels)
            pixels = PixelIndices(window.row + steps, window.col + steps)
        cols, rows = target.transform_positions(source, np.stack([pixels.cols + 0.5, pixels.rows + 0.5]).T).T
        if self._selection:
            rows, cols = rows[: window.height], cols[: window.width]
        corners = PixelIndices(*(np.floor(axis - 0.5).astype(np.int64) for axis in (rows, cols)))
        self._down, self._right = (
            (axis - 0.5 - corner).astype(np.float32) for axis, corner in zip((rows, cols), corners)
        )
        bounds = corners.get_bounding_window()
        self._window = Window(bounds.row, bounds.col, bounds.height + 1, bounds.width + 1)
        self.source_pixels = self._window.to_pixels()
        self._corners = PixelIndices(corners.rows - bounds.row, corners.cols - bounds.col)
        self._nearest = PixelIndices(
            *(
                np.floor(axis + EDGE_TOLERANCE).astype(np.int64) - start
                for axis, start in zip((rows, cols), bounds)
            )
        )

    def resample_values(self, values: np.ndarray) -> np.ndarray:
        """Convert (feature_count, source pixels), NaN in all features or none, to the target pixels."""
        valid_mask = ~np.isnan(values[0])
        if valid_mask.all():
            return self._interpolate(values)
        # Between four valid pixels the weight is exactly 1, so both paths round alike.
        (weights,) = self._interpolate(valid_mask[None].astype(np.float32))
        result = self._interpolate(np.where(valid_mask, values, np.float32(0)))
        result /= np.where(self.resample_mask(valid_mask), weights, np.float32(np.nan))
        return result

    def resample_mask(self, valid_mask: np.ndarray) -> np.ndarray:
        plane, (rows, cols) = valid_mask.reshape(self._window[2:]), self._nearest
        return self._selection.gather(plane[rows][:, cols]) if self._selection else plane[rows, cols]

    def _interpolate(self, values: np.ndarray) -> np.ndarray:
        """Interpolate along rows, then between them, with equal rounding for dense and sparse pixels."""
        rows, cols = self._corners
        if not self._selection:
            width = self._window.width
            top, bottom = (
                _blend(values.take(indices, axis=1), values.take(indices + 1, axis=1), self._right)
                for indices in (rows * width + cols, (rows + 1) * width + cols)
            )
            return _blend(top, bottom, self._down)
        planes = values.reshape(len(values), *self._window[2:])
        lines = _blend(planes.take(cols, axis=2), planes.take(cols + 1, axis=2), self._right)
        result = np.empty((len(values), len(rows), len(cols)), np.float32)
        for plane, tops, slopes in zip(result, lines, np.diff(lines, axis=1), strict=True):
            np.multiply(slopes.take(rows, axis=0), self._down[:, None], out=plane)
            plane += tops.take(rows, axis=0)
        return self._selection.gather(result)


def _blend(first: np.ndarray, second: np.ndarray, fractions: np.ndarray) -> np.ndarray:
    """Return first + (second - first) * fractions, in the memory of `second`."""
    second -= first
    second *= fractions
    second += first
    return second
