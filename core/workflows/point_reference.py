"""The assessment of a map against a probability sample of points."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from ..assessment.class_matching import convert_codes_to_indices
from ..assessment.crosstab import NODATA_CODE
from ..assessment.design_strata import DesignStrata, read_design_strata
from ..assessment.model_assisted import estimate_model_assisted_areas, read_probabilities
from ..assessment.probability_sample import (
    apply_weights,
    compute_class_fractions,
    estimate_sampled_hectares,
    is_used_for_training,
    stratify_by_design,
    stratify_by_map,
)
from ..assessment.stratified import StratifiedSample, estimate_adjusted_areas
from ..errors import HyperVegError
from ..i18n import tr
from ..raster.grid import PixelIndices
from ..raster.legend import normalize_label
from ..raster.reader import RasterReader
from ..raster.training_record import read_training_record
from ..results.assessment import AreaEstimates, AssessmentResult
from ..runtime.run import Run
from ..samples.reference import ReferencePixels
from ..settings.inputs import VectorSource
from .vector_reference import load_reference_samples, score_reference, summarize_map


def assess_against_sample(
    raster: RasterReader, layer: VectorSource, probability: RasterReader | None, seed: int, run: Run
) -> AssessmentResult:
    """Weight the points by the strata of their design, or else by the map's classes."""
    reference, design = _load_points(layer, raster, run)
    samples, record = reference.samples, read_training_record([raster])
    # A point off the map has the pixel (-1, -1), and the map class -1.
    points = PixelIndices(*np.full((2, len(samples.geometries)), -1))
    pixels, point_indices = reference.mask.to_pixels()
    points.rows[point_indices], points.cols[point_indices] = pixels
    classes, summary = summarize_map(raster, reference, run)
    crosstab, trained_mask = summary.crosstab, np.zeros(len(samples.geometries), bool)
    on_map = crosstab.select(crosstab.mapped != NODATA_CODE)
    trained_mask[on_map.units] = record.contains(raster.grid, points.select(on_map.units))
    crosstab = crosstab.select(~trained_mask[crosstab.units])
    accuracy = score_reference(raster, classes, crosstab, reference, int(trained_mask.sum()), seed, run)

    matches, mapped = accuracy.matches, np.full(len(trained_mask), -1)
    mapped[on_map.units] = convert_codes_to_indices(on_map.mapped, [match.mapped for match in matches])
    codes = np.array([item.code for item in samples.classes])[samples.labels]
    labels = convert_codes_to_indices(codes, [match.reference for match in matches])
    fractions = compute_class_fractions(summary, matches)

    def stratify_points(mask: np.ndarray) -> StratifiedSample:
        if design:
            strata = design._replace(strata=design.strata[mask])
            sample = stratify_by_design(mapped[mask], labels[mask], fractions, strata)
        else:
            sample = stratify_by_map(mapped[mask], labels[mask], fractions, accuracy.names)
        return replace(sample, trained_mask=trained_mask[mask])

    point_mask = (mapped >= 0) | bool(design)
    sample = stratify_points(point_mask)
    if is_used_for_training(sample, record.estimate_pixel_count(raster.grid) / sum(summary.pixels.values())):
        run.warn(
            tr(
                "Part of this sample trained the map. The estimates use the other points, and hold only if "
                "that part was chosen at random."
            )
        )
        point_mask &= ~trained_mask
        sample = stratify_points(point_mask)

    hectares, assisted = sum(summary.hectares.values()), None
    if (
        design
        and (sampled_hectares := estimate_sampled_hectares(sample, design.hectares, hectares)) < hectares
    ):
        run.warn(
            tr(
                "The sample was drawn on only {sampled:,.1f} of this map's {total:,.1f} hectares. The "
                "estimates describe that part, and PROBABILITY is not used.",
                sampled=sampled_hectares,
                total=hectares,
            )
        )
        hectares = sampled_hectares
    elif probability:
        stage = run.create_stage(0.7, 1, tr("Reading the probabilities"))
        values, map_means = read_probabilities(probability, raster, matches, points.select(point_mask), stage)
        assisted = estimate_model_assisted_areas(sample, values, map_means)
    areas = AreaEstimates(estimate_adjusted_areas(sample), hectares, assisted)
    return AssessmentResult(apply_weights(accuracy, areas.adjusted), classes, summary, areas)


def _load_points(
    layer: VectorSource, raster: RasterReader, run: Run
) -> tuple[ReferencePixels, DesignStrata | None]:
    # Randomly sampled points are independent at any distance, so each is its own group.
    features = [
        item._replace(group=item.id)
        for item in layer.features
        if not layer.design or normalize_label(item.label)
    ]
    samples = load_reference_samples(replace(layer, features=features), raster, run)
    samples = replace(samples, groups=np.arange(len(samples.geometries)))
    mask = samples.rasterize(raster.grid, raster.name)
    pixel_counts = mask.count_pixels_by_geometry(len(samples.geometries))
    if pixel_counts.max() > 1:
        raise HyperVegError(
            tr(
                "PROBABILITY_SAMPLE requires single-pixel samples, but REFERENCE '{layer}' has a geometry"
                " of {count} pixels.",
                layer=layer.name,
                count=pixel_counts.max(),
            )
        )
    # Points that share a pixel all count, since each was drawn on its own.
    excluded_counts = {
        "features_without_class_or_geometry": samples.skipped_count,
        "samples_off_the_map": int((pixel_counts == 0).sum()),
        "pixels_with_conflicting_classes": 0,
    }
    if not layer.design:
        return ReferencePixels(samples, mask, excluded_counts), None
    design = read_design_strata(layer, [part.feature.id for part in samples.geometries])
    drawn_count = int(design.drawn_counts.sum())
    run.info(tr("REFERENCE is a designed sample, so its strata and weights are used."))
    if unlabeled_count := drawn_count - len(features):
        run.warn(
            tr(
                "Points of the design that are unlabeled or deleted: {count} of {total}. The estimates "
                "assume that they resemble the labeled points of their strata; skipping difficult points "
                "inflates the accuracy.",
                count=unlabeled_count,
                total=drawn_count,
            )
        )
    return ReferencePixels(samples, mask, {**excluded_counts, "unlabeled_points": unlabeled_count}), design
