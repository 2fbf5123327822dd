"""Band coverage and magnitude, estimated from a sample of tiles."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ..errors import HyperVegError
from ..i18n import tr
from ..runtime.run import Run
from .band_gaps import MIN_IMAGE_GAIN, select_costly_bands
from .bands import BandMetadata
from .fill import enable_fill_detection
from .grid import Window
from .reader import RasterReader
from .tiles import shuffle_tiles, split_into_tiles

SAMPLE_PIXEL_COUNT = 50_000
MIN_PROBED_PIXEL_COUNT, PROBE_BAND_COUNT = 1 << 20, 10
SAMPLE_TILE_SHAPE = (16, 256)
# An image that is read completely needs no narrow tiles, each of which decodes a whole block of the file.
SMALL_IMAGE_TILE_SHAPE = (128, 128)


class BandStatistics(NamedTuple):
    bands: list[BandMetadata]  # valid in most of the image
    sparse_bands: list[BandMetadata]  # mostly nodata where others have data
    magnitude: float  # the median band's mean absolute value
    incomplete_bands: list[BandMetadata]  # see `select_costly_bands`


def compute_band_statistics(raster: RasterReader, bands: Sequence[BandMetadata], run: Run) -> BandStatistics:
    """Sample the bands' coverage and magnitude. Also enable the detection of undeclared fill on `raster`."""
    enable_fill_detection(raster, run)
    # A few bands across the spectrum rule out the empty tiles of a mosaic.
    is_mosaic_size = raster.grid.window.size > MIN_PROBED_PIXEL_COUNT and len(bands) > 2 * PROBE_BAND_COUNT
    probe_bands = bands[:: -(-len(bands) // PROBE_BAND_COUNT)] if is_mosaic_size else []

    def summarize_tile(tile: Window) -> tuple[np.ndarray, np.ndarray]:
        if probe_bands and np.isnan(raster.read(tile, probe_bands)).all():
            return np.zeros((3, len(bands))), np.empty(0, bool)
        values = raster.read(tile, bands).reshape(len(bands), -1)
        nodata_mask = np.isnan(values)
        is_varying = np.fmin.reduce(values, 1) < np.fmax.reduce(values, 1)
        valid_counts = tile.size - np.array([np.count_nonzero(mask) for mask in nodata_mask])
        np.copyto(values, 0, where=nodata_mask)
        return np.array([valid_counts, is_varying, np.abs(values, out=values).sum(axis=1)]), nodata_mask

    valid_counts, varying_counts, absolute_sums = sums = np.zeros((3, len(bands)))
    tile_shape = SAMPLE_TILE_SHAPE if raster.grid.window.size > SAMPLE_PIXEL_COUNT else SMALL_IMAGE_TILE_SHAPE
    tile_masks = []
    tiles = shuffle_tiles(split_into_tiles(raster.grid, *tile_shape))
    for tile_sums, nodata_mask in run.map(summarize_tile, tiles, report=False):
        sums += tile_sums
        if tile_sums[1].any():
            tile_masks.append(np.packbits(~nodata_mask, axis=1))
        if valid_counts[varying_counts > 0].max(initial=0) >= SAMPLE_PIXEL_COUNT:
            break
    # A constant band may be filled beyond the image, so it does not give the image area.
    image_pixel_count = valid_counts[varying_counts > 0].max() if varying_counts.any() else valid_counts.max()
    if not image_pixel_count:
        raise build_no_data_error(raster)
    is_dense = valid_counts >= image_pixel_count / 2
    dense_bands = [band for band, selected in zip(bands, is_dense) if selected]
    incomplete_bands = []
    if tile_masks and valid_counts[is_dense].min() < valid_counts[is_dense].max():
        nodata_mask = np.unpackbits(np.concatenate(tile_masks, axis=1)[is_dense], axis=1) == 0
        has_data = ~nodata_mask[varying_counts[is_dense] > 0].all(axis=0)
        incomplete_bands = select_costly_bands(dense_bands, nodata_mask[:, has_data], MIN_IMAGE_GAIN)
    return BandStatistics(
        dense_bands,
        [band for band, selected in zip(bands, is_dense) if not selected],
        float(np.median(absolute_sums[is_dense] / valid_counts[is_dense])),
        incomplete_bands,
    )


def build_no_data_error(raster: RasterReader) -> HyperVegError:
    return HyperVegError(tr("'{layer}' has no data: every pixel is nodata or masked.", layer=raster.name))
