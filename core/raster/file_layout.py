"""How a raster file stores its pixels, which decides how it is read."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import NamedTuple, Self

from osgeo import gdal

from ..errors import HyperVegError
from .dataset import open_dataset
from .grid import Window

# The blocks of a VRT say nothing about its sources. This is the block size of a default COG.
VRT_BLOCK_SIZE = 512
# Only a nearly constant block compresses by this factor.
MIN_CONSTANT_COMPRESSION_RATIO = 50


class FileLayout(NamedTuple):
    driver: str
    block_height: int
    block_width: int
    pixel_bytes: int  # of all bands
    is_striped: bool
    is_pixel_interleaved: bool
    is_compressed: bool

    @classmethod
    def from_dataset(cls, dataset: gdal.Dataset) -> Self:
        band, driver = dataset.GetRasterBand(1), dataset.GetDriver().ShortName
        width, height = band.GetBlockSize()
        is_striped = width >= dataset.RasterXSize
        if driver == "VRT":
            width = height = VRT_BLOCK_SIZE
        structure = dataset.GetMetadata("IMAGE_STRUCTURE")
        if driver == "VRT" and dataset.RasterCount > 1:
            structure = _read_source_structure(dataset)
        return cls(
            driver,
            height,
            width,
            dataset.RasterCount * gdal.GetDataTypeSize(band.DataType) // 8,
            is_striped,
            structure.get("INTERLEAVE") == "PIXEL",
            "COMPRESSION" in structure,
        )

    @property
    def block_bytes(self) -> int:
        return self.block_height * self.block_width * self.pixel_bytes

    @property
    def has_random_access(self) -> bool:
        """Return whether GDAL's direct I/O reads a window without reading the whole blocks around it."""
        return self.driver == "GTiff" and not (
            self.is_striped or self.is_pixel_interleaved or self.is_compressed
        )

    def read_constant_block(self, dataset: gdal.Dataset, window: Window) -> bytes | None:
        """Return the encoded bytes of the block that holds all of `window`, if they are few or absent."""
        if self.driver == "VRT":
            region = window.col, window.row, window.width, window.height
            bands = map(dataset.GetRasterBand, range(1, dataset.RasterCount + 1))
            statuses = (band.GetDataCoverageStatus(*region)[0] for band in bands)
            return b"" if all(status == gdal.GDAL_DATA_COVERAGE_STATUS_EMPTY for status in statuses) else None
        row, col = window.row // self.block_height, window.col // self.block_width
        block = Window(row * self.block_height, col * self.block_width, self.block_height, self.block_width)
        if self.driver != "GTiff" or not self.is_pixel_interleaved or block.intersect(window) != window:
            return None
        offset, size = (
            int(dataset.GetRasterBand(1).GetMetadataItem(f"BLOCK_{key}_{col}_{row}", "TIFF") or 0)
            for key in ("OFFSET", "SIZE")
        )
        if size * MIN_CONSTANT_COMPRESSION_RATIO > self.block_bytes:
            return None
        if not (file := gdal.VSIFOpenL(dataset.GetDescription(), "rb")):
            return None
        try:
            gdal.VSIFSeekL(file, offset, 0)
            encoded = bytes(gdal.VSIFReadL(1, size, file) or b"")
        finally:
            gdal.VSIFCloseL(file)
        return encoded if len(encoded) == size else None


def _read_source_structure(vrt: gdal.Dataset) -> dict[str, str]:
    """Return the IMAGE_STRUCTURE metadata of the first GeoTIFF source, which stands for all sources."""
    paths = [path for path in vrt.GetFileList() or [] if path.lower().endswith((".tif", ".tiff"))]
    # An unreadable source fails when it is read.
    with suppress(HyperVegError):
        if paths:
            return dict(open_dataset(paths[0], paths[0]).GetMetadata("IMAGE_STRUCTURE"))
    return {}


@contextmanager
def enable_direct_io() -> Iterator[None]:
    """Make a GeoTIFF that this thread opens in the block bypass GDAL's block cache."""
    previous_value = gdal.GetThreadLocalConfigOption("GTIFF_DIRECT_IO")
    gdal.SetThreadLocalConfigOption("GTIFF_DIRECT_IO", "YES")
    try:
        yield
    finally:
        gdal.SetThreadLocalConfigOption("GTIFF_DIRECT_IO", previous_value)
