"""The choice of regressors and of the counted map's weight, from held-out predictions."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from .model import blend_fractions
from .training import Configuration

# An option replaces the default only if it lowers the error by this fraction.
MIN_RELATIVE_GAIN = 0.03
CLASSIFIER_WEIGHTS = (0.7, 0.4, 1.0, 0.0)  # the default first


class Selection(NamedTuple):
    indices: list[int]  # of configurations: one with other inputs if any gains, then one on the cube alone
    classifier_weight: float


DEFAULT_SELECTION = Selection([0], CLASSIFIER_WEIGHTS[0])


@dataclass(frozen=True)
class HeldOutCover:
    """Predictions for the test rows of all folds. Fractions are (..., row_count, class_count)."""

    configurations: Sequence[Configuration]
    predictions: np.ndarray  # of each configuration; NaN where one of its inputs has a gap
    counted: np.ndarray | None  # from the finer image's map; NaN outside it
    reference: np.ndarray
    weights: np.ndarray
    fold_indices: np.ndarray

    def predict(self, selection: Selection) -> np.ndarray:
        """Return what a model with `selection` predicts."""
        first, last = self.predictions[selection.indices[0]], self.predictions[selection.indices[-1]]
        regressed = np.where(np.isnan(first), last, first)
        if self.counted is None or not selection.classifier_weight:
            return regressed
        return blend_fractions(regressed, self.counted, selection.classifier_weight)

    def compute_error(self, selection: Selection, row_mask: np.ndarray | slice = slice(None)) -> float:
        errors = np.abs(self.predict(selection) - self.reference).mean(axis=1)
        return float(np.average(errors[row_mask], weights=self.weights[row_mask]))

    def select(self, row_mask: np.ndarray | slice = slice(None)) -> Selection:
        """Choose on the rows of `row_mask`: the cube's regressor, then other inputs, then the weight."""

        def select_best(options: list[Selection]) -> Selection:
            errors = np.array([self.compute_error(option, row_mask) for option in options])
            return options[errors.argmin() if errors.min() < (1 - MIN_RELATIVE_GAIN) * errors[0] else 0]

        if not len(self.weights[row_mask]):
            return DEFAULT_SELECTION
        is_optional = np.array([bool(item.candidate.optional_groups) for item in self.configurations])
        # A regressor is judged together with the counted map, whose errors it has to complement.
        weight = 0 if self.counted is None else CLASSIFIER_WEIGHTS[0]
        best = select_best([Selection([index], weight) for index in np.flatnonzero(~is_optional).tolist()])
        options = [
            Selection([index, *best.indices], weight) for index in np.flatnonzero(is_optional).tolist()
        ]
        best = select_best([best, *options])
        if self.counted is None:
            return best
        return select_best([best._replace(classifier_weight=weight) for weight in CLASSIFIER_WEIGHTS])

    def predict_nested(self) -> np.ndarray:
        """Return predictions for which each fold's options were chosen on the other folds' rows."""
        fractions = np.empty_like(self.reference)
        for fold_index in np.unique(self.fold_indices):
            fold_mask = self.fold_indices == fold_index
            fractions[fold_mask] = self.predict(self.select(~fold_mask))[fold_mask]
        return fractions
