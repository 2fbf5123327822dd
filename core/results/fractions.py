"""The result of `map_fractions`."""

from __future__ import annotations

import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from ..fractions.cover_error import CoverError
from ..fractions.model import FractionModel
from ..fractions.selection import HeldOutCover, Selection
from ..fractions.summary import FractionSummary
from ..output.tables import to_builtin
from ..settings.scene import FINE_INPUT
from ..transfer.input_matching import InputMatch

# The sources of a MethodScore, besides those of the regressors' training data.
COUNTED_SOURCE = "counted_fine_map"


class MethodScore(NamedTuple):
    """The held-out error of the best regressor on one source of training data, or of the counted map."""

    source: str
    inputs: tuple[str, ...]  # the names of the layers that it reads besides the cube
    mean_absolute_error: float
    weight: float  # in the map


def score_methods(
    held_out: HeldOutCover, selection: Selection, layer_names: Mapping[str, str]
) -> list[MethodScore]:
    """Return the best error of each source with each set of inputs. `layer_names` is by input name."""
    errors: dict[tuple[str, tuple[str, ...]], float] = {}
    keys = [(item.source, item.candidate.optional_groups) for item in held_out.configurations]
    for index, key in enumerate(keys):
        error = held_out.compute_error(Selection([index, selection.indices[-1]], 0))
        errors[key] = min(error, errors.get(key, math.inf))
    selected_key, weight = keys[selection.indices[0]], selection.classifier_weight
    scores = [
        MethodScore(
            key[0],
            tuple(map(layer_names.__getitem__, key[1])),
            error,
            round(1.0 - weight, 6) * (key == selected_key),
        )
        for key, error in errors.items()
    ]
    if held_out.counted is not None and not np.isnan(held_out.counted).all():
        error = held_out.compute_error(selection._replace(classifier_weight=1))
        scores.append(MethodScore(COUNTED_SOURCE, (layer_names[FINE_INPUT],), error, weight))
    return sorted(scores, key=lambda score: score.mean_absolute_error)


@dataclass(frozen=True)
class FractionResult:
    model: FractionModel
    summary: FractionSummary
    error: CoverError | None  # None without held-out groups
    methods: list[MethodScore]
    settings: dict[str, Any]

    @property
    def mean_absolute_error(self) -> float:
        """Return the mean over the classes on held-out groups, from 0 to 1; NaN without any."""
        return float(self.error.metrics["mean_absolute_error"][-1]) if self.error else math.nan

    def as_json(self) -> dict[str, Any]:
        error, records = self.error, self.summary.records(self.model.classes)
        return to_builtin(
            {
                "method": self.model.name,
                "mean_absolute_error": self.mean_absolute_error,
                "mean_absolute_error_interval": error and error.interval[:, -1],
                "error_basis": error and ("reference_cover" if error.is_measured else "synthetic_mixtures"),
                "held_out_samples": len(error.reference) if error else 0,
                "held_out_groups": error.group_count if error else 0,
                "pixels": self.summary.pixel_count,
                "classes": [
                    record | (error.get_record(index) if error else {})
                    for index, record in enumerate(records)
                ],
                "methods": [item._asdict() for item in self.methods],
                "settings": self.settings,
            }
        )


@dataclass(frozen=True)
class AppliedFractionResult:
    """The result of `apply_model` with a model of fractions."""

    model: FractionModel
    summary: FractionSummary
    matches: list[InputMatch]
    settings: dict[str, Any]

    def as_json(self) -> dict[str, Any]:
        return to_builtin(
            {
                "method": self.model.name,
                "pixels": self.summary.pixel_count,
                "classes": self.summary.records(self.model.classes),
                "inputs": [match.as_json() for match in self.matches],
                "settings": self.settings,
            }
        )
