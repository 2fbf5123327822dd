"""The two interfaces that each kind of feature implements."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Protocol, Self

import numpy as np

from ..raster.bands import BandMetadata
from ..raster.common_grid import select_grid_by_resolution
from ..raster.grid import Grid, PixelIndices, Window
from ..raster.reader import RasterReader
from ..runtime.run import Run


class FeatureSource(Protocol):
    """Computes features from one raster, on that raster's grid."""

    raster: RasterReader
    features: list[BandMetadata]
    scratch_values: int  # float32 values of working memory for each pixel
    is_interpolated: bool = False  # on a finer grid; otherwise its pixels are repeated
    allows_gaps: bool = False  # whether its nodata is NaN in the features of a valid pixel

    def read_pixels(
        self, pixels: PixelIndices, feature_indices: Sequence[int]
    ) -> tuple[np.ndarray, np.ndarray]:
        """Return float32 values of shape (len(feature_indices), pixel_count), and a valid mask."""

    def is_empty(self, window: Window) -> bool:
        """Return True if a cheap test shows that `window` has no valid pixel."""
        return False


@dataclass(frozen=True)
class FeatureSpec:
    """The fitted description of some features, from which they can be computed on any scene."""

    kind: ClassVar[str]  # its key in the registry and in the model file
    input_name: str  # a key into the named rasters
    band_numbers: tuple[int, ...]  # of that raster, from 1

    @property
    def feature_count(self) -> int:
        raise NotImplementedError

    def create_source(self, rasters: Mapping[str, RasterReader], run: Run) -> FeatureSource:
        raise NotImplementedError

    def export_parameters(self) -> dict[str, Any]:
        """Return the fields that the subclass adds, as JSON values or arrays."""
        return {}

    @classmethod
    def from_parameters(
        cls, input_name: str, band_numbers: tuple[int, ...], parameters: Mapping[str, Any]
    ) -> Self:
        """Restore and validate the result of `export_parameters`."""
        return cls(input_name, band_numbers)

    def get_bands(self, rasters: Mapping[str, RasterReader]) -> list[BandMetadata]:
        return [rasters[self.input_name].get_band(number) for number in self.band_numbers]


def find_native_grid(raster: RasterReader, bands: Iterable[BandMetadata]) -> Grid:
    """Return the coarsest grid that any of `bands` was on before it was stacked into `raster`."""
    bands_by_grid = {band.metadata.get("native_grid"): band for band in bands}
    grids = [band.get_native_grid(raster.grid) for band in bands_by_grid.values()]
    return select_grid_by_resolution(grids, finest=False)


def compute_cube_pixel_size(cube_grid: Grid, grid: Grid) -> float:
    """Return the side of a cube pixel in pixels of `grid`, at least 1: the unit of every spatial scale."""
    return max(round(cube_grid.compute_pixel_size_ratio(grid), 3), 1)
