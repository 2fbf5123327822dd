"""Hyperion L1T and L1Gst: one GeoTIFF of scaled radiance for each band."""

from __future__ import annotations

import re
from pathlib import Path

from ..i18n import tr
from ..raster.dataset import read_grid
from .band_table import build_bands, is_in_ranges, join_detectors
from .cubes import RasterCube, check_same_size
from .files import ProductDirectory
from .hyperion_bands import BAND_TABLE, SWIR_BAND_NUMBERS, VNIR_BAND_NUMBERS
from .product import ImportContext, Product, ProductBand, select_nodata

DEFAULT_DIVISORS = {"VNIR": 40, "SWIR": 80}


def read_hyperion(path: Path, context: ImportContext) -> Product:
    directory, scene = ProductDirectory(path), re.split(r"[_.]", path.name)[0]
    level = "L1GST" if "L1GST" in path.name.upper() else "L1T"
    description_path = directory.find_file(rf"{re.escape(scene)}_MTL.*\.txt")
    if description_path is None:
        context.run.warn(tr("The scene description '{name}' is missing.", name=f"{scene}_MTL_{level}.TXT"))
    text = description_path.read_text("latin-1") if description_path else ""
    divisors = DEFAULT_DIVISORS | dict(
        re.findall(r"SCALING_FACTOR_(VNIR|SWIR)\s*=\s*([1-9]\d*(?:\.\d+)?)\s", text)
    )
    cubes = {}
    for number in BAND_TABLE:
        prefix = f"{scene}_B{number:03d}"
        pattern = rf"{re.escape(prefix)}(_L1T|_L1GST)?\.tif"
        cubes[number] = RasterCube(directory.require_file(pattern, f"{prefix}_{level}.TIF"))
    check_same_size(list(cubes.values()))

    def build_band(number: int, detector: str) -> ProductBand:
        center, width = BAND_TABLE[number]
        scale = 1 / float(divisors[detector])
        return build_bands(cubes[number], path, [center], width, scale, is_bad=is_in_ranges(center))[0]

    bands = join_detectors(
        [build_band(number, "VNIR") for number in VNIR_BAND_NUMBERS],
        [build_band(number, "SWIR") for number in SWIR_BAND_NUMBERS],
    )
    first_cube = cubes[VNIR_BAND_NUMBERS[0]]
    grid, nodata = read_grid(first_cube.dataset, first_cube.name, None), select_nodata(first_cube.dtype)
    return Product("Hyperion", "radiance", bands, grid, nodata, directory.used_files, has_zero_fill=True)
