"""A spectral library in the cube's bands and units."""

from __future__ import annotations

import math
from collections.abc import Sequence

import numpy as np

from ..errors import HyperVegError
from ..features.signature import get_fwhm
from ..i18n import tr
from ..raster.band_selection import format_number_ranges
from ..raster.bands import BandMetadata
from ..raster.reader import RasterReader
from ..runtime.run import Run
from ..transfer.band_matching import GAP_DISTANCE, WAVELENGTH_TOLERANCE
from ..transfer.radiometry import MAX_SHAPE_ERROR, compare_radiometry
from ..transfer.spectral_resampling import compute_band_weights, estimate_fwhms
from .library import SpectralLibrary

MIN_BAND_COUNT = 3
# Multiples of the median value. Beyond them lie fill values and the noise of water absorption bands.
VALUE_LIMITS = (-1, 100)
# The library's brightness may differ from the cube's by this factor, after a power of ten.
MAX_RESIDUAL_FACTOR = 2


def resample_library(
    library: SpectralLibrary,
    spectrum_mask: np.ndarray,
    cube: RasterReader,
    bands: Sequence[BandMetadata],
    run: Run,
) -> tuple[list[BandMetadata], np.ndarray]:
    """Return the `bands` that the selected spectra cover, and their values (spectrum_count, band_count)."""
    spectra = library.spectra[spectrum_mask]
    typical_value = np.median(spectra[spectra > 0]) if (spectra > 0).any() else 0
    valid_mask = (spectra >= VALUE_LIMITS[0] * typical_value) & (spectra < VALUE_LIMITS[1] * typical_value)
    usable_mask = valid_mask.all(axis=0)
    if all(library.wavelengths) and any(band.wavelength for band in bands):
        weights = _compute_weights(library, usable_mask, bands)
    elif len(usable_mask) == len(cube.bands):
        run.warn(
            tr(
                "'{library}' or '{cube}' has no wavelengths, so their bands are matched by position.",
                library=library.name,
                cube=cube.name,
            )
        )
        weights = np.eye(len(usable_mask))[[band.number - 1 for band in bands]] * usable_mask
    else:
        raise HyperVegError(
            tr(
                "LIBRARY '{library}' has {count} bands and INPUT '{cube}' has {cube_count}. Both need "
                "wavelengths to be matched.",
                library=library.name,
                count=len(usable_mask),
                cube=cube.name,
                cube_count=len(cube.bands),
            )
        )
    covered_mask = weights.any(axis=1)
    if covered_mask.sum() < min(MIN_BAND_COUNT, len(bands)):
        raise HyperVegError(
            tr(
                "Only {count} bands of INPUT '{cube}' lie at wavelengths where every spectrum of LIBRARY "
                "'{library}' has a value. Check its wavelengths, and remove empty spectra.",
                count=int(covered_mask.sum()),
                cube=cube.name,
                library=library.name,
            )
        )
    if missing_numbers := [band.number for band, covered in zip(bands, covered_mask) if not covered]:
        run.warn(
            tr(
                "Bands {numbers} of '{cube}' are left out: not every spectrum of '{library}' has a value "
                "there.",
                numbers=format_number_ranges(missing_numbers),
                cube=cube.name,
                library=library.name,
            )
        )
    covered_bands = [band for band, covered in zip(bands, covered_mask) if covered]
    return covered_bands, spectra[:, usable_mask] @ weights[covered_mask][:, usable_mask].T


def find_library_scale(
    spectra: np.ndarray, scene_spectra: np.ndarray, requested_scale: float | None, name: str
) -> float:
    """Return the factor that brings `spectra` to the units of `scene_spectra`, both (count, band_count)."""
    comparison = compare_radiometry(scene_spectra, spectra)
    if comparison.error_without_factor > MAX_SHAPE_ERROR or not 0 < comparison.factor < math.inf:
        raise HyperVegError(
            tr(
                "The spectra of LIBRARY '{layer}' resemble no pixel of INPUT at any scale. Both must hold "
                "surface reflectance, with correct wavelengths.",
                layer=name,
            )
        )
    scale = requested_scale or 10.0 ** round(math.log10(comparison.factor))
    if (
        requested_scale is None
        and not 1 / MAX_RESIDUAL_FACTOR < comparison.factor / scale < MAX_RESIDUAL_FACTOR
    ):
        raise HyperVegError(
            tr(
                "INPUT's values are about {factor:.2g} times those of LIBRARY '{layer}', which is no power "
                "of ten. Set LIBRARY_SCALE to the factor between their units.",
                factor=comparison.factor,
                layer=name,
            )
        )
    return scale


def _compute_weights(
    library: SpectralLibrary, usable_mask: np.ndarray, bands: Sequence[BandMetadata]
) -> np.ndarray:
    """Return (len(bands), library band count). A row is 0 if its band lies in a gap or beyond the library."""
    weights = np.zeros((len(bands), len(usable_mask)))
    order = np.argsort(np.array(library.wavelengths), kind="stable")
    source = np.array(library.wavelengths, float)[order]
    source_fwhms = estimate_fwhms(source, [library.fwhms[index] for index in order])
    order, source, source_fwhms = (values[usable_mask[order]] for values in (order, source, source_fwhms))
    indices = [index for index, band in enumerate(bands) if band.wavelength and len(source)]
    if not indices:
        return weights
    target = np.array([bands[index].wavelength for index in indices])
    for index, wavelength, fwhm in zip(
        indices, target, estimate_fwhms(target, [get_fwhm(bands[i]) for i in indices])
    ):
        nearest = np.abs(source - wavelength).argmin()
        max_distance = max(GAP_DISTANCE * max(fwhm, source_fwhms[nearest]), WAVELENGTH_TOLERANCE)
        if abs(source[nearest] - wavelength) <= max_distance:
            weights[index, order] = compute_band_weights(wavelength, fwhm, source, source_fwhms[nearest])
    return weights
