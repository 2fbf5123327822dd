"""The comparison of a scene's values with training spectra, to detect other units."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.spatial.distance import cdist

# Every error is this percentile over the training spectra, since a scene may lack most classes.
MATCH_PERCENTILE = 25
MAX_FACTOR = 1.7
MAX_OFFSET = 0.25  # of the typical training value
# A correction counts only if it divides the error by this.
MIN_IMPROVEMENT = 1.5
MAX_SHAPE_ERROR = 0.3
DRIFT_FACTOR, DRIFT_OFFSET, DRIFT_SHAPE_ERROR = 1.15, 0.08, 0.12
ROUND_FACTOR_TOLERANCE = 1.2
MAX_NOISE_CORRELATION, MIN_NOISE_ROUGHNESS = 0.2, 2
VISIBLE_RANGE, NEAR_INFRARED_RANGE = (400, 690), (750, 1300)  # nm
MIN_CLOUD_OR_WATER_FRACTION = 0.98


class RadiometricComparison(NamedTuple):
    """Scene values are about `factor` times the training values, or those values plus `offset`.

    An error is the relative distance from a training spectrum to the nearest pixel of the scene. In this
    direction, cloud or sea does not matter as long as some pixels show the trained cover.
    """

    factor: float
    offset: float
    typical_value: float  # of the training spectra
    error: float
    error_without_factor: float
    error_without_offset: float

    @property
    def has_other_shape(self) -> bool:
        return min(self.error, self.error_without_factor, self.error_without_offset) > MAX_SHAPE_ERROR

    @property
    def has_other_scale(self) -> bool:
        return self._is_scaled(MAX_FACTOR, MIN_IMPROVEMENT)

    @property
    def has_offset(self) -> bool:
        return self._is_shifted(MAX_OFFSET, MIN_IMPROVEMENT)

    @property
    def has_drift(self) -> bool:
        return (
            self._is_scaled(DRIFT_FACTOR, 1)
            or self._is_shifted(DRIFT_OFFSET, 1)
            or self.error > DRIFT_SHAPE_ERROR
        )

    def _is_scaled(self, limit: float, improvement: float) -> bool:
        return not 1 / limit <= self.factor <= limit and self.error_without_factor <= min(
            self.error / improvement, self.error_without_offset
        )

    def _is_shifted(self, limit: float, improvement: float) -> bool:
        return abs(self.offset) > limit * self.typical_value and self.error_without_offset <= min(
            self.error / improvement, self.error_without_factor
        )


def compare_radiometry(scene: np.ndarray, training: np.ndarray) -> RadiometricComparison:
    """Compare pixels of a scene with training spectra. Both have shape (spectrum_count, band_count)."""
    band_magnitudes = np.abs(training).mean(axis=0, dtype=float)
    typical_value = float(np.median(band_magnitudes)) or float(band_magnitudes.max()) or 1.0
    # A stacked band in larger units must not dominate, nor may the noise of a dark band be amplified.
    weights = 1 / np.maximum(band_magnitudes, typical_value)
    scene, training = scene * weights, training * weights
    products = training @ scene.T
    scene_squares = np.maximum((scene**2).sum(axis=1), 1e-60)
    training_squares = np.maximum((training**2).sum(axis=1, keepdims=True), 1e-60)
    # The offset that would bring each pixel closest to each training spectrum.
    weight_square = weights @ weights
    offsets = (scene @ weights - (training @ weights)[:, None]) / weight_square
    squared_distances = training_squares - 2 * products + scene_squares

    def compute_errors(squares: np.ndarray) -> np.ndarray:
        return np.sqrt(np.maximum(squares.min(axis=1), 0) / training_squares[:, 0])

    def summarize_errors(squares: np.ndarray) -> float:
        return float(np.percentile(compute_errors(squares), MATCH_PERCENTILE))

    def estimate_correction(corrections: np.ndarray, residual_squares: np.ndarray) -> float:
        """Return the median correction over the better half of the best pairs."""
        errors = compute_errors(residual_squares)
        best_corrections = corrections[np.arange(len(training)), residual_squares.argmin(axis=1)]
        return float(np.median(best_corrections[errors <= np.median(errors)]))

    factor = estimate_correction(
        np.sqrt(scene_squares / training_squares),
        training_squares - np.maximum(products, 0) ** 2 / scene_squares,
    )
    offset_residuals = squared_distances - weight_square * offsets**2
    offset = estimate_correction(offsets, offset_residuals)
    return RadiometricComparison(
        factor,
        offset,
        typical_value,
        summarize_errors(squared_distances),
        summarize_errors(training_squares - 2 * products / factor + scene_squares / factor**2),
        summarize_errors(offset_residuals + weight_square * (offsets - offset) ** 2),
    )


def is_noise(scene: np.ndarray, training: np.ndarray) -> bool:
    """Return whether adjacent bands of `scene` are uncorrelated, and far rougher than in `training`."""
    if scene.shape[1] < 3:
        return False
    scene_slopes, training_slopes = np.diff(scene), np.diff(training)
    variances = scene.var(axis=0, dtype=float)
    min_roughness = (1 - MAX_NOISE_CORRELATION) * (variances[1:] + variances[:-1])
    is_uncorrelated = scene_slopes.var(axis=0, dtype=float) > min_roughness
    if is_uncorrelated.mean() <= 0.5:
        return False
    # A few outliers can dominate a variance, so roughness is measured on the half nearest to `training`.
    distances = cdist(scene_slopes, training_slopes, "sqeuclidean").min(axis=1)
    roughness = scene_slopes[distances <= np.median(distances)].var(axis=0, dtype=float)
    is_rough = roughness > MIN_NOISE_ROUGHNESS**2 * training_slopes.var(axis=0, dtype=float)
    return bool((is_uncorrelated & is_rough).mean() > 0.5)


def is_cloud_or_water(scene: np.ndarray, wavelengths: Sequence[float | None], typical_value: float) -> bool:
    """Return whether nearly every pixel is bright and white, or is dark and absorbs the near infrared."""
    centers = np.array(wavelengths, float)
    masks = [(low <= centers) & (centers <= high) for low, high in (VISIBLE_RANGE, NEAR_INFRARED_RANGE)]
    if not all(mask.any() for mask in masks):
        return False
    visible, infrared = (scene[:, mask].mean(axis=1) / typical_value for mask in masks)
    is_cloud = (visible > 1.5) & (visible < 30) & (np.abs(infrared - visible) < 0.35 * visible)
    is_water = (visible < 1) & (infrared < 0.6 * visible)
    return bool((is_cloud | is_water).mean() >= MIN_CLOUD_OR_WATER_FRACTION)


def round_factor(factor: float) -> float:
    """Return the power of ten, or π or 1 / π, that is close to `factor`; else `factor` to two digits."""
    for candidate in (10.0 ** round(math.log10(factor)), math.pi, 1 / math.pi):
        if 1 / ROUND_FACTOR_TOLERANCE <= factor / candidate <= ROUND_FACTOR_TOLERANCE:
            return candidate
    return float(f"{factor:.2g}")
