"""Accuracy metrics of a map with bootstrap intervals."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from ..errors import HyperVegError
from ..i18n import tr
from ..output.tables import to_builtin
from ..raster.legend import MapClass, create_unclassified, has_text_labels
from ..runtime.run import Run
from ..samples.reference import ReferencePixels
from ..samples.validation_design import ValidationDesign
from .bootstrap import REPLICATE_COUNT, GroupedConfusion, compute_intervals
from .class_matching import ClassMatch, convert_codes_to_indices, match_classes
from .crosstab import NODATA_CODE, Crosstab
from .metrics import Metrics, compute_metrics


@dataclass(frozen=True)
class AccuracyEstimate:
    matches: list[ClassMatch]
    matched_by_name: bool
    confusion: GroupedConfusion
    metrics: Metrics
    intervals: Metrics  # (2, ...) for each metric
    excluded_counts: dict[str, int]
    design: ValidationDesign | None = None
    within_field_names: Sequence[str] = ()  # classes scored on blocks of the patch that trained them
    weighted_matrix: np.ndarray | None = None  # area fractions behind the metrics of a probability sample

    @property
    def names(self) -> list[str]:
        return [match.name for match in self.matches]

    @property
    def matrix(self) -> np.ndarray:
        return self.confusion.to_matrix()

    @property
    def group_counts(self) -> np.ndarray:
        """Count the validation groups of each class, shape (class_count,)."""
        return self.confusion.count_groups_by_class()

    @property
    def coverage(self) -> tuple[int, int]:
        """Return the number of classes with validation pixels, and the number of all classes."""
        return int((self.group_counts > 0).sum()), sum(not match.is_unclassified for match in self.matches)

    def as_json(self) -> dict[str, Any]:
        return to_builtin(
            {
                **self.metrics,
                "class_names": self.names,
                "confusion_matrix": {"rows": "map", "columns": "reference", "counts": self.matrix},
                "intervals_95": {name: interval.T for name, interval in self.intervals.items()},
                "undefined_bootstrap_replicates": {
                    name: REPLICATE_COUNT * np.isnan(value) for name, value in self.metrics.items()
                },
                "validation_pixels": self.matrix.sum(),
                "validation_groups": self.group_counts,
                "classes_covered": self.coverage[0],
                "matched_by": "name" if self.matched_by_name else "code",
                "pairing": [
                    {
                        "name": match.name,
                        "map_codes": [item.code for item in match.mapped],
                        "reference_labels": [item.name for item in match.reference],
                    }
                    for match in self.matches
                ],
                "left_out": self.excluded_counts,
                "validation_design": self.design and self.design.as_json(),
                "within_field_classes": list(self.within_field_names),
            }
        )


def assess_geometries(
    crosstab: Crosstab, classes: Sequence[MapClass], reference: ReferencePixels, seed: int, run: Run
) -> AccuracyEstimate:
    """Estimate accuracy on vector samples. Text labels match classes by name, numeric ones by code."""
    samples = reference.samples
    by_name = has_text_labels(samples.classes)
    if (unclassified := create_unclassified(classes)).code in crosstab.mapped:
        classes = [*classes, unclassified]
    matches = match_classes(classes, samples.classes, by_name)
    crosstab = crosstab._replace(units=samples.groups[crosstab.units])
    accuracy = estimate_accuracy(crosstab, matches, by_name, reference.excluded_counts, seed, run)
    within_field_names = [
        match.name
        for match, group_count in zip(matches, accuracy.group_counts)
        if group_count and any(item.key in samples.within_field_keys for item in match.reference)
    ]
    return replace(accuracy, design=reference.design, within_field_names=within_field_names)


def estimate_accuracy(
    crosstab: Crosstab,
    matches: list[ClassMatch],
    by_name: bool,
    excluded_counts: dict[str, int],
    seed: int,
    run: Run,
) -> AccuracyEstimate:
    """Compute the metrics and their 95 % intervals by resampling `crosstab.units`."""
    nodata_mask = crosstab.mapped == NODATA_CODE
    excluded_counts = {**excluded_counts, "pixels_on_nodata": int(crosstab.counts[nodata_mask].sum())}
    crosstab = crosstab.select(~nodata_mask)
    if not len(crosstab.counts):
        raise HyperVegError(tr("No reference pixel can be scored: the map is nodata under all of them."))
    mapped = convert_codes_to_indices(crosstab.mapped, [match.mapped for match in matches])
    reference = convert_codes_to_indices(crosstab.reference, [match.reference for match in matches])
    confusion = GroupedConfusion(crosstab.units, mapped, reference, crosstab.counts, len(matches))
    metrics, intervals = compute_metrics(confusion.to_matrix()), compute_intervals(confusion, seed, run)
    accuracy = AccuracyEstimate(matches, by_name, confusion, metrics, intervals, excluded_counts)
    _warn_about_coverage(accuracy, run)
    return accuracy


def _warn_about_coverage(accuracy: AccuracyEstimate, run: Run) -> None:
    def join_names(mask: Sequence[bool] | np.ndarray) -> str:
        return ", ".join(name for name, selected in zip(accuracy.names, mask) if selected)

    group_counts = accuracy.group_counts
    if unscored_names := join_names(
        [not match.is_unclassified for match in accuracy.matches] & (group_counts == 0)
    ):
        covered, total = accuracy.coverage
        run.warn(
            tr(
                "The accuracy covers {count} of {total} classes. Without validation pixels: {names}.",
                count=covered,
                total=total,
                names=unscored_names,
            )
        )
    if unmatched_names := join_names([not match.mapped for match in accuracy.matches] & (group_counts > 0)):
        run.warn(
            tr(
                "These reference classes are not in the map, so all their pixels count as errors: {names}.",
                names=unmatched_names,
            )
        )
