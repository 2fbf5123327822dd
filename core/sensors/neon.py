"""NEON AOP reflectance: a flight line or a mosaic tile in one HDF5 file."""

from __future__ import annotations

from functools import partial
from pathlib import Path

import numpy as np

from ..raster.crs import convert_epsg_to_wkt
from ..raster.grid import Grid
from ..raster.multidim import MultidimFile
from ..runtime.run import Run
from .band_table import WATER_VAPOR_RANGES, build_bands, is_in_ranges
from .cubes import ArrayCube
from .files import translate_parse_errors
from .masks import read_flags, warn_missing_mask
from .product import ImportContext, Product

MASK_NAMES = ("Haze_Cloud_Water_Map", "Haze_Water_Cloud_Map")
# ATCOR's classes for cloud and for medium or thick cirrus. Its shadow classes include those of tree crowns.
MASKED_CLASSES = (3, 4, 9, 10, 15, 16, 18, 19)


def read_neon(path: Path, context: ImportContext) -> Product:
    file = MultidimFile(path)
    group = next(f"/{site}/Reflectance" for site in file.list_groups() if f"/{site}/Reflectance" in file)
    array_name, fwhm_name = f"{group}/Reflectance_Data", f"{group}/Metadata/Spectral_Data/FWHM"
    cube = ArrayCube(file, array_name, "yxb")
    wavelengths = file.read_array(f"{group}/Metadata/Spectral_Data/Wavelength")
    fwhm = file.read_array(fwhm_name) if fwhm_name in file else None
    windows = (file.find_attribute(group, f"Band_Window_{number}_Nanometers") for number in (1, 2))
    with translate_parse_errors(path):
        ranges = [window.astype(float).tolist() for window in windows if window is not None]
        is_bad = is_in_ranges(wavelengths, ranges or WATER_VAPOR_RANGES)
        divisor, nodata = (
            float(file.read_attribute(array_name, key)[0]) for key in ("Scale_Factor", "Data_Ignore_Value")
        )
        grid = _read_grid(file, f"{group}/Metadata/Coordinate_System", cube)
    bands = build_bands(cube, path, wavelengths, fwhm, scale=1 / divisor, is_bad=is_bad)
    read_cloud_mask = partial(
        _read_cloud_mask, file, f"{group}/Metadata/Ancillary_Imagery", cube, context.run
    )
    return Product("NEON", "reflectance", bands, grid, nodata, [path], read_cloud_mask=read_cloud_mask)


def _read_grid(file: MultidimFile, group: str, cube: ArrayCube) -> Grid:
    """Parse ENVI's map info: projection, reference pixel (from 1), position, pixel size, ..., rotation."""
    fields = file.read_strings(f"{group}/Map_Info")[0].split(",")
    col, row, easting, northing, width, height = map(float, fields[1:7])
    if len(fields) > 11 and float(fields[11].split("=")[-1]):
        raise ValueError(f"Map_Info: rotation={fields[11].strip()}")
    transform = (easting - (col - 1) * width, width, 0, northing + (row - 1) * height, 0, -height)
    code = int(file.read_strings(f"{group}/EPSG Code")[0])
    return Grid(transform, cube.shape[1], cube.shape[2], convert_epsg_to_wkt(code))


def _read_cloud_mask(file: MultidimFile, group: str, cube: ArrayCube, run: Run) -> np.ndarray | None:
    for name in MASK_NAMES:
        if f"{group}/{name}" in file:
            return np.isin(read_flags(ArrayCube(file, f"{group}/{name}", "yx"), cube), MASKED_CLASSES)
    warn_missing_mask(MASK_NAMES[0], run)
    return None
