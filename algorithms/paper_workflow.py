"""hyperveg:paperworkflow, the graphical model that ships with the plugin."""

from __future__ import annotations

from typing import Any

from qgis.core import (
    QgsProcessingContext,
    QgsProcessingModelAlgorithm,
    QgsProcessingModelChildAlgorithm,
    QgsProcessingModelChildParameterSource,
    QgsProcessingModelOutput,
    QgsProcessingModelParameter,
    QgsProcessingParameterDefinition,
)
from qgis.PyQt.QtCore import QPointF
from qgis.PyQt.QtGui import QIcon

from ..core.errors import HyperVegError
from ..core.i18n import tr
from .classify import ClassifyAlgorithm
from .separability import SeparabilityAlgorithm
from .shared import common_parameters, scene_parameters, search_parameters
from .shared.groups import get_group_title, get_icon_path
from .shared.manual import write_help_page
from .shared.parameter_builder import ParameterBuilder
from .shared.vectors import is_null

ParameterSource = QgsProcessingModelChildParameterSource
COLUMN_WIDTH, ROW_HEIGHT = 250, 130


class PaperWorkflowAlgorithm(QgsProcessingModelAlgorithm):
    """Built in code and not read from a .model3 file, so that it shares the steps' help and translations."""

    NAME = "paperworkflow"

    def __init__(self) -> None:
        super().__init__()
        # Loaded without a format version, a model names its outputs STEP:OUTPUT in every QGIS and language.
        self.loadVariant(
            {"model_name": tr("The paper's workflow, step by step"), "model_group": get_group_title("map")}
        )
        self._declare_inputs()
        self._add_steps()

    def name(self) -> str:
        return self.NAME

    def groupId(self) -> str:
        return "map"

    def icon(self) -> QIcon:
        return QIcon(self.svgIconPath())

    def svgIconPath(self) -> str:
        return get_icon_path("map")

    def tags(self) -> list[str]:
        return tr("model,workflow,paper,texture,classification").split(",")

    def shortHelpString(self) -> str:
        return tr(
            "A graphical model that chains texture, stack, split, separability, classification and "
            "accuracy, as in Shuai et al. (2023).\nIt writes all 160 textures to a temporary file, which "
            "takes 640 MB for each million pixels. To change the model, open a copy from Plugins > "
            "HyperVeg."
        )

    def helpUrl(self) -> str:
        return write_help_page(self)

    def createInstance(self) -> PaperWorkflowAlgorithm:
        return PaperWorkflowAlgorithm()

    def checkParameterValues(
        self, parameters: dict[str, Any], context: QgsProcessingContext
    ) -> tuple[bool, str]:
        try:
            # These two steps need every library that the other steps do.
            for step in (SeparabilityAlgorithm, ClassifyAlgorithm):
                step.check_libraries(writes_report=True)
        except HyperVegError as error:
            return False, str(error)
        return super().checkParameterValues(parameters, context)

    def create_editable_copy(self) -> QgsProcessingModelAlgorithm:
        model = QgsProcessingModelAlgorithm()
        model.loadVariant(self.toVariant())
        model.setGroup("HyperVeg")
        return model

    def _declare_inputs(self) -> None:
        builder = ParameterBuilder(self._add_input)
        scene_parameters.declare_images(builder, requires_texture=True)
        scene_parameters.declare_training(builder)
        search_parameters.declare_optimizer(builder)
        search_parameters.declare_search_size(builder)
        common_parameters.declare_seed(builder)
        self.setParameterOrder([definition.name() for definition in self.parameterDefinitions()])

    def _add_input(self, definition: QgsProcessingParameterDefinition) -> None:
        component = QgsProcessingModelParameter(definition.name())
        component.setPosition(QPointF(130, 50 + 70 * len(self.parameterDefinitions())))
        self.addModelParameter(definition, component)

    def _add_steps(self) -> None:
        from_input, from_output = ParameterSource.fromModelParameter, ParameterSource.fromChildOutput
        labels = {key: from_input(key) for key in ("CLASS_FIELD", "GROUP_FIELD", "SEED")}
        search = {key: from_input(key) for key in ("OPTIMIZER", "POPULATION", "ITERATIONS")}
        stack = from_output("stackfeatures", "OUTPUT")
        training, validation = (
            from_output("splitsamples", "TRAINING"),
            from_output("splitsamples", "VALIDATION"),
        )
        self._add_step("glcmtexture", (2, 1), {"INPUT": from_input("TEXTURE_SOURCE")})
        self._add_step(
            "stackfeatures", (2, 2), {"LAYERS": [from_input("INPUT"), from_output("glcmtexture", "OUTPUT")]}
        )
        self._add_step("splitsamples", (2, 3.5), {"INPUT": from_input("TRAINING"), **labels})
        self._add_step(
            "separability",
            (3.3, 1),
            {"INPUT": stack, "SAMPLES": training, **labels},
            {"OUTPUT_HTML": tr("Separability report")},
        )
        self._add_step(
            "classify",
            (3.3, 2.5),
            {"INPUT": stack, "TRAINING": training, "VALIDATION": validation, **labels, **search},
            {"OUTPUT": tr("Vegetation map"), "OUTPUT_HTML": tr("Classification report")},
        )
        self._add_step(
            "accuracy",
            (3.3, 4.5),
            {"INPUT": from_output("classify", "OUTPUT"), "REFERENCE": validation, **labels},
            {"OUTPUT_HTML": tr("Accuracy report")},
        )

    def _add_step(
        self,
        name: str,
        grid_position: tuple[float, float],
        sources: dict[str, Any],
        outputs: dict[str, str] | None = None,
    ) -> None:
        step = QgsProcessingModelChildAlgorithm(f"hyperveg:{name}")
        step.setChildId(name)
        step.setDescription(step.algorithm().displayName())
        step.setPosition(QPointF(COLUMN_WIDTH * grid_position[0], ROW_HEIGHT * grid_position[1]))
        # The modeler of QGIS 3.22 rejects a step whose defaults are not set explicitly.
        defaults = {
            definition.name(): ParameterSource.fromStaticValue(definition.defaultValue())
            for definition in step.algorithm().parameterDefinitions()
            if not (definition.isDestination() or is_null(definition.defaultValue()))
        }
        for parameter, source in {**defaults, **sources}.items():
            step.addParameterSources(parameter, source if isinstance(source, list) else [source])
        model_outputs = {}
        for index, (output, label) in enumerate((outputs or {}).items()):
            model_outputs[output] = component = QgsProcessingModelOutput(output, label)
            component.setChildId(name)
            component.setChildOutputName(output)
            component.setPosition(step.position() + QPointF(1.1 * COLUMN_WIDTH, 60 * index + 30))
        step.setModelOutputs(model_outputs)
        self.addChildAlgorithm(step)
