"""Matching of a raster's bands to those that a model reads."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from typing import NamedTuple

import numpy as np

from ..errors import HyperVegError
from ..features.signature import RasterSignature, describe_texture, get_fwhm
from ..i18n import tr
from ..raster.band_selection import format_number_ranges
from ..raster.bands import BandMetadata
from .spectral_resampling import compute_band_weights, estimate_fwhms

WAVELENGTH_TOLERANCE = 1.0  # nm
# Widths within these ratios count as equal: vendors round them, and band spacing only approximates them.
FWHM_TOLERANCE, ESTIMATED_FWHM_TOLERANCE = 1.25, 1.6
# A model band is in a gap if the nearest usable band is this many of its FWHM away.
GAP_DISTANCE = 0.6
MAX_GAP_DISTANCE = 40  # nm
# At most this fraction of the model's bands may be in a gap and over this far from a usable band.
MAX_DISTANT_FRACTION, MIN_DISTANT_DISTANCE = 0.08, 12  # nm


class BandMismatchError(HyperVegError):
    """The message names the difference; the caller adds the parameter and the layer."""


class BandMatch(NamedTuple):
    weights: dict[int, dict[int, float]]  # by the model's band number, then by the raster's
    resampled: list[int]  # the model's band numbers
    bridged: list[int]

    def build_matrix(self, band_numbers: Sequence[int]) -> tuple[list[int], np.ndarray]:
        """Return the raster's bands that the model's `band_numbers` read, and a matrix of weights."""
        source_numbers = sorted({source for number in band_numbers for source in self.weights[number]})
        matrix = np.zeros((len(band_numbers), len(source_numbers)))
        for row, number in zip(matrix, band_numbers):
            row[np.searchsorted(source_numbers, list(self.weights[number]))] = list(
                self.weights[number].values()
            )
        return source_numbers, matrix

    @property
    def has_moved_bands(self) -> bool:
        return any(list(terms) != [number] for number, terms in self.weights.items())


def match_bands(
    bands: Sequence[BandMetadata], unusable_numbers: Collection[int], expected: RasterSignature
) -> BandMatch:
    """Match by wavelength where both sides have one, else by position."""
    has_same_count = len(bands) == len(expected.wavelengths)
    wavelengths, fwhms = [band.wavelength for band in bands], [get_fwhm(band) for band in bands]
    if has_same_count and not any(wavelengths):
        wavelengths = list(expected.wavelengths)
    numbers = [number for number in expected.band_numbers if expected.wavelengths[number - 1]]
    numbers = numbers if any(wavelengths) else []
    positional_numbers = [number for number in expected.band_numbers if number not in numbers]
    if positional_numbers and not has_same_count:
        difference = describe_difference(tr("Number of bands"), len(bands), len(expected.wavelengths))
        raise BandMismatchError(difference + " " + tr("Bands without a wavelength cannot be matched."))
    for number in positional_numbers:
        textures = describe_texture(bands[number - 1]), expected.textures[number - 1]
        if all(textures) and textures[0] != textures[1]:
            raise BandMismatchError(describe_difference(tr("Texture in band {band}", band=number), *textures))
    if missing_numbers := [number for number in positional_numbers if number in unusable_numbers]:
        name = tr("Bands {numbers}", numbers=format_number_ranges(missing_numbers))
        raise BandMismatchError(describe_difference(name, tr("bad or nodata"), tr("used")))
    match = BandMatch({number: {number: 1.0} for number in positional_numbers}, [], [])
    if numbers:
        # A declared FWHM is comparable only with a declared one, and spacing only with spacing.
        is_declared = any(fwhms) and any(expected.fwhms)
        source = _tabulate_bands(wavelengths, fwhms if is_declared else None)
        source = source[~np.isin(source["number"], list(unusable_numbers))]
        target = _tabulate_bands(expected.wavelengths, expected.fwhms if is_declared else None)
        _match_wavelengths(
            source, target[np.isin(target["number"], numbers)], expected, has_same_count, match
        )
    return match


def describe_difference(name: str, actual: object, expected: object) -> str:
    return tr(
        "{property}: {actual} in the image, {expected} in the model.",
        property=name,
        actual=actual,
        expected=expected,
    )


def format_wavelength_ranges(numbers: Collection[int], expected: RasterSignature) -> str:
    """Format the model's bands `numbers` as ranges of bands that are adjacent in wavelength."""
    used = sorted((expected.wavelengths[number - 1] or 0, number) for number in expected.band_numbers)
    indices = np.flatnonzero([number in numbers for _, number in used])
    ranges = [
        "-".join(dict.fromkeys(f"{used[index][0]:.0f}" for index in part[[0, -1]]))
        for part in np.split(indices, np.flatnonzero(np.diff(indices) > 1) + 1)
    ]
    return ", ".join(ranges[:8]) + ", …" * (len(ranges) > 8) + " nm"


def _tabulate_bands(wavelengths: Sequence[float | None], fwhms: Sequence[float | None] | None) -> np.ndarray:
    """Return records of the bands that have a wavelength, in its ascending order."""
    centers, numbers = np.array(sorted((value, n) for n, value in enumerate(wavelengths, 1) if value)).T
    declared = [fwhms[int(number) - 1] if fwhms else None for number in numbers]
    columns = numbers.astype(int), centers, estimate_fwhms(centers, declared), np.array(declared, bool)
    return np.rec.fromarrays(columns, names="number,wavelength,fwhm,is_declared")


def _match_wavelengths(
    source: np.ndarray, target: np.ndarray, expected: RasterSignature, has_same_count: bool, match: BandMatch
) -> None:
    offsets = np.abs(target["wavelength"][:, None] - source["wavelength"])
    distances = offsets.min(axis=1, initial=np.inf)
    gap_mask = distances > np.maximum(GAP_DISTANCE * target["fwhm"], WAVELENGTH_TOLERANCE)
    missing_mask = gap_mask & (distances > MAX_GAP_DISTANCE)
    if missing_mask.any() or (gap_mask & (distances > MIN_DISTANT_DISTANCE)).mean() > MAX_DISTANT_FRACTION:
        ranges = format_wavelength_ranges(target["number"][gap_mask].tolist(), expected)
        raise BandMismatchError(
            tr("It has no usable bands at {ranges}, which the model reads.", ranges=ranges)
        )
    # Overlapping detectors repeat a wavelength, so the band in the same position has precedence.
    has_same_number = has_same_count & (target["number"][:, None] == source["number"])
    ranks = np.where(has_same_number & (offsets <= WAVELENGTH_TOLERANCE), -1, offsets)
    nearest_indices = ranks.argmin(axis=1)
    nearest = source[nearest_indices]
    tolerances = np.where(target["is_declared"], FWHM_TOLERANCE, ESTIMATED_FWHM_TOLERANCE)
    source_fwhms = np.where(target["fwhm"] > tolerances * nearest["fwhm"], nearest["fwhm"], target["fwhm"])
    is_mutual = ranks.argmin(axis=0)[nearest_indices] == np.arange(len(target))
    copy_mask = is_mutual & (distances <= WAVELENGTH_TOLERANCE) & (source_fwhms == target["fwhm"])
    # Between two sensors a few centers coincide by chance, and those are not the same band.
    copy_mask &= copy_mask.mean() >= 0.5
    for index, (number, wavelength, fwhm, _) in enumerate(target.tolist()):
        if copy_mask[index]:
            match.weights[number] = {int(nearest["number"][index]): 1.0}
            continue
        weights = compute_band_weights(wavelength, fwhm, source["wavelength"], source_fwhms[index])
        match.weights[number] = dict(zip(source["number"][weights > 0].tolist(), weights[weights > 0]))
        is_bridged = gap_mask[index] or (copy_mask.any() and not is_mutual[index])
        (match.bridged if is_bridged else match.resampled).append(number)
