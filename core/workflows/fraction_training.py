"""Selecting, fitting and assessing the model of `map_fractions`."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from ..features.feature_groups import group_features
from ..fractions.candidates import CoverTable
from ..fractions.cover_error import CoverError
from ..fractions.model import FractionModel, FractionPredictor
from ..fractions.reference import ReferenceCover
from ..fractions.selection import DEFAULT_SELECTION, HeldOutCover, Selection
from ..fractions.training import FractionTrainer, list_configurations
from ..i18n import tr
from ..raster.grid import Window
from ..raster.reader import RasterReader
from ..raster.tiles import shuffle_tiles, split_into_tiles
from ..results.fractions import MethodScore, score_methods
from ..runtime.run import Run
from ..samples.fold import Fold
from ..settings.scene import FINE_INPUT
from .fraction_data import FractionData
from .fraction_folds import FineTraining, create_cover_folds
from .fraction_inputs import FractionInputs

COMPARED_TILE_SIZE, COMPARED_PIXEL_COUNT = 12, 1500


class FractionTraining(NamedTuple):
    model: FractionModel
    error: CoverError | None
    methods: list[MethodScore]


def train_fraction_model(
    inputs: FractionInputs, data: FractionData, fine: FineTraining | None, run: Run
) -> FractionTraining:
    reference, table, seed = data.reference, data.table, inputs.scene.seed
    groups, folds = group_features(data.features, inputs.rasters), []
    if fine:
        # A regressor that also read the finer image would share the classifier's errors.
        groups = groups._replace(optional=[group for group in groups.optional if group.key != FINE_INPUT])
        folds = fine.folds
    elif reference and table:
        folds = create_cover_folds(reference, inputs.cube.grid, seed)
    trainer = FractionTrainer(
        table, bool(reference and reference.is_measured), data.library_table, groups, seed
    )
    configurations = list_configurations(trainer.list_candidates(folds))

    def fit_model(selection: Selection) -> FractionModel:
        selected = [configurations[index] for index in selection.indices] if configurations else []
        weight = (selection.classifier_weight if selected else 1) if fine else 0
        names = [selected[-1].candidate.name] if weight < 1 else []
        return FractionModel(
            " and ".join(names + ["counted fine map"] * (weight > 0)),
            data.classes,
            data.features,
            trainer.fit_all_rows(selected, run),
            data.training_spectra,
            fine.classifier if fine and weight else None,
            weight,
        )

    if not (reference and table and folds):
        return FractionTraining(fit_model(DEFAULT_SELECTION), None, [])
    stage = run.create_stage(
        0, 0.8, tr("Cross-validating {count} candidate models", count=len(configurations))
    )
    held_out, rows = _predict_held_out(trainer, reference, table, folds, fine, stage)
    selection = held_out.select()
    if selection.classifier_weight and not reference.is_measured:
        # Pure patches never test the counted map on a mixed pixel, but the regression is tested on mixtures.
        # By the triangle inequality, their disagreement on the scene bounds the counted map's error.
        regression = replace(held_out, counted=None)
        regression_selection = regression.select()
        regression_error = regression.compute_error(regression_selection)
        counted_model = fit_model(regression_selection._replace(classifier_weight=1))
        min_error = _measure_disagreement(counted_model, inputs.rasters, run) - regression_error
        if min_error > held_out.compute_error(selection._replace(classifier_weight=1)):
            weight = 0 if min_error > regression_error else DEFAULT_SELECTION.classifier_weight
            held_out, selection = regression, regression_selection._replace(classifier_weight=weight)
            run.warn(
                tr(
                    "Pure patches overrate the finer image's map, so the error is that of the regression "
                    "alone."
                )
            )
    error = CoverError.from_predictions(
        held_out.predict_nested(),
        held_out.reference,
        held_out.weights,
        reference.groups[rows],
        reference.is_measured,
        len(folds),
        seed,
        run,
    )
    layer_names = {name: raster.name for name, raster in inputs.rasters.items()}
    return FractionTraining(fit_model(selection), error, score_methods(held_out, selection, layer_names))


def _predict_held_out(
    trainer: FractionTrainer,
    reference: ReferenceCover,
    table: CoverTable,
    folds: Sequence[Fold],
    fine: FineTraining | None,
    run: Run,
) -> tuple[HeldOutCover, np.ndarray]:
    """Return the predictions, and the row of `reference` that has the largest weight in each."""
    pairs, tests = trainer.list_candidates(folds), trainer.draw_tests(folds)
    rows = np.concatenate([test.indices[:, 0] for test in tests])
    held_out = HeldOutCover(
        list_configurations(pairs),
        trainer.predict_folds(pairs, folds, tests, run),
        np.concatenate([test.mix(fine.counted) for test in tests]) if fine else None,
        np.concatenate([test.mix(table.fractions) for test in tests]),
        reference.weights[rows] if reference.is_measured else np.ones(len(rows)),
        np.repeat(np.arange(len(tests)), [len(test.indices) for test in tests]),
    )
    return held_out, rows


def _measure_disagreement(model: FractionModel, rasters: Mapping[str, RasterReader], run: Run) -> float:
    """Return the mean absolute difference between the counted map and the regression, on sampled tiles."""
    models = replace(model, pipelines=[]), replace(model, classifier=None)
    predictors = [FractionPredictor(item, rasters, run) for item in models]

    def compare_tile(tile: Window) -> np.ndarray:
        counted, regressed = (predictor.predict(tile.to_pixels()) for predictor in predictors)
        differences = np.abs(counted - regressed).mean(axis=1)
        return differences[~np.isnan(differences)]

    tiles = shuffle_tiles(split_into_tiles(predictors[0].grid, COMPARED_TILE_SIZE, COMPARED_TILE_SIZE))
    total, pixel_count = 0.0, 0
    for differences in run.map(compare_tile, tiles, report=False):
        total, pixel_count = total + float(differences.sum()), pixel_count + len(differences)
        if pixel_count >= COMPARED_PIXEL_COUNT:
            break
    return total / max(pixel_count, 1)
