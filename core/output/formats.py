"""Raster formats other than GeoTIFF, chosen by extension."""

from __future__ import annotations

import tempfile
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from osgeo import gdal, gdal_array

from ..errors import HyperVegError
from ..i18n import tr
from ..raster.bands import TRAINING_RECORD_KEY
from ..raster.gdal_errors import translate_gdal_errors
from ..raster.grid import Grid
from ..runtime.run import Run
from .verification import verify_appendable, verify_copy

# Several drivers claim these extensions, or none does.
PREFERRED_DRIVERS = {"tif": "GTiff", "tiff": "GTiff", "img": "HFA", "nc": "netCDF", "gpkg": "GPKG"}
PREFERRED_DRIVERS.update(dict.fromkeys(("dat", "bsq", "bil", "bip", "envi"), "ENVI"))
# A copy would overwrite a whole container, or point at a file that is then deleted.
CONTAINER_DRIVERS = {"GPKG"}


def find_driver(output_path: Path) -> gdal.Driver:
    """Return the GDAL driver for the extension of `output_path`, or raise if it cannot be written safely."""
    extension = output_path.suffix[1:].lower()
    drivers = (
        [gdal.GetDriverByName(PREFERRED_DRIVERS[extension])]
        if extension in PREFERRED_DRIVERS
        else [
            driver
            for driver in map(gdal.GetDriver, range(gdal.GetDriverCount()))
            if extension in (driver.GetMetadataItem("DMD_EXTENSIONS") or "").split()
            and driver.GetMetadataItem("DCAP_RASTER")
            and (driver.GetMetadataItem("DCAP_CREATECOPY") or driver.GetMetadataItem("DCAP_CREATE"))
        ]
    )
    if not drivers or not drivers[0] or drivers[0].ShortName == "VRT":
        raise HyperVegError(
            tr("'{path}' is not a raster format that can be written. Use .tif.", path=output_path)
        )
    if drivers[0].ShortName in CONTAINER_DRIVERS and output_path.exists():
        raise HyperVegError(
            tr(
                "'{path}' exists and may hold other layers, which would be lost. Choose a new file.",
                path=output_path,
            )
        )
    return drivers[0]


def check_format_roundtrip(
    output_path: Path, grid: Grid, dtype: np.dtype, band_count: int, nodata: float, options: Sequence[str]
) -> list[str]:
    """Write and read a small raster to reject a lossy format. Return the names of the files created."""
    values = (np.random.RandomState(0).random_sample((band_count, 8, 8)) * 100).astype(dtype)
    error_message = tr("The format of '{path}' cannot hold this raster. Use .tif.", path=output_path)
    with tempfile.TemporaryDirectory() as directory, translate_gdal_errors(error_message):
        probe = gdal.GetDriverByName("MEM").CreateCopy("", gdal_array.OpenArray(values))
        probe.SetGeoTransform(grid.transform)
        probe.SetProjection(grid.crs)
        for number in range(1, band_count + 1):
            probe.GetRasterBand(number).SetNoDataValue(nodata)
        path = str(Path(directory, output_path.name))
        driver, options = find_driver(output_path), _build_creation_options(output_path, options)
        copy = driver.CreateCopy(path, probe, options=options) and gdal.Open(path)
        is_lossless = bool(copy) and np.array_equal(copy.ReadAsArray(0, 0, 8, 8), values.squeeze())
        is_lossless = is_lossless and copy.GetRasterBand(1).GetNoDataValue() is not None
        del copy
        if not is_lossless:
            raise RuntimeError(tr("its values, bands or nodata would change"))
        return [file.name for file in Path(directory).iterdir()]


def convert_geotiff(
    geotiff_path: Path, destination: Path, options: Sequence[str], file_names: Sequence[str], run: Run
) -> None:
    """Copy `geotiff_path` to `destination`, verify the copy and its `file_names`, and delete the source."""
    driver = find_driver(destination)
    try:
        driver.CreateCopy(
            str(destination),
            gdal.Open(str(geotiff_path)),
            options=_build_creation_options(destination, options),
            callback=lambda *_: not run.listener.cancelled(),
        )
    finally:
        run.raise_if_cancelled()
    _restore_training_records(destination, gdal.Open(str(geotiff_path)))
    verify_appendable(destination.parent)
    verify_copy(destination, geotiff_path, file_names)
    for file in geotiff_path.parent.glob(geotiff_path.name + "*"):
        file.unlink()


def _restore_training_records(path: Path, source: gdal.Dataset) -> None:
    """Write the training records that the format dropped. A read-only dataset stores them in its .aux.xml."""
    is_geopackage = path.suffix.lower() == ".gpkg"
    for number in range(1, source.RasterCount + 1):
        text = source.GetRasterBand(number).GetMetadataItem(TRAINING_RECORD_KEY)
        if text and (copy := gdal.Open(str(path), gdal.GA_Update if is_geopackage else gdal.GA_ReadOnly)):
            if copy.GetRasterBand(number).GetMetadataItem(TRAINING_RECORD_KEY) != text:
                (copy if is_geopackage else copy.GetRasterBand(number)).SetMetadataItem(
                    TRAINING_RECORD_KEY, text
                )
            del copy


def _build_creation_options(output_path: Path, options: Sequence[str]) -> list[str]:
    suffix = output_path.suffix[1:].upper()
    return [*options, f"INTERLEAVE={suffix}"] if suffix in ("BSQ", "BIL", "BIP") else list(options)
