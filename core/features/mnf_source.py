"""MNF components and their local means as features."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from scipy.ndimage import gaussian_filter

from ..errors import check_range
from ..estimators.validation import get_array
from ..raster.bands import BandMetadata
from ..raster.grid import PixelIndices
from ..raster.reader import RasterReader
from ..raster.resample import gather_pixels
from ..runtime.run import Run
from .mnf import MnfTransform
from .source import FeatureSource, FeatureSpec, compute_cube_pixel_size, find_native_grid

TRUNCATE = 2.5  # sigmas
MAX_SIGMA = 16  # cube pixels


@dataclass(frozen=True)
class MnfSpec(FeatureSpec):
    """Every component at each of `sigmas`, in cube pixels. Sigma 0 is the component itself."""

    kind = "mnf"
    mnf: MnfTransform
    sigmas: tuple[float, ...]

    @property
    def feature_count(self) -> int:
        return len(self.mnf.eigenvalues) * len(self.sigmas)

    def create_source(self, rasters: Mapping[str, RasterReader], run: Run) -> MnfSource:
        return MnfSource(rasters[self.input_name], self.get_bands(rasters), self.mnf, self.sigmas)

    def export_parameters(self) -> dict[str, Any]:
        mnf = self.mnf
        return {
            "mean": mnf.mean,
            "vectors": mnf.vectors,
            "eigenvalues": mnf.eigenvalues,
            "sigmas": self.sigmas,
        }

    @classmethod
    def from_parameters(
        cls, input_name: str, band_numbers: tuple[int, ...], parameters: Mapping[str, Any]
    ) -> Self:
        eigenvalues = get_array(parameters, "eigenvalues", (None,))
        mean = get_array(parameters, "mean", (len(band_numbers),))
        vectors = get_array(parameters, "vectors", (len(band_numbers), len(eigenvalues)))
        for sigma in parameters["sigmas"]:
            check_range("sigmas", sigma, 0, MAX_SIGMA)
        return cls(
            input_name, band_numbers, MnfTransform(mean, vectors, eigenvalues), tuple(parameters["sigmas"])
        )


class MnfSource(FeatureSource):
    def __init__(
        self, raster: RasterReader, bands: list[BandMetadata], mnf: MnfTransform, sigmas: Sequence[float]
    ) -> None:
        self.raster, self._bands, self._mnf = raster, bands, mnf
        cube_pixel_size = compute_cube_pixel_size(find_native_grid(raster, bands), raster.grid)
        self._sigmas = [sigma * cube_pixel_size for sigma in sigmas]
        names = [
            f"MNF {component}" + (f" mean (sigma {sigma:g})" if sigma else "")
            for sigma in sigmas
            for component in range(1, len(mnf.eigenvalues) + 1)
        ]
        self.features = [BandMetadata(number, name) for number, name in enumerate(names, 1)]
        self.scratch_values = 3 * len(mnf.eigenvalues)

    def read_pixels(
        self, pixels: PixelIndices, feature_indices: Sequence[int]
    ) -> tuple[np.ndarray, np.ndarray]:
        values = np.empty((len(feature_indices), len(pixels.rows)), np.float32)
        if feature_indices:
            sigma_indices, component_indices = np.divmod(feature_indices, len(self._mnf.eigenvalues))
            halo = math.ceil(TRUNCATE * max(self._sigmas[index] for index in sigma_indices))
            window = pixels.get_bounding_window().pad(halo)
            planes = self._mnf.transform(self.raster.read(window, self._bands))
            for index in np.unique(sigma_indices):
                selection = sigma_indices == index
                means = compute_local_means(planes[component_indices[selection]], self._sigmas[index])
                values[selection] = gather_pixels(means, window, pixels)
        # The band source of the same raster supplies the valid mask.
        return values, np.ones(len(pixels.rows), bool)


def compute_local_means(planes: np.ndarray, sigma: float) -> np.ndarray:
    """Return Gaussian means of (plane_count, rows, cols) over the valid pixels. `sigma` is in pixels."""
    if not sigma:
        return planes
    valid_mask = ~np.isnan(planes[:1])
    sums = np.concatenate([np.where(valid_mask, planes, np.float32(0)), valid_mask.astype(np.float32)])
    sums = gaussian_filter(sums, (0, sigma, sigma), mode="constant", truncate=TRUNCATE)
    with np.errstate(invalid="ignore"):
        return sums[:-1] / sums[-1]
