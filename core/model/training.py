"""Training the model of `mapvegetation`, and the same model without each fold."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from ..features.feature_groups import FeatureGroups
from ..features.specs import FeatureSet
from ..features.stack import FeatureStack
from ..i18n import tr
from ..raster.legend import MapClass
from ..runtime.run import Run
from ..samples.fold import Fold
from ..samples.pixel_sampling import SampleTable
from .candidate_evaluation import fit_candidate
from .candidates import build_candidates
from .diffusion_smoothing import DiffusionSmoothing, format_smoothing_name
from .distillation import distill_ensemble, list_feature_indices
from .model import Model
from .model_selection import EnsembleSelector
from .neighborhoods import Neighborhoods
from .pipeline import EstimatorPipeline
from .selection_summary import SelectionSummary, summarize_selection
from .smoothing_selection import fit_calibrator, select_level
from .training_split import TrainingSplit

# Each thread that fits a candidate or a network holds up to 100 MB.
MAX_THREAD_COUNT = 3


@dataclass(frozen=True)
class TrainingResult:
    model: Model  # trained on all rows
    fold_models: list[Model]  # each is fitted to, and its ensemble selected on, its fold's training rows
    held_out_rows: np.ndarray  # the folds' test rows, fold after fold
    held_out_probabilities: np.ndarray  # (held-out rows, class_count), from the fold models
    selection: SelectionSummary


def train_model(
    features: FeatureSet,
    groups: FeatureGroups,
    stack: FeatureStack,
    classes: list[MapClass],
    table: SampleTable,
    folds: Sequence[Fold],
    inner_folds: Sequence[Sequence[Fold]],
    seed: int,
    run: Run,
) -> TrainingResult:
    """Select, distill, smooth and calibrate, for all rows and for each of at least one fold.

    A fold model's inputs and ensemble are selected on its `inner_folds`, which lie within its training rows.
    Its smoothing level and temperature come from the held-out predictions of the other folds.
    """
    run = run.create_stage(0, 1)
    run.threads = min(run.threads, MAX_THREAD_COUNT)
    splits = [
        TrainingSplit.from_folds(fold.train, inner) for fold, inner in zip(folds, inner_folds, strict=True)
    ]
    splits.append(TrainingSplit.from_folds(np.arange(len(table.labels)), folds))
    candidates = build_candidates(groups)
    stage = run.create_stage(0, 0.45, tr("Cross-validating {count} candidate models", count=len(candidates)))
    fitted = list(
        stage.map(lambda candidate: fit_candidate(candidate, table, splits, seed, stage), candidates)
    )
    selectors = [
        EnsembleSelector([item for by_split in fitted for item in by_split[index]], table, split)
        for index, split in enumerate(splits)
    ]
    all_keys = [group.key for group in groups.optional]
    keys = list(run.map(lambda selector: selector.select_groups(all_keys), selectors, report=False))

    stage = run.create_stage(0.45, 0.65, tr("Sampling the surroundings of the samples"))
    feature_indices = list_feature_indices(groups, frozenset().union(*keys))
    neighborhoods = Neighborhoods(stack, table.pixels, feature_indices, seed, stage)
    tests = [*(fold.test for fold in folds), np.empty(0, np.int64)]

    def train_split(index: int) -> tuple[EstimatorPipeline, DiffusionSmoothing, np.ndarray, np.ndarray]:
        train = splits[index].train
        pipeline = distill_ensemble(
            selectors[index], groups, keys[index], table, train, neighborhoods.X, seed, run
        )
        guides = [
            group.guide_indices
            for group in groups.optional
            if group.key in keys[index] and group.guide_indices
        ]
        smoothing = neighborhoods.fit_smoothing([groups.guide_indices.tolist(), *guides])
        levels = neighborhoods.predict_levels(pipeline, smoothing, table.X, np.arange(len(table.labels)))
        train = train[neighborhoods.node_indices[train] >= 0]
        weights = table.weights[train] / table.weights[train].sum()
        accuracies = (levels[:, train].argmax(axis=2) == table.labels[train]) @ weights
        return pipeline, smoothing, levels[:, tests[index]], accuracies

    stage = run.create_stage(0.65, 1, tr("Training the network"))
    pipelines, smoothings, levels_by_split, training_accuracies = zip(
        *stage.map(train_split, range(len(tests))), strict=True
    )
    rows, levels = np.concatenate(tests), np.concatenate(levels_by_split, axis=1)
    split_indices = np.repeat(np.arange(len(tests)), [len(test) for test in tests])
    models, probabilities = [], np.empty_like(levels[0])
    for index, (pipeline, smoothing) in enumerate(zip(pipelines, smoothings, strict=True)):
        own_mask = split_indices == index
        mask = ~own_mask & (neighborhoods.node_indices[rows] >= 0)
        labels, weights, row_groups = (
            column[rows[mask]] for column in (table.labels, table.weights, table.groups)
        )
        level = select_level(levels[:, mask], labels, weights, row_groups, training_accuracies[index])
        calibrator = fit_calibrator(levels[level, mask], labels, weights, row_groups, run)
        probabilities[own_mask] = calibrator.predict_proba(levels[level, own_mask])
        diffusion = replace(smoothing, level=level) if level else None
        models.append(
            Model(
                f"Neural network ({format_smoothing_name(level)})",
                classes,
                features,
                [pipeline],
                diffusion=diffusion,
                calibrator=calibrator,
            )
        )
    return TrainingResult(
        models[-1], models[:-1], rows, probabilities, summarize_selection(selectors[-1], groups, keys[-1])
    )
