"""EnMAP L2A: a GeoTIFF whose bands are described only by the XML file beside it."""

from __future__ import annotations

from functools import partial
from pathlib import Path
from xml.etree.ElementTree import Element  # nosec B405

import numpy as np

from ..raster.dataset import read_grid
from ..runtime.run import Run
from .band_table import build_bands, is_in_ranges, join_detectors
from .cubes import RasterCube
from .dlr import DlrProduct, read_columns
from .files import translate_parse_errors
from .masks import read_flags, warn_missing_mask
from .product import ImportContext, Product

BAND_TAGS = ("wavelengthCenterOfBand", "FWHMOfBand", "GainOfBand", "OffsetOfBand")
# Cirrus is graded: 1 is thin, 2 medium and 3 thick.
MASKED_VALUES = {"CLOUD": (1,), "CLOUDSHADOW": (1,), "CIRRUS": (2, 3)}
EMPTY_BAND_MEAN = -1_000_000


def read_enmap(path: Path, context: ImportContext) -> Product:
    files = DlrProduct(path, "EnMAP")
    table_path, root = files.read_metadata()
    wavelengths, fwhm, gains, offsets = read_columns(
        table_path, root, "bandCharacterisation/bandID", BAND_TAGS
    )
    (means,) = read_columns(table_path, root, "bandStatistics/bandID", ["mean"])
    is_bad = is_in_ranges(wavelengths)
    if len(means) == len(wavelengths):
        is_bad |= means == EMPTY_BAND_MEAN
    bands = build_bands(files.cube, table_path, wavelengths, fwhm, gains, offsets, is_bad)
    swir_numbers = _find_swir_band_numbers(table_path, root, wavelengths)
    mask_paths = {kind: files.find_file(f"QL_QUALITY_{kind}") for kind in MASKED_VALUES}
    return Product(
        sensor="EnMAP",
        quantity="reflectance",
        bands=join_detectors(
            [band for band in bands if band.metadata.number not in swir_numbers],
            [band for band in bands if band.metadata.number in swir_numbers],
        ),
        grid=read_grid(files.cube.dataset, files.cube.name, None),
        nodata=files.nodata,
        files=files.directory.used_files,
        read_cloud_mask=partial(_read_cloud_mask, files, mask_paths, context.run),
    )


def _find_swir_band_numbers(path: Path, root: Element, wavelengths: np.ndarray) -> set[int]:
    """Use the listed channels or, in a file in detector order, the bands after the wavelength falls."""
    with translate_parse_errors(path):
        channels = root.findtext(".//swirProductQuality/expectedChannelsList") or ""
        listed_numbers = {int(number) for number in channels.replace(",", " ").split()}
    is_after_fall = np.cumsum(np.diff(wavelengths) < 0) > 0
    return listed_numbers or set((np.flatnonzero(is_after_fall) + 2).tolist())


def _read_cloud_mask(files: DlrProduct, paths: dict[str, Path | None], run: Run) -> np.ndarray | None:
    masks = []
    for kind, path in paths.items():
        if path:
            masks.append(np.isin(read_flags(RasterCube(path), files.cube), MASKED_VALUES[kind]))
        elif kind == "CLOUD":
            warn_missing_mask(f"{files.stem}-QL_QUALITY_CLOUD.TIF", run)
    return np.any(masks, axis=0) if masks else None
