"""Fitting a candidate to the training rows of every outer and inner fold."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import compress
from typing import NamedTuple

import numpy as np
from scipy.special import softmax

from ..estimators.linear import ClassMoments, LinearClassifier, solve_lda, solve_ridge
from ..estimators.nystroem import NystroemMap
from ..estimators.scaling import compute_mean_and_std, invert_scale
from ..estimators.temperature import fit_inverse_temperature
from ..runtime.random_streams import RandomStream, create_rng
from ..runtime.run import Run
from ..samples.pixel_sampling import SampleTable
from .candidates import Candidate
from .training_split import TrainingSplit

ROWS_PER_LANDMARK, MIN_LANDMARK_COUNT, MAX_LANDMARK_COUNT = 5, 128, 500
# Beyond this many rows the ridge penalty grows with them, as the rounding error of their products does.
PENALTY_ROW_COUNT = 4000
MAX_STANDARD_SCORE = 10
LDA_TEMPERATURE_BOUNDS, RIDGE_TEMPERATURE_BOUNDS = (0.02, 2.0), (1.5, 30.0)


class FittedCandidate(NamedTuple):
    """A candidate with one regularization, fitted to one split and calibrated on its folds."""

    candidate: Candidate
    transform: Callable[[np.ndarray], np.ndarray]
    classifier: LinearClassifier  # its scores are calibrated logits
    held_out_probabilities: np.ndarray  # (scored rows of the split, class_count)

    def predict_proba(self, X: np.ndarray) -> np.ndarray:
        """Convert rows with every feature of the stack to (row_count, class_count)."""
        return softmax(self.classifier.decision_function(self.transform(X)), axis=1)


@dataclass(frozen=True)
class BlockScaler:
    """Selects a candidate's features and scales them to a total variance of 1. A gap becomes the mean."""

    indices: np.ndarray
    mean: np.ndarray
    scale: np.ndarray
    limit: np.ndarray

    @classmethod
    def fit(cls, candidate: Candidate, X: np.ndarray) -> BlockScaler:
        indices = np.concatenate([block.indices for block in candidate.blocks])
        total_weight = sum(block.weight for block in candidate.blocks)
        mean, std = compute_mean_and_std(X[:, indices])
        stops, scales = np.cumsum([len(block.indices) for block in candidate.blocks]), []
        for block, block_std in zip(candidate.blocks, np.split(std, stops[:-1]), strict=True):
            scale = invert_scale(block_std**block.scale_power)
            variance = float(np.sum((block_std * scale) ** 2))
            scales.append(scale * (block.weight / total_weight / (variance or 1)) ** 0.5)
        return cls(indices, mean, np.concatenate(scales), MAX_STANDARD_SCORE * std)

    def transform(self, X: np.ndarray) -> np.ndarray:
        return np.nan_to_num(np.clip(X[:, self.indices] - self.mean, -self.limit, self.limit)) * self.scale


def fit_candidate(
    candidate: Candidate, table: SampleTable, splits: Sequence[TrainingSplit], seed: int, run: Run
) -> list[list[FittedCandidate]]:
    """Return the candidate for each of `splits`, then for each regularization.

    The scaling and the landmarks use no labels, so all folds share them.
    """
    scaler = BlockScaler.fit(candidate, table.X)
    features, class_count = scaler.transform(table.X), table.labels.max() + 1
    transform: Callable[[np.ndarray], np.ndarray] = scaler.transform
    solve, penalties, bounds = solve_lda, candidate.regularizations, LDA_TEMPERATURE_BOUNDS
    whitener = np.eye(features.shape[1])
    if candidate.gamma is not None:
        count = np.clip(len(features) // ROWS_PER_LANDMARK, MIN_LANDMARK_COUNT, MAX_LANDMARK_COUNT)
        landmarks = features[create_rng(seed, RandomStream.LANDMARKS).permutation(len(features))[:count]]
        kernel_map = NystroemMap(landmarks, candidate.gamma, candidate.distance_power)
        features, whitener = kernel_map.transform(features), kernel_map.whitener
        transform = partial(_compute_kernel, scaler, kernel_map)
        solve, bounds = solve_ridge, RIDGE_TEMPERATURE_BOUNDS  # type: ignore[assignment]
        penalties = tuple(penalty * max(1, len(features) / PENALTY_ROW_COUNT) for penalty in penalties)
    mean = features.mean(axis=0)
    features -= mean

    def solve_blocks(blocks: list[ClassMoments]) -> list[LinearClassifier]:
        run.raise_if_cancelled()
        moments = ClassMoments.merge(blocks)
        return [_exclude_absent_classes(solve(moments, penalty), moments) for penalty in penalties]

    def fit_split(split: TrainingSplit) -> Iterator[FittedCandidate]:
        block_rows, fold_masks = zip(*split.list_blocks(), strict=True)
        blocks = [
            ClassMoments.from_samples(features[rows], table.labels[rows], class_count) for rows in block_rows
        ]
        inner = [solve_blocks(list(compress(blocks, mask))) for mask in np.transpose(fold_masks)]
        labels, weights = table.labels[split.scored_rows], table.weights[split.scored_rows]
        for index, (coefficients, intercepts) in enumerate(solve_blocks(blocks)):
            parts = [
                classifiers[index].decision_function(features[fold.test])
                for classifiers, fold in zip(inner, split.folds, strict=True)
            ]
            scores = np.concatenate([np.empty((0, class_count), np.float32), *parts])
            factor = fit_inverse_temperature(scores, labels, weights, bounds)
            classifier = LinearClassifier(
                whitener @ coefficients * factor, (intercepts - mean @ coefficients) * factor
            )
            yield FittedCandidate(candidate, transform, classifier, softmax(factor * scores, axis=1))

    return [list(fit_split(split)) for split in splits]


def _compute_kernel(scaler: BlockScaler, kernel_map: NystroemMap, X: np.ndarray) -> np.ndarray:
    return kernel_map.compute_kernel(scaler.transform(X))


def _exclude_absent_classes(classifier: LinearClassifier, moments: ClassMoments) -> LinearClassifier:
    return classifier._replace(intercepts=np.where(moments.counts > 0, classifier.intercepts, -1e6))
