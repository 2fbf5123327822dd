"""Training and validation pixels that share no pixel of any input."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ..errors import HyperVegError
from ..features.stack import NO_INDICES, FeatureStack
from ..i18n import tr
from ..raster.grid import PixelIndices
from ..raster.run_length import RunLengthMask, filter_pixels
from ..runtime.run import Run
from .fields import format_feature_ids
from .group_split import select_validation_groups
from .labeled_geometries import LabeledGeometries
from .reference import ReferencePixels, create_reference
from .validation_design import describe_validation_design


@dataclass(frozen=True)
class HoldoutSplit:
    training: RunLengthMask
    labeled: RunLengthMask  # every usable pixel of the training layer, held out or not
    validation: ReferencePixels | None


def create_holdout_split(
    stack: FeatureStack,
    samples: LabeledGeometries,
    validation: LabeledGeometries | None,
    validation_percent: float,
    seed: int,
    run: Run,
) -> HoldoutSplit:
    """Hold out `validation_percent` of the groups, unless a `validation` layer is given."""
    raster_name = stack.cube.name
    all_runs = samples.rasterize(stack.grid, raster_name)
    valid_runs = drop_nodata_pixels(stack, samples, all_runs, run)
    labeled = drop_conflicting_pixels(samples, valid_runs, run)
    usable_mask = labeled.count_pixels_by_geometry(len(samples.geometries)) > 0
    validation_mask = select_validation_groups(
        samples, 0 if validation else validation_percent, seed, usable_mask
    )
    training_runs = valid_runs.select(~validation_mask[valid_runs.geometry_indices])
    training = training_runs.resolve_overlaps(samples.labels)[0]
    samples.check_every_class_usable(training.geometry_indices)

    if validation:
        runs = validation.rasterize(stack.grid, raster_name)
        reference = create_reference(validation, runs, np.ones(len(validation.geometries), bool))
        _warn_about_shared_groups(samples, validation, run)
    else:
        reference = create_reference(samples, all_runs, validation_mask)
    reference = _drop_leaked_pixels(training_runs, reference, stack, run)
    if validation and not reference.mask.pixel_count:
        raise HyperVegError(
            tr(
                "VALIDATION layer '{layer}' has no independent pixel: all overlap the training samples.",
                layer=validation.layer.name,
            )
        )
    design = describe_validation_design(stack, samples, validation, [(training, reference.mask)], run)
    return HoldoutSplit(training, labeled, reference._replace(design=design) if design else None)


def create_fold_references(
    stack: FeatureStack, samples: LabeledGeometries, test_groups: Sequence[np.ndarray], run: Run
) -> tuple[list[ReferencePixels], ReferencePixels]:
    """Return the pixels that score each fold, and their union.

    `test_groups` has a mask of shape (group_count,) for each of one or more folds.
    """
    all_runs = samples.rasterize(stack.grid, stack.cube.name)
    references, splits, excluded_counts = [], [], Counter[str]()
    for group_mask in test_groups:
        geometry_mask = group_mask[samples.groups]
        training = all_runs.select(~geometry_mask[all_runs.geometry_indices])
        reference = _drop_leaked_pixels(
            training, create_reference(samples, all_runs, geometry_mask), stack, run
        )
        references.append(reference)
        splits.append((training, reference.mask))
        excluded_counts.update(reference.excluded_counts)
    return references, ReferencePixels(
        samples,
        RunLengthMask.concatenate([reference.mask for reference in references]),
        {**excluded_counts, "features_without_class_or_geometry": samples.skipped_count},
        describe_validation_design(stack, samples, None, splits, run),
    )


def drop_nodata_pixels(
    stack: FeatureStack, samples: LabeledGeometries, runs: RunLengthMask, run: Run
) -> RunLengthMask:
    """Return the valid pixels of `runs`, and warn about geometries that have none."""

    def has_data(pixels: PixelIndices) -> np.ndarray:
        window = pixels.get_bounding_window()
        return stack.read_pixels(window.to_pixels(), NO_INDICES)[1][window.ravel_indices(pixels)]

    valid_runs = filter_pixels(runs, has_data, stack.plan_tiles(NO_INDICES, run), run)
    unusable_indices = np.flatnonzero(valid_runs.count_pixels_by_geometry(len(samples.geometries)) == 0)
    if len(unusable_indices):
        run.warn(
            tr(
                "Samples of '{layer}' that lie off the image, on nodata or under the mask: {count} (feature "
                "ids {ids}).",
                count=len(unusable_indices),
                ids=format_feature_ids(samples.geometries[index].feature.id for index in unusable_indices),
                layer=samples.layer.name,
            )
        )
    return valid_runs


def drop_conflicting_pixels(samples: LabeledGeometries, runs: RunLengthMask, run: Run) -> RunLengthMask:
    """Return each pixel of `runs` once, without those that belong to several classes."""
    runs, conflict_count = runs.resolve_overlaps(samples.labels)
    if conflict_count:
        run.warn(tr("Pixels where samples of different classes overlap: {count}.", count=conflict_count))
    return runs


def _drop_leaked_pixels(
    training: RunLengthMask, reference: ReferencePixels, stack: FeatureStack, run: Run
) -> ReferencePixels:
    """Remove the reference pixels that share a pixel of the coarsest input with `training`."""
    cell_window = stack.leakage_grid.window.pad(1)
    training_mask = np.zeros(cell_window.size, bool)

    def get_cell_indices(pixels: PixelIndices) -> np.ndarray:
        return cell_window.ravel_indices(stack.grid.transform_pixels(stack.leakage_grid, pixels))

    tiles = stack.plan_tiles(NO_INDICES, run)
    for tile in tiles:
        run.raise_if_cancelled()
        training_mask[get_cell_indices(training.crop(tile).to_pixels()[0])] = True
    runs = filter_pixels(reference.mask, lambda pixels: ~training_mask[get_cell_indices(pixels)], tiles, run)
    excluded_counts = {
        **reference.excluded_counts,
        "pixels_shared_with_training": reference.mask.pixel_count - runs.pixel_count,
    }
    return ReferencePixels(reference.samples, runs, excluded_counts)


def _warn_about_shared_groups(training: LabeledGeometries, validation: LabeledGeometries, run: Run) -> None:
    training_groups, validation_groups = (
        {part.feature.group for part in subset.geometries} for subset in (training, validation)
    )
    if shared_groups := training_groups & validation_groups - {None, ""}:
        run.warn(
            tr(
                "Group values in both the training and the validation layer: {count}. If they mean the same "
                "sites, the accuracy is that within known sites.",
                count=len(shared_groups),
            )
        )
