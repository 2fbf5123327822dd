"""The value range that is quantized to gray levels."""

from __future__ import annotations

import math
from dataclasses import replace

import numpy as np

from ...raster.band_statistics import build_no_data_error
from ...raster.bands import BandMetadata
from ...raster.grid import Window
from ...raster.reader import RasterReader
from ...raster.tiles import plan_tiles
from ...runtime.run import Run
from ...settings.texture import TextureSettings

PERCENTILES = (0.1, 99.9)
MAX_SAMPLED_PIXELS = 1 << 22


def resolve_value_range(
    settings: TextureSettings, raster: RasterReader, band: BandMetadata, run: Run
) -> TextureSettings:
    """Return `settings` with a missing `range_min` or `range_max` set from the band's percentiles."""
    if settings.range_min is not None and settings.range_max is not None:
        return settings
    step = math.ceil(math.sqrt(raster.grid.window.size / MAX_SAMPLED_PIXELS))

    def sample_tile(tile: Window) -> tuple[np.ndarray, list[float]]:
        (values,) = raster.read(tile, [band])
        subsample = values[-tile.row % step :: step, -tile.col % step :: step]
        return subsample[~np.isnan(subsample)], [np.fmin.reduce(values, None), np.fmax.reduce(values, None)]

    samples, extremes = zip(*run.map(sample_tile, plan_tiles(raster.grid, 4, run, [raster])))
    if np.isnan(extremes).all():
        raise build_no_data_error(raster)
    values = np.concatenate(samples).astype(np.float64)
    minimum, maximum = np.percentile(values, PERCENTILES) if len(values) else (0, 0)
    if minimum == maximum:
        minimum, maximum = np.nanmin(extremes), np.nanmax(extremes)
    if minimum == maximum:
        maximum = minimum + max(abs(minimum), 1)
    return replace(
        settings,
        range_min=float(minimum) if settings.range_min is None else settings.range_min,
        range_max=float(maximum) if settings.range_max is None else settings.range_max,
    )
