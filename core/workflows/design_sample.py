"""Draw a stratified random sample of a map's pixels, to be labeled and given to `assess_map`."""

from __future__ import annotations

import struct
from typing import NamedTuple

import numpy as np

from ..assessment.map_summary import MapAccumulator
from ..assessment.raster_crosstab import summarize_raster
from ..errors import HyperVegError, check_range
from ..i18n import tr
from ..output.vector_writer import VectorOutput, stage_vector_output
from ..raster.attribute_table import read_class_names
from ..raster.class_pixels import locate_class_pixels
from ..raster.classified import build_raster_legend, check_single_band
from ..raster.layer_warnings import warn_about_layers
from ..raster.legend import has_text_labels, is_unlabeled_name
from ..raster.reader import RasterReader
from ..raster.training_record import read_training_record
from ..runtime.output_transaction import OutputTransaction
from ..runtime.run import Run
from ..samples.sampling_design import allocate_points, compute_sample_size, predict_margin
from ..settings import sampling_design as defaults
from ..settings.feature_table import FeatureTable, OutputFeature, VectorStyle
from ..settings.inputs import FULL_AREA, Area
from ..settings.sampling_design import MAX_SAMPLE_SIZE, MIN_PER_STRATUM, DesignPoint
from ..settings.scene import RasterLike
from .input_files import list_input_files

FIELDS = {"point": int, "class": str, **dict(zip(DesignPoint._fields, (int, float, int, int, float)))}
UNLABELED_COLOR = "#ffdd00"
MIN_SCORED_FRACTION = 0.1


class DesignedSample(NamedTuple):
    point_counts: dict[int, int]  # by class code
    expected_margin: float  # of overall accuracy, in percentage points


def design_sample(
    classified: RasterLike,
    output: VectorOutput,
    sample_size: int | None = None,
    target_margin: float | None = None,
    min_per_class: int = defaults.DEFAULT_MIN_PER_CLASS,
    expected_accuracy: float = defaults.DEFAULT_EXPECTED_ACCURACY,
    area: Area = FULL_AREA,
    seed: int = 0,
    run: Run | None = None,
) -> DesignedSample:
    """Write shuffled pixel centers with an empty `class` field.

    Give `sample_size` or `target_margin`, the 95 % margin of overall accuracy in percentage points (5 without
    either). `expected_accuracy`, in percent, converts the margin to a size.
    """
    run = run or Run()
    if sample_size is not None and target_margin is not None:
        raise HyperVegError(tr("Set SAMPLE_SIZE or TARGET_MARGIN, not both."))
    margin = defaults.DEFAULT_TARGET_MARGIN if target_margin is None else target_margin
    check_range("TARGET_MARGIN", margin, *defaults.TARGET_MARGIN_LIMITS)
    check_range("EXPECTED_ACCURACY", expected_accuracy, *defaults.EXPECTED_ACCURACY_LIMITS)
    check_range("MIN_PER_CLASS", min_per_class, MIN_PER_STRATUM, MAX_SAMPLE_SIZE)
    raster, accuracy = RasterReader(classified, area), expected_accuracy / 100
    check_single_band(raster)
    warn_about_layers([raster], [area.mask], run)
    with OutputTransaction(list_input_files([raster], [area.mask])) as transaction:
        write_table = stage_vector_output(transaction, output)
        if not write_table:
            raise HyperVegError(tr("OUTPUT is required."))
        accumulator = MapAccumulator(raster.grid, None)
        summarize_raster(raster, accumulator, run.create_stage(0, 0.5, tr("Counting the map")))
        classes = build_raster_legend(raster, accumulator.pixels)
        if not classes:
            raise HyperVegError(tr("INPUT '{layer}' has only nodata pixels.", layer=raster.name))
        summary, codes = accumulator.build_summary(classes), [item.code for item in classes]
        pixel_counts = np.array([summary.pixels[code] for code in codes])
        # Points on training pixels are not scored, which widens the margin.
        training_fraction = (
            read_training_record([raster]).estimate_pixel_count(raster.grid) / pixel_counts.sum()
        )
        margin_scale = 100 / np.sqrt(max(1 - training_fraction, MIN_SCORED_FRACTION))
        if sample_size is None:
            sample_size = compute_sample_size(pixel_counts, margin / margin_scale, accuracy, min_per_class)
            check_range(tr("The sample size for TARGET_MARGIN"), sample_size, 1, MAX_SAMPLE_SIZE)
        counts = _allocate_sample(pixel_counts, sample_size, min_per_class, run)

        rng = np.random.default_rng(seed)
        ranks = [
            np.sort(rng.choice(total, count, replace=False)) for total, count in zip(pixel_counts, counts)
        ]
        points = locate_class_pixels(raster, codes, ranks, run.create_stage(0.5, 1, tr("Drawing the sample")))
        hectares = np.array([summary.hectares[code] for code in codes])
        total_hectares = None if np.isnan(hectares).any() else float(hectares.sum())
        # Where pixel areas vary with latitude, weights count pixels of the mean area.
        sizes = (hectares / total_hectares * pixel_counts.sum()).round(4) if total_hectares else pixel_counts
        designs = [
            DesignPoint(int(stratum) + 1, float(size / count), int(count), sample_size, total_hectares)
            for stratum, size, count in zip(rng.permutation(len(codes)), sizes, counts)
        ]
        strata = np.repeat(np.arange(len(codes)), counts)
        features = (
            OutputFeature(struct.pack("<BI2d", 1, 1, *points[index]), (number, None, *designs[strata[index]]))
            for number, index in enumerate(rng.permutation(sample_size), 1)
        )
        write_table(FeatureTable("Point", raster.grid.crs, FIELDS, features, _build_style(raster, codes)))
    rows = [
        [item.name, f"{total:,}", f"{count:,}"] for item, total, count in zip(classes, pixel_counts, counts)
    ]
    run.listener.table(tr("Sample allocation"), [[tr("Class"), tr("Pixels"), tr("Points")], *rows])
    expected_margin = float(margin_scale * predict_margin(pixel_counts, counts, accuracy))
    run.info(
        tr(
            "Drew {count:,} points, for an expected margin of {margin:.1f} percentage points. Label them in "
            "order, with the map hidden, then run Accuracy assessment.",
            count=sample_size,
            margin=expected_margin,
        )
    )
    return DesignedSample(dict(zip(codes, counts.tolist())), expected_margin)


def _allocate_sample(pixel_counts: np.ndarray, sample_size: int, min_per_class: int, run: Run) -> np.ndarray:
    min_size = int(np.minimum(pixel_counts, MIN_PER_STRATUM).sum())
    check_range("SAMPLE_SIZE", sample_size, min_size, min(int(pixel_counts.sum()), MAX_SAMPLE_SIZE))
    min_count = next(
        count for count in range(min_per_class, 0, -1) if np.minimum(pixel_counts, count).sum() <= sample_size
    )
    if min_count < min_per_class:
        run.warn(
            tr(
                "SAMPLE_SIZE = {size} is too small for MIN_PER_CLASS = {requested}, so the minimum is "
                "{actual}.",
                size=sample_size,
                requested=min_per_class,
                actual=min_count,
            )
        )
    return allocate_points(pixel_counts, sample_size, min_count)


def _build_style(raster: RasterReader, codes: list[int]) -> VectorStyle:
    """Color the points by their label, offer the map's classes in a drop-down, and hide the design."""
    classes = build_raster_legend(raster, {*codes, *read_class_names(raster)})
    colors = {item.name: item.color for item in classes if not is_unlabeled_name(item.code, item.name)}
    # The cover at a point may be none of the map's classes.
    choices = list(dict.fromkeys([*colors, *([tr("Other")] if has_text_labels(classes) else [])]))
    colors[""] = UNLABELED_COLOR
    return VectorStyle("class", colors, 1, choices={"class": choices}, hidden_fields=DesignPoint._fields)
