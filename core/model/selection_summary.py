"""What cross-validation found about the candidates and the inputs, for the report."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from ..features.feature_groups import FeatureGroups
from .model_selection import Ensemble, EnsembleSelector


class CandidateScore(NamedTuple):
    method: str  # in English
    optional_groups: tuple[str, ...]  # the keys of those that it reads
    accuracy: float  # cross-validated before smoothing, weighted by area, at its better regularization
    weight: float  # in the ensemble; 0 if it is not a member

    @property
    def name(self) -> str:
        return " + ".join([self.method, *self.optional_groups])


class InputContribution(NamedTuple):
    """The cross-validated recall of each class by the best ensemble with and without an optional group."""

    key: str
    label: str
    is_used: bool
    recall_with: np.ndarray  # NaN for a class that no fold scores
    recall_without: np.ndarray

    @property
    def recall_gain(self) -> np.ndarray:
        return self.recall_with - self.recall_without


class SelectionSummary(NamedTuple):
    ensemble_accuracy: float  # on the same rows as the candidates' accuracies
    candidates: list[CandidateScore]  # by falling accuracy
    inputs: list[InputContribution]


def summarize_selection(
    selector: EnsembleSelector, groups: FeatureGroups, keys: frozenset[str]
) -> SelectionSummary:
    """Summarize the selection of the optional groups `keys`."""

    def weigh_correct_rows(ensemble: Ensemble) -> np.ndarray:
        return selector.weights * (selector.predict_held_out(ensemble).argmax(axis=1) == selector.labels)

    def compute_recall(keys: frozenset[str]) -> np.ndarray:
        class_count = selector.candidates[0].held_out_probabilities.shape[1]
        correct = np.bincount(
            selector.labels, weigh_correct_rows(selector.select_ensemble(keys)), class_count
        )
        with np.errstate(invalid="ignore"):
            return correct / np.bincount(selector.labels, selector.weights, class_count)

    ensemble = selector.select_ensemble(keys)
    variants: dict[tuple[str, tuple[str, ...]], list[int]] = {}
    for index, item in enumerate(selector.candidates):
        variants.setdefault((item.candidate.name, item.candidate.optional_groups), []).append(index)
    scores = [
        CandidateScore(
            *key,
            max(float(weigh_correct_rows({index: 1}).sum()) for index in indices),
            sum(ensemble.get(index, 0.0) for index in indices),
        )
        for key, indices in variants.items()
    ]
    inputs = [
        InputContribution(
            group.key,
            group.label,
            group.key in keys,
            compute_recall(keys | {group.key, group.supplements}),
            compute_recall(keys - {group.key}),
        )
        for group in groups.optional
    ]
    scores.sort(key=lambda score: -score.accuracy)
    return SelectionSummary(float(weigh_correct_rows(ensemble).sum()), scores, inputs)
