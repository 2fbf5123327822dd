"""Folds that score every group once, each with inner folds for model selection."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from .cross_validation import TRAIN_ONLY_FOLD, assign_groups_to_folds, create_inner_folds
from .fold import Fold
from .group_split import list_groups_by_class
from .pixel_sampling import SampleTable

MAX_OUTER_FOLDS = 5


class OuterFold(NamedTuple):
    """`train`, `test` and the inner folds hold sample indices into the whole `SampleTable`."""

    train: np.ndarray
    test: np.ndarray
    inner: list[Fold]  # within `train`
    test_groups: np.ndarray  # bool (group_count,); includes groups without a sample in the table


def create_nested_folds(table: SampleTable, group_count: int, seed: int) -> list[OuterFold]:
    """Hold out each group once, while every class trains every fold. The list is empty if none can be.

    The only group of a class always trains. No test sample shares a coarsest-input pixel with training.
    There are no more folds than the median class has groups: otherwise a held-out class would train on
    much less data than the others, which biases the accuracy downward.
    """
    groups_by_class = list_groups_by_class(table.labels, table.groups, table.labels.max() + 1)
    fold_count = int(np.clip(np.median([len(groups) for groups in groups_by_class]), 2, MAX_OUTER_FOLDS))
    group_folds = np.arange(group_count) % fold_count
    group_folds[table.groups] = assign_groups_to_folds(groups_by_class, fold_count, seed)[table.groups]
    for groups in groups_by_class:
        if len(set(group_folds[groups])) == 1:
            group_folds[groups[0]] = TRAIN_ONLY_FOLD

    folds = []
    for fold_index in range(fold_count):
        test_groups = group_folds == fold_index
        test_mask = test_groups[table.groups]
        if fold := Fold.from_indices(
            np.flatnonzero(~test_mask), np.flatnonzero(test_mask), table.cell_indices
        ):
            folds.append(OuterFold(*fold, create_inner_folds(table, fold.train, seed), test_groups))
    return folds
