"""Quantize the features once per search, so that the forests split on bin indices."""

from __future__ import annotations

import numpy as np

from ..kernels.workspace import BIN_COUNT
from ..runtime.run import Run


def bin_features(X: np.ndarray, run: Run) -> np.ndarray:
    """Return unsupervised quantile bins, uint8 (feature_count, sample_count), of the transposed `X`."""
    return np.array(list(run.map(_bin_column, list(X.T), report=False)))


def _bin_column(column: np.ndarray) -> np.ndarray:
    _, ranks, counts = np.unique(column, return_inverse=True, return_counts=True)
    if len(counts) <= BIN_COUNT:
        return ranks.astype(np.uint8)
    # Counts are capped at the size of one bin, so that a frequent value leaves no bins empty.
    largest_counts = np.sort(counts)[::-1][:BIN_COUNT]
    remaining_counts = len(column) - (np.cumsum(largest_counts) - largest_counts)
    capped_counts = np.minimum(counts, np.min(remaining_counts / np.arange(BIN_COUNT, 0, -1)))
    midpoints = np.cumsum(capped_counts) - capped_counts / 2
    return (midpoints * BIN_COUNT / capped_counts.sum()).astype(np.uint8)[ranks]
