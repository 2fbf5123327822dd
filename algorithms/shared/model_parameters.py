"""The inputs of the algorithms that read a saved model."""

from qgis.core import QgsProcessingParameterFile

from ...core.i18n import tr
from .parameter_builder import ParameterBuilder
from .scene_parameters import declare_fusion_images


def declare_model_inputs(builder: ParameterBuilder) -> None:
    declare_model_file(builder)
    declare_fusion_images(builder)
    declare_input_scale(builder)


def declare_model_file(builder: ParameterBuilder) -> None:
    builder.add_parameter(
        QgsProcessingParameterFile("MODEL", tr("Model"), extension="hvmodel"), tr("A .hvmodel file.")
    )


def declare_input_scale(builder: ParameterBuilder) -> None:
    builder.advanced.add_float(
        "INPUT_SCALE",
        tr("Multiply the image by"),
        tr("Converts the image to the units of the training scene, after its own scale factor."),
        default=1,
    )
