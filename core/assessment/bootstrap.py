"""Intervals from a Bayesian bootstrap of whole groups, since the pixels of one group are not independent.

A few groups often agree by chance, and resampling them alone then gives far too narrow an interval. So each
lower limit includes one pseudo-group that is entirely wrong, and each upper limit one that is entirely
correct. For groups of one pixel, this is the Clopper-Pearson interval.
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_matrix, hstack

from ..runtime.random_streams import RandomStream, create_rng
from ..runtime.run import Run
from .metrics import Metrics, compute_marginal_metrics

REPLICATE_COUNT = 2000
REPLICATE_BATCH_SIZE = 100
LOWER_PERCENTILE, UPPER_PERCENTILE = 2.5, 97.5


class GroupedConfusion(NamedTuple):
    """One confusion matrix per group, in sparse coordinate format."""

    groups: np.ndarray
    mapped: np.ndarray  # class indices
    reference: np.ndarray
    counts: np.ndarray
    class_count: int

    def to_matrix(self) -> np.ndarray:
        cells = np.bincount(self.mapped * self.class_count + self.reference, self.counts, self.class_count**2)
        return cells.reshape(self.class_count, -1).astype(np.int64)

    def compute_marginals(self) -> tuple[csr_matrix, csr_matrix, csr_matrix]:
        """Return the correct, mapped and reference pixel counts, each (group_count, class_count)."""
        group_ids, groups = np.unique(self.groups, return_inverse=True)
        counts, shape = self.counts.astype(float), (len(group_ids), self.class_count)
        return (
            csr_matrix((counts * (self.mapped == self.reference), (groups, self.reference)), shape),
            csr_matrix((counts, (groups, self.mapped)), shape),
            csr_matrix((counts, (groups, self.reference)), shape),
        )

    def count_groups_by_class(self) -> np.ndarray:
        return self.compute_marginals()[2].getnnz(axis=0)


def resample_totals(counts: csr_matrix, seed: int, run: Run) -> tuple[np.ndarray, np.ndarray]:
    """Sum `counts` of shape (group_count, n) under random exponential weights of the groups.

    Return the sums (REPLICATE_COUNT, n) and the pseudo-group's weights (REPLICATE_COUNT, 1).
    """

    def resample_batch(batch_index: int) -> tuple[np.ndarray, np.ndarray]:
        rng = create_rng(seed, RandomStream.BOOTSTRAP, batch_index)
        weights = rng.standard_exponential((counts.shape[0] + 1, REPLICATE_BATCH_SIZE))
        return (counts.T @ weights[1:]).T, weights[:1].T

    totals, weights = zip(
        *run.map(resample_batch, range(REPLICATE_COUNT // REPLICATE_BATCH_SIZE), report=False)
    )
    return np.concatenate(totals), np.concatenate(weights)


def compute_pseudo_group_sizes(counts: csr_matrix) -> np.ndarray:
    """Return, for each column of `counts` (group_count, n), the size of the average pixel's group."""
    return np.ravel(counts.power(2).sum(axis=0) / np.maximum(counts.sum(axis=0), 1))


def compute_interval(lower_replicates: np.ndarray, upper_replicates: np.ndarray) -> np.ndarray:
    """Return the 95 % limits, of shape (2, ...), from replicates of shape (REPLICATE_COUNT, ...)."""
    return np.array(
        [
            np.percentile(lower_replicates, LOWER_PERCENTILE, axis=0),
            np.percentile(upper_replicates, UPPER_PERCENTILE, axis=0),
        ]
    )


def compute_intervals(confusion: GroupedConfusion, seed: int, run: Run) -> Metrics:
    """Return the 95 % limits of each metric, of shape (2, ...); NaN where none can be given."""
    marginals = confusion.compute_marginals()
    totals, weights = resample_totals(hstack(marginals, format="csr"), seed, run)
    correct, mapped, reference = np.split(totals, 3, axis=1)

    def compute_limits(name: str, sizes: np.ndarray) -> np.ndarray:
        added = weights * sizes
        lower, upper = (
            compute_marginal_metrics(correct + added_correct, mapped + added, reference + added)[name]
            for added_correct in (0, added)
        )
        return compute_interval(lower, upper)

    mapped_sizes, reference_sizes = map(compute_pseudo_group_sizes, marginals[1:])
    class_fractions = np.ravel(marginals[2].sum(axis=0)) / confusion.counts.sum()
    overall_sizes = compute_pseudo_group_sizes(csr_matrix(marginals[2].sum(axis=1))) * class_fractions
    # A class's commission errors come from the groups of the other classes, which may be larger.
    commission_sizes = np.maximum(mapped_sizes, overall_sizes.sum())
    pseudo_group_sizes = {
        "overall_accuracy": overall_sizes,
        "kappa": overall_sizes,
        "producers_accuracy": reference_sizes,
        "users_accuracy": commission_sizes,
        "f1": np.maximum(reference_sizes, commission_sizes),
    }
    group_counts = confusion.count_groups_by_class()
    intervals = {}
    for name, value in compute_marginal_metrics(*(np.ravel(item.sum(axis=0)) for item in marginals)).items():
        intervals[name] = np.full((2, *np.shape(value)), np.nan)
        # The two disagreements are biased sums of absolute values, which a bootstrap does not cover.
        if name in pseudo_group_sizes:
            is_defined = ~np.isnan(value) & ((group_counts if np.ndim(value) else group_counts.max()) > 1)
            intervals[name] = np.where(is_defined, compute_limits(name, pseudo_group_sizes[name]), np.nan)
    return intervals
