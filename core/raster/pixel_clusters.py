"""Splitting scattered pixels into clusters, since filters cost by the window around their pixels."""

from __future__ import annotations

import numpy as np

from .grid import PixelIndices

# The fixed cost of computing the features of one more window, in pixels.
WINDOW_COST = 10_000


def split_into_clusters(pixels: PixelIndices, halo: int) -> list[np.ndarray]:
    """Return the indices of each cluster of `pixels`, so that their windows, padded by `halo`, cost less."""
    indices = np.arange(len(pixels.rows))
    return _split_recursively(pixels, indices, halo)[0] if len(indices) else [indices]


def _split_recursively(pixels: PixelIndices, indices: np.ndarray, halo: int) -> tuple[list[np.ndarray], int]:
    """Cut at the widest gap between rows or columns. Return the clusters and their total cost."""
    window = pixels.get_bounding_window()
    cost = window.pad(halo).size + WINDOW_COST
    cuts = []
    for coordinates, start in zip(pixels, window[:2], strict=True):
        occupied = np.flatnonzero(np.bincount(coordinates - start))
        gaps = np.diff(occupied, append=occupied[-1])
        cuts.append((gaps.max(), coordinates, start + occupied[gaps.argmax()]))
    gap, coordinates, last = max(cuts, key=lambda cut: cut[0])
    # The second test ends the recursion where no split can repay the cost of another window.
    if gap <= max(halo // 4, max(window[2:]) // 64, 1) or window.size <= WINDOW_COST + 4 * halo**2:
        return [indices], cost
    (first, first_cost), (second, second_cost) = (
        _split_recursively(pixels.select(mask), indices[mask], halo)
        for mask in (coordinates <= last, coordinates > last)
    )
    return (
        (first + second, first_cost + second_cost) if first_cost + second_cost < cost else ([indices], cost)
    )
