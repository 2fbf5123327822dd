"""Entropy and second moment, from the counts of equal pairs in a window.

Both are sums of f(c) over the cells of the co-occurrence matrix, with f(c) = c ln c or c^2. When a window
slides one pixel to the right, a column of pairs leaves and another enters. A pair that joins r equal pairs
(its rank) adds f(r + 1) - f(r), and one that leaves r equal pairs subtracts that, so no matrix is built.
The changes are integers, so their running sum is exact wherever it starts.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Collection, Iterator
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from .pair_counts import EqualPairCounter
from .pairs import Measure, PixelPairs, WindowShape, create_strided_view

ENTROPY_MEASURES = frozenset({"entropy", "second moment"})
# Ranks per lookup call: small enough for the CPU cache, large enough to amortize the GIL.
_LOOKUP_BATCH_SIZE = 60_000


class _LookupTables(NamedTuple):
    """Terms of matrix cells as int64: c ln c in the high 32 bits, c^2 in the low 32 bits."""

    scale: int  # of c ln c, which is in fixed point
    cells: np.ndarray  # by count; a symmetric matrix has a second range of counts, for its diagonal
    steps: np.ndarray  # by rank
    step_deltas: np.ndarray | None  # by entering rank * 256 + leaving rank, where ranks fit a byte


@lru_cache(maxsize=32)
def _build_lookup_tables(area: int, copies: int) -> _LookupTables:
    scale = 2 ** (31 - math.ceil(copies * area * math.log(copies * area + 1)).bit_length())

    def pack_sums(counts: np.ndarray) -> np.ndarray:
        return (np.rint(counts * np.log(np.maximum(counts, 1)) * scale).astype(np.int64) << 32) + counts**2

    counts = np.arange(area + 1, dtype=np.int64)
    # In a symmetric matrix c equal pairs fill two cells with c, or one on the diagonal with 2c.
    cells = pack_sums(counts)
    if copies == 2:
        cells = np.concatenate([2 * cells, pack_sums(2 * counts)])
    steps = np.diff(cells)
    step_deltas = (steps[:, None] - np.resize(steps, 256)).ravel() if steps.size <= 256 else None
    return _LookupTables(scale, cells, steps, step_deltas)


class EntropyCalculator:
    """Entropy and second moment of one block and direction. Request windows in ascending width."""

    def __init__(self, pairs: PixelPairs, raise_if_cancelled: Callable[[], None]) -> None:
        self._pairs = pairs
        self._counter = EqualPairCounter(pairs, raise_if_cancelled)

    def compute_measures(
        self, window: WindowShape, names: Collection[str], count: np.ndarray, divisor: np.ndarray
    ) -> Iterator[Measure]:
        """Yield the supported measures in `names`. `count` and `divisor` are from `count_pairs`."""
        pairs = self._pairs
        tables = _build_lookup_tables(window.area, pairs.copies)
        totals = self._compute_totals(window, tables)
        if pairs.valid is not None:
            totals -= tables.cells.take(window.area - count, mode="wrap")  # the cell of the invalid pairs
        if pairs.symmetric:
            divisor = divisor + divisor
        if "second moment" in names:
            yield Measure("second moment", totals.astype(np.int32), divisor * divisor)
        if "entropy" in names:
            # (n ln n - sum c ln c) / n, where n ln n is the total of a matrix with one cell.
            single_cell_totals = (tables.cells[-window.area - 1 :] >> 32).astype(np.int32)
            totals >>= 32
            sums = single_cell_totals.take(count, mode="wrap") - totals.astype(np.int32)
            yield Measure("entropy", sums, divisor * np.float32(tables.scale))

    def _compute_totals(self, window: WindowShape, tables: _LookupTables) -> np.ndarray:
        """Return the sum of `tables.cells` over each target's matrix, as flat int64."""
        pairs = self._pairs
        offsets = (
            pairs.mask_terms(pairs.difference == 0) * np.int16(window.area + 1) if pairs.symmetric else None
        )
        totals = np.empty(pairs.block.length, np.int64)
        totals[0] = tables.cells[self._get_first_cell_indices(window, offsets)].sum()
        dtype = np.uint16 if tables.step_deltas is None else np.uint8
        leaving, entering = self._counter.compute_sliding_ranks(window, offsets, dtype)
        if tables.step_deltas is not None:
            entering = np.multiply(entering, 256, dtype=np.uint16)
            entering += leaving
        batch_size = _LOOKUP_BATCH_SIZE // window.rows
        for start in range(0, totals.size - 1, batch_size):
            batch = slice(start, start + batch_size)
            # No index is out of range, and "wrap" is NumPy's fastest mode.
            if tables.step_deltas is None:
                changes = tables.steps.take(entering[:, batch], mode="wrap")
                changes -= tables.steps.take(leaving[:, batch], mode="wrap")
            else:
                changes = tables.step_deltas.take(entering[:, batch], mode="wrap")
            np.add.reduce(changes, axis=0, out=totals[1:][batch])
        return np.cumsum(totals, out=totals)

    def _get_first_cell_indices(self, window: WindowShape, offsets: np.ndarray | None) -> np.ndarray:
        """Return the first target's matrix as indices into `_LookupTables.cells`."""
        view_args = (self._pairs.get_corner_index(window), window, self._pairs.block.stride)
        _, indices, counts = np.unique(
            create_strided_view(self._counter.codes, *view_args), return_index=True, return_counts=True
        )
        return counts if offsets is None else counts + create_strided_view(offsets, *view_args).flat[indices]
