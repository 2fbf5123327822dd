"""A fixed sample of a raster's patches, to which feature specs are fitted."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import reduce

import numpy as np

from ..estimators.scaling import invert_scale
from ..raster.band_statistics import build_no_data_error
from ..raster.bands import BandMetadata
from ..raster.grid import Window
from ..raster.reader import RasterReader
from ..raster.tiles import shuffle_tiles, split_into_tiles
from ..runtime.run import Run
from .mnf import CovarianceAccumulator

PATCH_SIZE = 32
PIXEL_COUNT = 40_000
# Components below this fraction of the total variance are rounding errors.
MIN_VARIANCE_FRACTION = 1e-8


def sample_patches(raster: RasterReader, bands: Sequence[BandMetadata], run: Run) -> list[np.ndarray]:
    """Return float32 patches of shape (band_count, rows, cols) with about PIXEL_COUNT valid pixels in all."""
    tiles = shuffle_tiles(split_into_tiles(raster.grid, PATCH_SIZE, PATCH_SIZE))
    patches, pixel_count = [], 0

    def read_patch(tile: Window) -> np.ndarray:
        return np.empty((len(bands), 0, 0)) if raster.is_empty(tile, bands) else raster.read(tile, bands)

    for patch in run.map(read_patch, tiles, report=False):
        nodata_mask = np.isnan(patch).any(axis=0)
        if not nodata_mask.all():
            patches.append(np.where(nodata_mask, np.float32(np.nan), patch))
            pixel_count += int(np.count_nonzero(~nodata_mask))
        if pixel_count >= PIXEL_COUNT:
            break
    if not patches:
        raise build_no_data_error(raster)
    return patches


def compute_mean_and_covariance(patches: Iterable[np.ndarray]) -> tuple[np.ndarray, np.ndarray]:
    """Return both over the pixels without NaN in arrays of shape (band_count, ...)."""
    parts = (CovarianceAccumulator.from_array(patch.astype(float)) for patch in patches)
    total = reduce(CovarianceAccumulator.merge, parts)
    return total.mean, total.products / max(total.pixel_count - 1, 1)


def compute_principal_axes(covariance: np.ndarray, count: int, total_variance: float) -> np.ndarray:
    """Return at most `count` unit columns, by falling variance, each with its largest entry above 0."""
    variances, axes = np.linalg.eigh(covariance)
    axes = axes[:, variances > MIN_VARIANCE_FRACTION * total_variance][:, ::-1][:, :count]
    return axes * np.sign(axes[np.abs(axes).argmax(axis=0), np.arange(axes.shape[1])])


def compute_standardized_axes(covariance: np.ndarray, count: int) -> np.ndarray:
    """Return the principal axes of the standardized bands, scaled to apply to the bands themselves.

    Constant bands give one axis of zeros.
    """
    scale = invert_scale(np.sqrt(np.diag(covariance)))
    axes = compute_principal_axes(covariance * np.outer(scale, scale), count, len(scale))
    return scale[:, None] * axes if axes.size else np.zeros((len(scale), 1))
