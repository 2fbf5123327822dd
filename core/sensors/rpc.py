"""The terrain height for a warp by rational polynomial coefficients (RPCs)."""

from __future__ import annotations

import numpy as np
from osgeo import gdal

from ..errors import HyperVegError
from ..i18n import tr
from ..raster.crs import convert_epsg_to_wkt
from ..raster.gdal_errors import translate_gdal_errors
from ..raster.grid import Window
from ..raster.reader import RasterReader
from .product import ImportContext
from .warp import SwathWarp, locate_lattice


def create_rpc_warp(
    dataset: gdal.Dataset, name: str, context: ImportContext, nominal_pixel_size: float = 0
) -> SwathWarp:
    """Warp on the DEM, or else at the scene's mean height: GDAL's default of 0 m shifts highland scenes."""
    height = float(dataset.GetMetadata("RPC").get("HEIGHT_OFF", "0").split()[0])
    options = ["METHOD=RPC", f"RPC_HEIGHT={height}"]
    dem = context.dem
    if dem is None:
        context.run.info(
            tr("Without DEM, the whole scene is warped at a height of {height:g} m.", height=height)
        )
        return SwathWarp(dataset, name, options, nominal_pixel_size)
    if not dem.grid.crs:
        raise HyperVegError(tr("DEM '{layer}' has no CRS.", layer=dem.name))
    with translate_gdal_errors(tr("The georeference of '{path}' is invalid.", path=name)):
        points = locate_lattice(dataset, options)[4::8, 4::8].reshape(-1, 2)
    coverage = _measure_coverage(dem, points[np.isfinite(points).all(axis=1)])
    if not coverage:
        raise HyperVegError(tr("DEM '{layer}' does not cover '{path}'.", layer=dem.name, path=name))
    if coverage < 1:
        context.run.warn(
            tr(
                "DEM '{layer}' covers about {percent:.0f} % of the scene. The rest is warped at a height of "
                "{height:g} m.",
                layer=dem.name,
                percent=100 * coverage,
                height=height,
            )
        )
    context.is_dem_used = True
    # GDAL adds RPC_HEIGHT to the DEM, so it must not be set.
    options = ["METHOD=RPC", f"RPC_DEM={dem.source.path}", f"RPC_DEM_MISSING_VALUE={height}"]
    if dem.source.crs:
        options.append(f"RPC_DEM_SRS={dem.source.crs}")
    return SwathWarp(dataset, name, options, nominal_pixel_size)


def _measure_coverage(dem: RasterReader, points: np.ndarray) -> float:
    """Return the fraction of the (longitude, latitude) `points` at which `dem` has a value."""
    positions = np.floor(dem.grid.from_world(points, convert_epsg_to_wkt(4326))).astype(int).tolist()
    heights = [dem.read(Window(row, col, 1, 1), dem.bands[:1]).item() for col, row in positions]
    return float(np.isfinite(heights).mean()) if heights else 0.0
