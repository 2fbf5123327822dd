"""The filter bank of the finer image or of an extra image as features."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from ..estimators.batches import map_column_batches, multiply_batch
from ..estimators.validation import get_array
from ..raster.bands import BandMetadata
from ..raster.grid import PixelIndices
from ..raster.reader import RasterReader
from ..raster.resample import PixelSelection
from ..runtime.run import Run
from .filter_bank import HALO, compute_filter_bank
from .patches import (
    compute_mean_and_covariance,
    compute_principal_axes,
    compute_standardized_axes,
    sample_patches,
)
from .source import FeatureSource, FeatureSpec

MAX_CHANNEL_COUNT = 8
# Values below this fraction of a band's mean are compressed linearly, and larger ones logarithmically.
LINEAR_FRACTION = 0.1
# The brightness at sigma 1.6, which guides the smoothing of a map.
GUIDE_FEATURE_INDEX = 2


@dataclass(frozen=True)
class FilterBankSpec(FeatureSpec):
    """Channels are `vectors @ bands - offsets`.

    The finer image has `log_scales`: each band is first replaced by arcsinh(band * log_scale), and the bank
    includes edges and texture. An extra image has none, gives only tone and local SD, and may have gaps.
    """

    kind = "filter_bank"
    vectors: np.ndarray  # (channel_count, band_count)
    offsets: np.ndarray
    log_scales: np.ndarray | None = None

    @property
    def feature_count(self) -> int:
        return len(self.list_feature_names())

    def list_feature_names(self) -> list[str]:
        channels = np.zeros((len(self.vectors), HALO, HALO), np.float32)
        return [name for name, _ in compute_filter_bank(channels, self.log_scales is not None)]

    def compute_channels(self, planes: np.ndarray) -> np.ndarray:
        """Convert (band_count, rows, cols) to float32 (channel_count, rows, cols)."""
        columns = planes.reshape(len(planes), -1)
        if self.log_scales is not None:
            columns = np.arcsinh(columns * self.log_scales.astype(np.float32)[:, None])
        vectors, offsets = self.vectors.astype(np.float32), self.offsets.astype(np.float32)[:, None]
        channels = map_column_batches(
            lambda batch: multiply_batch(vectors, batch) - offsets, columns, len(vectors)
        )
        channels[:, np.isnan(columns.min(axis=0))] = np.nan
        return channels.reshape(-1, *planes.shape[1:])

    def create_source(self, rasters: Mapping[str, RasterReader], run: Run) -> FilterBankSource:
        return FilterBankSource(rasters[self.input_name], self.get_bands(rasters), self)

    def export_parameters(self) -> dict[str, Any]:
        return {"vectors": self.vectors, "offsets": self.offsets, "log_scales": self.log_scales}

    @classmethod
    def from_parameters(
        cls, input_name: str, band_numbers: tuple[int, ...], parameters: Mapping[str, Any]
    ) -> Self:
        vectors = get_array(parameters, "vectors", (None, len(band_numbers)))
        offsets = get_array(parameters, "offsets", (len(vectors),))
        is_linear = parameters["log_scales"] is None
        log_scales = None if is_linear else get_array(parameters, "log_scales", (len(band_numbers),))
        return cls(input_name, band_numbers, vectors, offsets, log_scales)


def fit_fine_image_spec(
    input_name: str, raster: RasterReader, bands: Sequence[BandMetadata], run: Run
) -> FilterBankSpec:
    """Fit log brightness as the first channel, and the principal components of color as the others."""
    patches = sample_patches(raster, bands, run)
    magnitudes, _ = compute_mean_and_covariance(np.abs(patch) for patch in patches)
    log_scales = 1 / (LINEAR_FRACTION * np.where(magnitudes > 0, magnitudes, 1))
    mean, covariance = compute_mean_and_covariance(
        np.arcsinh(patch * log_scales[:, None, None]) for patch in patches
    )
    centering = np.eye(len(bands)) - 1 / len(bands)
    color_axes = compute_principal_axes(
        centering @ covariance @ centering, MAX_CHANNEL_COUNT - 1, np.trace(covariance)
    )
    vectors = np.vstack([np.full(len(bands), 1 / len(bands)), color_axes.T])
    return FilterBankSpec(
        input_name, tuple(band.number for band in bands), vectors, vectors @ mean, log_scales
    )


def fit_extra_image_spec(
    input_name: str, raster: RasterReader, bands: Sequence[BandMetadata], run: Run
) -> FilterBankSpec:
    """Fit the principal components of the standardized bands as the channels."""
    mean, covariance = compute_mean_and_covariance(sample_patches(raster, bands, run))
    vectors = compute_standardized_axes(covariance, MAX_CHANNEL_COUNT).T
    return FilterBankSpec(input_name, tuple(band.number for band in bands), vectors, vectors @ mean)


class FilterBankSource(FeatureSource):
    is_interpolated = True

    def __init__(self, raster: RasterReader, bands: list[BandMetadata], spec: FilterBankSpec) -> None:
        self.raster, self._bands, self._spec = raster, bands, spec
        names = spec.list_feature_names()
        self.features = [
            BandMetadata(number, f"{spec.input_name} {name}") for number, name in enumerate(names, 1)
        ]
        self.scratch_values = 3 * len(bands) + 48
        self.allows_gaps = spec.log_scales is None

    def read_pixels(
        self, pixels: PixelIndices, feature_indices: Sequence[int]
    ) -> tuple[np.ndarray, np.ndarray]:
        window = pixels.get_bounding_window().pad(HALO if feature_indices else 0)
        planes, selection = self.raster.read(window, self._bands), PixelSelection(window, pixels)
        valid_mask = ~np.isnan(selection.gather(planes.min(axis=0)))
        values = np.empty((len(feature_indices), len(pixels.rows)), np.float32)
        if feature_indices:
            outputs = dict(zip(feature_indices, values, strict=True))
            bank = compute_filter_bank(self._spec.compute_channels(planes), not self.allows_gaps)
            for index, (_, plane) in enumerate(bank):
                if index in outputs:
                    selection.gather_into(plane, outputs[index])
        return values, valid_mask
