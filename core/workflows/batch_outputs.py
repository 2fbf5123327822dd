"""The mosaic and the tables of `apply_model_to_scenes`."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

from ..fractions.model import FractionModel
from ..model.model import Model
from ..output.mosaic import write_mosaic
from ..output.tables import write_csv
from ..results.scene_batch import AREA_COLUMNS, SceneBatchResult, SceneResult
from ..runtime.output_transaction import OutputTransaction
from ..runtime.run import Run
from .batch_directory import BatchDirectory


def write_batch_outputs(
    directory: BatchDirectory, scenes: Sequence[SceneResult], model: Model | FractionModel, run: Run
) -> SceneBatchResult:
    map_paths = [Path(scene.map) for scene in scenes if scene.map]
    mosaic = str(directory.mosaic) if map_paths else None
    result = SceneBatchResult(list(scenes), mosaic, str(directory.area_table), str(directory.scene_table))
    legend, unclassified = [], None
    if isinstance(model, Model):
        unclassified = model.unclassified
        legend = [item for item in (*model.classes, unclassified) if item]
    area_rows = [[record[column] for column in AREA_COLUMNS] for record in result.records()]
    scene_rows = [
        [item.name, item.input, item.status, item.error, " ".join(item.warnings)] for item in scenes
    ]
    with OutputTransaction() as transaction:
        if map_paths:
            write_mosaic(transaction, directory.mosaic, map_paths, legend, unclassified, run)
        write_csv(transaction.stage_file(directory.area_table), [AREA_COLUMNS, *area_rows])
        write_csv(
            transaction.stage_file(directory.scene_table),
            [("scene", "input", "status", "error", "warnings"), *scene_rows],
        )
    return result
