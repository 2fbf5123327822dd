"""Recognizing the files of delivered sensor products."""

from __future__ import annotations

import re
from contextlib import suppress
from pathlib import Path

from ..errors import HyperVegError
from ..i18n import tr
from .multidim import DRIVER_BY_SUFFIX, MultidimFile

# These products have several files, which only their names link. A raster derived from one does not match.
DLR_FILE = (
    r".*-(SPECTRAL_IMAGE(_VNIR|_SWIR)?|METADATA|HISTORY|QL_[\w-]+)(_COG)?\.(tiff?|bsq|bil|bip|jp2|hdr|xml)"
)
FILE_NAME_PATTERNS = {
    "AHSI": r"(ZY1|GF5)\w?_AHSI_.*(_(VN|SW)\.(tiff?|geotiff|rpb)|\.(raw|xml|shp|shx|dbf|prj|jpe?g|png))",
    "EnMAP": f"ENMAP01{DLR_FILE}",
    "DESIS": f"DESIS-HSI{DLR_FILE}",
    "EMIT": r"EMIT_L[12][AB]_[A-Z]+_\d{3}_\d{8}T\d{6}(_\d+_\d+)?\.(nc|png)",
    "AVIRIS": r"(ang|AV3)\d{8}t\d{6}.*",
    "Hyperion": r"EO1H\d{6}\w*(_B\d{3}(_L1T|_L1GST)?\.tif|\.txt|\.fgdc)",
}
SUBDATASET_NAME = re.compile(r'(?:HDF5|NETCDF):"?(.+?\.(?:h5|hdf5|he5|nc4?))"?:', re.IGNORECASE)


def identify_sensor(path: Path) -> str | None:
    """Return the sensor of the product that `path` belongs to, or None. HDF5 files may have any name."""
    for sensor, pattern in FILE_NAME_PATTERNS.items():
        if re.fullmatch(pattern, path.name, re.IGNORECASE):
            return sensor
    return _identify_by_content(path)


def _identify_by_content(path: Path) -> str | None:
    if path.suffix.lower() not in DRIVER_BY_SUFFIX:
        return None
    file = MultidimFile(path)
    if any(group.startswith("PRS_") for group in file.list_groups("/HDFEOS/SWATHS")):
        return "PRISMA"
    if "/HDFEOS/GRIDS/HYP" in file or "/HDFEOS/SWATHS/HYP" in file:
        return "Tanager"
    if "/sensor_band_parameters" in file and "/location/lon" in file:
        return "EMIT"
    if "/reflectance/reflectance" in file:
        return "AVIRIS"
    if any(f"/{site}/Reflectance/Reflectance_Data" in file for site in file.list_groups()):
        return "NEON"
    return None


def get_product_path(dataset_name: str) -> Path:
    """Return the file of a GDAL dataset name, which may name a subdataset."""
    match = SUBDATASET_NAME.match(dataset_name)
    return Path(match[1] if match else dataset_name)


def reject_product(dataset_name: str, is_readable: bool = False) -> None:
    """Raise an error that names `importscene` if `dataset_name` is part of a sensor product.

    If GDAL can read the dataset, its name is no evidence: users keep it for the rasters that they derive.
    """
    path, sensor = get_product_path(dataset_name), None
    with suppress(HyperVegError, OSError):
        # A TIFF that cannot be used has a more specific error.
        if path.is_file() and "tif" not in path.suffix.lower():
            sensor = _identify_by_content(path) if is_readable else identify_sensor(path)
    if sensor:
        raise HyperVegError(
            tr(
                "'{path}' is part of a delivered {sensor} product. Run Import a scene (hyperveg:importscene) "
                "on it, and use the output.",
                path=path,
                sensor=sensor,
            )
        )
