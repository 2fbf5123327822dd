"""hyperveg:glcmtexture"""

from ..core.i18n import tr
from ..core.runtime.run import Run
from .shared.base import BaseAlgorithm, Job
from .shared.common_parameters import declare_area, declare_threads, read_area
from .shared.parameter_builder import ParameterBuilder
from .shared.parameter_reader import ParameterReader
from .shared.texture_parameters import declare_textures, read_textures


class GlcmTextureAlgorithm(BaseAlgorithm):
    NAME = "glcmtexture"
    GROUP = "features"

    def displayName(self) -> str:
        return tr("GLCM texture")

    def tags(self) -> list[str]:
        return tr("glcm,texture,haralick,co-occurrence,panchromatic").split(",")

    def shortHelpString(self) -> str:
        return tr(
            "Computes gray-level co-occurrence textures of one band. The defaults give 160 bands: 8 "
            "measures in 5 windows and 4 directions.\nThe mapping algorithms compute the textures they need "
            "by themselves, so this step is only for looking at them or using them elsewhere."
        )

    def declare_parameters(self, builder: ParameterBuilder) -> None:
        builder.add_raster("INPUT", tr("Image"), tr("Usually a panchromatic band."))
        builder.add_band("BAND", tr("Band"), tr("The band that textures are computed from."), "INPUT")
        declare_textures(builder)
        declare_area(builder)
        builder.advanced.add_string(
            "CREATION_OPTIONS",
            tr("GDAL creation options"),
            tr("Such as COMPRESS=ZSTD|PREDICTOR=3. Compressing takes several times longer than computing."),
        )
        declare_threads(builder)
        builder.add_raster_output(
            "OUTPUT", tr("Textures"), tr("One band for each window, direction and measure, in that order.")
        )

    def prepare_job(self, reader: ParameterReader) -> Job:
        image, band_number = reader.read_raster("INPUT"), reader.read_integer("BAND")
        settings, area = read_textures(reader), read_area(reader)
        options, output = reader.read_list("CREATION_OPTIONS"), reader.read_output_path("OUTPUT")

        def run_workflow(run: Run) -> None:
            from ..core.workflows.texture import write_textures

            write_textures(
                image,
                output,
                band=band_number,
                settings=settings,
                area=area,
                creation_options=options,
                run=run,
            )

        return run_workflow
