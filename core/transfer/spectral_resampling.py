"""Weights that compute one sensor's bands from those of another. All arguments are in nanometers."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

FWHM_PER_SIGMA = 2.3548
# Band spacing stands in for an unknown FWHM, except between the isolated bands of a multispectral sensor.
MAX_ESTIMATED_FWHM = 20
RESPONSE_SIGMAS = np.linspace(-2.5, 2.5, 41)


def estimate_fwhms(wavelengths: np.ndarray, fwhms: Sequence[float | None]) -> np.ndarray:
    """Return `fwhms`, with the median spacing of the nearest bands in place of None."""

    def estimate_fwhm(wavelength: float) -> float:
        nearest = np.sort(wavelengths[np.abs(wavelength - wavelengths).argsort()[:7]])
        spacing = float(np.median(np.diff(nearest))) if len(nearest) > 1 else np.inf
        return min(spacing, MAX_ESTIMATED_FWHM)

    return np.array([fwhm or estimate_fwhm(center) for center, fwhm in zip(wavelengths, fwhms)], float)


def compute_band_weights(
    wavelength: float, fwhm: float, source_wavelengths: np.ndarray, source_fwhm: float
) -> np.ndarray:
    """Return a weight for each of the ascending `source_wavelengths`; they sum to 1.

    The spectrum is linear between source bands and constant beyond them. It is averaged under the Gaussian
    that widens a response of `source_fwhm` to `fwhm`.
    """
    sigma = np.sqrt(max(fwhm**2 - source_fwhm**2, 0)) / FWHM_PER_SIGMA
    band_count = len(source_wavelengths)
    positions = np.interp(wavelength + sigma * RESPONSE_SIGMAS, source_wavelengths, np.arange(band_count))
    response = np.exp(-(RESPONSE_SIGMAS**2) / 2)
    return response @ np.maximum(1 - np.abs(positions[:, None] - np.arange(band_count)), 0) / response.sum()
