"""Map another scene with a saved model."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

from ..errors import check_range
from ..fractions.model import FractionModel, FractionPredictor
from ..fractions.serialization import load_any_model
from ..i18n import tr
from ..model.predictor import Predictor
from ..report.applied_model_report import build_applied_model_report
from ..report.fraction_report import build_applied_fraction_report
from ..report.writer import ReportWriter
from ..results.applied_model import AppliedModelResult
from ..results.fractions import AppliedFractionResult
from ..runtime.blas import limit_blas_threads
from ..runtime.output_transaction import OutputTransaction
from ..runtime.run import Run
from ..settings.inputs import FULL_AREA, Area
from ..settings.scene import CUBE_INPUT, INPUT_SCALE_LIMITS, FilePath, MapFiles, RasterLike, name_images
from .fraction_writer import FractionWriter
from .input_files import list_input_files
from .input_matching import match_inputs
from .model_inputs import open_aligned_inputs
from .prediction import MapWriter


@limit_blas_threads()
def apply_model(
    model_path: FilePath,
    image: RasterLike,
    files: MapFiles,
    texture_image: RasterLike | None = None,
    area: Area = FULL_AREA,
    run: Run | None = None,
    extra_images: Sequence[RasterLike] = (),
    input_scale: float = 1,
    leave_unclassified: bool = True,
) -> AppliedModelResult | AppliedFractionResult:
    """Map a scene with a saved model, and write every output of `files` but the model.

    The images are adapted to the model's bands and pixel sizes, and `image` is multiplied by `input_scale`.
    """
    run = run or Run()
    check_range("INPUT_SCALE", input_scale, *INPUT_SCALE_LIMITS)
    model, images = load_any_model(model_path), name_images(image, texture_image, extra_images)
    rasters, cube_shift = open_aligned_inputs(model_path, model, images, area, run)
    input_files = [str(model_path), *list_input_files(rasters.values(), [area.mask])]
    settings: dict[str, object] = {
        "model": Path(model_path).name,
        "input": rasters[CUBE_INPUT].name,
        "input_scale": input_scale,
        **({"cube_shift": cube_shift} if cube_shift else {}),
    }
    with OutputTransaction(input_files) as transaction:
        report_writer = ReportWriter(transaction, files.html, files.json)
        stage = run.create_stage(0, 0.05, tr("Comparing the scene with the model"))
        input_model = model.to_input_model() if isinstance(model, FractionModel) else model
        inputs = match_inputs(input_model, rasters, input_scale, stage)
        stage = run.create_stage(0.05, 0.98, tr("Writing the map"))
        if isinstance(model, FractionModel):
            predictor = FractionPredictor(model, inputs.rasters, run)
            cover = FractionWriter(transaction, files, predictor.grid, model.classes, run).write(
                predictor, stage
            )
            applied = AppliedFractionResult(model, cover, inputs.matches, settings)
            report_writer.write(build_applied_fraction_report(applied), applied.as_json(), run)
            return applied
        model = model.with_unclassified(leave_unclassified)
        stack = model.features.create_stack(inputs.rasters, run)
        writer = MapWriter(transaction, files, stack.grid, model.classes, model.unclassified)
        summary = writer.write(Predictor(model, stack, run), None, stage)
        result = AppliedModelResult(
            **vars(summary),
            method=model.name,
            classes=model.classes,
            matches=inputs.matches,
            spectra_check=inputs.spectra_check,
            settings=settings | {"leave_unclassified": model.unclassified is not None},
        )
        report_writer.write(build_applied_model_report(result), result.as_json(), run)
    return result
