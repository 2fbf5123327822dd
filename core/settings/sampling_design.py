"""Settings of a stratified sample, and the fields in which its points store the design."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

DEFAULT_MIN_PER_CLASS, MIN_PER_STRATUM, MAX_SAMPLE_SIZE = 50, 2, 100_000
DEFAULT_TARGET_MARGIN, TARGET_MARGIN_LIMITS = 5.0, (0.1, 50.0)  # percentage points
DEFAULT_EXPECTED_ACCURACY, EXPECTED_ACCURACY_LIMITS = 75.0, (1.0, 99.0)  # percent


class DesignPoint(NamedTuple):
    """The names are those of the fields, and fit a shapefile. The counts reveal deleted points."""

    stratum: int  # shuffled, so that it does not reveal the map's class
    weight: float  # pixels that the point represents
    stratum_n: int  # points drawn in the stratum
    design_n: int  # points drawn in all strata
    design_ha: float | None  # sampled area; None without a CRS


def find_design_fields(field_names: Sequence[str]) -> list[int]:
    """Return the indices of the fields of DesignPoint; empty unless all are present."""
    names = [name.lower() for name in field_names]
    return list(map(names.index, DesignPoint._fields)) if set(DesignPoint._fields) <= set(names) else []
