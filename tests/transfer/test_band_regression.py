import numpy as np
import pytest

from hyperveg.core.features.signature import RasterSignature
from hyperveg.core.raster.bands import BandMetadata
from hyperveg.core.transfer.band_matching import match_bands
from hyperveg.core.transfer.band_regression import ReferenceSpectra, fit_band_correction

WAVELENGTHS = np.arange(500.0, 900, 10)


def create_signature(wavelengths):
    count = len(wavelengths)
    return RasterSignature(tuple(range(1, count + 1)), 30, 1, tuple(wavelengths), ("",) * count)


def create_bands(wavelengths):
    return [BandMetadata(number, "", wavelength) for number, wavelength in enumerate(wavelengths, 1)]


def compute_spectra(wavelengths, abundances):
    """Return (band_count, pixel_count): mixtures of three materials under a narrow absorption line."""
    transmittance = 1 - 0.4 * np.exp(-(((wavelengths - 760) / 14) ** 2))
    materials = np.array([np.ones_like(wavelengths), wavelengths / 900, np.sin(wavelengths / 90) ** 2])
    return (materials * transmittance).T @ abundances


@pytest.mark.parametrize("source_wavelengths", [np.delete(WAVELENGTHS, [25, 26, 27]), WAVELENGTHS + 3])
def test_fit_band_correction_restores_absorption_line(source_wavelengths):
    training, scene = np.random.RandomState(0).rand(2, 3, 200)
    signature = create_signature(WAVELENGTHS)
    match = match_bands(create_bands(source_wavelengths), (), signature)
    reference = ReferenceSpectra(signature.band_numbers, compute_spectra(WAVELENGTHS, training).T)
    actual = match.build_matrix(signature.band_numbers)[1] @ compute_spectra(source_wavelengths, scene)
    expected = compute_spectra(WAVELENGTHS, scene)
    interpolation_error = np.abs(actual - expected).max()
    fit_band_correction(match, signature, list(source_wavelengths), reference).apply(actual)
    assert np.abs(actual - expected).max() < interpolation_error / 5


def test_match_bands_does_not_copy_band_of_overlapping_detector():
    wavelengths = [970, 980, 990, 1000, 989.6, 1000.5, 1011, 1022]
    match = match_bands(create_bands(wavelengths), {5}, create_signature(wavelengths))
    assert match.bridged == [5]
    assert [match.weights[number] for number in (3, 4, 6)] == [{3: 1}, {4: 1}, {6: 1}]
