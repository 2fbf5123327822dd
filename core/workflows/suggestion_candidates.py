"""Sampling the pixels of a scene that could be labeled next, in bounded time and memory."""

from __future__ import annotations

import numpy as np
from scipy.ndimage import binary_erosion, maximum_filter

from ..features.stack import NO_INDICES
from ..model.predictor import Predictor
from ..raster.grid import PixelIndices, Window
from ..raster.run_length import RunLengthMask
from ..raster.tiles import split_into_tiles
from ..runtime.random_streams import RandomStream, create_rng
from ..runtime.run import Run
from ..samples.suggestions import Candidates
from .map_prediction import predict_map_values

MAX_CANDIDATES = 30_000
# Windows are drawn until they hold as many valid pixels as this many full ones.
WINDOW_COUNT = 64
# On a finer grid the smoothing has a wider halo, which a larger window amortizes.
WINDOW_SIZE, FINE_WINDOW_SIZE = 128, 256
MIN_DISTANCE = 3  # cube pixels, from a sample or another suggestion
NEIGHBOR_OFFSETS = ((-1, 0), (0, -1), (0, 1), (1, 0))


def compute_min_distance(predictor: Predictor) -> int:
    """Return MIN_DISTANCE in pixels of the map."""
    return round(MIN_DISTANCE * max(predictor.stack.cube_pixel_size, 1))


def collect_candidates(
    predictor: Predictor, labeled: RunLengthMask, seed: int, run: Run
) -> Candidates | None:
    """Return a uniform sample of the pixels that have four valid neighbors and lie away from `labeled`.

    The windows are fixed to the grid, so neither the tile size nor the thread count changes the result.
    """
    grid = predictor.stack.grid
    size = FINE_WINDOW_SIZE if predictor.stack.cube_pixel_size >= 2 else WINDOW_SIZE
    windows = split_into_tiles(grid, size, size)
    windows = [
        windows[index] for index in create_rng(seed, RandomStream.SUGGESTIONS).permutation(len(windows))
    ]
    max_pixel_count = min(WINDOW_COUNT * size**2, grid.window.size)

    def sample_window(window: Window) -> tuple[Candidates | None, int]:
        pixels = _find_eligible_pixels(predictor, window, labeled)
        rng = create_rng(seed, RandomStream.SUGGESTIONS, window.row, window.col)
        # A window with few eligible pixels keeps one, so that a sparse scene has candidates.
        sample_size = int(np.ceil(len(pixels.rows) * MAX_CANDIDATES / max_pixel_count))
        sample = pixels.select(np.sort(rng.permutation(len(pixels.rows))[:sample_size]))
        return _measure_candidates(predictor, sample) if sample_size else None, len(pixels.rows)

    parts, pixel_count = [], 0
    for index, (part, eligible_count) in enumerate(run.map(sample_window, windows, report=False), 1):
        parts += [part] if part else []
        pixel_count += eligible_count
        run.report_progress(min(max(pixel_count / max_pixel_count, index / len(windows)), 1))
        if pixel_count >= max_pixel_count:
            break
    candidates = Candidates(*map(np.concatenate, zip(*parts))) if parts else None
    return candidates if candidates and len(candidates.X) else None


def _find_eligible_pixels(predictor: Predictor, window: Window, labeled: RunLengthMask) -> PixelIndices:
    stack, radius = predictor.stack, compute_min_distance(predictor) - 1
    padded = window.pad(radius)
    is_labeled, is_valid = np.zeros((2, padded.height, padded.width), bool)
    is_labeled.flat[padded.ravel_indices(labeled.crop(padded).to_pixels()[0])] = True
    pixels = window.pad(1).intersect(stack.grid.window).to_pixels()
    is_valid.flat[padded.ravel_indices(pixels)] = stack.read_pixels(pixels, NO_INDICES)[1]
    is_eligible = binary_erosion(is_valid) & ~maximum_filter(is_labeled, 2 * radius + 1)
    return window.unravel_indices(np.flatnonzero(is_eligible[radius:-radius, radius:-radius]))


def _measure_candidates(predictor: Predictor, pixels: PixelIndices) -> Candidates:
    stack, window = predictor.stack, pixels.get_bounding_window().pad(1)
    _, arrays = predict_map_values(predictor, pixels, ("probability", "dissimilarity"))
    offsets = np.array([(0, 0), *NEIGHBOR_OFFSETS]) @ (window.width, 1)
    flat_indices, inverse_indices = np.unique(
        (window.ravel_indices(pixels) + offsets[:, None]).ravel(), return_inverse=True
    )
    values, valid_mask = stack.read_pixels(
        window.unravel_indices(flat_indices), predictor.model.feature_indices
    )
    centers, *neighbors = inverse_indices.reshape(len(offsets), -1)
    X, probabilities = values.T[centers], arrays["probability"].T
    candidates = Candidates(
        np.column_stack([pixels.cols, pixels.rows]),
        X,
        sum(((values.T[indices] - X) ** 2 for indices in neighbors), np.zeros_like(X)) / len(neighbors),
        probabilities,
        arrays.get("dissimilarity", np.full(len(X), np.nan, np.float32)),
    )
    return candidates.select(valid_mask[[centers, *neighbors]].all(axis=0) & ~np.isnan(probabilities[:, 0]))
