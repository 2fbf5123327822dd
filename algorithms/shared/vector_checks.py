"""Checks for vector inputs that QGIS would silently read only in part."""

from pathlib import Path

from qgis.core import Qgis, QgsProviderRegistry, QgsVectorLayer, QgsWkbTypes
from qgis.PyQt.QtCore import QUrl, QUrlQuery

from ...core.errors import HyperVegError
from ...core.i18n import tr
from ...core.samples.fields import (
    MULTILAYER_SUFFIXES,
    UNIMPORTED_SUFFIXES,
    build_unimported_error,
    format_feature_ids,
    format_import_hint,
)

GEOMETRY_URI_KEYS = ("xField", "yField", "zField", "mField", "wktField", "geomType", "spatialIndex", "subset")


def check_has_geometry(parameter: str, reference: object, layer: object) -> None:
    """Refer a table, or a file of field data that did not load as the vector `layer`, to `importsamples`."""
    if isinstance(layer, QgsVectorLayer):
        if not layer.isSpatial():
            raise build_unimported_error(parameter, layer.name())
    elif (
        isinstance(reference, str)
        and reference.lower().endswith(UNIMPORTED_SUFFIXES)
        and Path(reference).is_file()
    ):
        raise build_unimported_error(parameter, reference)


def check_single_layer(parameter: str, reference: str, layer: QgsVectorLayer) -> None:
    """Reject a `reference` that is a file path without a layer name, if other layers in it have features."""
    if layer.providerType() != "ogr" or not Path(reference.partition("|")[0]).suffix:
        return
    provider = QgsProviderRegistry.instance().providerMetadata("ogr")
    uri_parts = provider.decodeUri(reference)
    if reference in (layer.id(), layer.name()) and not Path(reference).exists():
        return
    if uri_parts.get("layerName") or isinstance(uri_parts.get("layerId"), int):
        return
    path = provider.decodeUri(layer.source())["path"]
    sublayers = provider.querySublayers(reference, Qgis.SublayerQueryFlag.CountFeatures)
    unread_names = dict.fromkeys(
        sublayer.name()
        for sublayer in sublayers
        if sublayer.layerNumber() != sublayers[0].layerNumber()
        and sublayer.wkbType() != QgsWkbTypes.Type.NoGeometry
        and sublayer.featureCount()
    )
    if unread_names:
        hint = f" {format_import_hint()}" if Path(path).suffix.lower() in MULTILAYER_SUFFIXES else ""
        raise HyperVegError(
            tr(
                "{parameter} '{path}' has several layers. Only '{first}' would be read, and these would be "
                "lost: {names}. Choose one with '{path}|layername={first}', or merge them first.",
                parameter=parameter,
                path=path,
                first=sublayers[0].name(),
                names=", ".join(unread_names),
            )
            + hint
        )


def check_delimited_rows(parameter: str, layer: QgsVectorLayer) -> None:
    """Reject a delimited text layer that has fewer features than the same file read without geometry."""
    if layer.providerType() != "delimitedtext":
        return
    url = QUrl.fromEncoded(layer.source().encode())
    query = QUrlQuery(url)
    for key in GEOMETRY_URI_KEYS:
        query.removeAllQueryItems(key)
    query.addQueryItem("geomType", "none")
    url.setQuery(query)
    table = QgsVectorLayer(bytes(url.toEncoded()).decode(), layer.name(), "delimitedtext")
    table.setSubsetString(layer.subsetString())
    # This provider's feature ids are line numbers.
    lost_lines = set(table.allFeatureIds()) - set(layer.allFeatureIds())
    if lost_lines:
        raise HyperVegError(
            tr(
                "{parameter} '{layer}' would lose {count} rows whose coordinates QGIS cannot read, on lines "
                "{lines}. Correct or delete them.",
                parameter=parameter,
                layer=layer.name(),
                count=len(lost_lines),
                lines=format_feature_ids(lost_lines),
            )
        )
