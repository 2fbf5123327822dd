"""The classes of a map that are unreliable, and the map's overall rating."""

from __future__ import annotations

from typing import Literal, NamedTuple

import numpy as np

from .accuracy import AccuracyEstimate

MIN_CLASS_ACCURACY = 0.7
MIN_FAIR_ACCURACY, MIN_GOOD_ACCURACY = 0.7, 0.85

Rating = Literal["good", "fair", "poor", "unknown"]


class Confusion(NamedTuple):
    """The other class that accounts for most errors, and its fraction of the weak class."""

    name: str
    fraction: float


class WeakClass(NamedTuple):
    class_index: int
    omission: Confusion | None  # what it is mapped as, if its producer's accuracy is low
    commission: Confusion | None  # what its mapped pixels are, if its user's accuracy is low


def find_weak_classes(accuracy: AccuracyEstimate) -> list[WeakClass]:
    """Return the reference classes with a low producer's or user's accuracy, the worst first."""
    matrix = accuracy.matrix if accuracy.weighted_matrix is None else accuracy.weighted_matrix

    def find_confusion(values: np.ndarray, index: int) -> Confusion | None:
        if values[index] >= MIN_CLASS_ACCURACY * values.sum():
            return None
        other_index = np.where(np.arange(len(values)) == index, -1, values).argmax()
        return Confusion(accuracy.names[other_index], values[other_index] / values.sum())

    candidates = [
        WeakClass(index, find_confusion(matrix[:, index], index), find_confusion(matrix[index], index))
        for index in np.argsort(accuracy.metrics["f1"], kind="stable").tolist()
        if accuracy.matches[index].reference
    ]
    return [item for item in candidates if item.omission or item.commission]


def rate_map(accuracy: AccuracyEstimate, is_search_score: bool = False) -> Rating:
    """Return "good" only if every class is reliable and the samples are sufficient to show it."""
    overall, weak_count = accuracy.metrics["overall_accuracy"], len(find_weak_classes(accuracy))
    scored_count, class_count = accuracy.coverage
    if overall < MIN_FAIR_ACCURACY or weak_count > class_count / 2:
        return "poor"
    if overall < MIN_GOOD_ACCURACY or weak_count:
        return "fair"
    is_optimistic = is_search_score or accuracy.within_field_names or scored_count < class_count
    is_precise = accuracy.intervals["overall_accuracy"][0] >= MIN_FAIR_ACCURACY
    return "good" if is_precise and not is_optimistic else "unknown"
