"""What a model records of its training spectra. It holds no position and no label."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from ..errors import ModelFormatError
from ..estimators.validation import get_array, get_integer_array
from ..features.signature import RasterSignature
from ..i18n import tr
from .applicability import Applicability, fit_applicability

SAMPLE_COUNT = 600
MAX_FITTED_PER_CLASS = 300


@dataclass(frozen=True)
class TrainingSpectra:
    band_numbers: tuple[int, ...]  # of the cube
    samples: np.ndarray  # (sample_count, band_count), about as many of each class
    applicability: Applicability

    def to_dict(self) -> dict[str, Any]:
        return {"band_numbers": self.band_numbers, "samples": self.samples, **vars(self.applicability)}

    @classmethod
    def from_dict(cls, item: Mapping[str, Any], cube: RasterSignature) -> Self:
        """Restore and validate the result of `to_dict`."""
        numbers = get_integer_array(item, "band_numbers", (None,), 1, len(cube.wavelengths)).tolist()
        if not set(numbers) <= set(cube.band_numbers):
            raise ModelFormatError(tr("training_spectra has a band that INPUT does not use."))
        samples = get_array(item, "samples", (None, len(numbers)))[:SAMPLE_COUNT]
        return cls(tuple(numbers), samples, Applicability.from_arrays(item, len(numbers)))


def fit_training_spectra(
    band_numbers: tuple[int, ...],
    spectra: np.ndarray,
    labels: np.ndarray,
    groups: np.ndarray,
    rng: np.random.RandomState,
) -> TrainingSpectra:
    """Summarize `spectra` of shape (sample_count, band_count), given each sample's class and group index."""
    class_rows = [rng.permutation(np.flatnonzero(labels == label)) for label in np.unique(labels)]
    rows = np.concatenate([rows[:MAX_FITTED_PER_CLASS] for rows in class_rows])
    ranks = np.concatenate([np.arange(len(rows[:MAX_FITTED_PER_CLASS])) for rows in class_rows])
    sample_rows = rng.permutation(rows[np.argsort(ranks, kind="stable")[:SAMPLE_COUNT]])
    applicability = fit_applicability(spectra[rows], labels[rows], groups[rows], rng)
    return TrainingSpectra(band_numbers, spectra[sample_rows], applicability)
