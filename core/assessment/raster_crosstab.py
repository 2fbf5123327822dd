"""Pixel counts of a classified raster, alone or against a reference raster."""

from __future__ import annotations

import math

import numpy as np

from ..raster.classified import check_class_count, read_class_codes
from ..raster.common_grid import compute_common_grid
from ..raster.grid import Grid, Window
from ..raster.reader import RasterReader
from ..raster.tiles import plan_tiles, split_into_tiles
from ..raster.training_record import read_training_record
from ..runtime.run import Run
from .crosstab import MAX_DENSE_RANGE, NODATA_CODE, Crosstab, IndexedCodes, count_pairs
from .map_summary import MapAccumulator

# A raster has no polygons, so the bootstrap resamples this many blocks along each side.
BLOCKS_PER_SIDE = 16
MIN_BLOCK_SIZE, MAX_BLOCK_SIZE = 4, 2048
TRAINING_CODE = NODATA_CODE - 1


def summarize_raster(mapped: RasterReader, accumulator: MapAccumulator, run: Run) -> None:
    """Add every tile of `mapped` to `accumulator`."""
    tiles = plan_tiles(mapped.grid, 8, run, [mapped])
    for _ in run.map(
        lambda tile: accumulator.add_tile(tile, read_codes_on_grid(mapped, mapped.grid, tile)), tiles
    ):
        check_class_count(mapped, len(accumulator.pixels))


def crosstab_rasters(
    mapped: RasterReader, reference: RasterReader, accumulator: MapAccumulator, run: Run
) -> Crosstab:
    """Cross-tabulate by block on the finer grid, where `reference` has data.

    Pixels that trained the map get the map code TRAINING_CODE. Also fill `accumulator`, in the same
    pass if the common grid equals the map's grid.
    """
    grid = compute_common_grid([mapped, reference], finest=True)
    single_pass = grid == mapped.grid
    if not single_pass:
        summarize_raster(mapped, accumulator, run.create_stage(0, 0.3))
        run = run.create_stage(0.3, 1)
    block_shape = (
        int(np.clip(math.ceil(length / BLOCKS_PER_SIDE), MIN_BLOCK_SIZE, MAX_BLOCK_SIZE))
        for length in (grid.height, grid.width)
    )
    blocks, record = split_into_tiles(grid, *block_shape), read_training_record([mapped])

    def crosstab_block(index: int) -> Crosstab:
        map_codes, reference_codes = (
            read_codes_on_grid(raster, grid, blocks[index]) for raster in (mapped, reference)
        )
        first, second, counts = count_pairs(map_codes, reference_codes)
        if single_pass:
            accumulator.add_tile(blocks[index], map_codes, (map_codes.values[:, None] == first) @ counts)
            check_class_count(mapped, len(accumulator.pixels))
        if record and (trained_mask := record.contains(grid, blocks[index].to_pixels())).any():
            indices = np.where(trained_mask, len(map_codes.values), map_codes.indices.astype(np.int32))
            map_codes = IndexedCodes(indices, np.append(map_codes.values, TRAINING_CODE))
            first, second, counts = count_pairs(map_codes, reference_codes)
        return Crosstab(np.full(len(counts), index), first, second, counts).select(second != NODATA_CODE)

    return Crosstab.concatenate(run.map(crosstab_block, range(len(blocks))))


def read_codes_on_grid(raster: RasterReader, grid: Grid, tile: Window) -> IndexedCodes:
    """Read the class code at each pixel center of `tile`, a window of `grid`."""
    same_grid = grid == raster.grid
    window = tile if same_grid else grid.transform_window(raster.grid, tile)
    if not window.size:
        return IndexedCodes(np.zeros(tile.size, np.int64), np.array([NODATA_CODE]))
    codes = IndexedCodes.from_array(*read_class_codes(raster, window))
    if len(codes.values) > MAX_DENSE_RANGE:
        check_class_count(raster, len(codes.values) - 1)
    if same_grid or raster.grid.crop(window) == grid.crop(tile):
        return codes
    pixels = grid.transform_pixels(raster.grid, tile.to_pixels())
    indices = np.where(
        window.contains(pixels),
        codes.indices.take(window.ravel_indices(pixels), mode="clip"),
        len(codes.values) - 1,
    )
    return IndexedCodes(indices, codes.values)
