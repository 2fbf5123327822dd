"""Class separability of labeled samples in a raster."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from ..assessment.separability import compute_cross_validated_jm, compute_distances
from ..errors import HyperVegError, check_choice
from ..features.band_source import BandSource
from ..features.stack import FeatureStack
from ..i18n import tr
from ..output.tables import write_records
from ..raster.band_selection import select_usable_bands
from ..raster.bands import BandMetadata
from ..raster.layer_warnings import warn_about_layers
from ..raster.reader import RasterReader
from ..raster.run_length import RunLengthMask
from ..report.separability_report import build_separability_report
from ..report.writer import ReportWriter
from ..results.separability import BandGroup, GroupDistances, SeparabilityResult
from ..runtime.blas import limit_blas_threads
from ..runtime.output_transaction import OutputTransaction
from ..runtime.run import Run
from ..samples.cross_validation import create_folds
from ..samples.group_split import list_groups_by_class
from ..samples.holdout import drop_conflicting_pixels, drop_nodata_pixels
from ..samples.labeled_geometries import LabeledGeometries, load_labeled_geometries
from ..samples.pixel_sampling import draw_sample_table
from ..settings.inputs import FULL_AREA, Area, VectorSource
from ..settings.scene import GROUPINGS, FilePath, RasterLike
from .input_files import list_input_files

PIXELS_PER_CLASS = 5000


@limit_blas_threads()
def measure_separability(
    image: RasterLike,
    layer: VectorSource,
    html: FilePath | None = None,
    table: FilePath | None = None,
    group_by: str | None = None,
    area: Area = FULL_AREA,
    exclude_bands: str = "",
    seed: int = 0,
    run: Run | None = None,
) -> SeparabilityResult:
    """Measure the distance between each pair of classes of `layer` in groups of bands of `image`.

    `html` and `table` (CSV) are output paths. `group_by` = None groups textures by window and by direction;
    an image without textures is one group.
    """
    run = run or Run()
    raster, samples = RasterReader(image, area), load_labeled_geometries(layer, run, split_patches=False)
    warn_about_layers([raster], [layer, area.mask], run)
    samples.check_two_classes()
    with OutputTransaction(list_input_files([raster], [layer, area.mask])) as transaction:
        report_writer = ReportWriter(transaction, html, None)
        table_path = transaction.stage_optional_file(table)
        stage = run.create_stage(0, 0.4, tr("Sampling the features"))
        sample_mask = samples.rasterize(raster.grid, raster.name)
        bands = select_usable_bands(raster, exclude_bands, stage, sample_mask, samples.labels).bands
        groups = group_bands(bands, group_by, raster.name)
        stack = FeatureStack([BandSource(raster, bands)], raster.grid, raster)

        def find_usable_pixels(samples: LabeledGeometries) -> RunLengthMask:
            mask = samples.rasterize(stack.grid, raster.name)
            return drop_conflicting_pixels(samples, drop_nodata_pixels(stack, samples, mask, stage), run)

        mask = find_usable_pixels(samples)
        if (usable_samples := samples.drop_unusable_classes(mask.geometry_indices, run)) is not samples:
            samples, mask = usable_samples, find_usable_pixels(usable_samples)
        sample_table = draw_sample_table(stack, samples, mask, PIXELS_PER_CLASS, seed, stage)
        folds = create_folds(sample_table, seed, run, every_class=True)

        labels, class_count = sample_table.labels, len(samples.classes)
        resampled_mask = np.array([band.get_native_grid(raster.grid) != raster.grid for band in bands])
        cell_counts, group_counts = (
            np.array(list(map(len, list_groups_by_class(labels, ids, class_count))))
            for ids in (sample_table.cell_indices, sample_table.groups)
        )

        def measure_group(group: BandGroup) -> GroupDistances:
            X = sample_table.X[:, group.band_indices]
            pixel_counts = cell_counts if resampled_mask[group.band_indices].any() else np.bincount(labels)
            uncorrected = compute_distances(X, labels, pixel_counts)
            corrected = np.minimum(uncorrected.jm, compute_cross_validated_jm(X, labels, folds))
            return GroupDistances(group, uncorrected, corrected, pixel_counts)

        # The rating of each pair uses all bands, for any `group_by`.
        extra_groups = [] if groups[0].kind == GROUPINGS[0] else group_bands(bands, GROUPINGS[0], raster.name)
        stage = run.create_stage(0.4, 0.95, tr("Measuring the distances"))
        distances = list(stage.map(measure_group, extra_groups + groups))
        X_by_class = [sample_table.X[labels == label] for label in range(class_count)]
        result = SeparabilityResult(
            samples.classes,
            distances[-len(groups) :],
            distances[0],
            group_counts == 1,
            bands,
            np.array([X.mean(axis=0, dtype=float) for X in X_by_class]),
            np.array([X.std(axis=0, dtype=float) for X in X_by_class]),
            {"input": raster.name, "samples": layer.name, "bands_used": len(bands), "seed": seed},
        )
        std = result.standard_deviations
        if (constant_mask := (std == 0).any(axis=0) & (std > 0).any(axis=0)).any():
            run.warn(
                tr(
                    "Bands that are constant in some classes only, which inflates the uncorrected distances: "
                    "{count}.",
                    count=constant_mask.sum(),
                )
            )
        if table_path:
            write_records(table_path, result.records())
        report_writer.write(build_separability_report(result), {}, run)
    return result


def group_bands(bands: Sequence[BandMetadata], group_by: str | None, raster_name: str) -> list[BandGroup]:
    """Partition `bands` by `group_by`, one of GROUPINGS or None."""
    has_textures = any(band.texture for band in bands)
    if group_by is None:
        kinds = ("window", "direction") if has_textures else GROUPINGS[:1]
        return [group for kind in kinds for group in group_bands(bands, kind, raster_name)]
    check_choice("GROUP_BY", group_by, GROUPINGS)
    if group_by == "all bands":
        return [BandGroup(group_by, group_by, np.arange(len(bands)))]
    if group_by == "single band":
        return [BandGroup(group_by, band.name, np.array([index])) for index, band in enumerate(bands)]
    if not has_textures:
        raise HyperVegError(
            tr(
                "GROUP_BY '{value}' requires texture bands, but INPUT '{layer}' has none.",
                layer=raster_name,
                value=group_by,
            )
        )
    values = np.array([band.metadata.get(group_by, "") if band.texture else "" for band in bands])
    return [
        BandGroup(group_by, f"{group_by} {value}", np.flatnonzero(values == value))
        for value in dict.fromkeys(values.tolist())
        if value
    ]
