"""GPX waypoints, and the layers of any other vector file that GDAL reads."""

from __future__ import annotations

from osgeo import gdal

from ...errors import HyperVegError
from ...i18n import tr
from ...raster.crs import is_same_crs
from ...runtime.run import Run
from ..vector_reader import read_layer_crs
from .records import SampleRecord, SampleRecords


def read_ogr_layers(dataset: gdal.Dataset, name: str, run: Run) -> SampleRecords:
    """Read all layers that have a geometry. If there are several, the field `layer` holds their names."""
    is_gpx = dataset.GetDriver().ShortName == "GPX"
    layers = [dataset.GetLayer(index) for index in range(dataset.GetLayerCount())]
    layers = [
        layer for layer in layers if layer.GetLayerDefn().GetGeomFieldCount() and layer.GetFeatureCount()
    ]
    if is_gpx:
        if any(layer.GetName() != "waypoints" for layer in layers):
            run.warn(
                tr("The tracks and routes of '{name}' are skipped; only waypoints are samples.", name=name)
            )
        layers = [layer for layer in layers if layer.GetName() == "waypoints"]
    crss = [read_layer_crs(layer) for layer in layers] or [""]
    if not all(is_same_crs(crs, crss[0]) for crs in crss):
        raise HyperVegError(tr("The layers of '{name}' have different CRSs. Merge them first.", name=name))
    records: list[SampleRecord] = []
    for layer in layers:
        layer.ResetReading()
        for feature in layer:
            values = {"layer": layer.GetName()} if len(layers) > 1 else {}
            values |= {key: value for key, value in feature.items().items() if value is not None}
            geometry = feature.GetGeometryRef()
            records.append(SampleRecord(len(records) + 1, geometry and geometry.Clone(), values))
    fallback_fields = ("desc", "cmt", "name", "sym") if is_gpx else ("layer", "name")
    return SampleRecords(crss[0], records, fallback_fields, decimal_mark=".")
