"""The bands of a raster as features."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from ..raster.bands import BandMetadata
from ..raster.grid import PixelIndices, Window
from ..raster.reader import RasterReader
from ..raster.resample import gather_pixels
from ..runtime.run import Run
from .source import FeatureSource, FeatureSpec


@dataclass(frozen=True)
class BandSpec(FeatureSpec):
    kind = "bands"

    @property
    def feature_count(self) -> int:
        return len(self.band_numbers)

    def create_source(self, rasters: Mapping[str, RasterReader], run: Run) -> BandSource:
        return BandSource(rasters[self.input_name], self.get_bands(rasters))


class BandSource(FeatureSource):
    """A pixel is valid only if all of `bands` have data there, whichever are requested."""

    def __init__(self, raster: RasterReader, bands: list[BandMetadata]) -> None:
        self.raster = raster
        self.features = bands
        self.scratch_values = 2 * len(bands)

    def is_empty(self, window: Window) -> bool:
        return self.raster.is_empty(window, self.features)

    def read_pixels(
        self, pixels: PixelIndices, feature_indices: Sequence[int]
    ) -> tuple[np.ndarray, np.ndarray]:
        window = pixels.get_bounding_window()
        if self.is_empty(window):
            shape = len(feature_indices), len(pixels.rows)
            return np.full(shape, np.nan, np.float32), np.zeros(len(pixels.rows), bool)
        planes = self.raster.read(window, self.features)
        (nodata_mask,) = gather_pixels(np.isnan(planes.min(axis=0, keepdims=True)), window, pixels)
        if len(feature_indices) < len(planes):
            planes = planes[list(feature_indices)]
        return gather_pixels(planes, window, pixels), ~nodata_mask
