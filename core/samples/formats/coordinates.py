"""Checks of imported coordinates against their CRS."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
from osgeo import osr

from ...errors import HyperVegError
from ...i18n import tr
from ...raster.crs import create_spatial_reference, reproject_points
from ...raster.gdal_errors import translate_gdal_errors

WGS84 = "EPSG:4326"
# A scene often extends beyond its UTM zone. In degrees.
AREA_OF_USE_MARGIN = 4


def parse_crs(definition: str) -> str:
    """Return the WKT of an authority code, PROJ string or WKT. An empty `definition` stays empty."""
    if not definition:
        return ""
    reference = osr.SpatialReference()
    with translate_gdal_errors(tr("CRS '{value}' is not a known CRS.", value=definition[:80])):
        if reference.SetFromUserInput(definition):
            raise RuntimeError("EPSG, PROJ, WKT")
    return reference.ExportToWkt(["FORMAT=WKT2_2018"])


def check_coordinates(points: np.ndarray, numbers: Sequence[int], crs: str, name: str) -> None:
    """Reject `points` of shape (point_count, 2) that cannot be in `crs`. `numbers` are their row numbers."""
    if not crs or not len(points):
        return
    reference = create_spatial_reference(crs)
    is_angle = _is_angle(points)
    if reference.IsGeographic():
        # A receiver without a fix records 0, 0.
        is_valid = is_angle & points.any(axis=1)
        if is_valid.all():
            return
        index = int(is_valid.argmin())
        is_swapped = not is_angle[index] and (np.abs(points[index]) <= (90, 180)).all()
    elif reference.IsProjected():
        index, is_swapped = 0, not is_angle.all()
        if is_swapped and (_is_in_area_of_use(points, crs) or not _is_in_area_of_use(points[:, ::-1], crs)):
            return
    else:
        return
    if not is_swapped:
        reason = tr("Check the row, and CRS.")
    elif reference.IsGeographic():
        reason = tr("Longitude and latitude are swapped.")
    else:
        reason = tr("Easting and northing are swapped: X_FIELD must be the easting.")
    raise HyperVegError(
        tr(
            "Row {row} of '{name}' has x {x:.10g} and y {y:.10g}, which is not a position in '{crs}'. "
            "{reason}",
            row=numbers[index],
            name=name,
            x=points[index, 0],
            y=points[index, 1],
            crs=reference.GetName(),
            reason=reason,
        )
    )


def _is_angle(points: np.ndarray) -> np.ndarray:
    return (np.abs(points) <= (360, 90)).all(axis=1)


def _is_in_area_of_use(points: np.ndarray, crs: str) -> bool:
    """Return whether the median point is near the area of use of `crs`; False if that is unknown."""
    if not (area := create_spatial_reference(crs).GetAreaOfUse()):
        return False
    try:
        ((longitude, latitude),) = reproject_points(np.median(points, axis=0)[None], crs, parse_crs(WGS84))
    except HyperVegError:
        return False
    west, width = area.west_lon_degree, (area.east_lon_degree - area.west_lon_degree) % 360 or 360
    margin = AREA_OF_USE_MARGIN
    is_in_latitude = area.south_lat_degree - margin <= latitude <= area.north_lat_degree + margin
    return bool(is_in_latitude and (longitude - west + margin) % 360 <= width + 2 * margin)
