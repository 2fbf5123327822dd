"""A Processing sink as the destination of a workflow's vector output. Import it inside a job."""

from __future__ import annotations

from functools import partial

from qgis.core import QgsCoordinateReferenceSystem, QgsFeature, QgsGeometry, QgsVectorLayer

from ...core.output.vector_styles import build_vector_style
from ...core.output.vector_writer import VectorSink, WriteTable
from ...core.runtime.output_transaction import OutputTransaction
from ...core.settings.feature_table import FeatureTable, OutputFeature
from .parameter_reader import ParameterReader
from .sinks import write_sink

FIELD_TYPES = {int: "long", float: "double", str: "string(0)"}


def create_table_sink(reader: ParameterReader, key: str) -> TableSink | None:
    """Return the sink of the parameter `key`, or None for an optional output that is not requested."""
    definition = reader.algorithm.parameterDefinition(key)
    is_skipped = not reader.has_value(key) and definition.flags() & definition.Flag.FlagOptional
    return None if is_skipped else TableSink(reader, key)


class TableSink(VectorSink):
    def __init__(self, reader: ParameterReader, key: str) -> None:
        self._reader, self._key = reader, key

    def stage(self, outputs: OutputTransaction) -> WriteTable:
        return partial(self._write_table, outputs)

    def _write_table(self, outputs: OutputTransaction, table: FeatureTable) -> None:
        # A layer's URI declares field types in the same way on Qt 5 and Qt 6.
        declarations = (
            f"field=_{index}:{FIELD_TYPES[kind]}" for index, kind in enumerate(table.fields.values())
        )
        template = QgsVectorLayer(f"{table.geometry_type}?{'&'.join(declarations)}", "", "memory")
        template.dataProvider().renameAttributes(dict(enumerate(table.fields)))
        fields = template.dataProvider().fields()

        def convert_feature(source: OutputFeature) -> QgsFeature:
            feature, geometry = QgsFeature(fields), QgsGeometry()
            geometry.fromWkb(source.wkb)
            feature.setGeometry(geometry)
            feature.setAttributes(list(source.values))
            return feature

        features, crs = map(convert_feature, table.features), QgsCoordinateReferenceSystem.fromWkt(table.crs)
        qml = build_vector_style(table)
        write_sink(self._reader, outputs, self._key, features, fields, template.wkbType(), crs, qml)
