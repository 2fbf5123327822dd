"""The labeled pixels that a map is assessed on."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from ..raster.run_length import RunLengthMask
from .labeled_geometries import LabeledGeometries
from .validation_design import ValidationDesign


class ReferencePixels(NamedTuple):
    samples: LabeledGeometries
    mask: RunLengthMask
    excluded_counts: dict[str, int]  # by reason
    design: ValidationDesign | None = None  # known only where the training samples are


def create_reference(
    samples: LabeledGeometries, all_runs: RunLengthMask, geometry_mask: np.ndarray
) -> ReferencePixels:
    """Return the distinct pixels of the geometries in `geometry_mask` (geometry_count,)."""
    runs, conflict_count = all_runs.select(geometry_mask[all_runs.geometry_indices]).resolve_overlaps(
        samples.labels
    )
    outside_mask = geometry_mask & (all_runs.count_pixels_by_geometry(len(geometry_mask)) == 0)
    excluded_counts = {
        "features_without_class_or_geometry": samples.skipped_count,
        "samples_off_the_map": int(outside_mask.sum()),
        "pixels_with_conflicting_classes": conflict_count,
    }
    return ReferencePixels(samples, runs, excluded_counts)
