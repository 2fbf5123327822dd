"""The result of `assess_map`."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from ..assessment.accuracy import AccuracyEstimate
from ..assessment.map_summary import MapSummary
from ..assessment.metrics import Metrics, compute_kappa_variance
from ..assessment.model_assisted import ModelAssistedAreas
from ..assessment.stratified import AreaAdjustedEstimate
from ..output.tables import to_builtin
from ..raster.legend import MapClass


class AreaEstimates(NamedTuple):
    """What a probability sample adds."""

    adjusted: AreaAdjustedEstimate
    hectares: float  # the area that the estimates describe; NaN without a CRS
    assisted: ModelAssistedAreas | None = None

    def as_json(self) -> dict[str, Any]:
        def add_hectares(metrics: Metrics) -> Metrics:
            return {**metrics, "hectares": metrics["area"] * self.hectares}

        adjusted, assisted = self.adjusted, self.assisted
        content: dict[str, Any] = {
            "area_adjusted": {
                **add_hectares(adjusted.metrics),
                "matrix": adjusted.matrix,
                "intervals_95": add_hectares({name: value.T for name, value in adjusted.intervals.items()}),
                "margins_95": add_hectares(adjusted.margins),
            }
        }
        if assisted:
            content["model_assisted"] = {
                **add_hectares({"area": assisted.fractions}),
                "intervals_95": add_hectares({"area": assisted.intervals.T}),
                "coefficient": assisted.coefficient,
            }
        return content


@dataclass(frozen=True)
class AssessmentResult:
    accuracy: AccuracyEstimate
    classes: list[MapClass]
    summary: MapSummary
    areas: AreaEstimates | None = None  # only for a probability sample
    settings: dict[str, Any] = field(default_factory=dict)

    @property
    def overall_accuracy(self) -> float:
        """Return the correct fraction of the reference pixels or, for a probability sample, of the map."""
        return float(self.accuracy.metrics["overall_accuracy"])

    @property
    def kappa(self) -> float:
        return float(self.accuracy.metrics["kappa"])

    def as_json(self) -> dict[str, Any]:
        content = {
            **self.accuracy.as_json(),
            "classes": self.summary.records(self.classes),
            "settings": self.settings,
        }
        if self.areas:
            content |= self.areas.as_json()
            content["kappa_variance_if_simple_random"] = compute_kappa_variance(self.accuracy.matrix)
        return to_builtin(content)
