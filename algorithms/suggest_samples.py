"""hyperveg:suggestsamples"""

from qgis.core import QgsProcessing, QgsProcessingParameterFeatureSink

from ..core.dependencies import SCIPY
from ..core.i18n import tr
from ..core.runtime.run import Run
from ..core.settings.suggestions import DEFAULT_SUGGESTION_COUNT, MAX_SUGGESTION_COUNT
from .shared import common_parameters
from .shared.base import BaseAlgorithm, Job, Results
from .shared.model_parameters import declare_model_inputs
from .shared.parameter_builder import ParameterBuilder
from .shared.parameter_reader import ParameterReader
from .shared.sinks import check_sinks


class SuggestSamplesAlgorithm(BaseAlgorithm):
    NAME = "suggestsamples"
    GROUP = "improve"
    LIBRARIES = (SCIPY,)

    def displayName(self) -> str:
        return tr("Suggest samples to label")

    def tags(self) -> list[str]:
        return tr("active learning,uncertainty,training,label,improve").split(",")

    def shortHelpString(self) -> str:
        return tr(
            "Ranks diverse, homogeneous pixels to label next: those where a saved model is uncertain between "
            "two classes, and those unlike any sample.\nFill in the class field, add the features to the "
            "labeled samples, and map again. They are difficult cases, so do not use them for validation."
        )

    def declare_parameters(self, builder: ParameterBuilder) -> None:
        declare_model_inputs(builder)
        builder.add_feature_source(
            "TRAINING",
            tr("Labeled samples"),
            tr("Suggestions keep away from these features, whether or not they have a class."),
            optional=True,
        )
        builder.add_class_field(
            "CLASS_FIELD",
            tr("Class field"),
            tr(
                "The outputs get an empty field of this name and type. By default it is the text field class."
            ),
            "TRAINING",
            optional=True,
        )
        builder.add_integer(
            "COUNT",
            tr("Number of suggestions"),
            tr("Several small rounds of labeling and mapping adapt better than one large round."),
            default=DEFAULT_SUGGESTION_COUNT,
            limits=(1, MAX_SUGGESTION_COUNT),
        )
        common_parameters.declare_area(builder)
        common_parameters.declare_seed(builder)
        common_parameters.declare_threads(builder)
        source_types = QgsProcessing.SourceType
        builder.add_parameter(
            QgsProcessingParameterFeatureSink(
                "OUTPUT", tr("Suggested samples"), source_types.TypeVectorPoint
            ),
            tr("Ranked points, each with its reason and an empty class field."),
        )
        builder.add_parameter(
            QgsProcessingParameterFeatureSink(
                "OUTPUT_POLYGONS", tr("Suggested pixels"), source_types.TypeVectorPolygon, None, True, False
            ),
            tr("The same suggestions as pixel outlines, to merge with samples that are polygons."),
        )
        builder.add_number_output("POINT_COUNT", tr("Number of points"))

    def prepare_job(self, reader: ParameterReader) -> Job:
        model_path, image = reader.read_file_path("MODEL"), reader.read_raster("INPUT")
        texture_image = reader.read_optional_raster("TEXTURE_SOURCE")
        extra_images, area = reader.read_rasters("EXTRA_IMAGES"), common_parameters.read_area(reader)
        class_field, input_scale = reader.read_string("CLASS_FIELD"), reader.read_float("INPUT_SCALE")
        count, seed = reader.read_integer("COUNT"), reader.read_integer("SEED")
        training = reader.read_vector("TRAINING", class_field) if reader.has_value("TRAINING") else None
        layer = reader.read_vector_layer("TRAINING") if training else None
        check_sinks(reader, ["OUTPUT", "OUTPUT_POLYGONS"], "" if layer is None else layer.source())

        def run_workflow(run: Run) -> Results:
            from ..core.workflows.suggest_samples import suggest_samples
            from .shared.table_sink import create_table_sink

            suggestions = suggest_samples(
                model_path,
                image,
                training,
                create_table_sink(reader, "OUTPUT"),
                count,
                texture_image=texture_image,
                extra_images=extra_images,
                polygons=create_table_sink(reader, "OUTPUT_POLYGONS"),
                class_field=class_field or "class",
                input_scale=input_scale,
                area=area,
                seed=seed,
                run=run,
            )
            return {"POINT_COUNT": len(suggestions)}

        return run_workflow
