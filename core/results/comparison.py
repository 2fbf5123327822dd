"""The result of `compare_methods`."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from ..assessment.accuracy import AccuracyEstimate
from ..assessment.map_summary import MapSummary
from ..assessment.significance import AccuracyDifference
from ..output.tables import to_builtin
from ..raster.bands import BandMetadata
from ..raster.legend import MapClass
from ..search.result import SearchResult
from .classification import format_search_json


class RepeatResult(NamedTuple):
    accuracy: AccuracyEstimate
    feature_indices: np.ndarray
    search: SearchResult | None
    seconds: float  # to search and train


class MethodResult(NamedTuple):
    name: str
    repeats: list[RepeatResult]
    summary: MapSummary

    def get_metric_values(self, metric: str) -> np.ndarray:
        """Return an accuracy metric, "features", "evaluations" or "seconds", shape (repeat_count, ...)."""
        return np.array(
            [
                {
                    **item.accuracy.metrics,
                    "features": len(item.feature_indices),
                    "evaluations": item.search.evaluations if item.search else 0,
                    "seconds": item.seconds,
                }[metric]
                for item in self.repeats
            ]
        )

    def compute_mean(self, metric: str) -> np.ndarray:
        return self.get_metric_values(metric).mean(axis=0)

    def compute_std(self, metric: str) -> float:
        """Return the sample standard deviation over the repeats; NaN for a single repeat."""
        return float(self.get_metric_values(metric).std(ddof=1)) if len(self.repeats) > 1 else np.nan


@dataclass(frozen=True)
class ComparisonResult:
    methods: list[MethodResult]
    differences: list[AccuracyDifference]
    classes: list[MapClass]
    features: list[BandMetadata]
    uses_validation_set: bool
    settings: dict[str, Any]

    def get_baseline_difference(self, index: int) -> AccuracyDifference | None:
        """Return the difference from the last preceding method without a search, if there is one."""
        baselines = [
            method_index
            for method_index, method in enumerate(self.methods[:index])
            if not method.repeats[0].search
        ]
        return next(
            (item for item in self.differences if [item.first] == baselines[-1:] and item.second == index),
            None,
        )

    def is_search_score(self, method: MethodResult) -> bool:
        return self.uses_validation_set and method.repeats[0].search is not None

    def records(self) -> list[dict[str, Any]]:
        """Return one record per method, with means over the repeats."""
        records = []
        for index, method in enumerate(self.methods):
            record: dict[str, Any] = {"method": method.name}
            for metric in ("overall_accuracy", "kappa", "features"):
                record.update(
                    {metric: method.compute_mean(metric), f"{metric}_sd": method.compute_std(metric)}
                )
            record.update(
                evaluations=method.compute_mean("evaluations"), seconds=method.compute_mean("seconds")
            )
            difference = self.get_baseline_difference(index)
            record["compared_with"] = difference and self.methods[difference.first].name
            record["gain"] = difference and difference.gain
            record["gain_low"] = difference and difference.low
            record["gain_high"] = difference and difference.high
            record["mcnemar_p"] = difference and difference.mcnemar_p
            record["more_than_noise"] = difference and difference.is_significant
            record["accuracy_is_search_score"] = self.is_search_score(method)
            for metric in ("producers_accuracy", "users_accuracy"):
                record.update(
                    zip(
                        (f"{metric} {name}" for name in method.repeats[0].accuracy.names),
                        method.compute_mean(metric),
                    )
                )
            records.append(record)
        return to_builtin(records)

    def as_json(self) -> dict[str, Any]:
        def format_repeat_json(item: RepeatResult) -> dict[str, Any]:
            feature_names = [self.features[index].name for index in item.feature_indices]
            return {
                **item.accuracy.as_json(),
                "selected_features": feature_names,
                "search": item.search and format_search_json(item.search),
            }

        names = [method.name for method in self.methods]
        return to_builtin(
            {
                "methods": [
                    {**record, "repeats": [format_repeat_json(item) for item in method.repeats]}
                    for record, method in zip(self.records(), self.methods)
                ],
                "differences": [
                    {
                        "first": names[item.first],
                        "second": names[item.second],
                        "gain": item.gain,
                        "low": item.low,
                        "high": item.high,
                        "mcnemar_p": item.mcnemar_p,
                        "is_real": item.is_significant,
                    }
                    for item in self.differences
                ],
                "settings": self.settings,
            }
        )
