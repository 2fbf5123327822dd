"""The outputs and final steps that `classify` and `map_vegetation` share."""

from __future__ import annotations

from typing import Any

import numpy as np

from ..assessment.accuracy import AccuracyEstimate, assess_geometries
from ..assessment.crosstab import Crosstab
from ..assessment.label_errors import SampleCheck, rank_samples
from ..features.texture.source import TextureSpec
from ..model.serialization import save_model
from ..raster.legend import create_unclassified
from ..report.map_report import build_map_report
from ..report.writer import ReportWriter
from ..results.classification import ClassificationResult
from ..runtime.output_transaction import OutputTransaction
from ..runtime.run import Run
from ..samples.pixel_sampling import SampleTable
from ..settings.scene import CUBE_INPUT, EXTRA_INPUT, MapFiles
from ..settings.search import SearchSettings
from .prediction import MapWriter
from .training import TrainingData
from .training_inputs import TrainingInputs


class ClassificationOutputs:
    def __init__(self, transaction: OutputTransaction, files: MapFiles, inputs: TrainingInputs) -> None:
        classes, leaves_unclassified = (
            inputs.samples.classes,
            inputs.fuses_inputs and inputs.scene.leave_unclassified,
        )
        unclassified = create_unclassified(classes) if leaves_unclassified else None
        self.map_writer = MapWriter(transaction, files, inputs.grid, classes, unclassified)
        self._model_path = transaction.stage_optional_file(files.model)
        self._report_writer = ReportWriter(transaction, files.html, files.json)

    def write_result(self, result: ClassificationResult, run: Run) -> ClassificationResult:
        if self._model_path:
            save_model(self.map_writer.recorder.add_hashes(result.model, run), self._model_path)
        self._report_writer.write(build_map_report(result), result.as_json(), run)
        return result


def assess_holdout(data: TrainingData, crosstab: Crosstab, run: Run) -> AccuracyEstimate | None:
    """Estimate the accuracy on the validation samples; None if there are none."""
    classes, reference, seed = data.inputs.samples.classes, data.split.validation, data.inputs.scene.seed
    return assess_geometries(crosstab, classes, reference, seed, run) if reference else None


def check_samples(
    data: TrainingData, table: SampleTable, rows: np.ndarray, probabilities: np.ndarray, crosstab: Crosstab
) -> list[SampleCheck]:
    """Rank the features of TRAINING, given the cross-validated `probabilities` of `rows` of `table`."""
    inputs = data.inputs
    # The crosstab of a VALIDATION layer counts other features.
    crosstab = Crosstab.concatenate([]) if inputs.validation else crosstab
    found_by = "cross-validation" if inputs.cross_validates else "held out"
    return rank_samples(inputs.samples, table, rows, probabilities, crosstab, found_by)


def encode_search_settings(search: SearchSettings) -> dict[str, Any]:
    return {
        "population": search.population,
        "iterations": search.iterations,
        "time_limit": search.time_limit,
        "fitness": search.fitness,
        "engine": search.engine,
    }


def collect_settings(data: TrainingData) -> dict[str, Any]:
    """Return the settings that reproduce the run."""
    inputs, scene = data.inputs, data.inputs.scene
    settings = {
        "input": inputs.cube.name,
        "bands_used": len(data.features.inputs[CUBE_INPUT].band_numbers),
        "cube_shift": inputs.cube_shift,
        "exclude_bands": scene.exclude_bands or None,
        "grid": "finest" if scene.finest else "coarsest",
        "extent": scene.area.extent and scene.area.extent[:4],
        **scene.area.describe_masks(),
        "extra_images": [
            raster.name for name, raster in inputs.rasters.items() if name.startswith(EXTRA_INPUT)
        ]
        or None,
        "training": scene.training.name,
        "validation": scene.validation and scene.validation.name,
        "validation_share": None if scene.validation else inputs.validation_percent,
        "samples_per_class": data.samples_per_class,
        "training_pixels": len(data.table.labels),
        "leave_unclassified": scene.leave_unclassified if inputs.fuses_inputs else None,
        "trees": scene.trees,
        "seed": scene.seed,
    }
    for spec in data.features.specs:
        if spec.kind == TextureSpec.kind:
            settings |= {
                "texture_source": inputs.rasters[spec.input_name].name,
                "texture_band": scene.texture_band,
            }
            settings |= spec.export_parameters()
    return {name: value for name, value in settings.items() if value is not None}
