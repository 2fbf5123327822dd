"""What a model records of each input raster."""

from __future__ import annotations

import math
import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import PurePath
from typing import Any, Self

from ..errors import check_range
from ..estimators.validation import get_array, get_integer_array
from ..raster.band_statistics import BandStatistics
from ..raster.bands import BandMetadata
from ..raster.crs import get_meters_per_unit
from ..raster.grid import Grid
from ..raster.reader import RasterReader
from ..raster.wavelengths import parse_number


@dataclass(frozen=True)
class RasterSignature:
    band_numbers: tuple[int, ...]  # of the bands in use
    pixel_size: float  # meters, or the grid's own units without a CRS
    magnitude: float  # the median band's mean absolute value
    wavelengths: tuple[float | None, ...]  # nm, for every band in the file
    textures: tuple[str, ...]  # for every band in the file: how it was computed, if it is a texture
    layer_name: str = ""  # without its directory and extension; format 1 has none
    fwhms: tuple[float | None, ...] = ()  # nm, for every band in the file; format 1 has none

    @classmethod
    def from_raster(cls, raster: RasterReader, statistics: BandStatistics) -> Self:
        return cls(
            tuple(band.number for band in statistics.bands),
            compute_pixel_size(raster.grid),
            statistics.magnitude,
            tuple(band.wavelength for band in raster.bands),
            tuple(map(describe_texture, raster.bands)),
            get_layer_stem(raster.name),
            tuple(map(get_fwhm, raster.bands)),
        )

    def to_dict(self) -> dict[str, Any]:
        return {
            "band_numbers": self.band_numbers,
            "pixel_size": self.pixel_size,
            "magnitude": self.magnitude,
            "wavelengths": self.wavelengths,
            "textures": self.textures,
            "fwhms": self.fwhms,
        } | ({"layer_name": self.layer_name} if self.layer_name else {})

    @classmethod
    def from_dict(cls, item: Mapping[str, Any]) -> Self:
        """Restore and validate the result of `to_dict`."""
        wavelengths = tuple(None if value is None else float(value) for value in item["wavelengths"])
        band_numbers = get_integer_array(item, "band_numbers", (None,), 1, len(wavelengths))
        textures = get_array(item, "textures", (len(wavelengths),))
        fwhms = tuple(None if value is None else float(value) for value in item.get("fwhms", ()))
        check_range("len(fwhms)", len(fwhms or wavelengths), len(wavelengths), len(wavelengths))
        for key in ("pixel_size", "magnitude"):
            check_range(key, item[key], 0, math.inf)
        return cls(
            tuple(band_numbers.tolist()),
            item["pixel_size"],
            item["magnitude"],
            wavelengths,
            tuple(textures.tolist()),
            str(item.get("layer_name", "")),
            fwhms,
        )


def get_layer_stem(layer_name: str) -> str:
    """Return the name that a file has in common with its QGIS layer."""
    return re.sub(r"\.[A-Za-z]\w{1,3}$", "", PurePath(layer_name).name)


def compute_pixel_size(grid: Grid) -> float:
    """Return the side of a pixel in meters, or in the grid's own units without a CRS."""
    meters_per_unit = get_meters_per_unit(grid.crs)
    return math.sqrt(grid.pixel_area) * (1 if math.isnan(meters_per_unit) else meters_per_unit)


def describe_texture(band: BandMetadata) -> str:
    return f"{band.name} {band.metadata.get('glcm', '')}" if band.texture else ""


def get_fwhm(band: BandMetadata) -> float | None:
    return parse_number(band.metadata.get("fwhm"))
