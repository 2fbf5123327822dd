"""EMIT L2A: a netCDF swath with a position for each pixel, and a second file of masks."""

from __future__ import annotations

import re
from functools import partial
from pathlib import Path

import numpy as np

from ..raster.multidim import DRIVER_BY_SUFFIX, MultidimFile
from ..runtime.run import Run
from .band_table import build_bands, is_in_ranges
from .cubes import ArrayCube
from .files import ProductDirectory, build_level_error
from .masks import read_flags, warn_missing_mask
from .product import ImportContext, Product
from .warp import SwathWarp

FILE_NAME = re.compile(r"EMIT_L2A_[A-Z]+_(\d{3})_(\d{8}T\d{6}(_\d{7}_\d{3})?)", re.IGNORECASE)
BAND_GROUP = "/sensor_band_parameters"
# In nm. These bands hold -0.01, whether or not the file has `good_wavelengths`.
OPAQUE_RANGES = ((1320, 1440), (1770, 1970))
VERSION_1_MASK_BANDS = ("cloud flag", "cirrus flag", "water flag", "spacecraft flag", "dilated cloud flag")
MASKED_FLAGS = {"cloud flag", "cirrus flag", "spacecraft flag", "dilated cloud flag"}


def read_emit(path: Path, context: ImportContext) -> Product:
    directory, mask_path, mask_name = ProductDirectory(path), None, "EMIT_L2A_MASK_*.nc"
    if match := FILE_NAME.match(path.name):
        version, scene = match[1], match[2]
        if not re.match(r"EMIT_L2A_RFL_.*\.nc$", path.name, re.IGNORECASE):
            name = f"EMIT_L2A_RFL_{version}_{scene}.nc"
            path = directory.find_file(re.escape(name)) or directory.require_file(
                rf"EMIT_L2A_RFL_\d+_{scene}\.nc", name
            )
        # Masks are reprocessed on their own, so their version may differ.
        mask_path = directory.find_file(rf"EMIT_L2A_MASK_\d+_{scene}\.nc")
        mask_name = f"EMIT_L2A_MASK_{version}_{scene}.nc"
    file = MultidimFile(path) if path.suffix.lower() in DRIVER_BY_SUFFIX else None
    if file is None or "/reflectance" not in file:
        raise build_level_error(path, "EMIT", "L2A")
    cube = ArrayCube(file, "/reflectance", "yxb")
    wavelengths, fwhm = (file.read_array(f"{BAND_GROUP}/{name}") for name in ("wavelengths", "fwhm"))
    flags_name = f"{BAND_GROUP}/good_wavelengths"
    is_bad = (
        file.read_array(flags_name) == 0 if flags_name in file else is_in_ranges(wavelengths, OPAQUE_RANGES)
    )
    bands = build_bands(cube, path, wavelengths, fwhm, is_bad=is_bad)
    longitudes, latitudes = file.read_array("/location/lon"), file.read_array("/location/lat")
    warp = SwathWarp.from_coordinates(longitudes, latitudes, cube, nominal_pixel_size=60)
    read_cloud_mask = partial(_read_cloud_mask, mask_path, mask_name, cube, warp, context.run)
    return Product(
        "EMIT",
        "reflectance",
        bands,
        warp.grid,
        -9999,
        directory.used_files,
        warp,
        read_cloud_mask=read_cloud_mask,
    )


def _read_cloud_mask(
    path: Path | None, name: str, cube: ArrayCube, warp: SwathWarp, run: Run
) -> np.ndarray | None:
    if path is None:
        warn_missing_mask(name, run)
        return None
    file, labels_name = MultidimFile(path), f"{BAND_GROUP}/mask_bands"
    labels = (
        [label.lower() for label in file.read_strings(labels_name)]
        if labels_name in file
        else VERSION_1_MASK_BANDS
    )
    flags = MASKED_FLAGS
    if "spectf-cloud flag" in labels:
        # This newer flag replaces a threshold test that takes bright desert and snow for cloud.
        flags = {"spectf-cloud flag", "cirrus flag", "spacecraft flag"}
    band_indices = [index for index, label in enumerate(labels) if label in flags] or [0]
    return warp.warp_mask(read_flags(ArrayCube(file, "/mask", "yxb"), cube, band_indices) > 0)
