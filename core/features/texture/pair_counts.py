"""The rank of a pair: the count of equal pairs in a sliding window as it enters or leaves.

Each pair has one integer code. The image of codes is compared with shifted copies of itself, and all
windows share those comparisons.
"""

from __future__ import annotations

from collections.abc import Callable

import numpy as np

from .pairs import PixelPairs, WindowShape, create_strided_view


class EqualPairCounter:
    """The pair ranks of one block and direction. Windows must be requested in ascending width."""

    def __init__(self, pairs: PixelPairs, raise_if_cancelled: Callable[[], None]) -> None:
        self._pairs = pairs
        self._raise_if_cancelled = raise_if_cancelled
        self.codes = _encode_pairs(pairs)
        self._center_plane = center = pairs.max_window.rows - 1
        margin = center * pairs.block.stride
        self._padded = np.zeros(self.codes.size + 2 * margin + pairs.max_window.cols, self.codes.dtype)
        self._padded[margin : margin + self.codes.size] = self.codes

        # Plane `middle + d` counts each pair's equal pairs d rows down, within `_width` columns to its right
        # (side 0) or left (side 1). Those directly above count too, which orders the pairs of one column.
        self._width = 1
        self._equal = np.empty((2 * center + 1, self.codes.size), np.uint8)
        self._planes = np.empty((2, *self._equal.shape), np.uint8)
        np.equal(self.codes, self._get_shifted_codes(0)[:center], out=self._equal[:center].view(np.bool_))
        self._planes[:, :center] = self._equal[:center]
        self._planes[:, center:] = 0

    def compute_sliding_ranks(
        self, window: WindowShape, rank_offsets: np.ndarray | None, dtype: type
    ) -> tuple[np.ndarray, np.ndarray]:
        """Return the ranks of the pairs that leave and enter at each step to the next target.

        Both have shape (window.rows, target_count - 1). `rank_offsets` is added per pair.
        """
        self._extend_width(window.cols)
        block, planes, center, rows = self._pairs.block, self._planes, self._center_plane, window.rows
        # A pair in row k of the window is compared with k rows above and `rows` - 1 - k rows below.
        ranks: np.ndarray = np.empty((rows, 2, self.codes.size), dtype)
        np.add.reduce(planes[:, center : center + rows], axis=1, dtype=dtype, out=ranks[0])
        if rank_offsets is not None:
            ranks[0] += rank_offsets.astype(dtype)
        added, removed = planes[:, center - rows + 1 : center], planes[:, center + 1 : center + rows]
        np.subtract(added, removed, dtype=dtype, out=ranks[:0:-1].swapaxes(0, 1))
        for row in range(1, rows):
            ranks[row] += ranks[row - 1]
        corner = self._pairs.get_corner_index(window)
        shape, step = (rows, block.length - 1), ranks[0].size + block.stride
        leaving = create_strided_view(ranks, corner, shape, step)
        return leaving, create_strided_view(ranks, self.codes.size + corner + window.cols, shape, step)

    def _get_shifted_codes(self, col_offset: int) -> np.ndarray:
        return create_strided_view(self._padded, col_offset, self._equal.shape, self._pairs.block.stride)

    def _extend_width(self, width: int) -> None:
        stride, equal = self._pairs.block.stride, self._equal
        right, left = self._planes
        for col_offset in range(self._width, width):
            self._raise_if_cancelled()
            np.equal(self.codes, self._get_shifted_codes(col_offset), out=equal.view(np.bool_))
            right += equal
            # The same comparisons, indexed by the other pair.
            left += create_strided_view(
                equal, self._center_plane * stride - col_offset, equal.shape, self.codes.size - stride
            )[::-1]
        self._width = width


def _encode_pairs(pairs: PixelPairs) -> np.ndarray:
    """Return the flat matrix cell index of each pair. Invalid pairs share a separate code."""
    first, second, levels = pairs.first, pairs.second, pairs.block.levels
    if pairs.symmetric:
        first, second = np.minimum(first, second), np.maximum(first, second)
    codes: np.ndarray = first.astype(np.uint16 if pairs.valid is None or levels**2 < 2**16 else np.uint32)
    codes *= levels
    codes += second.view(np.uint16)
    if pairs.valid is not None:
        codes += pairs.valid.view(np.uint16)
    return codes
