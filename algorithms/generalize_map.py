"""hyperveg:generalizemap"""

from qgis.core import QgsProcessing, QgsProcessingParameterFeatureSink

from ..core.dependencies import SCIPY
from ..core.i18n import tr
from ..core.runtime.run import Run
from ..core.settings.generalization import DEFAULT_MIN_AREA, MIN_AREA_LIMITS
from .shared.base import BaseAlgorithm, Job
from .shared.common_parameters import declare_threads
from .shared.parameter_builder import ParameterBuilder
from .shared.parameter_reader import ParameterReader
from .shared.sinks import check_sinks


class GeneralizeMapAlgorithm(BaseAlgorithm):
    NAME = "generalizemap"
    GROUP = "assessment"
    LIBRARIES = (SCIPY,)

    def displayName(self) -> str:
        return tr("Generalize a map")

    def tags(self) -> list[str]:
        return tr("minimum mapping unit,MMU,sieve,polygonize,vectorize,generalize").split(",")

    def shortHelpString(self) -> str:
        return tr(
            "Merges each patch under the minimum mapping unit into the neighbor with which it shares the "
            "longest border. The raster keeps its class names and colors, and the polygons have class, "
            "hectares and mean confidence.\nNodata never takes a class. Unclassified absorbs only the "
            "patches that touch no other class."
        )

    def declare_parameters(self, builder: ParameterBuilder) -> None:
        builder.add_raster("INPUT", tr("Classified raster"), tr("One band of class codes, from any tool."))
        builder.add_float(
            "MIN_AREA",
            tr("Minimum mapping unit (ha)"),
            tr("Smaller patches are merged. A 30 m pixel is 0.09 ha. 0 only converts the map to polygons."),
            default=DEFAULT_MIN_AREA,
            limits=MIN_AREA_LIMITS,
        )
        builder.add_raster(
            "CONFIDENCE",
            tr("Confidence raster"),
            tr("The map's confidence output. Each polygon gets its mean."),
            optional=True,
        )
        declare_threads(builder)
        builder.add_raster_output(
            "OUTPUT", tr("Generalized map"), tr("On the grid of the classified raster.")
        )
        builder.add_parameter(
            QgsProcessingParameterFeatureSink(
                "OUTPUT_POLYGONS",
                tr("Map polygons"),
                QgsProcessing.SourceType.TypeVectorPolygon,
                optional=True,
            ),
            tr("A polygon for each patch, with the fields class, code, hectares and confidence."),
        )

    def prepare_job(self, reader: ParameterReader) -> Job:
        classified, confidence = reader.read_raster("INPUT"), reader.read_optional_raster("CONFIDENCE")
        min_area, output = reader.read_float("MIN_AREA"), reader.read_output_path("OUTPUT")
        check_sinks(reader, ["OUTPUT_POLYGONS"], classified.path)

        def run_workflow(run: Run) -> None:
            from ..core.workflows.generalize_map import generalize_map
            from .shared.table_sink import create_table_sink

            generalize_map(
                classified, output, min_area, create_table_sink(reader, "OUTPUT_POLYGONS"), confidence, run
            )

        return run_workflow
