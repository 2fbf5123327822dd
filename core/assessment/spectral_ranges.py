"""Class spectra, and how well each range of wavelengths identifies each class by itself."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ..estimators.linear import ClassMoments, solve_lda
from ..raster.bands import BandMetadata
from ..samples.fold import Fold
from ..samples.pixel_sampling import SampleTable
from .metrics import compute_metrics

# The wavelength (nm) at which each range ends.
RANGE_LIMITS = {
    "blue": 500,
    "green peak": 600,
    "red": 690,
    "red edge": 760,
    "near infrared": 920,
    "canopy water": 1350,
    "leaf water": 1900,
    "dry matter": 2600,
    "thermal": np.inf,
}
UNNAMED_RANGE_COUNT = 8
# A range is averaged down to this many values, so that a wide one does not win by its band count.
MAX_VALUES_PER_RANGE = 6
SHRINKAGE = 0.001


class SpectralRange(NamedTuple):
    name: str  # a key of RANGE_LIMITS; "" for bands without wavelengths
    bands: list[BandMetadata]
    f1: np.ndarray  # (class_count,), cross-validated; NaN for a class that no fold scores


class ClassSpectra(NamedTuple):
    bands: list[BandMetadata]
    means: np.ndarray  # (class_count, band_count)
    standard_deviations: np.ndarray
    ranges: list[SpectralRange]
    chance_f1: np.ndarray  # (class_count,): the F1 of giving every pixel that class


def summarize_spectra(
    spectra: np.ndarray, bands: Sequence[BandMetadata], table: SampleTable, folds: Sequence[Fold]
) -> ClassSpectra:
    """Summarize `spectra` (table rows, band_count). Every class has a row, and `folds` no row of NaN."""
    by_class = [spectra[table.labels == label] for label in range(table.labels.max() + 1)]
    ranges = [
        SpectralRange(
            name, [bands[index] for index in indices], _score_range(spectra[:, indices], table, folds)
        )
        for name, indices in _split_bands(bands)
    ]
    means = np.array([np.nanmean(values, axis=0, dtype=float) for values in by_class])
    stds = np.array([np.nanstd(values, axis=0) for values in by_class])
    counts = np.bincount(table.labels)
    return ClassSpectra(list(bands), means, stds, ranges, 2 * counts / (counts + counts.sum()))


def _split_bands(bands: Sequence[BandMetadata]) -> list[tuple[str, np.ndarray]]:
    """Return the name and the band indices of each range that has bands."""
    if not all(band.wavelength for band in bands):
        parts = np.array_split(np.arange(len(bands)), min(len(bands), UNNAMED_RANGE_COUNT))
        return [("", indices) for indices in parts]
    wavelengths = np.array([band.wavelength for band in bands])
    order = np.argsort(wavelengths, kind="stable")
    parts = np.split(order, np.searchsorted(wavelengths[order], list(RANGE_LIMITS.values())))
    return [(name, indices) for name, indices in zip(RANGE_LIMITS, parts) if len(indices)]


def _score_range(spectra: np.ndarray, table: SampleTable, folds: Sequence[Fold]) -> np.ndarray:
    """Return each class's F1 under linear discriminant analysis, with the sampled pixels counted equally."""
    parts = np.array_split(spectra, min(spectra.shape[1], MAX_VALUES_PER_RANGE), axis=1)
    X = np.column_stack([part.mean(axis=1, dtype=float) for part in parts])
    std = np.nanstd(X, axis=0)
    X = (X - np.nanmean(X, axis=0)) / np.where(std > 0, std, 1)
    class_count = table.labels.max() + 1
    matrix = np.zeros((class_count, class_count))
    for fold in folds:
        moments = ClassMoments.from_samples(X[fold.train], table.labels[fold.train], class_count)
        predictions = solve_lda(moments, SHRINKAGE).decision_function(X[fold.test]).argmax(axis=1)
        np.add.at(matrix, (predictions, table.labels[fold.test]), 1)
    return np.where(matrix.any(axis=0), compute_metrics(matrix)["f1"], np.nan)
