"""A mask raster of any resolution and CRS, evaluated on the grid of an image."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import product
from typing import Protocol

import numpy as np

from ..errors import HyperVegError
from ..i18n import tr
from .bands import BandMetadata
from .grid import Grid, PixelIndices, Window

BLOCK_SIZE = 256  # of the image; each block is evaluated once, and cached as bits
MAX_READ_SIZE = 512  # of the mask raster


class MaskReader(Protocol):
    name: str
    grid: Grid
    bands: list[BandMetadata]

    def read_stored(self, window: Window, bands: Sequence[BandMetadata]) -> tuple[np.ndarray, np.ndarray]: ...


class RasterMask:
    """Masks each pixel of `grid` that contains the center of a flagged mask pixel, or is centered in one.

    A mask pixel is flagged if its value is in `value_ranges` or, without ranges, is not 0. Its nodata is
    flagged only if listed as a single value. Nothing outside the mask raster is masked.
    """

    def __init__(
        self, reader: MaskReader, value_ranges: Sequence[tuple[float, float]], grid: Grid, image_name: str
    ) -> None:
        self.reader, self._value_ranges, self._grid = reader, value_ranges, grid
        self._packed_blocks: dict[Window, np.ndarray | None] = {}
        if sum(not band.is_alpha for band in reader.bands) != 1:
            raise HyperVegError(
                tr(
                    "MASK_RASTER '{layer}' has {count} bands. Extract the band that holds the mask.",
                    layer=reader.name,
                    count=len(reader.bands),
                )
            )
        if not grid.transform_window(reader.grid, grid.window).size:
            raise HyperVegError(
                tr(
                    "MASK_RASTER '{layer}' does not overlap '{image}'. Check each one's CRS, and the extent.",
                    layer=reader.name,
                    image=image_name,
                )
            )

    def estimate_coverage(self) -> float:
        """Return the fraction of the image that lies inside the mask raster."""
        steps = (np.arange(50) + 0.5) / 50
        positions = np.array(list(product(steps * self._grid.width, steps * self._grid.height)))
        cols, rows = self._grid.transform_positions(self.reader.grid, positions).T
        return float(self.reader.grid.window.contains(PixelIndices(rows, cols)).mean())

    def read(self, window: Window) -> np.ndarray:
        """Return the masked pixels of a window inside the grid, with shape (height, width); thread-safe."""
        mask = np.zeros((window.height, window.width), bool)
        for block in _iterate_blocks(window, BLOCK_SIZE):
            block = block.intersect(self._grid.window)
            if block not in self._packed_blocks:
                block_mask = self._compute_block(block)
                self._packed_blocks[block] = np.packbits(block_mask) if block_mask.any() else None
            if (bits := self._packed_blocks[block]) is not None:
                block_mask, overlap = np.unpackbits(bits, count=block.size), block.intersect(window)
                mask[window.get_slices(overlap)] = block_mask.reshape(block[2:])[block.get_slices(overlap)]
        return mask

    def _compute_block(self, block: Window) -> np.ndarray:
        mask, mask_grid = np.zeros(block.size, bool), self.reader.grid
        bounds, centers = self._grid.transform_window(mask_grid, block.pad(1)), None
        for part in _iterate_blocks(bounds, MAX_READ_SIZE) if bounds.size else ():
            part = part.intersect(bounds)
            if not (flags := self._read_flags(part)).any():
                continue
            centers = centers or self._grid.transform_pixels(mask_grid, block.to_pixels())
            inside_mask = part.contains(centers)
            mask[inside_mask] |= flags[part.ravel_indices(centers.select(inside_mask))]
            if mask_grid != self._grid:
                pixels = mask_grid.transform_pixels(self._grid, part.unravel_indices(np.flatnonzero(flags)))
                mask[block.ravel_indices(pixels.select(block.contains(pixels)))] = True
        return mask

    def _read_flags(self, window: Window) -> np.ndarray:
        band = self.reader.bands[0]
        stored, nodata_mask = (array.ravel() for array in self.reader.read_stored(window, [band]))
        # In single precision, so that a typed 0.3 equals a stored or a scaled one.
        is_exact = stored.dtype.kind != "f" and (band.scale, band.offset) == (1, 0)
        convert = np.float64 if is_exact else np.float32
        with np.errstate(over="ignore"):
            values = stored if is_exact else convert(stored.astype(float) * band.scale + band.offset).ravel()
        flags = np.zeros(len(values), bool) if self._value_ranges else (values != 0) & ~nodata_mask
        for low, high in self._value_ranges:
            flags |= (values >= convert(low)) & (values <= convert(high)) & ((low == high) | ~nodata_mask)
        return flags


def _iterate_blocks(window: Window, size: int) -> Iterator[Window]:
    """Yield the blocks, at multiples of `size`, that intersect `window`."""
    rows = range(window.row // size * size, window.row + window.height, size)
    cols = range(window.col // size * size, window.col + window.width, size)
    return (Window(row, col, size, size) for row, col in product(rows, cols))
