"""Reading a product in blocks that follow its storage layout, so that each chunk is decoded about once."""

from __future__ import annotations

import math
from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

import numpy as np

from ..raster.grid import Window
from ..raster.tiles import BLOCK_SIZE, split_into_tiles
from .cubes import Cube
from .product import Product

MAX_BLOCK_BYTES = 80 << 20


class Block(NamedTuple):
    window: Window  # on the product's grid
    band_indices: Sequence[int]  # into the product's bands


def plan_blocks(product: Product, band_indices: Sequence[int], tile_size: int = 0) -> list[Block]:
    """Split `band_indices` over the whole grid into blocks of about MAX_BLOCK_BYTES at most."""
    grid, max_value_count = product.grid, MAX_BLOCK_BYTES // product.dtype.itemsize
    depth, chunk_height, chunk_width = product.bands[0].cube.chunk_shape
    if product.has_zero_fill:
        groups = [list(band_indices)]
    else:
        depth *= max(max_value_count // (depth * grid.window.size), 1)
        keys = [(id(band.cube), band.source_index // depth) for band in product.bands]
        groups = [list(group) for _, group in groupby(band_indices, keys.__getitem__)]
    pixel_count = max_value_count // (len(band_indices) if product.has_zero_fill else depth)
    if tile_size:
        height = width = tile_size
    elif product.warp:
        # The swath window under a square tile is the smallest, whatever the rotation.
        height = _align_size(math.isqrt(pixel_count), 1, grid.height)
        width = _align_size(pixel_count // height, 1, grid.width)
    else:
        width = _align_size(pixel_count // max(chunk_height, BLOCK_SIZE // 2), chunk_width, grid.width)
        height = _align_size(pixel_count // width, chunk_height, grid.height)
    return [Block(window, group) for window in split_into_tiles(grid, height, width) for group in groups]


def read_block(product: Product, block: Block, cloud_mask: np.ndarray | None = None) -> np.ndarray:
    """Return stored values of shape (band_count, height, width), with fill and clouds set to nodata."""
    window, region = block.window, block.window.slices
    values = np.empty((len(block.band_indices), window.height, window.width), product.dtype)
    invalid_mask = np.zeros(values.shape[1:], bool) if cloud_mask is None else cloud_mask[region].copy()
    lookup_table = product.warp.lookup_table[region] if product.warp else None
    if lookup_table is not None:
        invalid_mask |= lookup_table < 0
    start = 0
    for cube, bands in groupby(
        (product.bands[index] for index in block.band_indices), lambda band: band.cube
    ):
        source_indices = [band.source_index for band in bands]
        target = values[start : start + len(source_indices)]
        start += len(source_indices)
        if lookup_table is None:
            _copy_rows(cube.read(window, source_indices), target)
        else:
            _gather_pixels(cube, source_indices, lookup_table, target)
    if product.has_zero_fill:
        invalid_mask |= ~values.any(axis=0)
        if product.dtype.kind == "u":
            # A saturated value must not equal nodata.
            np.minimum(values, int(product.nodata) - 1, out=values)
    if invalid_mask.any():
        np.copyto(values, product.dtype.type(product.nodata), where=invalid_mask)
    return values


def _copy_rows(source: np.ndarray, target: np.ndarray) -> None:
    """Copy by rows, which keeps the transposition of a pixel-interleaved source in the CPU cache."""
    for row in range(source.shape[1]):
        target[:, row] = source[:, row]


def _gather_pixels(cube: Cube, band_indices: list[int], lookup_table: np.ndarray, target: np.ndarray) -> None:
    """Copy the pixels of `cube` that `lookup_table` names to `target`; those at -1 stay undefined."""
    is_inside = lookup_table >= 0
    if not is_inside.any():
        return
    rows, cols = np.divmod(np.where(is_inside, lookup_table, lookup_table.max()), cube.shape[2])
    row, col = int(rows.min()), int(cols.min())
    source = cube.read(Window(row, col, int(rows.max()) - row + 1, int(cols.max()) - col + 1), band_indices)
    rows -= row
    cols -= col
    if source.flags.c_contiguous:
        flat_indices = rows.astype(np.intp) * source.shape[2] + cols
        for source_plane, target_plane in zip(source, target):
            target_plane[:] = source_plane.take(flat_indices)
    else:
        for index in range(len(rows)):
            target[:, index] = source[:, rows[index], cols[index]]


def _align_size(limit: int, chunk_size: int, full_size: int) -> int:
    """Round `limit` down to whole input chunks and, where it allows, whole output blocks."""
    if limit >= full_size:
        return full_size
    step = math.lcm(chunk_size, BLOCK_SIZE // 2)
    step = step if step <= limit else chunk_size
    return max(limit // step, 1) * step
