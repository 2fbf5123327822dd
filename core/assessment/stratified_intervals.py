"""Proportions from a stratified random sample, with intervals that hold for small counts."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from .metrics import divide_or_nan

TAIL_PROBABILITY = 0.025
BISECTION_STEPS = 30
MIN_VARIANCE = 1e-20


class StratifiedCounts(NamedTuple):
    """Point counts of shape (stratum_count, ratio_count). Each ratio is weighted successes over trials."""

    successes: np.ndarray
    trials: np.ndarray
    point_counts: np.ndarray  # (stratum_count, 1); a point may be outside the trials
    stratum_weights: np.ndarray  # (stratum_count, 1)

    def estimate_ratio(self, ddof: int = 1) -> tuple[np.ndarray, np.ndarray]:
        """Return each ratio and its linearized variance (Stehman 2014), both (ratio_count,)."""
        successes, trials = self.successes / self.point_counts, self.trials / self.point_counts
        total = (self.stratum_weights * trials).sum(axis=0)
        ratio = divide_or_nan((self.stratum_weights * successes).sum(axis=0), total)
        mean_squares = successes * (1 - ratio) ** 2 + (trials - successes) * ratio**2
        variances = np.maximum(mean_squares - (successes - ratio * trials) ** 2, 0)
        variances *= self.stratum_weights**2 / np.maximum(self.point_counts - ddof, 1)
        return ratio, divide_or_nan(variances.sum(axis=0), total**2)

    def add_extreme_trial(self, is_success: bool, allowed_mask: np.ndarray | bool) -> StratifiedCounts:
        """Add one success or failure to each ratio, in the allowed stratum where it has the most effect."""

        def compute_totals(counts: np.ndarray, increment: int) -> np.ndarray:
            rates = counts / self.point_counts
            changes = self.stratum_weights * ((counts + increment) / (self.point_counts + 1) - rates)
            return (self.stratum_weights * rates).sum(axis=0) + changes

        ratios = compute_totals(self.successes, is_success) / compute_totals(self.trials, 1)
        strata = np.where(allowed_mask, ratios if is_success else -ratios, -np.inf).argmax(axis=0)
        added = (np.arange(len(ratios))[:, None] == strata) & allowed_mask
        return self._replace(
            successes=self.successes + added * is_success,
            trials=self.trials + added,
            point_counts=self.point_counts + added,
        )


def compute_mid_p_interval(
    counts: StratifiedCounts,
    success_mask: np.ndarray | bool = True,
    failure_mask: np.ndarray | bool = True,
    offset: np.ndarray | float = 0,
    variance_ratio: np.ndarray | float = 1,
) -> np.ndarray:
    """Return the 95 % interval of each ratio, shape (2, ratio_count).

    The bounds are quantiles of an equal mixture of two distributions: one fitted with an extra failure, the
    other with an extra success. For one stratum, that is the mid-p Clopper-Pearson interval. The masks say in
    which strata each outcome is possible. `offset` and `variance_ratio` adapt the interval to a
    model-assisted estimate.
    """
    ratio, sample_variance = counts.estimate_ratio(ddof=0)
    cdfs = []
    for is_success, allowed_mask in ((False, failure_mask), (True, success_mask)):
        extended = counts.add_extreme_trial(is_success, allowed_mask)
        mean, variance = extended.estimate_ratio(ddof=0)
        # A model does not explain the variance that the extra trial adds.
        variance = variance - np.minimum(variance, sample_variance) * (1 - variance_ratio)
        cdfs.append(_fit_ratio_distribution(extended, mean + offset, variance))
    probabilities = np.array([[TAIL_PROBABILITY], [1 - TAIL_PROBABILITY]])
    bounds = np.full((2, len(ratio)), 0.5)
    for step in range(2, BISECTION_STEPS):
        bounds += np.where((cdfs[0](bounds) + cdfs[1](bounds)) / 2 < probabilities, 1, -1) * 0.5**step
    estimate = np.clip(ratio + offset, 0, 1)
    return np.array([np.minimum(bounds[0].round(8), estimate), np.maximum(bounds[1].round(8), estimate)])


def _fit_ratio_distribution(
    counts: StratifiedCounts, mean: np.ndarray, variance: np.ndarray
) -> Callable[[np.ndarray], np.ndarray]:
    """Return the CDF of S / (S + F), for gamma-distributed weighted successes S and failures F.

    Their shapes are the effective counts, scaled to `variance`. A beta distribution would lack the long tail
    of a rare class that has one omission in a large stratum.
    """
    from scipy.special import betainc

    weights = counts.stratum_weights / counts.point_counts
    outcomes = np.array([counts.successes, counts.trials - counts.successes])
    shapes = divide_or_nan((weights * outcomes).sum(axis=1) ** 2, (weights**2 * outcomes).sum(axis=1))
    is_constant = np.isnan(shapes).any(axis=0) | ~((mean > 0) & (mean < 1) & (variance > MIN_VARIANCE))
    shapes *= divide_or_nan((mean * (1 - mean)) ** 2 * (1 / shapes).sum(axis=0), variance)
    shapes, center = np.where(is_constant, 1, shapes), np.where(is_constant, 0.5, mean)

    def compute_cdf(values: np.ndarray) -> np.ndarray:
        odds = values / (1 - values) * (1 - center) / center * shapes[0] / shapes[1]
        return np.where(is_constant, values >= mean, betainc(*shapes, odds / (1 + odds)))

    return compute_cdf
