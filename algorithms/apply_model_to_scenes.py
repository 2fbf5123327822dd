"""hyperveg:applymodeltoscenes"""

from pathlib import Path

from qgis.core import (
    QgsProcessingContext,
    QgsProcessingOutputFile,
    QgsProcessingOutputRasterLayer,
    QgsProcessingParameterFile,
    QgsProcessingParameterFolderDestination,
)

from ..core.dependencies import SCIPY
from ..core.errors import Cancelled, HyperVegError
from ..core.i18n import tr
from ..core.runtime.run import Run
from ..core.settings.scene_images import MAP_DIRECTORY_NAME, MOSAIC_NAME
from .shared.base import BaseAlgorithm, Job, Results
from .shared.common_parameters import declare_mask_values, declare_threads
from .shared.destinations import check_not_loaded
from .shared.map_parameters import declare_leave_unclassified
from .shared.model_parameters import declare_input_scale, declare_model_file
from .shared.parameter_builder import ParameterBuilder
from .shared.parameter_reader import ParameterReader
from .shared.styling import register_raster_style


class ApplyModelToScenesAlgorithm(BaseAlgorithm):
    NAME = "applymodeltoscenes"
    GROUP = "start"
    LIBRARIES = (SCIPY,)

    def displayName(self) -> str:
        return tr("Apply a saved model to many scenes")

    def tags(self) -> list[str]:
        return tr("batch,tiles,directory,mosaic,model").split(",")

    def shortHelpString(self) -> str:
        return tr(
            "Maps every scene of a directory with a saved model. Writes a map of each scene, a mosaic, and a "
            "table of areas by scene and class.\nA scene that fails is reported, and the others continue. A "
            "rerun into the same output directory skips the scenes that are finished and unchanged.\nImages "
            "are paired by name: with the patterns *_cube.tif and *_pan.tif, north_cube.tif is mapped with "
            "north_pan.tif. A pattern without * names one file for all scenes."
        )

    def declare_parameters(self, builder: ParameterBuilder) -> None:
        declare_model_file(builder)
        builder.add_parameter(
            QgsProcessingParameterFile(
                "INPUT_DIRECTORY", tr("Directory of scenes"), QgsProcessingParameterFile.Behavior.Folder
            ),
            tr("Sidecar files and the maps that HyperVeg has written are ignored."),
        )
        builder.add_string(
            "INPUT",
            tr("Name pattern of the hyperspectral images"),
            tr("Such as *_cube.tif, or */cube.tif for a subdirectory per scene. The extension is optional."),
            default="*",
        )
        builder.add_string(
            "TEXTURE_SOURCE",
            tr("Name pattern of the finer images"),
            tr("Such as *_pan.tif. Required if the model was trained with a finer image."),
        )
        builder.add_string(
            "EXTRA_IMAGES",
            tr("Name patterns of the extra layers"),
            tr("In the order of training, separated by semicolons, such as: *_height.tif; ../dem.tif"),
        )
        builder.advanced.add_string(
            "MASK_RASTER", tr("Name pattern of the mask rasters"), tr("Such as *_clouds.tif.")
        )
        declare_mask_values(builder.advanced)
        declare_input_scale(builder)
        declare_leave_unclassified(builder)
        declare_threads(builder)
        builder.add_parameter(
            QgsProcessingParameterFolderDestination("OUTPUT_DIRECTORY", tr("Output directory")),
            tr("Gets mosaic.vrt, areas.csv, scenes.csv and the directory maps."),
        )
        builder.add_output(QgsProcessingOutputRasterLayer("OUTPUT", tr("Mosaic")))
        builder.add_output(QgsProcessingOutputFile("OUTPUT_TABLE", tr("Areas by scene and class")))
        builder.add_number_output("FAILED_COUNT", tr("Failed scenes"))

    def prepare_job(self, reader: ParameterReader) -> Job:
        model_path, input_directory = map(reader.read_file_path, ("MODEL", "INPUT_DIRECTORY"))
        pattern, texture_pattern, extra_text, mask_pattern, mask_values = (
            reader.read_string(key).strip()
            for key in ("INPUT", "TEXTURE_SOURCE", "EXTRA_IMAGES", "MASK_RASTER", "MASK_VALUES")
        )
        extra_patterns = [item.strip() for item in extra_text.replace("；", ";").split(";") if item.strip()]
        input_scale = reader.read_float("INPUT_SCALE")
        leave_unclassified = reader.read_boolean("LEAVE_UNCLASSIFIED")
        output_directory = Path(reader.read_output_path("OUTPUT_DIRECTORY"))
        for path in (output_directory / MOSAIC_NAME, *output_directory.glob(f"{MAP_DIRECTORY_NAME}/*.tif")):
            check_not_loaded("OUTPUT_DIRECTORY", str(path), reader.context)

        def run_workflow(run: Run) -> Results:
            from ..core.raster.scene_directory import find_scenes
            from ..core.workflows.apply_model_to_scenes import apply_model_to_scenes

            scenes = find_scenes(
                input_directory, pattern, texture_pattern, extra_patterns, mask_pattern, mask_values
            )
            try:
                result = apply_model_to_scenes(
                    model_path, scenes, output_directory, None, run, input_scale, leave_unclassified
                )
            except Cancelled:
                raise HyperVegError(
                    tr("Canceled. The finished maps are kept, and a rerun skips them.")
                ) from None
            if not result.mosaic:
                first = result.failed[0]
                raise HyperVegError(
                    tr(
                        "Every scene failed. The first is '{name}': {reason}",
                        name=first.name,
                        reason=first.error,
                    )
                )
            if project := reader.context.project():
                details = QgsProcessingContext.LayerDetails(tr("Mosaic"), project, "OUTPUT")
                reader.context.addLayerToLoadOnCompletion(result.mosaic, details)
                register_raster_style(result.mosaic, reader.context, sort_key=1)
            return {
                "OUTPUT": result.mosaic,
                "OUTPUT_TABLE": result.area_table,
                "FAILED_COUNT": len(result.failed),
            }

        return run_workflow
