"""The outputs of the algorithms that write a classified raster."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from qgis.core import QgsProcessingParameterBoolean

from ...core.i18n import tr
from ...core.settings.scene import MapFiles
from . import common_parameters
from .parameter_builder import ParameterBuilder
from .parameter_reader import ParameterReader

if TYPE_CHECKING:
    from ...core.results.classification import ClassificationResult

RASTER_OUTPUT_KEYS = ("OUTPUT", "OUTPUT_PROBABILITY", "OUTPUT_CONFIDENCE")
TRAINING_OUTPUT_KEYS = (*RASTER_OUTPUT_KEYS, "OUTPUT_MODEL", "OUTPUT_HTML", "OUTPUT_JSON")


def declare_map_rasters(builder: ParameterBuilder) -> None:
    builder.add_raster_output("OUTPUT", tr("Vegetation map"), tr("Class codes, with their names and colors."))
    for key, label, help in (
        ("OUTPUT_PROBABILITY", tr("Class probabilities"), tr("One band for each class, from 0 to 1.")),
        ("OUTPUT_CONFIDENCE", tr("Confidence"), tr("The probability of the mapped class, from 0 to 1.")),
    ):
        builder.add_raster_output(key, label, help, optional=True)


def declare_map_outputs(builder: ParameterBuilder) -> None:
    declare_map_rasters(builder)
    builder.add_file_output(
        "OUTPUT_MODEL", tr("Model"), tr("The trained model, to apply to another scene."), "hvmodel"
    )
    common_parameters.declare_report(builder)
    common_parameters.declare_json(builder)
    common_parameters.declare_accuracy_outputs(builder)
    builder.add_number_output("FEATURE_COUNT", tr("Features used"))
    builder.add_number_output("EVALUATIONS", tr("Feature sets scored"))


def declare_leave_unclassified(builder: ParameterBuilder) -> None:
    builder.advanced.add_parameter(
        QgsProcessingParameterBoolean("LEAVE_UNCLASSIFIED", tr("Leave unknown cover unclassified"), True),
        tr(
            "Pixels far from every training spectrum, such as cloud, are mapped as Unclassified and count as "
            "errors. Off, every pixel gets a class, as it does with a model of Classify or of version 0.1."
        ),
    )


def declare_unclassified(builder: ParameterBuilder) -> None:
    declare_leave_unclassified(builder)
    builder.add_raster_output(
        "OUTPUT_DISSIMILARITY",
        tr("Dissimilarity from the training spectra"),
        tr("The distance from the training spectra. Values up to 1 are the model's area of applicability."),
        optional=True,
    )
    builder.add_number_output("UNCLASSIFIED_PERCENT", tr("Unclassified (%)"))


def read_map_files(reader: ParameterReader, keys: Sequence[str] = TRAINING_OUTPUT_KEYS) -> MapFiles:
    """Read the outputs `keys`. OUTPUT is the field `map`, OUTPUT_MODEL is `model`, and so on."""
    return MapFiles(**{key.partition("_")[2].lower() or "map": reader.read_output_path(key) for key in keys})


def get_numeric_outputs(result: ClassificationResult) -> dict[str, Any]:
    return {
        "OVERALL_ACCURACY": result.overall_accuracy,
        "KAPPA": result.kappa,
        "FEATURE_COUNT": len(result.features),
        "EVALUATIONS": result.search.evaluations if result.search else 0,
    }
