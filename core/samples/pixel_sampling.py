"""Stratified sampling of labeled pixels and their features."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from ..features.stack import FeatureStack
from ..raster.grid import PixelIndices
from ..raster.run_length import RunLengthMask, concatenate_ranges
from ..runtime.random_streams import RandomStream, create_rng
from ..runtime.run import Run
from .allocation import allocate_by_area, allocate_evenly
from .labeled_geometries import LabeledGeometries


@dataclass(frozen=True)
class SampleTable:
    """Sampled pixels. Every array has length sample_count."""

    X: np.ndarray  # float32 (sample_count, feature_count)
    pixels: PixelIndices
    geometry_indices: np.ndarray
    labels: np.ndarray
    groups: np.ndarray
    cell_indices: np.ndarray  # equal for samples in one pixel of the coarsest input
    weights: np.ndarray  # the number of labeled pixels that each sample represents


def draw_sample_table(
    stack: FeatureStack,
    samples: LabeledGeometries,
    runs: RunLengthMask,
    samples_per_class: int,
    seed: int,
    run: Run,
    by_area: bool = False,
) -> SampleTable:
    """Sample pixels as `draw_pixels` does, read their features and drop those with nodata."""
    pixels, geometry_indices, weights = draw_pixels(samples, runs, samples_per_class, seed, by_area)
    X, valid_mask = stack.sample_pixels(pixels, np.arange(len(stack.features)), run)
    pixels, geometry_indices = pixels.select(valid_mask), geometry_indices[valid_mask]
    cell_indices = stack.leakage_grid.window.pad(1).ravel_indices(
        stack.grid.transform_pixels(stack.leakage_grid, pixels)
    )
    X = X if valid_mask.all() else X[valid_mask]
    return SampleTable(
        X,
        pixels,
        geometry_indices,
        samples.labels[geometry_indices],
        samples.groups[geometry_indices],
        cell_indices,
        weights[valid_mask],
    )


def draw_pixels(
    samples: LabeledGeometries, runs: RunLengthMask, samples_per_class: int, seed: int, by_area: bool = False
) -> tuple[PixelIndices, np.ndarray, np.ndarray]:
    """Sample up to `samples_per_class` pixels of each class, divided evenly among its groups.

    `by_area` divides them among its geometries by area instead, which keeps slivers of mixed pixels rare.
    Return the pixels, their geometry indices and their weights, each of length sample_count.
    """
    labels, groups = samples.labels[runs.geometry_indices], samples.groups[runs.geometry_indices]
    groups = runs.geometry_indices if by_area else groups
    order = np.lexsort((runs.cols, runs.rows, groups, labels))
    runs, labels, groups = runs.select(order), labels[order], groups[order]
    run_offsets = np.cumsum(runs.lengths) - runs.lengths
    group_starts = np.flatnonzero((np.diff(labels, prepend=-1) != 0) | (np.diff(groups, prepend=-1) != 0))
    group_sizes = np.add.reduceat(runs.lengths, group_starts)
    class_offsets, weights = [], []
    for label in np.unique(labels):
        rng = create_rng(seed, RandomStream.PIXEL_SAMPLING, label)
        class_groups = np.flatnonzero(labels[group_starts] == label)
        allocate_counts = allocate_by_area if by_area else allocate_evenly
        counts, group_weights = allocate_counts(group_sizes[class_groups], samples_per_class, rng)
        group, count = np.repeat(class_groups, counts), np.repeat(counts, counts)
        # One offset in each of `count` equal strata, which distributes the pixels over their group.
        stratum = concatenate_ranges(np.zeros_like(counts), counts)
        first, last = stratum * group_sizes[group] // count, (stratum + 1) * group_sizes[group] // count
        class_offsets.append(
            run_offsets[group_starts[group]]
            + first
            + (rng.random_sample(len(group)) * (last - first)).astype(np.int64)
        )
        weights.append(np.repeat(group_weights, counts))
    offsets = np.concatenate(class_offsets)
    run_indices = np.searchsorted(run_offsets, offsets, side="right") - 1
    pixels = PixelIndices(runs.rows[run_indices], runs.cols[run_indices] + offsets - run_offsets[run_indices])
    return pixels, runs.geometry_indices[run_indices], np.concatenate(weights)
