"""The stored pixels of a product, from a classic raster or from an HDF5 or netCDF array."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import Protocol

import numpy as np
from osgeo import gdal, gdal_array

from ..errors import HyperVegError
from ..i18n import tr
from ..raster.dataset import open_dataset
from ..raster.gdal_errors import translate_gdal_errors
from ..raster.grid import Window
from ..raster.multidim import MultidimFile, format_read_error
from ..raster.truncation import check_complete


class Cube(Protocol):
    """`shape` and `chunk_shape` are (bands, rows, columns). A chunk is the smallest efficient read."""

    name: str
    dtype: np.dtype
    shape: tuple[int, ...]
    chunk_shape: tuple[int, ...]
    is_linkable: bool  # whether a VRT can use `name` as a source

    def read(self, window: Window, band_indices: Sequence[int]) -> np.ndarray:
        """Return stored values of shape (len(band_indices), window.height, window.width)."""


class RasterCube:
    """The raster `name`, or `dataset` if that is a view of it that exists only in memory."""

    def __init__(self, name: str | Path, dataset: gdal.Dataset | None = None) -> None:
        self.name, self.is_linkable = str(name), dataset is None
        self.dataset = dataset or open_complete_dataset(self.name)
        bands = [self.dataset.GetRasterBand(index + 1) for index in range(self.dataset.RasterCount)]
        self.dtype = np.result_type(*{gdal_array.flip_code(band.DataType) for band in bands})
        self.shape: tuple[int, ...] = (len(bands), self.dataset.RasterYSize, self.dataset.RasterXSize)
        is_band_sequential = self.dataset.GetMetadataItem("INTERLEAVE", "IMAGE_STRUCTURE") == "BAND"
        block_width, block_height = bands[0].GetBlockSize()
        self.chunk_shape: tuple[int, ...] = (
            1 if is_band_sequential else len(bands),
            block_height,
            block_width,
        )

    def read(self, window: Window, band_indices: Sequence[int]) -> np.ndarray:
        values = np.empty((len(band_indices), window.height, window.width), self.dtype)
        box = (window.col, window.row, window.width, window.height)
        with translate_gdal_errors(format_read_error(self.name)):
            self.dataset.ReadAsArray(*box, buf_obj=values, band_list=[index + 1 for index in band_indices])
            # GDAL's block cache would otherwise grow to 5 % of memory.
            self.dataset.FlushCache()
        return values


class ArrayCube:
    """Array `name` of `file`. `axes` orders its dimensions: "yxb" is (row, column, band), "yx" one band."""

    is_linkable = False

    def __init__(self, file: MultidimFile, name: str, axes: str) -> None:
        self.name, self._file, self._array, self._axes = str(file.path), file, file.get_array(name), axes
        sizes = [dimension.GetSize() for dimension in self._array.GetDimensions()]
        if len(sizes) != len(axes):
            raise HyperVegError(
                tr(
                    "Array '{name}' of '{path}' has {actual} dimensions; expected {expected}.",
                    name=name,
                    path=file.path,
                    actual=len(sizes),
                    expected=len(axes),
                )
            )
        block_sizes = self._array.GetBlockSize()
        chunk_sizes = block_sizes if all(block_sizes) else [1] * (len(sizes) - 1) + sizes[-1:]
        self.dtype = np.dtype(gdal_array.flip_code(self._array.GetDataType().GetNumericDataType()))
        self.shape = tuple(dict(zip(axes, sizes)).get(axis, 1) for axis in "byx")
        self.chunk_shape = tuple(dict(zip(axes, chunk_sizes)).get(axis, 1) for axis in "byx")

    def read(self, window: Window, band_indices: Sequence[int]) -> np.ndarray:
        first_index = min(band_indices)
        starts = {"b": first_index, "y": window.row, "x": window.col}
        counts = {"b": max(band_indices) - first_index + 1, "y": window.height, "x": window.width}
        with translate_gdal_errors(format_read_error(self.name)):
            values = self._array.ReadAsArray(
                [starts[axis] for axis in self._axes], [counts[axis] for axis in self._axes]
            )
        if "b" not in self._axes:
            return values[None]
        values = values.transpose([self._axes.index(axis) for axis in "byx"])
        offsets = np.subtract(band_indices, first_index)
        return values if np.array_equal(offsets, np.arange(len(values))) else values[offsets]


def open_complete_dataset(name: str) -> gdal.Dataset:
    """Open a raster, and reject a truncated file now: a VRT output would not read its pixels."""
    dataset = open_dataset(name, name)
    check_complete(dataset)
    status = gdal.VSIStatL(name)
    if status and dataset.GetDriver().ShortName == "GTiff":
        for band in map(dataset.GetRasterBand, range(1, dataset.RasterCount + 1)):
            block_width, block_height = band.GetBlockSize()
            last_block = f"{(band.XSize - 1) // block_width}_{(band.YSize - 1) // block_height}"
            with translate_gdal_errors(format_read_error(name)):
                extent = [
                    band.GetMetadataItem(f"BLOCK_{key}_{last_block}", "TIFF") for key in ("OFFSET", "SIZE")
                ]
            if sum(int(value or 0) for value in extent) > status.size:
                raise HyperVegError(format_read_error(name))
    return dataset


def check_same_size(cubes: Sequence[Cube]) -> None:
    for cube in cubes:
        if cube.shape[1:] != cubes[0].shape[1:]:
            raise HyperVegError(
                tr(
                    "'{path}' has {actual} rows and columns, but '{first_path}' has {expected}.",
                    path=cube.name,
                    actual=cube.shape[1:],
                    first_path=cubes[0].name,
                    expected=cubes[0].shape[1:],
                )
            )
