"""Locating a class's pixels by their rank, in one pass over a classified raster."""

from __future__ import annotations

import numpy as np

from ..runtime.run import Run
from .classified import read_class_codes
from .reader import RasterReader
from .tiles import MAX_TILE_PIXELS, split_into_tiles


def locate_class_pixels(
    raster: RasterReader, codes: list[int], ranks: list[np.ndarray], run: Run
) -> np.ndarray:
    """Return the (x, y) centers of the pixels at `ranks` in each class's row-major order, class by class."""
    grid, offsets = raster.grid, np.zeros(len(codes), np.int64)
    # Strips of full width keep the order row-major.
    strips = split_into_tiles(grid, run.tile_size or max(4 * MAX_TILE_PIXELS // grid.width, 1), grid.width)
    flat_indices: list[list[np.ndarray]] = [[] for _ in codes]
    for (values, nodata_mask), strip in zip(
        run.map(lambda tile: read_class_codes(raster, tile), strips), strips
    ):
        for index, code in enumerate(codes):
            candidates = np.flatnonzero((values == code) & ~nodata_mask)
            local_ranks = ranks[index] - offsets[index]
            local_ranks = local_ranks[(local_ranks >= 0) & (local_ranks < len(candidates))]
            flat_indices[index].append(candidates[local_ranks] + strip.row * grid.width)
            offsets[index] += len(candidates)
    pixels = grid.window.unravel_indices(np.concatenate([part for parts in flat_indices for part in parts]))
    return grid.to_world(np.column_stack([pixels.cols, pixels.rows]) + 0.5)
