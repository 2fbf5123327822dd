"""Any other raster: warped if it has RPCs, geolocation arrays or control points, and otherwise as it is."""

from __future__ import annotations

import re
from functools import partial
from pathlib import Path

import numpy as np
from osgeo import gdal, gdal_array

from ..errors import HyperVegError
from ..i18n import tr
from ..raster.bands import read_band_metadata
from ..raster.dataset import read_grid
from ..raster.envi_header import resolve_data_file
from ..raster.gdal_errors import translate_gdal_errors
from ..raster.multidim import format_read_error
from ..raster.products import get_product_path
from ..settings.inputs import RasterSource
from .band_table import get_wavelength
from .cubes import RasterCube
from .files import TIFF_SUFFIX, ProductDirectory
from .mosaic import inherit_band_table
from .product import ImportContext, Product, ProductBand, select_nodata
from .rpc import create_rpc_warp
from .warp import SwathWarp

SIDECAR_SUFFIXES = {".rpb", ".rpc", ".xml"}


def read_generic(name: str, context: ImportContext, default_nodata: float | None = None) -> Product:
    """Read a raster with its own band metadata. ZY-1's NAME-MUX and NAME-PAN are one product."""
    path = get_product_path(name).absolute()
    directory, read_pan = ProductDirectory(path), None
    if path.suffix.lower() in SIDECAR_SUFFIXES:
        name = str(directory.require_file(re.escape(path.stem) + TIFF_SUFFIX, f"{path.stem}.tiff"))
    if path.stem.upper().endswith("-MUX") and (
        pan_path := directory.find_file(re.escape(path.stem[:-3]) + "PAN" + TIFF_SUFFIX)
    ):
        read_pan = partial(read_generic, str(pan_path), context)
    cube = RasterCube(resolve_data_file(name))
    dataset = cube.dataset
    bands = read_band_metadata(dataset, RasterSource(cube.name, path.name))
    bands = inherit_band_table(dataset, [band for band in bands if not band.is_alpha])
    files = [*directory.used_files, *map(Path, dataset.GetFileList() or [])]
    gdal_bands = [dataset.GetRasterBand(band.number) for band in bands]
    nodata = gdal_bands[0].GetNoDataValue()
    has_mask = len({str(band.GetNoDataValue()) for band in gdal_bands}) > 1 or any(
        band.GetMaskFlags() not in (gdal.GMF_ALL_VALID, gdal.GMF_NODATA) for band in gdal_bands
    )
    warp = _create_warp(dataset, cube.name, context)
    # Every 8-bit value is a common measurement, so none can serve as nodata.
    dtype = (
        np.promote_types(cube.dtype, np.uint16) if cube.dtype == np.uint8 and nodata is None else cube.dtype
    )
    if nodata is None or has_mask:
        nodata = default_nodata or select_nodata(dtype)
    if warp or has_mask or dtype != cube.dtype:
        options = {"format": "VRT", "dstNodata": nodata, "outputType": gdal_array.flip_code(dtype.type)}
        with translate_gdal_errors(format_read_error(name)):
            view = warp.warp_dataset(dataset, **options) if warp else gdal.Warp("", dataset, **options)
        cube = RasterCube(cube.name, view)
    product_bands = [ProductBand(cube, band.number - 1, band) for band in bands]
    if all(map(get_wavelength, product_bands)):
        product_bands.sort(key=get_wavelength)
    grid = read_grid(cube.dataset, cube.name, None)
    return Product("", "unknown", product_bands, grid, nodata, files, read_pan=read_pan)


def _create_warp(dataset: gdal.Dataset, name: str, context: ImportContext) -> SwathWarp | None:
    """Return None for a raster on a map grid. One that also has RPCs is warped only if there is a DEM."""
    has_transform = dataset.GetGeoTransform() != (0, 1, 0, 0, 0, 1)
    is_gridded = has_transform and bool(dataset.GetProjection())
    if dataset.GetMetadata("RPC") and (context.dem or not is_gridded):
        return create_rpc_warp(dataset, name, context)
    if is_gridded:
        return None
    if dataset.GetMetadata("GEOLOCATION"):
        return SwathWarp(dataset, name, ["METHOD=GEOLOC_ARRAY"])
    if dataset.GetGCPProjection():
        return SwathWarp(dataset, name, ["METHOD=GCP_POLYNOMIAL"])
    if has_transform:
        return None
    raise HyperVegError(
        tr(
            "'{path}' has no georeference: no map grid, RPC file (.rpb), geolocation arrays or GCPs.",
            path=name,
        )
    )
