"""Lower bounds on the size of container files, whose missing bytes GDAL reads as zeros."""

from __future__ import annotations

import math
from collections.abc import Iterator

from osgeo import gdal

PCIDSK_BLOCK_BYTES = 512


def iterate_minimum_sizes(dataset: gdal.Dataset) -> Iterator[tuple[str, int]]:
    """Yield the path and minimum byte count of an HFA spill file, a PCIDSK file or a classic netCDF file."""
    driver, paths = dataset.GetDriver().ShortName, dataset.GetFileList() or []
    if driver == "HFA":
        bands = [dataset.GetRasterBand(number) for number in range(1, dataset.RasterCount + 1)]
        yield from ((path, sum(map(_count_block_bytes, bands))) for path in paths if path.endswith(".ige"))
    elif driver == "PCIDSK" and paths:
        # The 1-based first block and the block count of the untiled image data.
        fields = _read_header(paths[0], 336)[304:].split()
        if len(fields) == 2 and all(field.isdigit() for field in fields):
            yield paths[0], (int(fields[0]) - 1 + int(fields[1])) * PCIDSK_BLOCK_BYTES
    elif driver == "netCDF" and paths and _read_header(paths[0], 3) == b"CDF":
        # The classic formats are uncompressed. netCDF-4 reports truncation on opening.
        container = gdal.OpenEx(paths[0], gdal.OF_MULTIDIM_RASTER)
        if container and (group := container.GetRootGroup()):
            arrays = filter(None, map(group.OpenMDArray, group.GetMDArrayNames() or ()))
            yield paths[0], sum(map(_count_array_bytes, arrays))


def _count_array_bytes(array: gdal.MDArray) -> int:
    data_type = array.GetDataType()
    # GDAL before 3.7 reports signed bytes as Int16, and strings as pointers in every version.
    is_exact = data_type.GetClass() == gdal.GEDTC_NUMERIC and (
        data_type.GetNumericDataType() != gdal.GDT_Int16 or hasattr(gdal, "GDT_Int8")
    )
    return array.GetTotalElementsCount() * (data_type.GetSize() if is_exact else 1)


def _count_block_bytes(band: gdal.Band) -> int:
    width, height = band.GetBlockSize()
    bit_count = int(band.GetMetadataItem("NBITS", "IMAGE_STRUCTURE") or gdal.GetDataTypeSize(band.DataType))
    return math.ceil(band.XSize / width) * math.ceil(band.YSize / height) * (width * height * bit_count // 8)


def _read_header(path: str, byte_count: int) -> bytes:
    file = gdal.VSIFOpenL(path, "rb")
    if not file:
        return b""
    header = gdal.VSIFReadL(1, byte_count, file)
    gdal.VSIFCloseL(file)
    return bytes(header or b"")
