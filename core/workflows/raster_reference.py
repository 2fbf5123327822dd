"""The assessment of a map against a label raster."""

from __future__ import annotations

import numpy as np

from ..assessment.accuracy import estimate_accuracy
from ..assessment.class_matching import check_classes_match, match_classes
from ..assessment.crosstab import NODATA_CODE
from ..assessment.map_summary import MapAccumulator
from ..assessment.probability_sample import apply_weights, compute_class_fractions, stratify_matrix
from ..assessment.raster_crosstab import TRAINING_CODE, crosstab_rasters
from ..assessment.reference_legend import find_unlabeled_codes, has_common_names
from ..assessment.stratified import estimate_adjusted_areas
from ..errors import HyperVegError
from ..i18n import tr
from ..raster.attribute_table import read_class_names
from ..raster.classified import build_raster_legend
from ..raster.reader import RasterReader
from ..results.assessment import AreaEstimates, AssessmentResult
from ..runtime.run import Run
from ..samples.training_pixels import check_independent_pixels


def assess_against_raster(
    raster: RasterReader, reference: RasterReader, probability_sample: bool, seed: int, run: Run
) -> AssessmentResult:
    """Compare on the finer grid, without unlabeled pixels and those that trained the map."""
    accumulator = MapAccumulator(raster.grid, None)
    crosstab = crosstab_rasters(
        raster, reference, accumulator, run.create_stage(0, 0.8, tr("Counting the map"))
    )
    classes = build_raster_legend(raster, accumulator.pixels)
    summary, stage = accumulator.build_summary(classes), run.create_stage(0.8, 1, tr("Assessing the map"))

    map_names = {item.code: item.name for item in classes} | read_class_names(raster)
    reference_classes = build_raster_legend(reference, np.unique(crosstab.reference).tolist())
    unlabeled_codes = find_unlabeled_codes(reference_classes, map_names)
    reference_classes = [item for item in reference_classes if item.code not in unlabeled_codes]
    if not reference_classes:
        raise HyperVegError(
            tr("REFERENCE_RASTER '{layer}' has no labeled pixel on the map.", layer=reference.name)
        )
    unlabeled_mask = np.isin(crosstab.reference, unlabeled_codes)
    trained_mask = ~unlabeled_mask & (crosstab.mapped == TRAINING_CODE)
    unlabeled_count, trained_count = (
        int(crosstab.counts[mask].sum()) for mask in (unlabeled_mask, trained_mask)
    )
    crosstab = crosstab.select(~unlabeled_mask & ~trained_mask)
    independent_count = int(crosstab.counts[crosstab.mapped != NODATA_CODE].sum())
    check_independent_pixels(trained_count, independent_count, raster.name, reference.name, run)
    if unlabeled_count:
        text = tr(
            "Pixels of '{layer}' with the value {codes} are treated as unlabeled, and left out: {count:,}.",
            layer=reference.name,
            codes=", ".join(map(str, unlabeled_codes)),
            count=unlabeled_count,
        )
        run.warn(text, is_routine=True)

    by_name = has_common_names(reference_classes, map_names)
    matches = match_classes(classes, reference_classes, by_name)
    check_classes_match(matches, raster.name, reference.name)
    excluded_counts = {"unlabeled_pixels": unlabeled_count, "pixels_shared_with_training": trained_count}
    accuracy = estimate_accuracy(crosstab, matches, by_name, excluded_counts, seed, stage)
    if not probability_sample:
        return AssessmentResult(accuracy, classes, summary)
    sample = stratify_matrix(accuracy.matrix, compute_class_fractions(summary, matches), accuracy.names)
    areas = AreaEstimates(estimate_adjusted_areas(sample), sum(summary.hectares.values()))
    return AssessmentResult(apply_weights(accuracy, areas.adjusted), classes, summary, areas)
