"""The builder of parameter definitions with help texts."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from qgis.core import (
    QgsProcessing,
    QgsProcessingOutputDefinition,
    QgsProcessingOutputNumber,
    QgsProcessingParameterBand,
    QgsProcessingParameterBoolean,
    QgsProcessingParameterDefinition,
    QgsProcessingParameterEnum,
    QgsProcessingParameterFeatureSource,
    QgsProcessingParameterField,
    QgsProcessingParameterFileDestination,
    QgsProcessingParameterMultipleLayers,
    QgsProcessingParameterNumber,
    QgsProcessingParameterRasterDestination,
    QgsProcessingParameterRasterLayer,
    QgsProcessingParameterString,
)

from ...core.i18n import tr

POLYGONS = [QgsProcessing.SourceType.TypeVectorPolygon]
POLYGONS_OR_POINTS = [*POLYGONS, QgsProcessing.SourceType.TypeVectorPoint]


class ParameterBuilder:
    """Parameters declared through `builder.advanced` go under Advanced."""

    def __init__(self, add_definition: Callable[[Any], object], is_advanced: bool = False) -> None:
        """Pass each parameter and output definition to `add_definition`."""
        self._add_definition, self._is_advanced = add_definition, is_advanced

    @property
    def advanced(self) -> ParameterBuilder:
        return ParameterBuilder(self._add_definition, True)

    def add_parameter(self, parameter: QgsProcessingParameterDefinition, help: str) -> None:
        parameter.setHelp(help)
        if self._is_advanced:
            parameter.setFlags(parameter.flags() | QgsProcessingParameterDefinition.Flag.FlagAdvanced)
        self._add_definition(parameter)

    def add_raster(self, key: str, label: str, help: str, optional: bool = False) -> None:
        self.add_parameter(QgsProcessingParameterRasterLayer(key, label, optional=optional), help)

    def add_rasters(self, key: str, label: str, help: str, optional: bool = False) -> None:
        layer_type = QgsProcessing.SourceType.TypeRaster
        self.add_parameter(QgsProcessingParameterMultipleLayers(key, label, layer_type, None, optional), help)

    def add_band(self, key: str, label: str, help: str, parent_key: str, optional: bool = False) -> None:
        self.add_parameter(QgsProcessingParameterBand(key, label, 1, parent_key, optional), help)

    def add_feature_source(
        self, key: str, label: str, help: str, optional: bool = False, geometry_types: Any = None
    ) -> None:
        self.add_parameter(
            QgsProcessingParameterFeatureSource(
                key, label, geometry_types or POLYGONS_OR_POINTS, optional=optional
            ),
            help,
        )

    def add_field(self, key: str, label: str, help: str, parent_key: str, optional: bool = False) -> None:
        self.add_parameter(QgsProcessingParameterField(key, label, None, parent_key, optional=optional), help)

    def add_class_field(self, key: str, label: str, help: str, parent_key: str, optional: bool) -> None:
        """Declare a field for which the dialog preselects a likely class field."""
        parameter = QgsProcessingParameterField(key, label, None, parent_key, optional=optional)
        # By name, so that the GUI is imported only when a dialog opens.
        parameter.setMetadata(
            {"widget_wrapper": {"class": f"{__package__}.class_field_widget.ClassFieldWrapperFactory"}}
        )
        self.add_parameter(parameter, help)

    def add_integer(self, key: str, label: str, help: str, default: int, limits: tuple[int, int]) -> None:
        number_type = QgsProcessingParameterNumber.Type.Integer
        self.add_parameter(
            QgsProcessingParameterNumber(key, label, number_type, default, False, *limits), help
        )

    def add_float(
        self, key: str, label: str, help: str, default: float | None, limits: tuple[float, ...] = ()
    ) -> None:
        number_type = QgsProcessingParameterNumber.Type.Double
        self.add_parameter(
            QgsProcessingParameterNumber(key, label, number_type, default, default is None, *limits), help
        )

    def add_string(self, key: str, label: str, help: str, default: str | None = None) -> None:
        self.add_parameter(QgsProcessingParameterString(key, label, default, optional=default is None), help)

    def add_boolean(self, key: str, label: str, help: str) -> None:
        self.add_parameter(QgsProcessingParameterBoolean(key, label, False), help)

    def add_enum(
        self, key: str, label: str, help: str, options: Sequence[str], default: int | None = 0
    ) -> None:
        self.add_parameter(
            QgsProcessingParameterEnum(key, label, options, False, default, default is None), help
        )

    def add_multiple_enum(
        self, key: str, label: str, help: str, options: Sequence[str], optional: bool = False
    ) -> None:
        """Declare a multiple choice with all `options` selected by default."""
        self.add_parameter(
            QgsProcessingParameterEnum(key, label, options, True, list(range(len(options))), optional), help
        )

    def add_raster_output(self, key: str, label: str, help: str, optional: bool = False) -> None:
        self.add_parameter(
            QgsProcessingParameterRasterDestination(key, label, None, optional, not optional), help
        )

    def add_file_output(self, key: str, label: str, help: str, extension: str, optional: bool = True) -> None:
        """Declare a file destination. Of the optional ones, the dialog creates only HTML by default."""
        file_filter = tr("{kind} files (*.{extension})", kind=extension.upper(), extension=extension)
        create_by_default = not optional or extension == "html"
        self.add_parameter(
            QgsProcessingParameterFileDestination(key, label, file_filter, None, optional, create_by_default),
            help,
        )

    def add_output(self, output: QgsProcessingOutputDefinition) -> None:
        self._add_definition(output)

    def add_number_output(self, key: str, label: str) -> None:
        self.add_output(QgsProcessingOutputNumber(key, label))
