"""Selecting the inputs, and an ensemble of candidates, by their held-out probabilities."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from ..features.feature_groups import GLCM_GROUP
from ..samples.pixel_sampling import SampleTable
from .candidate_evaluation import FittedCandidate
from .training_split import TrainingSplit

# With few polygons the best candidate is often best by chance, so an ensemble starts as the mean of several.
INITIAL_MEMBER_COUNT = 3
SHORTLIST_LENGTH = 8
GREEDY_STEP_COUNT = 5
# An optional group must lower the loss by this many standard errors.
MIN_GAIN = 1.0
# GLCM textures make mapping several times slower, and seldom add to the filter bank.
MIN_GLCM_GAIN = 2.5

# The weight of each member, by its index into `EnsembleSelector.candidates`. The weights sum to 1.
Ensemble = dict[int, float]


class EnsembleSelector:
    """Selects for one split, from its inner folds alone. The loss is the Brier score, weighted by area."""

    def __init__(
        self, candidates: Sequence[FittedCandidate], table: SampleTable, split: TrainingSplit
    ) -> None:
        self.candidates, rows = candidates, split.scored_rows
        self.labels, self.weights = table.labels[rows], table.weights[rows] / table.weights[rows].sum()
        self._groups = table.groups[rows]
        self._targets = np.eye(table.labels.max() + 1, dtype=np.float32)[self.labels]
        self._losses = [self._compute_losses({index: 1}) @ self.weights for index in range(len(candidates))]

    def select_groups(self, keys: Sequence[str]) -> frozenset[str]:
        """Remove, in the order of `keys`, each optional group that brings no significant gain."""
        selected = frozenset(keys)
        for key in keys:
            with_group, without_group = self.select_ensemble(selected), self.select_ensemble(selected - {key})
            gains = self._compute_losses(without_group) - self._compute_losses(with_group)
            min_gain = MIN_GLCM_GAIN if key == GLCM_GROUP else MIN_GAIN
            if not is_significant_gain(gains, self.weights, self._groups, min_gain):
                selected -= {key}
        members = (self.candidates[index].candidate for index in self.select_ensemble(selected))
        return selected & frozenset().union(*(member.optional_groups for member in members))

    def select_ensemble(self, optional_groups: frozenset[str]) -> Ensemble:
        """Add members greedily, with replacement (Caruana et al. 2004), that read only `optional_groups`."""
        indices = [
            index
            for index, item in enumerate(self.candidates)
            if optional_groups.issuperset(item.candidate.optional_groups)
        ]
        if not len(self.labels):
            return _count_members(indices)
        shortlist = sorted(indices, key=self._losses.__getitem__)[:SHORTLIST_LENGTH]
        members = shortlist[:INITIAL_MEMBER_COUNT]
        errors = {index: self.candidates[index].held_out_probabilities - self._targets for index in shortlist}
        total = sum(errors[index] for index in members)
        for _ in range(GREEDY_STEP_COUNT):
            losses = [_sum_squares(total + errors[index]) @ self.weights for index in shortlist]
            members.append(shortlist[np.argmin(losses)])
            total = total + errors[members[-1]]
        return _count_members(members)

    def predict_held_out(self, ensemble: Ensemble) -> np.ndarray:
        """Return the probabilities of the split's scored rows, of shape (row_count, class_count)."""
        parts = [weight * self.candidates[index].held_out_probabilities for index, weight in ensemble.items()]
        return np.sum(parts, axis=0)

    def _compute_losses(self, ensemble: Ensemble) -> np.ndarray:
        return _sum_squares(self.predict_held_out(ensemble) - self._targets)


def is_significant_gain(
    gains: np.ndarray, weights: np.ndarray, groups: np.ndarray, min_gain: float = MIN_GAIN
) -> bool:
    """Test whether the weighted mean of paired `gains` exceeds `min_gain` standard errors over `groups`."""
    weights = weights / weights.sum()
    mean_gain = gains @ weights
    residuals = np.bincount(np.unique(groups, return_inverse=True)[1], (gains - mean_gain) * weights)
    variance = (residuals**2).sum() * len(residuals) / max(len(residuals) - 1, 1)
    return bool(mean_gain > min_gain * np.sqrt(variance))


def _count_members(members: list[int]) -> Ensemble:
    return {index: members.count(index) / len(members) for index in members}


def _sum_squares(errors: np.ndarray) -> np.ndarray:
    return np.einsum("ij,ij->i", errors, errors)
