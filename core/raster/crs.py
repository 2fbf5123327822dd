"""Coordinate reference systems as WKT. An empty one is unknown and, as in QGIS, matches any other."""

from functools import lru_cache

import numpy as np
from osgeo import osr

from ..errors import HyperVegError
from ..i18n import tr
from ..settings.transform_context import ContextCrs, invert_pipeline
from .gdal_errors import translate_gdal_errors

METERS_PER_DEGREE = 111_320.0


def create_spatial_reference(wkt: str) -> osr.SpatialReference:
    reference = osr.SpatialReference(wkt)
    reference.SetAxisMappingStrategy(osr.OAMS_TRADITIONAL_GIS_ORDER)
    return reference


@lru_cache(maxsize=64)
def is_same_crs(first_wkt: str, second_wkt: str) -> bool:
    if not first_wkt or not second_wkt or first_wkt == second_wkt:
        return True
    return bool(create_spatial_reference(first_wkt).IsSame(create_spatial_reference(second_wkt)))


def reproject_points(points: np.ndarray, source_wkt: str, target_wkt: str) -> np.ndarray:
    """Transform (x, y) of shape (point_count, 2), with a `ContextCrs` operation or else GDAL's default."""
    if is_same_crs(source_wkt, target_wkt) or not len(points):
        return points
    pipeline = _find_pipeline(source_wkt, target_wkt)
    if not pipeline and (inverse_pipeline := _find_pipeline(target_wkt, source_wkt)):
        pipeline = invert_pipeline(inverse_pipeline)
    source_reference, target_reference = map(create_spatial_reference, (source_wkt, target_wkt))
    error_message = tr(
        "The coordinates cannot be converted from '{source}' to '{target}'. Check each layer's CRS.",
        source=source_reference.GetName(),
        target=target_reference.GetName(),
    )
    # PROJ would report each point.
    if (
        source_reference.IsGeographic()
        and np.abs(points[:, 0]).max() <= 90 < np.abs(points[:, 1]).max() <= 180
    ):
        raise HyperVegError(f"{error_message} {tr('Longitude and latitude are swapped.')}")
    with translate_gdal_errors(error_message):
        if pipeline:
            options = osr.CoordinateTransformationOptions()
            options.SetOperation(pipeline)
            # Given the CRSs, GDAL would swap the axes into the authority's order.
            transformation = osr.CreateCoordinateTransformation(None, None, options)
        else:
            transformation = osr.CreateCoordinateTransformation(source_reference, target_reference)
        if transformation is None:
            raise RuntimeError(pipeline)
        transformed_points = np.array(transformation.TransformPoints(points.tolist()))[:, :2]
        if not np.isfinite(transformed_points).all():
            raise RuntimeError(tr("some lie outside its area"))
    return transformed_points


def _find_pipeline(source_wkt: str, target_wkt: str) -> str:
    operations = target_wkt.operations if isinstance(target_wkt, ContextCrs) else ()
    return next((pipeline for source_crs, pipeline in operations if is_same_crs(source_crs, source_wkt)), "")


def is_geographic(wkt: str) -> bool:
    return bool(wkt and create_spatial_reference(wkt).IsGeographic())


def get_meters_per_unit(wkt: str) -> float:
    """Return the length of a CRS unit in meters: along a meridian for degrees, and NaN without a CRS."""
    if not wkt:
        return float("nan")
    return METERS_PER_DEGREE if is_geographic(wkt) else create_spatial_reference(wkt).GetLinearUnits()


def convert_epsg_to_wkt(code: int) -> str:
    reference = osr.SpatialReference()
    with translate_gdal_errors(tr("EPSG:{code} is not a known CRS.", code=code)):
        reference.ImportFromEPSG(code)
    return reference.ExportToWkt()
