"""DESIS L2A: a GeoTIFF whose bands are described by an XML file and by an ENVI header."""

from __future__ import annotations

from functools import partial
from pathlib import Path

import numpy as np

from ..i18n import tr
from ..raster.dataset import read_grid
from ..raster.envi_header import read_header_items
from ..runtime.run import Run
from .band_table import build_bands
from .cubes import RasterCube
from .dlr import DlrProduct, read_columns
from .files import translate_parse_errors
from .masks import read_flags, warn_missing_mask
from .product import ImportContext, Product

BAND_TAGS = ("wavelengthCenterOfBand", "wavelengthWidthOfBand", "gainOfBand", "offsetOfBand")
HEADER_KEYS = ("wavelength", "fwhm", "data gain values", "data offset values")
MASK_BAND_INDICES = (0, 5, 6)  # shadow, cloud over land, cloud over water


def read_desis(path: Path, context: ImportContext) -> Product:
    files = DlrProduct(path, "DESIS")
    header_path = files.find_file("SPECTRAL_IMAGE", "hdr")
    if header_path and not files.find_file("METADATA", "xml"):
        context.run.warn(tr("The scene description '{name}' is missing.", name=f"{files.stem}-METADATA.xml"))
        table_path, columns = header_path, _read_header_columns(header_path)
    else:
        table_path, root = files.read_metadata()
        columns = read_columns(table_path, root, "bandCharacterisation/band", BAND_TAGS)
    return Product(
        sensor="DESIS",
        quantity="reflectance",
        bands=build_bands(files.cube, table_path, *columns),
        grid=read_grid(files.cube.dataset, files.cube.name, None),
        nodata=files.nodata,
        files=files.directory.used_files,
        read_cloud_mask=partial(_read_cloud_mask, files, files.find_file("QL_QUALITY-2"), context.run),
    )


def _read_header_columns(path: Path) -> list[np.ndarray]:
    with translate_parse_errors(path):
        lists = read_header_items(path)
        return [np.array(lists.get(key, "").replace(",", " ").split(), float) for key in HEADER_KEYS]


def _read_cloud_mask(files: DlrProduct, path: Path | None, run: Run) -> np.ndarray | None:
    if path is None:
        warn_missing_mask(f"{files.stem}-QL_QUALITY-2.tif", run)
        return None
    return read_flags(RasterCube(path), files.cube, MASK_BAND_INDICES) > 0
