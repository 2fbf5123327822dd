"""Covariance estimates."""

from __future__ import annotations

import numpy as np

RIDGE = 1e-6


def estimate_covariance(centred: np.ndarray, shrink: bool) -> tuple[np.ndarray, float]:
    """The sample covariance, or Ledoit and Wolf's shrunk one; and the shrinkage."""
    count, width = centred.shape
    scatter = centred.T @ centred
    if not shrink:
        return scatter / max(count - 1, 1), 0.0
    plain = scatter / count
    level, squares = np.trace(plain) / width, np.vdot(plain, plain)
    spread = count * (squares - width * level**2)
    error = np.mean(np.einsum("ij,ij->i", centred, centred) ** 2) - squares
    shrinkage = float(np.clip(error / spread, 0, 1)) if spread > 1e-12 * squares else 0.0
    return (1 - shrinkage) * plain + shrinkage * level * np.eye(width), shrinkage
