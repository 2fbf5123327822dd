import numpy as np
import pytest

from hyperveg.core.raster.grid import PixelIndices
from hyperveg.core.samples.nested_folds import create_nested_folds
from hyperveg.core.samples.pixel_sampling import SampleTable


def create_table(labels, groups):
    """Return a table with six pixels for each (label, group) pair."""
    labels, groups = np.repeat(labels, 6), np.repeat(groups, 6)
    indices = np.arange(len(labels))
    X, weights = np.zeros((len(labels), 1), np.float32), np.ones(len(labels))
    return SampleTable(X, PixelIndices(groups, indices), groups, labels, groups, indices, weights)


@pytest.mark.parametrize(("group_counts", "fold_count"), [((2, 2, 2), 2), ((2, 3, 9), 3), ((2, 30, 40), 5)])
def test_each_group_is_scored_once_and_each_class_trains_every_fold(group_counts, fold_count):
    table = create_table(np.repeat([0, 1, 2], group_counts), np.arange(sum(group_counts)))
    # The last three groups have no row in the table.
    folds = create_nested_folds(table, sum(group_counts) + 3, 0)
    assert len(folds) == fold_count
    assert (np.sum([fold.test_groups for fold in folds], axis=0) == 1).all()
    assert sorted(np.concatenate([fold.test for fold in folds])) == list(range(len(table.labels)))
    for fold in folds:
        assert not fold.test_groups[table.groups[fold.train]].any()
        assert len(fold.inner) == 3
        for train, test in fold.inner:
            assert set(table.labels[train]) == {0, 1, 2}
            assert set(test) <= set(fold.train) - set(train)
            assert set(train) <= set(fold.train)


@pytest.mark.parametrize("seed", range(10))
def test_groups_with_several_classes_stay_whole(seed):
    groups, labels = np.nonzero(np.random.RandomState(seed).random_sample((8, 5)) < 0.4)
    table = create_table(np.unique(labels, return_inverse=True)[1], groups)
    folds = create_nested_folds(table, 8, seed)
    assert folds
    for fold in folds:
        assert set(table.labels[fold.train]) == set(table.labels)
        assert not set(table.groups[fold.train]) & set(table.groups[fold.test])


def test_no_fold_is_created_from_one_group_a_class():
    assert create_nested_folds(create_table([0, 1], [0, 1]), 2, 0) == []
