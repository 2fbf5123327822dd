"""The tile loop. It bounds memory; `Run.map` adds threads, progress and cancellation."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

import numpy as np

from ..runtime.run import Run
from .grid import Grid, Window
from .reader import RasterReader

Result = TypeVar("Result")

BLOCK_SIZE = 256  # side of a block in the files written
MAX_TILE_BYTES = 96 << 20
MAX_TOTAL_TILE_BYTES = 512 << 20
MAX_TILE_PIXELS = 1 << 20


def split_into_tiles(grid: Grid, height: int, width: int) -> list[Window]:
    return [
        Window(row, col, height, width).intersect(grid.window)
        for row in range(0, grid.height, height)
        for col in range(0, grid.width, width)
    ]


def shuffle_tiles(tiles: Sequence[Window]) -> list[Window]:
    """Return a deterministic permutation, so that any prefix is a random sample of the raster."""
    return [tiles[index] for index in np.random.RandomState(0).permutation(len(tiles))]


def plan_tiles(
    grid: Grid, values_per_pixel: float, run: Run, sources: Sequence[RasterReader] = ()
) -> list[Window]:
    """Return tiles that fit the memory limit at `values_per_pixel` float32 values for each pixel."""
    if run.tile_size:
        return split_into_tiles(grid, run.tile_size, run.tile_size)
    byte_limit = min(MAX_TILE_BYTES, MAX_TOTAL_TILE_BYTES / (run.threads + 1))
    # A small raster still gets a tile for each thread.
    thread_pixel_limit = max(2 * grid.window.size / run.threads, 128 * 128)
    pixel_count = max(min(byte_limit / (4 * values_per_pixel), MAX_TILE_PIXELS, thread_pixel_limit), 1)
    height = math.sqrt(pixel_count)
    for source in sources:
        if source.is_striped:
            # GDAL caches whole rows of such a file, however narrow the tile.
            row_bytes = source.file_grid.width * sum(np.dtype(band.dtype).itemsize for band in source.bands)
            height = min(height, byte_limit / row_bytes / grid.compute_pixel_size_ratio(source.grid))
    tile_height = min(_floor_power_of_two(height), grid.height)
    return split_into_tiles(grid, tile_height, _floor_power_of_two(pixel_count / tile_height))


def map_tiles(
    process_tile: Callable[[Window], Result], tiles: Sequence[Window], run: Run
) -> Iterator[tuple[Window, Result]]:
    """Yield each tile with its result, in order, computing on the threads of `run`."""
    # The results come first so that their generator runs to its end and frees its threads.
    return ((tile, result) for result, tile in zip(run.map(process_tile, tiles), tiles))


def _floor_power_of_two(limit: float) -> int:
    """Round down to a power of two, so that tiles align with the blocks of a file."""
    return 2 ** int(math.log2(max(limit, 1)))
