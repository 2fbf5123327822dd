"""Run-length encoded pixel sets, which stay small even when a polygon covers half a scene."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from ..runtime.run import Run
from .grid import PixelIndices, Window


def concatenate_ranges(starts: np.ndarray, lengths: np.ndarray) -> np.ndarray:
    """Concatenate integer ranges: starts [5, 9] and lengths [2, 3] give [5, 6, 9, 10, 11]."""
    return np.repeat(starts - (np.cumsum(lengths) - lengths), lengths) + np.arange(lengths.sum())


class RunLengthMask(NamedTuple):
    """Run i is `lengths[i]` pixels from (`rows[i]`, `cols[i]`) along the row, in `geometry_indices[i]`."""

    rows: np.ndarray
    cols: np.ndarray
    lengths: np.ndarray
    geometry_indices: np.ndarray

    @staticmethod
    def from_pixels(pixels: PixelIndices, geometry_indices: np.ndarray) -> RunLengthMask:
        is_run_start = np.ones(len(geometry_indices), bool)
        is_run_start[1:] = (
            (np.diff(pixels.rows) != 0) | (np.diff(pixels.cols) != 1) | (np.diff(geometry_indices) != 0)
        )
        starts = np.flatnonzero(is_run_start)
        return RunLengthMask(
            pixels.rows[starts],
            pixels.cols[starts],
            np.diff(starts, append=len(geometry_indices)),
            geometry_indices[starts],
        )

    @staticmethod
    def concatenate(masks: Sequence[RunLengthMask]) -> RunLengthMask:
        """Return all runs in row-major order."""
        empty_mask = RunLengthMask(*np.empty((4, 0), np.int64))
        runs = RunLengthMask(*map(np.concatenate, zip(empty_mask, *masks)))
        return runs.select(np.lexsort((runs.cols, runs.rows)))

    @property
    def pixel_count(self) -> int:
        return int(self.lengths.sum())

    def select(self, selection: np.ndarray | slice) -> RunLengthMask:
        return RunLengthMask(*(column[selection] for column in self))

    def count_pixels_by_geometry(self, geometry_count: int) -> np.ndarray:
        return np.bincount(self.geometry_indices, self.lengths, geometry_count).astype(np.int64)

    def crop(self, window: Window) -> RunLengthMask:
        """Clip the runs, which must be in row-major order, to `window`."""
        runs = self.select(slice(*np.searchsorted(self.rows, [window.row, window.row + window.height])))
        cols = np.maximum(runs.cols, window.col)
        lengths = np.minimum(runs.cols + runs.lengths, window.col + window.width) - cols
        return RunLengthMask(runs.rows, cols, lengths, runs.geometry_indices).select(lengths > 0)

    def to_pixels(self) -> tuple[PixelIndices, np.ndarray]:
        """Return the pixels and their geometry indices, each of shape (pixel_count,)."""
        pixels = PixelIndices(np.repeat(self.rows, self.lengths), concatenate_ranges(self.cols, self.lengths))
        return pixels, np.repeat(self.geometry_indices, self.lengths)

    def resolve_overlaps(self, geometry_labels: np.ndarray) -> tuple[RunLengthMask, int]:
        """Assign shared pixels to the lowest geometry index. Drop and count those with conflicting labels."""
        if not len(self.rows):
            return self, 0
        stride = int((self.cols + self.lengths).max()) + 1
        starts = self.rows * stride + self.cols
        endpoints = np.concatenate([starts, starts + self.lengths])
        boundaries, inverse_indices = np.unique(endpoints, return_inverse=True)
        first, last = inverse_indices.reshape(2, -1)
        segments = concatenate_ranges(first, last - first)
        geometry_indices = np.repeat(self.geometry_indices, last - first)
        order = np.argsort(segments, kind="stable")
        segments, geometry_indices = segments[order], geometry_indices[order]
        group_starts = np.flatnonzero(np.diff(segments, prepend=-1))
        labels = geometry_labels[geometry_indices]
        is_consistent = np.minimum.reduceat(labels, group_starts) == np.maximum.reduceat(labels, group_starts)
        rows, cols = np.divmod(boundaries[segments[group_starts]], stride)
        lengths = np.diff(boundaries)[segments[group_starts]]
        runs = RunLengthMask(rows, cols, lengths, np.minimum.reduceat(geometry_indices, group_starts))
        return runs.select(is_consistent), runs.select(~is_consistent).pixel_count


def filter_pixels(
    runs: RunLengthMask, predicate: Callable[[PixelIndices], np.ndarray], tiles: Sequence[Window], run: Run
) -> RunLengthMask:
    """Return the pixels of `runs` for which `predicate` is true. It sees one tile's pixels at a time."""

    def filter_tile(tile: Window) -> RunLengthMask:
        tile_runs = runs.crop(tile)
        pixels, geometry_indices = tile_runs.to_pixels()
        if not len(geometry_indices) or (mask := predicate(pixels)).all():
            return tile_runs
        return RunLengthMask.from_pixels(pixels.select(mask), geometry_indices[mask])

    return RunLengthMask.concatenate(list(run.map(filter_tile, tiles, report=False)))
