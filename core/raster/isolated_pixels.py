"""The merging of one-pixel patches. They are most of a noisy map's patches, and need no graph."""

from __future__ import annotations

from collections.abc import Collection

import numpy as np


def merge_isolated_pixels(
    codes: np.ndarray, nodata_mask: np.ndarray, unclassified_codes: Collection[int]
) -> np.ndarray:
    """Return `codes` of shape (height, width), with each one-pixel patch in its neighbors' commonest class.

    Nodata, unclassified and isolated neighbors do not count. The outermost pixels are left as they are.
    """
    width, center = codes.shape[1], codes[1:-1, 1:-1]
    is_isolated = np.zeros(codes.shape, bool)
    is_isolated[1:-1, 1:-1] = (
        (center != codes[:-2, 1:-1])
        & (center != codes[2:, 1:-1])
        & (center != codes[1:-1, :-2])
        & (center != codes[1:-1, 2:])
        & ~nodata_mask[1:-1, 1:-1]
    )
    is_source = ~(is_isolated | nodata_mask)
    for code in unclassified_codes:
        is_source &= codes != code
    pixels = np.flatnonzero(is_isolated)
    neighbors = pixels + np.array([[-width], [-1], [1], [width]])
    neighbor_codes, is_counted = codes.take(neighbors), is_source.take(neighbors)
    best_codes, best_votes = codes.take(pixels), np.zeros(len(pixels), np.uint8)
    for candidate_codes in neighbor_codes:
        votes = ((neighbor_codes == candidate_codes) & is_counted).sum(axis=0, dtype=np.uint8)
        best_codes, best_votes = (
            np.where(votes > best_votes, candidate_codes, best_codes),
            np.maximum(votes, best_votes),
        )
    merged_codes = codes.copy()
    merged_codes.put(pixels, best_codes)
    return merged_codes
