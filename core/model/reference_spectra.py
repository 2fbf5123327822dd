"""The spectra of its training scene that a model holds, for the correction of interpolated bands."""

from __future__ import annotations

import numpy as np

from ..estimators.svm import SvmClassifier
from ..features.band_source import BandSpec
from ..features.mnf_source import MnfSpec
from ..transfer.band_regression import ReferenceSpectra
from .model import Model


def find_reference_spectra(model: Model) -> ReferenceSpectra | None:
    """Return the training spectra; for format 1, an SVM's support vectors, else the scene's mean spectrum."""
    if spectra := model.training_spectra:
        return ReferenceSpectra(spectra.band_numbers, spectra.samples)
    bands = model.features.specs[0]
    count = bands.feature_count
    for pipeline in model.pipelines:
        svm, reads_bands = pipeline.estimator, np.array_equal(pipeline.feature_indices[:count], range(count))
        reads_bands &= isinstance(bands, BandSpec) and not pipeline.transformers
        if reads_bands and isinstance(svm, SvmClassifier) and svm.scale_.all():
            samples = svm.support_vectors_ / svm.scale_ + svm.mean_
            return ReferenceSpectra(bands.band_numbers, samples[:, :count])
    for spec in model.features.specs:
        if isinstance(spec, MnfSpec):
            return ReferenceSpectra(spec.band_numbers, spec.mnf.mean[None])
    return None
