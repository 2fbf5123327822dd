"""The textures of one band as features."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Self, cast

import numpy as np

from ...raster.bands import BandMetadata
from ...raster.grid import PixelIndices, Window
from ...raster.reader import RasterReader
from ...raster.resample import gather_pixels
from ...runtime.run import Run
from ...settings.texture import TextureSettings
from ..source import FeatureSource, FeatureSpec
from .glcm import compute_textures, quantize_values
from .value_range import resolve_value_range


@dataclass(frozen=True)
class TextureSpec(FeatureSpec):
    """GLCM textures of the one band in `band_numbers`. `settings` has both ends of its value range."""

    kind = "texture"
    settings: TextureSettings

    @property
    def feature_count(self) -> int:
        return len(self.settings.list_textures())

    def create_source(self, rasters: Mapping[str, RasterReader], run: Run) -> TextureSource:
        return TextureSource(rasters[self.input_name], self.band_numbers[0], self.settings, run)

    def export_parameters(self) -> dict[str, Any]:
        settings = self.settings
        return {
            "windows": settings.windows,
            "directions": settings.directions,
            "measures": settings.measures,
            "distance": settings.distance,
            "levels": settings.levels,
            "range_min": settings.range_min,
            "range_max": settings.range_max,
            "symmetric": settings.symmetric,
            "average_directions": settings.average_directions,
        }

    @classmethod
    def from_parameters(
        cls, input_name: str, band_numbers: tuple[int, ...], parameters: Mapping[str, Any]
    ) -> Self:
        settings = TextureSettings(
            windows=tuple(parameters["windows"]),
            directions=tuple(parameters["directions"]),
            measures=tuple(parameters["measures"]),
            distance=parameters["distance"],
            levels=parameters["levels"],
            range_min=float(parameters["range_min"]),
            range_max=float(parameters["range_max"]),
            symmetric=parameters["symmetric"],
            average_directions=parameters["average_directions"],
        )
        return cls(input_name, band_numbers, settings)


class TextureSource(FeatureSource):
    scratch_values = 8

    def __init__(self, raster: RasterReader, band_number: int, settings: TextureSettings, run: Run) -> None:
        self.raster = raster
        self.band = raster.get_band(band_number)
        self.settings = resolve_value_range(settings, raster, self.band, run)
        self.textures = self.settings.list_textures()
        self.features = build_texture_bands(self.settings)
        self._run = run

    def read_window(self, window: Window, buffer: np.ndarray) -> np.ndarray:
        """Return all textures as float32 (texture_count, rows, cols), a view of the flat array `buffer`."""
        planes = buffer[: len(self.textures) * window.size].reshape(-1, window.height, window.width)
        levels = self._read_gray_levels(window)
        return compute_textures(
            levels, self.settings, self.textures, planes, raise_if_cancelled=self._run.raise_if_cancelled
        )

    def read_pixels(
        self, pixels: PixelIndices, feature_indices: Sequence[int]
    ) -> tuple[np.ndarray, np.ndarray]:
        window, halo, pixel_count = pixels.get_bounding_window(), self.settings.halo, len(pixels.rows)
        levels = self._read_gray_levels(window)
        valid_mask = levels[pixels.rows - window.row + halo, pixels.cols - window.col + halo] >= 0
        if not feature_indices:
            return np.empty((0, pixel_count), np.float32), valid_mask
        patch_size = 2 * halo + 1
        if pixel_count * patch_size**2 < levels.size:
            # Sparse pixels cost less as a row of their patches than as their bounding window.
            patches = np.lib.stride_tricks.sliding_window_view(levels, (patch_size, patch_size))
            levels = np.hstack(list(patches[pixels.rows - window.row, pixels.cols - window.col]))
            pixels = PixelIndices(np.zeros(pixel_count, np.int64), np.arange(pixel_count) * patch_size)
            window = pixels.get_bounding_window()
        textures = [self.textures[index] for index in feature_indices]
        planes = compute_textures(
            levels, self.settings, textures, raise_if_cancelled=self._run.raise_if_cancelled
        )
        return gather_pixels(planes, window, pixels), valid_mask

    def _read_gray_levels(self, window: Window) -> np.ndarray:
        (values,) = self.raster.read(window.pad(self.settings.halo), [self.band])
        minimum, maximum = cast(float, self.settings.range_min), cast(float, self.settings.range_max)
        return quantize_values(values, minimum, maximum, self.settings.levels)


def build_texture_bands(settings: TextureSettings) -> list[BandMetadata]:
    """Describe each texture band. Its metadata says how it was computed, so that this survives stacking."""
    method = f"levels={settings.levels} distance={settings.distance} symmetric={settings.symmetric}"
    method += f" range={settings.range_min or 0:.6g}..{settings.range_max or 0:.6g}"
    bands = []
    for number, (window, direction, measure) in enumerate(settings.list_textures(), 1):
        name = f"{measure} {window}x{window} " + (
            "all directions" if direction is None else f"{direction} deg"
        )
        direction_name = "average" if direction is None else str(direction)
        metadata = {"window": str(window), "direction": direction_name, "measure": measure, "glcm": method}
        bands.append(BandMetadata(number, name, metadata=metadata))
    return bands
