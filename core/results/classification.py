"""The result of `classify` and `map_vegetation`."""

from __future__ import annotations

import math
from dataclasses import dataclass
from typing import Any

from ..assessment.accuracy import AccuracyEstimate
from ..assessment.label_errors import SampleCheck
from ..assessment.map_summary import MapSummary
from ..assessment.spectral_ranges import ClassSpectra
from ..model.diffusion_smoothing import format_smoothing_name
from ..model.model import Model
from ..model.selection_summary import SelectionSummary
from ..output.tables import to_builtin
from ..raster.bands import BandMetadata
from ..search.result import SearchResult


@dataclass(frozen=True)
class ClassificationResult:
    model: Model
    features: list[BandMetadata]  # the input features of the model
    summary: MapSummary
    accuracy: AccuracyEstimate | None
    sample_checks: list[SampleCheck]  # the most doubtful label first
    settings: dict[str, Any]
    search: SearchResult | None = None
    is_search_score: bool = False
    selection: SelectionSummary | None = None  # only from `map_vegetation`
    spectra: ClassSpectra | None = None  # only from `map_vegetation`
    fold_count: int = 0  # above 0 if `accuracy` is cross-validated
    refitted: bool = False  # whether the map's model was also fitted on the holdout polygons

    @property
    def label_errors(self) -> list[SampleCheck]:
        return [item for item in self.sample_checks if item.is_suspect]

    @property
    def overall_accuracy(self) -> float:
        """Return the fraction of validation pixels that are correct; NaN without validation samples."""
        return float(self.accuracy.metrics["overall_accuracy"]) if self.accuracy else math.nan

    @property
    def kappa(self) -> float:
        return float(self.accuracy.metrics["kappa"]) if self.accuracy else math.nan

    @property
    def unclassified_percent(self) -> float:
        return self.summary.unclassified_percent

    def as_json(self) -> dict[str, Any]:
        return to_builtin(
            {
                "method": self.model.name,
                **(self.accuracy.as_json() if self.accuracy else {"overall_accuracy": None, "kappa": None}),
                "accuracy_is_search_score": self.is_search_score,
                "refitted_after_assessment": self.refitted,
                **self.summary.format_areas_json(self.model.classes),
                "feature_count": len(self.features),
                "selected_features": [feature.name for feature in self.features],
                "search": self.search and format_search_json(self.search),
                "cross_validation_folds": self.fold_count,
                **encode_selection(self.selection),
                **encode_contributions(self),
                "suspect_samples": [
                    {
                        "feature_id": candidate.feature_id,
                        "labelled": candidate.labeled,
                        "predicted": candidate.alternative,
                        "share_wrong": candidate.error_fraction,
                        "pixels": candidate.pixel_count,
                        "found_by": candidate.found_by,
                        "score": candidate.score,
                    }
                    for candidate in self.label_errors
                ],
                "settings": self.settings,
            }
        )


def format_search_json(search: SearchResult) -> dict[str, Any]:
    return {
        "score": search.score,
        "curve": search.curve,
        "iterations": search.iterations,
        "calls": search.calls,
        "evaluations": search.evaluations,
        "engine": search.engine,
        "seconds": search.seconds,
    }


def encode_contributions(result: ClassificationResult) -> dict[str, Any]:
    """Return the JSON members that say, by class name, what each input and wavelength range contributes."""
    if not (result.selection and result.spectra):
        return {}
    names = [item.name for item in result.model.classes]
    return {
        "input_contributions": [
            {"input": item.key, "used": item.is_used, "recall_gain": dict(zip(names, item.recall_gain))}
            for item in result.selection.inputs
        ],
        "spectral_ranges": [
            {
                "name": item.name,
                "bands": [band.number for band in item.bands],
                "f1": dict(zip(names, item.f1)),
            }
            for item in result.spectra.ranges
        ],
    }


def encode_selection(selection: SelectionSummary | None) -> dict[str, Any]:
    """Return the JSON members that describe the candidates. The first recipe is their ensemble."""
    if not selection:
        return {"recipes": [], "chosen_recipes": []}
    scores = [("Ensemble", selection.ensemble_accuracy, 1.0)]
    scores += [(item.name, item.accuracy, item.weight) for item in selection.candidates]
    return {
        "recipes": [
            {
                "recipe": name,
                "smoothing": format_smoothing_name(0),
                "cross_validation": accuracy,
                "weight": weight,
            }
            for name, accuracy, weight in scores
        ],
        "chosen_recipes": [item.name for item in selection.candidates if item.weight],
    }
