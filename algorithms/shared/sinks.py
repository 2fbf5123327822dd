"""Vector outputs. They are checked first and written last, so that a failed run modifies no file."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import partial
from itertools import islice

from qgis.core import (
    QgsCoordinateReferenceSystem,
    QgsDataSourceUri,
    QgsFeature,
    QgsFeatureSink,
    QgsFields,
    QgsProcessingContext,
    QgsProcessingException,
    QgsProcessingOutputLayerDefinition,
    QgsProcessingUtils,
    QgsWkbTypes,
)

from ...core.errors import HyperVegError
from ...core.i18n import tr
from ...core.runtime.output_transaction import OutputTransaction
from .destinations import check_not_loaded
from .parameter_reader import ParameterReader
from .styling import apply_vector_style, register_post_processor

DATABASE_PREFIXES = ("memory:", "postgres:", "postgis:", "spatialite:", "oracle:", "mssql:", "hana:")
FEATURE_BATCH_SIZE = 1000


def check_sinks(reader: ParameterReader, keys: Sequence[str], source_uri: str = "") -> None:
    """Reject sinks that replace the input. A path replaces a file; an "ogr:" URI replaces one table."""
    source_file, _, source_options = source_uri.partition("|")
    with OutputTransaction([source_file]) as transaction:
        for key in keys:
            destination = _read_destination(reader, key)
            if destination.startswith("ogr:"):
                uri = QgsDataSourceUri(destination.removeprefix("ogr:"))
                if (
                    "layername=" not in source_options
                    or f"layername={uri.table()}".lower() in source_options.lower().split("|")
                ):
                    transaction.check_not_input(uri.database())
            elif _is_file(destination):
                check_not_loaded(key, destination, reader.context)
                transaction.stage_file(destination)


def write_sink(
    reader: ParameterReader,
    transaction: OutputTransaction,
    key: str,
    features: Iterable[QgsFeature],
    fields: QgsFields,
    wkb_type: QgsWkbTypes.Type,
    crs: QgsCoordinateReferenceSystem,
    qml: str,
) -> None:
    """Write the sink `key`, unless it was skipped. A file is replaced when `transaction` exits.

    `qml` is the layer's style, or "". A GeoPackage file stores it as its default style.
    """
    from ...core.raster.gdal_errors import translate_gdal_errors
    from .sink_staging import write_staged_file, write_staged_table

    context, destination, features = reader.context, _read_destination(reader, key), iter(features)
    value = reader.parameters.get(key)
    definition = value if isinstance(value, QgsProcessingOutputLayerDefinition) else None

    def write_features(sink_value: object) -> tuple[str, int]:
        """Write to `sink_value`. Return the layer's URI or id ("" if skipped), and the feature count."""
        try:
            sink, uri = reader.algorithm.parameterAsSink(
                {key: sink_value}, key, context, fields, wkb_type, crs
            )
        except QgsProcessingException as error:
            raise create_error(reason=error) from error
        if sink is None:
            return "", 0
        is_written, feature_count = True, 0
        try:
            while is_written and (batch := list(islice(features, FEATURE_BATCH_SIZE))):
                is_written = sink.addFeatures(batch, QgsFeatureSink.Flag.FastInsert)
                feature_count += len(batch)
            is_written = is_written and sink.flushBuffer()
            reason = sink.lastError()
        finally:
            # Deleting the sink commits its transaction and closes its file.
            with translate_gdal_errors(tr("The output '{path}' cannot be written.", path=destination)):
                del sink
        if not is_written:
            raise create_error(reason=reason)
        return uri, feature_count

    def create_error(reason: object) -> HyperVegError:
        return HyperVegError(
            tr("The output '{path}' cannot be written: {reason}", path=destination, reason=reason)
        )

    def write_staged(staged_destination: str) -> tuple[str, int]:
        staged_definition = QgsProcessingOutputLayerDefinition(staged_destination)
        if definition:
            staged_definition.createOptions = definition.createOptions
        return write_features(staged_definition)

    is_table = destination.startswith("ogr:")
    is_append = definition is not None and definition.useRemapping()
    if (is_table or _is_file(destination)) and not is_append:
        stage_output = write_staged_table if is_table else partial(write_staged_file, transaction, qml)
        destination = stage_output(destination, write_staged)
        if definition and definition.destinationProject:
            layer_name = definition.destinationName or reader.algorithm.parameterDefinition(key).description()
            details = QgsProcessingContext.LayerDetails(
                layer_name, definition.destinationProject, key, QgsProcessingUtils.LayerHint.Vector
            )
            context.addLayerToLoadOnCompletion(destination, details)
    elif not (destination := write_features(value)[0]):
        return
    reader.output_paths[key] = destination
    if qml:
        register_post_processor(destination, context, partial(apply_vector_style, qml), sort_key=2)
        # A model's next step reads its colors from the temporary layer.
        layer = QgsProcessingUtils.mapLayerFromString(destination, context, False)
        if layer is not None:
            apply_vector_style(qml, layer)


def _is_file(destination: str) -> bool:
    return destination not in ("", "TEMPORARY_OUTPUT") and not destination.startswith(
        ("ogr:", *DATABASE_PREFIXES)
    )


def _read_destination(reader: ParameterReader, key: str) -> str:
    value = reader.parameters.get(key)
    if isinstance(value, QgsProcessingOutputLayerDefinition):
        return value.sink.valueAsString(reader.context.expressionContext())[0]
    return reader.read_string(key)
