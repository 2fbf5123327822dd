"""Gray-level co-occurrence textures of an array, as ENVI defines them.

Each pixel i of the window around a target is paired with the pixel j one step away, which may lie outside
the window. With p the fraction of the valid pairs that equal (i, j):

    mean           sum p i                      dissimilarity   sum p |i - j|
    variance       sum p (i - mean)^2           entropy         -sum p ln p
    homogeneity    sum p / (1 + (i - j)^2)      second moment   sum p^2
    contrast       sum p (i - j)^2              correlation     Pearson's r, 1 where i or j is constant
"""

from __future__ import annotations

import math
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from itertools import product

import numpy as np

from ...settings.texture import DIRECTION_OFFSETS, Texture, TextureSettings
from .entropy import ENTROPY_MEASURES, EntropyCalculator
from .moments import MarginalSums, MomentCalculator
from .pairs import GrayLevelBlock, Measure, PixelPairs, WindowShape

# Blocks bound the scratch memory, and keep most of it in the processor's cache.
_BLOCK_SIZE = 256
# Once it has freed one block this large, glibc keeps freed memory for reuse. Otherwise it returns the scratch
# arrays to the system after each direction, and faulting them in again costs a tenth of the time.
_HEAP_HINT_BYTES = 30 * 2**20


def quantize_values(values: np.ndarray, minimum: float, maximum: float, levels: int) -> np.ndarray:
    """Return floor((value - minimum) / (maximum - minimum) * levels + 1e-4), clipped to 0 .. levels - 1.

    `values` is float32 with NaN for nodata; the result is int16 of the same shape with -1 for nodata.
    The 1e-4 keeps integer and float copies of an image on the same side of each bin edge.
    """
    scaled = np.clip(values.astype(np.float64), minimum, maximum)
    scaled -= minimum
    scaled *= levels / (maximum - minimum) if maximum > minimum else 0.0
    scaled += 1e-4
    np.minimum(scaled, levels - 1, out=scaled)
    return np.fmax(scaled, -1, out=scaled).astype(np.int16)


def compute_textures(
    gray_levels: np.ndarray,
    settings: TextureSettings,
    textures: Sequence[Texture],
    out: np.ndarray | None = None,
    *,
    raise_if_cancelled: Callable[[], None] = lambda: None,
) -> np.ndarray:
    """Compute `textures`, a subset of `settings.list_textures()`, as float32 (texture_count, rows, cols).

    `gray_levels` is int16 (rows + 2 halo, cols + 2 halo), with -1 for nodata and outside the image. The
    result is NaN where the target is nodata or has no pair, and depends only on the target's own pairs.
    """
    rows, cols = (length - 2 * settings.halo for length in gray_levels.shape)
    if out is None:
        out = np.empty((len(textures), rows, cols), np.float32)
    if not textures or not out.size:
        return out
    halo = max(texture.window for texture in textures) // 2 + settings.distance
    gray_levels = gray_levels[settings.halo - halo :, settings.halo - halo :]
    np.empty(_HEAP_HINT_BYTES, np.uint8)
    # Short tiles, such as a row of patches, get wider blocks of the same area.
    width = (_BLOCK_SIZE + 2 * halo) ** 2 // (min(rows, _BLOCK_SIZE) + 2 * halo) - 2 * halo
    for (top, bottom), (left, right) in product(_split_range(rows, _BLOCK_SIZE), _split_range(cols, width)):
        block_levels = gray_levels[top : bottom + 2 * halo, left : right + 2 * halo]
        target = out[:, top:bottom, left:right]
        if block_levels[halo:-halo, halo:-halo].max() < 0:
            target[:] = np.nan
        else:
            block = GrayLevelBlock(block_levels, halo, settings.levels)
            _fill_block(block, settings, textures, target, raise_if_cancelled)
    return out


def compute_pair_measures(
    pairs: PixelPairs,
    requested: Mapping[WindowShape, Collection[str]],
    marginal_cache: dict[WindowShape, MarginalSums],
    raise_if_cancelled: Callable[[], None],
) -> Iterator[tuple[WindowShape, Measure]]:
    """Yield the `requested` measures of each window in one direction. See `MomentCalculator`."""
    moments = MomentCalculator(pairs, marginal_cache)
    entropy = None
    for window in sorted(requested, key=lambda window: window.cols):
        raise_if_cancelled()
        names = requested[window]
        count, divisor = pairs.count_pairs(window)
        calculators: list[MomentCalculator | EntropyCalculator] = [moments]
        if ENTROPY_MEASURES.intersection(names):
            entropy = entropy or EntropyCalculator(pairs, raise_if_cancelled)
            calculators.append(entropy)
        for calculator in calculators:
            for measure in calculator.compute_measures(window, names, count, divisor):
                yield window, measure


def _split_range(length: int, max_length: int) -> list[tuple[int, int]]:
    """Split `length` into nearly equal (start, stop) ranges, since a narrow block is mostly halo."""
    part_count = math.ceil(length / max_length)
    return [(length * index // part_count, length * (index + 1) // part_count) for index in range(part_count)]


def _fill_block(
    block: GrayLevelBlock,
    settings: TextureSettings,
    textures: Sequence[Texture],
    out: np.ndarray,
    raise_if_cancelled: Callable[[], None],
) -> None:
    marginal_cache: dict[WindowShape, MarginalSums] = {}
    averaged_bands = [band for band, texture in enumerate(textures) if texture.direction is None]
    counts = np.zeros((len(averaged_bands), *block.shape), np.uint8)
    out[averaged_bands] = 0
    for direction in sorted(set(settings.directions)):
        requested: dict[WindowShape, dict[str, list[int]]] = {}
        for band, texture in enumerate(textures):
            if texture.direction in (direction, None):
                window = WindowShape(texture.window, texture.window)
                requested.setdefault(window, {}).setdefault(texture.measure, []).append(band)
        if not requested:
            continue
        row_offset, col_offset = DIRECTION_OFFSETS[direction]
        step = (row_offset * settings.distance, col_offset * settings.distance)
        pairs = PixelPairs(block, step, max(requested), settings.symmetric)
        for window, measure in compute_pair_measures(pairs, requested, marginal_cache, raise_if_cancelled):
            for band in requested[window][measure.name]:
                if textures[band].direction is None:
                    values = block.divide(measure)
                    valid_mask = ~np.isnan(values)
                    np.add(out[band], values, out=out[band], where=valid_mask)
                    counts[averaged_bands.index(band)] += valid_mask
                else:
                    block.divide(measure, out[band])
    for band, count in zip(averaged_bands, counts):
        out[band] /= np.where(count > 0, count, np.float32(np.nan))
