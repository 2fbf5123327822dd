"""Conversion of a QGIS raster layer to a RasterSource."""

import math
import re

from qgis.core import (
    QgsCoordinateReferenceSystem,
    QgsPalettedRasterRenderer,
    QgsProcessingContext,
    QgsProcessingUtils,
    QgsProviderRegistry,
    QgsRasterDataProvider,
    QgsRasterLayer,
    QgsRasterRange,
)

from ...core.errors import HyperVegError, build_web_layer_error
from ...core.i18n import tr
from ...core.settings.inputs import RasterSource

SUBDATASET_PREFIX = re.compile(r"(NETCDF|HDF[45]\w*):", re.IGNORECASE)
# Inverting a scale factor does not reproduce a stored integer exactly.
UNSCALING_TOLERANCE = 1e-6
# An excluded limit moves by a step that survives rounding to float32.
FLOAT32_EPSILON, FLOAT32_TINY = 2.0**-23, 2.0**-126


def export_wkt(crs: QgsCoordinateReferenceSystem) -> str:
    return crs.toWkt(QgsCoordinateReferenceSystem.WktVariant.WKT_PREFERRED_GDAL) if crs.isValid() else ""


def load_as_raster(value: object, context: QgsProcessingContext) -> object:
    """Return the raster layer that a string names, or else `value`.

    In a list of layers, QGIS tries its vector and mesh providers too, and these also open netCDF files.
    """
    if not isinstance(value, str):
        return value
    layer = QgsProcessingUtils.mapLayerFromString(value, context, True, QgsProcessingUtils.LayerHint.Raster)
    if layer is None and SUBDATASET_PREFIX.match(value):
        # Processing in QGIS 3.22 loads only strings that name a file.
        subdataset = QgsRasterLayer(value, value, "gdal")
        layer = context.temporaryLayerStore().addMapLayer(subdataset) if subdataset.isValid() else None
    return value if layer is None else layer


def create_raster_source(layer: QgsRasterLayer) -> RasterSource:
    if not isinstance(layer, QgsRasterLayer):
        raise HyperVegError(
            tr("'{layer}' is not a raster. If it is a container, choose a subdataset.", layer=layer.source())
        )
    if layer.providerType() != "gdal":
        raise build_web_layer_error(layer.name())
    provider, renderer, band_numbers = layer.dataProvider(), layer.renderer(), range(1, layer.bandCount() + 1)
    legend = renderer.classes() if isinstance(renderer, QgsPalettedRasterRenderer) else []
    registry = QgsProviderRegistry.instance()
    uri_parts = registry.decodeUri("gdal", layer.source())
    open_options = tuple(uri_parts.pop("openOptions", None) or ())
    return RasterSource(
        registry.encodeUri("gdal", uri_parts) if open_options else layer.source(),
        layer.name(),
        export_wkt(layer.crs()) if layer.crs() != provider.crs() else None,
        {band: ranges for band in band_numbers if (ranges := _read_user_nodata_ranges(provider, band))},
        frozenset(
            band
            for band in band_numbers
            if provider.sourceHasNoDataValue(band) and not provider.useSourceNoDataValue(band)
        ),
        {int(entry.value): entry.label for entry in legend},
        open_options,
        {int(entry.value): entry.color.name() for entry in legend},
    )


def _read_user_nodata_ranges(provider: QgsRasterDataProvider, band: int) -> list[tuple[float, float]]:
    """Return closed ranges of stored values. QGIS defines them on scaled values."""
    ranges = []
    for entry in provider.userNoDataValues(band):
        scale, offset = provider.bandScale(band), provider.bandOffset(band)
        # NaN is an open end.
        minimum = -math.inf if math.isnan(entry.min()) else entry.min()
        maximum = math.inf if math.isnan(entry.max()) else entry.max()
        bounds = QgsRasterRange.BoundsType
        includes_minimum = entry.bounds() in (bounds.IncludeMinAndMax, bounds.IncludeMin)
        includes_maximum = entry.bounds() in (bounds.IncludeMinAndMax, bounds.IncludeMax)
        limits = [(minimum, -1, includes_minimum), (maximum, 1, includes_maximum)]
        minimum, maximum = sorted(_unscale_limit(*limit, scale, offset) for limit in limits)
        ranges.append((minimum, maximum))
    return ranges


def _unscale_limit(limit: float, direction: int, is_included: bool, scale: float, offset: float) -> float:
    """Return the stored value that ends a closed range. `direction` is -1 for a minimum, 1 for a maximum."""
    stored_value = (limit - offset) / scale
    if math.isinf(stored_value):
        return stored_value
    if (scale, offset) != (1, 0):
        margin = UNSCALING_TOLERANCE * max(abs(stored_value), 1)
    else:
        margin = 0 if is_included else max(abs(stored_value) * FLOAT32_EPSILON, FLOAT32_TINY)
    return stored_value + math.copysign(margin, direction * scale) * (1 if is_included else -1)
