"""hyperveg:samplescene"""

from qgis.core import QgsProcessing, QgsProcessingParameterFeatureSink

from ..core.i18n import tr
from ..core.runtime.output_transaction import OutputTransaction
from ..core.runtime.run import Run
from ..core.settings.feature_table import FeatureTable, OutputFeature, VectorStyle
from ..core.settings.scene import DEFAULT_SCENE_SIZE, SCENE_SIZE_LIMITS
from .shared.base import BaseAlgorithm, Job
from .shared.common_parameters import declare_seed, declare_threads
from .shared.parameter_builder import ParameterBuilder
from .shared.parameter_reader import ParameterReader
from .shared.sinks import check_sinks


class SampleSceneAlgorithm(BaseAlgorithm):
    NAME = "samplescene"
    GROUP = "import"

    def displayName(self) -> str:
        return tr("Make a synthetic sample scene")

    def tags(self) -> list[str]:
        return tr("sample data,demo,synthetic,tutorial").split(",")

    def shortHelpString(self) -> str:
        return tr(
            "Generates a synthetic dryland site to try the other algorithms on: a 160-band 30 m cube, a 2.5 "
            "m panchromatic band, and polygons of seven classes.\nIt shows no real place, and accuracies on "
            "it say nothing about real imagery."
        )

    def declare_parameters(self, builder: ParameterBuilder) -> None:
        builder.add_integer(
            "SIZE",
            tr("Size in cube pixels"),
            tr(
                "The side of the square scene. The pan band has 12 times as many. 272 is the size of the "
                "paper's site."
            ),
            default=DEFAULT_SCENE_SIZE,
            limits=SCENE_SIZE_LIMITS,
        )
        declare_seed(builder)
        declare_threads(builder)
        builder.add_raster_output(
            "OUTPUT_CUBE", tr("Synthetic cube"), tr("Reflectance in 160 bands, at 30 m.")
        )
        builder.add_raster_output(
            "OUTPUT_PAN", tr("Synthetic pan band"), tr("Reflectance in one band, at 2.5 m.")
        )
        builder.add_parameter(
            QgsProcessingParameterFeatureSink(
                "OUTPUT_SAMPLES", tr("Synthetic samples"), QgsProcessing.SourceType.TypeVectorPolygon
            ),
            tr("Polygons with the fields class and code."),
        )

    def prepare_job(self, reader: ParameterReader) -> Job:
        size, seed = reader.read_integer("SIZE"), reader.read_integer("SEED")
        cube, pan = reader.read_output_path("OUTPUT_CUBE"), reader.read_output_path("OUTPUT_PAN")
        check_sinks(reader, ["OUTPUT_SAMPLES"])

        def run_workflow(run: Run) -> None:
            from ..core.workflows.sample_scene import write_sample_scene
            from .shared.table_sink import TableSink

            samples = write_sample_scene(cube, pan, size=size, seed=seed, run=run)
            codes = {name: code for code, name in enumerate(samples.colours, 1)}
            features = [
                OutputFeature(sample.wkb, (sample.label, codes[str(sample.label)], "synthetic"))
                for sample in samples.features
            ]
            fields, style = {"class": str, "code": int, "origin": str}, VectorStyle("class", samples.colours)
            with OutputTransaction() as outputs:
                write_table = TableSink(reader, "OUTPUT_SAMPLES").stage(outputs)
                write_table(FeatureTable("Polygon", samples.crs, fields, features, style))

        return run_workflow
