"""Circular plots, with a radius in meters on the ground."""

from __future__ import annotations

import numpy as np

from ..raster.crs import create_spatial_reference, reproject_points
from ..raster.ellipsoid import compute_meters_per_radian

DISC_VERTEX_COUNT = 64


def compute_discs(centers: np.ndarray, radius: float, crs: str) -> np.ndarray:
    """Return rings of shape (point_count, vertex_count, 2) around `centers` of shape (point_count, 2).

    They are constructed on the ellipsoid, so the scale of the projection does not change their size.
    """
    reference = create_spatial_reference(crs)
    angles = np.linspace(0, 2 * np.pi, DISC_VERTEX_COUNT, endpoint=False)
    offsets = radius * np.column_stack([np.cos(angles), np.sin(angles)])
    if not crs or reference.IsLocal():
        return centers[:, None] + offsets / reference.GetLinearUnits()
    geographic = reference.CloneGeogCS()
    geographic_crs, radians_per_unit = geographic.ExportToWkt(), geographic.GetAngularUnits()
    positions = reproject_points(centers, crs, geographic_crs)
    meters_per_radian = compute_meters_per_radian(positions[:, 1] * radians_per_unit, reference)
    rings = positions[:, None] + offsets / (meters_per_radian[:, None] * radians_per_unit)
    return reproject_points(rings.reshape(-1, 2), geographic_crs, crs).reshape(rings.shape)
