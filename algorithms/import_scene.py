"""hyperveg:importscene"""

from qgis.core import (
    QgsProcessingParameterBoolean,
    QgsProcessingParameterFile,
    QgsProcessingParameterRasterDestination,
)

from ..core.i18n import tr
from ..core.runtime.run import Run
from .shared.base import BaseAlgorithm, Job
from .shared.destinations import VrtDestination
from .shared.parameter_builder import ParameterBuilder
from .shared.parameter_reader import ParameterReader


class ImportSceneAlgorithm(BaseAlgorithm):
    NAME = "importscene"
    GROUP = "import"

    def displayName(self) -> str:
        return tr("Import a scene")

    def tags(self) -> list[str]:
        return tr(
            "import,sensor,product,ZY-1,GF-5,AHSI,EnMAP,PRISMA,EMIT,DESIS,NEON,AVIRIS,Tanager,Hyperion,RPC"
        ).split(",")

    def shortHelpString(self) -> str:
        return tr(
            "Turns a sensor product, as delivered, into one georeferenced cube with wavelengths, scale, "
            "nodata and bad bands, and applies the provider's cloud mask.\n"
            "It reads ZY-1 and GF-5 AHSI, EnMAP L2A, PRISMA L2D, EMIT L2A, DESIS L2A, NEON, AVIRIS-NG, "
            "AVIRIS-3, Tanager and Hyperion. Any other raster with RPCs or geolocation arrays is warped to "
            "its UTM zone.\nLevel 1 products stay radiance: there is no atmospheric correction."
        )

    def declare_parameters(self, builder: ParameterBuilder) -> None:
        builder.add_parameter(
            QgsProcessingParameterFile("INPUT", tr("Product file")),
            tr("Any file of the extracted product. The others are found beside it by their names."),
        )
        builder.add_raster(
            "DEM",
            tr("Elevation model"),
            tr("Heights in meters, for products with RPCs. Without it, the terrain is taken to be flat."),
            optional=True,
        )
        builder.add_parameter(
            QgsProcessingParameterBoolean("APPLY_QUALITY_MASK", tr("Apply the provider's cloud mask"), True),
            tr("Pixels that the provider flags as cloud become nodata."),
        )
        builder.add_parameter(
            VrtDestination("OUTPUT", tr("Imported cube")),
            tr("A raster file or a .vrt, which may link the product's files. A temporary one is a .vrt."),
        )
        builder.add_parameter(
            QgsProcessingParameterRasterDestination("OUTPUT_PAN", tr("Imported pan band"), None, True, True),
            tr("Written only if the product has a pan band."),
        )

    def prepare_job(self, reader: ParameterReader) -> Job:
        path, dem = reader.read_file_path("INPUT"), reader.read_optional_raster("DEM")
        apply_quality_mask = reader.read_boolean("APPLY_QUALITY_MASK")
        output, output_pan = reader.read_output_path("OUTPUT"), reader.read_output_path("OUTPUT_PAN")

        def run_workflow(run: Run) -> None:
            from ..core.workflows.import_scene import import_scene

            if not import_scene(path, output, output_pan, dem, apply_quality_mask, run).has_pan:
                reader.discard_output("OUTPUT_PAN")

        return run_workflow
