"""Choosing between a band with nodata gaps and the pixels that it would remove from the map."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from ..runtime.run import Run
from .bands import BandMetadata
from .grid import PixelIndices
from .reader import RasterReader
from .run_length import RunLengthMask

MIN_IMAGE_GAIN = 0.01
MIN_CLASS_GAIN = 0.5
PIXELS_PER_CLASS = 64
READ_TILE_SIZE = 128


def select_costly_bands(
    bands: Sequence[BandMetadata], nodata_mask: np.ndarray, min_gain: float
) -> list[BandMetadata]:
    """Return the bands to drop, given nodata flags of shape (band_count, pixel_count).

    Bands are dropped in order of gap size. Dropping the fraction f of the bands must recover at least
    `min_gain` of the pixels, and more than f / 20 + f² / 2 of them, so a narrow strip without SWIR does not
    remove that detector. Textures count separately, since they can outnumber the spectral bands.
    """
    has_data = ~nodata_mask.all(axis=0)
    if not (nodata_mask.any(axis=0) & has_data).any():
        return []
    nodata_mask = nodata_mask[:, has_data]
    order = np.argsort(-nodata_mask.sum(axis=1), kind="stable")
    # valid_fractions[k] is the fraction of pixels with data once the first k bands are dropped.
    valid_fractions = 1 - np.logical_or.accumulate(nodata_mask[order[::-1]]).mean(axis=1)[::-1]
    gain = valid_fractions - valid_fractions[0]
    is_texture = np.array([bands[index].texture is not None for index in order])
    groups = np.array([is_texture, ~is_texture])
    fraction = ((groups.cumsum(axis=1) - groups) / np.maximum(groups.sum(axis=1), 1)[:, None]).max(axis=0)
    score = np.where((gain >= min_gain) & (fraction < 1), gain - fraction / 20 - fraction**2 / 2, 0)
    return [bands[index] for index in sorted(order[: score.argmax()])]


def select_class_costly_bands(
    raster: RasterReader,
    bands: Sequence[BandMetadata],
    sample_runs: RunLengthMask,
    labels: np.ndarray,
    run: Run,
) -> list[BandMetadata]:
    """Return the bands that are nodata in most samples of a class. `labels` has one class per geometry."""
    run_labels = labels[sample_runs.geometry_indices]
    class_runs = [sample_runs.select(run_labels == label) for label in np.unique(run_labels)]
    if not class_runs:
        return []
    # One complete pixel shows that a class is usable, so a clean image costs one pixel per class.
    probe_pixels = PixelIndices(
        *np.concatenate([_select_spaced_pixels(runs, 1) for runs in class_runs], axis=1)
    )
    has_nodata = _read_nodata_mask(raster, bands, probe_pixels, run).any(axis=0)
    dropped_numbers: set[int] = set()
    for index in np.flatnonzero(has_nodata):
        remaining_bands = [band for band in bands if band.number not in dropped_numbers]
        pixels = _select_spaced_pixels(class_runs[index], PIXELS_PER_CLASS)
        nodata_mask = _read_nodata_mask(raster, remaining_bands, pixels, run)
        costly_bands = select_costly_bands(remaining_bands, nodata_mask, MIN_CLASS_GAIN)
        # Where most bands are nodata, the samples are outside the image.
        if 2 * (len(dropped_numbers) + len(costly_bands)) <= len(bands):
            dropped_numbers.update(band.number for band in costly_bands)
    return [band for band in bands if band.number in dropped_numbers]


def _select_spaced_pixels(runs: RunLengthMask, pixel_count: int) -> PixelIndices:
    """Return `pixel_count` evenly spaced pixels, which may repeat."""
    ends = np.cumsum(runs.lengths)
    offsets = (2 * np.arange(pixel_count) + 1) * runs.pixel_count // (2 * pixel_count)
    indices = np.searchsorted(ends, offsets, side="right")
    return PixelIndices(runs.rows[indices], runs.cols[indices] + offsets - (ends - runs.lengths)[indices])


def _read_nodata_mask(
    raster: RasterReader, bands: Sequence[BandMetadata], pixels: PixelIndices, run: Run
) -> np.ndarray:
    """Return nodata flags of shape (band_count, pixel_count), reading each tile once."""
    tile_indices = pixels.rows // READ_TILE_SIZE * raster.grid.width + pixels.cols // READ_TILE_SIZE
    nodata_mask = np.empty((len(bands), len(tile_indices)), bool)
    for tile_index in np.unique(tile_indices):
        run.raise_if_cancelled()
        tile_pixels = pixels.select(tile_indices == tile_index)
        window = tile_pixels.get_bounding_window()
        values = raster.read(window, bands).reshape(len(bands), -1)
        nodata_mask[:, tile_indices == tile_index] = np.isnan(values[:, window.ravel_indices(tile_pixels)])
    return nodata_mask
