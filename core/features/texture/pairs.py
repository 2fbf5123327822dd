"""The pixel pairs of one block and direction, and their sums over windows.

Images are flattened row by row, so that a shift is a slice and most NumPy calls run over contiguous
memory. Windows that wrap around the end of a row give values that are never read.
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np


class WindowShape(NamedTuple):
    """The size of a window; both sides are odd."""

    rows: int
    cols: int

    @property
    def area(self) -> int:
        return self.rows * self.cols


class Measure(NamedTuple):
    """A measure at each target of a flat range, as a fraction so that division can write to the output.

    `divisor` is float32, NaN where there is no result, and may be a scalar for all targets.
    """

    name: str
    numerator: np.ndarray
    divisor: np.ndarray


class GrayLevelBlock:
    """Gray levels, int16 (rows, cols), with -1 for nodata and `halo` pixels around the targets."""

    def __init__(self, gray_levels: np.ndarray, halo: int, levels: int) -> None:
        self.levels = levels
        self.stride = gray_levels.shape[1]
        self.shape = (gray_levels.shape[0] - 2 * halo, gray_levels.shape[1] - 2 * halo)
        self.gray_levels = gray_levels.ravel()
        self.is_complete = bool(self.gray_levels.min() >= 0)
        # The flat range from the first target to the last.
        self.start = halo * self.stride + halo
        self.length = self.gray_levels.size - 2 * self.start

    def get_center_offset(self, window: WindowShape) -> int:
        """Return the flat index offset from a window's corner to its center."""
        return window.rows // 2 * self.stride + window.cols // 2

    def divide(self, measure: Measure, out: np.ndarray | None = None) -> np.ndarray:
        """Return the measure as float32 (rows, cols)."""
        numerator, divisor = (
            create_strided_view(values, 0, self.shape, self.stride)
            if values.size > 1
            else values.reshape(1, 1)
            for values in (measure.numerator.astype(np.float32, copy=False), measure.divisor)
        )
        return np.divide(numerator, divisor, out=out)


class SummedArea:
    """Window sums of flat integer `terms`, exact if they fit int32; the table itself may overflow."""

    def __init__(self, terms: np.ndarray, stride: int) -> None:
        self._stride = stride
        table = np.zeros((terms.size // stride + 2, stride), np.uint32)
        self._table = table.ravel()[: stride + 1 + terms.size]
        self._table[stride + 1 :] = terms
        np.cumsum(self._table, dtype=np.uint32, out=self._table)
        np.cumsum(table, axis=0, dtype=np.uint32, out=table)

    def compute_sums(self, window: WindowShape, margin: int = 0) -> np.ndarray:
        """Return the flat int32 sum of every window within the terms, without `margin` at each end."""
        table, row_offset = self._table[margin : self._table.size - margin], window.rows * self._stride
        row_sums = table[row_offset:] - table[:-row_offset]
        return (row_sums[window.cols :] - row_sums[: -window.cols]).view(np.int32)


class PixelPairs:
    """Each pixel that lies in a target's `largest` window, with the pixel `step` (down, right) from it.

    `first` and `second` are flat int16 gray levels, both 0 where either pixel is nodata.
    `valid` is 0 there and 1 elsewhere, or None in a block without nodata.
    """

    def __init__(
        self, block: GrayLevelBlock, step: tuple[int, int], max_window: WindowShape, symmetric: bool
    ) -> None:
        self.block = block
        self.max_window = max_window
        self.symmetric = symmetric
        self.copies = 2 if symmetric else 1  # of each pair in the matrix
        self.shift = step[0] * block.stride + step[1]
        start = block.start - block.get_center_offset(max_window)
        stop = block.gray_levels.size - start
        self.first = block.gray_levels[start:stop]
        self.second = block.gray_levels[start + self.shift : stop + self.shift]
        self.valid: np.ndarray | None = None
        if not block.is_complete:
            self.valid = ((self.first | self.second) >= 0).astype(np.int16)
            self.first = self.first * self.valid
            self.second = self.second * self.valid
            self._valid_table = SummedArea(self.valid, block.stride)
        self.difference = np.abs(self.first - self.second)

    def get_corner_index(self, window: WindowShape) -> int:
        """Return the flat index of the first pair in the first target's window."""
        return self.block.get_center_offset(self.max_window) - self.block.get_center_offset(window)

    def mask_terms(self, terms: np.ndarray) -> np.ndarray:
        """Return the per-pair `terms` with 0 for invalid pairs."""
        return terms if self.valid is None else terms * self.valid

    def count_pairs(self, window: WindowShape) -> tuple[np.ndarray, np.ndarray]:
        """Return each target's valid pair count as int32, and as float32 with NaN for no result.

        Both have length 1 in a block without nodata.
        """
        if self.valid is None:
            return np.array([window.area], np.int32), np.array([window.area], np.float32)
        count = self._valid_table.compute_sums(window, self.get_corner_index(window))
        targets = self.block.gray_levels[self.block.start : self.block.start + self.block.length]
        divisor = count.astype(np.float32)
        np.copyto(divisor, np.float32(np.nan), where=(targets < 0) | (count == 0))
        return count, divisor


def create_strided_view(values: np.ndarray, start: int, shape: tuple[int, int], step: int) -> np.ndarray:
    """Return a bounds-checked view of contiguous `values` from index `start`, with row stride `step`."""
    item_size = values.itemsize
    return np.ndarray(shape, values.dtype, values.data, start * item_size, (step * item_size, item_size))
