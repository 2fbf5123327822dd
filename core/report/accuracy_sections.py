"""The accuracy tables that all reports share."""

from __future__ import annotations

import numpy as np

from ..assessment.accuracy import AccuracyEstimate
from ..assessment.metrics import divide_or_nan
from ..i18n import tr
from ..raster.legend import MAX_CLASSES
from .elements import Element, Table
from .formatting import Rows, format_decimal, format_number, format_percent, format_with_interval
from .validation_sections import build_group_elements, format_accuracy_scope


def format_accuracy_summary(accuracy: AccuracyEstimate, is_search_score: bool = False) -> str:
    overall = format_with_interval(
        format_percent, accuracy.metrics["overall_accuracy"], accuracy.intervals["overall_accuracy"]
    )
    values = {
        "overall": overall.text,
        "interval": overall.detail or tr("n/a"),
        "kappa": format_decimal(accuracy.metrics["kappa"]).text,
        "pixels": accuracy.matrix.sum(),
    }
    if is_search_score:
        sentence = tr(
            "The search score is {overall} and kappa is {kappa}, on the {pixels:,} validation pixels that "
            "chose the features. It overstates the accuracy on new polygons.",
            **values,
        )
    else:
        sentence = tr(
            "Overall accuracy is {overall} (95 % interval: {interval}) and kappa is {kappa}, on {pixels:,} "
            "validation pixels.",
            **values,
        )
    covered, total = accuracy.coverage
    if covered < total:
        sentence += " " + tr("This covers {count} of {total} classes.", count=covered, total=total)
    return f"{sentence} {format_accuracy_scope(accuracy)}".rstrip()


def get_metric_names() -> dict[str, str]:
    return {
        "overall_accuracy": tr("Overall accuracy"),
        "kappa": tr("Kappa"),
        "quantity_disagreement": tr("Quantity disagreement"),
        "allocation_disagreement": tr("Allocation disagreement"),
        "producers_accuracy": tr("Producer's accuracy"),
        "users_accuracy": tr("User's accuracy"),
        "f1": tr("F1"),
    }


def build_accuracy_elements(accuracy: AccuracyEstimate) -> list[Element]:
    names, metrics, intervals = get_metric_names(), accuracy.metrics, accuracy.intervals
    overall_rows: Rows = [
        [
            names[key],
            format_with_interval(format_decimal if key == "kappa" else format_percent, value, intervals[key]),
        ]
        for key, value in metrics.items()
        if not np.ndim(value)
    ]
    keys = [key for key, value in metrics.items() if np.ndim(value)]
    class_rows: Rows = [
        [
            tr("{name} (within-field)", name=name) if name in accuracy.within_field_names else name,
            *(
                format_with_interval(format_percent, metrics[key][index], intervals[key][:, index])
                for key in keys
            ),
            format_number(group_count),
        ]
        for index, (name, group_count) in enumerate(zip(accuracy.names, accuracy.group_counts))
        if not accuracy.matches[index].is_unclassified
    ]
    interval_note = tr(
        "Small print is the 95 % interval from resampling whole groups (blocks, for a reference raster). "
        "It covers the choice of validation samples, not the randomness of training."
    )
    if accuracy.weighted_matrix is not None:
        interval_note = tr("Small print is the 95 % interval of the stratified estimate.")
    metric_note = tr(
        "Producer's accuracy (recall): the fraction of a reference class that is mapped "
        "correctly. User's accuracy (precision): the fraction of a mapped class that is correct."
    )
    metric_note += " " + tr(
        "F1 is their harmonic mean. A group is a set of samples that counts as one independent observation."
    )
    disagreement_note = tr(
        "The two disagreements divide the error into wrong class totals (quantity) and wrong locations "
        "(allocation)."
    )
    header = [tr("Class"), *(names[key] for key in keys), tr("Validation groups")]
    return [
        Table(
            tr("Overall"), [tr("Metric"), tr("Value")], overall_rows, f"{disagreement_note} {interval_note}"
        ),
        Table(tr("By class"), header, class_rows, metric_note, in_log=True, max_rows=MAX_CLASSES),
        build_matrix_table(accuracy),
        *_build_exclusion_tables(accuracy),
        *build_group_elements(accuracy.design),
    ]


def build_matrix_table(accuracy: AccuracyEstimate) -> Table:
    matrix = accuracy.matrix
    fractions = divide_or_nan(matrix, matrix.sum(axis=0))
    rows: Rows = [
        [name, *(format_number(count).with_shade(fraction) for count, fraction in zip(counts, row_fractions))]
        for name, counts, row_fractions in zip(accuracy.names, matrix, fractions)
    ]
    return Table(
        tr("Confusion matrix"),
        [tr("Map (rows) / reference (columns)"), *accuracy.names],
        rows,
        tr("Pixel counts. The shade is the fraction of the reference class."),
        in_log=True,
        max_rows=len(rows),
        csv_header=["Map (rows) / reference (columns)", *accuracy.names],
    )


def _build_exclusion_tables(accuracy: AccuracyEstimate) -> list[Table]:
    reasons = {
        "features_without_class_or_geometry": tr("Features without a class or a geometry"),
        "samples_off_the_map": tr("Samples off the map"),
        "pixels_with_conflicting_classes": tr("Pixels under samples of different classes"),
        "pixels_shared_with_training": tr("Pixels that share an input pixel with the training samples"),
        "unlabeled_pixels": tr("Unlabeled pixels of the reference raster"),
        "unlabeled_points": tr("Unlabeled or deleted points of the design"),
        "pixels_on_nodata": tr("Pixels where the map is nodata"),
    }
    rows: Rows = [
        [reasons[key], format_number(count)] for key, count in accuracy.excluded_counts.items() if count
    ]
    return (
        [Table(tr("Excluded from the assessment"), [tr("Reason"), tr("Count")], rows, in_log=True)]
        if rows
        else []
    )
