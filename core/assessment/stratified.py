"""Accuracy and class areas from a stratified random sample (Olofsson et al. 2014; Stehman 2014)."""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ..samples.sampling_design import Z_95
from .metrics import Metrics, compute_metrics, divide_or_nan
from .stratified_intervals import StratifiedCounts, compute_mid_p_interval

# A normal-approximation margin under this fraction of the interval's half-width is not reported.
MIN_MARGIN_RATIO = 0.75


@dataclass(frozen=True)
class StratifiedSample:
    """Labeled points. The arrays have shape (point_count,), and every stratum has a point."""

    strata: np.ndarray  # indices into `stratum_weights`
    mapped: np.ndarray  # class indices; -1 where the map has no class
    reference: np.ndarray  # class indices
    trained_mask: np.ndarray  # on training pixels, which count for areas but not for accuracy
    stratum_weights: np.ndarray  # fractions of the sampled area, (stratum_count,)
    class_count: int
    stratum_classes: np.ndarray | None = None  # (stratum_count,), if the strata are the map's classes

    @property
    def point_counts(self) -> np.ndarray:
        return np.bincount(self.strata)

    @property
    def weights(self) -> np.ndarray:
        """Return the fraction of the sampled area that each point represents."""
        return (self.stratum_weights / self.point_counts)[self.strata]

    def sum_by_stratum(self, values: np.ndarray) -> np.ndarray:
        """Sum values of shape (point_count, column_count) to (stratum_count, column_count)."""
        return np.column_stack([np.bincount(self.strata, column) for column in values.T])

    def count_trials(self, success_mask: np.ndarray, trial_mask: np.ndarray) -> StratifiedCounts:
        """Count masks that broadcast to (point_count, ratio_count)."""
        successes, trials = map(self.sum_by_stratum, np.broadcast_arrays(success_mask, trial_mask))
        return StratifiedCounts(successes, trials, self.point_counts[:, None], self.stratum_weights[:, None])

    def count_area_trials(self) -> StratifiedCounts:
        on_map = (self.mapped >= 0)[:, None]
        return self.count_trials(on_map & (self.reference[:, None] == np.arange(self.class_count)), on_map)


class AreaAdjustedEstimate(NamedTuple):
    """Estimates for the whole map. The metric "area" is each class's fraction of it."""

    matrix: np.ndarray  # area fractions; rows are map classes
    metrics: Metrics
    intervals: Metrics  # (2, ...) for each metric; NaN where there is none
    margins: Metrics  # 1.96 standard errors; NaN where the normal approximation fails


def estimate_adjusted_areas(sample: StratifiedSample) -> AreaAdjustedEstimate:
    """Estimate the metrics and the class areas, weighting each point by the area that it represents."""
    classes, scored_mask = np.arange(sample.class_count), (sample.mapped >= 0) & ~sample.trained_mask
    matrix = np.zeros((sample.class_count, sample.class_count))
    np.add.at(
        matrix, (sample.mapped[scored_mask], sample.reference[scored_mask]), sample.weights[scored_mask]
    )
    matrix = divide_or_nan(matrix, np.asarray(matrix.sum()))
    scored = scored_mask[:, None]
    mapped, reference = (
        (labels[:, None] == classes) & scored for labels in (sample.mapped, sample.reference)
    )
    correct, areas = mapped & reference, sample.count_area_trials()
    # Which strata can hold pixels mapped as each class, and pixels mapped as another.
    any_strata = own_strata = other_strata = np.ones(areas.trials.shape, bool)
    if sample.stratum_classes is not None:
        own_strata = sample.stratum_classes[:, None] == classes
        other_strata = ~own_strata
    ratios = {
        "overall_accuracy": (
            sample.count_trials(correct.any(axis=1, keepdims=True), scored),
            any_strata[:, :1],
            any_strata[:, :1],
        ),
        "users_accuracy": (sample.count_trials(correct, mapped), own_strata, own_strata),
        "producers_accuracy": (sample.count_trials(correct, reference), own_strata, other_strata),
        "area": (areas, any_strata, any_strata),
        # F1 increases with the Jaccard index, which is a proportion.
        "f1": (sample.count_trials(correct, mapped | reference), own_strata, any_strata),
    }
    columns = [(counts.successes, counts.trials, *masks) for counts, *masks in ratios.values()]
    successes, trials, success_mask, failure_mask = map(np.hstack, zip(*columns))
    counts = areas._replace(successes=successes, trials=trials)
    low, high = bounds = compute_mid_p_interval(counts, success_mask, failure_mask)
    all_margins = Z_95 * np.sqrt(counts.estimate_ratio()[1])
    all_margins[all_margins < MIN_MARGIN_RATIO * (high - low) / 2] = np.nan

    metrics = {**compute_metrics(matrix), "area": areas.estimate_ratio()[0]}
    intervals = {name: np.full((2, *np.shape(value)), np.nan) for name, value in metrics.items()}
    selections = dict(zip(ratios, [0, *(1 + np.arange(4 * len(classes))).reshape(4, -1)]))
    intervals |= {name: bounds[:, selection] for name, selection in selections.items()}
    intervals["f1"] = 2 * intervals["f1"] / (1 + intervals["f1"])
    margins = {name: all_margins[selection] for name, selection in selections.items() if name != "f1"}
    return AreaAdjustedEstimate(matrix, metrics, intervals, margins)
