"""Learn fractional cover from polygons, plots or a spectral library, assess it and map it."""

from __future__ import annotations

from typing import Any

from ..fractions.model import FractionPredictor
from ..fractions.serialization import save_fraction_model
from ..i18n import tr
from ..report.fraction_report import build_fraction_report
from ..report.writer import ReportWriter
from ..results.fractions import FractionResult
from ..runtime.blas import limit_blas_threads
from ..runtime.output_transaction import OutputTransaction
from ..runtime.run import Run
from ..settings.fractions import FractionScene
from ..settings.scene import CUBE_INPUT, FINE_INPUT, MapFiles
from .fraction_data import FractionData, prepare_fraction_data
from .fraction_folds import train_fine_classifier
from .fraction_inputs import FractionInputs
from .fraction_training import train_fraction_model
from .fraction_writer import FractionWriter


@limit_blas_threads()
def map_fractions(scene: FractionScene, files: MapFiles, run: Run | None = None) -> FractionResult:
    """Write each class's fraction of every cube pixel to `files.map`, from a model trained on all samples.

    Every group of samples is scored once, by a model fitted without it. A library alone is not scored.
    """
    run = run or Run()
    inputs = FractionInputs(scene, run)
    with OutputTransaction(inputs.files) as transaction:
        model_path = transaction.stage_optional_file(files.model)
        report_writer = ReportWriter(transaction, files.html, files.json)
        data = prepare_fraction_data(inputs, run.create_stage(0, 0.1, tr("Reading the images")))
        writer = FractionWriter(transaction, files, inputs.cube.grid, data.classes, run)
        fine, start = None, 0.1
        if inputs.counts_fine_map:
            fine, start = train_fine_classifier(inputs, data, run.create_stage(0.1, 0.5)), 0.5
        model, error, methods = train_fraction_model(inputs, data, fine, run.create_stage(start, 0.6))
        if not error:
            run.warn(tr("No samples are held out, so the map's accuracy is unknown."))
        stage = run.create_stage(0.6, 0.98, tr("Writing the map"))
        summary = writer.write(FractionPredictor(model, inputs.rasters, run), stage)
        result = FractionResult(model, summary, error, methods, _collect_settings(inputs, data))
        if model_path:
            save_fraction_model(model, model_path)
        report_writer.write(build_fraction_report(result), result.as_json(), run)
        return result


def _collect_settings(inputs: FractionInputs, data: FractionData) -> dict[str, Any]:
    """Return the settings that reproduce the run."""
    scene, rasters = inputs.scene, inputs.rasters
    settings = {
        "input": inputs.cube.name,
        "bands_used": len(data.features.inputs[CUBE_INPUT].band_numbers),
        "cube_shift": inputs.cube_shift,
        "exclude_bands": scene.exclude_bands or None,
        "texture_source": rasters[FINE_INPUT].name if FINE_INPUT in rasters else None,
        "extra_images": [item.name for name, item in rasters.items() if name not in (CUBE_INPUT, FINE_INPUT)],
        "extent": scene.area.extent and scene.area.extent[:4],
        **scene.area.describe_masks(),
        "training": inputs.layer and inputs.layer.name,
        "fraction_fields": list(scene.plots or ()),
        "library": inputs.library and inputs.library.name,
        "library_field": inputs.library and (scene.library_field or None),
        "library_scale": data.library_scale,
        "seed": scene.seed,
    }
    return {name: value for name, value in settings.items() if value not in (None, [])}
