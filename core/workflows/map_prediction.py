"""The values of a map's rasters at some pixels: the model's prediction, with unknown cover left out."""

from __future__ import annotations

from collections.abc import Collection

import numpy as np

from ..model.predictor import NO_CLASS, Predictor, argmax_classes
from ..raster.grid import PixelIndices
from ..transfer.dissimilarity import DissimilaritySource


def predict_map_values(
    predictor: Predictor, pixels: PixelIndices, kinds: Collection[str] = ()
) -> tuple[np.ndarray, dict[str, np.ndarray]]:
    """Return class indices, and at least the `kinds` among probability, confidence and dissimilarity.

    NO_CLASS marks nodata, and the index after the last class marks Unclassified, whose confidence is 0.
    """
    model, stack = predictor.model, predictor.stack
    if not (model.training_spectra and (model.unclassified or "dissimilarity" in kinds)):
        return _predict_classes(predictor, pixels, kinds)
    source = DissimilaritySource(stack.cube, model.training_spectra)
    with stack.cube.observe_reads(source.record):
        class_indices, arrays = _predict_classes(predictor, pixels, kinds)
    valid_mask = class_indices != NO_CLASS
    dissimilarity = np.full(len(valid_mask), np.nan, np.float32)
    if "dissimilarity" not in kinds:
        valid_mask &= source.find_candidates(stack.grid, pixels)
    if valid_mask.any():
        dissimilarity[valid_mask] = source.resample(stack.grid, pixels.select(valid_mask))
    if model.unclassified:
        class_indices[dissimilarity > 1] = len(model.classes)
        if "confidence" in arrays:
            arrays["confidence"][dissimilarity > 1] = 0
    return class_indices, {**arrays, "dissimilarity": dissimilarity}


def _predict_classes(
    predictor: Predictor, pixels: PixelIndices, kinds: Collection[str]
) -> tuple[np.ndarray, dict[str, np.ndarray]]:
    if "probability" not in kinds and "confidence" not in kinds:
        return predictor.predict(pixels), {}
    probabilities = predictor.predict_proba(pixels)
    arrays = {"probability": probabilities.T, "confidence": probabilities.max(axis=1)}
    return argmax_classes(probabilities), arrays
