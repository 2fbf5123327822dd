"""hyperveg:accuracy"""

from ..core.errors import HyperVegError
from ..core.i18n import tr
from ..core.runtime.run import Run
from ..core.settings.inputs import RasterSource, VectorSource
from .shared import common_parameters
from .shared.base import BaseAlgorithm, Job, Results
from .shared.parameter_builder import ParameterBuilder
from .shared.parameter_reader import ParameterReader


class AccuracyAlgorithm(BaseAlgorithm):
    NAME = "accuracy"
    GROUP = "assessment"

    def displayName(self) -> str:
        return tr("Accuracy assessment")

    def tags(self) -> list[str]:
        return tr("accuracy,confusion matrix,kappa,validation,area,olofsson").split(",")

    def shortHelpString(self) -> str:
        return tr(
            "Compares any classified raster with reference polygons, points or a reference raster: "
            "confusion matrix, accuracies with intervals, and mapped areas.\nText labels are matched to the "
            "map's class names, and numbers to its codes. A HyperVeg map is scored only on pixels that it "
            "was not trained on. Points from Design a validation sample give the accuracy and areas of the "
            "whole map."
        )

    def declare_parameters(self, builder: ParameterBuilder) -> None:
        builder.add_raster("INPUT", tr("Classified raster"), tr("One band of class codes, from any tool."))
        builder.add_feature_source(
            "REFERENCE",
            tr("Reference samples"),
            tr("Polygons or points whose true class is known."),
            optional=True,
        )
        common_parameters.declare_label_fields(builder, "REFERENCE", optional=True)
        builder.add_raster(
            "REFERENCE_RASTER",
            tr("Reference raster"),
            tr("True class codes, in place of reference samples. 0 means unlabeled unless it is a class."),
            optional=True,
        )
        builder.add_boolean(
            "PROBABILITY_SAMPLE",
            tr("The reference is a probability sample"),
            tr(
                "Weights every metric by area, and adjusts the areas for map errors (Olofsson et al. 2014). "
                "Only for single pixels drawn at random, over the whole map or within its classes. Points "
                "from Design a validation sample are recognized without it."
            ),
        )
        builder.add_raster(
            "PROBABILITY",
            tr("Class probabilities"),
            tr("The map's probability raster. With a probability sample, it adds model-assisted areas."),
            optional=True,
        )
        common_parameters.declare_area(builder)
        common_parameters.declare_seed(builder)
        common_parameters.declare_threads(builder)
        common_parameters.declare_report(builder, optional=False)
        builder.add_file_output(
            "OUTPUT_MATRIX",
            tr("Confusion matrix"),
            tr("Rows are the map's classes, and columns the reference's."),
            "csv",
        )
        common_parameters.declare_json(builder)
        common_parameters.declare_accuracy_outputs(builder)

    def prepare_job(self, reader: ParameterReader) -> Job:
        classified, reference = reader.read_raster("INPUT"), _read_reference(reader)
        is_probability_sample = reader.read_boolean("PROBABILITY_SAMPLE")
        probability = reader.read_optional_raster("PROBABILITY")
        area, seed = common_parameters.read_area(reader), reader.read_integer("SEED")
        html, matrix, json = map(reader.read_output_path, ("OUTPUT_HTML", "OUTPUT_MATRIX", "OUTPUT_JSON"))

        def run_workflow(run: Run) -> Results:
            from ..core.workflows.assess_map import assess_map

            result = assess_map(
                classified,
                reference,
                html=html,
                matrix=matrix,
                json=json,
                probability_sample=is_probability_sample,
                area=area,
                seed=seed,
                run=run,
                probability=probability,
            )
            return {"OVERALL_ACCURACY": result.overall_accuracy, "KAPPA": result.kappa}

        return run_workflow


def _read_reference(reader: ParameterReader) -> VectorSource | RasterSource:
    if reader.has_value("REFERENCE") == reader.has_value("REFERENCE_RASTER"):
        raise HyperVegError(tr("Exactly one of REFERENCE and REFERENCE_RASTER is required."))
    if reader.has_value("REFERENCE_RASTER"):
        return reader.read_raster("REFERENCE_RASTER")
    if not reader.read_string("CLASS_FIELD"):
        raise HyperVegError(tr("CLASS_FIELD is required with REFERENCE."))
    return common_parameters.read_samples(reader, "REFERENCE")
