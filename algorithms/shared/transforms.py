"""QGIS's datum transformations, attached to a raster's CRS. Even its defaults differ from GDAL's."""

from collections.abc import Sequence
from dataclasses import replace

from qgis.core import (
    QgsCoordinateReferenceSystem,
    QgsCoordinateTransform,
    QgsCoordinateTransformContext,
    QgsProcessingContext,
    QgsRasterLayer,
)

from ...core.settings.inputs import RasterSource
from ...core.settings.transform_context import (
    ContextCrs,
    CoordinateOperation,
    concatenate_pipelines,
    invert_pipeline,
)
from .rasters import create_raster_source, export_wkt


def read_raster_source(
    layer: QgsRasterLayer, input_crss: Sequence[QgsCoordinateReferenceSystem], context: QgsProcessingContext
) -> RasterSource:
    """Read a raster layer, with the operations by which QGIS overlays each of `input_crss` on it."""
    source = create_raster_source(layer)
    operations = [
        CoordinateOperation(export_wkt(crs), pipeline)
        for crs in input_crss
        if layer.crs().isValid() and (pipeline := _find_overlay_pipeline(crs, layer.crs(), context))
    ]
    return replace(source, crs=ContextCrs(export_wkt(layer.crs()), operations)) if operations else source


def _find_overlay_pipeline(
    source: QgsCoordinateReferenceSystem, target: QgsCoordinateReferenceSystem, context: QgsProcessingContext
) -> str:
    """Return the PROJ pipeline, or "" where no datum transformation is involved."""
    if source == target:
        return ""
    transform_context = context.transformContext()
    project_crs = context.project().crs() if context.project() else QgsCoordinateReferenceSystem()
    has_direct_operation = transform_context.hasTransform(source, target)
    has_project_operation = any(transform_context.hasTransform(crs, project_crs) for crs in (source, target))
    shares_datum = source.geographicCrsAuthId() == target.geographicCrsAuthId() != ""
    if shares_datum and not has_direct_operation and not has_project_operation:
        return ""
    if not project_crs.isValid() or (has_direct_operation and not has_project_operation):
        project_crs = target
    # The map canvas overlays two layers by converting each to the project's CRS.
    forward, backward = (_get_pipeline(crs, project_crs, transform_context) for crs in (source, target))
    return concatenate_pipelines(forward, invert_pipeline(backward)) if forward and backward else ""


def _get_pipeline(
    source: QgsCoordinateReferenceSystem,
    target: QgsCoordinateReferenceSystem,
    transform_context: QgsCoordinateTransformContext,
) -> str:
    if source == target:
        return "+proj=noop"
    if pipeline := transform_context.calculateCoordinateOperation(source, target):
        is_reversed = transform_context.mustReverseCoordinateOperation(source, target)
        return invert_pipeline(pipeline) if is_reversed else pipeline
    return (
        QgsCoordinateTransform(source, target, transform_context)
        .instantiatedCoordinateOperationDetails()
        .proj
    )
