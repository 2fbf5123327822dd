"""PRISMA L2D: VNIR, SWIR and pan arrays in one HDF5 file, described by its root attributes."""

from __future__ import annotations

from dataclasses import replace
from functools import partial
from pathlib import Path

from ..raster.bands import BandMetadata
from ..raster.crs import convert_epsg_to_wkt
from ..raster.grid import Grid
from ..raster.multidim import MultidimFile
from .band_table import build_bands, is_in_ranges, join_detectors
from .cubes import ArrayCube, check_same_size
from .files import build_level_error
from .product import ImportContext, Product, ProductBand, select_nodata

CUBE_GROUP = "/HDFEOS/SWATHS/PRS_L2D_HCO/Data Fields"
PAN_ARRAY = "/HDFEOS/SWATHS/PRS_L2D_PCO/Data Fields/Cube"
MAX_COUNT = 65535


def read_prisma(path: Path, context: ImportContext) -> Product:
    file = MultidimFile(path)
    if CUBE_GROUP not in file:
        raise build_level_error(path, "PRISMA", "L2D")
    vnir_bands, swir_bands = _read_bands(file, "Vnir"), _read_bands(file, "Swir")
    check_same_size([vnir_bands[0].cube, swir_bands[0].cube])
    product = _build_product(file, join_detectors(vnir_bands, swir_bands), pixel_size=30)
    return replace(product, read_pan=partial(_read_pan, file)) if PAN_ARRAY in file else product


def _read_bands(file: MultidimFile, detector: str) -> list[ProductBand]:
    cube = ArrayCube(file, f"{CUBE_GROUP}/{detector.upper()}_Cube", "ybx")
    wavelengths, fwhm = (file.read_attribute("/", f"List_{kind}_{detector}") for kind in ("Cw", "Fwhm"))
    return build_bands(
        cube, file.path, wavelengths, fwhm, *_read_scaling(file, detector), is_in_ranges(wavelengths)
    )


def _read_pan(file: MultidimFile) -> Product:
    scale, offset = _read_scaling(file, "Pan")
    metadata = BandMetadata(number=1, name="pan", scale=scale, offset=offset)
    return _build_product(file, [ProductBand(ArrayCube(file, PAN_ARRAY, "yx"), 0, metadata)], pixel_size=5)


def _read_scaling(file: MultidimFile, detector: str) -> tuple[float, float]:
    """Return the scale and the offset from counts to reflectance."""
    low, high = (float(file.read_attribute("/", f"L2Scale{detector}{end}")[0]) for end in ("Min", "Max"))
    return (high - low) / MAX_COUNT, low


def _build_product(file: MultidimFile, bands: list[ProductBand], pixel_size: float) -> Product:
    keys = ("Product_ULcorner_easting", "Product_ULcorner_northing", "Epsg_Code")
    easting, northing, code = (float(file.read_attribute("/", key)[0]) for key in keys)
    # The corner is the center of the first pixel.
    transform = (easting - pixel_size / 2, pixel_size, 0, northing + pixel_size / 2, 0, -pixel_size)
    cube = bands[0].cube
    grid = Grid(transform, cube.shape[1], cube.shape[2], convert_epsg_to_wkt(int(code)))
    return Product(
        "PRISMA", "reflectance", bands, grid, select_nodata(cube.dtype), [file.path], has_zero_fill=True
    )
