"""Pixel reading, which converts every kind of nodata to NaN."""

from __future__ import annotations

import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np
from osgeo import gdal

from ..errors import HyperVegError
from ..i18n import tr
from ..settings.inputs import FULL_AREA, Area, Extent, RasterSource
from ..settings.mask_values import parse_mask_values
from .bands import BandMetadata, read_band_metadata
from .block_cache import BlockCache, is_cacheable
from .dataset import open_dataset, open_plain_dataset, read_grid
from .envi_header import resolve_data_file
from .file_layout import FileLayout, enable_direct_io
from .gdal_errors import translate_gdal_errors
from .geometry import extract_geometry_parts
from .grid import Grid, Window
from .raster_mask import RasterMask
from .rasterize import rasterize_geometries
from .stored_values import compute_nodata_mask, scale_values
from .truncation import check_complete

# A mask of one band, a mask of the dataset, and the mask that GDAL derives from NODATA_VALUES.
MASK_BAND_FLAGS = (0, gdal.GMF_PER_DATASET, gdal.GMF_PER_DATASET | gdal.GMF_NODATA)


class RasterReader:
    """A raster cropped and masked to an area. Each thread reads through a dataset of its own."""

    def __init__(
        self, source: RasterSource | str | Path, area: Area = FULL_AREA, offset: tuple[float, float] = (0, 0)
    ) -> None:
        """`offset` moves the raster by (x, y) in the units of its CRS, before `area` is applied."""
        source = source if isinstance(source, RasterSource) else RasterSource(str(source))
        self.name = source.name or Path(source.path).name
        self.source = replace(source, path=resolve_data_file(source.path), name=self.name)
        dataset = open_plain_dataset(self.source.path, self.name, self.source.open_options)
        check_complete(dataset)
        self.bands = read_band_metadata(dataset, self.source)
        self.files: list[str] = dataset.GetFileList() or []
        self.file_grid = read_grid(dataset, self.name, source.crs).translate(*offset)
        self.crop_window = self._compute_crop_window(area.extent) if area.extent else self.file_grid.window
        self.grid = self.file_grid.crop(self.crop_window)
        self._layout = layout = FileLayout.from_dataset(dataset)
        self._open_dataset = partial(open_dataset, self.source.path, self.name, self.source.open_options)
        self._cache, dtypes = None, {band.dtype for band in self.bands}
        if is_cacheable(layout, len(self.bands)) and len(dtypes) == 1:
            self._cache = BlockCache(
                self._open_dataset, layout, self.crop_window, np.dtype(dtypes.pop()), len(self.bands)
            )
        self.is_striped = layout.is_striped
        self._mask_band_numbers = {
            band.number: 1 if flags else band.number
            for band in self.bands
            if (flags := dataset.GetRasterBand(band.number).GetMaskFlags()) in MASK_BAND_FLAGS
        }
        self._masked_runs = (
            rasterize_geometries(extract_geometry_parts(area.mask), area.mask.crs, self.grid)
            if area.mask
            else None
        )
        self.raster_mask: RasterMask | None = None
        if area.mask_raster:
            mask_reader = RasterReader(area.mask_raster)
            # A mask on the raster's own pixels, such as its quality layer, moves with them.
            if any(offset) and mask_reader.grid.translate(*offset).transform == self.file_grid.transform:
                mask_reader = RasterReader(area.mask_raster, offset=offset)
            self.raster_mask = RasterMask(
                mask_reader, parse_mask_values(area.mask_values), self.grid, self.name
            )
            self.files += mask_reader.files
        self._thread_state = threading.local()
        # Set by `enable_fill_detection`, and applied only by `read`: in a class raster, 0 may be a class.
        self.mark_fill: Callable[[Window, Sequence[BandMetadata], np.ndarray, np.ndarray], None] | None = None
        self.fill_values: set[float] = set()

    @property
    def differs_from_file(self) -> bool:
        """Return whether masks, fill or open options make `read` differ from a plain read of the path."""
        has_mask = self._mask_band_numbers or self._masked_runs or any(band.is_alpha for band in self.bands)
        return bool(has_mask or self.raster_mask or self.fill_values or self.source.open_options)

    def get_band(self, number: int) -> BandMetadata:
        if not 1 <= number <= len(self.bands):
            raise HyperVegError(
                tr(
                    "'{layer}' has no band {band}. Its bands are 1 to {count}.",
                    layer=self.name,
                    band=number,
                    count=len(self.bands),
                )
            )
        return self.bands[number - 1]

    def read(self, window: Window, bands: Sequence[BandMetadata]) -> np.ndarray:
        """Return float32 physical values of shape (band_count, height, width); NaN marks nodata.

        `window` may extend beyond the grid, where all values are NaN.
        """
        values = self._read_values(window, bands)
        if observer := getattr(self._thread_state, "observer", None):
            observer(window, bands, values)
        return values

    def is_empty(self, window: Window, bands: Sequence[BandMetadata]) -> bool:
        """Return True if one of `bands`, which alone is read, shows that no pixel has data in all of them."""
        return bool(np.isnan(self._read_values(window, [bands[len(bands) // 2]])).all())

    @contextmanager
    def observe_reads(
        self, observer: Callable[[Window, Sequence[BandMetadata], np.ndarray], None]
    ) -> Iterator[None]:
        """Pass the arguments and the result of each `read` on this thread to `observer`."""
        self._thread_state.observer = observer
        try:
            yield
        finally:
            self._thread_state.observer = None

    def _read_values(self, window: Window, bands: Sequence[BandMetadata]) -> np.ndarray:
        valid_window = window.intersect(self.grid.window)
        values = np.empty((len(bands), window.height, window.width), np.float32)
        if valid_window != window:
            values.fill(np.nan)
        if valid_window.size:
            planes = values[:, *window.get_slices(valid_window)]
            stored, nodata_mask = self.read_stored(valid_window, bands)
            if self.mark_fill:
                self.mark_fill(valid_window, bands, stored, nodata_mask)
            scale_values(stored, bands, planes)
            if nodata_mask.any():
                np.copyto(planes, np.nan, where=nodata_mask)
        return values

    def read_stored(self, window: Window, bands: Sequence[BandMetadata]) -> tuple[np.ndarray, np.ndarray]:
        """Return unscaled values and the nodata mask, each of shape (band_count, height, width).

        `window` must lie inside the grid.
        """
        crop = self.crop_window
        file_window = (window.col + crop.col, window.row + crop.row, window.width, window.height)
        with translate_gdal_errors(tr("Raster '{layer}' cannot be read.", layer=self.name)):
            dataset = self._get_thread_dataset(window)
            band_numbers = [band.number for band in bands]
            # Where bands have blocks of their own, a few of them cost less than the cache's chunk of all.
            if self._cache and (self._layout.is_pixel_interleaved or 2 * len(bands) > len(self.bands)):
                shifted = window._replace(row=window.row + crop.row, col=window.col + crop.col)
                stored = self._cache.read(shifted, band_numbers, dataset)
            else:
                dtypes = {band.dtype for band in bands}
                dtype = dtypes.pop() if len(dtypes) == 1 else "float64"
                buffer = np.empty((len(bands), window.height, window.width), dtype)
                stored = dataset.ReadAsArray(*file_window, buf_obj=buffer, band_list=band_numbers)
            masks = {
                number: dataset.GetRasterBand(number).GetMaskBand().ReadAsArray(*file_window)
                for number in {self._mask_band_numbers.get(number, 0) for number in band_numbers} - {0}
            }
            alphas = [
                dataset.GetRasterBand(band.number).ReadAsArray(*file_window)
                for band in self.bands
                if band.is_alpha
            ]
        nodata_mask = compute_nodata_mask(stored, bands)
        for plane_nodata, band in zip(nodata_mask, bands if masks else ()):
            if band.number in self._mask_band_numbers:
                plane_nodata |= masks[self._mask_band_numbers[band.number]] == 0
        for alpha in alphas:
            nodata_mask |= alpha == 0
        if self._masked_runs:
            pixels, _ = self._masked_runs.crop(window).to_pixels()
            nodata_mask[:, pixels.rows - window.row, pixels.cols - window.col] = True
        if self.raster_mask:
            nodata_mask |= self.raster_mask.read(window)
        return stored, nodata_mask

    def _get_thread_dataset(self, window: Window) -> gdal.Dataset:
        state = self._thread_state
        if not hasattr(state, "dataset"):
            with enable_direct_io() if self._layout.has_random_access else nullcontext():
                state.dataset = self._open_dataset()
        elif not self.is_striped or abs(window.row - state.row) > window.height // 2:
            # GDAL's cache may grow to 5 % of memory, and only strips are read again by the next tile.
            state.dataset.FlushCache()
        else:
            return state.dataset
        state.row = window.row
        return state.dataset

    def _compute_crop_window(self, extent: Extent) -> Window:
        width, height = extent.x_max - extent.x_min, extent.y_max - extent.y_min
        extent_grid = Grid((extent.x_min, width, 0, extent.y_max, 0, -height), 1, 1, extent.crs)
        window = extent_grid.transform_window(self.file_grid, extent_grid.window)
        if not window.size:
            bounds = f"{extent.x_min:.10g},{extent.x_max:.10g},{extent.y_min:.10g},{extent.y_max:.10g}"
            raise HyperVegError(
                tr("EXTENT {bounds} does not overlap '{layer}'.", bounds=bounds, layer=self.name)
            )
        return window
