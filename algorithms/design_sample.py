"""hyperveg:designsample"""

from qgis.core import QgsProcessing, QgsProcessingParameterFeatureSink, QgsProcessingParameterNumber

from ..core.i18n import tr
from ..core.runtime.run import Run
from ..core.settings import sampling_design as defaults
from .shared import common_parameters
from .shared.base import BaseAlgorithm, Job, Results
from .shared.parameter_builder import ParameterBuilder
from .shared.parameter_reader import ParameterReader
from .shared.sinks import check_sinks


class DesignSampleAlgorithm(BaseAlgorithm):
    NAME = "designsample"
    GROUP = "assessment"

    def displayName(self) -> str:
        return tr("Design a validation sample")

    def tags(self) -> list[str]:
        return tr("stratified,random points,sample size,validation,area,olofsson").split(",")

    def shortHelpString(self) -> str:
        return tr(
            "Draws random pixels within each class of a map, as shuffled points with an empty class field."
            "\nLabel them with the map hidden, then give them to Accuracy assessment, which recognizes the "
            "design and estimates the accuracy and class areas of the whole map, or of a revised one."
        )

    def declare_parameters(self, builder: ParameterBuilder) -> None:
        builder.add_raster("INPUT", tr("Classified raster"), tr("One band of class codes, from any tool."))
        builder.add_parameter(
            QgsProcessingParameterNumber(
                "SAMPLE_SIZE",
                tr("Number of points"),
                optional=True,
                minValue=1,
                maxValue=defaults.MAX_SAMPLE_SIZE,
            ),
            tr("Leave it empty to compute it from the target margin."),
        )
        builder.add_float(
            "TARGET_MARGIN",
            tr("Target margin (percentage points)"),
            tr("Half the width of the 95 % interval of overall accuracy. Without either value, it is 5."),
            default=None,
            limits=defaults.TARGET_MARGIN_LIMITS,
        )
        builder.add_integer(
            "MIN_PER_CLASS",
            tr("Minimum points per class"),
            tr("Rare classes get this many points, and the others share the rest by area."),
            default=defaults.DEFAULT_MIN_PER_CLASS,
            limits=(defaults.MIN_PER_STRATUM, defaults.MAX_SAMPLE_SIZE),
        )
        builder.advanced.add_float(
            "EXPECTED_ACCURACY",
            tr("Expected accuracy (%)"),
            tr("Converts the target margin to a number of points. 50 needs the most."),
            default=defaults.DEFAULT_EXPECTED_ACCURACY,
            limits=defaults.EXPECTED_ACCURACY_LIMITS,
        )
        common_parameters.declare_area(builder)
        common_parameters.declare_seed(builder)
        common_parameters.declare_threads(builder)
        builder.add_parameter(
            QgsProcessingParameterFeatureSink(
                "OUTPUT", tr("Validation points"), QgsProcessing.SourceType.TypeVectorPoint
            ),
            tr(
                "Fill in the field class, and keep the hidden fields. A GeoPackage also stores the drop-down."
            ),
        )
        builder.add_number_output("POINT_COUNT", tr("Number of points"))

    def prepare_job(self, reader: ParameterReader) -> Job:
        classified, area = reader.read_raster("INPUT"), common_parameters.read_area(reader)
        sample_size = reader.read_integer("SAMPLE_SIZE") if reader.has_value("SAMPLE_SIZE") else None
        target_margin = reader.read_float("TARGET_MARGIN") if reader.has_value("TARGET_MARGIN") else None
        min_per_class, seed = reader.read_integer("MIN_PER_CLASS"), reader.read_integer("SEED")
        expected_accuracy = reader.read_float("EXPECTED_ACCURACY")
        check_sinks(reader, ["OUTPUT"], classified.path)

        def run_workflow(run: Run) -> Results:
            from ..core.workflows.design_sample import design_sample
            from .shared.table_sink import create_table_sink

            sample = design_sample(
                classified,
                create_table_sink(reader, "OUTPUT"),
                sample_size=sample_size,
                target_margin=target_margin,
                min_per_class=min_per_class,
                expected_accuracy=expected_accuracy,
                area=area,
                seed=seed,
                run=run,
            )
            return {"POINT_COUNT": sum(sample.point_counts.values())}

        return run_workflow
