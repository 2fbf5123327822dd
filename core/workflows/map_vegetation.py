"""Train a network on all inputs, assess it and map with it."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from ..assessment.accuracy import AccuracyEstimate, assess_geometries
from ..assessment.crosstab import Crosstab
from ..errors import HyperVegError
from ..features.feature_groups import group_features
from ..i18n import tr
from ..model.predictor import Predictor
from ..model.training import TrainingResult, train_model
from ..output.vector_writer import VectorOutput, stage_vector_output
from ..results.classification import ClassificationResult
from ..runtime.blas import limit_blas_threads
from ..runtime.output_transaction import OutputTransaction
from ..runtime.run import Run
from ..samples.cross_validation import create_folds
from ..samples.fold import Fold
from ..samples.holdout import create_fold_references
from ..samples.nested_folds import create_nested_folds
from ..samples.pixel_sampling import SampleTable
from ..settings.scene import MAPPING_PIXELS_PER_CLASS, MapFiles, Scene
from .classification_outputs import (
    ClassificationOutputs,
    assess_holdout,
    check_samples,
    collect_settings,
)
from .prediction import crosstab_predictions
from .sample_layer import build_sample_table
from .training import TrainingData, prepare_training_data
from .training_inputs import TrainingInputs
from .training_spectra import SpectraTable


@limit_blas_threads()
def map_vegetation(
    scene: Scene, files: MapFiles, run: Run | None = None, samples: VectorOutput = None
) -> ClassificationResult:
    """Train, assess and map. The map's model is trained on all of `scene.training`.

    Without `scene.validation` or `scene.validation_share`, every group is scored once by cross-validation.
    `samples` gets the training features, ranked by the evidence that their labels are wrong.
    """
    run = run or Run()
    inputs = TrainingInputs(scene, run, fuses_inputs=True)
    with OutputTransaction(inputs.files) as transaction:
        outputs = ClassificationOutputs(transaction, files, inputs)
        write_samples = stage_vector_output(transaction, samples)
        data = prepare_training_data(inputs, MAPPING_PIXELS_PER_CLASS, run.create_stage(0, 0.1))
        refits = data.split.validation is not None and not inputs.validation
        training, folds, test_groups, spectra = _train_on_table(
            data, data.table, run.create_stage(0.1, 0.35 if refits else 0.6)
        )
        table, final_training, crosstab, accuracy = data.table, training, Crosstab.concatenate([]), None
        if inputs.cross_validates and test_groups:
            stage = run.create_stage(0.6, 0.7, tr("Assessing by cross-validation"))
            crosstab, accuracy = _assess_folds(data, training, test_groups, stage)
        elif inputs.cross_validates:
            run.warn(tr("No samples are held out, so the map's accuracy is unknown."))
        elif refits and data.split.validation:
            stage = run.create_stage(0.35, 0.4, tr("Assessing on the held-out polygons"))
            crosstab = crosstab_predictions(
                Predictor(training.model, data.stack, run), data.split.validation, stage
            )
            table = data.draw_table(
                data.split.labeled, run.create_stage(0.4, 0.45, tr("Training again on all polygons"))
            )
            inputs.samples.check_every_class_usable(table.geometry_indices)
            final_training, *_ = _train_on_table(data, table, run.create_stage(0.45, 0.7))

        model, stage = final_training.model, run.create_stage(0.7, 1, tr("Writing the map"))
        reference = data.split.validation if inputs.validation else None
        summary = outputs.map_writer.write(
            Predictor(model, data.stack, run), reference, stage, data.split.labeled
        )
        crosstab = summary.crosstab if reference else crosstab
        checks = check_samples(
            data, table, final_training.held_out_rows, final_training.held_out_probabilities, crosstab
        )
        if write_samples:
            write_samples(build_sample_table(inputs.samples, checks))
        result = ClassificationResult(
            model,
            [data.stack.features[index] for index in model.feature_indices],
            summary,
            accuracy or assess_holdout(data, crosstab, run),
            checks,
            collect_settings(data),
            spectra=spectra.summarize_classes(folds),
            selection=final_training.selection,
            fold_count=len(folds) if accuracy else 0,
            refitted=refits or accuracy is not None,
        )
        return outputs.write_result(result, run)


def _train_on_table(
    data: TrainingData, table: SampleTable, run: Run
) -> tuple[TrainingResult, list[Fold], list[np.ndarray], SpectraTable]:
    """Return the models, their folds, each fold's group mask if it holds out whole groups, and spectra."""
    samples, seed = data.inputs.samples, data.inputs.scene.seed
    group_folds = create_nested_folds(table, samples.groups.max() + 1, seed)
    # Blocks of a single group can still select a model, though they cannot assess it.
    folds = [Fold(fold.train, fold.test) for fold in group_folds] or create_folds(table, seed, run)
    if not folds:
        raise HyperVegError(tr("TRAINING has too few samples to compare candidate models. Add polygons."))
    inner_folds = [fold.inner for fold in group_folds] or [[] for _ in folds]
    groups = group_features(data.features, data.inputs.rasters)
    training = train_model(
        data.features, groups, data.stack, samples.classes, table, folds, inner_folds, seed, run
    )
    spectra = SpectraTable(data, table, run.create_stage(1, 1))
    fold_models = [
        spectra.add_to_model(model, fold.train)
        for model, fold in zip(training.fold_models, folds, strict=True)
    ]
    training = replace(training, model=spectra.add_to_model(training.model), fold_models=fold_models)
    return training, folds, [fold.test_groups for fold in group_folds], spectra


def _assess_folds(
    data: TrainingData, training: TrainingResult, test_groups: list[np.ndarray], run: Run
) -> tuple[Crosstab, AccuracyEstimate | None]:
    """Score every pixel of each fold's test groups with that fold's model."""
    samples = data.inputs.samples
    references, pooled = create_fold_references(data.stack, samples, test_groups, run)
    stages = run.split_into_stages(len(test_groups))
    crosstab = Crosstab.concatenate(
        [
            crosstab_predictions(Predictor(model, data.stack, run), reference, stage)
            for model, reference, stage in zip(training.fold_models, references, stages, strict=True)
        ]
    )
    return crosstab, assess_geometries(crosstab, samples.classes, pooled, data.inputs.scene.seed, run)
