"""Regression that removes the systematic error of interpolated bands.

Interpolation flattens absorption lines and each band's calibration. The error is small, but a model that
whitens the noise amplifies it. The training spectra predict it from the rest of the spectrum.
"""

from __future__ import annotations

from functools import partial
from typing import NamedTuple

import numpy as np

from ..estimators.batches import map_column_batches, multiply_batch
from ..features.signature import RasterSignature
from .band_matching import BandMatch
from .spectral_resampling import FWHM_PER_SIGMA, compute_band_weights, estimate_fwhms

# Fractions of each band's mean square. The ridge falls from the first with the square of the sample count.
MAX_RIDGE, MIN_RIDGE = 1e-2, 1e-5
MIN_BAND_COUNT = 20  # broad bands say too little about the spectrum between them
KERNEL_NUGGET = 0.01


class ReferenceSpectra(NamedTuple):
    band_numbers: tuple[int, ...]
    samples: np.ndarray  # (sample_count, band_count)


class BandCorrection(NamedTuple):
    """The bands at `target_indices` of `band_numbers` are corrected by `matrix` times all of them."""

    band_numbers: tuple[int, ...]
    target_indices: np.ndarray
    matrix: np.ndarray  # float32 (target_count, band_count)

    def apply(self, spectra: np.ndarray) -> None:
        """Correct (band_count, pixel_count) in place."""
        spectra[self.target_indices] += map_column_batches(
            partial(multiply_batch, self.matrix), spectra, len(self.matrix)
        )


def fit_band_correction(
    match: BandMatch,
    expected: RasterSignature,
    source_wavelengths: list[float | None],
    training: ReferenceSpectra,
) -> BandCorrection | None:
    """Simulate the source's bands from the training spectra, and regress the error of `match` on its result.

    `source_wavelengths` lists every band of the source, in nm.
    """
    wavelengths, fwhms = expected.wavelengths, expected.fwhms or (None,) * len(expected.wavelengths)
    indices = [index for index, number in enumerate(training.band_numbers) if wavelengths[number - 1]]
    numbers = tuple(training.band_numbers[index] for index in indices)
    target_indices = np.flatnonzero(np.isin(numbers, match.resampled + match.bridged))
    if not len(target_indices) or len(numbers) < MIN_BAND_COUNT:
        return None
    source_numbers, weights = match.build_matrix(numbers)
    centers = np.array([wavelengths[number - 1] for number in numbers])
    source_centers = np.array([source_wavelengths[number - 1] for number in source_numbers])
    copied_indices = np.setdiff1d(np.arange(len(numbers)), target_indices)
    spectra, estimates = training.samples[:, indices].astype(float), []
    widths = estimate_fwhms(centers, [fwhms[number - 1] for number in numbers])
    for response in _simulate_responses(centers, widths, source_centers):
        response[weights[copied_indices].argmax(axis=1)] = np.eye(len(numbers))[copied_indices]
        estimates.append(spectra @ (weights @ response).T)
    X = np.vstack(estimates)
    errors = (np.vstack([spectra] * len(estimates)) - X)[:, target_indices]
    gram = X.T @ X
    ridge = max(MAX_RIDGE / len(spectra) ** 2, MIN_RIDGE)
    penalties = ridge * np.maximum(np.diag(gram), np.median(np.diag(gram)))
    matrix = np.linalg.solve(gram + np.diag(penalties), X.T @ errors).T
    return BandCorrection(numbers, target_indices, matrix.astype(np.float32))


def _simulate_responses(
    centers: np.ndarray, widths: np.ndarray, source_centers: np.ndarray
) -> list[np.ndarray]:
    """Return plausible (source_count, band_count) matrices that give the source's bands from the model's.

    The true responses are unknown, so the regression must hold for a smooth, a linear and a sharp one.
    """
    order = np.argsort(centers)
    linear = np.zeros((len(source_centers), len(centers)))
    linear[:, order] = [compute_band_weights(center, 0, centers[order], 0) for center in source_centers]

    def compute_kernel(positions: np.ndarray, sigmas: np.ndarray) -> np.ndarray:
        return np.exp(-(((positions[:, None] - centers) / sigmas) ** 2) / 2)

    smooth = compute_kernel(source_centers, widths / FWHM_PER_SIGMA) + 1e-6 * linear
    sigma = np.median(widths)
    gram = compute_kernel(centers, sigma) + KERNEL_NUGGET * np.eye(len(centers))
    sharp = np.linalg.solve(gram, compute_kernel(source_centers, sigma).T).T
    sharp += (1 - sharp.sum(axis=1, keepdims=True)) * linear
    return [smooth / smooth.sum(axis=1, keepdims=True), linear, sharp]
