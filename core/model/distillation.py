"""Training one small network to reproduce an ensemble, so that mapping does not pay for each member."""

from __future__ import annotations

import numpy as np

from ..estimators.network import NeuralNetwork
from ..features.feature_groups import FeatureGroups
from ..runtime.random_streams import RandomStream, create_rng
from ..runtime.run import Run
from ..samples.pixel_sampling import SampleTable
from .model_selection import EnsembleSelector
from .pipeline import EstimatorPipeline

MIN_UNLABELED_ROW_COUNT, UNLABELED_ROWS_PER_ROW = 6000, 2
MIN_HIDDEN_COUNT, MAX_HIDDEN_COUNT, HIDDEN_UNITS_PER_CLASS = 64, 192, 4
MIN_STEP_COUNT, MAX_STEP_COUNT, ROWS_PER_STEP = 200, 700, 3
# The draw caps each class. This power of the pixels that a row stands for restores part of the class priors;
# all of them would suit the labeled areas, whose proportions need not be the scene's.
PRIOR_POWER = 0.5
# Sharper targets fix the class boundaries better. Temperature scaling corrects the confidence afterwards.
TARGET_POWER = 2
# The fraction of unlabeled rows in which an extra image is blanked, so that the network can map its gaps.
GAP_FRACTION = 0.2


def list_feature_indices(groups: FeatureGroups, keys: frozenset[str]) -> np.ndarray:
    """Return the ascending indices of the cube's features and those of the optional groups in `keys`."""
    optional = [group.indices for group in groups.optional if group.key in keys]
    return np.sort(np.concatenate([*groups.cube.values(), *optional]))


def distill_ensemble(
    selector: EnsembleSelector,
    groups: FeatureGroups,
    keys: frozenset[str],
    table: SampleTable,
    train: np.ndarray,
    X_scene: np.ndarray,
    seed: int,
    run: Run,
) -> EstimatorPipeline:
    """Fit to the labels of the rows `train`, and to the ensemble's probabilities for rows of `X_scene`."""
    rng = create_rng(seed, RandomStream.DISTILLATION)
    X_unlabeled = X_scene[
        rng.permutation(len(X_scene))[: max(MIN_UNLABELED_ROW_COUNT, UNLABELED_ROWS_PER_ROW * len(train))]
    ]
    gap_groups = [group for group in groups.optional if group.allows_gaps and group.key in keys]
    gap_mask = np.zeros((len(X_unlabeled), len(gap_groups)), bool)
    for index, group in enumerate(gap_groups):
        X_unlabeled[index :: round(len(gap_groups) / GAP_FRACTION), group.indices] = np.nan
        gap_mask[:, index] = np.isnan(X_unlabeled[:, group.indices[0]])

    class_count, labels = table.labels.max() + 1, table.labels[train]
    targets = np.zeros((len(X_unlabeled), class_count), np.float32)
    # A row with gaps is labeled by the best ensemble that does without those inputs.
    for pattern in sorted(set(map(tuple, gap_mask.tolist()))):
        rows = (gap_mask == np.array(pattern, bool)).all(axis=1)
        missing_keys = {
            group.key for group, is_missing in zip(gap_groups, pattern, strict=True) if is_missing
        }
        for index, weight in selector.select_ensemble(keys - missing_keys).items():
            run.raise_if_cancelled()
            targets[rows] += weight * selector.candidates[index].predict_proba(X_unlabeled[rows])
    counts = np.bincount(labels, minlength=class_count)
    priors = np.bincount(labels, table.weights[train], class_count) / np.maximum(counts, 1)
    targets = (targets * priors**PRIOR_POWER) ** TARGET_POWER
    targets /= targets.sum(axis=1, keepdims=True)

    feature_indices = list_feature_indices(groups, keys)
    hidden_count = int(np.clip(HIDDEN_UNITS_PER_CLASS * class_count, MIN_HIDDEN_COUNT, MAX_HIDDEN_COUNT))
    step_count = int(np.clip(len(train) // ROWS_PER_STEP, MIN_STEP_COUNT, MAX_STEP_COUNT))
    X = np.vstack([table.X[np.ix_(train, feature_indices)], X_unlabeled[:, feature_indices]])
    y = np.vstack([np.eye(class_count)[labels], targets])
    return EstimatorPipeline(
        feature_indices, (), NeuralNetwork(hidden_count, step_count, seed).fit(X, y, run=run)
    )
