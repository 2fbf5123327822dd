"""Rejecting truncated raw files, whose missing bytes GDAL reads as zeros."""

from __future__ import annotations

import os
from contextlib import suppress
from pathlib import Path
from xml.etree import ElementTree  # nosec B405

from osgeo import gdal

from ..errors import HyperVegError
from ..i18n import tr
from .dataset import open_dataset
from .declared_size import iterate_minimum_sizes
from .gdal_errors import translate_gdal_errors

RAW_DRIVERS = {
    *("ENVI", "EHdr", "ERS", "GenBin", "ISCE", "ISIS2", "ISIS3", "KRO", "LAN", "MFF", "PAux", "PDS"),
    *("PDS4", "ROI_PAC", "RRASTER", "RST", "SAGA", "VICAR"),
}
# These formats report truncation when read, so the tiles of a large mosaic need not be opened.
SELF_CHECKING_SUFFIXES = {".tif", ".tiff", ".jp2", ".ovr", ".msk"}


def check_complete(dataset: gdal.Dataset, visited_paths: set[str] | None = None) -> None:
    """Raise if the raw file of `dataset`, or of any source of a VRT, is shorter than its header declares."""
    driver = dataset.GetDriver().ShortName
    header = {key.lower(): value for key, value in (dataset.GetMetadata("ENVI") or {}).items()}
    if driver == "VRT":
        _check_vrt_sources(dataset, visited_paths or {dataset.GetDescription()})
    elif driver == "ENVI" and header.get("file_compression", "0") == "0":
        offset = header.get("header_offset", "").strip()
        _check_file_size(
            dataset.GetFileList()[0], _count_bytes(dataset) + int(offset if offset.isdigit() else 0)
        )
    elif driver in RAW_DRIVERS:
        # Unlike a window read, a block read fails past the end of the file. Rows may be stored bottom-up.
        band = dataset.GetRasterBand(dataset.RasterCount)
        block_width, block_height = band.GetBlockSize()
        with translate_gdal_errors(
            tr("Raster file '{path}' is truncated or corrupt.", path=dataset.GetDescription())
        ):
            for row in (0, band.YSize - 1):
                band.ReadBlock((band.XSize - 1) // block_width, row // block_height)
    for path, minimum_size in iterate_minimum_sizes(dataset):
        _check_file_size(path, minimum_size)


def _count_bytes(dataset: gdal.Dataset) -> int:
    item_size = gdal.GetDataTypeSize(dataset.GetRasterBand(1).DataType) // 8
    return dataset.RasterXSize * dataset.RasterYSize * dataset.RasterCount * item_size


def _check_file_size(path: str, expected_size: int) -> None:
    file_stat = gdal.VSIStatL(path)
    if file_stat and file_stat.size < expected_size:
        raise HyperVegError(
            tr(
                "Raster file '{path}' is truncated: it has {actual:,} bytes, and its header declares "
                "{expected:,}. Copy or download it again.",
                path=path,
                actual=file_stat.size,
                expected=expected_size,
            )
        )


def _check_vrt_sources(dataset: gdal.Dataset, visited_paths: set[str]) -> None:
    _check_vrt_raw_bands(dataset)
    for path in dataset.GetFileList() or []:
        if path in visited_paths or Path(path).suffix.lower() in SELF_CHECKING_SUFFIXES:
            continue
        visited_paths.add(path)
        source = None
        # The list includes sidecars and headerless files. An unreadable source fails when it is read.
        with suppress(HyperVegError):
            source = open_dataset(path, path)
        if source:
            check_complete(source, visited_paths)


def _check_vrt_raw_bands(dataset: gdal.Dataset) -> None:
    (document,) = dataset.GetMetadata("xml:VRT") or [""]
    if "VRTRawRasterBand" not in document:
        return
    # GDAL serialized the document, so it declares no entities.
    for band_number, element in enumerate(ElementTree.fromstring(document).findall("VRTRasterBand"), 1):  # nosec B314
        if element.find("ImageOffset") is None:
            continue
        band, path = dataset.GetRasterBand(band_number), element.findtext("SourceFilename", "")
        offset, pixel_stride, row_stride = (
            int(element.findtext(tag, "")) for tag in ("ImageOffset", "PixelOffset", "LineOffset")
        )
        if element.find("SourceFilename[@relativeToVRT='1']") is not None:
            path = os.path.join(os.path.dirname(dataset.GetDescription()), path)
        offset += max(pixel_stride, 0) * (band.XSize - 1) + max(row_stride, 0) * (band.YSize - 1)
        _check_file_size(path, offset + gdal.GetDataTypeSize(band.DataType) // 8)
