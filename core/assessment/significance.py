"""Significance tests for the difference in accuracy between two maps."""

from __future__ import annotations

import math
from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_matrix

from ..runtime.run import Run
from .bootstrap import GroupedConfusion, compute_interval, compute_pseudo_group_sizes, resample_totals

MIN_CHI_SQUARE_COUNT = 25
SIGNIFICANCE_LEVEL = 0.05
# Methods rarely differ on a whole group. This weight still covers 91 % if that is the only way they differ.
PSEUDO_GROUP_WEIGHT = 2 / 3


class AccuracyDifference(NamedTuple):
    """The overall accuracy of method `second` minus that of method `first`."""

    first: int
    second: int
    gain: float
    low: float
    high: float
    mcnemar_p: float  # NaN unless the samples are points
    is_significant: bool


def compute_mcnemar_p(only_first: int, only_second: int) -> float:
    """Return McNemar's two-sided p value from the counts of samples that only one classifier gets correct.

    The test is exact below MIN_CHI_SQUARE_COUNT discordant samples, else chi-square with continuity
    correction.
    """
    from scipy import stats  # slow to import

    total = only_first + only_second
    if total < MIN_CHI_SQUARE_COUNT:
        return min(1.0, 2 * float(stats.binom.cdf(min(only_first, only_second), total, 0.5)))
    return float(stats.chi2.sf(max(abs(only_first - only_second) - 1, 0) ** 2 / total, df=1))


def compare_accuracies(
    methods: Sequence[Sequence[GroupedConfusion]],
    correct_masks: Sequence[np.ndarray] | None,
    seed: int,
    run: Run,
) -> list[AccuracyDifference]:
    """Compare every pair of methods, each pooled over its repeats, with a paired bootstrap.

    `correct_masks` has one boolean array of shape (point_count,) per method; None or empty for polygons.
    """
    group_ids = np.unique(methods[0][0].groups)
    group_count = max(confusion.groups.max() for repeats in methods for confusion in repeats) + 1

    def count_by_group(repeats: Sequence[GroupedConfusion], correct_only: bool) -> np.ndarray:
        counts = [
            (item.groups, item.counts * ((item.mapped == item.reference) | (not correct_only)))
            for item in repeats
        ]
        return np.sum([np.bincount(*pair, group_count)[group_ids] for pair in counts], axis=0)

    correct, totals = (
        np.array([count_by_group(repeats, correct_only) for repeats in methods]).T
        for correct_only in (True, False)
    )
    overall = correct.sum(axis=0) / totals.sum(axis=0)
    replicates, weights = resample_totals(csr_matrix(np.hstack([correct, totals])), seed, run)
    correct_sums, total_sums = np.split(replicates, 2, axis=1)
    added = PSEUDO_GROUP_WEIGHT * weights * compute_pseudo_group_sizes(csr_matrix(totals))
    # The accuracies if the pseudo-group is entirely wrong, and if it is entirely correct.
    lower, upper = correct_sums / (total_sums + added), (correct_sums + added) / (total_sums + added)
    if methods[0][0].count_groups_by_class().max() == 1:
        lower[:] = np.nan

    differences = []
    for first, second in combinations(range(len(methods)), 2):
        low, high = compute_interval(lower[:, second] - upper[:, first], upper[:, second] - lower[:, first])
        is_significant, p_value = bool(low > 0 or high < 0), math.nan
        if correct_masks:
            first_correct, second_correct = correct_masks[first], correct_masks[second]
            p_value = compute_mcnemar_p(
                int((first_correct & ~second_correct).sum()), int((second_correct & ~first_correct).sum())
            )
            # McNemar's test assumes independent points, so clustered ones must pass both tests.
            is_significant = is_significant and p_value < SIGNIFICANCE_LEVEL
        differences.append(
            AccuracyDifference(
                first, second, overall[second] - overall[first], low, high, p_value, is_significant
            )
        )
    return differences
