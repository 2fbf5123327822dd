"""Polygons and points as coordinate arrays."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from osgeo import ogr

from ..errors import HyperVegError
from ..i18n import tr
from ..settings.inputs import VectorFeature, VectorSource
from .gdal_errors import translate_gdal_errors


class GeometryPart(NamedTuple):
    """One polygon as closed rings of (x, y), or one point as a single ring of one vertex."""

    feature: VectorFeature
    part_index: int  # within the feature
    rings: list[np.ndarray]

    @property
    def is_point(self) -> bool:
        return len(self.rings[0]) == 1


def extract_geometry_parts(layer: VectorSource) -> list[GeometryPart]:
    """Return the non-empty parts of all features. Curves are linearized; Z and M are dropped."""
    parts = []
    with translate_gdal_errors(tr("Layer '{layer}' has a geometry that cannot be read.", layer=layer.name)):
        for feature in layer.features:
            geometry = ogr.CreateGeometryFromWkb(feature.wkb) if feature.wkb else None
            for part_index, part in enumerate(iterate_parts(geometry) if geometry else ()):
                if part.IsEmpty():
                    continue
                if part.GetDimension() == 1:
                    raise HyperVegError(
                        tr(
                            "Feature {id} of layer '{layer}' is a line. Use polygons or points.",
                            id=feature.id,
                            layer=layer.name,
                        )
                    )
                parts.append(GeometryPart(feature, part_index, _extract_rings(part)))
    if parts and not _has_finite_coordinates(parts):
        invalid_part = next(part for part in parts if not _has_finite_coordinates([part]))
        raise HyperVegError(
            tr(
                "Feature {id} of layer '{layer}' has a coordinate that is not a number.",
                id=invalid_part.feature.id,
                layer=layer.name,
            )
        )
    return parts


def _has_finite_coordinates(parts: list[GeometryPart]) -> bool:
    return bool(np.isfinite(np.concatenate([ring for part in parts for ring in part.rings])).all())


def iterate_parts(geometry: ogr.Geometry) -> Iterator[ogr.Geometry]:
    """Yield the single parts of `geometry`, with curves linearized."""
    if ogr.GT_IsSubClassOf(geometry.GetGeometryType(), ogr.wkbGeometryCollection):
        for index in range(geometry.GetGeometryCount()):
            yield from iterate_parts(geometry.GetGeometryRef(index))
    else:
        yield geometry.GetLinearGeometry() if geometry.HasCurveGeometry() else geometry


def _extract_rings(part: ogr.Geometry) -> list[np.ndarray]:
    if part.GetDimension() == 0:
        return [np.array([part.GetPoint_2D()])]
    rings = (part.GetGeometryRef(index).GetPoints(2) for index in range(part.GetGeometryCount()))
    return [np.array(ring + ring[:1]) for ring in rings if ring]


def create_point(x: float, y: float) -> ogr.Geometry:
    point = ogr.Geometry(ogr.wkbPoint)
    point.AddPoint_2D(x, y)
    return point


def create_polygon(rings: Sequence[np.ndarray]) -> ogr.Geometry:
    """Return the polygon of a shell and its holes, each of shape (vertex_count, 2) and possibly open."""
    polygon = ogr.Geometry(ogr.wkbPolygon)
    for vertices in rings:
        ring = ogr.Geometry(ogr.wkbLinearRing)
        for x, y in vertices.tolist():
            ring.AddPoint_2D(x, y)
        polygon.AddGeometryDirectly(ring)
    polygon.CloseRings()
    return polygon
