"""hyperveg:stackfeatures"""

from qgis.core import (
    QgsProcessing,
    QgsProcessingParameterMultipleLayers,
)

from ..core.dependencies import SCIPY
from ..core.i18n import tr
from ..core.runtime.run import Run
from .shared import common_parameters
from .shared.base import BaseAlgorithm, Job
from .shared.destinations import VrtDestination
from .shared.parameter_builder import ParameterBuilder
from .shared.parameter_reader import ParameterReader


class StackFeaturesAlgorithm(BaseAlgorithm):
    NAME = "stackfeatures"
    GROUP = "features"
    LIBRARIES = (SCIPY,)

    def displayName(self) -> str:
        return tr("Stack features")

    def tags(self) -> list[str]:
        return tr("stack,merge,bands,align,vrt,normalise").split(",")

    def shortHelpString(self) -> str:
        return tr(
            "Puts the bands of several rasters on one grid, where they all overlap, and keeps their names, "
            "wavelengths and native pixel sizes.\nAn output named .vrt is a small file that points at the "
            "inputs, so keep those."
        )

    def declare_parameters(self, builder: ParameterBuilder) -> None:
        builder.add_parameter(
            QgsProcessingParameterMultipleLayers(
                "LAYERS", tr("Rasters"), QgsProcessing.SourceType.TypeRaster
            ),
            tr("Their bands are stacked in this order."),
        )
        common_parameters.declare_grid(builder)
        builder.add_boolean(
            "NORMALISE",
            tr("Scale each band from 0 to 1"),
            tr("By its own minimum and maximum. A forest does not need this."),
        )
        common_parameters.declare_area(builder)
        common_parameters.declare_threads(builder)
        builder.add_parameter(
            VrtDestination("OUTPUT", tr("Feature stack")),
            tr("A raster file or a .vrt. A temporary one is a .vrt."),
        )

    def prepare_job(self, reader: ParameterReader) -> Job:
        layers, output = reader.read_rasters("LAYERS"), reader.read_output_path("OUTPUT")
        uses_finest_grid = common_parameters.read_uses_finest_grid(reader)
        normalize, area = reader.read_boolean("NORMALISE"), common_parameters.read_area(reader)

        def run_workflow(run: Run) -> None:
            from ..core.workflows.stack import stack_rasters

            stack_rasters(layers, output, finest=uses_finest_grid, normalise=normalize, area=area, run=run)

        return run_workflow
