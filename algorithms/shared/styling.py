"""Post-processors that style outputs, since Processing loads them without their default style."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path

from qgis.core import (
    QgsMapLayer,
    QgsProcessingContext,
    QgsProcessingFeedback,
    QgsProcessingLayerPostProcessorInterface,
    QgsVectorLayer,
)
from qgis.PyQt.QtXml import QDomDocument

# QGIS owns a post-processor, but its Python wrapper is garbage-collected without a reference.
_pending_post_processors: set[_StylePostProcessor] = set()


class _StylePostProcessor(QgsProcessingLayerPostProcessorInterface):
    def __init__(self, apply_style: Callable[[QgsMapLayer], object]) -> None:
        super().__init__()
        self._apply_style = apply_style

    def postProcessLayer(
        self, layer: QgsMapLayer, context: QgsProcessingContext, feedback: QgsProcessingFeedback
    ) -> None:
        self._apply_style(layer)
        layer.triggerRepaint()
        _pending_post_processors.discard(self)


def register_post_processor(
    destination: str,
    context: QgsProcessingContext,
    apply_style: Callable[[QgsMapLayer], object],
    sort_key: int,
) -> None:
    """Call `apply_style` when the layer loads. From QGIS 3.32, a greater `sort_key` is drawn on top."""
    if context.willLoadLayerOnCompletion(destination):
        post_processor = _StylePostProcessor(apply_style)
        _pending_post_processors.add(post_processor)
        details = context.layerToLoadOnCompletionDetails(destination)
        details.setPostProcessor(post_processor)
        details.layerSortKey = sort_key


def register_raster_style(path: str, context: QgsProcessingContext, sort_key: int) -> None:
    """Style the layer with the .qml file that core writes beside each raster."""
    register_post_processor(
        path, context, lambda layer: layer.loadNamedStyle(str(Path(path).with_suffix(".qml"))), sort_key
    )


def export_symbology(layer: QgsVectorLayer) -> str:
    """Return the symbology of `layer` as QML."""
    document = QDomDocument()
    layer.exportNamedStyle(document, categories=QgsMapLayer.StyleCategory.Symbology)
    return document.toString()


def apply_vector_style(qml: str, layer: QgsVectorLayer) -> None:
    document = QDomDocument()
    document.setContent(qml)
    layer.importNamedStyle(document)
