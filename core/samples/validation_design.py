"""Where the scored samples lie relative to the training data, and so what an accuracy describes."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from ..features.stack import NO_INDICES, FeatureStack
from ..raster.grid import Grid, PixelIndices
from ..raster.run_length import RunLengthMask
from ..runtime.run import Run
from .labeled_geometries import Grouping, LabeledGeometries

MAP_ROW_COUNT = 16  # rows read to locate the map's valid pixels
MAX_TRAINING_POINTS, MAX_QUERY_POINTS, MAX_LAYOUT_GEOMETRIES = 30_000, 2000, 5000
# Beyond this ratio of the two median distances, the scored pixels do not represent the map.
MAX_DISTANCE_RATIO = 3


class GroupLayout(NamedTuple):
    """Sample geometries for drawing. Each field has one entry per geometry."""

    rings: list[np.ndarray]  # (vertex_count, 2): column and row on the map's grid
    class_keys: list[str]
    groups: np.ndarray


@dataclass(frozen=True)
class ValidationDesign:
    grouping: Grouping | None  # None for a separate validation layer
    validation_distance: float  # median, in map pixels, from a scored pixel to the nearest training pixel
    map_distance: float  # the same from any valid pixel of the map
    training_layout: GroupLayout  # the groups that are never scored
    validation_layout: GroupLayout
    legend: dict[str, tuple[str, str]]  # name and color by class key
    grid_shape: tuple[int, int]

    @property
    def is_map_extrapolated(self) -> bool:
        return self.map_distance > MAX_DISTANCE_RATIO * self.validation_distance

    def as_json(self) -> dict[str, Any]:
        return {
            "grouping": self.grouping or "validation_layer",
            "median_validation_distance_pixels": self.validation_distance,
            "median_map_distance_pixels": self.map_distance,
        }


def describe_validation_design(
    stack: FeatureStack,
    samples: LabeledGeometries,
    validation: LabeledGeometries | None,
    splits: Sequence[tuple[RunLengthMask, RunLengthMask]],
    run: Run,
) -> ValidationDesign | None:
    """Describe `splits`: the training and the scored pixels of each fold, or of one holdout.

    The scored pixels belong to `validation` if it is given, else to `samples`. Return None without any.
    """
    from scipy.spatial import cKDTree  # slow to import

    scored = RunLengthMask.concatenate([scored for _, scored in splits])
    if not scored.pixel_count:
        return None
    training_points = [_sample_points(training, MAX_TRAINING_POINTS) for training, _ in splits]
    validation_distances = [
        cKDTree(points).query(_sample_points(fold_scored, MAX_QUERY_POINTS))[0]
        for points, (_, fold_scored) in zip(training_points, splits)
    ]
    map_points = _sample_map_points(stack, run)
    map_distances = cKDTree(np.concatenate(training_points)).query(map_points)[0]

    scored_samples, grid = validation or samples, stack.grid
    scored_mask = np.isin(scored_samples.groups, scored_samples.groups[scored.geometry_indices])
    return ValidationDesign(
        None if validation else samples.grouping,
        float(np.median(np.concatenate(validation_distances))),
        float(np.median(map_distances)) if len(map_points) else math.nan,
        _build_layout(samples, np.ones(len(samples.groups), bool) if validation else ~scored_mask, grid),
        _build_layout(scored_samples, scored_mask, grid),
        {item.key: (item.name, item.color) for item in (*scored_samples.classes, *samples.classes)},
        (grid.height, grid.width),
    )


def _sample_points(runs: RunLengthMask, max_count: int) -> np.ndarray:
    """Return up to `max_count` evenly spaced pixels of `runs`, of shape (point_count, 2)."""
    offsets = np.arange(0, runs.pixel_count, runs.pixel_count // max_count + 1)
    run_offsets = np.cumsum(runs.lengths) - runs.lengths
    indices = np.searchsorted(run_offsets, offsets, side="right") - 1
    return np.column_stack([runs.rows[indices], runs.cols[indices] + offsets - run_offsets[indices]])


def _sample_map_points(stack: FeatureStack, run: Run) -> np.ndarray:
    """Return valid pixels of evenly spaced rows, of shape (point_count, 2)."""

    def sample_row(row: int) -> np.ndarray:
        pixels = PixelIndices(np.full_like(cols, row), cols)
        return np.transpose(pixels)[stack.read_pixels(pixels, NO_INDICES)[1]]

    cols = np.arange(0, stack.grid.width, stack.grid.width * MAP_ROW_COUNT // MAX_QUERY_POINTS + 1)
    rows = np.unique((np.arange(MAP_ROW_COUNT) * 2 + 1) * stack.grid.height // (2 * MAP_ROW_COUNT))
    return np.concatenate(list(run.map(sample_row, rows.tolist(), report=False)))


def _build_layout(samples: LabeledGeometries, geometry_mask: np.ndarray, grid: Grid) -> GroupLayout:
    indices = np.flatnonzero(geometry_mask)[:: geometry_mask.sum() // MAX_LAYOUT_GEOMETRIES + 1]
    rings = [samples.geometries[index].rings[0] for index in indices]
    if rings:
        vertices = grid.from_world(np.concatenate(rings), samples.layer.crs)
        rings = np.split(vertices, np.cumsum([len(ring) for ring in rings])[:-1])
    class_keys = [item.key for item in samples.classes]
    return GroupLayout(
        rings, [class_keys[label] for label in samples.labels[indices]], samples.groups[indices]
    )
