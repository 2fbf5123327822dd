"""Distances on the ellipsoid of a CRS."""

from __future__ import annotations

import numpy as np
from osgeo import osr


def compute_meters_per_radian(latitudes: np.ndarray, reference: osr.SpatialReference) -> np.ndarray:
    """Return the scales of longitude and latitude, shape (point_count, 2), at `latitudes` in radians."""
    axis_ratio = reference.GetSemiMinor() / reference.GetSemiMajor()
    curvature_term = 1 - (1 - axis_ratio**2) * np.sin(latitudes) ** 2
    normal_radii = reference.GetSemiMajor() / np.sqrt(curvature_term)
    return np.column_stack([normal_radii * np.cos(latitudes), normal_radii * axis_ratio**2 / curvature_term])
