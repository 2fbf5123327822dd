"""Vector outputs as plain data, for both the file writer and Processing's sinks."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple


class OutputFeature(NamedTuple):
    wkb: bytes
    values: Sequence[object]  # built-in values in the order of the fields; None is null


@dataclass(frozen=True)
class VectorStyle:
    """A categorized renderer on `color_field`, and the editor widgets of the attribute form."""

    color_field: str
    colors: Mapping[str, str]  # "#rrggbb" by field value, in legend order; the key "" takes all other values
    opacity: float = 0.7
    has_outline: bool = True
    choices: Mapping[str, Sequence[str]] = field(default_factory=dict)  # drop-down values by field
    hidden_fields: Sequence[str] = ()  # in the form and in the attribute table


@dataclass(frozen=True)
class FeatureTable:
    """A layer to write. `features` is iterated once, so it may be a generator."""

    geometry_type: str  # "Point", "Polygon", "MultiPoint" or "MultiPolygon"
    crs: str
    fields: Mapping[str, type]  # int, float or str by field name
    features: Iterable[OutputFeature]
    style: VectorStyle | None = None
