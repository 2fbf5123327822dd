"""The stratified sample behind a crosstab of randomly drawn pixels."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ..errors import HyperVegError, check_range
from ..i18n import tr
from ..raster.legend import UNCLASSIFIED_NAMES
from ..settings.sampling_design import MIN_PER_STRATUM
from .accuracy import AccuracyEstimate
from .class_matching import ClassMatch
from .design_strata import DesignStrata
from .map_summary import MapSummary
from .stratified import AreaAdjustedEstimate, StratifiedSample
from .stratified_intervals import compute_mid_p_interval

MAX_POINT_COUNT = 1_000_000
MAX_MISSED_POINTS = 7  # at this expected count, under 1 % of random samples have fewer than two
# Training polygons that lie partly on nodata, and resampling, make their area inexact.
TRAINING_AREA_TOLERANCE = 1.5
SAMPLED_AREA_TOLERANCE = 1.01


def compute_class_fractions(summary: MapSummary, matches: Sequence[ClassMatch]) -> np.ndarray:
    """Return each class's fraction of the mapped area, shape (class_count,)."""
    by_code = summary.pixels if np.isnan(list(summary.hectares.values())).any() else summary.hectares
    areas = np.array([sum(by_code[item.code] for item in match.mapped) for match in matches], float)
    return areas / areas.sum()


def stratify_by_map(
    mapped: np.ndarray, reference: np.ndarray, class_fractions: np.ndarray, names: Sequence[str]
) -> StratifiedSample:
    """Use the map's classes as strata. `mapped` and `reference` are class indices, (point_count,)."""
    counts, parents = np.bincount(mapped, minlength=len(names)), np.arange(len(names))
    for index in np.flatnonzero((counts < MIN_PER_STRATUM) & (class_fractions > 0)).tolist():
        # A random sample may well miss a few Unclassified pixels, which then join the largest stratum.
        if names[index] in UNCLASSIFIED_NAMES and class_fractions[index] * len(mapped) < MAX_MISSED_POINTS:
            parents[index] = class_fractions.argmax()
    weights, totals = (np.bincount(parents, values, len(names)) for values in (class_fractions, counts))
    classes = np.flatnonzero(weights)
    if undersampled := [names[index] for index in classes.tolist() if totals[index] < MIN_PER_STRATUM]:
        raise HyperVegError(
            tr(
                "PROBABILITY_SAMPLE requires at least 2 samples in every mapped class. REFERENCE has "
                "fewer in: {names}.",
                names=", ".join(undersampled),
            )
        )
    strata, trained_mask = np.searchsorted(classes, parents[mapped]), np.zeros(len(mapped), bool)
    stratum_classes = classes if len(classes) == np.count_nonzero(class_fractions) else None
    return StratifiedSample(
        strata, mapped, reference, trained_mask, weights[classes], len(names), stratum_classes
    )


def stratify_matrix(
    matrix: np.ndarray, class_fractions: np.ndarray, names: Sequence[str]
) -> StratifiedSample:
    """Expand a confusion matrix of counts to points, with the map's classes as strata."""
    check_range(tr("The pixel count of a PROBABILITY_SAMPLE"), int(matrix.sum()), 1, MAX_POINT_COUNT)
    mapped, reference = np.divmod(np.repeat(np.arange(matrix.size), matrix.ravel()), len(matrix))
    return stratify_by_map(mapped, reference, class_fractions, names)


def stratify_by_design(
    mapped: np.ndarray, reference: np.ndarray, class_fractions: np.ndarray, design: DesignStrata
) -> StratifiedSample:
    """Use the strata of `design`. The usable points of a stratum share the weight of its other points."""
    counts = np.bincount(design.strata, minlength=len(design.weights))
    if (is_undersampled := counts < np.minimum(design.drawn_counts, MIN_PER_STRATUM)).any():
        raise HyperVegError(
            tr(
                "Each stratum requires at least 2 labeled points that did not train the map. REFERENCE has "
                "fewer in {count} of {total} strata. Label more points.",
                count=int(is_undersampled.sum()),
                total=len(counts),
            )
        )
    classes = np.zeros(len(counts), np.int64)
    classes[design.strata] = mapped
    is_same_map = (classes[design.strata] == mapped).all() and np.allclose(
        class_fractions[classes], design.weights, rtol=1e-6, atol=0
    )
    trained_mask = np.zeros(len(mapped), bool)
    return StratifiedSample(
        design.strata,
        mapped,
        reference,
        trained_mask,
        design.weights,
        len(class_fractions),
        classes if is_same_map else None,
    )


def is_used_for_training(sample: StratifiedSample, training_fraction: float) -> bool:
    """Return whether far more points lie on training pixels than their fraction of the map explains."""
    counts = sample.count_trials(sample.trained_mask[:, None], (sample.mapped >= 0)[:, None])
    return bool(compute_mid_p_interval(counts)[0, 0] > TRAINING_AREA_TOLERANCE * training_fraction)


def estimate_sampled_hectares(sample: StratifiedSample, design_hectares: float, map_hectares: float) -> float:
    """Return the area of the map that the design covers: `map_hectares`, unless it is clearly less."""
    on_map = (sample.mapped >= 0)[:, None]
    counts = sample.count_trials(on_map, np.ones_like(on_map))
    fraction, upper_bound = counts.estimate_ratio()[0][0], compute_mid_p_interval(counts)[1, 0]
    # Twice the distance to the bound makes a false alarm on a cropped map very rare.
    max_hectares = min(2 * upper_bound - fraction, 1) * design_hectares
    return (
        fraction * design_hectares if map_hectares > SAMPLED_AREA_TOLERANCE * max_hectares else map_hectares
    )


def apply_weights(accuracy: AccuracyEstimate, adjusted: AreaAdjustedEstimate) -> AccuracyEstimate:
    """Replace the unweighted metrics and intervals. The confusion matrix of counts stays."""
    return replace(
        accuracy,
        metrics={name: adjusted.metrics[name] for name in accuracy.metrics},
        intervals={name: adjusted.intervals[name] for name in accuracy.metrics},
        weighted_matrix=adjusted.matrix,
    )
