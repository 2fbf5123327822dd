"""The constant shift between the cube and the finer image."""

from __future__ import annotations

from itertools import pairwise
from typing import NamedTuple

import numpy as np

from ..runtime.run import Run
from .grid import Window
from .reader import RasterReader
from .shift_correlation import SEARCH_RADIUS, STEPS_PER_PIXEL, correlate_window
from .tiles import shuffle_tiles

WINDOW_SIZE = 32  # cube pixels
MIN_WINDOWS, MAX_WINDOWS, MAX_ATTEMPTS = 4, 12, 200
MAX_FINE_PIXELS = 20_000_000  # read in all, unless MIN_WINDOWS hold more
MIN_SCORE = 0.1
# A peak is distinct if it is this many times the best score more than PEAK_RADIUS cube pixels away.
MIN_PEAK_RATIO, PEAK_RADIUS = 1.5, 2
MIN_AGREEING_FRACTION = 0.7
MIN_TOLERANCE = 0.1  # cube pixels


class Shift(NamedTuple):
    """The translation that aligns the cube with the finer image, in the cube's pixels."""

    rows: float
    cols: float
    is_constant: bool  # whether most windows agree on it, to half its length

    @property
    def length(self) -> float:
        return float(np.hypot(self.rows, self.cols))


def measure_shift(cube: RasterReader, fine_image: RasterReader, run: Run) -> Shift | None:
    """Measure the shift on a bounded sample of windows. Return None if they have no distinct peak."""
    ratio = cube.grid.compute_pixel_size_ratio(fine_image.grid)
    fine_pixels_per_window = (ratio * (WINDOW_SIZE + 2 * SEARCH_RADIUS)) ** 2
    window_count = np.clip(MAX_FINE_PIXELS // fine_pixels_per_window, MIN_WINDOWS, MAX_WINDOWS)
    overlap = fine_image.grid.transform_window(cube.grid, fine_image.grid.window, by_centers=True)
    surfaces = []
    for window in shuffle_tiles(_split_window(overlap))[:MAX_ATTEMPTS]:
        run.raise_if_cancelled()
        if window.size and (surface := correlate_window(cube, fine_image, window)) is not None:
            surfaces.append(surface)
        if len(surfaces) == window_count:
            break
    peaks = [peak for surface in surfaces if (peak := _locate_peak(surface)) is not None]
    if len(peaks) < 2 or (pooled_peak := _locate_peak(np.mean(surfaces, axis=0))) is None:
        return None
    tolerance = max(np.hypot(*pooled_peak) / 2, MIN_TOLERANCE)
    agreeing_fraction = np.mean(np.linalg.norm(peaks - pooled_peak, axis=1) < tolerance)
    rows, cols = pooled_peak.round(2).tolist()
    return Shift(rows, cols, bool(agreeing_fraction >= MIN_AGREEING_FRACTION))


def _split_window(window: Window) -> list[Window]:
    """Return equal parts of at most WINDOW_SIZE, and at least two along each axis."""
    rows, cols = (
        np.linspace(start, start + length, max(-(-length // WINDOW_SIZE), 2) + 1).astype(int).tolist()
        for start, length in ((window.row, window.height), (window.col, window.width))
    )
    return [
        Window(top, left, bottom - top, right - left)
        for top, bottom in pairwise(rows)
        for left, right in pairwise(cols)
    ]


def _locate_peak(surface: np.ndarray) -> np.ndarray | None:
    """Return the sub-pixel (row, column) shift of the maximum, or None unless it is distinct."""
    index = np.array(np.unravel_index(surface.argmax(), surface.shape))
    distances = np.hypot(*(np.indices(surface.shape) - index[:, None, None])) / STEPS_PER_PIXEL
    min_score = max(MIN_SCORE, MIN_PEAK_RATIO * surface[distances > PEAK_RADIUS].max())
    if surface.max() < min_score or index.min() == 0 or index.max() == len(surface) - 1:
        return None
    # The vertex of a Gaussian through the maximum and its neighbors, along each axis.
    row, col = index
    profiles = np.array([surface[row - 1 : row + 2, col], surface[row, col - 1 : col + 2]], float)
    before, center, after = np.log(profiles.T + 1e-6)
    offsets = (after - before) / (2 * np.maximum(2 * center - before - after, 1e-9))
    return (index + offsets) / STEPS_PER_PIXEL - SEARCH_RADIUS
