"""The geometries of imported samples, in one type."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
from osgeo import ogr

from ...errors import HyperVegError
from ...i18n import tr
from ...raster.geometry import create_polygon, iterate_parts
from ...runtime.run import Run
from ..discs import compute_discs
from ..fields import format_feature_ids
from .records import SampleRecord

# A layer has one geometry type, so points among polygons become discs that are smaller than any pixel.
MIN_DISC_RADIUS = 0.02


def select_usable_records(
    records: Sequence[SampleRecord], file_name: str, run: Run
) -> tuple[list[SampleRecord], list[list[ogr.Geometry]]]:
    """Return the records that have points or polygons, and those parts of each."""
    parts = [
        [part for part in iterate_parts(record.geometry) if part.GetDimension() != 1 and not part.IsEmpty()]
        if record.geometry
        else []
        for record in records
    ]
    if not any(parts):
        raise HyperVegError(tr("'{name}' has no points, polygons or labeled pixels.", name=file_name))
    if skipped_numbers := [record.number for record, record_parts in zip(records, parts) if not record_parts]:
        run.warn(
            tr(
                "Features skipped for being lines or having no geometry: {count} (numbers {ids}).",
                count=len(skipped_numbers),
                ids=format_feature_ids(skipped_numbers),
            )
        )
    return [record for record, record_parts in zip(records, parts) if record_parts], list(filter(None, parts))


def build_geometries(
    parts: list[list[ogr.Geometry]], radius: float, crs: str, run: Run
) -> tuple[str, list[bytes]]:
    """Return the layer's geometry type, and the 2D WKB of each feature."""
    if radius and not crs:
        raise HyperVegError(tr("RADIUS is in meters, so the samples need a CRS. Set CRS."))
    centers = [part.GetPoint_2D() for feature in parts for part in feature if not part.GetDimension()]
    is_point_layer = not radius and len(centers) == sum(map(len, parts))
    if centers and not is_point_layer:
        if not radius:
            run.info(
                tr("{count} points among polygons become discs of one pixel or less.", count=len(centers))
            )
        rings = compute_discs(np.array(centers), radius or MIN_DISC_RADIUS, crs)
        discs = (create_polygon([ring]) for ring in rings)
        parts = [[part if part.GetDimension() else next(discs) for part in feature] for feature in parts]
    is_multipart = max(map(len, parts)) > 1
    geometry_type = ("Multi" if is_multipart else "") + ("Point" if is_point_layer else "Polygon")
    geometries = []
    for feature in parts:
        geometry = ogr.Geometry(getattr(ogr, f"wkb{geometry_type}")) if is_multipart else feature[0]
        for part in feature if is_multipart else ():
            geometry.AddGeometry(part)
        geometry.FlattenTo2D()
        geometries.append(bytes(geometry.ExportToIsoWkb()))
    return geometry_type, geometries
