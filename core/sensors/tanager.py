"""Tanager: an HDF-EOS5 grid (ortho products) or swath (basic products) of reflectance or radiance."""

from __future__ import annotations

import re
from functools import partial
from pathlib import Path

import numpy as np

from ..raster.crs import convert_epsg_to_wkt
from ..raster.grid import Grid
from ..raster.multidim import MultidimFile
from ..runtime.run import Run
from .band_table import build_bands, is_in_ranges
from .cubes import ArrayCube
from .files import translate_parse_errors
from .masks import read_flags, warn_missing_mask
from .product import ImportContext, Product
from .warp import SwathWarp

GRID_GROUP, SWATH_GROUP = "/HDFEOS/GRIDS/HYP", "/HDFEOS/SWATHS/HYP"
MASK_NAMES = ("beta_cloud_mask", "beta_cirrus_mask")


def read_tanager(path: Path, context: ImportContext) -> Product:
    file = MultidimFile(path)
    group = f"{GRID_GROUP if GRID_GROUP in file else SWATH_GROUP}/Data Fields"
    is_radiance = f"{group}/toa_radiance" in file and f"{group}/surface_reflectance" not in file
    name = f"{group}/toa_radiance" if is_radiance else f"{group}/surface_reflectance"
    cube = ArrayCube(file, name, "byx")
    wavelengths, flags = (
        file.read_attribute(name, "wavelengths"),
        file.find_attribute(name, "good_wavelengths"),
    )
    is_bad = is_in_ranges(wavelengths) if flags is None else flags == 0
    bands = build_bands(cube, path, wavelengths, file.find_attribute(name, "fwhm"), is_bad=is_bad)
    warp = None
    if GRID_GROUP not in file:
        longitudes = file.read_array(f"{SWATH_GROUP}/Geolocation Fields/Longitude")
        latitudes = file.read_array(f"{SWATH_GROUP}/Geolocation Fields/Latitude")
        warp = SwathWarp.from_coordinates(longitudes, latitudes, cube, nominal_pixel_size=30)
    return Product(
        sensor="Tanager",
        quantity="radiance" if is_radiance else "reflectance",
        bands=bands,
        grid=warp.grid if warp else _read_grid(file, cube),
        nodata=-9999,
        files=[path],
        warp=warp,
        read_cloud_mask=partial(_read_cloud_mask, file, group, cube, warp, context.run),
    )


def _read_grid(file: MultidimFile, cube: ArrayCube) -> Grid:
    """Parse the outer corners from the HDF-EOS structure text, which older GDAL versions ignore."""
    text = file.read_strings("/HDFEOS INFORMATION/StructMetadata.0")[0]
    codes = file.find_attribute(GRID_GROUP, "epsg_code")
    with translate_parse_errors(file.path):
        west, north = map(float, re.findall(r"UpperLeftPointMtrs=\((.+?),(.+?)\)", text)[0])
        east, south = map(float, re.findall(r"LowerRightMtrs=\((.+?),(.+?)\)", text)[0])
        if codes is None:
            zone = int(re.findall(r"ZoneCode=(-?\d+)", text)[0])
            codes = np.array([32600 + zone if zone > 0 else 32700 - zone])
        crs = convert_epsg_to_wkt(int(codes[0]))
    _, height, width = cube.shape
    return Grid((west, (east - west) / width, 0, north, 0, (south - north) / height), height, width, crs)


def _read_cloud_mask(
    file: MultidimFile, group: str, cube: ArrayCube, warp: SwathWarp | None, run: Run
) -> np.ndarray | None:
    names = [f"{group}/{name}" for name in MASK_NAMES if f"{group}/{name}" in file]
    if not names:
        warn_missing_mask(MASK_NAMES[0], run)
        return None
    mask = np.any([read_flags(ArrayCube(file, name, "yx"), cube) == 1 for name in names], axis=0)
    return warp.warp_mask(mask) if warp else mask
