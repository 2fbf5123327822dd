"""Adaptation of a raster to one input of a model, or its refusal."""

from __future__ import annotations

import math
from typing import Any, NamedTuple

from ..errors import HyperVegError
from ..features.signature import RasterSignature, compute_pixel_size
from ..i18n import tr
from ..raster.band_selection import format_number_ranges
from ..raster.band_statistics import compute_band_statistics
from ..raster.reader import RasterReader
from ..runtime.run import Run
from .adapted_raster import AdaptedRaster
from .band_matching import (
    BandMatch,
    BandMismatchError,
    describe_difference,
    format_wavelength_ranges,
    match_bands,
)
from .band_regression import ReferenceSpectra, fit_band_correction

PIXEL_SIZE_TOLERANCE, MAX_PIXEL_SIZE_RATIO = 0.02, 2


class InputMatch(NamedTuple):
    """How a raster was adapted. Pixel sizes are in meters; `pixel_size` is the model's if none was needed."""

    key: str
    layer: str
    expected: RasterSignature
    bands: BandMatch
    pixel_size: float
    magnitude: float  # see `RasterSignature`; after scaling

    def list_steps(self) -> list[str]:
        """Return a sentence for each adaptation."""
        steps = []
        bands, expected = self.bands, self.expected
        if bands.resampled:
            steps.append(
                tr(
                    "{count} bands are resampled to the model's wavelengths and widths.",
                    count=len(bands.resampled),
                )
            )
        if bands.bridged:
            ranges = format_wavelength_ranges(bands.bridged, expected)
            steps.append(
                tr("The missing bands at {ranges} are interpolated from their neighbors.", ranges=ranges)
            )
        if not steps and bands.has_moved_bands:
            steps.append(tr("The bands are matched by wavelength."))
        if self.pixel_size != expected.pixel_size:
            steps.append(
                tr(
                    "Pixels of size {actual:.4g} are resampled to {expected:.4g}.",
                    actual=self.pixel_size,
                    expected=expected.pixel_size,
                )
            )
        return steps

    def as_json(self) -> dict[str, Any]:
        wavelengths = self.expected.wavelengths
        return {
            "input": self.key,
            "layer": self.layer,
            "bands_used": len(self.bands.weights),
            "resampled_wavelengths": [wavelengths[number - 1] for number in self.bands.resampled],
            "bridged_wavelengths": [wavelengths[number - 1] for number in self.bands.bridged],
            "pixel_size": self.pixel_size,
            "model_pixel_size": self.expected.pixel_size,
        }


def match_input(
    key: str,
    raster: RasterReader,
    expected: RasterSignature,
    spectra: ReferenceSpectra | None,
    scale: float,
    run: Run,
) -> tuple[RasterReader, InputMatch]:
    """Return `raster` times `scale` with the bands and pixel size of `expected`; itself if it matches."""
    try:
        pixel_size = _check_pixel_size(raster, expected)
        bands, magnitude = _match_usable_bands(raster, expected, run)
    except BandMismatchError as error:
        raise build_mismatch_error(key, raster.name, str(error)) from None
    if any(expected.wavelengths) and not any(band.wavelength for band in raster.bands):
        run.warn(tr("'{layer}' has no wavelengths, so its bands cannot be checked.", layer=raster.name))
    match = InputMatch(key, raster.name, expected, bands, pixel_size, magnitude * scale)
    steps = match.list_steps()
    if steps:
        run.warn(
            tr(
                "{key} '{layer}' is adapted to the model. {steps}",
                key=key,
                layer=raster.name,
                steps=" ".join(steps),
            )
        )
    elif scale == 1:
        return raster, match
    wavelengths = [band.wavelength for band in raster.bands]
    source_wavelengths = wavelengths if any(wavelengths) else list(expected.wavelengths)
    correction = spectra and fit_band_correction(bands, expected, source_wavelengths, spectra)
    return AdaptedRaster(raster, expected, bands, correction, scale, expected.pixel_size / pixel_size), match


def build_mismatch_error(key: str, layer: str, reason: str) -> HyperVegError:
    return HyperVegError(
        tr("{key} '{layer}' does not match the model. {reason}", key=key, layer=layer, reason=reason)
    )


def _check_pixel_size(raster: RasterReader, expected: RasterSignature) -> float:
    pixel_size = compute_pixel_size(raster.grid)
    if math.isclose(pixel_size, expected.pixel_size, rel_tol=PIXEL_SIZE_TOLERANCE):
        return expected.pixel_size
    smaller, larger = sorted((pixel_size, expected.pixel_size))
    if larger > smaller * MAX_PIXEL_SIZE_RATIO * (1 + 1e-6):
        difference = describe_difference(tr("Pixel size"), f"{pixel_size:.4g}", f"{expected.pixel_size:.4g}")
        raise BandMismatchError(difference + " " + tr("Only sizes within a factor of 2 are resampled."))
    return pixel_size


def _match_usable_bands(raster: RasterReader, expected: RasterSignature, run: Run) -> tuple[BandMatch, float]:
    """Return the match and the magnitude of its bands. Only bands that a match needs are read."""
    unusable_numbers = {band.number for band in raster.bands if band.is_bad or band.is_alpha}
    while True:
        match = match_bands(raster.bands, unusable_numbers, expected)
        numbers = sorted({number for terms in match.weights.values() for number in terms})
        statistics = compute_band_statistics(raster, [raster.get_band(number) for number in numbers], run)
        if statistics.sparse_bands:
            unusable_numbers |= {band.number for band in statistics.sparse_bands}
            continue
        if incomplete_numbers := [band.number for band in statistics.incomplete_bands]:
            try:
                match_bands(raster.bands, unusable_numbers | set(incomplete_numbers), expected)
                unusable_numbers |= set(incomplete_numbers)
                continue
            except BandMismatchError:
                run.warn(
                    tr(
                        "Bands {numbers} of '{layer}' are nodata where other bands have data. The model "
                        "requires them, so those pixels are nodata in the map.",
                        numbers=format_number_ranges(incomplete_numbers),
                        layer=raster.name,
                    )
                )
        return match, statistics.magnitude
