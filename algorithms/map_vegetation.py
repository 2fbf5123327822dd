"""hyperveg:mapvegetation"""

from dataclasses import replace

from qgis.core import QgsProcessingParameterFeatureSink

from ..core.dependencies import SCIPY
from ..core.i18n import tr
from ..core.runtime.run import Run
from ..core.settings.scene import MAPPING_PIXELS_PER_CLASS
from .shared.base import BaseAlgorithm, Job, Results
from .shared.map_parameters import (
    TRAINING_OUTPUT_KEYS,
    declare_map_outputs,
    declare_unclassified,
    get_numeric_outputs,
    read_map_files,
)
from .shared.parameter_builder import ParameterBuilder
from .shared.parameter_reader import ParameterReader
from .shared.scene_parameters import declare_scene, read_scene
from .shared.sinks import check_sinks


class MapVegetationAlgorithm(BaseAlgorithm):
    NAME = "mapvegetation"
    GROUP = "start"
    LIBRARIES = (SCIPY,)

    def displayName(self) -> str:
        return tr("Map vegetation")

    def tags(self) -> list[str]:
        return tr("hyperspectral,classification,land cover,automatic,fusion,neural network").split(",")

    def shortHelpString(self) -> str:
        return tr(
            "Makes a vegetation map from an image and labeled polygons. Start here.\nIt compares "
            "candidate models and inputs by cross-validation, and maps with one small neural network that "
            "reproduces the best of them.\nUnless you give validation samples or a share to hold out, it "
            "scores every polygon once by cross-validation. The map is trained on all of them."
        )

    def declare_parameters(self, builder: ParameterBuilder) -> None:
        declare_scene(builder, MAPPING_PIXELS_PER_CLASS, fuses_inputs=True)
        declare_map_outputs(builder)
        declare_unclassified(builder)
        builder.add_parameter(
            QgsProcessingParameterFeatureSink(
                "OUTPUT_SAMPLES", tr("Samples to check"), optional=True, createByDefault=False
            ),
            tr("The labeled samples with their cross-validated predictions, the most doubtful label first."),
        )

    def prepare_job(self, reader: ParameterReader) -> Job:
        scene = replace(read_scene(reader), leave_unclassified=reader.read_boolean("LEAVE_UNCLASSIFIED"))
        files = read_map_files(reader, (*TRAINING_OUTPUT_KEYS, "OUTPUT_DISSIMILARITY"))
        layers = [
            reader.read_vector_layer(key) for key in ("TRAINING", "VALIDATION") if reader.has_value(key)
        ]
        for layer in layers:
            check_sinks(reader, ["OUTPUT_SAMPLES"], "" if layer is None else layer.source())

        def run_workflow(run: Run) -> Results:
            from ..core.workflows.map_vegetation import map_vegetation
            from .shared.table_sink import create_table_sink

            result = map_vegetation(scene, files, run, create_table_sink(reader, "OUTPUT_SAMPLES"))
            return get_numeric_outputs(result) | {"UNCLASSIFIED_PERCENT": result.unclassified_percent}

        return run_workflow
