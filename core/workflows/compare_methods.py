"""The method comparison of Shuai et al. (2023), on one holdout split and one pixel sample."""

from __future__ import annotations

import time
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

import numpy as np

from ..assessment.accuracy import assess_geometries
from ..assessment.class_matching import convert_codes_to_indices
from ..assessment.crosstab import NODATA_CODE
from ..assessment.significance import compare_accuracies
from ..dependencies import SCIKIT_LEARN, require_libraries
from ..errors import HyperVegError, check_choice, check_range
from ..i18n import tr
from ..model.predictor import Predictor
from ..output.tables import write_records
from ..report.comparison_report import build_comparison_report
from ..report.writer import ReportWriter
from ..results.comparison import ComparisonResult, MethodResult, RepeatResult
from ..runtime.output_transaction import OutputTransaction
from ..runtime.run import Run
from ..samples.reference import ReferencePixels
from ..search.search import check_engine_available
from ..settings.scene import (
    ALL_FEATURES_METHOD,
    MAX_REPEATS,
    SEARCH_PIXELS_PER_CLASS,
    SPECTRA_METHOD,
    FilePath,
    MapFiles,
    Scene,
    list_method_names,
)
from ..settings.search import OPTIMIZERS, SearchSettings
from ..settings.validation import MAX_SEED
from .classification_outputs import collect_settings, encode_search_settings
from .feature_selection import FeatureSelector, SelectionResult
from .prediction import MapWriter, crosstab_predictions
from .training import TrainingData, prepare_training_data
from .training_inputs import TrainingInputs


def compare_methods(
    scene: Scene,
    html: FilePath | None = None,
    table: FilePath | None = None,
    folder: FilePath | None = None,
    json: FilePath | None = None,
    optimizers: Sequence[str] = OPTIMIZERS,
    search: SearchSettings | None = None,
    repeats: int = 1,
    run: Run | None = None,
) -> ComparisonResult:
    """Compare random forests on the spectra, on all features, and on each optimizer's selection.

    `html`, `table` (CSV) and `json` are output paths, and `folder` is the output directory of the maps. Each
    repeat increments the seed of the search and the forest; the maps are those of the first repeat.
    """
    run, search, output_directory = run or Run(), search or SearchSettings(), folder
    require_libraries(SCIKIT_LEARN)
    check_range("REPEATS", repeats, 1, MAX_REPEATS)
    for optimizer in optimizers:
        check_choice("OPTIMIZERS", optimizer, OPTIMIZERS)
        check_engine_available(search)
    inputs = TrainingInputs(scene, run)
    has_textures = inputs.fine_image or len({band.texture is None for band in inputs.cube.bands}) == 2
    names = list_method_names(optimizers, bool(has_textures))
    with OutputTransaction(inputs.files) as transaction:
        report_writer = ReportWriter(transaction, html, json)
        table_path = transaction.stage_optional_file(table)
        files = [
            MapFiles(Path(output_directory, f"{name}.tif")) if output_directory else None for name in names
        ]
        writers = [MapWriter(transaction, item, inputs.grid, inputs.samples.classes) for item in files]
        data = prepare_training_data(inputs, SEARCH_PIXELS_PER_CLASS, run.create_stage(0, 0.05))
        reference = data.split.validation
        if not reference:
            raise HyperVegError(
                tr(
                    "Comparing methods requires validation samples, but VALIDATION is not set and "
                    "VALIDATION_SHARE = {value:g} holds out none.",
                    value=scene.validation_share,
                )
            )
        selector = FeatureSelector(data, search, bool(optimizers), run.create_stage(0.05, 0.05))
        fit_functions = [partial(selector.fit_forest, SPECTRA_METHOD, data.find_spectral_indices())]
        if has_textures:
            fit_functions.append(partial(selector.fit_forest, ALL_FEATURES_METHOD, selector.feature_indices))
        fit_functions += [partial(selector.search_and_fit, name) for name in dict.fromkeys(optimizers)]

        stages = run.create_stage(0.05, 0.98).split_into_stages(len(names))
        methods = [
            _evaluate_method(fit_model, writer, data, reference, repeats, stage.create_stage(0, 1, name))
            for name, fit_model, writer, stage in zip(names, fit_functions, writers, stages)
        ]
        point_methods = methods if reference.samples.are_points else []
        correct_masks = [_compute_correct_mask(method, reference) for method in point_methods]
        confusions = [[item.accuracy.confusion for item in method.repeats] for method in methods]
        comparison = ComparisonResult(
            methods,
            compare_accuracies(confusions, correct_masks, scene.seed, run),
            inputs.samples.classes,
            data.stack.features,
            selector.uses_validation_set,
            {**collect_settings(data), **encode_search_settings(search), "repeats": repeats},
        )
        if table_path:
            write_records(table_path, comparison.records())
        report_writer.write(build_comparison_report(comparison), comparison.as_json(), run)
    return comparison


def _evaluate_method(
    fit_model: Callable[[int, Run], SelectionResult],
    writer: MapWriter,
    data: TrainingData,
    reference: ReferencePixels,
    repeat_count: int,
    run: Run,
) -> MethodResult:
    seed, results = data.inputs.scene.seed, []
    for index, stage in enumerate(run.split_into_stages(repeat_count)):
        start_time = time.perf_counter()
        model, search = fit_model((seed + index) % (MAX_SEED + 1), stage.create_stage(0, 0.8))
        seconds, predictor = time.perf_counter() - start_time, Predictor(model, data.stack, run)
        if index:
            crosstab = crosstab_predictions(predictor, reference, stage.create_stage(0.8, 1))
        else:
            map_stage = stage.create_stage(0.8, 1, tr("Writing the map"))
            summary = writer.write(predictor, reference, map_stage, data.split.training)
            crosstab = summary.crosstab
        accuracy = assess_geometries(crosstab, model.classes, reference, seed, run)
        results.append(RepeatResult(accuracy, model.feature_indices, search, seconds))
    return MethodResult(model.name, results, summary)


def _compute_correct_mask(method: MethodResult, reference: ReferencePixels) -> np.ndarray:
    """Return whether the first repeat classifies each validation point correctly, shape (point_count,)."""
    crosstab, matches = method.summary.crosstab, method.repeats[0].accuracy.matches
    crosstab = crosstab.select(crosstab.mapped != NODATA_CODE)
    correct_mask = np.zeros(len(reference.samples.geometries), bool)
    mapped = convert_codes_to_indices(crosstab.mapped, [match.mapped for match in matches])
    correct_mask[crosstab.units] = mapped == convert_codes_to_indices(
        crosstab.reference, [match.reference for match in matches]
    )
    return correct_mask
