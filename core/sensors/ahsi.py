"""AHSI level 1 from ZY-1 02D, ZY-1 02E and GF-5: two cubes of counts, with RPCs and text band tables."""

from __future__ import annotations

import re
from functools import partial
from pathlib import Path

import numpy as np
from osgeo import gdal

from ..errors import HyperVegError
from ..i18n import tr
from ..raster.crs import convert_epsg_to_wkt
from ..raster.gdal_errors import translate_gdal_errors
from ..raster.grid import Grid
from ..raster.multidim import format_read_error
from ..runtime.run import Run
from .band_table import build_bands, check_band_count, is_in_ranges, join_detectors
from .cubes import RasterCube, check_same_size
from .files import TIFF_SUFFIX, ProductDirectory, translate_parse_errors
from .masks import warn_missing_mask
from .product import ImportContext, Product, ProductBand
from .rpc import create_rpc_warp

# In nm. 02D sets the gain to 0 for exactly these bands; 02E and GF-5 do not flag them.
OPAQUE_RANGES = ((1350, 1420), (1820, 1925))
SCENE_TAGS = {"StartTime": "acquisition_time", "SolarZenith": "sun_zenith", "SolarAzimuth": "sun_azimuth"}


def read_ahsi(path: Path, context: ImportContext) -> Product:
    directory, run = ProductDirectory(path), context.run
    stem = _find_stem(path, directory)
    vnir, swir = (
        RasterCube(directory.require_file(re.escape(f"{stem}_{part}") + TIFF_SUFFIX, f"{stem}_{part}.tiff"))
        for part in ("VN", "SW")
    )
    check_same_size([vnir, swir])
    # The first GF-5 satellite's products may come without gains.
    is_calibrated = not stem.upper().startswith("GF5") or any(
        directory.find_file(_build_table_pattern(stem, detector, "RadCal")) for detector in ("VNIR", "SWIR")
    )
    if not is_calibrated:
        run.warn(tr("'{name}' has no RadCal.raw tables, so its values stay counts.", name=stem))
    bands = join_detectors(
        _read_bands(vnir, directory, stem, "VNIR", is_calibrated),
        _read_bands(swir, directory, stem, "SWIR", is_calibrated),
    )
    rpc_cube = next((cube for cube in (vnir, swir) if cube.dataset.GetMetadata("RPC")), None)
    if rpc_cube is None:
        rpb_path = directory.require_file(re.escape(stem) + r"_(VN|SW)\.rpb", f"{stem}_VN.rpb")
        raise HyperVegError(format_read_error(rpb_path))
    warp = create_rpc_warp(rpc_cube.dataset, rpc_cube.name, context, nominal_pixel_size=30)
    cloud_path = directory.find_file(re.escape(stem) + r".*_Cloud\.shp")
    return Product(
        sensor="AHSI",
        quantity="radiance" if is_calibrated else "counts",
        bands=bands,
        grid=warp.grid,
        nodata=0,
        files=directory.used_files,
        warp=warp,
        read_cloud_mask=partial(_rasterize_clouds, cloud_path, stem, warp.grid, run),
        metadata=_read_description(directory, stem, run),
    )


def _find_stem(path: Path, directory: ProductDirectory) -> str:
    """Return the scene's name. A band table's name lacks it, and selects the satellite's only scene."""
    matches = (re.fullmatch(f"(.+)_(VN|SW){TIFF_SUFFIX}", name, re.IGNORECASE) for name in directory.names)
    stems = {match[1] for match in matches if match}
    if own_stems := [stem for stem in stems if path.name.lower().startswith(stem.lower())]:
        return max(own_stems, key=len)
    stems = {stem for stem in stems if stem.lower().split("_")[0] == path.name.lower().split("_")[0]}
    if path.suffix.lower() != ".raw" or not stems:
        return re.sub("_(VN|SW|Cloud|Check)$", "", path.stem, flags=re.IGNORECASE)
    if len(stems) > 1:
        raise HyperVegError(
            tr(
                "'{path}' may belong to any of {names}. Choose a file of one scene.",
                path=path,
                names=", ".join(sorted(stems)),
            )
        )
    return stems.pop()


def _build_table_pattern(stem: str, detector: str, kind: str) -> str:
    """Match only this satellite's tables: 02D and 02E have equal band counts but different bands."""
    prefix = f"({re.escape(stem)}|{re.escape(stem.split('_')[0])}_AHSI)"
    return rf"{prefix}_({detector}_{kind}|{kind}_{detector})\.raw"


def _read_bands(
    cube: RasterCube, directory: ProductDirectory, stem: str, detector: str, is_calibrated: bool
) -> list[ProductBand]:
    def read_table(kind: str) -> tuple[Path, np.ndarray]:
        """Return the path and the values of shape (2, band_count). A missing second column is 0."""
        name = f"{stem.split('_')[0]}_AHSI_{detector}_{kind}.raw"
        path = directory.require_file(_build_table_pattern(stem, detector, kind), name)
        with translate_parse_errors(path):
            lines = path.read_text("utf-8-sig").replace(",", " ").splitlines()
            table = np.array([line.split() for line in lines if line.strip()], float)
        check_band_count(cube, len(table), path)
        return path, np.pad(table, ((0, 0), (0, 1))).T[:2]

    table_path, (wavelengths, fwhm) = read_table("Spectralresponse")
    gains, offsets = read_table("RadCal")[1] if is_calibrated else (1.0, 0.0)
    is_bad = is_in_ranges(wavelengths, OPAQUE_RANGES) | (gains == 0)
    return build_bands(cube, table_path, wavelengths, fwhm, gains, offsets, is_bad)


def _read_description(directory: ProductDirectory, stem: str, run: Run) -> dict[str, str]:
    path = directory.find_file(re.escape(stem) + r"\.xml")
    if path is None:
        run.warn(tr("The scene description '{name}' is missing.", name=f"{stem}.xml"))
        return {}
    # The tags are ASCII, and Python's XML parser rejects files that declare GBK.
    items = dict(re.findall(r"<(\w+)>([^<]+)</", path.read_text("latin-1")))
    return {key: items[tag].strip() for tag, key in SCENE_TAGS.items() if tag in items}


def _rasterize_clouds(path: Path | None, stem: str, grid: Grid, run: Run) -> np.ndarray | None:
    if path is None:
        warn_missing_mask(f"{stem}_Cloud.shp", run)
        return None
    target = gdal.GetDriverByName("MEM").Create("", grid.width, grid.height)
    target.SetGeoTransform(grid.transform)
    target.SetProjection(grid.crs)
    with translate_gdal_errors(format_read_error(path)):
        clouds = gdal.OpenEx(str(path), gdal.OF_VECTOR | gdal.OF_VERBOSE_ERROR)
        if clouds:
            crs = clouds.GetLayer(0).GetSpatialRef()
            source_crs = crs.ExportToWkt() if crs else convert_epsg_to_wkt(4326)
            clouds = gdal.VectorTranslate("", clouds, format="Memory", srcSRS=source_crs, dstSRS=grid.crs)
        if clouds:
            gdal.RasterizeLayer(target, [1], clouds.GetLayer(0), burn_values=[1])
    return target.ReadAsArray() > 0
