"""Selection of the groups that are held out for validation."""

from __future__ import annotations

import math

import numpy as np

from ..errors import check_range
from ..runtime.random_streams import RandomStream, create_rng
from ..settings.inputs import MAX_VALIDATION_PERCENT
from .labeled_geometries import LabeledGeometries


def list_groups_by_class(labels: np.ndarray, groups: np.ndarray, class_count: int) -> list[np.ndarray]:
    """Return the sorted distinct group indices of each class."""
    return [np.unique(groups[labels == label]) for label in range(class_count)]


def select_validation_groups(
    samples: LabeledGeometries, percent: float, seed: int, usable_mask: np.ndarray | None = None
) -> np.ndarray:
    """Return a mask of shape (geometry_count,) that holds out `percent` of each class's groups.

    The split needs no raster. A class is split again, among the geometries in `usable_mask`, only if
    those all fall in one subset.
    """
    check_range("VALIDATION_SHARE", percent, 0, MAX_VALIDATION_PERCENT)
    class_count = len(samples.classes)
    validation_mask = np.zeros(samples.groups.max() + 1, bool)
    if not percent:
        return validation_mask[samples.groups]
    groups_by_class = list_groups_by_class(samples.labels, samples.groups, class_count)
    _assign_validation_groups(validation_mask, groups_by_class, list(range(class_count)), percent, seed)
    if usable_mask is not None:
        groups_by_class = list_groups_by_class(
            samples.labels[usable_mask], samples.groups[usable_mask], class_count
        )
        unsplit_classes = [
            label for label, groups in enumerate(groups_by_class) if len(set(validation_mask[groups])) == 1
        ]
        for label in unsplit_classes:
            validation_mask[groups_by_class[label]] = False
        _assign_validation_groups(validation_mask, groups_by_class, unsplit_classes, percent, seed)
    return validation_mask[samples.groups]


def _assign_validation_groups(
    validation_mask: np.ndarray,
    groups_by_class: list[np.ndarray],
    labels: list[int],
    percent: float,
    seed: int,
) -> None:
    """Set groups of the classes in `labels` in `validation_mask` (group_count,), in place."""
    # A group from GROUP_FIELD may hold several classes, and each must keep a group to train on.
    membership = np.zeros((len(validation_mask), len(groups_by_class)), bool)
    for label, groups in enumerate(groups_by_class):
        membership[groups, label] = True
    training_counts = membership[~validation_mask].sum(axis=0)
    for label in sorted(labels, key=lambda label: len(groups_by_class[label])):
        groups = groups_by_class[label]
        remaining_count = max(math.ceil(len(groups) * percent / 100 - 0.5), 1) - validation_mask[groups].sum()
        for group in create_rng(seed, RandomStream.HOLDOUT, label).permutation(groups):
            if (
                remaining_count > 0
                and not validation_mask[group]
                and training_counts[membership[group]].min() > 1
            ):
                validation_mask[group] = True
                training_counts -= membership[group]
                remaining_count -= 1
