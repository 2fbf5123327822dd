import numpy as np

from hyperveg.core.runtime.run import Run
from hyperveg.core.search.binning import bin_features


def bin_values(values):
    return bin_features(np.array(values, np.float32)[:, None], Run())[0]


def test_bin_features_keeps_few_distinct_values():
    assert bin_values([3e38, -3e38, 1e-30, 2e-30, 1e-30]).tolist() == [3, 0, 1, 2, 1]


def test_bin_features_creates_ordered_equal_bins():
    ranks = np.random.default_rng(0).permutation(320)
    assert bin_values(np.exp(ranks / 10)).tolist() == (ranks // 10).tolist()


def test_bin_features_limits_frequent_value_to_one_bin():
    bins = bin_values([0] * 10_000 + list(range(1, 311)))
    assert np.bincount(bins).tolist() == [10_000] + [10] * 31
