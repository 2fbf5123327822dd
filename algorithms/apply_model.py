"""hyperveg:applymodel"""

from ..core.dependencies import SCIPY
from ..core.i18n import tr
from ..core.runtime.run import Run
from .shared.base import BaseAlgorithm, Job, Results
from .shared.common_parameters import declare_area, declare_json, declare_report, declare_threads, read_area
from .shared.map_parameters import (
    RASTER_OUTPUT_KEYS,
    declare_map_rasters,
    declare_unclassified,
    read_map_files,
)
from .shared.model_parameters import declare_model_inputs
from .shared.parameter_builder import ParameterBuilder
from .shared.parameter_reader import ParameterReader


class ApplyModelAlgorithm(BaseAlgorithm):
    NAME = "applymodel"
    GROUP = "start"
    LIBRARIES = (SCIPY,)

    def displayName(self) -> str:
        return tr("Apply a saved model")

    def tags(self) -> list[str]:
        return tr("predict,classification,model,hvmodel").split(",")

    def shortHelpString(self) -> str:
        return tr(
            "Maps a scene with a model that Map vegetation, Map fractional cover or Classify saved.\nBands "
            "are matched by wavelength, and bands and pixels are resampled where they differ. A scene in "
            "other units than the training scene is refused. The accuracy measured there does not carry "
            "over to another place or date.\nGive the same kinds of finer image and extra layers as in "
            "training. Extra layers are matched by name, or else in order."
        )

    def declare_parameters(self, builder: ParameterBuilder) -> None:
        declare_model_inputs(builder)
        declare_area(builder)
        declare_threads(builder)
        declare_map_rasters(builder)
        declare_unclassified(builder)
        declare_report(builder)
        declare_json(builder)

    def prepare_job(self, reader: ParameterReader) -> Job:
        model_path, image = reader.read_file_path("MODEL"), reader.read_raster("INPUT")
        texture_image = reader.read_optional_raster("TEXTURE_SOURCE")
        extra_images = reader.read_rasters("EXTRA_IMAGES")
        area, input_scale = read_area(reader), reader.read_float("INPUT_SCALE")
        leave_unclassified = reader.read_boolean("LEAVE_UNCLASSIFIED")
        files = read_map_files(
            reader, (*RASTER_OUTPUT_KEYS, "OUTPUT_DISSIMILARITY", "OUTPUT_HTML", "OUTPUT_JSON")
        )

        def run_workflow(run: Run) -> Results:
            from ..core.results.fractions import AppliedFractionResult
            from ..core.workflows.apply_model import apply_model

            result = apply_model(
                model_path,
                image,
                files,
                texture_image=texture_image,
                area=area,
                run=run,
                extra_images=extra_images,
                input_scale=input_scale,
                leave_unclassified=leave_unclassified,
            )
            # A model of fractions writes only OUTPUT, and leaves no pixel unclassified.
            if isinstance(result, AppliedFractionResult):
                return dict.fromkeys(
                    (*RASTER_OUTPUT_KEYS[1:], "OUTPUT_DISSIMILARITY", "UNCLASSIFIED_PERCENT")
                )
            return {"UNCLASSIFIED_PERCENT": result.unclassified_percent}

        return run_workflow
