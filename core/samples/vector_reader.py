"""Reading of vector layers without QGIS."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from osgeo import gdal, ogr

from ..errors import HyperVegError, build_missing_field_error
from ..i18n import tr
from ..raster.gdal_errors import translate_gdal_errors
from ..settings.inputs import VectorFeature, VectorSource
from ..settings.sampling_design import find_design_fields
from .fields import (
    MULTILAYER_SUFFIXES,
    UNIMPORTED_SUFFIXES,
    build_unimported_error,
    check_field_values,
    check_not_identifier,
    check_not_primary_key,
    format_import_hint,
)


def read_vector(
    path: str | Path, class_field: str = "", group_field: str = "", layer: str = ""
) -> VectorSource:
    """Read polygons or points from any file that GDAL supports. A multi-layer file requires `layer`."""
    source = read_field_values(path, class_field, group_field, layer)
    check_not_identifier(source, class_field)
    return source


def read_field_values(path: str | Path, class_field: str, group_field: str, layer: str) -> VectorSource:
    """Read as `read_vector` does, but let the labels be measurements."""
    if Path(path).suffix.lower() in UNIMPORTED_SUFFIXES and Path(path).is_file() and not _has_geometry(path):
        raise build_unimported_error("path", path)
    with translate_gdal_errors(tr("Layer '{layer}' cannot be read.", layer=path)):
        dataset = gdal.OpenEx(str(path), gdal.OF_VECTOR | gdal.OF_VERBOSE_ERROR)
        if dataset:
            layer_names = [dataset.GetLayer(index).GetName() for index in range(dataset.GetLayerCount())]
            layer_names = [name for name in layer_names if name != "layer_styles"]  # QGIS's saved styles
            ogr_layer = dataset.GetLayerByName(_select_layer_name(layer_names, layer, path))
            check_not_primary_key(ogr_layer.GetName(), class_field, ogr_layer.GetFIDColumn())
            fields = [field.GetName() for field in ogr_layer.schema]
            for field in filter(None, (class_field, group_field)):
                if field not in fields:
                    raise build_missing_field_error(ogr_layer.GetName(), field, fields)
            # GDAL finds a field several times faster by its index.
            class_index, group_index = (
                fields.index(field) if field else None for field in (class_field, group_field)
            )
            features = [
                VectorFeature(
                    feature.GetFID(),
                    bytes(geometry.ExportToIsoWkb()) if (geometry := feature.GetGeometryRef()) else b"",
                    None if class_index is None else feature.GetField(class_index),
                    None if group_index is None else feature.GetField(group_index),
                )
                for feature in ogr_layer
            ]
            design_indices = find_design_fields(fields)
            design = {
                feature.GetFID(): [feature.GetField(index) for index in design_indices]
                for feature in (ogr_layer if design_indices else ())
            }
    source = VectorSource(
        ogr_layer.GetName(), read_layer_crs(ogr_layer), features, path=str(path), design=design
    )
    check_field_values(source)
    return source


def read_layer_crs(layer: ogr.Layer) -> str:
    """Return the WKT, or "" without a CRS."""
    crs = layer.GetSpatialRef()
    # A GeoPackage stores a missing CRS as "Undefined geographic SRS" or "Undefined Cartesian SRS".
    return crs.ExportToWkt() if crs and not (crs.GetName() or "").startswith("Undefined") else ""


def _has_geometry(path: str | Path) -> bool:
    with suppress(HyperVegError), translate_gdal_errors(""):
        dataset = gdal.OpenEx(str(path), gdal.OF_VECTOR)
        return bool(dataset and dataset.GetLayerCount() and dataset.GetLayer(0).GetGeomType() != ogr.wkbNone)
    return False


def _select_layer_name(layer_names: Sequence[str], requested_name: str, path: str | Path) -> str:
    if requested_name in layer_names or (not requested_name and len(layer_names) == 1):
        return requested_name or layer_names[0]
    hint = f" {format_import_hint()}" if Path(path).suffix.lower() in MULTILAYER_SUFFIXES else ""
    raise HyperVegError(
        tr(
            "layer must name a layer of '{path}' ({names}), not '{value}'.",
            path=path,
            names=", ".join(layer_names),
            value=requested_name,
        )
        + hint
    )
