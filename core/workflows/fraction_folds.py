"""The folds of `map_fractions`, and the classifier on the finer image that shares them."""

from __future__ import annotations

from dataclasses import replace
from typing import NamedTuple, cast

import numpy as np

from ..errors import HyperVegError
from ..features.feature_groups import group_features
from ..fractions.counting import ClassCounter
from ..fractions.model import FineClassifier
from ..fractions.reference import ReferenceCover, compute_block_indices
from ..i18n import tr
from ..model.predictor import Predictor
from ..model.training import train_model
from ..raster.grid import Grid
from ..runtime.run import Run
from ..samples.fold import Fold
from ..samples.labeled_geometries import LabeledGeometries
from ..samples.nested_folds import create_nested_folds
from ..samples.pixel_sampling import SampleTable, draw_sample_table
from .fraction_data import FractionData
from .fraction_inputs import FractionInputs
from .training import MAX_FUSION_PIXELS

PIXELS_PER_CLASS = 2000


class FineTraining(NamedTuple):
    classifier: FineClassifier  # trained on all samples
    folds: list[Fold]  # of the rows of the reference cover
    counted: np.ndarray  # (row_count, class_count): each test row, by the model of its fold; else NaN


def create_cover_folds(reference: ReferenceCover, grid: Grid, seed: int) -> list[Fold]:
    """Hold out each group of rows once. Of pure patches, every class trains every fold."""
    pixels, groups = reference.first_pixels, np.unique(reference.groups, return_inverse=True)[1]
    labels = np.zeros_like(groups) if reference.is_measured else reference.fractions.argmax(axis=1)
    cell_indices = grid.window.ravel_indices(pixels)
    table = SampleTable(reference.fractions, pixels, groups, labels, groups, cell_indices, reference.weights)
    return [Fold(fold.train, fold.test) for fold in create_nested_folds(table, int(groups.max()) + 1, seed)]


def train_fine_classifier(inputs: FractionInputs, data: FractionData, run: Run) -> FineTraining:
    """Train the model of `map_vegetation`, and count each fold's map in the cube pixels that it holds out."""
    samples, reference = cast(LabeledGeometries, inputs.samples), cast(ReferenceCover, data.reference)
    grid, seed = inputs.cube.grid, inputs.scene.seed
    stack = data.features.create_stack(inputs.rasters, run)
    runs, _ = samples.rasterize(stack.grid, inputs.cube.name).resolve_overlaps(samples.labels)
    pixels_per_class = min(PIXELS_PER_CLASS, MAX_FUSION_PIXELS // len(samples.classes))
    stage = run.create_stage(0, 0.1, tr("Sampling the features"))
    table = draw_sample_table(stack, samples, runs, pixels_per_class, seed, stage, by_area=True)
    samples.check_every_class_usable(table.geometry_indices)
    cube_pixels = stack.grid.transform_pixels(grid, table.pixels)
    if reference.block_size:
        table = replace(table, groups=compute_block_indices(cube_pixels, grid, reference.block_size))
    outer_folds = create_nested_folds(table, np.concatenate([table.groups, reference.groups]).max() + 1, seed)
    if not outer_folds:
        raise HyperVegError(tr("TRAINING has too few samples to compare candidate models. Add polygons."))
    training = train_model(
        data.features,
        group_features(data.features, inputs.rasters),
        stack,
        samples.classes,
        table,
        [Fold(fold.train, fold.test) for fold in outer_folds],
        [fold.inner for fold in outer_folds],
        seed,
        run.create_stage(0.1, 0.85),
    )
    folds, counted = [], np.full_like(reference.fractions, np.nan)
    cell_indices = grid.window.ravel_indices(reference.pixels)
    stages = run.create_stage(0.85, 1, tr("Assessing on the held-out polygons")).split_into_stages(
        len(outer_folds)
    )
    for fold, model, stage in zip(outer_folds, training.fold_models, stages, strict=True):
        held_out_mask = fold.test_groups[reference.groups]
        # A cube pixel is not held out if any fine pixel in it trained the fold's classifier.
        is_trained = np.isin(cell_indices, grid.window.ravel_indices(cube_pixels.select(fold.train)))
        train, test = np.flatnonzero(~held_out_mask), np.flatnonzero(held_out_mask & ~is_trained)
        if data.table and len(train) and len(test):
            counter = ClassCounter(
                Predictor(model, stack, run), _weigh_classes(table, fold.train, reference), grid
            )
            counted[test] = counter.count_pixels(reference.pixels.select(test), stage)
            folds.append(Fold(train, test))
    class_weights = _weigh_classes(table, np.arange(len(table.labels)), reference)
    return FineTraining(FineClassifier(training.model, class_weights), folds, counted)


def _weigh_classes(table: SampleTable, rows: np.ndarray, reference: ReferenceCover) -> np.ndarray:
    """Return the labeled area per sample of each class, which undoes the draw's preference for rare classes.

    The areas of pure patches say nothing about the scene, so their weights are equal.
    """
    weights = np.bincount(table.labels[rows], table.weights[rows]) / np.bincount(table.labels[rows])
    return weights / weights.max() if reference.is_measured else np.ones_like(weights)
