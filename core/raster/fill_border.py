"""Fill that only its position distinguishes from a measurement, such as 65535 or 8-bit black."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ..i18n import tr
from ..runtime.run import Run
from .bands import BandMetadata
from .grid import Window
from .reader import RasterReader
from .tiles import map_tiles, split_into_tiles

# Negative values above this one occur as noise in dark pixels.
MAX_NEGATIVE_FILL = -50
POSITIVE_FILLS = (9999, 32767, 65535, 2**31 - 1, 2**32 - 1)
MIN_EDGE_FRACTION = 0.5
VALUES_PER_STRIP = 1 << 23


@dataclass(frozen=True)
class Border:
    """The runs of `value` that reach an edge of the file along a row or a column."""

    value: float
    column_limits: np.ndarray  # (2, height): the first and last column with data in each row
    row_limits: np.ndarray  # (2, width): the first and last row with data in each column

    def get_mask(self, window: Window) -> np.ndarray:
        """Return booleans of shape (height, width) for a window of the file."""
        rows = np.arange(window.row, window.row + window.height)[:, None]
        columns = np.arange(window.col, window.col + window.width)
        (left, right), (top, bottom) = self.column_limits[:, rows], self.row_limits[:, columns]
        return (columns < left) | (columns > right) | (rows < top) | (rows > bottom)


def select_probe_bands(bands: Sequence[BandMetadata]) -> list[BandMetadata]:
    """Return two bands far apart, since adjacent ones may both be empty."""
    return [bands[index] for index in sorted({len(bands) // 4, 3 * len(bands) // 4})] if bands else []


def find_border(
    raster: RasterReader, bands: Sequence[BandMetadata], is_spectral: bool, run: Run
) -> Border | None:
    """Return the border if a fill value occupies a corner and half of an edge of the file, in all `bands`."""
    if not bands:
        return None
    if raster.crop_window != raster.file_grid.window or raster.differs_from_file:
        raster = RasterReader(raster.source)
    height, width = raster.grid.height, raster.grid.width
    corner_values: set[float] = set()
    for row, column in ((0, 0), (0, width - 1), (height - 1, 0), (height - 1, width - 1)):
        stored, nodata_mask = raster.read_stored(Window(row, column, 1, 1), select_probe_bands(bands))
        corner_values.update(stored[~nodata_mask].tolist())
    edges = [Window(row, 0, 1, width) for row in (0, height - 1)]
    edges += [Window(0, column, height, 1) for column in (0, width - 1)]
    for value in sorted(corner_values):
        is_single_band_zero = value == 0 and len(bands) == 1
        if not (is_single_band_zero or _is_border_value(value, bands, is_spectral)):
            continue
        if all(_match_value(raster, edge, bands, value)[0].mean() < MIN_EDGE_FRACTION for edge in edges):
            continue
        if is_single_band_zero:
            run.info(
                tr(
                    "'{layer}' is 0 along an edge. In a single-band image 0 is data; if it is fill, set it "
                    "as the layer's nodata value.",
                    layer=raster.name,
                )
            )
        elif border := _trace_border(raster, bands, value, run):
            return border
    return None


def _is_border_value(value: float, bands: Sequence[BandMetadata], is_spectral: bool) -> bool:
    if all(band.dtype == "uint8" for band in bands):
        return len(bands) > 1 and value in (0, 255)
    if is_spectral:
        # The detector identifies 0 and large negative values without a border.
        return MAX_NEGATIVE_FILL < value < 0 or value in POSITIVE_FILLS
    return value <= MAX_NEGATIVE_FILL or value in POSITIVE_FILLS or value == 0


def _match_value(
    raster: RasterReader, window: Window, bands: Sequence[BandMetadata], value: float
) -> tuple[np.ndarray, np.ndarray]:
    """Return where pixels equal `value`, and where they hold other data; each of shape (height, width)."""
    stored, nodata_mask = raster.read_stored(window, bands)
    equal_mask = (stored == value) & ~nodata_mask
    # Uncalibrated bands of a cube are 0 throughout, but an 8-bit pixel of 0 and 255 is a saturated color.
    ignored_mask = nodata_mask | (stored == 0) if stored.itemsize > 1 else nodata_mask
    is_fill = (equal_mask | ignored_mask).all(axis=0) & equal_mask.any(axis=0)
    return is_fill, ~is_fill & ~nodata_mask.all(axis=0)


def _trace_border(
    raster: RasterReader, bands: Sequence[BandMetadata], value: float, run: Run
) -> Border | None:
    """Scan the whole file. Return None if it is constant, and so has no border."""
    height, width = raster.grid.height, raster.grid.width
    column_limits = np.empty((2, height), np.int64)
    row_limits = np.array([[height], [-1]]).repeat(width, axis=1)
    strips = split_into_tiles(raster.grid, max(VALUES_PER_STRIP // (width * len(bands)), 1), width)
    masks = map_tiles(
        lambda strip: _match_value(raster, strip, bands, value)[1], strips, run.create_stage(0, 0)
    )
    for strip, has_data in masks:
        column_limits[:, strip.row : strip.row + strip.height] = _find_limits(has_data, 0, width)
        top, bottom = _find_limits(has_data.T, strip.row, height)
        row_limits = np.array([np.minimum(row_limits[0], top), np.maximum(row_limits[1], bottom)])
    return Border(value, column_limits, row_limits) if row_limits[1].max() >= 0 else None


def _find_limits(has_data: np.ndarray, offset: int, size: int) -> np.ndarray:
    """Return each row's first and last true index plus `offset`, or `size` and -1; shape (2, row_count)."""
    limits = np.array([has_data.argmax(axis=1), has_data.shape[1] - 1 - has_data[:, ::-1].argmax(axis=1)])
    return np.where(has_data.any(axis=1), limits + offset, [[size], [-1]])
