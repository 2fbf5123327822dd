"""Optimizer-RF classification (Shuai et al. 2023), from images and samples to an assessed map."""

from __future__ import annotations

import numpy as np

from ..dependencies import SCIKIT_LEARN, require_libraries
from ..errors import check_choice
from ..features.stack import NO_INDICES
from ..i18n import tr
from ..model.cross_validation import cross_val_predict
from ..model.predictor import Predictor
from ..results.classification import ClassificationResult
from ..runtime.output_transaction import OutputTransaction
from ..runtime.run import Run
from ..search.search import check_engine_available
from ..settings.scene import SEARCH_PIXELS_PER_CLASS, MapFiles, Scene
from ..settings.search import OPTIMIZERS, SearchSettings
from .classification_outputs import (
    ClassificationOutputs,
    assess_holdout,
    check_samples,
    collect_settings,
    encode_search_settings,
)
from .feature_selection import FeatureSelector
from .training import prepare_training_data
from .training_inputs import TrainingInputs
from .training_spectra import SpectraTable


def classify(
    scene: Scene,
    files: MapFiles,
    optimizer: str | None = "MPA",
    search: SearchSettings | None = None,
    run: Run | None = None,
) -> ClassificationResult:
    """Select features with `optimizer`, map with a forest on them, and assess the map. None selects all."""
    run, search = run or Run(), search or SearchSettings()
    require_libraries(SCIKIT_LEARN)
    if optimizer:
        check_choice("OPTIMIZER", optimizer, OPTIMIZERS)
        check_engine_available(search)
    inputs = TrainingInputs(scene, run)
    with OutputTransaction(inputs.files) as transaction:
        outputs = ClassificationOutputs(transaction, files, inputs)
        data = prepare_training_data(inputs, SEARCH_PIXELS_PER_CLASS, run.create_stage(0, 0.1))
        selector = FeatureSelector(data, search, bool(optimizer), run.create_stage(0.1, 0.11))
        settings, training_end = collect_settings(data), 0.7 if optimizer else 0.2
        if optimizer:
            settings |= {"optimizer": optimizer, **encode_search_settings(search)}
            model, search_result = selector.search_and_fit(
                optimizer, scene.seed, run.create_stage(0.11, training_end)
            )
        else:
            stage = run.create_stage(0.11, training_end, tr("Training the forest"))
            model, search_result = selector.fit_forest("RF", selector.feature_indices, scene.seed, stage)

        if files.model or files.dissimilarity:
            model = SpectraTable(data, data.table, run.create_stage(training_end, training_end)).add_to_model(
                model
            )

        stage = run.create_stage(training_end, 0.95, tr("Writing the map"))
        summary = outputs.map_writer.write(
            Predictor(model, data.stack, run), data.split.validation, stage, data.split.training
        )

        stage = run.create_stage(0.95, 1, tr("Assessing the map"))
        accuracy = assess_holdout(data, summary.crosstab, stage)
        config = selector.configure_forest(model.name, model.feature_indices, scene.seed)
        probabilities = cross_val_predict(config, data.table, selector.folds, run=stage)
        sample_indices = np.concatenate([NO_INDICES, *(fold.test for fold in selector.folds)])
        result = ClassificationResult(
            model,
            [data.stack.features[index] for index in model.feature_indices],
            summary,
            accuracy,
            check_samples(data, data.table, sample_indices, probabilities, summary.crosstab),
            settings,
            search_result,
            selector.uses_validation_set,
        )
        return outputs.write_result(result, run)
