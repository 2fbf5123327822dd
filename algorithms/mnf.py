"""hyperveg:mnf"""

from ..core.dependencies import SCIPY
from ..core.i18n import tr
from ..core.runtime.run import Run
from ..core.settings.inputs import MAX_BANDS
from ..core.settings.scene import DEFAULT_COMPONENT_COUNT
from .shared import common_parameters
from .shared.base import BaseAlgorithm, Job
from .shared.parameter_builder import ParameterBuilder
from .shared.parameter_reader import ParameterReader


class MnfAlgorithm(BaseAlgorithm):
    NAME = "mnf"
    GROUP = "features"
    LIBRARIES = (SCIPY,)

    def displayName(self) -> str:
        return tr("Minimum noise fraction (MNF)")

    def tags(self) -> list[str]:
        return tr("mnf,dimensionality reduction,noise,components,pca").split(",")

    def shortHelpString(self) -> str:
        return tr(
            "Turns the bands of an image into components ordered from the most signal to the most noise "
            "(Green et al. 1988).\nUse it on the sensor's own grid. Resampled bands and textures make the "
            "noise look smaller than it is."
        )

    def declare_parameters(self, builder: ParameterBuilder) -> None:
        builder.add_raster("INPUT", tr("Image"), tr("A hyperspectral cube, or any stack of bands."))
        builder.add_integer(
            "COMPONENTS",
            tr("Components"),
            tr("How many to write, at most one for each band."),
            default=DEFAULT_COMPONENT_COUNT,
            limits=(1, MAX_BANDS),
        )
        common_parameters.declare_area(builder)
        common_parameters.declare_excluded_bands(builder)
        common_parameters.declare_threads(builder)
        builder.add_raster_output(
            "OUTPUT", tr("MNF components"), tr("Each band's metadata holds its eigenvalue.")
        )
        common_parameters.declare_report(builder)

    def prepare_job(self, reader: ParameterReader) -> Job:
        image, component_count = reader.read_raster("INPUT"), reader.read_integer("COMPONENTS")
        area, exclude_bands = common_parameters.read_area(reader), reader.read_string("EXCLUDE_BANDS")
        output, html = reader.read_output_path("OUTPUT"), reader.read_output_path("OUTPUT_HTML")

        def run_workflow(run: Run) -> None:
            from ..core.workflows.mnf import write_mnf

            write_mnf(
                image, output, component_count, html=html, area=area, exclude_bands=exclude_bands, run=run
            )

        return run_workflow
