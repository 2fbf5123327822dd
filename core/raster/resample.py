"""Resampling from a raster's grid to the pixels of another grid."""

from __future__ import annotations

import numpy as np

from .grid import Grid, PixelIndices, Window


class Resampler:
    """Lists the `source_pixels` to compute, and converts their values to those of the target pixels.

    A coarser pixel is repeated. Finer pixels are averaged over the target pixel that contains their centers.
    """

    def __init__(self, source: Grid, target: Grid, pixels: PixelIndices) -> None:
        self.source_pixels = target.transform_pixels(source, pixels)
        self._offsets: np.ndarray | None = None
        if source.is_finer_than(target):
            self._group_source_pixels(source, target, pixels)

    def resample_values(self, source_values: np.ndarray) -> np.ndarray:
        """Convert (feature_count, source_count) to (feature_count, target_count). Means ignore NaN."""
        if self._offsets is None:
            return source_values
        means = np.empty((len(source_values), len(self._offsets)), np.float32)
        with np.errstate(invalid="ignore"):
            for mean, feature_values in zip(means, source_values):
                valid_mask = ~np.isnan(feature_values)
                sums = np.add.reduceat(
                    np.where(valid_mask, feature_values, 0), self._offsets, dtype=np.float64
                )
                mean[:] = sums / np.add.reduceat(valid_mask, self._offsets, dtype=np.int32)
        return means

    def resample_mask(self, source_mask: np.ndarray) -> np.ndarray:
        """Return, for each target pixel, whether any of its source pixels is true."""
        return source_mask if self._offsets is None else np.logical_or.reduceat(source_mask, self._offsets)

    def _group_source_pixels(self, source: Grid, target: Grid, pixels: PixelIndices) -> None:
        bounds = pixels.get_bounding_window()
        candidates = target.transform_window(source, bounds).pad(1).to_pixels()
        target_pixels = source.transform_pixels(target, candidates)
        inside_mask = bounds.contains(target_pixels)
        index_lookup = np.full(bounds.size, -1)
        index_lookup[bounds.ravel_indices(pixels)] = np.arange(len(pixels.rows))
        target_indices = index_lookup[bounds.ravel_indices(target_pixels.select(inside_mask))]
        source_pixels = candidates.select(inside_mask).select(target_indices >= 0)
        target_indices = target_indices[target_indices >= 0]
        # On a slightly finer grid, a target pixel may contain no center; it uses the nearest source pixel.
        empty_indices = np.flatnonzero(np.bincount(target_indices, minlength=len(pixels.rows)) == 0)
        source_pixels = PixelIndices(
            *map(np.concatenate, zip(source_pixels, self.source_pixels.select(empty_indices)))
        )
        target_indices = np.concatenate([target_indices, empty_indices])
        order = np.argsort(target_indices, kind="stable")
        self.source_pixels = source_pixels.select(order)
        self._offsets = np.searchsorted(target_indices[order], np.arange(len(pixels.rows)))


class PixelSelection:
    """Some pixels of `window`. If they form a rectangle in row-major order, slices select them."""

    def __init__(self, window: Window, pixels: PixelIndices) -> None:
        self._window, self._flat_indices = window, window.ravel_indices(pixels)
        self._slices = None
        if len(pixels.rows):
            (top, bottom), (left, right) = (axis[[0, -1]].tolist() for axis in pixels)
            part = Window(top, left, bottom - top + 1, right - left + 1)
            if part.size == len(pixels.rows) and part.intersect(window) == part:
                rows, cols = (axis.reshape(part.height, part.width) for axis in pixels)
                row_range, col_range = np.arange(top, bottom + 1), np.arange(left, right + 1)
                if (rows == row_range[:, None]).all() and (cols == col_range).all():
                    self._slices = window.get_slices(part)

    def gather(self, planes: np.ndarray) -> np.ndarray:
        """Convert (..., height, width) to (..., pixel_count), which may be a view."""
        if self._slices:
            return planes[..., *self._slices].reshape(*planes.shape[:-2], len(self._flat_indices))
        flat_values = planes.reshape(*planes.shape[:-2], self._window.size)
        return flat_values.take(self._flat_indices, axis=-1, mode="clip")

    def gather_into(self, plane: np.ndarray, out: np.ndarray) -> None:
        """Copy the pixels of one plane, flattened or not, to the contiguous `out` of shape (pixel_count,)."""
        if self._slices:
            part = plane.reshape(self._window[2:])[self._slices]
            out.reshape(part.shape)[:] = part
        else:
            plane.take(self._flat_indices, out=out, mode="clip")


def gather_pixels(planes: np.ndarray, window: Window, pixels: PixelIndices) -> np.ndarray:
    """Convert `planes` of shape (plane_count, height, width) on `window` to (plane_count, pixel_count)."""
    return PixelSelection(window, pixels).gather(planes.reshape(len(planes), window.height, window.width))
