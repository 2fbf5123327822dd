"""Conversion of a QGIS feature source to a VectorSource."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from qgis.core import (
    NULL,
    QgsCategorizedSymbolRenderer,
    QgsFeature,
    QgsFeatureRequest,
    QgsProcessingContext,
    QgsProcessingFeatureSource,
    QgsProcessingFeatureSourceDefinition,
    QgsProcessingUtils,
    QgsVectorLayer,
)

from ...core.errors import HyperVegError, build_missing_field_error
from ...core.i18n import tr
from ...core.samples.fields import (
    KEY_FIELD_NAMES,
    check_not_primary_key,
    format_feature_ids,
    suggest_class_field,
)
from ...core.settings.inputs import VectorFeature, VectorSource
from ...core.settings.sampling_design import find_design_fields
from .destinations import get_layer_path
from .rasters import export_wkt
from .vector_checks import check_delimited_rows, check_has_geometry, check_single_layer

GeometryCheck = QgsFeatureRequest.InvalidGeometryCheck
MAX_PREVIEW_FEATURES = 1000


def is_null(value: Any) -> bool:
    return value is None or (type(value) is type(NULL) and value.isNull())


def iterate_features(source: QgsProcessingFeatureSource) -> Iterable[QgsFeature]:
    """Iterate without validity checks, since core can rasterize self-intersecting polygons."""
    return source.getFeatures(
        QgsFeatureRequest(), QgsProcessingFeatureSource.Flag.FlagSkipGeometryValidityChecks
    )


def resolve_layer(value: Any, context: QgsProcessingContext) -> Any:
    """Return the layer that the value of a feature source parameter refers to, or None."""
    reference = _get_reference(value, context)
    if isinstance(reference, str):
        return QgsProcessingUtils.mapLayerFromString(reference, context) if reference else None
    return reference


def check_source_value(parameter: str, value: Any, context: QgsProcessingContext) -> None:
    """Reject a feature source without geometry, before QGIS reports a missing field or layer."""
    check_has_geometry(parameter, _get_reference(value, context), resolve_layer(value, context))


def find_class_field(layer: QgsVectorLayer) -> str:
    """Return the likely class field, judged by the first features, or "" if none is plausible."""
    request = QgsFeatureRequest().setFlags(QgsFeatureRequest.Flag.NoGeometry).setLimit(MAX_PREVIEW_FEATURES)
    rows = [feature.attributes() for feature in layer.getFeatures(request)]
    key_names = (_get_primary_key(layer).casefold(), *KEY_FIELD_NAMES)
    values_by_field = {
        field: [_to_builtin(row[index]) for row in rows]
        for index, field in enumerate(layer.fields().names())
        if field.casefold() not in key_names
    }
    return suggest_class_field(values_by_field)


def create_vector_source(
    parameter: str,
    value: Any,
    context: QgsProcessingContext,
    source: QgsProcessingFeatureSource,
    layer: QgsVectorLayer | None,
    class_field: str,
    group_field: str,
) -> VectorSource:
    """Read `source` and its `layer`, which QGIS resolved from the `value` of `parameter`."""
    if layer is not None:
        if isinstance(reference := _get_reference(value, context), str):
            check_single_layer(parameter, reference, layer)
        if not getattr(value, "selectedFeaturesOnly", False):
            check_delimited_rows(parameter, layer)
        check_not_primary_key(layer.name(), class_field, _get_primary_key(layer))
        _load_saved_renderer(layer, context)
    geometry_check = _get_geometry_check(value, context)
    fields = source.fields()
    for field in (class_field, group_field):
        if field and fields.lookupField(field) < 0:
            raise build_missing_field_error(source.sourceName(), field, fields.names())
    legend_field, color_by_category = _read_legend(layer)
    field_indices = [fields.lookupField(field) for field in (class_field, group_field, legend_field)]
    features, colors, invalid_ids = [], defaultdict(set), []
    design_indices, design = find_design_fields(fields.names()), {}
    checks_geometry = geometry_check != GeometryCheck.GeometryNoCheck
    for feature in iterate_features(source):
        if checks_geometry and feature.hasGeometry() and not feature.geometry().isGeosValid():
            invalid_ids.append(feature.id())
            continue
        label, group, category = (
            _to_builtin(feature[index]) if index >= 0 else None for index in field_indices
        )
        features.append(VectorFeature(feature.id(), bytes(feature.geometry().asWkb()), label, group))
        colors[label].add(color_by_category.get(_format_category(category)))
        if design_indices:
            design[feature.id()] = [_to_builtin(feature[index]) for index in design_indices]
    warnings = []
    if invalid_ids:
        message = tr(
            "{parameter} '{layer}' has features with invalid geometry: {count} (feature ids {ids}).",
            parameter=parameter,
            layer=source.sourceName(),
            count=len(invalid_ids),
            ids=format_feature_ids(invalid_ids),
        )
        if geometry_check == GeometryCheck.GeometryAbortOnInvalid:
            raise HyperVegError(
                tr("{message} Fix them, or change this input's invalid feature filtering.", message=message)
            )
        warnings.append(tr("{message} They are skipped.", message=message))
    # The legend may be on another field. Its colors are used if they are distinct per class.
    class_colors = {
        str(label): str(*values) for label, values in colors.items() if len(values) == 1 and all(values)
    }
    is_class_legend = field_indices[0] == field_indices[2]
    are_colors_distinct = len(set(class_colors.values())) == len(class_colors)
    return VectorSource(
        source.sourceName(),
        export_wkt(source.sourceCrs()),
        features,
        class_colors if is_class_legend or are_colors_distinct else {},
        "" if layer is None else get_layer_path(layer),
        tuple(warnings),
        design,
    )


def _get_reference(value: Any, context: QgsProcessingContext) -> Any:
    if isinstance(value, QgsProcessingFeatureSourceDefinition):
        return value.source.valueAsString(context.expressionContext())[0]
    return value


def _get_primary_key(layer: QgsVectorLayer) -> str:
    """Return the name of a single numeric primary key. A text key may name classes."""
    keys = [layer.fields().at(index) for index in layer.primaryKeyAttributes()]
    return keys[0].name() if len(keys) == 1 and keys[0].isNumeric() else ""


def _get_geometry_check(value: Any, context: QgsProcessingContext) -> Any:
    """Return the input's own setting, or a global skip. The global stop is QGIS's default, not a choice."""
    override_flag = QgsProcessingFeatureSourceDefinition.Flag.FlagOverrideDefaultGeometryCheck
    if isinstance(value, QgsProcessingFeatureSourceDefinition) and value.flags & override_flag:
        return value.geometryCheck
    if context.invalidGeometryCheck() == GeometryCheck.GeometrySkipInvalid:
        return GeometryCheck.GeometrySkipInvalid
    return GeometryCheck.GeometryNoCheck


def _load_saved_renderer(layer: QgsVectorLayer, context: QgsProcessingContext) -> None:
    """Apply the file's default symbology, which Processing skips for a layer that is given by its path."""
    if (
        layer.providerType() == "ogr"
        and context.temporaryLayerStore().mapLayer(layer.id()) is not None
        and not isinstance(layer.renderer(), QgsCategorizedSymbolRenderer)
    ):
        # A second layer, since a whole style can also add fields and joins.
        styled_layer = QgsVectorLayer(layer.source(), "", "ogr")
        if styled_layer.renderer():
            layer.setRenderer(styled_layer.renderer().clone())


def _read_legend(layer: QgsVectorLayer | None) -> tuple[str, dict[str, str]]:
    """Return the field of a categorized renderer, and the color of each category."""
    renderer = None if layer is None else layer.renderer()
    if not isinstance(renderer, QgsCategorizedSymbolRenderer):
        return "", {}
    colors = {}
    for category in renderer.categories():
        values = category.value() if isinstance(category.value(), list) else [category.value()]
        colors.update(
            {_format_category(_to_builtin(value)): category.symbol().color().name() for value in values}
        )
    return renderer.classAttribute().strip('"'), colors


def _format_category(value: object) -> str:
    """Format `value` as text, as a saved style stores it."""
    return str(value).removesuffix(".0")


def _to_builtin(value: Any) -> object:
    if is_null(value):
        return None
    return value if isinstance(value, (int, float, str)) else str(value)
