"""The accuracy and class areas of any classified raster."""

from __future__ import annotations

from dataclasses import replace

from ..errors import HyperVegError
from ..i18n import tr
from ..output.tables import write_csv
from ..raster.attribute_table import read_class_names
from ..raster.classified import check_single_band
from ..raster.layer_warnings import warn_about_layers
from ..raster.legend import is_unlabeled_name
from ..raster.reader import RasterReader
from ..report.accuracy_report import build_accuracy_report
from ..report.accuracy_sections import build_matrix_table
from ..report.writer import ReportWriter
from ..results.assessment import AssessmentResult
from ..runtime.output_transaction import OutputTransaction
from ..runtime.run import Run
from ..settings.inputs import FULL_AREA, Area, VectorSource
from ..settings.scene import FilePath, RasterLike
from .input_files import list_input_files
from .point_reference import assess_against_sample
from .raster_reference import assess_against_raster
from .vector_reference import assess_against_geometries


def assess_map(
    classified: RasterLike,
    reference: VectorSource | RasterLike,
    html: FilePath | None = None,
    matrix: FilePath | None = None,
    json: FilePath | None = None,
    probability_sample: bool = False,
    area: Area = FULL_AREA,
    seed: int = 0,
    run: Run | None = None,
    probability: RasterLike | None = None,
) -> AssessmentResult:
    """Assess `classified` against `reference`: polygons, points or a classified raster.

    `html`, `matrix` (CSV) and `json` are output paths. With `probability_sample`, or points from
    `design_sample`, every metric is weighted by area, and the map's `probability` raster adds model-assisted
    areas. Pixels that trained the map are not scored.
    """
    run = run or Run()
    raster = RasterReader(classified, area)
    check_single_band(raster)
    probability_raster = RasterReader(probability) if probability else None
    source = reference if isinstance(reference, VectorSource) else RasterReader(reference, area)
    rasters, vectors = [item for item in (raster, probability_raster) if item], [area.mask]
    if isinstance(source, VectorSource):
        probability_sample = probability_sample or bool(source.design)
        vectors.insert(0, source)
    else:
        check_single_band(source)
        rasters.append(source)
    if probability and not (probability_sample and isinstance(source, VectorSource)):
        raise HyperVegError(
            tr(
                "PROBABILITY requires REFERENCE points from Design a validation sample, or "
                "PROBABILITY_SAMPLE."
            )
        )
    warn_about_layers(rasters, vectors, run)
    with OutputTransaction(list_input_files(rasters, vectors)) as transaction:
        report_writer = ReportWriter(transaction, html, json)
        matrix_path = transaction.stage_optional_file(matrix)
        if isinstance(source, RasterReader):
            result = assess_against_raster(raster, source, probability_sample, seed, run)
        elif probability_sample:
            result = assess_against_sample(raster, source, probability_raster, seed, run)
        else:
            result = assess_against_geometries(raster, source, seed, run)
        if not result.accuracy.matched_by_name:
            _warn_about_code_matching(raster, run)
        settings = {
            "input": raster.name,
            "reference": source.name,
            "probability_sample": probability_sample,
            **({"probability": probability_raster.name} if probability_raster else {}),
            "seed": seed,
        }
        result = replace(result, settings=settings)
        if matrix_path:
            write_csv(matrix_path, build_matrix_table(result.accuracy).to_csv_rows())
        report_writer.write(build_accuracy_report(result), result.as_json(), run)
    return result


def _warn_about_code_matching(raster: RasterReader, run: Run) -> None:
    names = read_class_names(raster)
    if any(name != str(code) and not is_unlabeled_name(code, name) for code, name in names.items()):
        run.warn(
            tr(
                "The reference does not use the class names of INPUT, so the classes are matched by code."
                " Check the class matching in the report."
            )
        )
