"""Predictions for samples by models that were not trained on them."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from ..runtime.run import Run
from ..samples.fold import Fold
from ..samples.pixel_sampling import SampleTable
from .pipeline import PipelineConfig

BATCH_SIZE = 4096


def cross_val_predict(
    config: PipelineConfig, samples: SampleTable, folds: Sequence[Fold], *, run: Run
) -> np.ndarray:
    """Return float32 probabilities of shape (test_count, class_count), fold after fold.

    A class that does not train a fold has probability 0 there.
    """
    class_count = samples.labels.max() + 1
    probabilities = [np.empty((0, class_count), np.float32)]
    for fold, stage in zip(folds, run.split_into_stages(len(folds))):
        classes, y = np.unique(samples.labels[fold.train], return_inverse=True)
        pipeline = config.fit(samples.X[fold.train], y, run=stage)
        X = samples.X[fold.test][:, config.feature_indices]
        batches = stage.map(pipeline.predict_proba, np.array_split(X, len(X) // BATCH_SIZE + 1), report=False)
        probabilities.append(np.zeros((len(X), class_count), np.float32))
        probabilities[-1][:, classes] = np.concatenate(list(batches))
    return np.concatenate(probabilities)
