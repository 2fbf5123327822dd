"""Spatial blocks for a class that forms a single patch, which could otherwise never be held out."""

from __future__ import annotations

from dataclasses import replace
from itertools import compress, pairwise

import numpy as np

from ..i18n import tr
from ..raster.gdal_errors import translate_gdal_errors
from ..raster.geometry import GeometryPart, create_polygon, extract_geometry_parts
from ..raster.legend import normalize_label
from ..settings.inputs import VectorSource
from .outlines import get_axis_scales

BLOCK_COUNT = 4
# The `part_index` of a block cut from a polygon. Its `feature.wkb` is the block's geometry.
CUT_PART_INDEX = -1


def split_single_patches(
    parts: list[GeometryPart], labels: np.ndarray, groups: np.ndarray, layer: VectorSource
) -> tuple[list[GeometryPart], np.ndarray, np.ndarray, list[int]]:
    """Split each class that has one group into up to BLOCK_COUNT groups, across its longer side.

    Several geometries stay whole, and a single polygon is cut. A GROUP_FIELD value is never split.
    Return the new parts, labels and groups, sorted by label, and the labels that were split.
    """
    new_parts: list[GeometryPart] = []
    new_labels, new_groups, split_labels = [], [], []
    for label in np.unique(labels).tolist():
        members = list(compress(parts, labels == label))
        member_groups = BLOCK_COUNT * groups[labels == label]
        if not np.ptp(member_groups) and not normalize_label(members[0].feature.group):
            members, blocks = _split_patch(members, layer)
            member_groups = member_groups[0] + blocks
            if blocks.any():
                split_labels.append(label)
        new_parts += members
        new_labels += [label] * len(members)
        new_groups.append(member_groups)
    groups = np.unique(np.concatenate(new_groups), return_inverse=True)[1]
    return new_parts, np.array(new_labels), groups, split_labels


def _split_patch(members: list[GeometryPart], layer: VectorSource) -> tuple[list[GeometryPart], np.ndarray]:
    """Return the patch's geometries, and the block index of each."""
    vertices = np.concatenate([member.rings[0] for member in members])
    axis = int((np.ptp(vertices, axis=0) * get_axis_scales(vertices, layer.crs)).argmax())
    if len(members) == 1 and not members[0].is_point:
        strips = _cut_polygon(members[0], axis, layer) or members
        return strips, np.arange(len(strips))
    centers = [member.rings[0][:, axis].min() + member.rings[0][:, axis].max() for member in members]
    distinct_centers, ranks = np.unique(centers, return_inverse=True)
    return members, ranks * BLOCK_COUNT // len(distinct_centers)


def _cut_polygon(part: GeometryPart, axis: int, layer: VectorSource) -> list[GeometryPart]:
    """Cut `part` across `axis` into strips of equal width. The list is empty if it has no area."""
    low, high = part.rings[0].min(axis=0), part.rings[0].max(axis=0)
    corners = np.where([[0, 0], [1, 0], [1, 1], [0, 1], [0, 0]], high, low)
    is_high = corners[:, axis] == high[axis]
    if (low == high).any() or len(part.rings[0]) < 4:
        return []
    strips = []
    with translate_gdal_errors(tr("Layer '{layer}' has a geometry that cannot be read.", layer=layer.name)):
        polygon = create_polygon(part.rings).MakeValid()
        for start, end in pairwise(np.linspace(low[axis], high[axis], BLOCK_COUNT + 1)):
            corners[:, axis] = np.where(is_high, end, start)
            # The buffer drops the lines and points that an intersection may contain.
            strip = polygon.Intersection(create_polygon([corners])).Buffer(0)
            feature = part.feature._replace(wkb=bytes(strip.ExportToWkb()))
            pieces = extract_geometry_parts(replace(layer, features=[feature]))
            if rings := [ring for piece in pieces for ring in piece.rings]:
                strips.append(GeometryPart(feature, CUT_PART_INDEX, rings))
    return strips
