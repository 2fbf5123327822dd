"""Fill values that an image uses without declaring them as nodata."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from ..i18n import tr
from ..runtime.run import Run
from .bands import BandMetadata
from .fill_border import MAX_NEGATIVE_FILL, find_border, select_probe_bands
from .grid import Window
from .reader import RasterReader
from .tiles import plan_tiles, shuffle_tiles, split_into_tiles

# Stored values that are fill in any band and at any position.
SENTINELS = (-9999, -32767, -32768, -99999, -999999, -(2**31) + 1, -(2**31))
# A measured spectrum is not constant over this many bands of more than 8 bits.
MIN_SPECTRUM_BANDS = 3
MAX_CONFIRMATION_VALUES = 1 << 22
SCAN_TILE_SHAPE, SCAN_TILE_COUNT = (64, 128), 4


def enable_fill_detection(raster: RasterReader, run: Run) -> None:
    """Make `raster.read` return NaN for undeclared fill, and log each value when it is first read.

    A layer whose declared nodata value is switched off is read as it is.
    """
    if not raster.mark_fill and not raster.source.ignored_nodata:
        raster.mark_fill = FillDetector(raster, run).mark_fill


def scan_for_fill(raster: RasterReader, run: Run) -> None:
    """Collect `raster.fill_values` in advance: scan two bands everywhere, and all bands on a few tiles."""
    if not raster.mark_fill or not (bands := _select_measured_bands(raster)):
        return
    reads = [
        (tile, bands)
        for tile in shuffle_tiles(split_into_tiles(raster.grid, *SCAN_TILE_SHAPE))[:SCAN_TILE_COUNT]
    ]
    reads += [(tile, select_probe_bands(bands)) for tile in plan_tiles(raster.grid, 8, run, [raster])]
    for _ in run.map(lambda arguments: raster.read(*arguments).size, reads, report=False):
        if raster.differs_from_file:
            break


def _select_measured_bands(raster: RasterReader) -> list[BandMetadata]:
    # Bad bands may hold any value, and textures are constant over uniform areas.
    return [band for band in raster.bands if not (band.is_alpha or band.is_bad or band.texture)]


class FillDetector:
    """Decides for each pixel from stored values, so the result is independent of tiles and extent."""

    def __init__(self, raster: RasterReader, run: Run) -> None:
        self._raster, self._run = raster, run
        self.bands = _select_measured_bands(raster)
        self._band_numbers = {band.number for band in self.bands}
        self._is_spectral = (
            sum(np.dtype(band.dtype).itemsize > 1 for band in self.bands) >= MIN_SPECTRUM_BANDS
        )
        self._border = find_border(raster, self.bands, self._is_spectral, run)

    def mark_fill(
        self, window: Window, bands: Sequence[BandMetadata], stored: np.ndarray, nodata_mask: np.ndarray
    ) -> None:
        """Set `nodata_mask` where `stored` is fill. Both have shape (band_count, height, width)."""
        if self._is_spectral:
            self._mark_constant_spectra(window, bands, stored, nodata_mask)
        if stored.dtype.kind != "u" and not stored.min() > max(SENTINELS):
            for plane, plane_nodata in zip(stored, nodata_mask, strict=True):
                if (candidates := (plane <= max(SENTINELS)) & ~plane_nodata).any():
                    candidates &= np.isin(plane, SENTINELS)
                    self._log_values(plane[candidates])
                    plane_nodata |= candidates
        if self._border:
            crop = self._raster.crop_window
            border_mask = self._border.get_mask(
                window._replace(row=window.row + crop.row, col=window.col + crop.col)
            )
            if (border_mask & ~nodata_mask).any():
                self._log_values(np.array([self._border.value]))
                nodata_mask |= border_mask

    def _mark_constant_spectra(
        self, window: Window, bands: Sequence[BandMetadata], stored: np.ndarray, nodata_mask: np.ndarray
    ) -> None:
        indices = [index for index, band in enumerate(bands) if band.number in self._band_numbers]
        candidates = ~nodata_mask.all(axis=0)
        for index in indices:
            candidates &= (stored[index] <= 0) | nodata_mask[index]
            if not candidates.any():
                return
        if len(indices) >= MIN_SPECTRUM_BANDS:
            self._mark_spectra(
                candidates, stored[:, candidates][indices], nodata_mask[:, candidates][indices], nodata_mask
            )
            return
        # Too few bands were requested to decide. Read all, in row ranges that bound the memory.
        row_count = max(MAX_CONFIRMATION_VALUES // (len(self.bands) * window.width), 1)
        for row in range(0, window.height, row_count):
            if (selected := candidates[row : row + row_count]).any():
                strip = Window(window.row + row, window.col, *selected.shape)
                spectra, spectra_nodata = (
                    array[:, selected] for array in self._raster.read_stored(strip, self.bands)
                )
                self._mark_spectra(selected, spectra, spectra_nodata, nodata_mask[:, row : row + row_count])

    def _mark_spectra(
        self, candidates: np.ndarray, spectra: np.ndarray, spectra_nodata: np.ndarray, nodata_mask: np.ndarray
    ) -> None:
        """Mark the candidates whose spectra, of shape (band_count, candidate_count), are one fill value."""
        spectra = np.where(spectra_nodata, 0, spectra)
        values = spectra.min(axis=0)
        equal_mask = spectra == values
        # Uncalibrated bands are 0 throughout an image, whatever its fill value.
        is_fill = (equal_mask | (spectra == 0)).all(axis=0) & ((values == 0) | (values <= MAX_NEGATIVE_FILL))
        is_fill &= (equal_mask & ~spectra_nodata).sum(axis=0) >= MIN_SPECTRUM_BANDS
        self._log_values(values[is_fill])
        fill_mask = np.zeros_like(candidates)
        fill_mask[candidates] = is_fill
        nodata_mask |= fill_mask

    def _log_values(self, values: np.ndarray) -> None:
        for value in set(np.unique(values).tolist()) - self._raster.fill_values:
            self._raster.fill_values.add(value)
            self._run.queue_warning(
                tr(
                    "'{layer}' contains the undeclared fill value {value}, which is treated as nodata.",
                    layer=self._raster.name,
                    value=f"{value + 0:.10g}",
                ),
                is_routine=True,
            )
