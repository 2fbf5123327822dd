"""The ground area of pixels."""

from __future__ import annotations

import numpy as np
from osgeo import osr

from ..errors import HyperVegError
from ..raster.crs import get_meters_per_unit, is_geographic, reproject_points
from ..raster.grid import Grid

EQUAL_AREA_PROJ = "+proj=cea +lat_ts=30 +datum=WGS84"
# Up to this distortion, as in UTM, the nominal pixel area is used.
MAX_AREA_DISTORTION = 0.01


def compute_pixel_hectares(grid: Grid) -> np.ndarray:
    """Return the pixel area of each row in hectares, shape (height,); NaN without a CRS."""
    nominal = np.full(grid.height, grid.pixel_area * get_meters_per_unit(grid.crs) ** 2 / 1e4)
    if not grid.crs:
        return nominal
    rows = np.unique(np.linspace(0, grid.height - 1, 200).round())
    corners = np.array(
        [[grid.width // 2 + dx, row + dy] for row in rows for dx, dy in ((0, 0), (1, 0), (0, 1))]
    )
    equal_area_crs = osr.SpatialReference()
    equal_area_crs.ImportFromProj4(EQUAL_AREA_PROJ)
    try:
        points = reproject_points(grid.to_world(corners), grid.crs, equal_area_crs.ExportToWkt()).reshape(
            -1, 3, 2
        )
    except HyperVegError:
        # A local CRS has no transformation to WGS 84.
        return nominal
    hectares = np.interp(
        np.arange(grid.height), rows, np.abs(np.linalg.det(points[:, 1:] - points[:, :1])) / 1e4
    )
    return (
        hectares
        if is_geographic(grid.crs) or np.abs(hectares / nominal - 1).max() > MAX_AREA_DISTORTION
        else nominal
    )
