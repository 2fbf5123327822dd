"""The input pixels that trained a model: as positions for its map, and as hashes for its file.

A hash covers a pixel's position and values, so only the holder of the training scene can locate it.
"""

from __future__ import annotations

import math

import numpy as np

from ..errors import HyperVegError
from ..features.stack import NO_INDICES, FeatureStack
from ..i18n import tr
from ..raster.bands import BandMetadata
from ..raster.grid import Grid, PixelIndices, Window
from ..raster.run_length import RunLengthMask, filter_pixels
from ..raster.tiles import plan_tiles
from ..raster.training_record import PixelSet, TrainingRecord
from ..runtime.run import Run

HASHED_BAND_COUNT = 4
HASH_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)
# Pixel centers often lie at halves or wholes of the pixel size; this offset keeps rounding away from them.
ROUNDING_OFFSET = 0.2371
VALUES_PER_PIXEL = 32


def collect_training_pixels(stack: FeatureStack, mask: RunLengthMask, run: Run) -> PixelSet:
    """Return the pixels of the leakage grid that `mask`, on the output grid, touches."""
    grid = stack.leakage_grid

    def collect_tile(tile: Window) -> np.ndarray:
        pixels = stack.grid.transform_pixels(grid, mask.crop(tile).to_pixels()[0])
        return np.unique(grid.window.ravel_indices(pixels)[grid.window.contains(pixels)])

    tiles = plan_tiles(stack.grid, VALUES_PER_PIXEL, run)
    return PixelSet.from_flat_indices(grid, np.concatenate(list(run.map(collect_tile, tiles, report=False))))


def hash_training_pixels(
    stack: FeatureStack, band_numbers: tuple[int, ...], pixel_set: PixelSet, run: Run
) -> np.ndarray:
    """Return the ascending int64 hashes of `pixel_set`. `band_numbers` are the cube's usable bands."""

    def hash_tile(tile: Window) -> np.ndarray:
        pixels = tile.to_pixels()
        pixels = pixels.select(pixel_set.contains(stack.leakage_grid, pixels))
        if not len(pixels.rows):
            return NO_INDICES
        hashes, valid_mask = _hash_pixels(stack, band_numbers, pixels)
        # A nodata pixel trained nothing, and the search skips empty tiles.
        return hashes[valid_mask]

    return np.unique(np.concatenate(list(run.map(hash_tile, _plan_hash_tiles(stack, run), report=False))))


def find_training_pixels(
    stack: FeatureStack, band_numbers: tuple[int, ...], hashes: np.ndarray, run: Run
) -> PixelSet:
    """Return the pixels of the leakage grid whose hash is in the ascending `hashes`."""
    grid = stack.leakage_grid

    def search_tile(tile: Window) -> np.ndarray:
        cube_window = grid.transform_window(stack.cube.grid, tile).pad(1)
        if stack.cube.is_empty(cube_window, _select_hashed_bands(stack, band_numbers)):
            return NO_INDICES
        pixels = tile.to_pixels()
        tile_hashes, _ = _hash_pixels(stack, band_numbers, pixels)
        is_match = hashes.take(np.searchsorted(hashes, tile_hashes), mode="clip") == tile_hashes
        return grid.window.ravel_indices(pixels.select(is_match))

    tiles = _plan_hash_tiles(stack, run) if len(hashes) else []
    return PixelSet.from_flat_indices(
        grid, np.concatenate([NO_INDICES, *run.map(search_tile, tiles, report=False)])
    )


def drop_training_pixels(mask: RunLengthMask, record: TrainingRecord, grid: Grid, run: Run) -> RunLengthMask:
    """Return the pixels of `mask`, on `grid`, that are not in `record`."""
    if not record:
        return mask
    tiles = plan_tiles(grid, VALUES_PER_PIXEL, run)
    return filter_pixels(mask, lambda pixels: ~record.contains(grid, pixels), tiles, run)


def check_independent_pixels(
    trained_count: int, independent_count: int, map_name: str, reference_name: str, run: Run
) -> None:
    """Warn about reference pixels that trained the map, and raise if no other pixel remains."""
    if trained_count and not independent_count:
        raise HyperVegError(
            tr(
                "All {count:,} pixels of the reference '{reference}' trained INPUT '{layer}', so they cannot "
                "assess it. Use other samples, such as those of Design a validation sample, or quote the "
                "report of the run that made the map.",
                count=trained_count,
                reference=reference_name,
                layer=map_name,
            )
        )
    if trained_count:
        run.warn(
            tr(
                "Reference pixels that trained the map, and are not scored: {count:,} of {total:,}.",
                count=trained_count,
                total=trained_count + independent_count,
            )
        )


def _plan_hash_tiles(stack: FeatureStack, run: Run) -> list[Window]:
    cube_pixel_count = stack.leakage_grid.compute_pixel_size_ratio(stack.cube.grid) ** 2
    values_per_pixel = VALUES_PER_PIXEL + 2 * HASHED_BAND_COUNT * cube_pixel_count
    return plan_tiles(stack.leakage_grid, values_per_pixel, run, [stack.cube])


def _select_hashed_bands(stack: FeatureStack, band_numbers: tuple[int, ...]) -> list[BandMetadata]:
    step = -(-len(band_numbers) // HASHED_BAND_COUNT)
    return [stack.cube.get_band(number) for number in band_numbers[::step]]


def _hash_pixels(
    stack: FeatureStack, band_numbers: tuple[int, ...], pixels: PixelIndices
) -> tuple[np.ndarray, np.ndarray]:
    """Hash the world position and the cube's values at `pixels` of the leakage grid. Model files store it.

    Return the hashes and a valid mask.
    """
    grid, cube = stack.leakage_grid, stack.cube
    bands = _select_hashed_bands(stack, band_numbers)
    cube_pixels = grid.transform_pixels(cube.grid, pixels)
    window = cube_pixels.get_bounding_window()
    values = cube.read(window, bands).reshape(len(bands), -1)[:, window.ravel_indices(cube_pixels)]
    centers = grid.to_world(np.column_stack([pixels.cols, pixels.rows]) + 0.5)
    positions = np.floor(centers.T / math.sqrt(grid.pixel_area) + ROUNDING_OFFSET).astype(np.int64)
    hashes = np.zeros(len(pixels.rows), np.uint64)
    for words in (*positions, *np.nan_to_num(values).view(np.uint32)):
        hashes ^= words.astype(np.uint64)
        hashes *= HASH_MULTIPLIER
        hashes ^= hashes >> np.uint64(29)
    return hashes.view(np.int64), ~np.isnan(values).any(axis=0)
