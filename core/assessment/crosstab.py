"""Cross-tabulation of a map against its reference, tile by tile."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from ..samples.reference import ReferencePixels

NODATA_CODE = -(2**40)  # nodata among class codes
MAX_DENSE_RANGE = 1024


class Crosstab(NamedTuple):
    """Sparse counts: `counts[i]` pixels of `units[i]` (a geometry or a block) have these two class codes."""

    units: np.ndarray
    mapped: np.ndarray
    reference: np.ndarray
    counts: np.ndarray

    @staticmethod
    def concatenate(crosstabs: Iterable[Crosstab]) -> Crosstab:
        return Crosstab(*map(np.concatenate, zip(Crosstab(*np.empty((4, 0), np.int64)), *crosstabs)))

    def select(self, selection: np.ndarray) -> Crosstab:
        return Crosstab(*(column[selection] for column in self))


class IndexedCodes(NamedTuple):
    """Class codes as small indices into `values`, which makes counting a bincount."""

    indices: np.ndarray
    values: np.ndarray

    @staticmethod
    def from_array(codes: np.ndarray, nodata_mask: np.ndarray | None = None) -> IndexedCodes:
        """Flatten and index integer `codes`. Pixels in `nodata_mask` get NODATA_CODE."""
        # The range of int8 values can overflow int8.
        codes = codes.astype(np.int16 if codes.dtype == np.int8 else codes.dtype, copy=False).ravel()
        low, high = (int(codes.min()), int(codes.max())) if codes.size else (0, 0)
        values: np.ndarray
        indices: np.ndarray
        if high - low < MAX_DENSE_RANGE:
            values = np.arange(low, high + 1)
            indices = (codes - codes.dtype.type(low)).astype(np.min_scalar_type(len(values)), copy=False)
        else:
            values, indices = np.unique(codes, return_inverse=True)
        if nodata_mask is not None:
            np.copyto(indices, len(values), where=nodata_mask.ravel())
        return IndexedCodes(indices, np.append(values.astype(np.int64), NODATA_CODE))

    def select(self, selection: np.ndarray) -> IndexedCodes:
        return IndexedCodes(self.indices[selection], self.values)


def compute_histogram(indices: np.ndarray) -> np.ndarray:
    """Count as np.bincount does. Large uint8 arrays are counted as uint16 pairs, which is faster."""
    if indices.dtype != np.uint8 or len(indices) < 1 << 18:
        return np.bincount(indices.astype(np.intp, copy=False))
    length = len(indices) // 2 * 2
    pair_counts = np.bincount(indices[:length].view(np.uint16), minlength=1 << 16).reshape(256, 256)
    return pair_counts.sum(axis=0) + pair_counts.sum(axis=1) + np.bincount(indices[length:], minlength=256)


def count_pairs(first: IndexedCodes, second: IndexedCodes) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Return the first value, the second value and the count of each pair that occurs."""
    dtype = np.min_scalar_type(len(first.values) * len(second.values))
    joint_indices = first.indices.astype(dtype)
    joint_indices *= len(second.values)
    counts = compute_histogram(np.add(joint_indices, second.indices, out=joint_indices, casting="unsafe"))
    pairs = np.flatnonzero(counts)
    return first.values[pairs // len(second.values)], second.values[pairs % len(second.values)], counts[pairs]


def crosstab_geometries(reference: ReferencePixels, units: np.ndarray, mapped: IndexedCodes) -> Crosstab:
    """Cross-tabulate `mapped` by geometry. `geometry_indices` has shape (pixel_count,)."""
    units, codes, counts = count_pairs(IndexedCodes.from_array(units), mapped)
    code_by_label = np.array([item.code for item in reference.samples.classes])
    return Crosstab(units, codes, code_by_label[reference.samples.labels[units]], counts)
