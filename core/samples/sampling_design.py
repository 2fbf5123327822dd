"""The size of a stratified sample, and its allocation to strata (Olofsson et al. 2014)."""

from __future__ import annotations

from bisect import bisect_left

import numpy as np

Z_95 = 1.96


def allocate_points(pixel_counts: np.ndarray, point_count: int, min_count: int) -> np.ndarray:
    """Allocate in proportion to `pixel_counts`, with at least `min_count` points, or all pixels, a stratum.

    `point_count` must lie between the sum of those minimums and the number of pixels.
    """
    minimums = np.minimum(pixel_counts, min_count)
    quotas, is_free = minimums.astype(float), np.ones(len(pixel_counts), bool)
    while is_free.any():
        remaining_count = point_count - minimums[~is_free].sum()
        proportional_counts = remaining_count * (pixel_counts / pixel_counts[is_free].sum())
        if not (is_below := is_free & (proportional_counts < minimums)).any():
            quotas[is_free] = proportional_counts[is_free]
            break
        is_free &= ~is_below
    counts = np.floor(quotas).astype(np.int64)
    counts[np.argsort(counts - quotas, kind="stable")[: point_count - counts.sum()]] += 1
    return counts


def predict_margin(pixel_counts: np.ndarray, point_counts: np.ndarray, accuracy: float) -> float:
    """Return the 95 % margin of overall accuracy if each stratum has the user's `accuracy` (0 to 1)."""
    weights = pixel_counts / pixel_counts.sum()
    return Z_95 * float(np.sqrt(accuracy * (1 - accuracy) * (weights**2 / point_counts).sum()))


def compute_sample_size(pixel_counts: np.ndarray, margin: float, accuracy: float, min_count: int) -> int:
    """Return the smallest size whose allocation reaches `margin` (0 to 1), or else the number of pixels."""
    sizes = range(np.minimum(pixel_counts, min_count).sum(), pixel_counts.sum())

    def reaches_margin(size: int) -> bool:
        return (
            predict_margin(pixel_counts, allocate_points(pixel_counts, size, min_count), accuracy) <= margin
        )

    return sizes.start + bisect_left(sizes, True, key=reaches_margin)
