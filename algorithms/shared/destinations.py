"""Raster destinations, and the check that an output does not replace a file loaded in the project."""

import os
from typing import Any

from qgis.core import (
    QgsMapLayer,
    QgsProcessingContext,
    QgsProcessingParameterRasterDestination,
    QgsProviderRegistry,
)

from ...core.errors import HyperVegError
from ...core.i18n import tr


class VrtDestination(QgsProcessingParameterRasterDestination):
    def generateTemporaryDestination(self, *context: Any) -> str:
        """Return a .vrt path: a model cannot set an intermediate format, and a GeoTIFF copy is large."""
        return os.path.splitext(super().generateTemporaryDestination(*context))[0] + ".vrt"


def get_layer_path(layer: QgsMapLayer) -> str:
    """Return the file path, or "" for a layer without a file."""
    return QgsProviderRegistry.instance().decodeUri(layer.providerType(), layer.source()).get("path") or ""


def check_not_loaded(key: str, path: str, context: QgsProcessingContext) -> None:
    """Reject a `path` loaded in the project: Windows cannot replace it, and the layer would be stale."""
    if not context.project() or not os.path.isfile(path):
        return
    for layer in context.project().mapLayers().values():
        if os.path.isfile(get_layer_path(layer)) and os.path.samefile(get_layer_path(layer), path):
            raise HyperVegError(
                tr(
                    "{key} '{path}' is loaded in the project as '{layer}'. Remove that layer, or "
                    "choose another file.",
                    key=key,
                    path=path,
                    layer=layer.name(),
                )
            )
