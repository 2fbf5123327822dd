"""AVIRIS-NG and AVIRIS-3: an orthorectified ENVI image, or AVIRIS-3's netCDF reflectance."""

from __future__ import annotations

import re
from dataclasses import replace
from pathlib import Path

import numpy as np

from ..errors import HyperVegError
from ..i18n import tr
from ..raster.grid import Grid
from ..raster.multidim import MultidimFile
from .band_table import build_bands, get_wavelength, is_in_ranges
from .cubes import ArrayCube
from .files import ProductDirectory
from .generic import read_generic
from .product import ImportContext, Product

FLIGHT_LINE = re.compile(r"(ang|AV3)\d{8}t\d{6}(_\d{3}(?=_))?", re.IGNORECASE)
# Reflectance is preferred to radiance when the chosen file is neither.
CUBE_NAME_ENDINGS = (r"(rfl|corr)(_\w+)?_img|RFL_ORT(\.nc)?", r"rdn(_\w+)?_img|RDN_ORT")
ANCILLARY_NAME = re.compile(
    r"_(obs|loc|igm|glt|h2o|unc|atm|state|bandmask)|\.(txt|jpe?g|png|kmz|json|yaml)$", re.I
)
NODATA = -9999


def read_aviris(path: Path, context: ImportContext) -> Product:
    directory, match = ProductDirectory(path), FLIGHT_LINE.match(path.name)
    if match and ANCILLARY_NAME.search(path.name):
        reflectance, radiance = (f"{match[0]}.*({ending})" for ending in CUBE_NAME_ENDINGS)
        path = directory.find_file(reflectance) or directory.require_file(radiance, f"{match[0]}_rfl_*_img")
    if path.suffix.lower() == ".nc":
        return _read_netcdf(path)
    if not path.suffix:
        directory.require_file(re.escape(path.name) + r"\.hdr", f"{path.name}.hdr")
    product = read_generic(str(path), context, default_nodata=NODATA)
    bands = list(product.bands)
    if not all(map(get_wavelength, bands)):
        raise HyperVegError(tr("The header of '{path}' has no wavelengths.", path=path))
    for index, band in enumerate(bands):
        items = {"bbl": f"{not is_in_ranges(get_wavelength(band)):d}", **band.metadata.metadata}
        bands[index] = band._replace(metadata=replace(band.metadata, metadata=items))
    is_radiance = re.search("rdn", path.name, re.I) and not re.search("rfl|corr", path.name, re.I)
    return replace(
        product, sensor="AVIRIS", quantity="radiance" if is_radiance else "reflectance", bands=bands
    )


def _read_netcdf(path: Path) -> Product:
    file, name = MultidimFile(path), "/reflectance/reflectance"
    cube = ArrayCube(file, name, "byx")
    wavelengths, fwhm = file.read_array("/reflectance/wavelength"), file.read_array("/reflectance/fwhm")
    bands = build_bands(cube, path, wavelengths, fwhm, is_bad=is_in_ranges(wavelengths))
    eastings, northings = (
        file.read_array(f"/{axis}" if f"/{axis}" in file else f"/reflectance/{axis}").astype(float)
        for axis in ("easting", "northing")
    )
    width, height = (float(np.diff(centers).mean()) for centers in (eastings, northings))
    transform = (eastings[0] - width / 2, width, 0, northings[0] - height / 2, 0, height)
    crs = file.get_array(name).GetSpatialRef()
    mapping_name = "/transverse_mercator" if "/transverse_mercator" in file else "/projection"
    wkt = crs.ExportToWkt() if crs else str(file.read_attribute(mapping_name, "spatial_ref")[0])
    grid = Grid(tuple(map(float, transform)), cube.shape[1], cube.shape[2], wkt)
    return Product("AVIRIS", "reflectance", bands, grid, NODATA, [path])
