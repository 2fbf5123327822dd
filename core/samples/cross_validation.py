"""Group-wise cross-validation folds."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from ..i18n import tr
from ..runtime.random_streams import RandomStream, create_rng
from ..runtime.run import Run
from .fold import Fold
from .group_split import list_groups_by_class
from .pixel_sampling import SampleTable

FOLD_COUNT = 3
TRAIN_ONLY_FOLD = -1


def create_folds(table: SampleTable, seed: int, run: Run, every_class: bool = False) -> list[Fold]:
    """Create folds in which no test sample shares a group or a coarsest-input pixel with training.

    A class with one group trains in every fold and is never scored. If that would leave most classes
    unscored, or `every_class` is set, such groups are split into spatial blocks instead.
    """
    folds, single_fold_count, uses_blocks = _build_folds(
        table, np.arange(len(table.labels)), seed, every_class
    )
    class_count = table.labels.max() + 1
    if single_fold_count and uses_blocks:
        run.warn(
            tr(
                "Classes with too few polygons to make folds: {count}. Their polygons were cut into spatial "
                "blocks, so their cross-validation scores are optimistic.",
                count=single_fold_count,
            )
        )
    elif single_fold_count:
        run.warn(
            tr(
                "Cross-validation covers {count} of {total} classes. The others have one training polygon "
                "each.",
                count=class_count - single_fold_count,
                total=class_count,
            )
        )
    return folds


def create_inner_folds(table: SampleTable, sample_indices: np.ndarray, seed: int) -> list[Fold]:
    """Create folds as `create_folds` does, within `sample_indices` and without warnings."""
    return _build_folds(table, sample_indices, seed, every_class=False)[0]


def assign_groups_to_folds(groups_by_class: Sequence[np.ndarray], fold_count: int, seed: int) -> np.ndarray:
    """Return the fold index of each group, spreading each class evenly; the rarest class goes first."""
    group_folds = np.full(np.concatenate(groups_by_class).max() + 1, TRAIN_ONLY_FOLD)
    next_fold = 0
    for label in sorted(range(len(groups_by_class)), key=lambda label: len(groups_by_class[label])):
        groups = create_rng(seed, RandomStream.FOLDS, label).permutation(groups_by_class[label])
        assigned_mask = group_folds[groups] != TRAIN_ONLY_FOLD
        # A GROUP_FIELD value may hold several classes, so start with the folds that lack this one.
        assigned_counts = np.bincount(group_folds[groups[assigned_mask]], minlength=fold_count)
        fold_order = np.roll(np.arange(fold_count), -next_fold)
        fold_order = fold_order[np.argsort(assigned_counts[fold_order], kind="stable")]
        groups = groups[~assigned_mask]
        group_folds[groups] = np.resize(fold_order, len(groups))
        next_fold += len(groups)
    return group_folds


def _build_folds(
    table: SampleTable, sample_indices: np.ndarray, seed: int, every_class: bool
) -> tuple[list[Fold], int, bool]:
    """Return the folds, the number of classes confined to one fold, and whether those use blocks."""
    labels, groups = table.labels[sample_indices], table.groups[sample_indices]
    class_count = labels.max() + 1
    sample_folds = assign_groups_to_folds(
        list_groups_by_class(labels, groups, class_count), FOLD_COUNT, seed
    )[groups]
    single_fold_classes = [
        label for label in range(class_count) if len(set(sample_folds[labels == label])) == 1
    ]
    uses_blocks = every_class or class_count - len(single_fold_classes) < max(2, class_count / 2)
    for label in single_fold_classes:
        sample_folds[labels == label] = (
            _assign_spatial_blocks(table, sample_indices[labels == label]) if uses_blocks else TRAIN_ONLY_FOLD
        )
    folds = (
        Fold.from_indices(
            sample_indices[sample_folds != fold], sample_indices[sample_folds == fold], table.cell_indices
        )
        for fold in range(FOLD_COUNT)
    )
    return [fold for fold in folds if fold], len(single_fold_classes), uses_blocks


def _assign_spatial_blocks(table: SampleTable, sample_indices: np.ndarray) -> np.ndarray:
    """Return a fold index per sample: blocks of whole coarsest-input pixels along the longer axis."""
    _, first_indices, inverse_indices = np.unique(
        table.cell_indices[sample_indices], return_index=True, return_inverse=True
    )
    if len(first_indices) < 2:
        return np.full(len(sample_indices), TRAIN_ONLY_FOLD)
    coordinates = max(table.pixels.select(sample_indices).select(first_indices), key=np.ptp)
    ranks = np.argsort(np.argsort(coordinates, kind="stable"))
    return (ranks * FOLD_COUNT // len(first_indices))[inverse_indices]
