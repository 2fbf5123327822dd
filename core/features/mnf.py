"""The minimum noise fraction transform (Green et al. 1988), fitted tile by tile."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ..errors import HyperVegError
from ..i18n import tr
from ..raster.bands import BandMetadata
from ..raster.grid import Window
from ..raster.reader import RasterReader
from ..raster.tiles import shuffle_tiles, split_into_tiles
from ..runtime.run import Run

# Sums depend on their order, so these tiles are the same for any thread count.
VALUES_PER_TILE = 1 << 21
TILE_HEIGHT = 32
TRANSFORM_BATCH_SIZE = 2048
MIN_NOISE_VARIANCE_RATIO = 1e-10


class MnfTransform(NamedTuple):
    """Component k of a spectrum x is `(x - mean) @ vectors[:, k]`, with variance `eigenvalues[k]`."""

    mean: np.ndarray
    vectors: np.ndarray
    eigenvalues: np.ndarray

    def truncate(self, component_count: int) -> MnfTransform:
        return MnfTransform(self.mean, self.vectors[:, :component_count], self.eigenvalues[:component_count])

    def transform(self, planes: np.ndarray) -> np.ndarray:
        """Project (band_count, rows, cols) to float32 (component_count, rows, cols). NaN propagates."""
        components = np.empty((self.vectors.shape[1], *planes.shape[1:]), np.float32)
        spectra, flat_components = planes.reshape(len(planes), -1), components.reshape(len(components), -1)
        for start in range(0, spectra.shape[1], TRANSFORM_BATCH_SIZE):
            batch = slice(start, start + TRANSFORM_BATCH_SIZE)
            flat_components[:, batch] = self.vectors.T @ (spectra[:, batch] - self.mean[:, None])
        return components


class CovarianceAccumulator(NamedTuple):
    """A pixel count, mean and centered sum of products, which can be merged."""

    pixel_count: int
    mean: np.ndarray
    products: np.ndarray

    @staticmethod
    def from_array(planes: np.ndarray) -> CovarianceAccumulator:
        """Accumulate the pixels without NaN of float64 `planes` (band_count, ...), overwriting it."""
        spectra = planes.reshape(len(planes), -1)
        valid_mask = ~np.isnan(spectra.sum(axis=0))
        spectra = spectra if valid_mask.all() else spectra[:, valid_mask]
        mean = spectra.sum(axis=1) / max(spectra.shape[1], 1)
        spectra -= mean[:, None]
        return CovarianceAccumulator(spectra.shape[1], mean, spectra @ spectra.T)

    def merge(self, other: CovarianceAccumulator) -> CovarianceAccumulator:
        pixel_count, delta = self.pixel_count + other.pixel_count, other.mean - self.mean
        fraction = other.pixel_count / max(pixel_count, 1)
        products = self.products + other.products + np.outer(delta, delta) * self.pixel_count * fraction
        return CovarianceAccumulator(pixel_count, self.mean + delta * fraction, products)


def fit_mnf(
    raster: RasterReader, bands: Sequence[BandMetadata], run: Run, max_pixels: int | None = None
) -> MnfTransform:
    """Fit the transform, with noise estimated from the differences to the right and lower neighbors.

    With `max_pixels`, tiles are read in shuffled order until that pixel count is reached.
    """

    def accumulate_tile(tile: Window) -> tuple[CovarianceAccumulator, CovarianceAccumulator]:
        planes = raster.read(Window(tile.row, tile.col, tile.height + 1, tile.width + 1), bands)
        values = planes[:, :-1, :-1].astype(np.float64)
        differences = CovarianceAccumulator.from_array(planes[:, :-1, 1:] - values).merge(
            CovarianceAccumulator.from_array(planes[:, 1:, :-1] - values)
        )
        return CovarianceAccumulator.from_array(values), differences

    tiles = split_into_tiles(raster.grid, TILE_HEIGHT, max(VALUES_PER_TILE // (TILE_HEIGHT * len(bands)), 1))
    signal = noise = CovarianceAccumulator.from_array(np.empty((len(bands), 0)))
    for tile_signal, tile_noise in run.map(accumulate_tile, shuffle_tiles(tiles) if max_pixels else tiles):
        signal, noise = signal.merge(tile_signal), noise.merge(tile_noise)
        if max_pixels and signal.pixel_count >= max_pixels:
            break
    if noise.pixel_count < 2 or not noise.products.any():
        raise HyperVegError(
            tr("The noise of '{layer}' cannot be estimated: no adjacent pixels differ.", layer=raster.name)
        )
    covariance = signal.products / (signal.pixel_count - 1)
    return solve_mnf(signal.mean, covariance, noise.products / (noise.pixel_count - 1) / 2)


def solve_mnf(mean: np.ndarray, covariance: np.ndarray, noise: np.ndarray) -> MnfTransform:
    # Standardize, so that a band with small units is not taken for a noise-free direction.
    noise_std = np.sqrt(np.diag(noise))
    scale = np.divide(1, noise_std, out=np.zeros_like(noise_std), where=noise_std > 0)
    variances, eigenvectors = np.linalg.eigh(noise * np.outer(scale, scale))
    rank_mask = variances > MIN_NOISE_VARIANCE_RATIO * variances[-1]
    whitening = scale[:, None] * eigenvectors[:, rank_mask] / np.sqrt(variances[rank_mask])
    eigenvalues, rotation = np.linalg.eigh(whitening.T @ covariance @ whitening)
    vectors = (whitening @ rotation)[:, ::-1]
    signs = np.sign(vectors[np.abs(vectors).argmax(axis=0), np.arange(vectors.shape[1])])
    return MnfTransform(mean, vectors * signs, eigenvalues[::-1])
