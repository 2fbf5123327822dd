"""hyperveg:splitsamples"""

from qgis.core import QgsFeature, QgsGeometry, QgsProcessingParameterFeatureSink, QgsWkbTypes

from ..core.i18n import tr
from ..core.runtime.output_transaction import OutputTransaction
from ..core.runtime.run import Run
from .shared import common_parameters
from .shared.base import BaseAlgorithm, Job
from .shared.parameter_builder import ParameterBuilder
from .shared.parameter_reader import ParameterReader
from .shared.sinks import check_sinks, write_sink
from .shared.styling import export_symbology
from .shared.vectors import iterate_features

SINK_KEYS = ("TRAINING", "VALIDATION")


class SplitSamplesAlgorithm(BaseAlgorithm):
    NAME = "splitsamples"
    GROUP = "samples"

    def displayName(self) -> str:
        return tr("Split samples")

    def tags(self) -> list[str]:
        return tr("split,training,validation,hold out,stratified").split(",")

    def shortHelpString(self) -> str:
        return tr(
            "Splits labeled samples into a training and a validation layer, by whole polygons within each "
            "class. Neighboring samples of one patch stay together, and a class that forms one patch is "
            "split into spatial blocks.\nFor the same seed, this is the split that the mapping "
            "algorithms make when they hold out a share."
        )

    def declare_parameters(self, builder: ParameterBuilder) -> None:
        builder.add_feature_source("INPUT", tr("Labeled samples"), tr("Polygons or points."))
        common_parameters.declare_label_fields(builder, "INPUT")
        common_parameters.declare_validation_percent(builder)
        common_parameters.declare_seed(builder)
        builder.add_parameter(
            QgsProcessingParameterFeatureSink("TRAINING", tr("Training samples")),
            tr("The samples to train on."),
        )
        builder.add_parameter(
            QgsProcessingParameterFeatureSink("VALIDATION", tr("Validation samples"), optional=True),
            tr("The samples held out."),
        )

    def prepare_job(self, reader: ParameterReader) -> Job:
        samples = common_parameters.read_samples(reader, "INPUT")
        source, layer = reader.read_feature_source("INPUT"), reader.read_vector_layer("INPUT")
        validation_percent, seed = reader.read_float("VALIDATION_SHARE"), reader.read_integer("SEED")
        features = list(iterate_features(source))
        fields, source_type, crs = source.fields(), source.wkbType(), source.sourceCrs()
        qml = export_symbology(layer) if samples.colours else ""
        check_sinks(reader, SINK_KEYS, "" if layer is None else layer.source())

        def run_workflow(run: Run) -> None:
            from ..core.workflows.split_samples import split_samples

            subsets = split_samples(samples, validation_percent, seed=seed, run=run)
            # The blocks of a cut polygon stay one feature, since a copy would repeat its primary key.
            is_divided = any(subsets[0].values())
            wkb_type = QgsWkbTypes.multiType(source_type) if is_divided else source_type
            with OutputTransaction() as transaction:
                for key, parts_by_id in zip(SINK_KEYS, subsets):
                    selected_features = (
                        _select_parts(feature, parts_by_id[feature.id()], wkb_type)
                        for feature in features
                        if feature.id() in parts_by_id
                    )
                    write_sink(reader, transaction, key, selected_features, fields, wkb_type, crs, qml)

        return run_workflow


def _select_parts(
    feature: QgsFeature, items: list[int | bytes] | None, wkb_type: QgsWkbTypes.Type
) -> QgsFeature:
    """Return `feature` reduced to `items`, which are part indices or the WKB of blocks."""
    geometry, subset_feature = feature.geometry(), QgsFeature(feature)
    if items is not None:
        parts = geometry.asGeometryCollection()
        geometry = QgsGeometry.collectGeometry(
            [parts[item] if isinstance(item, int) else _parse_wkb(item) for item in items]
        )
    if QgsWkbTypes.isMultiType(wkb_type) and geometry.wkbType() != wkb_type:
        (geometry,) = geometry.coerceToType(wkb_type)
    subset_feature.setGeometry(geometry)
    return subset_feature


def _parse_wkb(wkb: bytes) -> QgsGeometry:
    geometry = QgsGeometry()
    geometry.fromWkb(wkb)
    return geometry
