"""The cube reduced to a few dozen components, which are cheap to interpolate and to classify."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from ..errors import check_range
from ..estimators.batches import map_column_batches, multiply_batch
from ..estimators.validation import get_array, get_integer_array
from ..raster.bands import BandMetadata
from ..raster.grid import PixelIndices, Window
from ..raster.reader import RasterReader
from ..raster.resample import PixelSelection
from ..runtime.run import Run
from .diffusion import diffuse, list_window_pairs
from .source import FeatureSource, FeatureSpec, compute_cube_pixel_size, find_native_grid
from .stencils import Stencils

GUIDE_COMPONENT_COUNT = 5
CONTEXT_STRIDES = (1, 1)  # cube pixels
MIN_LOCAL_SD = 0.03  # in units of `edge_scale`


@dataclass(frozen=True)
class SpectralSpec(FeatureSpec):
    """Principal components, MNF components, and MNF components of the spectrum over its brightness.

    The last are followed by log brightness. The context features are the MNF components after edge-aware
    diffusion, and the log of the first few's local SD.
    """

    kind = "spectral"
    vectors: np.ndarray  # (component_count, band_count)
    offsets: np.ndarray
    component_counts: tuple[int, ...]  # of the three kinds
    min_brightness: float
    edge_scale: float  # the distance in the guide components at which conductance falls to 1 / e

    @property
    def feature_count(self) -> int:
        return sum(map(len, self.list_feature_groups().values()))

    def list_feature_groups(self) -> dict[str, np.ndarray]:
        """Return the indices, within this spec, of each group of features."""
        pca_count, mnf_count, shape_count = self.component_counts
        counts = {"PCA": pca_count, "MNF": mnf_count, "shape": shape_count + 1, "context": mnf_count}
        counts["local SD"] = min(mnf_count, GUIDE_COMPONENT_COUNT)
        stops = np.cumsum(list(counts.values()))
        return dict(zip(counts, np.split(np.arange(stops[-1]), stops[:-1]), strict=True))

    def project(self, spectra: np.ndarray) -> np.ndarray:
        """Convert (band_count, pixel_count) to all features before the context, as float32 rows."""
        vectors, offsets = self.vectors.astype(np.float32), self.offsets.astype(np.float32)[:, None]

        def project_batch(batch: np.ndarray) -> np.ndarray:
            components, brightness = (
                multiply_batch(vectors, batch),
                compute_brightness(batch, self.min_brightness),
            )
            components[sum(self.component_counts[:2]) :] /= brightness
            components -= offsets
            return np.vstack([components, np.log(brightness)])

        return map_column_batches(project_batch, spectra, len(vectors) + 1)

    def create_source(self, rasters: Mapping[str, RasterReader], run: Run) -> SpectralSource:
        return SpectralSource(rasters[self.input_name], self.get_bands(rasters), self)

    def export_parameters(self) -> dict[str, Any]:
        keys = "vectors", "offsets", "component_counts", "min_brightness", "edge_scale"
        return {key: getattr(self, key) for key in keys}

    @classmethod
    def from_parameters(
        cls, input_name: str, band_numbers: tuple[int, ...], parameters: Mapping[str, Any]
    ) -> Self:
        counts = tuple(get_integer_array(parameters, "component_counts", (3,), 0, len(band_numbers)).tolist())
        check_range("component_counts[1]", counts[1], 1, len(band_numbers))
        vectors = get_array(parameters, "vectors", (sum(counts), len(band_numbers)))
        offsets = get_array(parameters, "offsets", (sum(counts),))
        for key in ("min_brightness", "edge_scale"):
            check_range(key, parameters[key], 1e-30, 1e30)
        return cls(
            input_name,
            band_numbers,
            vectors,
            offsets,
            counts,
            parameters["min_brightness"],
            parameters["edge_scale"],
        )


def compute_brightness(spectra: np.ndarray, min_brightness: float) -> np.ndarray:
    """Return the root mean square over the first axis, kept above `min_brightness` for black pixels."""
    return np.sqrt(np.einsum("i...,i...->...", spectra, spectra) / len(spectra) + min_brightness**2)


class SpectralSource(FeatureSource):
    is_interpolated = True

    def __init__(self, raster: RasterReader, bands: list[BandMetadata], spec: SpectralSpec) -> None:
        self.raster, self._bands, self._spec = raster, bands, spec
        self._groups = spec.list_feature_groups()
        native_grid = find_native_grid(raster, bands)
        self._strides = [
            stride * round(compute_cube_pixel_size(native_grid, raster.grid)) for stride in CONTEXT_STRIDES
        ]
        metadata = next(band.metadata for band in bands if band.get_native_grid(raster.grid) == native_grid)
        metadata = {key: value for key, value in metadata.items() if key.startswith("native_")}
        names = [
            f"{name} {index + 1}" for name, indices in self._groups.items() for index in range(len(indices))
        ]
        self.features = [
            BandMetadata(number, name, metadata=metadata) for number, name in enumerate(names, 1)
        ]
        self.scratch_values = 2 * len(bands) + len(names)

    def read_pixels(
        self, pixels: PixelIndices, feature_indices: Sequence[int]
    ) -> tuple[np.ndarray, np.ndarray]:
        needs_context = bool(feature_indices) and feature_indices[-1] >= self._groups["context"][0]
        window = pixels.get_bounding_window().pad(sum(self._strides) if needs_context else 0)
        values = np.empty((len(feature_indices), len(pixels.rows)), np.float32)
        if self.is_empty(window):
            return values, np.zeros(len(pixels.rows), bool)
        planes, selection = self.raster.read(window, self._bands), PixelSelection(window, pixels)
        if not feature_indices:
            return values, ~np.isnan(selection.gather(planes.min(axis=0)))
        planes = self._spec.project(planes.reshape(len(planes), -1)).reshape(-1, window.height, window.width)
        parts = [planes, *(self._compute_context(planes[self._groups["MNF"]]) if needs_context else ())]
        features = [plane for part in parts for plane in part]
        for row, index in zip(values, feature_indices, strict=True):
            selection.gather_into(features[index], row)
        return values, ~np.isnan(selection.gather(planes[-1]))

    def is_empty(self, window: Window) -> bool:
        return self.raster.is_empty(window, self._bands)

    def _compute_context(self, components: np.ndarray) -> tuple[np.ndarray, list[np.ndarray]]:
        guide, nodata_mask = (
            components[:GUIDE_COMPONENT_COUNT] / self._spec.edge_scale,
            np.isnan(components[0]),
        )
        np.copyto(components, 0, where=nodata_mask)
        diffuse(components, guide, list_window_pairs(self._strides))
        np.copyto(components, np.nan, where=nodata_mask)
        stencils, log_sds = Stencils(nodata_mask), []
        for plane in guide.reshape(len(guide), -1):
            variance = (
                stencils.smooth(plane * plane, self._strides) - stencils.smooth(plane, self._strides) ** 2
            )
            log_sds.append(np.log(np.sqrt(np.maximum(variance, 0)) + MIN_LOCAL_SD))
        return components, log_sds
