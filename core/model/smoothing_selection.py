"""Selecting the smoothing level and the temperature by held-out probabilities."""

from __future__ import annotations

import numpy as np

from ..estimators.temperature import TemperatureScaling
from ..runtime.run import Run
from .model_selection import is_significant_gain

# Samples seldom include the small features that smoothing erases, so a higher level must gain this much.
BRIER_TOLERANCE = 0.003
MAX_TRAINING_ACCURACY_LOSS = 0.01
# A temperature from few groups is noisy. It is shrunk toward one that undoes the sharpened targets of
# distillation, as if this many more groups had shown that one.
PRIOR_INVERSE_TEMPERATURE, PRIOR_GROUP_COUNT = 0.6, 15


def select_level(
    levels: np.ndarray,
    labels: np.ndarray,
    weights: np.ndarray,
    groups: np.ndarray,
    training_accuracies: np.ndarray,
) -> int:
    """Select from held-out probabilities of shape (level_count, row_count, class_count).

    Accuracy rules out the levels that are significantly worse than the best. Among the rest it is mostly
    noise. A level that errs on more of the model's own training pixels erases labeled detail, so
    `training_accuracies` rules out those too. Then the Brier score decides.
    """
    if not len(labels):
        return 0
    correct = (levels.argmax(axis=2) == labels).astype(float)
    best = correct[np.argmax(correct @ weights)]
    losses = np.average(
        ((levels - np.eye(levels.shape[2], dtype=np.float32)[labels]) ** 2).sum(axis=2), 1, weights
    )
    losses[[is_significant_gain(best - other, weights, groups) for other in correct]] = np.inf
    min_accuracy = training_accuracies[np.isfinite(losses)].max() - MAX_TRAINING_ACCURACY_LOSS
    losses[training_accuracies < min_accuracy] = np.inf
    return int(np.argmax(losses <= losses.min() + BRIER_TOLERANCE))


def fit_calibrator(
    probabilities: np.ndarray, labels: np.ndarray, weights: np.ndarray, groups: np.ndarray, run: Run
) -> TemperatureScaling:
    """Fit to held-out `probabilities` of shape (row_count, class_count)."""
    calibrator = TemperatureScaling().fit(probabilities, labels, run=run, sample_weight=weights)
    prior_fraction = PRIOR_GROUP_COUNT / (PRIOR_GROUP_COUNT + len(np.unique(groups)))
    calibrator.inverse_temperature_ *= (
        PRIOR_INVERSE_TEMPERATURE / calibrator.inverse_temperature_
    ) ** prior_fraction
    return calibrator
