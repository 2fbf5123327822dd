"""Dividing a class's samples among its groups or geometries, whose `sizes` are in pixels.

Each function returns the sample count of each unit, and the pixels that each of its samples represents.
"""

from __future__ import annotations

import numpy as np


def allocate_evenly(
    sizes: np.ndarray, total_count: int, rng: np.random.RandomState
) -> tuple[np.ndarray, np.ndarray]:
    """Give equal counts, capped at `sizes`, and redistribute the excess."""
    counts = np.zeros_like(sizes)
    while (remaining_count := total_count - counts.sum()) and len(unfilled := np.flatnonzero(counts < sizes)):
        selected = rng.permutation(unfilled)[:remaining_count]
        counts[selected] = np.minimum(counts[selected] + remaining_count // len(selected), sizes[selected])
    # The sampled units also carry the weight of those with no sample.
    return counts, sizes.sum() / sizes[counts > 0].sum() * sizes / np.maximum(counts, 1)


def allocate_by_area(
    sizes: np.ndarray, total_count: int, rng: np.random.RandomState
) -> tuple[np.ndarray, np.ndarray]:
    """Give counts in proportion to `sizes` under a cap, so that one large field does not define its class.

    The cap is the size of the unit that holds the median pixel, or what it takes to reach `total_count`.
    """
    ascending = np.sort(sizes)
    totals = np.cumsum(ascending)
    capped_totals = totals + ascending * np.arange(len(sizes))[::-1]
    median_size = ascending[np.searchsorted(totals, totals[-1] / 2)]
    capped = np.minimum(sizes, max(median_size, np.interp(total_count, capped_totals, ascending)))
    expected_counts = capped * min(total_count / capped.sum(), 1)
    # Systematic rounding keeps the total, and each unit's expected count.
    stops = np.floor(np.cumsum(expected_counts) + rng.uniform(0.001, 0.999)).astype(np.int64)
    return np.diff(stops, prepend=0), sizes / expected_counts
