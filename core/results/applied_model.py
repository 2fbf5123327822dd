"""The result of `apply_model`."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any

from ..assessment.map_summary import MapSummary
from ..output.tables import to_builtin
from ..raster.legend import MapClass
from ..transfer.input_matching import InputMatch
from ..transfer.unit_check import SpectraCheck


@dataclass(frozen=True, kw_only=True)
class AppliedModelResult(MapSummary):
    method: str
    classes: list[MapClass]
    matches: list[InputMatch]
    spectra_check: SpectraCheck | None  # None for a model without training spectra
    settings: dict[str, Any] = field(default_factory=dict)

    def as_json(self) -> dict[str, Any]:
        comparison = self.spectra_check and self.spectra_check.comparison
        return to_builtin(
            {
                "method": self.method,
                **self.format_areas_json(self.classes),
                "inputs": [match.as_json() for match in self.matches],
                "spectral_drift": comparison
                and {
                    "factor": comparison.factor,
                    "offset": comparison.offset,
                    "relative_error": comparison.error,
                },
                "settings": self.settings,
            }
        )
