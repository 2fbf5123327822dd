"""The size and orientation of a grid on the ground."""

from __future__ import annotations

import math
from typing import NamedTuple

import numpy as np

from ..errors import HyperVegError
from ..raster.crs import (
    convert_epsg_to_wkt,
    create_spatial_reference,
    get_meters_per_unit,
    is_geographic,
    reproject_points,
)
from ..raster.ellipsoid import compute_meters_per_radian
from ..raster.grid import Grid

WGS84_EPSG_CODE = 4326


class GroundScale(NamedTuple):
    width: float  # in meters, at the scale of the grid's center
    height: float
    is_mirrored: bool  # whether the rows must be drawn bottom-up, as in a south-up raster
    north_degrees: float | None  # clockwise from the top of the unmirrored picture; None in a local CRS


def measure_ground_scale(grid: Grid) -> GroundScale | None:
    """Measure one pixel at the center on the ellipsoid. Return None if the grid has no known size."""
    if not grid.crs:
        return None
    center = np.array([grid.width, grid.height]) / 2
    points = grid.to_world(center + np.array([[0, 0], [1, 0], [0, 1]]))
    try:
        steps = _measure_steps(points, grid.crs)
        has_north = True
    except HyperVegError:
        if is_geographic(grid.crs):
            return None
        # A local CRS has no transformation to WGS 84.
        steps, has_north = (points[1:] - points[0]) * get_meters_per_unit(grid.crs), False
    determinant = np.linalg.det(steps)
    if not abs(determinant) > 0:
        return None
    col_size, row_size = np.linalg.norm(steps, axis=1).tolist()
    east, north = steps[0]
    return GroundScale(
        grid.width * col_size,
        grid.height * row_size,
        bool(determinant > 0),
        math.degrees(math.atan2(north, east)) if has_north else None,
    )


def _measure_steps(points: np.ndarray, crs: str) -> np.ndarray:
    """Return the meters (east, north) from the first of `points` in `crs` to each of the others."""
    wgs84 = convert_epsg_to_wkt(WGS84_EPSG_CODE)
    points = reproject_points(points, crs, wgs84)
    scales = compute_meters_per_radian(np.radians(points[:1, 1]), create_spatial_reference(wgs84))
    return np.radians((points[1:] - points[0] + 180) % 360 - 180) * scales
