"""The dialog's class field selector. QGIS's own preselects the first field, which is usually `fid`."""

from typing import Any

from qgis.core import QgsProcessingContext, QgsProcessingParameterField, QgsProject, QgsVectorLayer
from qgis.gui import QgsAbstractProcessingParameterWidgetWrapper, QgsFieldComboBox
from qgis.PyQt import sip

from .vectors import find_class_field, resolve_layer


class ClassFieldWrapperFactory:
    """Creates the widget wrapper. A class, since Processing calls nothing else from parameter metadata."""

    def __new__(cls, parameter: QgsProcessingParameterField, dialog: Any, row: int = 0, col: int = 0) -> Any:
        from processing.gui.wrappers import WidgetWrapperFactory

        if not any(dialog_type in type(dialog).__name__ for dialog_type in ("Modeler", "Batch")):
            return ClassFieldWrapper(parameter)
        # The modeler and the batch dialog keep QGIS's widget, which the metadata would override.
        metadata = parameter.metadata()
        parameter.setMetadata({})
        try:
            return WidgetWrapperFactory.create_wrapper(parameter, dialog, row, col)
        finally:
            parameter.setMetadata(metadata)


class ClassFieldWrapper(QgsAbstractProcessingParameterWidgetWrapper):
    """Selects the likely class field, or none, whenever the parent parameter's layer changes."""

    def createWidget(self) -> QgsFieldComboBox:
        # The context owns a layer that is given by path.
        self._context = QgsProcessingContext()
        self._context.setProject(QgsProject.instance())
        combo_box = QgsFieldComboBox()
        combo_box.setAllowEmptyFieldName(True)
        combo_box.setToolTip(self.parameterDefinition().toolTip())
        combo_box.fieldChanged.connect(self._emit_change)
        return combo_box

    @property
    def _combo_box(self) -> QgsFieldComboBox:
        # SIP invalidates the Python object that `createWidget` returned.
        return sip.cast(self.wrappedWidget(), QgsFieldComboBox)

    def postInitialize(self, wrappers: list[Any]) -> None:
        super().postInitialize(wrappers)
        for wrapper in wrappers:
            if wrapper.parameterDefinition().name() == self.parameterDefinition().parentLayerParameterName():
                wrapper.widgetValueHasChanged.connect(self._update_layer)
                self._update_layer(wrapper)

    def setWidgetValue(self, value: Any, context: QgsProcessingContext) -> None:
        self._combo_box.setField(value if isinstance(value, str) else "")

    def widgetValue(self) -> str | None:
        return self._combo_box.currentField() or None

    def _emit_change(self) -> None:
        self.widgetValueHasChanged.emit(self)

    def _update_layer(self, parent_wrapper: Any) -> None:
        layer = resolve_layer(parent_wrapper.parameterValue(), self._context)
        layer = layer if isinstance(layer, QgsVectorLayer) else None
        if layer is not self._combo_box.layer():
            self._combo_box.setLayer(layer)
            self._combo_box.setField("" if layer is None else find_class_field(layer))
