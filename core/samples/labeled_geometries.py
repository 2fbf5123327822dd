"""Labeled geometries, in the groups that splits, folds and the bootstrap never divide."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import chain, compress
from typing import Literal

import numpy as np

from ..dependencies import SCIPY, require_libraries
from ..errors import HyperVegError
from ..i18n import tr
from ..raster.geometry import GeometryPart, extract_geometry_parts
from ..raster.grid import Grid
from ..raster.legend import MapClass, normalize_label
from ..raster.rasterize import check_not_swapped, rasterize_geometries
from ..raster.run_length import RunLengthMask
from ..runtime.run import Run
from ..settings.inputs import VectorSource
from .blocks import split_single_patches
from .fields import check_field_values, format_feature_ids
from .labels import build_classes

Grouping = Literal["group_field", "clustered", "spread"]


@dataclass(frozen=True)
class LabeledGeometries:
    """Geometry parts with `labels` (indices into `classes`) and `groups`, both (geometry_count,)."""

    layer: VectorSource
    classes: list[MapClass]
    geometries: list[GeometryPart]
    labels: np.ndarray
    groups: np.ndarray
    skipped_count: int  # features without a label or a geometry
    grouping: Grouping
    within_field_keys: frozenset[str] = frozenset()  # classes whose groups are blocks of a single patch
    dropped_geometries: Sequence[GeometryPart] = ()  # no other class may use their pixels

    @property
    def are_points(self) -> bool:
        return all(part.is_point for part in self.geometries)

    def rasterize(self, grid: Grid, raster_name: str) -> RunLengthMask:
        """Return the pixels of each geometry on `grid`. Geometries may overlap."""
        runs = rasterize_geometries(self.geometries, self.layer.crs, grid)
        if not runs.pixel_count:
            check_not_swapped(self.geometries, self.layer, grid)
            raise HyperVegError(
                tr(
                    "Layer '{layer}' does not overlap '{raster}'. Check each one's CRS, and the extent.",
                    layer=self.layer.name,
                    raster=raster_name,
                )
            )
        return _subtract_runs(runs, rasterize_geometries(self.dropped_geometries, self.layer.crs, grid), grid)

    def check_two_classes(self) -> None:
        if len(self.classes) < 2:
            raise HyperVegError(
                tr(
                    "Layer '{layer}' has only one class, '{name}'. At least two classes are needed.",
                    layer=self.layer.name,
                    name=self.classes[0].name,
                )
            )

    def drop_unusable_classes(self, usable_indices: np.ndarray | list[int], run: Run) -> LabeledGeometries:
        """Return the samples of the classes of the geometries at `usable_indices`, with their codes.

        Raises if that drops a class and fewer than two remain.
        """
        usable_labels = np.unique(self.labels[usable_indices])
        if len(usable_labels) == len(self.classes):
            return self
        if len(usable_labels) < 2:
            self.check_every_class_usable(usable_indices)
        geometry_mask = np.isin(self.labels, usable_labels)
        dropped_geometries = list(compress(self.geometries, ~geometry_mask))
        run.warn(
            tr(
                "Classes of '{layer}' dropped for having no usable pixel: {names} (feature ids {ids}). Their "
                "samples are off the image, on nodata, masked, or under another class.",
                layer=self.layer.name,
                names=", ".join(
                    f"'{self.classes[label].name}'" for label in np.unique(self.labels[~geometry_mask])
                ),
                ids=format_feature_ids(part.feature.id for part in dropped_geometries),
            )
        )
        return replace(
            self,
            classes=[self.classes[label] for label in usable_labels],
            geometries=list(compress(self.geometries, geometry_mask)),
            labels=np.searchsorted(usable_labels, self.labels[geometry_mask]),
            groups=np.unique(self.groups[geometry_mask], return_inverse=True)[1],
            dropped_geometries=[*self.dropped_geometries, *dropped_geometries],
        )

    def check_every_class_usable(self, usable_indices: np.ndarray | list[int]) -> None:
        missing_labels = np.setdiff1d(np.arange(len(self.classes)), self.labels[usable_indices])
        if len(missing_labels):
            raise HyperVegError(
                tr(
                    "Class {names} of layer '{layer}' has no usable pixel: its samples are off the image, on "
                    "nodata, masked, or under another class. Correct them, or filter the class out.",
                    names=", ".join(f"'{self.classes[label].name}'" for label in missing_labels),
                    layer=self.layer.name,
                )
            )


def load_labeled_geometries(layer: VectorSource, run: Run, split_patches: bool = True) -> LabeledGeometries:
    """Validate `layer` and return its geometry parts, sorted by class and position.

    With `split_patches`, a class that forms one patch is split into blocks, so that it can both train and be
    scored. A layer that is only scored needs no blocks, and they would overstate its number of groups.
    """
    check_field_values(layer)
    for warning in layer.warnings:
        run.warn(warning)
    classes = build_classes(layer, run)
    index_by_key = {map_class.key: index for index, map_class in enumerate(classes)}
    label_by_value = {
        value: index_by_key.get(normalize_label(value))
        for value in {feature.label for feature in layer.features}
    }
    parts = [
        part
        for part in run.call_cancellable(lambda: extract_geometry_parts(layer))
        if label_by_value[part.feature.label] is not None
    ]
    if not parts:
        raise HyperVegError(
            tr("Layer '{layer}' has no feature with a class and a geometry.", layer=layer.name)
        )
    skipped_ids = {feature.id for feature in layer.features} - {part.feature.id for part in parts}
    if skipped_ids:
        run.warn(
            tr(
                "Features of '{layer}' skipped for having no class or no geometry: {count} (feature ids "
                "{ids}).",
                count=len(skipped_ids),
                ids=format_feature_ids(skipped_ids),
                layer=layer.name,
            )
        )
    # Sorting by geometry makes every result independent of the layer's feature order.
    parts.sort(key=lambda part: (label_by_value[part.feature.label], _get_sort_key(part)))
    labels = np.array([label_by_value[part.feature.label] for part in parts])
    groups, grouping = run.call_cancellable(lambda: _assign_groups(parts, labels, layer.crs))
    samples = LabeledGeometries(layer, classes, parts, labels, groups, len(skipped_ids), grouping)
    return _split_patches(samples) if split_patches else samples


def _split_patches(samples: LabeledGeometries) -> LabeledGeometries:
    parts, labels, groups, split_labels = split_single_patches(
        samples.geometries, samples.labels, samples.groups, samples.layer
    )
    keys = frozenset(samples.classes[label].key for label in split_labels)
    return replace(samples, geometries=parts, labels=labels, groups=groups, within_field_keys=keys)


def _subtract_runs(runs: RunLengthMask, excluded: RunLengthMask, grid: Grid) -> RunLengthMask:
    if not excluded.pixel_count:
        return runs
    run_mask = np.isin(runs.rows, excluded.rows)
    pixels, geometry_indices = runs.select(run_mask).to_pixels()
    pixel_mask = ~np.isin(
        grid.window.ravel_indices(pixels), grid.window.ravel_indices(excluded.to_pixels()[0])
    )
    return RunLengthMask.concatenate(
        [
            runs.select(~run_mask),
            RunLengthMask.from_pixels(pixels.select(pixel_mask), geometry_indices[pixel_mask]),
        ]
    )


def _get_sort_key(part: GeometryPart) -> tuple[float, ...]:
    """Return a key that is independent of the ring's start vertex and orientation."""
    return tuple(chain.from_iterable(sorted(part.rings[0][1:].tolist() or part.rings[0].tolist())))


def _assign_groups(parts: list[GeometryPart], labels: np.ndarray, crs: str) -> tuple[np.ndarray, Grouping]:
    """Return a group index per part, by GROUP_FIELD value or else by patch, and which rule applied."""
    key_by_group = {group: normalize_label(group) for group in {part.feature.group for part in parts}}
    keys: list[object] = [key_by_group[part.feature.group] for part in parts]
    grouping: Grouping = "group_field"
    if ungrouped_indices := [index for index, key in enumerate(keys) if not key]:
        require_libraries(SCIPY)
        from .patches import find_patches

        patches = find_patches([parts[index] for index in ungrouped_indices], labels[ungrouped_indices], crs)
        for index, patch in zip(ungrouped_indices, patches.indices.tolist()):
            keys[index] = patch
        if 2 * len(ungrouped_indices) > len(parts):
            grouping = "clustered" if patches.is_clustered else "spread"
    index_by_key: dict[object, int] = {}
    return np.array([index_by_key.setdefault(key, len(index_by_key)) for key in keys]), grouping
