"""Standardization of features that may have gaps."""

from __future__ import annotations

import numpy as np


def compute_mean_and_std(X: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Return both as float32 for each column, ignoring NaN. The SD of a constant or empty column is 0."""
    valid_mask = ~np.isnan(X)
    counts = np.maximum(valid_mask.sum(axis=0), 1)
    mean = (np.sum(X, axis=0, dtype=float, where=valid_mask) / counts).astype(np.float32)
    variance = np.sum((X - mean) ** 2, axis=0, dtype=float, where=valid_mask) / counts
    return mean, np.sqrt(variance).astype(np.float32)


def invert_scale(scale: np.ndarray) -> np.ndarray:
    """Return 1 / `scale`, and 0 where it is 0, so that a constant feature is ignored."""
    return np.divide(1, scale, out=np.zeros_like(scale), where=scale > 0)
