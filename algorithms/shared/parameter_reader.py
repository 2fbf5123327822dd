"""The reader of parameter values."""

import re
from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property
from typing import Any, TypeVar

from qgis.core import (
    QgsCoordinateReferenceSystem,
    QgsProcessingAlgorithm,
    QgsProcessingContext,
    QgsProcessingFeatureSource,
    QgsProcessingFeatureSourceDefinition,
    QgsProcessingParameterNumber,
    QgsProcessingParameterRasterDestination,
)

from ...core.errors import HyperVegError, check_range
from ...core.i18n import tr
from ...core.raster.envi_header import resolve_data_file
from ...core.settings.inputs import Extent, RasterSource, VectorSource
from .destinations import check_not_loaded
from .rasters import export_wkt, load_as_raster
from .styling import register_raster_style
from .transforms import read_raster_source
from .vectors import check_source_value, create_vector_source, is_null, resolve_layer

Option = TypeVar("Option")


class ParameterReader:
    """Converts parameter values to core types. `output_paths` collects the requested outputs, by key."""

    def __init__(
        self, algorithm: QgsProcessingAlgorithm, parameters: dict[str, Any], context: QgsProcessingContext
    ) -> None:
        self.algorithm, self.context = algorithm, context
        self.parameters = dict(parameters)
        self.output_paths: dict[str, str] = {}
        self._layers_to_load: dict[str, QgsProcessingContext.LayerDetails] = {}
        for key, value in parameters.items():
            definition = algorithm.parameterDefinition(key)
            if isinstance(definition, QgsProcessingParameterNumber):
                # QGIS's own range error names neither the value nor the limits.
                with suppress(TypeError, ValueError):
                    label = f"{definition.description()} ({key})"
                    check_range(label, float(value), definition.minimum(), definition.maximum())
            elif definition and definition.type() in ("raster", "multilayer"):
                self.parameters[key] = _resolve_rasters(value, context)
            elif definition and definition.type() == "source":
                check_source_value(key, value, context)

    def set_context(self, context: QgsProcessingContext) -> None:
        """Register the layers to load in a task's `context`, whose list replaces the main thread's."""
        self.context = context
        for key, details in self._layers_to_load.items():
            context.addLayerToLoadOnCompletion(self.output_paths[key], details)
            register_raster_style(self.output_paths[key], context, sort_key=int(key == "OUTPUT"))

    def read_integer(self, key: str) -> int:
        return self.algorithm.parameterAsInt(self.parameters, key, self.context)

    def read_float(self, key: str) -> float:
        return self.algorithm.parameterAsDouble(self.parameters, key, self.context)

    def read_string(self, key: str) -> str:
        return self.algorithm.parameterAsString(self.parameters, key, self.context)

    def read_boolean(self, key: str) -> bool:
        return self.algorithm.parameterAsBoolean(self.parameters, key, self.context)

    def read_enum(self, key: str, options: Sequence[Option]) -> Option:
        return options[self.algorithm.parameterAsEnum(self.parameters, key, self.context)]

    def read_multiple_enum(self, key: str, options: Sequence[Option]) -> tuple[Option, ...]:
        return tuple(
            options[index] for index in self.algorithm.parameterAsEnums(self.parameters, key, self.context)
        )

    def read_list(self, key: str) -> list[str]:
        """Split a string at spaces, "|", commas and semicolons, including the full-width forms."""
        return re.findall(r"[^\s,;|，；、]+", self.read_string(key))

    def has_value(self, key: str) -> bool:
        value = self.parameters.get(key)
        return not is_null(value) and not (isinstance(value, str) and not value)

    def read_file_path(self, key: str) -> str:
        return self.algorithm.parameterAsFile(self.parameters, key, self.context)

    def read_raster(self, key: str) -> RasterSource:
        layer = self.algorithm.parameterAsRasterLayer(self.parameters, key, self.context)
        if layer is None:
            raise HyperVegError(self.algorithm.invalidRasterError(self.parameters, key))
        return read_raster_source(layer, self._input_crss, self.context)

    def read_optional_raster(self, key: str) -> RasterSource | None:
        return self.read_raster(key) if self.has_value(key) else None

    def read_rasters(self, key: str) -> list[RasterSource]:
        return [
            read_raster_source(layer, self._input_crss, self.context) for layer in self._load_rasters(key)
        ]

    def _load_rasters(self, key: str) -> list[Any]:
        return self.algorithm.parameterAsLayerList(self.parameters, key, self.context)

    @cached_property
    def _input_crss(self) -> list[QgsCoordinateReferenceSystem]:
        """Return the valid CRSs of all layer and extent parameters."""
        crss = []
        for key in filter(self.has_value, self.parameters):
            definition = self.algorithm.parameterDefinition(key)
            parameter_type, arguments = definition and definition.type(), (self.parameters, key, self.context)
            if parameter_type == "extent":
                crss.append(self.algorithm.parameterAsExtentCrs(*arguments))
            elif parameter_type == "source":
                crss.append(self.read_feature_source(key).sourceCrs())
            elif parameter_type == "multilayer":
                crss += [layer.crs() for layer in self._load_rasters(key)]
            elif parameter_type == "raster" and (layer := self.algorithm.parameterAsRasterLayer(*arguments)):
                crss.append(layer.crs())
        return [crs for crs in crss if crs.isValid()]

    def read_feature_source(self, key: str) -> QgsProcessingFeatureSource:
        source = self.algorithm.parameterAsSource(self.parameters, key, self.context)
        if source is None:
            raise HyperVegError(self.algorithm.invalidSourceError(self.parameters, key))
        return source

    def read_vector_layer(self, key: str) -> Any:
        """Return the layer of a feature source, ignoring its selection and filter, or None."""
        value: Any = self.parameters.get(key)
        if isinstance(value, QgsProcessingFeatureSourceDefinition):
            return resolve_layer(value, self.context)
        return self.algorithm.parameterAsVectorLayer(self.parameters, key, self.context)

    def read_vector(self, key: str, class_field: str = "", group_field: str = "") -> VectorSource:
        source, layer = self.read_feature_source(key), self.read_vector_layer(key)
        value = self.parameters.get(key)
        return create_vector_source(key, value, self.context, source, layer, class_field, group_field)

    def read_extent(self, key: str) -> Extent | None:
        if not self.has_value(key):
            return None
        rectangle = self.algorithm.parameterAsExtent(self.parameters, key, self.context)
        if rectangle.isEmpty():
            raise HyperVegError(tr("{key} '{value}' is empty.", key=key, value=self.parameters[key]))
        crs = self.algorithm.parameterAsExtentCrs(self.parameters, key, self.context)
        return Extent(
            rectangle.xMinimum(),
            rectangle.yMinimum(),
            rectangle.xMaximum(),
            rectangle.yMaximum(),
            export_wkt(crs),
        )

    def read_output_path(self, key: str) -> str:
        """Return the destination path, or "" for an optional output that is not requested."""
        definition = self.algorithm.parameterDefinition(key)
        if not self.has_value(key) and definition.flags() & definition.Flag.FlagOptional:
            return ""
        if isinstance(definition, QgsProcessingParameterRasterDestination):
            path = self.algorithm.parameterAsOutputLayer(self.parameters, key, self.context)
            if self.context.willLoadLayerOnCompletion(path):
                details = self._layers_to_load[key] = self.context.layersToLoadOnCompletion()[path]
                if details.name == key:
                    # The shipped model names its outputs by their ids.
                    details.name = definition.description()
        else:
            path = self.algorithm.parameterAsFileOutput(self.parameters, key, self.context)
        if path:
            check_not_loaded(key, path, self.context)
            self.output_paths[key] = path
        return path

    def discard_output(self, key: str) -> None:
        """Remove an output that was not written from the results and from the layers to load."""
        path = self.output_paths.pop(key, None)
        layers = self.context.layersToLoadOnCompletion()
        if layers.pop(path, None):
            self.context.setLayersToLoadOnCompletion(layers)


def _resolve_rasters(value: Any, context: QgsProcessingContext) -> Any:
    """Replace source strings by raster layers. QGIS cannot load an ENVI image by its header."""
    if isinstance(value, list):
        return [_resolve_rasters(item, context) for item in value]
    if not isinstance(value, str) or not value:
        return value
    layer = load_as_raster(resolve_data_file(value), context)
    if isinstance(layer, str):
        # Imported here, since loading the provider must not import GDAL.
        from ...core.raster.products import reject_product

        reject_product(value)
    return layer
