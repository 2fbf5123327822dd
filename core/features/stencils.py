"""Three-tap filters at any stride, from which wide filters are built at a cost that does not grow."""

from __future__ import annotations

from collections.abc import Iterable

import numpy as np


class Stencils:
    """Filters for flattened planes that are NaN at `nodata_mask`, of shape (rows, cols).

    A pixel stands in for a neighbor without data. A result is valid only farther from the border
    than the sum of the strides that led to it.
    """

    def __init__(self, nodata_mask: np.ndarray) -> None:
        self.width = nodata_mask.shape[1]
        self._nodata_mask = nodata_mask.ravel()
        self._has_nodata = bool(nodata_mask.any())
        self._edges: dict[int, tuple[np.ndarray, np.ndarray, np.ndarray]] = {}

    def get_neighbors(self, plane: np.ndarray, offset: int) -> tuple[np.ndarray, np.ndarray]:
        """Return the values `offset` before and after each pixel. An offset of `width` is one row."""
        wrapped = np.concatenate([plane[-offset:], plane, plane[:offset]])
        before, after = wrapped[: len(plane)], wrapped[2 * offset :]
        if self._has_nodata:
            before = before.copy()
            indices, before_indices, after_indices = self._find_edges(offset)
            before[indices], after[indices] = plane[before_indices], plane[after_indices]
        return before, after

    def smooth(self, plane: np.ndarray, strides: Iterable[int]) -> np.ndarray:
        """Apply [1, 2, 1] / 4 along both axes at each stride. Each adds stride ** 2 / 2 to the variance."""
        offsets = self._list_offsets(strides)
        # The factor is a power of two, so applying it first changes no rounding.
        plane = plane * np.float32(0.25 ** len(offsets))
        total, pair_sums = np.empty_like(plane), np.empty_like(plane)
        for offset in offsets:
            pairs = np.add(plane[:-offset], plane[offset:], out=pair_sums[:-offset])
            np.add(pairs[:-offset], pairs[offset:], out=total[offset:-offset])
            if self._has_nodata:
                indices, before, after = self._find_edges(offset)
                total[indices] = (plane[before] + plane[indices]) + (plane[indices] + plane[after])
            np.multiply(plane[:offset], 4, out=total[:offset])
            np.multiply(plane[-offset:], 4, out=total[-offset:])
            plane, total = total, plane
        return plane

    def reduce(self, plane: np.ndarray, operation: np.ufunc, strides: Iterable[int]) -> np.ndarray:
        """Erode with `np.minimum`, or dilate with `np.maximum`. Strides (1, 2) give a 7 x 7 square."""
        for offset in self._list_offsets(strides):
            plane = operation(operation(*self.get_neighbors(plane, offset)), plane)
        return plane

    def _find_edges(self, offset: int) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """Return the indices of the pixels on either side of an edge of the data, and of their neighbors."""
        if offset not in self._edges:
            mask = self._nodata_mask
            before_mask, after_mask = (np.roll(mask, shift) != mask for shift in (offset, -offset))
            indices = np.flatnonzero(before_mask | after_mask)
            before = np.where(before_mask[indices], indices, (indices - offset) % len(mask))
            after = np.where(after_mask[indices], indices, (indices + offset) % len(mask))
            self._edges[offset] = indices, before, after
        return self._edges[offset]

    def _list_offsets(self, strides: Iterable[int]) -> list[int]:
        return [offset for stride in strides for offset in (stride, stride * self.width)]
