"""Checks of the files that GDAL wrote, since many drivers do not report a write that fails on closing.

Each check raises RuntimeError, so call it inside `translate_gdal_errors`.
"""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from osgeo import gdal

from ..i18n import tr
from ..raster.grid import Window


def verify_geotiff(path: Path, windows: Sequence[Window], class_count: int) -> None:
    """Check that every block under `windows` lies inside the file. No pixel is read."""
    dataset, file_size = _open_dataset(path, gdal.OF_RASTER), path.stat().st_size
    first_band = dataset.GetRasterBand(1)
    block_width, block_height = first_band.GetBlockSize()
    blocks = {
        f"{col}_{row}"
        for window in windows
        for row in range(window.row // block_height, (window.row + window.height - 1) // block_height + 1)
        for col in range(window.col // block_width, (window.col + window.width - 1) // block_width + 1)
    }
    for band_number in range(1, dataset.RasterCount + 1):
        band = dataset.GetRasterBand(band_number)
        for block in blocks:
            offset = int(band.GetMetadataItem(f"BLOCK_OFFSET_{block}", "TIFF") or 0)
            size = int(band.GetMetadataItem(f"BLOCK_SIZE_{block}", "TIFF") or 0)
            _check_complete(path, offset > 0 and 0 < size <= file_size - offset)
    _verify_xml_sidecar(path)
    attribute_table = first_band.GetDefaultRAT()
    _check_complete(path, not class_count or bool(attribute_table and attribute_table.GetRowCount()))


def verify_copy(path: Path, source_path: Path, file_names: Sequence[str]) -> None:
    """Check a converted raster: its `file_names` exist, and its first and last rows equal the source's."""
    for name in file_names:
        _check_complete(path.with_name(name), path.with_name(name).exists())
    _verify_xml_sidecar(path)
    copy, source = _open_dataset(path, gdal.OF_RASTER), _open_dataset(source_path, gdal.OF_RASTER)
    shapes = {(dataset.RasterCount, dataset.RasterYSize, dataset.RasterXSize) for dataset in (copy, source)}
    _check_complete(path, len(shapes) == 1)
    # Some formats store the bottom row first.
    for row in (0, source.RasterYSize - 1):
        actual, expected = (dataset.ReadAsArray(0, row, source.RasterXSize, 1) for dataset in (copy, source))
        # A format may replace the nodata value with its own.
        valid_mask = np.isfinite(expected) & (expected != source.GetRasterBand(1).GetNoDataValue())
        _check_complete(path, actual is not None and bool((actual == expected)[valid_mask].all()))


def verify_vector(path: Path, feature_count: int, layer_name: str = "") -> None:
    """Check that `feature_count` features can be read back from `layer_name`, or from the whole file."""
    # GDAL cannot read an SQL dump, nor an empty layer in some formats.
    if not feature_count or path.suffix.lower() == ".sql":
        return
    dataset = _open_dataset(path, gdal.OF_VECTOR)
    layers = (dataset.GetLayer(index) for index in range(dataset.GetLayerCount()))
    actual_count = 0
    for layer in (layer for layer in layers if layer_name in ("", layer.GetName())):
        if dataset.GetDriver().ShortName == "GPKG":
            # With a filter, SQLite counts the rows instead of GDAL returning a stored count.
            layer.SetAttributeFilter("1 = 1")
            actual_count += layer.GetFeatureCount()
        else:
            actual_count += sum(1 for _ in layer)
    _check_complete(path, actual_count >= feature_count)


def verify_appendable(directory: Path) -> None:
    """Check that each file in `directory` can grow by one byte, which one cut by a full disk cannot.

    This finds, in any format, a lost trailer or header line that readers tolerate.
    """
    for path in filter(Path.is_file, directory.iterdir()):
        try:
            with path.open("ab", buffering=0) as file:
                size = file.tell()
                file.write(b"\0")
                file.truncate(size)
        except OSError as error:
            raise RuntimeError(f"{path.name}: {error.strerror}") from error


def _verify_xml_sidecar(path: Path) -> None:
    sidecar = path.with_name(path.name + ".aux.xml")
    if sidecar.exists():
        _check_complete(sidecar, sidecar.read_bytes().endswith((b"</PAMDataset>\n", b"</PAMDataset>\r\n")))


def _open_dataset(path: Path, flags: int) -> gdal.Dataset:
    dataset = gdal.OpenEx(str(path), flags)
    _check_complete(path, dataset is not None)
    return dataset


def _check_complete(path: Path, is_complete: bool) -> None:
    if not is_complete:
        raise RuntimeError(tr("'{name}' is incomplete; the disk may be full", name=path.name))
