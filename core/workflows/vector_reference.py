"""The assessment of a map against purposively chosen polygons or points."""

from __future__ import annotations

import numpy as np

from ..assessment.accuracy import AccuracyEstimate, assess_geometries
from ..assessment.class_matching import check_classes_match, create_mismatch_error
from ..assessment.crosstab import NODATA_CODE, Crosstab
from ..assessment.map_summary import MapAccumulator, MapSummary
from ..assessment.raster_crosstab import summarize_raster
from ..i18n import tr
from ..raster.attribute_table import read_class_names
from ..raster.classified import build_raster_legend
from ..raster.legend import MapClass, has_text_labels, normalize_label
from ..raster.reader import RasterReader
from ..raster.training_record import read_training_record
from ..results.assessment import AssessmentResult
from ..runtime.run import Run
from ..samples.labeled_geometries import LabeledGeometries, load_labeled_geometries
from ..samples.reference import ReferencePixels, create_reference
from ..samples.training_pixels import check_independent_pixels, drop_training_pixels
from ..settings.inputs import VectorSource


def assess_against_geometries(
    raster: RasterReader, layer: VectorSource, seed: int, run: Run
) -> AssessmentResult:
    """Score the pixels of `layer` that did not train the map."""
    samples = load_reference_samples(layer, raster, run)
    all_runs = samples.rasterize(raster.grid, raster.name)
    reference = create_reference(samples, all_runs, np.ones(len(samples.geometries), bool))
    mask = drop_training_pixels(reference.mask, read_training_record([raster]), raster.grid, run)
    trained_count = reference.mask.pixel_count - mask.pixel_count
    reference = reference._replace(mask=mask)
    classes, summary = summarize_map(raster, reference, run)
    accuracy = score_reference(raster, classes, summary.crosstab, reference, trained_count, seed, run)
    return AssessmentResult(accuracy, classes, summary)


def load_reference_samples(layer: VectorSource, raster: RasterReader, run: Run) -> LabeledGeometries:
    """Load `layer`, and reject text labels of which `raster` has none."""
    samples, names = load_labeled_geometries(layer, run, split_patches=False), read_class_names(raster)
    keys = {normalize_label(name) for name in names.values()}
    if has_text_labels(samples.classes) and not keys & {item.key for item in samples.classes}:
        raise create_mismatch_error(raster.name, layer.name, list(names.values()))
    return samples


def summarize_map(
    raster: RasterReader, reference: ReferencePixels, run: Run
) -> tuple[list[MapClass], MapSummary]:
    accumulator = MapAccumulator(raster.grid, reference)
    summarize_raster(raster, accumulator, run.create_stage(0, 0.6, tr("Counting the map")))
    classes = build_raster_legend(raster, accumulator.pixels)
    return classes, accumulator.build_summary(classes)


def score_reference(
    raster: RasterReader,
    classes: list[MapClass],
    crosstab: Crosstab,
    reference: ReferencePixels,
    trained_count: int,
    seed: int,
    run: Run,
) -> AccuracyEstimate:
    """Score `crosstab`, from which `trained_count` training pixels have been removed."""
    samples, independent_count = reference.samples, int(crosstab.counts[crosstab.mapped != NODATA_CODE].sum())
    check_independent_pixels(trained_count, independent_count, raster.name, samples.layer.name, run)
    excluded_counts = {**reference.excluded_counts, "pixels_shared_with_training": trained_count}
    stage = run.create_stage(0.6, 0.7, tr("Assessing the map"))
    accuracy = assess_geometries(
        crosstab, classes, reference._replace(excluded_counts=excluded_counts), seed, stage
    )
    check_classes_match(accuracy.matches, raster.name, samples.layer.name)
    return accuracy
