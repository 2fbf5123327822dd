"""Tiled raster writing, in any format that GDAL can create."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
from osgeo import gdal, gdal_array

from ..i18n import tr
from ..raster.attribute_table import build_attribute_table
from ..raster.bands import BandMetadata
from ..raster.gdal_errors import translate_gdal_errors
from ..raster.grid import Grid, Window
from ..raster.legend import MapClass
from ..raster.tiles import BLOCK_SIZE
from ..runtime.output_transaction import OutputTransaction, write_text
from ..runtime.run import Run
from .formats import check_format_roundtrip, convert_geotiff, find_driver
from .sidecars import register_sidecars
from .verification import verify_geotiff

MAX_UNFLUSHED_BYTES = 32 << 20
COMPRESSION_OPTIONS = ("COMPRESS=DEFLATE", "ZLEVEL=1")


@dataclass(frozen=True)
class RasterProfile:
    bands: Sequence[BandMetadata]
    dtype: str = "float32"
    nodata: float = float("nan")
    metadata: Mapping[str, str] = field(default_factory=dict)
    classes: Sequence[MapClass] = ()
    options: Sequence[str] = ()  # GDAL creation options, for any format
    geotiff_options: Sequence[str] = ()


class RasterWriter:
    """Validates the path, format and disk space on construction; `open` then writes tile by tile."""

    def __init__(
        self, outputs: OutputTransaction, path: str | Path, grid: Grid, profile: RasterProfile
    ) -> None:
        self.grid, self.profile = grid, profile
        output_path, dtype = Path(os.path.abspath(path)), np.dtype(profile.dtype)
        self._error_message = tr("The output '{path}' cannot be written.", path=path)
        self._is_geotiff = find_driver(output_path).ShortName == "GTiff"
        byte_count = grid.window.size * len(profile.bands) * dtype.itemsize
        self._staged_path = outputs.stage_file(output_path, byte_count * (1 if self._is_geotiff else 2))
        self._file_names = []
        if not self._is_geotiff:
            self._file_names = check_format_roundtrip(
                output_path, grid, dtype, len(profile.bands), profile.nodata, profile.options
            )
        register_sidecars(outputs, output_path, self._file_names)

    def write_style(self, qml: str) -> None:
        write_text(self._staged_path.with_suffix(".qml"), qml)

    def write_tiles(self, tiles: Iterable[tuple[Window, np.ndarray]], run: Run) -> None:
        with self.open(run) as write_tile:
            for window, planes in tiles:
                write_tile(window, planes)

    @contextmanager
    def open(self, run: Run) -> Iterator[Callable[..., None]]:
        """Yield a function that writes values of shape (band_count, height, width) to a window.

        Its optional third argument is the index of the first band, for writing some of the bands.
        """
        path = self._staged_path if self._is_geotiff else self._staged_path.with_name("unconverted.tif")
        # GDAL only warns of a mistyped creation option.
        with translate_gdal_errors(self._error_message, raise_on_warning=bool(self.profile.options)):
            self._create_geotiff(path)
            # Update mode leaves empty blocks unwritten on closing, so cancellation is immediate.
            self._dataset = gdal.Open(str(path), gdal.GA_Update)
        self._unflushed_bytes = 0
        self._written_windows: list[Window] = []
        try:
            yield self._write_tile
        finally:
            with translate_gdal_errors(self._error_message):
                _close_dataset(self._dataset)
                del self._dataset
        with translate_gdal_errors(self._error_message):
            verify_geotiff(path, self._written_windows, len(self.profile.classes))
            if not self._is_geotiff:
                convert_geotiff(path, self._staged_path, self.profile.options, self._file_names, run)

    def _write_tile(self, window: Window, planes: np.ndarray, first_band_index: int = 0) -> None:
        planes = np.ascontiguousarray(planes, self.profile.dtype).reshape(-1, window.height, window.width)
        band_numbers = [first_band_index + index + 1 for index in range(len(planes))]
        self._written_windows.append(window)
        with translate_gdal_errors(self._error_message):
            self._dataset.WriteArray(planes, window.col, window.row, band_list=band_numbers)
            self._unflushed_bytes += planes.nbytes
            if self._unflushed_bytes > MAX_UNFLUSHED_BYTES:
                self._dataset.FlushCache()
                self._unflushed_bytes = 0

    def _create_geotiff(self, path: Path) -> None:
        grid, profile = self.grid, self.profile
        # Blocks no larger than a tile are written once. A small raster gets smaller blocks.
        block_size = min(
            BLOCK_SIZE if len(profile.bands) < 64 else BLOCK_SIZE // 2,
            -(-max(grid.height, grid.width) // 16) * 16,
        )
        options = {"TILED": "YES", "BLOCKXSIZE": block_size, "BLOCKYSIZE": block_size, "INTERLEAVE": "BAND"}
        options.update(BIGTIFF="IF_SAFER", PHOTOMETRIC="MINISBLACK")
        if self._is_geotiff:
            for option in (*profile.geotiff_options, *profile.options):
                key, _, value = option.partition("=")
                options[key.upper()] = value
        options.update(SPARSE_OK="TRUE")
        dataset = gdal.GetDriverByName("GTiff").Create(
            str(path),
            grid.width,
            grid.height,
            len(profile.bands),
            gdal_array.NumericTypeCodeToGDALTypeCode(np.dtype(profile.dtype)),
            [f"{key}={value}" for key, value in options.items()],
        )
        if dataset:
            write_metadata(dataset, grid, profile)
            _close_dataset(dataset)


def _close_dataset(dataset: gdal.Dataset) -> None:
    """Close explicitly: a sampling profiler, such as Dask's, keeps frames and so their datasets alive."""
    # Before GDAL 3.8, only dropping the last reference closes a dataset.
    if hasattr(dataset, "Close"):
        dataset.Close()


def write_metadata(dataset: gdal.Dataset, grid: Grid, profile: RasterProfile) -> None:
    dataset.SetGeoTransform(grid.transform)
    dataset.SetProjection(grid.crs)
    dataset.SetMetadata(dict(profile.metadata))
    for band_number, band in enumerate(profile.bands, 1):
        gdal_band = dataset.GetRasterBand(band_number)
        gdal_band.SetDescription(band.name)
        gdal_band.SetMetadata(band.metadata)
        gdal_band.SetNoDataValue(profile.nodata)
        if band.scale != 1:
            gdal_band.SetScale(band.scale)
        if band.offset:
            gdal_band.SetOffset(band.offset)
    if profile.classes:
        dataset.GetRasterBand(1).SetDefaultRAT(build_attribute_table(profile.classes))
